#include "world_file/layers.h"

#include "base/bytes.h"
#include "files/nrrd_header.h"

#include <skerry/level.h>

static skerry_status inflate_samples(sk_input *entry, size_t size, void **samples,
                                     skerry_error *error)
{
    sk_gzip *gzip;
    size_t got = 0;
    *samples = sk_allocate_large(size, 1);
    if (!*samples)
        return sk_fail_memory(error, entry->path);
    SK_TRY(sk_gzip_open(entry, &gzip, error));
    skerry_status status = sk_gzip_read(gzip, *samples, size, &got, error);
    sk_gzip_free(gzip);
    return status == SKERRY_OK && got < size
               ? sk_fail_input(error, entry->path, "the file is cut short")
               : status;
}

/* Raw samples move to the front of the entry's own memory, so a large map is not held twice. */
static skerry_status take_samples(sk_input *entry, const sk_nrrd_header *header, size_t axes,
                                  skerry_layout *layout, void **samples, skerry_error *error)
{
    const sk_sample_format *format = &header->format;
    bool is_packed = format->encoding == SK_ENCODING_GZIP;
    if (header->dimension != axes || header->data_paths.count ||
        (format->encoding != SK_ENCODING_RAW && !is_packed) || format->skipped_bytes ||
        format->skipped_lines || format->at_end)
        return sk_fail_input(
            error, entry->path,
            "it must have %zu axes, and raw or gzip samples right after its header", axes);
    *layout = sk_nrrd_layout(header, (double[3]){0});
    SK_TRY(sk_layout_check(layout, entry->path, error));
    size_t size = sk_layout_bytes(layout), start = sk_input_tell(entry);
    if (size / (is_packed ? SK_DEFLATE_BEST_RATIO : 1) > entry->size - start)
        return sk_fail_input(error, entry->path, "the file is cut short");
    if (is_packed) {
        SK_TRY(inflate_samples(entry, size, samples, error));
    } else {
        *samples = memmove(entry->buffer, entry->buffer + start, size);
        entry->buffer = NULL;
    }
    if (format->big_endian != SK_HOST_IS_BIG_ENDIAN)
        sk_swap_bytes(*samples, size / skerry_sample_size(layout->type),
                      skerry_sample_size(layout->type));
    return SKERRY_OK;
}

skerry_status sk_read_nrrd_layer(sk_archive *archive, const char *name, size_t axes,
                                 sk_field **field, skerry_error *error)
{
    sk_input entry;
    sk_nrrd_header header = {0};
    skerry_layout layout;
    void *samples = NULL;
    *field = NULL;
    skerry_status status = sk_archive_read(archive, name, SIZE_MAX / 8, &entry, error);
    if (status == SKERRY_OK)
        status = sk_nrrd_read_header(&entry, &header, error);
    if (status == SKERRY_OK)
        status = take_samples(&entry, &header, axes, &layout, &samples, error);
    if (status == SKERRY_OK)
        status = sk_field_adopt(&samples, &layout, archive->path, field, error);
    free(samples);
    sk_nrrd_free_header(&header);
    sk_input_close(&entry);
    return status;
}

skerry_status sk_read_png_layer(sk_archive *archive, const char *name, size_t channels,
                                sk_picture *picture, skerry_error *error)
{
    sk_input entry;
    *picture = (sk_picture){0};
    skerry_status status = sk_archive_read(
        archive, name, (size_t)4 * SKERRY_MAX_LEVEL_SIDE * SKERRY_MAX_LEVEL_SIDE, &entry, error);
    if (status == SKERRY_OK)
        status = sk_png_read(&entry, true, archive->job, picture, error);
    if (status == SKERRY_OK && (picture->channels != channels || picture->is_deep ||
                                sk_max(picture->width, picture->height) > SKERRY_MAX_LEVEL_SIDE))
        status = sk_fail_input(error, entry.path, "it must be 8-bit %s, of up to %d pixels a side",
                               channels == 1 ? "grey" : "RGB", SKERRY_MAX_LEVEL_SIDE);
    sk_input_close(&entry);
    return status;
}
