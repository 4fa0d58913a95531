/* What stands behind the public skerry_grid. */
#ifndef SK_GRID_GRID_H
#define SK_GRID_GRID_H

#include "field/converted.h"
#include "level/materials.h"

#include <skerry/heightmap.h>

enum { SK_WGS_84 = 4326 }; /* Its EPSG code. */

#define SK_METRES_PER_DEGREE (SKERRY_EARTH_RADIUS * M_PI / 180)

/* A reader fills in what its file says; sk_settle_heightmap does the rest. */
typedef struct sk_heightmap {
    sk_meaning meaning;
    skerry_georeference place;
    double cell[2];       /* In the frame. 0 until it is known. */
    bool cell_is_guessed; /* The format has no cell size, and none was given. */
    bool unit_is_guessed; /* The same for the heights' unit. */
    bool cell_was_given;
    bool fills_by_default;
    skerry_nodata nodata_choice;
} sk_heightmap;

struct skerry_grid {
    skerry_grid_kind kind;
    sk_field *field;
    sk_heightmap heightmap;
    sk_materials *materials;            /* Of a level; else NULL. */
    sk_rgb *colors;                     /* Of a level's pixels, if they were kept. */
    bool has_no_file, had_transparency; /* Of a level: about its picture. */
    struct skerry_world *world;         /* Of which this grid is a part, or NULL. */
    skerry_warnings warnings;
};

static inline bool sk_has_three_axes(skerry_grid_kind kind)
{
    return kind == SKERRY_GRID_VOLUME || kind == SKERRY_GRID_VOXELS;
}

/* As a sentence has it. */
const char *sk_kind_name(skerry_grid_kind kind);

/* An empty grid for a reader to fill, or NULL. */
skerry_grid *sk_grid_create(void);

/* Passes the status on, and after a failure frees the grid and sets it to NULL. */
skerry_status sk_grid_keep_if(skerry_status status, skerry_grid **grid);

/* Takes the field, and frees the one that the grid had. */
void sk_grid_set_field(skerry_grid *grid, sk_field *field);

/* Gives the layout the frame that the cells call for. */
void sk_place_heights(const sk_heightmap *map, skerry_layout *layout);

/* Applies the options, and gives the field the heightmap's frame. */
skerry_status sk_settle_heightmap(skerry_grid *grid, const skerry_open_options *options,
                                  skerry_error *error);

/* For files that give coordinates but not their unit: whether they can hardly be anything but
 * longitude and latitude. */
bool sk_looks_like_degrees(const skerry_georeference *place, const size_t dims[2]);

/* The range of the stored values of a field, without those that are `nodata`. */
skerry_status sk_range_without(sk_field *field, double nodata, const skerry_job *job,
                               skerry_range *range, skerry_error *error);

/* A range of stored values, as heights. */
skerry_range sk_range_of_heights(skerry_range stored, const sk_meaning *meaning);

#endif
