/* A sleeping fragment becomes terrain again. */
#include "fragments/fragment.h"

/* A body rests half a pixel off the ground, whose outline may be a pixel off itself. So may a
 * slanted fragment's. */
enum { REACH = 2, SLANTED_REACH = 3 };

/* Turns by quarters, clockwise on the screen. Returns the centre of mass in the new bitmap. */
static sk_vec3 turn_pixels(const skerry_fragment *fragment, int turns, skerry_pixels *turned)
{
    assert(turns >= 1 && turns <= 3);
    const skerry_pixels *pixels = fragment->pixels;
    ptrdiff_t w = pixels->state.width, h = pixels->state.height;
    /* Where the new first pixel comes from, and the steps to the next across and down. */
    const ptrdiff_t starts[] = {0, (h - 1) * w, h * w - 1, w - 1}, across[] = {1, -w, -1, w},
                    down[] = {w, 1, -w, -1};
    for (int y = 0; y < turned->state.height; y++) {
        for (int x = 0; x < turned->state.width; x += 64) {
            uint8_t materials[64];
            sk_rgb colors[64];
            int count = (int)sk_min(64, (size_t)(turned->state.width - x));
            for (int i = 0; i < count; i++) {
                size_t from = (size_t)(starts[turns] + (x + i) * across[turns] + y * down[turns]);
                materials[i] = pixels->materials[from];
                memcpy(colors[i], sk_color_at(pixels, from), sizeof(sk_rgb));
            }
            sk_pixels_put_run(turned, x, y, count, materials, colors[0]);
        }
    }
    double x = fragment->centre.x, y = fragment->centre.y, back_x = (double)w - x,
           back_y = (double)h - y;
    return (sk_vec3[]){{x, y, 0}, {back_y, x, 0}, {back_x, back_y, 0}, {y, back_x, 0}}[turns];
}

/* `turned` is NULL where the fragment's own bitmap will do or, at any angle, where none will. */
static skerry_status turn(const skerry_fragment *fragment, double angle, bool any_angle,
                          skerry_pixels **turned, sk_vec3 *centre, skerry_error *error)
{
    const skerry_pixels_state *own = &fragment->pixels->state;
    angle = remainder(angle, 2 * M_PI);
    long quarters = lround(angle / M_PI_2);
    int turns = (int)(quarters & 3);
    *turned = NULL;
    if (turns)
        SK_TRY(sk_pixels_create_like(fragment->pixels, turns % 2 ? own->height : own->width,
                                     turns % 2 ? own->width : own->height, turned, error));
    *centre = *turned ? turn_pixels(fragment, turns, *turned) : fragment->centre;
    if (!any_angle)
        return SKERRY_OK;
    skerry_pixels *upright = *turned;
    skerry_status status = sk_slant(upright ? upright : fragment->pixels,
                                    angle - (double)quarters * M_PI_2, centre, turned, error);
    skerry_pixels_free(upright);
    return status;
}

static bool covers_indestructible(const skerry_pixels *pixels, const skerry_pixels *piece,
                                  sk_pixel_box box)
{
    bool has_any = false;
    for (size_t i = 0; i < pixels->table.count; i++)
        has_any |= pixels->table.items[i].indestructible && !pixels->table.items[i].solid;
    if (!has_any)
        return false;
    FOR_EACH_PLACE (x, y, box)
        if (skerry_pixels_is_solid(piece, x - box.x, y - box.y) &&
            pixels->table.items[skerry_pixels_material_at(pixels, x, y)].indestructible)
            return true;
    return false;
}

/* The bitmap has no blank border, so one that crosses the map's edge has pixels beyond it. */
static skerry_settling try_place(const skerry_pixels *pixels, const skerry_pixels *piece,
                                 sk_pixel_box box)
{
    if (box.x < 0 || box.y < 0 || box.x + box.width > pixels->state.width ||
        box.y + box.height > pixels->state.height)
        return SKERRY_NO_ROOM;
    bool touches = false;
    for (int row = box.height - 1; row >= 0; row--) {
        for (int column = 0; column < box.width; column += 64) {
            int x = box.x + column, y = box.y + row;
            uint64_t own = sk_solid_bits(piece, column, row);
            if (own & sk_solid_bits(pixels, x, y))
                return SKERRY_NO_ROOM;
            touches = touches ||
                      own & (sk_solid_bits(pixels, x - 1, y) | sk_solid_bits(pixels, x + 1, y) |
                             sk_solid_bits(pixels, x, y - 1) | sk_solid_bits(pixels, x, y + 1));
        }
    }
    if (covers_indestructible(pixels, piece, box))
        return SKERRY_NO_ROOM;
    return touches ? SKERRY_SETTLED : SKERRY_NOT_ON_GROUND;
}

/* Finds the nearest place that will do. `corner` is the bitmap's exact top left, between pixels. */
static skerry_settling find_place(const skerry_pixels *pixels, const skerry_pixels *piece,
                                  sk_vec3 corner, double reach, sk_pixel_box *place)
{
    skerry_settling outcome = SKERRY_NO_ROOM;
    double nearest = INFINITY;
    sk_pixel_box near =
        sk_pixels_under(&pixels->state, sk_widen((sk_extent){corner, corner}, reach + 1));
    FOR_EACH_PLACE (x, y, near) {
        sk_pixel_box box = {x, y, piece->state.width, piece->state.height};
        double distance = sk_length(sk_sub((sk_vec3){x, y, 0}, corner));
        if (distance > reach || distance >= nearest)
            continue;
        skerry_settling there = try_place(pixels, piece, box);
        if (there == SKERRY_SETTLED) {
            nearest = distance;
            *place = box;
        }
        if (outcome != SKERRY_SETTLED && there != SKERRY_NO_ROOM)
            outcome = there;
    }
    return outcome;
}

static void write_pixels(skerry_pixels *pixels, const skerry_pixels *piece, sk_pixel_box box)
{
    for (int y = 0; y < box.height; y++) {
        const uint8_t *row = piece->materials + sk_pixel_index(piece, 0, y);
        for (int x = 0, end; (x = sk_next_solid(piece, x, y)) < box.width; x = end) {
            for (end = x; end < box.width && row[end] != SKERRY_AIR;)
                end++;
            sk_pixels_copy_run(pixels, box.x + x, box.y + y, end - x, piece,
                               sk_pixel_index(piece, x, y));
        }
    }
    sk_pixels_end_change(pixels, piece->state.solid, NULL);
}

/* Returns true, with the reason, if the fragment cannot settle wherever it lies. */
static bool is_unready(const skerry_fragment *fragment, const skerry_physics *physics,
                       const skerry_pixels *pixels, skerry_motion *motion, skerry_settling *why)
{
    *why = SKERRY_STALE_LINK;
    if (!skerry_body_get_motion(physics, fragment->body, motion))
        return true;
    *why = SKERRY_STALE_EPOCH;
    if (fragment->terrain != pixels->state.identity || fragment->epoch != pixels->state.epoch)
        return true;
    *why = SKERRY_STILL_AWAKE;
    return motion->awake;
}

skerry_status sk_fragment_settle(skerry_fragment *fragment, skerry_physics *physics,
                                 skerry_pixels *pixels, bool any_angle, sk_settled_fn *settled,
                                 void *context, skerry_settling *outcome, skerry_error *error)
{
    skerry_motion motion;
    if (is_unready(fragment, physics, pixels, &motion, outcome))
        return SKERRY_OK;
    SK_TRY(sk_physics_prepare(physics, 0, error));
    skerry_pixels *turned;
    sk_vec3 centre;
    SK_TRY(turn(fragment, motion.angle, any_angle, &turned, &centre, error));
    const skerry_pixels *piece = turned || any_angle ? turned : fragment->pixels;
    sk_vec3 corner = {motion.x - centre.x, motion.y - centre.y, 0};
    sk_pixel_box place = {0};
    *outcome = piece ? find_place(pixels, piece, corner, any_angle ? SLANTED_REACH : REACH, &place)
                     : SKERRY_NO_ROOM;
    if (piece && *outcome == SKERRY_SETTLED) {
        write_pixels(pixels, piece, place);
        skerry_brush mask =
            skerry_brush_mask(place.x, place.y, place.width, place.height, piece->materials);
        if (settled)
            settled(context, &mask);
        sk_fragment_spend(fragment, physics);
    }
    skerry_pixels_free(turned);
    return SKERRY_OK;
}

skerry_status skerry_fragment_settle(skerry_fragment *fragment, skerry_physics *physics,
                                     skerry_pixels *pixels, skerry_settling *outcome,
                                     skerry_error *error)
{
    return sk_fragment_settle(fragment, physics, pixels, false, NULL, NULL, outcome, error);
}

skerry_status skerry_fragment_settle_as_it_lies(skerry_fragment *fragment, skerry_physics *physics,
                                                skerry_pixels *pixels, skerry_settling *outcome,
                                                skerry_error *error)
{
    return sk_fragment_settle(fragment, physics, pixels, true, NULL, NULL, outcome, error);
}
