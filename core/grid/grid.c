#include "grid/grid.h"

#include "field/samples.h"
#include "field/sampling.h"
#include "voxels/voxel_field.h"

#include <skerry/world.h>
#include <stdlib.h>

const char *sk_kind_name(skerry_grid_kind kind)
{
    static const char *const NAMES[] = {[SKERRY_GRID_VOLUME] = "volume",
                                        [SKERRY_GRID_HEIGHTMAP] = "heightmap",
                                        [SKERRY_GRID_LEVEL] = "level",
                                        [SKERRY_GRID_VOXELS] = "voxel model"};
    return NAMES[kind];
}

skerry_grid *sk_grid_create(void)
{
    skerry_grid *grid = calloc(1, sizeof *grid);
    if (grid)
        grid->heightmap.meaning = SK_AS_STORED;
    return grid;
}

skerry_status sk_grid_keep_if(skerry_status status, skerry_grid **grid)
{
    if (status != SKERRY_OK) {
        skerry_grid_free(*grid);
        *grid = NULL;
    }
    return status;
}

static skerry_status wrap(const void *samples, const skerry_layout *layout, const char *name,
                          skerry_grid **grid, skerry_error *error)
{
    *grid = sk_grid_create();
    if (!*grid)
        return sk_fail_memory(error, name);
    if (!samples)
        return sk_fail_argument(error, "the %s's samples are NULL", name);
    SK_TRY(sk_layout_check(layout, name, error));
    return sk_field_wrap(samples, layout, name, &(*grid)->field, error);
}

skerry_status skerry_grid_wrap_volume(const void *samples, const skerry_layout *layout,
                                      skerry_grid **grid, skerry_error *error)
{
    return sk_grid_keep_if(wrap(samples, layout, "volume", grid, error), grid);
}

skerry_status skerry_grid_wrap_heightmap(const void *samples, size_t columns, size_t rows,
                                         skerry_sample_type type,
                                         const skerry_open_options *options, skerry_grid **grid,
                                         skerry_error *error)
{
    skerry_layout layout = skerry_layout_make(columns, rows, 1, type);
    skerry_open_options defaults = skerry_open_defaults();
    SK_TRY(sk_grid_keep_if(wrap(samples, &layout, "heightmap", grid, error), grid));
    (*grid)->kind = SKERRY_GRID_HEIGHTMAP;
    return sk_grid_keep_if(sk_settle_heightmap(*grid, options ? options : &defaults, error), grid);
}

void sk_grid_set_field(skerry_grid *grid, sk_field *field)
{
    sk_field_free(grid->field);
    grid->field = field;
}

skerry_status skerry_grid_load(skerry_grid *grid, const skerry_job *job, skerry_error *error)
{
    if (grid->field->samples || grid->kind == SKERRY_GRID_VOXELS)
        return SKERRY_OK;
    skerry_job resolved = sk_job_resolve(job);
    sk_field *loaded;
    SK_TRY(sk_field_copy(grid->field, &resolved, &loaded, error));
    sk_grid_set_field(grid, loaded);
    return SKERRY_OK;
}

void skerry_grid_free(skerry_grid *grid)
{
    if (!grid)
        return;
    if (grid->world) {
        skerry_world_free(grid->world);
        return;
    }
    sk_field_free(grid->field);
    free(grid->materials);
    free(grid->colors);
    free(grid);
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
    return grid->field->layout;
}

skerry_status skerry_grid_read(skerry_grid *grid, const skerry_box *box, void *samples,
                               skerry_error *error)
{
    sk_field *field = grid->field;
    const size_t *dims = field->layout.dims;
    if (!sk_layout_contains(&field->layout, box))
        return sk_fail(error, SKERRY_ERROR_ARGUMENT, field->name,
                       "the samples asked for are not among its %zu x %zu x %zu", dims[0], dims[1],
                       dims[2]);
    return field->ops->read(field, box, samples, &SK_PLAIN_JOB, error);
}

skerry_status skerry_grid_range(skerry_grid *grid, const skerry_job *job, skerry_range *range,
                                skerry_error *error)
{
    skerry_job resolved = sk_job_resolve(job);
    const sk_meaning *meaning = &grid->heightmap.meaning;
    if (grid->kind == SKERRY_GRID_VOXELS) {
        *range = sk_voxel_range(grid->field);
        return SKERRY_OK;
    }
    SK_TRY(sk_range_without(grid->field, meaning->nodata, &resolved, range, error));
    *range = sk_range_of_heights(*range, meaning);
    return SKERRY_OK;
}

skerry_status skerry_grid_point(skerry_grid *grid, const size_t index[3], double *value,
                                skerry_error *error)
{
    skerry_box box = {{index[0], index[1], index[2]}, {1, 1, 1}};
    sk_any_sample sample = {0};
    SK_TRY(skerry_grid_read(grid, &box, &sample, error));
    *value = sk_sample_at(grid->field->layout.type, &sample, 0);
    return SKERRY_OK;
}

skerry_status skerry_grid_sample(skerry_grid *grid, const double position[3], double *value,
                                 skerry_error *error)
{
    return sk_field_sample(grid->field, position, value, NULL, error);
}

skerry_status skerry_grid_gradient(skerry_grid *grid, const double position[3], double gradient[3],
                                   skerry_error *error)
{
    return sk_field_sample(grid->field, position, NULL, gradient, error);
}
