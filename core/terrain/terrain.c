#include "terrain/terrain.h"

#include "terrain/globe.h"

#include <assert.h>
#include <stdlib.h>

static const double GUESSED_RELIEF = 1.0 / 8;         /* Of the map's longer side. */
static const double GUESSED_PLANET_RELIEF = 1.0 / 20; /* Of the radius. */

/* The sea level as a stored value. One that misses a whole value only by rounding, such as 0.3 at a
 * scale of 0.1, counts as that value. */
static double stored_level(const sk_terrain *terrain)
{
    double level = (terrain->options.sea_level - terrain->meaning.offset) / terrain->meaning.scale;
    if (!sk_is_float(terrain->type) && fabs(level - round(level)) < 1e-9)
        return round(level);
    return sk_level_for_type(level, terrain->type);
}

static void settle_levels(sk_terrain *terrain, bool portable)
{
    const skerry_range *range = &terrain->heights.range;
    bool inverted = terrain->meaning.scale < 0;
    double nodata = isnan(terrain->heights.nodata) ? 0 : terrain->heights.nodata;
    terrain->level = stored_level(terrain);
    double lowest_value = inverted ? range->max : range->min;
    terrain->stand_in = terrain->options.has_sea_level ? terrain->level : lowest_value;
    terrain->land_test = sk_sign_test_make(terrain->type, terrain->level, inverted, portable);
    terrain->over_nodata = sk_sign_test_make(terrain->type, nodata, false, portable);
    terrain->under_nodata = sk_sign_test_make(terrain->type, nodata, true, portable);
    double ends[] = {range->min, range->max,
                     range->missing && !terrain->cuts ? terrain->stand_in : range->min};
    terrain->lowest = INFINITY;
    terrain->highest = -INFINITY;
    for (size_t i = 0; i < SK_COUNT(ends); i++) {
        terrain->lowest = fmin(terrain->lowest, sk_terrain_height(terrain, ends[i]));
        terrain->highest = fmax(terrain->highest, sk_terrain_height(terrain, ends[i]));
    }
}

/* Summed as differences from the first, so that a row of equal values has exactly that mean. */
static double row_mean(const sk_terrain *terrain, size_t stored_row)
{
    sk_terrain flat = *terrain;
    flat.options.planet = false;
    flat.added_rows = 0;
    double first = sk_terrain_value(&flat, 0, stored_row), sum = 0;
    for (size_t column = 0; column < terrain->columns; column++)
        sum += sk_terrain_value(&flat, column, stored_row) - first;
    return first + sum / (double)terrain->columns;
}

/* Exact at the right angles, where sin and cos of a rounded π are not. */
static sk_direction direction_of(double degrees)
{
    sk_direction direction = {cos(degrees * M_PI / 180), sin(degrees * M_PI / 180)};
    return fmod(degrees, 90) == 0 ? (sk_direction){round(direction.cos), round(direction.sin)}
                                  : direction;
}

static skerry_status wrap_round_planet(sk_terrain *terrain, const sk_heightfield *map,
                                       skerry_warnings *warnings, skerry_error *error)
{
    size_t stored_rows = terrain->rows;
    sk_globe globe = sk_globe_of(map);
    if (globe.is_partial)
        sk_warn(warnings, "this map covers only a part of the Earth, and `planet` stretches it "
                          "round the whole globe");
    if (globe.has_one_pole)
        sk_warn(warnings,
                "this map has samples on one pole only, and `planet` stretches it over both");
    terrain->columns = globe.columns;
    terrain->rows = globe.rows;
    terrain->added_rows = globe.added_rows;
    if (terrain->columns < 3 || terrain->rows < 3)
        return sk_fail_input(error, terrain->name,
                             "a planet needs at least three columns, and a row between its poles");

    terrain->first_latitude = globe.north;
    terrain->cell[0] = globe.across * M_PI / 180;
    terrain->cell[1] = globe.down * M_PI / 180;
    terrain->first_longitude = globe.west;
    terrain->longitudes = malloc(terrain->columns * sizeof *terrain->longitudes);
    terrain->latitudes = malloc(terrain->rows * sizeof *terrain->latitudes);
    if (!terrain->longitudes || !terrain->latitudes)
        return sk_fail_memory(error, terrain->name);
    for (size_t column = 0; column < terrain->columns; column++)
        terrain->longitudes[column] =
            direction_of(terrain->first_longitude + (double)column * globe.across);
    for (size_t row = 0; row < terrain->rows; row++)
        terrain->latitudes[row] = direction_of(sk_globe_latitude(&globe, row));
    terrain->pole_values[0] = row_mean(terrain, 0);
    terrain->pole_values[1] = row_mean(terrain, stored_rows - 1);
    return SKERRY_OK;
}

static sk_terrain describe(const sk_heightfield *map, const skerry_terrain_options *options)
{
    const skerry_layout *layout = &map->field->layout;
    return (sk_terrain){.name = map->field->name,
                        .options = *options,
                        .columns = layout->dims[0],
                        .rows = layout->dims[1],
                        .cell = {map->cell[0], map->cell[1]},
                        .meaning = map->meaning,
                        .type = layout->type,
                        .sample_size = skerry_sample_size(layout->type),
                        .stored_columns = layout->dims[0]};
}

sk_terrain sk_terrain_over(const sk_heightfield *map, const skerry_terrain_options *options,
                           skerry_range range)
{
    assert(map->field->samples && !options->planet);
    sk_terrain terrain = describe(map, options);
    terrain.heights = (sk_heights){.field = map->field, .nodata = NAN, .range = range};
    terrain.samples = map->field->samples;
    settle_levels(&terrain, true);
    return terrain;
}

skerry_status sk_terrain_wrap(sk_terrain *terrain, const sk_heightfield *map, double radius,
                              skerry_error *error)
{
    terrain->options.planet = true;
    terrain->options.radius = radius;
    return wrap_round_planet(terrain, map, &(skerry_warnings){0}, error);
}

skerry_status sk_terrain_open(sk_terrain *terrain, const sk_heightfield *map,
                              const skerry_box *tile, const skerry_terrain_options *options,
                              const skerry_job *job, skerry_warnings *warnings, skerry_error *error)
{
    *terrain = describe(map, options);
    if (terrain->columns < 2 || terrain->rows < 2)
        return sk_fail_input(error, terrain->name,
                             "it is one sample wide (%zu x %zu), so it has no cells",
                             terrain->columns, terrain->rows);
    bool cuts = map->nodata_choice == SKERRY_NODATA_CUT;
    if (cuts && options->planet)
        return sk_fail(error, SKERRY_ERROR_ARGUMENT, terrain->name,
                       "a planet cannot have holes cut in it; give `nodata sea` or `nodata fill`");
    skerry_box needed = tile && !options->planet && !cuts
                            ? sk_box_grow(tile, 1, &map->field->layout)
                            : sk_layout_box(&map->field->layout);
    SK_TRY(sk_heights_load_tile(&terrain->heights, map, &needed, sk_filling_of(map), job, error));
    const skerry_box *held = &terrain->heights.box;
    terrain->stored_columns = held->size[0];
    terrain->skipped = held->start[1] * held->size[0] + held->start[0];
    terrain->samples = terrain->heights.field->samples;
    terrain->options.radius = options->radius > 0 ? options->radius : sk_planet_radius(map);
    terrain->cuts = cuts && terrain->heights.range.missing;
    settle_levels(terrain, job->portable);
    if (!isfinite(terrain->highest - terrain->lowest))
        return sk_fail_input(
            error, terrain->name,
            "its heights are too large to work with; check `z_scale` and `nodata_value`");
    SK_TRY(sk_warn_of_undeclared_nodata(
        map, sk_range_of_heights(terrain->heights.range, &map->meaning).min, job, warnings, error));
    return options->planet ? wrap_round_planet(terrain, map, warnings, error) : SKERRY_OK;
}

void sk_terrain_close(sk_terrain *terrain)
{
    sk_heights_free(&terrain->heights);
    free(terrain->longitudes);
    free(terrain->latitudes);
    *terrain = (sk_terrain){0};
}

bool sk_terrain_warn_if_one_sided(const sk_terrain *terrain, skerry_warnings *warnings)
{
    double sea = terrain->options.sea_level;
    bool one_sided =
        terrain->options.has_sea_level && (terrain->lowest > sea || terrain->highest <= sea);
    if (one_sided)
        sk_warn(warnings, "the map is all %s at sea level %g; try a `sea_level` from %g to %g",
                terrain->lowest > sea ? "land" : "sea", sea, terrain->lowest, terrain->highest);
    return one_sided;
}

bool sk_terrain_has_cell(const sk_terrain *terrain, size_t column, size_t row)
{
    assert(terrain->cuts && !terrain->skipped);
    if (column >= terrain->columns - 1 || row >= terrain->rows - 1)
        return false;
    for (size_t corner = 0; corner < 4; corner++) {
        double value = sk_sample_at(terrain->type, sk_terrain_row(terrain, row + corner / 2),
                                    (ptrdiff_t)(column + corner % 2));
        if (isnan(value) || value == terrain->heights.nodata)
            return false;
    }
    return true;
}

sk_terrain_point sk_terrain_sample(const sk_terrain *terrain, size_t column, size_t row)
{
    assert(column < terrain->columns && row < terrain->rows);
    double value = sk_terrain_value(terrain, column, row);
    sk_terrain_point point = {{(double)column * terrain->cell[0],
                               (double)(terrain->rows - 1 - row) * terrain->cell[1], 0},
                              sk_terrain_height(terrain, value),
                              sk_terrain_is_land(terrain, value) ? SK_LAND : SK_SEA};
    if (terrain->options.planet) {
        sk_direction east = terrain->longitudes[column], north = terrain->latitudes[row];
        point.place = (sk_vec3){north.cos * east.cos + 0.0, north.cos * east.sin + 0.0, north.sin};
    }
    return point;
}

void sk_terrain_land_bits(const sk_terrain *terrain, size_t row, uint64_t *words, uint64_t *scratch)
{
    size_t count = sk_divide_up(terrain->columns, 64);
    if (sk_terrain_is_pole(terrain, row)) {
        for (size_t word = 0; word < count; word++)
            words[word] = sk_terrain_is_land(terrain, terrain->pole_values[row > 0])
                              ? sk_low_bits(terrain->columns - 64 * word)
                              : 0;
        return;
    }
    const void *samples = sk_terrain_row(terrain, row);
    sk_sign_row(&terrain->land_test, samples, terrain->columns, words);
    if (!sk_terrain_is_land(terrain, terrain->heights.nodata))
        return;
    /* The nodata value is on the side of land, so samples that equal it are taken out. */
    sk_sign_row(&terrain->over_nodata, samples, terrain->columns, scratch);
    sk_sign_row(&terrain->under_nodata, samples, terrain->columns, scratch + count);
    for (size_t word = 0; word < count; word++)
        words[word] &= scratch[word] | scratch[count + word];
}

void sk_terrain_map_position(const sk_terrain *terrain, sk_vec3 place, double *u, double *v)
{
    if (terrain->options.planet) {
        *u = atan2(place.y, place.x) / (2 * M_PI) + 0.5;
        *v = atan2(place.z, sqrt(place.x * place.x + place.y * place.y)) / M_PI + 0.5;
    } else {
        *u = place.x / (terrain->cell[0] * (double)(terrain->columns - 1));
        *v = place.y / (terrain->cell[1] * (double)(terrain->rows - 1));
    }
}

double sk_terrain_blend(const sk_terrain *terrain, double u, double v)
{
    double columns = (double)terrain->columns, last_row = (double)(terrain->rows - 1);
    double x = sk_clamp(u, 0, 1) * (columns - 1), y = (1 - v) * last_row;
    if (terrain->options.planet) {
        double turns = u - (terrain->first_longitude + 180) / 360;
        x = (turns - floor(turns)) * columns;
        y = (terrain->first_latitude / 180 + 0.5 - v) * M_PI / terrain->cell[1] +
            (double)terrain->added_rows;
    }
    y = sk_clamp(y, 0, last_row);
    size_t left = sk_min((size_t)x, terrain->columns - 1),
           right = left + 1 < terrain->columns ? left + 1 : 0;
    size_t top = sk_min((size_t)y, terrain->rows - 2);
    double along[2];
    for (size_t i = 0; i < 2; i++) {
        double start = sk_terrain_value(terrain, left, top + i);
        along[i] = start + (x - (double)left) * (sk_terrain_value(terrain, right, top + i) - start);
    }
    return sk_terrain_height(terrain, along[0] + (y - (double)top) * (along[1] - along[0]));
}

double sk_guess_relief(const sk_heightfield *map, const sk_terrain *terrain)
{
    if (terrain->options.planet)
        return map->unit_is_guessed ? GUESSED_PLANET_RELIEF * terrain->options.radius : 0;
    double side = fmax((double)(terrain->columns - 1) * terrain->cell[0],
                       (double)(terrain->rows - 1) * terrain->cell[1]);
    return map->unit_is_guessed || map->cell_is_guessed ? GUESSED_RELIEF * side : 0;
}
