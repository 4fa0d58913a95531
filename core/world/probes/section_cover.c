/* A section's cover, with the soil and the stone beneath. Lengths are pixels, so that a level looks
 * the same whatever its scale. */
#include "terrain/generate/noise.h"
#include "terrain/landscape/climates.h"
#include "terrain/palette.h"
#include "world/probes/section.h"

enum { EDGE_SEED = 21, BED_SEED, SPECK_SEED, PEBBLE_SEED };
enum { THICKEST = 40 }; /* Of the cover and the soil together. */

/* How thick each kind of cover lies, and the soil under it. */
static const struct {
    double cover, soil;
} LAYERS[SK_GRAINS] = {[SK_TURF] = {6, 14},
                       [SK_STONE] = {0, 0},
                       [SK_RUBBLE] = {6, 0},
                       [SK_CANOPY] = {8, 18},
                       [SK_DRIFT] = {9, 0}};

static const double TAPER = 0.12;   /* The share by which soil nears its own depth in a column. */
static const double MOST_SLANT = 3; /* How much deeper a layer reaches under a slope. */
static const double BED = 19,
                    BED_STIFFNESS = 5; /* Beds follow the ground by a fifth of its rise. */
static const double GLOOM = 0.3, GLOOM_DEPTH = 260; /* How much darker stone gets, and how soon. */
static const sk_vec3 SOIL_COLOR = {0.45, 0.33, 0.22}, BED_TINT = {0.035, 0.012, -0.022};

/* What is not solid cannot lie on a slope, so it gives only its colour. */
static uint8_t material_named(const sk_section *s, const char *name)
{
    skerry_material usual;
    sk_find_cover_material(name, &usual);
    int found = sk_section_material(s, &usual);
    return found >= 0 && s->bitmap->materials.items[found].solid ? (uint8_t)found : SKERRY_ROCK;
}

static sk_topsoil topsoil_at(const sk_section *s, size_t x)
{
    const sk_cover *cover = &s->landscape->cover;
    sk_vec3 at = sk_section_place(s, x), place = sk_place_on_relief(&s->probe.terrain, at);
    float weights[SKERRY_MAX_MATERIALS];
    sk_cover_weights(cover, place.x, place.y, weights);
    sk_topsoil made = {x, s->width - 1,
                       (s->top - sk_flat_height(&s->probe.terrain, at.x, at.y)) / s->rise,
                       .cover_color = sk_cover_color(cover, place.x, place.y),
                       .stone_color = sk_scale(sk_stone_color(cover), 1.2)};
    size_t strongest = 0;
    for (size_t i = 0; i < cover->material_count; i++) {
        /* With no rules, the first material stands for the palette's turf. */
        sk_grain grain = i || cover->rule_count ? cover->materials[i].grain : SK_TURF;
        made.cover += weights[i] * LAYERS[grain].cover;
        made.soil += weights[i] * LAYERS[grain].soil;
        strongest = weights[i] > weights[strongest] ? i : strongest;
    }
    made.cover_material = material_named(s, cover->materials[strongest].name);
    made.soil_material = made.soil > 0 ? material_named(s, "soil") : SKERRY_ROCK;
    return made;
}

/* Soil thins out toward where it ends, and does not stop at a wall. */
static void taper(sk_topsoil *column, const sk_topsoil *beside)
{
    column->soil = fmin(column->soil, beside->soil + TAPER * (column->soil - beside->soil));
}

static double noise_at(uint64_t seed, double x, double y, double size)
{
    return sk_noise(seed, (sk_vec3){x / size, y / size + 0.37, 0});
}

/* A layer is as thick across a slope as on level ground: it is all that lies within its thickness
 * of the surface, and so is round under a gully. */
static double depth_of_layers(const sk_topsoil *own, bool with_soil)
{
    const sk_topsoil *first = own - sk_min(own->x, THICKEST),
                     *last = own + sk_min(own->last_x - own->x, THICKEST);
    double depth = 0;
    for (const sk_topsoil *near = first; near <= last; near++) {
        double thickness = near->cover + (with_soil ? near->soil : 0), off = (double)(near - own);
        if (fabs(off) < thickness)
            depth =
                fmax(depth, near->ground - own->ground + sqrt(thickness * thickness - off * off));
    }
    return fmin(depth, MOST_SLANT * (own->cover + (with_soil ? own->soil : 0)));
}

void sk_survey_topsoil(const sk_section *section, sk_topsoil *columns)
{
    size_t last = section->width - 1;
    for (size_t x = 0; x <= last; x++)
        columns[x] = topsoil_at(section, x);
    for (size_t x = 1; x <= last; x++) {
        taper(&columns[x], &columns[x - 1]);
        taper(&columns[last - x], &columns[last - x + 1]);
    }
    for (size_t x = 0; x <= last; x++) {
        columns[x].cover *= 1 + 0.3 * noise_at(EDGE_SEED, (double)x, 0, 13);
        columns[x].soil *= 1 + 0.35 * noise_at(EDGE_SEED, (double)x, 99, 31);
    }
    for (size_t x = 0; x <= last; x++) {
        double fraying = noise_at(EDGE_SEED, (double)x, 9, 2.7) * fmin(columns[x].cover / 2, 1.6);
        columns[x].cover_depth = depth_of_layers(&columns[x], false) + fraying;
        columns[x].soil_depth =
            columns[x].soil > 0 ? depth_of_layers(&columns[x], true) + fraying : 0;
    }
}

/* Beds of their own shades wander a little, and have a dark joint between two. */
static sk_vec3 stone_color(const sk_topsoil *top, double x, double y, double depth)
{
    double level = (y - top->ground / BED_STIFFNESS + 7 * noise_at(BED_SEED, x, 2 * y, 130) +
                    1.3 * noise_at(BED_SEED, x, y, 17)) /
                   BED;
    level += 0.55 * noise_at(EDGE_SEED, 0.37, level, 1.7);
    uint64_t bed = (uint64_t)(int64_t)floor(level);
    double joint = sk_ease(0.1, 0, level - floor(level)) * (0.6 + noise_at(EDGE_SEED, x, y, 41)),
           light = 0.92 + 0.16 * sk_chance(BED_SEED, bed) - 0.14 * joint +
                   0.05 * noise_at(SPECK_SEED, x, 4 * y, 21) -
                   GLOOM * fmax(depth, 0) / (fabs(depth) + GLOOM_DEPTH);
    return sk_scale(
        sk_add(top->stone_color, sk_scale(BED_TINT, 2 * sk_chance(SPECK_SEED, bed) - 1)), light);
}

/* Under the surface, cover has the colour of a column near by, so that two kinds mingle where they
 * meet.
 */
static const sk_topsoil *wander(const sk_topsoil *own, double y, double depth)
{
    double x = (double)own->x,
           way = noise_at(SPECK_SEED, x, 2.5 * y, 7) + 0.6 * noise_at(PEBBLE_SEED, x, y, 1.7);
    return own - own->x +
           (size_t)sk_clamp(x + 0.5 + way * fmin(2 * depth, 9), 0, (double)own->last_x);
}

uint8_t sk_covered_pixel(const sk_topsoil *topsoil, size_t row, double depth, sk_rgb color)
{
    double x = (double)topsoil->x, y = (double)row, into_soil = depth - topsoil->cover_depth,
           light = 0.97 + 0.06 * sk_chance(SPECK_SEED, row * SKERRY_MAX_LEVEL_SIDE + topsoil->x);
    uint8_t material = SKERRY_ROCK;
    sk_vec3 own;
    if (depth >= 0 && into_soil < 0) {
        material = topsoil->cover_material;
        own = sk_scale(wander(topsoil, y, depth)->cover_color,
                       1.12 - 0.24 * depth / topsoil->cover_depth);
    } else if (depth >= 0 && depth < topsoil->soil_depth) {
        material = topsoil->soil_material;
        bool is_pebble =
            noise_at(PEBBLE_SEED, x, 1.3 * y, 4.3) > 0.75 - 0.45 * depth / topsoil->soil_depth;
        own = is_pebble ? sk_between(SOIL_COLOR, topsoil->stone_color, 0.75)
                        : sk_scale(SOIL_COLOR, 0.8 + 0.25 * sk_ease(0, 6, into_soil));
    } else {
        own = stone_color(topsoil, x, y, depth);
    }
    sk_store_color(sk_scale(own, light), color);
    return material;
}
