/* NumPy's .npy, versions 1 to 3: a Python dictionary as text, then the bare array. */
#include "data/field/window.h"
#include "formats/file_field.h"
#include "formats/grid_format.h"
#include "support/bytes.h"
#include "support/numbers/parse.h"
#include "support/numbers/print.h"
#include "support/numbers/samples.h"

#include <stdio.h>

enum { MOST_AXES = 32, TILE = 32, NPY_HEADER = 128, NPY_PREFIX = 10 };

typedef struct npy_header {
    skerry_sample_type type;
    bool is_half, big_endian, fortran_order;
    size_t shape[MOST_AXES], axis_count;
} npy_header;

/* What follows "'key':" in the dictionary; empty if the key is not there. */
static sk_span value_of(sk_span dictionary, const char *key)
{
    for (; dictionary.length; dictionary = sk_span_from(dictionary, 1)) {
        if (sk_span_starts_with(dictionary, key)) {
            sk_next_piece(&dictionary, ':');
            break;
        }
    }
    return sk_span_trim(dictionary);
}

static skerry_status parse_type(sk_span value, npy_header *header, const char *path,
                                skerry_error *error)
{
    /* In the order of skerry_sample_type. */
    static const char *const CODES[] = {"u1", "i1", "u2", "i2", "u4", "i4",
                                        "u8", "i8", "f4", "f8", NULL};
    if (value.length < 3 || (value.start[0] != '\'' && value.start[0] != '"'))
        return sk_fail_input(error, path, "the array does not hold plain numbers");
    sk_span rest = sk_span_from(value, 2), code = sk_next_piece(&rest, value.start[0]);
    header->big_endian = value.start[1] == '>' || (value.start[1] == '=' && SK_HOST_IS_BIG_ENDIAN);
    header->is_half = sk_span_is(code, "f2");
    int type = sk_span_find(code, CODES);
    if (header->is_half)
        type = SKERRY_U16; /* Read as bits, and widened afterwards. */
    else if (sk_span_is(code, "b1"))
        type = SKERRY_U8;
    if (type < 0 || !code.length || code.start[0] != sk_lower(code.start[0]))
        return sk_fail_input(
            error, path,
            "its dtype '%.*s' is none of bool, the integers, float16, float32 and float64",
            SK_QUOTE(code));
    header->type = (skerry_sample_type)type;
    return SKERRY_OK;
}

static bool parse_shape(sk_span value, npy_header *header)
{
    if (!sk_span_starts_with(value, "("))
        return false;
    value = sk_span_from(value, 1);
    for (sk_span rest = sk_span_trim(sk_next_piece(&value, ')')); rest.length;) {
        sk_span piece = sk_span_trim(sk_next_piece(&rest, ','));
        /* Python 2 wrote its long integers with an L. */
        if (header->axis_count == MOST_AXES ||
            !sk_parse_size(sk_next_piece(&piece, 'L'), &header->shape[header->axis_count++]))
            return false;
    }
    return true;
}

/* Batch and channel axes of length 1 are common, and say nothing. */
static void drop_unit_axes(npy_header *header)
{
    size_t kept = 0, surplus = header->axis_count - sk_min(header->axis_count, 3);
    for (size_t i = 0; i < header->axis_count; i++) {
        if (surplus && header->shape[i] == 1)
            surplus--;
        else
            header->shape[kept++] = header->shape[i];
    }
    header->axis_count = kept;
}

/* A file too short to tell is left to the reader, which says that it is cut short. */
static bool probe_npy(sk_span start)
{
    return start.length < 8 || memcmp(start.start, "\x93NUMPY", 6) == 0;
}

static skerry_status read_dictionary(sk_input *input, sk_span *dictionary, skerry_error *error)
{
    const char *bytes;
    SK_TRY(sk_input_take(input, 8, &bytes, error));
    if (bytes[6] < 1 || bytes[6] > 3)
        return sk_fail_input(error, input->path, "version %d of the .npy format is unknown",
                             bytes[6]);
    size_t length_size = bytes[6] == 1 ? 2 : 4;
    char length[4] = {0};
    SK_TRY(sk_input_take(input, length_size, &bytes, error));
    memcpy(length, bytes, length_size);
    dictionary->length = sk_get_u32(length);
    if (dictionary->length > SK_LONGEST_LINE)
        return sk_fail_input(error, input->path, "the header is damaged: it claims %zu bytes",
                             dictionary->length);
    return sk_input_take(input, dictionary->length, &dictionary->start, error);
}

static skerry_status read_header(sk_input *input, npy_header *header, skerry_error *error)
{
    sk_span dictionary;
    SK_TRY(read_dictionary(input, &dictionary, error));
    SK_TRY(parse_type(value_of(dictionary, "descr"), header, input->path, error));
    header->fortran_order = sk_span_starts_with(value_of(dictionary, "fortran_order"), "true");
    if (!parse_shape(value_of(dictionary, "shape"), header))
        return sk_fail_input(error, input->path, "the header is damaged: it gives no shape");
    drop_unit_axes(header);
    if (header->axis_count != 2 && header->axis_count != 3)
        return sk_fail_input(error, input->path,
                             "the array has %zu axes; a volume has 3 and a heightmap 2",
                             header->axis_count);
    return SKERRY_OK;
}

/* Fortran order and 16-bit floats are put right a part at a time, into a field in memory. */
typedef struct rearrangement {
    const npy_header *header;
    size_t strides[3]; /* Of the file's axes, in the field. */
    char *samples;
} rearrangement;

/* It goes in tiles, so that both the rows read and the columns written stay in the cache. */
SK_INLINE void move_samples(size_t size, bool is_half, const rearrangement *r,
                            const sk_window *part)
{
    const size_t *start = part->box.start, *count = part->box.size;
    for (size_t tile = 0; tile < count[0]; tile += TILE) {
        for (size_t row = 0; row < count[1] * count[2]; row++) {
            size_t y = start[1] + row / count[2], z = start[2] + row % count[2];
            const char *from = sk_window_at(part, 0, y, z);
            for (size_t x = tile; x < sk_min(tile + TILE, count[0]); x++) {
                size_t to = x * r->strides[0] + y * r->strides[1] + z * r->strides[2];
                if (is_half)
                    ((float *)(void *)r->samples)[to] =
                        sk_half_to_float(((const uint16_t *)(const void *)from)[x]);
                else
                    memcpy(r->samples + to * size, from + x * size, size);
            }
        }
    }
}

static skerry_status move_part(void *context, const sk_window *part, skerry_error *error)
{
    (void)error;
    const rearrangement *r = context;
    switch (part->sample_size) {
    case 1: move_samples(1, false, r, part); break;
    case 2: move_samples(2, r->header->is_half, r, part); break;
    case 4: move_samples(4, false, r, part); break;
    default: move_samples(8, false, r, part); break;
    }
    return SKERRY_OK;
}

static skerry_status rearrange(const npy_header *header, sk_grid_file *file, skerry_error *error)
{
    skerry_layout layout = skerry_layout_make(1, 1, 1, header->is_half ? SKERRY_F32 : header->type);
    rearrangement r = {.header = header};
    for (size_t axis = 0, stride = 1, last = header->axis_count - 1; axis <= last; axis++) {
        r.strides[header->fortran_order ? last - axis : axis] = stride;
        layout.dims[axis] = header->shape[last - axis];
        stride *= layout.dims[axis];
    }
    sk_field *field;
    void *samples;
    SK_TRY(sk_layout_check(&layout, file->field->name, error));
    SK_TRY(sk_field_create(&layout, file->field->name, &field, &samples, error));
    r.samples = samples;
    skerry_status status =
        sk_for_each_part(file->field, "reading", move_part, &r, file->job, error);
    sk_field_free(file->field);
    file->field = field;
    return status;
}

static skerry_status read_npy(sk_grid_file *file, skerry_error *error)
{
    sk_input *input = file->input;
    npy_header header = {0};
    SK_TRY(read_header(input, &header, error));
    skerry_layout layout = skerry_layout_make(1, 1, 1, header.type);
    for (size_t axis = 0; axis < header.axis_count; axis++)
        layout.dims[axis] =
            header.shape[header.fortran_order ? axis : header.axis_count - 1 - axis];
    sk_sample_format format = {.big_endian = header.big_endian,
                               .header_bytes = sk_input_tell(input)};
    SK_TRY(sk_file_field_open(input->path, &layout, &input->path, 1, format, &file->field, error));
    if (header.fortran_order || header.is_half)
        SK_TRY(rearrange(&header, file, error));
    if (header.axis_count == 3)
        return sk_found_volume(file, error);
    return sk_found_heights(file, (sk_heightfield){.meaning = SK_AS_STORED}, error);
}

skerry_status sk_write_npy_header(sk_output *output, const skerry_layout *layout, bool is_flat,
                                  skerry_error *error)
{
    char header[NPY_HEADER] = "\x93NUMPY\1", planes[SK_PRINT_ROOM] = "";
    if (!is_flat)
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
    return sk_output_write(output, header, NPY_HEADER, error);
}

static skerry_status write_npy(const sk_grid_export *export, skerry_error *error)
{
    SK_TRY(sk_write_npy_header(export->output, &export->field->layout, export->map, error));
    return sk_export_samples(export, error);
}

const sk_grid_format sk_npy_format = {
    .about = {"NumPy array",
              {".npy"},
              .reads = SKERRY_HOLDS_VOLUME | SKERRY_HOLDS_HEIGHTMAP,
              .writes = SKERRY_HOLDS_VOLUME | SKERRY_HOLDS_HEIGHTMAP | SKERRY_HOLDS_VOXELS},
    .probe = probe_npy,
    .refusal = "not a NumPy array: it does not start with NUMPY",
    .read = read_npy,
    .write = write_npy,
};
