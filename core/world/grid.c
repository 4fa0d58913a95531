#include "world/grid.h"

#include "data/field/sampling.h"
#include "data/field/statistics.h"

#include <assert.h>
#include <skerry/world.h>
#include <stdlib.h>

static void free_field(sk_field **contents)
{
    sk_field_free(*contents);
}

static void free_bitmap(sk_field **contents)
{
    sk_bitmap_free((sk_bitmap *)contents);
}

static skerry_status range_of_field(sk_field **contents, const skerry_job *job, skerry_range *range,
                                    skerry_error *error)
{
    return sk_field_range(*contents, job, range, error);
}

static skerry_status range_of_heights(sk_field **contents, const skerry_job *job,
                                      skerry_range *range, skerry_error *error)
{
    const sk_heightfield *map = (sk_heightfield *)contents;
    SK_TRY(sk_range_without(map->field, map->meaning.nodata, job, range, error));
    *range = sk_range_of_heights(*range, &map->meaning);
    return SKERRY_OK;
}

static skerry_status range_of_voxels(sk_field **contents, const skerry_job *job,
                                     skerry_range *range, skerry_error *error)
{
    (void)job;
    (void)error;
    *range = sk_voxel_range(*contents);
    return SKERRY_OK;
}

static const struct {
    const char *name;
    size_t size; /* Of the contents. */
    void (*free)(sk_field **contents);
    skerry_status (*range)(sk_field **contents, const skerry_job *job, skerry_range *range,
                           skerry_error *error);
    bool may_be_on_disk;
} KINDS[SK_GRID_KINDS] = {
    [SKERRY_GRID_VOLUME] = {"volume", sizeof(sk_field *), free_field, range_of_field, true},
    [SKERRY_GRID_HEIGHTMAP] = {"heightmap", sizeof(sk_heightfield), free_field, range_of_heights,
                               true},
    [SKERRY_GRID_LEVEL] = {"level", sizeof(sk_bitmap), free_bitmap, range_of_field, false},
    [SKERRY_GRID_VOXELS] = {"voxel model", sizeof(sk_field *), free_field, range_of_voxels, false},
};

const char *sk_kind_name(skerry_grid_kind kind)
{
    assert((size_t)kind < SK_GRID_KINDS);
    return KINDS[kind].name;
}

void sk_warn_of_lost_segments(const skerry_grid *grid, skerry_warnings *warnings)
{
    if (sk_grid_layer_count(grid))
        sk_warn(warnings,
                "its %zu layers become one, and its segments lose their names and colours",
                sk_grid_layer_count(grid));
    else if (grid->segmentation)
        sk_warn(warnings, "its segments lose their names and colours");
}

/* The contents follow the handle in one allocation. */
static skerry_status take(skerry_grid_kind kind, sk_field **contents, skerry_grid **grid,
                          skerry_error *error)
{
    assert(*contents);
    *grid = malloc(sizeof **grid + KINDS[kind].size);
    if (!*grid) {
        skerry_status status = sk_fail_memory(error, (*contents)->name);
        KINDS[kind].free(contents);
        return status;
    }
    **grid = (skerry_grid){.kind = kind, .contents = memcpy(*grid + 1, contents, KINDS[kind].size)};
    return SKERRY_OK;
}

skerry_status sk_grid_of_volume(sk_field *volume, skerry_grid **grid, skerry_error *error)
{
    return take(SKERRY_GRID_VOLUME, &volume, grid, error);
}

skerry_status sk_grid_of_voxels(sk_field *voxel_field, skerry_grid **grid, skerry_error *error)
{
    assert(sk_voxels_of(voxel_field));
    return take(SKERRY_GRID_VOXELS, &voxel_field, grid, error);
}

skerry_status sk_grid_of_heightfield(sk_heightfield *map, skerry_grid **grid, skerry_error *error)
{
    return take(SKERRY_GRID_HEIGHTMAP, &map->field, grid, error);
}

skerry_status sk_grid_of_bitmap(sk_bitmap *bitmap, skerry_grid **grid, skerry_error *error)
{
    return take(SKERRY_GRID_LEVEL, &bitmap->field, grid, error);
}

skerry_status sk_grid_keep_if(skerry_status status, skerry_grid **grid)
{
    if (status != SKERRY_OK) {
        skerry_grid_free(*grid);
        *grid = NULL;
    }
    return status;
}

void skerry_grid_free(skerry_grid *grid)
{
    if (grid && grid->world) {
        skerry_world_free(grid->world);
    } else if (grid) {
        KINDS[grid->kind].free(grid->contents);
        sk_segmentation_free(grid->segmentation);
        free(grid);
    }
}

skerry_status skerry_grid_load(skerry_grid *grid, const skerry_job *job, skerry_error *error)
{
    if (!KINDS[grid->kind].may_be_on_disk || grid->world)
        return SKERRY_OK;
    skerry_job resolved = sk_job_resolve(job);
    if (grid->segmentation)
        SK_TRY(sk_load_layers(grid->segmentation, &resolved, error));
    return sk_field_load(grid->contents, &resolved, error);
}

const skerry_warnings *skerry_grid_get_warnings(const skerry_grid *grid)
{
    return &grid->warnings;
}

skerry_grid_kind skerry_grid_get_kind(const skerry_grid *grid)
{
    return grid->kind;
}

skerry_layout skerry_grid_get_layout(const skerry_grid *grid)
{
    return sk_grid_field(grid)->layout;
}

skerry_status skerry_grid_range(skerry_grid *grid, const skerry_job *job, skerry_range *range,
                                skerry_error *error)
{
    skerry_job resolved = sk_job_resolve(job);
    return KINDS[grid->kind].range(grid->contents, &resolved, range, error);
}

skerry_status skerry_grid_read(skerry_grid *grid, const skerry_box *box, void *samples,
                               skerry_error *error)
{
    return sk_field_read(sk_grid_field(grid), box, samples, error);
}

skerry_status skerry_grid_point(skerry_grid *grid, const size_t index[3], double *value,
                                skerry_error *error)
{
    return sk_field_point(sk_grid_field(grid), index, value, error);
}

skerry_status skerry_grid_sample(skerry_grid *grid, const double position[3], double *value,
                                 skerry_error *error)
{
    return sk_field_sample(sk_grid_field(grid), position, value, NULL, error);
}

skerry_status skerry_grid_gradient(skerry_grid *grid, const double position[3], double gradient[3],
                                   skerry_error *error)
{
    return sk_field_sample(sk_grid_field(grid), position, NULL, gradient, error);
}

sk_field *sk_grid_field(const skerry_grid *grid)
{
    assert(grid->contents);
    return *grid->contents;
}
