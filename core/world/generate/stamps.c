/* The built-in stamps. Each is a height at a place within the unit circle, all in radii. */
#include "support/text.h"
#include "terrain/generate/noise.h"
#include "world/grid.h"

#include <skerry/edit.h>

enum { SIDE = 321 };

/* Each use of noise has its own. */
enum { WARP_EAST = 1, WARP_NORTH, CRESTS, GULLIES, RUBBLE, OUTLINE };

static double fractal(uint64_t seed, sk_vec3 at, double frequency, int octaves)
{
    return sk_fractal_noise(seed, sk_scale(at, frequency), octaves, 0.5);
}

static sk_vec3 warped(sk_vec3 at, double frequency, double amount)
{
    return sk_add(at, (sk_vec3){amount * fractal(WARP_EAST, at, frequency, 2),
                                amount * fractal(WARP_NORTH, at, frequency, 2), 0});
}

/* Sharp crests, from 0 to about 1. Finer ones grow only on those that are there (Musgrave). */
static double crests(sk_vec3 at, double frequency)
{
    double sum = 0, weight = 0.55;
    for (uint64_t octave = 0; octave < 5; octave++) {
        double crest = 1 - fabs(sk_noise(CRESTS << 8 | octave, sk_scale(at, frequency)));
        sum += weight * crest * crest;
        weight *= 0.2 + 0.3 * crest;
        frequency *= 2.1;
    }
    return sum;
}

/* From 0 on a spur to about 1 in a gully. They run outward, and are more as `count` is. */
static double gullies(sk_vec3 at, double count)
{
    sk_vec3 round = sk_scale(sk_normalize(at), count);
    round.z = 1.5 * sk_length(at);
    return fabs(sk_noise(GULLIES, round)) + 0.45 * fabs(sk_noise(GULLIES, sk_scale(round, 2.3))) +
           0.2 * fabs(sk_noise(GULLIES, sk_scale(round, 5.1)));
}

/* From 1 at 0 to nothing at 1, steep above and gentle at its foot. */
static double flank(double reach, double power)
{
    return pow(fmax(1 - reach, 0), power);
}

static double mountain(sk_vec3 at)
{
    sk_vec3 bent = warped(at, 2.2, 0.13);
    double reach = sk_length(bent),
           worn = sk_ease(0, 0.3, reach) * (0.5 * gullies(bent, 1.4) + 0.5 * (1 - crests(bent, 3)));
    return 0.62 * flank(reach, 1.15) * (1 - 0.85 * worn);
}

static double volcano(sk_vec3 at)
{
    static const double VENT = 0.16;
    sk_vec3 bent = warped(at, 4, 0.035);
    double reach = sk_length(bent), down = fmax(reach - VENT, 0) / (1 - VENT),
           worn = sk_ease(-0.05, 0.35, down) * gullies(bent, 3.5);
    return 0.5 * flank(down, 1.7) * (1 - 0.24 * worn) - 0.13 * sk_ease(VENT, 0.04, reach);
}

/* A bowl with a peak in it, within a rim of what was thrown out. */
static double crater(sk_vec3 at)
{
    static const double RIM = 0.56, RIM_HEIGHT = 0.09, DEPTH = 0.24;
    sk_vec3 bent = warped(at, 4, 0.03);
    double reach = sk_length(bent), rubble = 0.008 * fractal(RUBBLE, at, 9, 4);
    if (reach > RIM)
        return flank((reach - RIM) / (1 - RIM), 2.2) *
               (rubble + RIM_HEIGHT * (1 - sk_ease(RIM, 0.7, reach) * 0.5 * gullies(bent, 5)));
    return rubble + RIM_HEIGHT - DEPTH * (1 - pow(reach / RIM, 3.5)) +
           0.06 * sk_ease(0.15, 0, reach) * crests(bent, 8);
}

/* Two cliffs with a ledge between them, on a skirt of scree. */
static double mesa(sk_vec3 at)
{
    double reach = hypot(at.x, 1.15 * at.y) + 0.17 * fractal(OUTLINE, at, 2.6, 5),
           scree = flank(fmax(reach - 0.56, 0) / 0.42, 1.5) *
                   (1 - 0.4 * sk_ease(0.56, 0.7, reach) * gullies(at, 5));
    return 0.12 * scree + 0.07 * sk_ease(0.57, 0.53, reach) + 0.09 * sk_ease(0.49, 0.44, reach) +
           0.005 * fractal(RUBBLE, at, 7, 3);
}

/* It runs from west to east, with spurs to either side. */
static double ridge(sk_vec3 at)
{
    sk_vec3 bent = warped(at, 2.4, 0.12);
    double aside = fabs(bent.y) / 0.55, along = fmax(1 - pow(fabs(at.x), 2.5), 0),
           spurs = crests((sk_vec3){bent.x, 0.35 * bent.y, 0}, 4.5);
    return 0.36 * along * flank(aside / fmax(sqrt(along), 0.01), 1.3) *
           (1 - (0.3 + 0.55 * sk_ease(0, 0.4, aside)) * (1 - spurs));
}

/* The wind is from the west: each rises gently, and falls in a steep face. */
static double dunes(sk_vec3 at)
{
    static const double CREST = 0.72;
    double wave = 3.4 * at.x + 0.8 * fractal(OUTLINE, at, 2, 2) + 0.14 * sin(11 * at.y + 4 * at.x),
           phase = wave - floor(wave),
           profile = phase < CREST ? 1 - cos(M_PI_2 * phase / CREST)
                                   : flank((phase - CREST) / (1 - CREST), 1.3);
    return 0.075 * profile * (0.75 + 0.6 * sk_noise(RUBBLE, sk_scale(at, 2.7)));
}

static const struct {
    const char *name;
    double (*height)(sk_vec3 at);
} STAMPS[] = {{"mountain", mountain}, {"volcano", volcano}, {"crater", crater},
              {"mesa", mesa},         {"ridge", ridge},     {"dunes", dunes}};

const char *skerry_stamp_name(size_t index)
{
    return index < SK_COUNT(STAMPS) ? STAMPS[index].name : NULL;
}

skerry_status skerry_stamp_create(const char *name, skerry_grid **stamp, skerry_error *error)
{
    size_t index = 0;
    *stamp = NULL;
    while (index < SK_COUNT(STAMPS) && !sk_span_is(sk_span_of(name), STAMPS[index].name))
        index++;
    if (index == SK_COUNT(STAMPS))
        return sk_fail_argument(error,
                                "unknown stamp \"%.60s\"; there are mountain, volcano, crater, "
                                "mesa, ridge and dunes",
                                name);
    double cell = 2.0 / (SIDE - 1);
    skerry_layout layout = skerry_layout_make(SIDE, SIDE, 1, SKERRY_F32);
    sk_heightfield map = {.meaning = SK_AS_STORED, .cell = {cell, cell}, .height_unit = 1};
    void *samples;
    sk_place_heights(&map, &layout);
    SK_TRY(sk_field_create(&layout, STAMPS[index].name, &map.field, &samples, error));
    for (size_t row = 0; row < SIDE; row++) {
        for (size_t column = 0; column < SIDE; column++) {
            sk_vec3 at = {(double)column * cell - 1, 1 - (double)row * cell, 0};
            ((float *)samples)[row * SIDE + column] =
                sk_length(at) < 1 ? (float)STAMPS[index].height(at) : 0;
        }
    }
    return sk_grid_of_heightfield(&map, stamp, error);
}
