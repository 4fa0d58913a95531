#include "terrain/landscape/cover.h"

#include "terrain/generate/noise.h"
#include "terrain/palette.h"

enum { RAGGED_SEED = 1, PATCH_SEED, GRAIN_SEED };

/* Of each noise's coarsest octave, for each row. */
static const double RAGGED_FREQUENCY = 1.0 / 11, GRAIN_FREQUENCY = 1.0 / 2.3;
static const double PATCHES_ACROSS = 14; /* The map's height. */

/* Toward a pole it gets colder from this latitude on, by 1 over so many degrees. */
static const double MILD_LATITUDE = 35, COOLING_DEGREES = 42;
static const double SHADE = 0.07; /* How much colder a steep slope is that faces the pole. */

static const double CRISP_MOVE = 1, CRISP_SOFTNESS = 0.3; /* In widths of an edge. */

/* From close up, an edge moves by this much more, and keeps at least this share of its softness.
 * Paint moves by the third, in cells, which hides the grid. */
static const double FRAYING = 0.6, LEAST_SOFTNESS = 0.4, PAINT_FRAYING = 0.35;

/* Colours that the world chose keep this share of their grain. Less than the second is not seen. */
static const double PLAIN_GRAIN = 0.6, FAINTEST_GRAIN = 0.005;

static const sk_vec3 DRY_TINT = {0.5, 0.3, -0.1}; /* What mottle adds to a colour, by channel. */

/* With a climate: how much lighter a crest is and darker a gully, and how dark the wet shore. */
static const double CREST_LIGHT = 0.16, WET_SHORE = 0.16;
static const double TIDE = 0.0035; /* As a share of the mountains' height. */

typedef struct spot {
    sk_square square;
    sk_vec3 place; /* For noise: in rows, and on a planet round a sphere. */
    double height, ragged;
    double softness; /* Of edges, where 1 suits the grid. */
    double values[SK_QUANTITIES];
} spot;

static void look_at_climate(const sk_cover *c, spot *s, double gradient)
{
    const sk_relief *r = c->relief;
    double latitude = s->values[SK_LATITUDE];
    size_t nearest = sk_nearest_sample(&s->square);
    sk_vec3 rise = sk_relief_gradient(r, nearest % r->width, nearest / r->width);
    s->values[SK_ALTITUDE] = (s->height - c->lowland) / c->mountains;
    s->values[SK_SEASIDE] = sk_square_blend(&s->square, c->seaside);
    s->values[SK_STEEPNESS] = gradient / c->steep;
    s->values[SK_COLD] = fmax(s->values[SK_ALTITUDE], 0) +
                         SHADE * sk_clamp((latitude < 0 ? rise.y : -rise.y) / c->steep, -1, 1);
    if (r->wraps)
        s->values[SK_COLD] += fmax(fabs(latitude) - MILD_LATITUDE, 0) / COOLING_DEGREES;
    sk_vec3 place = sk_scale(s->place, PATCHES_ACROSS / (double)r->height);
    s->values[SK_PATCHES] = 0.5 + 0.5 * sk_fractal_noise(PATCH_SEED, place, 3, 0.6);
}

static spot look_at(const sk_cover *c, double x, double y)
{
    const sk_relief *r = c->relief;
    spot s = {sk_square_at(r, x, y), .place = {x * r->row_widths[0], y, 0}, .softness = 1};
    s.height = sk_ground_in(r, &s.square);
    if (!c->rule_count)
        return s;
    if (r->wraps)
        s.place = sk_scale(sk_place_on_terrain(c->terrain, x, y), (double)r->height / M_PI);
    double gradient = sk_square_blend(&s.square, c->gradients);
    s.ragged = sk_clamp(sk_fractal_noise(RAGGED_SEED, sk_scale(s.place, RAGGED_FREQUENCY), 4, 0.75),
                        -1, 1);
    s.values[SK_HEIGHT] = s.height - (isinf(r->sea_level) ? 0 : r->sea_level);
    if (!c->rules[c->rule_count - 1].is_crisp) /* No climate asks for it. */
        s.values[SK_SLOPE] = (float)atan(gradient) * 180 / M_PI;
    s.values[SK_WETNESS] = sk_square_blend(&s.square, c->wetness);
    s.values[SK_LATITUDE] = r->north - y * r->down;
    if (c->has_climate)
        look_at_climate(c, &s, gradient);
    return s;
}

/* Half of an edge's width goes to moving it, and half to softening it. */
static double share_of(const sk_rule *rule, const spot *s)
{
    double share = rule->strength, moved = rule->is_crisp ? CRISP_MOVE : 0.5,
           soft = s->softness * (rule->is_crisp ? CRISP_SOFTNESS : 0.5);
    for (const sk_condition *c = rule->conditions;
         share > 0 && c < rule->conditions + SK_COUNT(rule->conditions) && c->edge > 0; c++) {
        double value = s->values[c->quantity] + s->ragged * c->edge * moved,
               inside = value - c->low < c->high - value ? value - c->low : c->high - value;
        share *= sk_ease(-c->edge * soft, c->edge * soft, inside);
    }
    return share;
}

/* From the top down: each takes its share of what those over it leave. */
static void weigh(const sk_cover *c, const spot *s, float *weights)
{
    double left = 1;
    memset(weights, 0, c->material_count * sizeof *weights);
    for (size_t i = 0; c->paint && i < 8; i++) {
        size_t sample = s->square.samples[i / 2], width = c->relief->width;
        const sk_cover_paint *paint =
            &c->paint[sample / width * c->terrain->stored_columns + sample % width];
        double weight = sk_square_share(&s->square, i / 2) * paint->coats[i % 2].weight / UINT8_MAX;
        weights[c->index_of[paint->coats[i % 2].material]] += (float)weight;
        left -= weight;
    }
    for (size_t i = c->rule_count; left > 0 && i-- > 0;) {
        double weight = left * share_of(&c->rules[i], s);
        weights[c->rules[i].index] += (float)weight;
        left -= weight;
    }
    weights[0] += (float)fmax(left, 0);
}

void sk_cover_weights(const sk_cover *cover, double x, double y, float *weights)
{
    spot s = look_at(cover, x, y);
    weigh(cover, &s, weights);
}

static double dryness_of(const spot *s)
{
    return 1.6 * (0.28 - s->values[SK_WETNESS]) + 0.5 * s->ragged +
           1.2 * (0.5 - s->values[SK_PATCHES]);
}

sk_vec3 sk_mottled(sk_vec3 color, double mottle, double dryness, double grain)
{
    return sk_add(sk_scale(color, 1 + mottle * (grain + 0.6 * dryness)),
                  sk_scale(DRY_TINT, 0.3 * mottle * dryness));
}

double sk_weathering(const sk_cover *cover, double ground, double bulge)
{
    double crest = bulge / cover->steep,
           over_sea = (ground - cover->relief->sea_level) / (TIDE * cover->mountains);
    return 1 + CREST_LIGHT * crest / (0.7 + fabs(crest)) -
           WET_SHORE * sk_ease(1, 0.3, over_sea) * sk_ease(-4, 0, over_sea);
}

static sk_vec3 mix_colors(const sk_cover *c, const spot *s, const float *weights, double *mottle)
{
    sk_vec3 color = c->materials[0].color;
    if (!c->rule_count)
        color = (s->height > c->relief->sea_level ? sk_land_color : sk_seabed_color)(c->terrain,
                                                                                     s->height);
    color = sk_scale(color, weights[0]);
    *mottle = c->materials[0].mottle * weights[0];
    for (size_t i = 1; i < c->material_count; i++) {
        color = sk_add(color, sk_scale(c->materials[i].color, weights[i]));
        *mottle += c->materials[i].mottle * weights[i];
    }
    return color;
}

sk_vec3 sk_cover_color(const sk_cover *cover, double x, double y)
{
    float weights[SKERRY_MAX_MATERIALS];
    double mottle;
    spot s = look_at(cover, x, y);
    weigh(cover, &s, weights);
    sk_vec3 color = mix_colors(cover, &s, weights, &mottle);
    if (!cover->has_climate)
        return color;
    return sk_mottled(color, mottle, dryness_of(&s),
                      sk_fractal_noise(GRAIN_SEED, sk_scale(s.place, GRAIN_FREQUENCY), 3, 0.8));
}

/* An axis along which the sample is at the map's edge adds nothing. */
static double bulge_at(const sk_relief *r, size_t column, size_t row)
{
    size_t first = row * r->width, west = sk_column_beside(r, column, -1),
           east = sk_column_beside(r, column, 1), own = first + column;
    double twice = 2 * sk_relief_height(r, own), bulge = 0;
    if (west != column && east != column)
        bulge = (twice - sk_relief_height(r, first + west) - sk_relief_height(r, first + east)) /
                r->row_widths[row];
    if (row > 0 && row + 1 < r->height)
        bulge += twice - sk_relief_height(r, own - r->width) - sk_relief_height(r, own + r->width);
    return bulge / r->step;
}

sk_smooth_cover sk_cover_without_grain(const sk_cover *cover, size_t column, size_t row,
                                       float *weights)
{
    double mottle;
    spot s = look_at(cover, (double)column, (double)row);
    weigh(cover, &s, weights);
    sk_vec3 color = mix_colors(cover, &s, weights, &mottle);
    if (!cover->has_climate)
        return (sk_smooth_cover){color, 0, 1};
    double dryness = dryness_of(&s),
           light = sk_weathering(cover, s.height, bulge_at(cover->relief, column, row));
    return (sk_smooth_cover){sk_scale(sk_mottled(color, mottle, dryness, 0), light), dryness,
                             light};
}

sk_close_cover sk_cover_close_up(const sk_cover *cover, double x, double y,
                                 const sk_close_up *close)
{
    float weights[SKERRY_MAX_MATERIALS];
    spot s = look_at(cover, x, y);
    double fraying = sk_fraying_at(close), ragged = s.ragged, mottle;
    s.ragged = sk_clamp(ragged + FRAYING * fraying, -1, 1);
    s.softness = sk_clamp(close->texel, LEAST_SOFTNESS, 1);
    if (cover->paint)
        s.square = sk_square_at(cover->relief, x + PAINT_FRAYING * fraying,
                                y - PAINT_FRAYING * (2 * fabs(fraying) - 0.7));
    weigh(cover, &s, weights);
    s.ragged = ragged;

    /* With no rules, the first material stands for the palette, which has no grain. */
    double shares[SK_GRAINS] = {0}, grains[SK_GRAINS] = {0}, grain = 0;
    for (size_t i = !cover->rule_count; i < cover->material_count; i++)
        shares[cover->materials[i].grain] += weights[i] * cover->materials[i].mottle;
    for (sk_grain kind = 0; kind < SK_GRAINS; kind++) {
        if (shares[kind] > FAINTEST_GRAIN)
            grains[kind] = sk_grain_at(kind, close);
        grain += shares[kind] * grains[kind];
    }
    sk_vec3 color = mix_colors(cover, &s, weights, &mottle);
    if (!cover->has_climate)
        return (sk_close_cover){.color = sk_scale(color, 1 + PLAIN_GRAIN * grain)};
    return (sk_close_cover){sk_mottled(color, mottle, dryness_of(&s), grain / mottle),
                            shares[SK_STONE] > FAINTEST_GRAIN ? weights[0] : 0, grains[SK_STONE]};
}

sk_vec3 sk_stone_color(const sk_cover *cover)
{
    return cover && cover->has_climate ? sk_between(SK_SIDE_COLOR, cover->materials[0].color, 0.5)
                                       : SK_SIDE_COLOR;
}

void sk_cover_free(sk_cover *cover)
{
    free(cover->gradients);
    cover->gradients = NULL;
}
