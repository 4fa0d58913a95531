/* The public skerry_grid: a handle to a volume, a heightfield, a voxel model or a bitmap.
 *
 * A public call takes the handle apart at once. Every function under it takes the one thing that it
 * works on, and where a call serves several kinds, a table with a row for each picks the function.
 */
#ifndef SK_WORLD_GRID_H
#define SK_WORLD_GRID_H

#include "data/bitmap.h"
#include "data/heightfield.h"
#include "data/segmentation.h"
#include "data/voxel_field.h"

enum { SK_GRID_KINDS = SKERRY_GRID_VOXELS + 1 };

struct skerry_grid {
    skerry_grid_kind kind;
    /* The first member of the sk_heightfield or sk_bitmap. The other kinds are a field alone. */
    sk_field **contents;
    struct skerry_world
        *world; /* The world that lends the contents, or NULL if the grid owns them. */
    skerry_warnings warnings;
    sk_segmentation *segmentation; /* Of a volume whose file names its labels. It owns this. */
};

/* Each takes over its argument, even if it fails. */
skerry_status sk_grid_of_volume(sk_field *volume, skerry_grid **grid, skerry_error *error);
skerry_status sk_grid_of_voxels(sk_field *voxel_field, skerry_grid **grid, skerry_error *error);
skerry_status sk_grid_of_heightfield(sk_heightfield *map, skerry_grid **grid, skerry_error *error);
skerry_status sk_grid_of_bitmap(sk_bitmap *bitmap, skerry_grid **grid, skerry_error *error);

/* The samples of a grid of any kind. */
sk_field *sk_grid_field(const skerry_grid *grid);

/* NULL for a grid of another kind. */
static inline sk_heightfield *sk_grid_heightfield(const skerry_grid *grid)
{
    return grid->kind == SKERRY_GRID_HEIGHTMAP ? (sk_heightfield *)grid->contents : NULL;
}

/* NULL for a grid of another kind. */
static inline sk_bitmap *sk_grid_bitmap(const skerry_grid *grid)
{
    return grid->kind == SKERRY_GRID_LEVEL ? (sk_bitmap *)grid->contents : NULL;
}

/* How many layers the grid has besides its own samples. */
static inline size_t sk_grid_layer_count(const skerry_grid *grid)
{
    return grid->segmentation ? grid->segmentation->layer_count : 0;
}

/* For work that keeps only the grid's samples. */
void sk_warn_of_lost_segments(const skerry_grid *grid, skerry_warnings *warnings);

/* As a sentence has it, such as "voxel model". */
const char *sk_kind_name(skerry_grid_kind kind);

/* Passes the status on, and after a failure frees the grid and sets it to NULL. */
skerry_status sk_grid_keep_if(skerry_status status, skerry_grid **grid);

#endif
