/* The public calls that make or ask about one kind of grid. */
#include "data/field/census.h"
#include "data/open_options.h"
#include "world/grid.h"

static skerry_status wrap(const void *samples, const skerry_layout *layout, const char *name,
                          sk_field **field, skerry_error *error)
{
    if (!samples)
        return sk_fail_argument(error, "the %s's samples are NULL", name);
    SK_TRY(sk_layout_check(layout, name, error));
    return sk_field_wrap(samples, layout, name, field, error);
}

skerry_status skerry_grid_wrap_volume(const void *samples, const skerry_layout *layout,
                                      skerry_grid **grid, skerry_error *error)
{
    sk_field *volume;
    *grid = NULL;
    SK_TRY(wrap(samples, layout, "volume", &volume, error));
    return sk_grid_of_volume(volume, grid, error);
}

skerry_status skerry_grid_count_labels(skerry_grid *grid, const skerry_job *job, size_t *count,
                                       skerry_error *error)
{
    skerry_job resolved = sk_job_resolve(job);
    *count = 0;
    if (sk_grid_layer_count(grid))
        *count = grid->segmentation->segments.count;
    else if (grid->kind == SKERRY_GRID_VOLUME)
        SK_TRY(sk_field_count_labels(sk_grid_field(grid), &resolved, count, error));
    return SKERRY_OK;
}

const skerry_segment *skerry_grid_get_segments(const skerry_grid *grid, size_t *count)
{
    *count = grid->segmentation ? grid->segmentation->segments.count : 0;
    return *count ? grid->segmentation->segments.items : NULL;
}

skerry_status skerry_grid_wrap_heightmap(const void *samples, size_t columns, size_t rows,
                                         skerry_sample_type type,
                                         const skerry_open_options *options, skerry_grid **grid,
                                         skerry_error *error)
{
    skerry_layout layout = skerry_layout_make(columns, rows, 1, type);
    skerry_open_options chosen = options ? *options : skerry_open_defaults();
    sk_heightfield map = {.meaning = SK_AS_STORED};
    *grid = NULL;
    SK_TRY(sk_check_open_options(&chosen, error));
    SK_TRY(wrap(samples, &layout, "heightmap", &map.field, error));
    SK_TRY(sk_grid_of_heightfield(&map, grid, error));
    return sk_grid_keep_if(sk_settle_heightfield(sk_grid_heightfield(*grid), &chosen, error), grid);
}

skerry_georeference skerry_grid_get_georeference(const skerry_grid *grid)
{
    const sk_heightfield *map = sk_grid_heightfield(grid);
    return map ? map->place : (skerry_georeference){0};
}

const char *skerry_grid_get_projection(const skerry_grid *grid)
{
    const sk_heightfield *map = sk_grid_heightfield(grid);
    return map && map->projection[0] ? map->projection : NULL;
}

double skerry_grid_get_height_unit(const skerry_grid *grid)
{
    const sk_heightfield *map = sk_grid_heightfield(grid);
    return map ? map->height_unit : 1;
}

skerry_space skerry_grid_get_space(const skerry_grid *grid)
{
    return sk_grid_field(grid)->space;
}

void skerry_grid_get_scale(const skerry_grid *grid, double *scale, double *offset, double *nodata)
{
    const sk_heightfield *map = sk_grid_heightfield(grid);
    sk_meaning meaning = map ? map->meaning : SK_AS_STORED;
    *scale = meaning.scale;
    *offset = meaning.offset;
    *nodata = meaning.nodata;
}

skerry_status skerry_grid_height_at(skerry_grid *grid, double x, double y, double *height,
                                    skerry_error *error)
{
    const sk_heightfield *map = sk_grid_heightfield(grid);
    if (!map)
        return sk_fail(error, SKERRY_ERROR_ARGUMENT, sk_grid_field(grid)->name,
                       "`at` needs a heightmap");
    return sk_height_at(map, x, y, height, error);
}

skerry_status skerry_grid_from_voxels(const skerry_voxel *voxels, size_t count,
                                      const uint8_t *palette, skerry_grid **grid,
                                      skerry_error *error)
{
    const char *name = "voxel model";
    sk_voxels set = {0};
    sk_field *field = NULL;
    *grid = NULL;
    skerry_status status = SKERRY_OK;
    for (size_t i = 0; status == SKERRY_OK && i < count; i++)
        status = sk_voxels_add(&set, (int64_t[]){voxels[i].x, voxels[i].y, voxels[i].z},
                               voxels[i].color, name, error);
    sk_voxels_set_palette(&set, palette);
    if (status == SKERRY_OK)
        status = sk_voxel_field_adopt(&set, name, &field, error);
    sk_voxels_free(&set);
    return status == SKERRY_OK ? sk_grid_of_voxels(field, grid, error) : status;
}

size_t skerry_grid_count_voxels(const skerry_grid *grid)
{
    const sk_voxels *voxels = sk_voxels_of(sk_grid_field(grid));
    return voxels ? voxels->count : 0;
}

skerry_status skerry_level_create(const skerry_level_contents *contents, skerry_grid **level,
                                  skerry_error *error)
{
    sk_bitmap bitmap;
    *level = NULL;
    skerry_status status = sk_bitmap_copy(&bitmap, contents, error);
    if (status == SKERRY_OK)
        return sk_grid_of_bitmap(&bitmap, level, error);
    sk_bitmap_free(&bitmap);
    return status;
}

bool skerry_level_had_transparency(const skerry_grid *level)
{
    const sk_bitmap *bitmap = sk_grid_bitmap(level);
    return bitmap && bitmap->had_transparency;
}

const skerry_material *skerry_grid_get_materials(const skerry_grid *grid, size_t *count)
{
    const sk_bitmap *bitmap = sk_grid_bitmap(grid);
    *count = bitmap ? bitmap->materials.count : 0;
    return bitmap ? bitmap->materials.items : NULL;
}

skerry_level_contents skerry_level_get_contents(const skerry_grid *level)
{
    const sk_bitmap *bitmap = sk_grid_bitmap(level);
    if (!bitmap)
        return (skerry_level_contents){0};
    const sk_field *field = bitmap->field;
    return (skerry_level_contents){field->name,
                                   field->layout.dims[0],
                                   field->layout.dims[1],
                                   field->samples,
                                   (const uint8_t *)bitmap->colors,
                                   bitmap->materials.items,
                                   bitmap->materials.count,
                                   bitmap->setup};
}

skerry_status skerry_grid_write_materials(const skerry_grid *grid, const char *path,
                                          skerry_error *error)
{
    const sk_bitmap *bitmap = sk_grid_bitmap(grid);
    if (!bitmap || bitmap->materials.count <= SKERRY_ROCK + 1)
        return sk_fail_input(error, sk_grid_field(grid)->name,
                             "it has no materials but air and rock, so there are none to write");
    return sk_materials_write(&bitmap->materials, path, error);
}

size_t skerry_grid_count_solid(const skerry_grid *grid)
{
    const sk_bitmap *bitmap = sk_grid_bitmap(grid);
    return bitmap ? sk_bitmap_count_solid(bitmap) : 0;
}
