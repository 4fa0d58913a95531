/* NRRD and .npy: a header, then the samples as they are in memory. */
#include "base/bytes.h"
#include "files/writers.h"
#include "text/print.h"
#include "text/text.h"

#include <stdio.h>
#include <stdlib.h>

enum { NPY_HEADER = 128, NPY_PREFIX = 10 };

typedef struct appender {
    sk_output *output;
    size_t sample_size;
} appender;

static skerry_status append(void *context, const void *samples, size_t first, size_t count,
                            skerry_error *error)
{
    (void)first;
    const appender *to = context;
    return sk_output_write(to->output, samples, count * to->sample_size, error);
}

static skerry_status write_samples(const sk_grid_export *export, skerry_error *error)
{
    return sk_export_rows(
        export, append, &(appender){export->output, skerry_sample_size(export->field->layout.type)},
        error);
}

typedef struct vector_text {
    char text[4 * SK_PRINT_ROOM];
} vector_text;

static vector_text text_of(const double v[3])
{
    vector_text made;
    snprintf(made.text, sizeof made.text, "(%s,%s,%s)", sk_double_text(v[0]).text,
             sk_double_text(v[1]).text, sk_double_text(v[2]).text);
    return made;
}

char *sk_nrrd_header_text(const skerry_layout *layout, const double *cell)
{
    static const char *const TYPES[] = {
        [SKERRY_U8] = "uint8",   [SKERRY_I8] = "int8",    [SKERRY_U16] = "uint16",
        [SKERRY_I16] = "int16",  [SKERRY_U32] = "uint32", [SKERRY_I32] = "int32",
        [SKERRY_U64] = "uint64", [SKERRY_I64] = "int64",  [SKERRY_F32] = "float",
        [SKERRY_F64] = "double"};
    const size_t *dims = layout->dims;
    const skerry_frame *frame = &layout->frame;
    char axes[24 * SK_PRINT_ROOM];
    if (cell)
        snprintf(axes, sizeof axes, "2\nsizes: %zu %zu\nspacings: %s %s", dims[0], dims[1],
                 sk_double_text(cell[0]).text, sk_double_text(cell[1]).text);
    else
        snprintf(axes, sizeof axes,
                 "3\nsizes: %zu %zu %zu\nspace dimension: 3\nspace directions: %s %s %s\nspace "
                 "origin: %s",
                 dims[0], dims[1], dims[2], text_of(frame->axes[0]).text,
                 text_of(frame->axes[1]).text, text_of(frame->axes[2]).text,
                 text_of(frame->origin).text);
    return sk_format("NRRD0004\ntype: %s\ndimension: %s\nendian: %s\nencoding: raw\n\n",
                     TYPES[layout->type], axes, SK_HOST_IS_BIG_ENDIAN ? "big" : "little");
}

skerry_status sk_write_nrrd(const sk_grid_export *export, skerry_error *error)
{
    char *header =
        sk_nrrd_header_text(&export->field->layout, export->map ? export->map->cell : NULL);
    skerry_status status = header ? sk_output_write(export->output, header, strlen(header), error)
                                  : sk_fail_memory(error, sk_output_path(export->output));
    free(header);
    return status == SKERRY_OK ? write_samples(export, error) : status;
}

skerry_status sk_write_npy(const sk_grid_export *export, skerry_error *error)
{
    const skerry_layout *layout = &export->field->layout;
    char header[NPY_HEADER] = "\x93NUMPY\1", planes[SK_PRINT_ROOM] = "";
    if (!export->map)
        snprintf(planes, sizeof planes, "%zu, ", layout->dims[2]);
    header[8] = NPY_HEADER - NPY_PREFIX;
    size_t end = NPY_PREFIX +
                 (size_t)snprintf(
                     header + NPY_PREFIX, NPY_HEADER - NPY_PREFIX,
                     "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (%s%zu, %zu), }",
                     SK_HOST_IS_BIG_ENDIAN ? '>' : '<', skerry_sample_type_name(layout->type)[0],
                     skerry_sample_size(layout->type), planes, layout->dims[1], layout->dims[0]);
    memset(header + end, ' ', NPY_HEADER - end);
    header[NPY_HEADER - 1] = '\n';
    SK_TRY(sk_output_write(export->output, header, NPY_HEADER, error));
    return write_samples(export, error);
}
