/* Where balls, boxes, fragments and characters are, and getting them out of the rock. Chains have
 * no inside, so Box2D would let a buried body fall for ever. */
#include "queries/queries.h"
#include "scene/scene.h"

skerry_motion sk_actor_motion(const skerry_scene *scene, const sk_actor *actor)
{
    const skerry_character *c = &actor->character;
    skerry_motion motion = {c->x, c->y, 0, c->vx, c->vy, 0, true};
    if (actor->fragment)
        return skerry_fragment_get_info(actor->fragment, scene->physics).motion;
    skerry_body_get_motion(scene->physics, actor->body, &motion);
    return motion;
}

void sk_actor_set_motion(skerry_scene *scene, sk_actor *actor, skerry_motion motion)
{
    motion.vx = sk_clamp(motion.vx, -SK_FARTHEST_BODY, SK_FARTHEST_BODY);
    motion.vy = sk_clamp(motion.vy, -SK_FARTHEST_BODY, SK_FARTHEST_BODY);
    if (fabs(motion.angle) >= SK_FARTHEST_BODY)
        motion.angle = remainder(motion.angle, 2 * M_PI);
    motion.awake = true;
    if (sk_check_motion(&motion, NULL) != SKERRY_OK)
        return; /* It has fallen far from the map. */
    if (actor->fragment)
        actor->fragment->motion = motion;
    actor->character.vx = motion.vx;
    actor->character.vy = motion.vy;
    /* The link is stale for a character, and for a fragment that waits for its body. */
    skerry_body_set_motion(scene->physics, actor->body, &motion, NULL);
}

static sk_placed_actor place_actor(const sk_actor *actor, skerry_motion motion)
{
    sk_placed_actor placed = {actor, motion, sk_pose_of(&motion), sk_extent_empty()};
    sk_vec3 low = sk_scale(actor->half, -1), high = actor->half;
    if (actor->fragment) {
        const skerry_pixels_state *size = &actor->fragment->pixels->state;
        low = sk_scale(actor->fragment->centre, -1);
        high = sk_add(low, (sk_vec3){size->width, size->height, 0});
    }
    for (int corner = 0; corner < 4; corner++)
        placed.extent =
            sk_extend(placed.extent,
                      sk_to_map(&placed.pose, sk_extent_corner((sk_extent){low, high}, corner)));
    return placed;
}

sk_placed_actor sk_locate_actor(const skerry_scene *scene, const sk_actor *actor)
{
    return place_actor(actor, sk_actor_motion(scene, actor));
}

double sk_actor_depth(const sk_actor *actor, sk_vec3 own)
{
    assert(!actor->fragment);
    if (actor->kind == SKERRY_ACTOR_BOX)
        return fmin(actor->half.x - fabs(own.x), actor->half.y - fabs(own.y));
    return actor->half.x - sk_length(own);
}

static bool is_rock_at(const skerry_pixels *pixels, sk_vec3 point)
{
    return point.x >= 0 && point.y >= 0 && point.x < pixels->state.width &&
           point.y < pixels->state.height && sk_solid_bits(pixels, (int)point.x, (int)point.y) & 1;
}

static bool covers(const sk_actor *actor, sk_vec3 own)
{
    if (actor->fragment)
        return is_rock_at(actor->fragment->pixels, sk_add(own, actor->fragment->centre));
    return sk_actor_depth(actor, own) > 0;
}

/* A point well inside one of the actor's fixtures, in its own axes. */
static sk_vec3 core_of(const sk_actor *actor)
{
    return actor->fragment ? actor->fragment->core : (sk_vec3){0};
}

/* `own` gets a point of the actor that is in rock. */
static bool find_rock(const skerry_pixels *pixels, const sk_placed_actor *placed, sk_pixel_box box,
                      const skerry_brush *brush, sk_vec3 *own)
{
    for (int y = box.y + box.height - 1; y >= box.y; y--) {
        for (int left = box.x; left < box.x + box.width; left += 64) {
            for (uint64_t bits = sk_solid_bits(pixels, left, y) &
                                 sk_low_bits((size_t)(box.x + box.width - left));
                 bits; bits &= bits - 1) {
                int x = left + (int)sk_lowest_bit(bits);
                *own = sk_to_body(&placed->pose, (sk_vec3){x + 0.5, y + 0.5, 0});
                if (covers(placed->actor, *own) && (!brush || sk_brush_covers(brush, x, y)))
                    return true;
            }
        }
    }
    return false;
}

bool sk_is_buried(const skerry_scene *scene, const sk_actor *actor)
{
    skerry_motion motion = sk_actor_motion(scene, actor);
    sk_pose pose = sk_pose_of(&motion);
    sk_vec3 core = sk_to_map(&pose, core_of(actor));
    if (!is_rock_at(scene->pixels, core))
        return false;
    double reach = scene->options.tolerance + 0.5;
    sk_query query = sk_query_of(scene->pixels, 0);
    return sk_find_nearest(&query, core, reach, false).distance > reach;
}

typedef struct lift {
    const skerry_pixels *pixels;
    const sk_actor *actor;
    skerry_motion motion;
    sk_vec3
        blocked; /* The point of the actor that was in rock at the last try, and likely is again. */
} lift;

static bool fits(void *context, sk_vec3 place)
{
    lift *l = context;
    l->motion.x = place.x;
    l->motion.y = place.y;
    sk_placed_actor there = place_actor(l->actor, l->motion);
    sk_vec3 found;
    if (is_rock_at(l->pixels, sk_to_map(&there.pose, l->blocked)) ||
        is_rock_at(l->pixels, sk_to_map(&there.pose, core_of(l->actor))))
        return false;
    if (!find_rock(l->pixels, &there, sk_pixels_under(&l->pixels->state, there.extent), NULL,
                   &found))
        return true;
    l->blocked = found;
    return false;
}

void sk_lift_out(skerry_scene *scene, sk_actor *actor)
{
    lift l = {scene->pixels, actor, sk_actor_motion(scene, actor), core_of(actor)};
    sk_vec3 from = {l.motion.x, l.motion.y, 0},
            room = sk_find_room(&scene->pixels->state, from, fits, &l);
    /* The terrain's outline may lie outside its pixels, so a little more is better. */
    sk_vec3 further = sk_add(
        room, sk_scale(sk_normalize(sk_sub(room, from)), fmin(scene->options.tolerance, 2) + 0.5));
    if (fits(&l, further))
        room = further;
    sk_actor_set_motion(scene, actor,
                        (skerry_motion){.x = room.x, .y = room.y, .angle = l.motion.angle});
}

static bool can_be_lifted(const sk_actor *actor)
{
    return actor->kind != SKERRY_ACTOR_CHARACTER && !(actor->fragment && !actor->fragment->pixels);
}

static void note_place(const skerry_scene *scene, sk_nearby *nearby, size_t index)
{
    const sk_actor *actor = &scene->actors.items[index];
    if (can_be_lifted(actor))
        sk_nearby_add(nearby, index,
                      sk_pixels_under(&scene->pixels->state, sk_locate_actor(scene, actor).extent));
}

static bool find_nearby(const skerry_scene *scene, sk_nearby *nearby, sk_pixel_box box)
{
    for (size_t i = 0; !nearby->is_filled && i < scene->actors.count; i++)
        note_place(scene, nearby, i);
    nearby->is_filled = true;
    return sk_nearby_find(nearby, box);
}

static bool is_under(const skerry_scene *scene, const sk_actor *actor, const skerry_brush *brush,
                     sk_pixel_box covered)
{
    sk_placed_actor placed = sk_locate_actor(scene, actor);
    sk_vec3 low = placed.extent.min, high = placed.extent.max, own;
    sk_extent both = {
        {fmax(low.x, covered.x), fmax(low.y, covered.y), 0},
        {fmin(high.x, covered.x + covered.width), fmin(high.y, covered.y + covered.height), 0}};
    return find_rock(scene->pixels, &placed, sk_pixels_under(&scene->pixels->state, both), brush,
                     &own);
}

void sk_lift_actors_under(skerry_scene *scene, const skerry_brush *brush, const sk_actor *except,
                          sk_nearby *nearby)
{
    sk_pixel_box covered = {0};
    sk_brush_box(brush, &scene->pixels->state, &covered, NULL);
    bool has_list = nearby && find_nearby(scene, nearby, covered);
    for (size_t i = 0; i < (has_list ? nearby->found.count : scene->actors.count); i++) {
        size_t index = has_list ? nearby->found.items[i] : i;
        sk_actor *actor = &scene->actors.items[index];
        if (actor == except || !can_be_lifted(actor) || !is_under(scene, actor, brush, covered))
            continue;
        sk_lift_out(scene, actor);
        if (nearby)
            note_place(scene, nearby, index);
    }
}
