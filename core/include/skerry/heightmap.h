/* Heightmaps: grids of two axes, whose samples are heights.
 *
 * The frame is right-handed with z up, and the first row is north: sample (column, row) lies at
 * x = column · cell, y = (rows - 1 - row) · cell. A cell has its size on the ground at the
 * map's middle: in metres for a map in degrees or in Mercator's projection, else in the map's unit.
 */
#ifndef SKERRY_HEIGHTMAP_H
#define SKERRY_HEIGHTMAP_H

#include <skerry/grid.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SKERRY_EARTH_RADIUS 6371000.0
#define SKERRY_MAX_REFINE 8

/* Where a heightmap lies in its file's own coordinates. */
typedef struct skerry_georeference {
    bool present;
    bool in_degrees;
    int epsg;           /* The coordinate system's code, or 0. */
    double west, north; /* The first sample. */
    double step[2];     /* Eastward and southward; both positive. */
} skerry_georeference;

/* The surface that a heightmap stands for. Coasts and meshes made with equal options agree. */
typedef struct skerry_terrain_options {
    bool has_sea_level;
    double sea_level; /* Land is strictly above it. */
    bool planet;      /* Wrap the map, as longitude by latitude, round a sphere. */
    double radius;    /* Of that sphere, in height units. 0: that of the map's own body. */
    int refine;       /* How many times each triangle is split in four. */
    double roughness; /* From 0 to 1: how far new vertices may move, beside their edge's length. */
    uint64_t seed;
} skerry_terrain_options;

/* A heightmap over the caller's samples. They are not copied, and must outlive the grid. `options`
 * may be NULL. */
SKERRY_API skerry_status skerry_grid_wrap_heightmap(const void *samples, size_t columns,
                                                    size_t rows, skerry_sample_type type,
                                                    const skerry_open_options *options,
                                                    skerry_grid **grid, skerry_error *error);

/* Where a heightmap lies on Earth. `present` is false if its file does not say, and for any other
 * grid. */
SKERRY_API skerry_georeference skerry_grid_get_georeference(const skerry_grid *grid);

/* A heightmap's coordinate system as WKT, where its EPSG code does not say it all; else NULL. The
 * text belongs to the grid. */
SKERRY_API const char *skerry_grid_get_projection(const skerry_grid *grid);

/* Turns the x and y of each point into its longitude and latitude, which on Earth are those of GPS.
 * `projection` is WKT or "EPSG:CODE". A point that has none gets NaN. It needs GDAL. */
SKERRY_API skerry_status skerry_projection_to_degrees(const char *projection, double *points,
                                                      size_t count, skerry_error *error);

/* How many of the frame's units a unit of height is: 0.3048 for feet over a map in metres. Meshes
 * are made in the frame's unit. */
SKERRY_API double skerry_grid_get_height_unit(const skerry_grid *grid);

/* Height = stored value · scale + offset. `nodata` is the stored value that is missing, or NaN. */
SKERRY_API void skerry_grid_get_scale(const skerry_grid *grid, double *scale, double *offset,
                                      double *nodata);

typedef enum skerry_palette {
    SKERRY_LAND_COLORS,
    SKERRY_WATER_COLORS,
    SKERRY_SEABED_COLORS
} skerry_palette;

/* The sRGB that maps and meshes have at a share of the way from the shore to the peak, or to the
 * deep. */
SKERRY_API void skerry_palette_color(skerry_palette palette, double share, uint8_t color[3]);

/* The height at a point of the frame, on the triangles that meshes are made of. NaN beside a
 * missing sample. */
SKERRY_API skerry_status skerry_grid_height_at(skerry_grid *grid, double x, double y,
                                               double *height, skerry_error *error);

#ifdef __cplusplus
}
#endif
#endif
