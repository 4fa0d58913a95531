/* From a NRRD header to a grid: which axes are in space, and where they point. */
#include "files/file_field.h"
#include "files/formats.h"
#include "files/nrrd_header.h"
#include "grid/grid.h"

enum { HARMLESS_SURPLUS = 4 }; /* A line end or two. */

static bool is_vector(const double vector[3])
{
    return !isnan(vector[0]);
}

/* Keeps the axes that lie in space. Others must have length 1, as a lone colour channel has. */
static skerry_status keep_spatial_axes(sk_nrrd_header *header, const char *path,
                                       skerry_error *error)
{
    bool oriented = false;
    for (size_t i = 0; i < header->dimension; i++)
        oriented |= is_vector(header->axes[i].direction);
    size_t kept = 0;
    for (size_t i = 0; i < header->dimension; i++) {
        const sk_nrrd_axis *axis = &header->axes[i];
        bool spatial = oriented ? is_vector(axis->direction) : !axis->holds_components;
        if (!spatial && axis->size != 1)
            return sk_fail_input(
                error, path,
                "axis %zu holds %zu values for each point, such as colours; Skerry needs one", i,
                axis->size);
        if (spatial && (axis->size != 1 || kept + header->dimension - i <= 3))
            header->axes[kept++] = *axis;
    }
    header->dimension = kept;
    if (kept != 2 && kept != 3)
        return sk_fail_input(error, path, "it has %zu axes; a volume has 3 and a heightmap 2",
                             kept);
    return SKERRY_OK;
}

/* For headers with no space directions. */
static void place_along_axis(const sk_nrrd_axis *axis, double *step, double *origin)
{
    double steps = (double)axis->size - !axis->cell_centred;
    if (!isnan(axis->spacing))
        *step = axis->spacing;
    else if (!isnan(axis->min) && !isnan(axis->max) && steps > 0)
        *step = (axis->max - axis->min) / steps;
    if (!isnan(axis->min))
        *origin = axis->min + (axis->cell_centred ? *step / 2 : 0);
}

skerry_layout sk_nrrd_layout(const sk_nrrd_header *header, const double spacing[3])
{
    skerry_layout layout = skerry_layout_make(1, 1, 1, header->format.type);
    skerry_frame *frame = &layout.frame;
    for (size_t i = 0; i < header->dimension; i++) {
        const sk_nrrd_axis *axis = &header->axes[i];
        layout.dims[i] = axis->size;
        if (is_vector(axis->direction))
            sk_vec3_store(sk_vec3_of(axis->direction), frame->axes[i]);
        else
            place_along_axis(axis, &frame->axes[i][i], &frame->origin[i]);
        if (spacing[i] > 0 && sk_length(sk_vec3_of(frame->axes[i])) == 0)
            frame->axes[i][i] = spacing[i];
    }
    if (header->dimension == 2)
        sk_vec3_store(
            sk_normalize(sk_cross(sk_vec3_of(frame->axes[0]), sk_vec3_of(frame->axes[1]))),
            frame->axes[2]);
    if (is_vector(header->origin))
        sk_vec3_store(sk_vec3_of(header->origin), frame->origin);
    return layout;
}

static skerry_status open_samples(const sk_grid_file *file, sk_nrrd_header *header,
                                  skerry_grid *grid, skerry_error *error)
{
    sk_input *input = file->input;
    SK_TRY(sk_nrrd_read_header(input, header, error));
    SK_TRY(keep_spatial_axes(header, input->path, error));
    grid->kind = header->dimension == 3 ? SKERRY_GRID_VOLUME : SKERRY_GRID_HEIGHTMAP;
    skerry_layout layout = sk_nrrd_layout(header, file->options->spacing);
    for (size_t axis = 0; axis < 2; axis++)
        grid->heightmap.cell[axis] = sk_length(sk_vec3_of(layout.frame.axes[axis]));
    size_t detached = header->data_paths.count;
    SK_TRY(sk_file_field_open(input->path, &layout,
                              detached ? header->data_paths.items : &input->path,
                              sk_max(detached, 1), header->format, &grid->field, error));
    size_t surplus = sk_file_field_surplus(grid->field);
    if (surplus > HARMLESS_SURPLUS)
        sk_warn(&grid->warnings,
                "%zu bytes follow the samples; check the header's type, sizes and byte skip",
                surplus);
    return SKERRY_OK;
}

skerry_status sk_read_nrrd(const sk_grid_file *file, skerry_grid *grid, skerry_error *error)
{
    sk_nrrd_header header;
    skerry_status status = open_samples(file, &header, grid, error);
    sk_nrrd_free_header(&header);
    return status;
}
