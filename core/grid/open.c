/* Picks a file's reader and applies the options that hold for every format. */
#include "files/formats.h"
#include "grid/grid.h"
#include "io/path.h"

static const struct {
    const char *extension;
    sk_grid_reader *read;
} READERS[] = {
    {".nrrd", sk_read_nrrd}, {".nhdr", sk_read_nrrd}, {".npy", sk_read_npy}, {".tif", sk_read_tiff},
    {".tiff", sk_read_tiff}, {".raw", sk_read_raw},   {".r16", sk_read_raw}, {".hgt", sk_read_hgt},
    {".asc", sk_read_asc},   {".png", sk_read_png},   {".vox", sk_read_vox},
};

skerry_open_options skerry_open_defaults(void)
{
    return (skerry_open_options){0};
}

static skerry_status pick_reader(const sk_grid_file *file, sk_grid_reader **read,
                                 skerry_error *error)
{
    const char *path = file->input->path;
    bool described = file->options->raw_dims[0] != 0;
    *read = described ? sk_read_raw : NULL;
    for (size_t i = 0; i < SK_COUNT(READERS); i++)
        if (sk_span_is(sk_path_extension(path), READERS[i].extension))
            *read = READERS[i].read;
    if (!*read)
        return sk_fail_input(
            error, path,
            "unknown kind of file: Skerry reads .skerry, .nrrd, .nhdr, .npy, .tif, .png, "
            ".asc, .hgt, .vox, .r16 and .raw; "
            "for bare samples under another name, give --dims and --type");
    if (*read != sk_read_raw &&
        (described || file->options->raw_type_given || file->options->raw_big_endian))
        return sk_fail(error, SKERRY_ERROR_ARGUMENT, path,
                       "it has a header of its own; --dims, --type and --endian are for raw files");
    if (*read != sk_read_png && file->options->terrain_rgb)
        return sk_fail(error, SKERRY_ERROR_ARGUMENT, path, "--terrain-rgb is for PNG files");
    return SKERRY_OK;
}

static skerry_status settle_volume(skerry_grid *grid, const skerry_open_options *options,
                                   skerry_error *error)
{
    sk_field *field = grid->field;
    const double *spacing = options->spacing;
    if (options->cell_size[0] != 0 || options->z_scale != 0 || options->z_offset != 0 ||
        options->nodata || options->has_nodata_value)
        return sk_fail(
            error, SKERRY_ERROR_ARGUMENT, field->name,
            "it is a %s; --cell-size, --z-scale, --z-offset and --nodata are for heightmaps",
            sk_kind_name(grid->kind));
    if (grid->kind == SKERRY_GRID_VOXELS)
        return spacing[0] == 0
                   ? SKERRY_OK
                   : sk_fail(error, SKERRY_ERROR_ARGUMENT, field->name,
                             "a voxel model takes no --spacing; skerry mesh has --voxel-size");
    for (int axis = 0; axis < 3; axis++) {
        double *direction = field->layout.frame.axes[axis];
        if (!(spacing[axis] >= 0))
            return sk_fail_argument(error, "--spacing must be positive");
        if (spacing[axis] > 0)
            sk_vec3_store(sk_scale(sk_normalize(sk_vec3_of(direction)), spacing[axis]), direction);
    }
    return sk_layout_check(&field->layout, field->name, error);
}

static skerry_status read_grid(const sk_grid_file *file, skerry_grid **made, skerry_error *error)
{
    sk_grid_reader *read;
    const skerry_open_options *options = file->options;
    if (sk_is_world_path(file->input->path))
        return sk_read_world(file, made, error);
    if (options->layer)
        return sk_fail(error, SKERRY_ERROR_ARGUMENT, file->input->path,
                       "--layer picks a level of a .skerry world");
    skerry_grid *grid = *made = sk_grid_create();
    if (!grid)
        return sk_fail_memory(error, file->input->path);
    if (options->as_level)
        return sk_read_level(file, grid, error);
    if (options->threshold || options->invert || options->materials || options->material_map)
        return sk_fail_argument(
            error, "--threshold, --invert and --materials are for levels; give --as level");
    SK_TRY(pick_reader(file, &read, error));
    SK_TRY(read(file, grid, error));
    return sk_has_three_axes(grid->kind) ? settle_volume(grid, file->options, error)
                                         : sk_settle_heightmap(grid, file->options, error);
}

skerry_status skerry_grid_open(const char *path, const skerry_open_options *options,
                               const skerry_job *job, skerry_grid **grid, skerry_error *error)
{
    *grid = NULL;
    skerry_open_options defaults = skerry_open_defaults();
    skerry_job resolved = sk_job_resolve(job);
    sk_input input;
    sk_grid_file file = {&input, options ? options : &defaults, &resolved};
    skerry_status status = sk_input_open(&input, path, error);
    if (status == SKERRY_OK)
        status = read_grid(&file, grid, error);
    sk_input_close(&input);
    return sk_grid_keep_if(status, grid);
}
