/* A heightmap as a surface: a lattice of samples, each square split from south-west to north-east.
 * Coasts and meshes both take their points from here, so they share one shore.
 *
 * On a planet the columns wrap round, and the first and last rows are the poles, where all columns
 * meet in one point. Rows count from the north. */
#ifndef SK_TERRAIN_TERRAIN_H
#define SK_TERRAIN_TERRAIN_H

#include "geometry/cells/signs.h"
#include "terrain/heights.h"

#include <assert.h>

/* By default, as shares of the relief: how thick a base is, and how deep the shallowest seabed. */
#define SK_BASE_SHARE (1.0 / 20)
#define SK_MIN_DEPTH_SHARE (1.0 / 500)

typedef enum sk_side { SK_SEA = -1, SK_SHORE, SK_LAND } sk_side;

/* The side is carried along, never judged again from the height, which rounding may have moved. */
typedef struct sk_terrain_point {
    sk_vec3 place; /* (x, y, 0) in the frame; on a planet, a unit vector. */
    double height;
    sk_side side;
} sk_terrain_point;

typedef struct sk_direction {
    double cos, sin;
} sk_direction;

/* Starts zeroed. */
typedef struct sk_terrain {
    const char *name;
    skerry_terrain_options options; /* With the radius filled in. */
    size_t columns, rows;
    double cell[2];         /* In the frame; on a planet, in radians. */
    double lowest, highest; /* Of the heights, missing ones included. */
    bool cuts; /* Cells with a missing corner are left out, and then those heights do not count. */

    sk_heights heights;
    sk_meaning meaning;
    skerry_sample_type type;
    const void *samples;
    size_t sample_size, stored_columns;
    /* Where a tile is all that is stored, the offset that its first sample would have. */
    size_t skipped;
    size_t added_rows; /* 1 if the poles lie beyond the stored rows. */
    double level;      /* The sea level, as a stored value. */
    double stand_in;   /* The stored value that missing samples count as. */
    sk_sign_test land_test, over_nodata, under_nodata;

    double pole_values[2];
    double first_longitude, first_latitude; /* Of the stored samples, in degrees. */
    sk_direction *longitudes, *latitudes;
} sk_terrain;

/* The options must have been checked. Loads the samples: unless `tile` is NULL, perhaps only those
 * in it and next to it. Close the terrain even after a failure. */
skerry_status sk_terrain_open(sk_terrain *terrain, const sk_heightfield *map,
                              const skerry_box *tile, const skerry_terrain_options *options,
                              const skerry_job *job, skerry_warnings *warnings,
                              skerry_error *error);
void sk_terrain_close(sk_terrain *terrain);

/* A flat map over heights that are in memory, and whose range is known. It needs no closing. */
sk_terrain sk_terrain_over(const sk_heightfield *map, const skerry_terrain_options *options,
                           skerry_range range);

/* Makes a planet of such a map, which then needs closing, even after a failure. */
skerry_status sk_terrain_wrap(sk_terrain *terrain, const sk_heightfield *map, double radius,
                              skerry_error *error);

skerry_status sk_check_terrain_options(const skerry_terrain_options *options,
                                       skerry_warnings *warnings, skerry_error *error);

/* The relief for a map that does not say how its heights compare with its width, or 0. */
double sk_guess_relief(const sk_heightfield *map, const sk_terrain *terrain);

/* Returns whether the map is all land or all sea. */
bool sk_terrain_warn_if_one_sided(const sk_terrain *terrain, skerry_warnings *warnings);

/* Whether a column (axis 0) or a row (axis 1) is the first or last of a flat map. */
static inline bool sk_terrain_is_outline(const sk_terrain *terrain, int axis, size_t index)
{
    return !terrain->options.planet &&
           (index == 0 || index + 1 == (axis ? terrain->rows : terrain->columns));
}

static inline bool sk_terrain_is_pole(const sk_terrain *terrain, size_t row)
{
    return terrain->options.planet && (row == 0 || row + 1 == terrain->rows);
}

/* A row's stored samples, of a terrain that holds the whole map. */
static inline const void *sk_terrain_row(const sk_terrain *terrain, size_t row)
{
    assert(!terrain->skipped && row >= terrain->added_rows);
    return (const char *)terrain->samples +
           (row - terrain->added_rows) * terrain->stored_columns * terrain->sample_size;
}

/* A sample's stored value, or the stand-in if it is missing. */
SK_INLINE double sk_terrain_value(const sk_terrain *terrain, size_t column, size_t row)
{
    if (sk_terrain_is_pole(terrain, row))
        return terrain->pole_values[row > 0];
    double value = sk_sample_at(terrain->type, terrain->samples,
                                (ptrdiff_t)((row - terrain->added_rows) * terrain->stored_columns +
                                            column - terrain->skipped));
    return isnan(value) || value == terrain->heights.nodata ? terrain->stand_in : value;
}

/* Whether a terrain that cuts has the cell to the south-east of a sample. An index of -1 is
 * allowed. */
bool sk_terrain_has_cell(const sk_terrain *terrain, size_t column, size_t row);

SK_INLINE bool sk_terrain_is_land(const sk_terrain *terrain, double value)
{
    return !terrain->options.has_sea_level ||
           (terrain->meaning.scale > 0 ? value > terrain->level : value < terrain->level);
}

/* The height of a stored value, never on the wrong side of the sea level. */
SK_INLINE double sk_terrain_height(const sk_terrain *terrain, double value)
{
    double height = value * terrain->meaning.scale + terrain->meaning.offset,
           sea = terrain->options.sea_level;
    if (!terrain->options.has_sea_level)
        return height;
    return value == terrain->level || sk_terrain_is_land(terrain, value) != (height > sea) ? sea
                                                                                           : height;
}

sk_terrain_point sk_terrain_sample(const sk_terrain *terrain, size_t column, size_t row);

/* A bit for each column that is land. `scratch` has twice as many words as `words`. */
void sk_terrain_land_bits(const sk_terrain *terrain, size_t row, uint64_t *words,
                          uint64_t *scratch);

/* A place as shares of the map's width and height, from its south-west corner. A planet's map
 * starts at 180° west. */
void sk_terrain_map_position(const sk_terrain *terrain, sk_vec3 place, double *u, double *v);

/* The height at such a map position, blended from the four samples round it. */
double sk_terrain_blend(const sk_terrain *terrain, double u, double v);

#endif
