/* What a format of grids implements. Each format's file defines one sk_grid_format, and
 * grid_formats.c lists them.
 *
 * A reader checks the header against the file's size before it sets memory aside, and leaves the
 * samples on disk where the format allows. */
#ifndef SK_FORMATS_GRID_FORMAT_H
#define SK_FORMATS_GRID_FORMAT_H

#include "data/bitmap.h"
#include "data/heightfield.h"
#include "formats/registry.h"
#include "support/io/input.h"
#include "support/io/output.h"

#include <skerry/convert.h>

/* A file being opened. */
typedef struct sk_grid_file {
    const char *path;
    sk_input *input; /* Open, at its start. NULL for a folder. */
    const skerry_open_options *options;
    const skerry_job *job;
    skerry_warnings warnings;
    sk_field *field; /* The samples that are being read. A reader that fails may leave them here. */
    skerry_grid *grid; /* The result. */
} sk_grid_file;

/* A reader ends by saying what the file's field is. Each of these applies the options for that
 * kind, and makes the grid. `map` holds what the file says of its heights, but not yet their field.
 */
skerry_status sk_found_volume(sk_grid_file *file, skerry_error *error);
skerry_status sk_found_voxels(sk_grid_file *file, skerry_error *error);
skerry_status sk_found_heights(sk_grid_file *file, sk_heightfield map, skerry_error *error);

/* A volume or, if the field has one plane, a heightmap whose cells are its spacing. */
skerry_status sk_found_scan(sk_grid_file *file, skerry_error *error);

/* Brings a frame whose axes are in different units to the first one's. An empty unit is that one.
 */
void sk_unify_units(skerry_frame *frame, const sk_span units[3], skerry_warnings *warnings);

/* Samples being written. */
typedef struct sk_grid_export {
    sk_field *field; /* A heightmap's holds its heights, and NaN where they are missing. */
    const sk_heightfield *map; /* NULL for a volume. */
    skerry_range range;        /* Of a heightmap. */
    sk_output *output;
    sk_output **companion; /* For a writer that makes a second file. */
    char **stale; /* A side file to remove once the output has its name. It is from malloc. */
    const skerry_job *job;
    skerry_convert_report *report;
} sk_grid_export;

/* All of a NumPy file that comes before its samples. */
skerry_status sk_write_npy_header(sk_output *output, const skerry_layout *layout, bool is_flat,
                                  skerry_error *error);

/* Receives `count` samples, whole rows of them, of which the first is sample number `first`. */
typedef skerry_status sk_rows_fn(void *context, const void *samples, size_t first, size_t count,
                                 skerry_error *error);

/* Hands over the whole field in order. */
skerry_status sk_export_rows(const sk_grid_export *export, sk_rows_fn *take, void *context,
                             skerry_error *error);

/* Appends the whole field to the output, as it is in memory. */
skerry_status sk_export_samples(const sk_grid_export *export, skerry_error *error);

/* Stretches the heights over 0 to 65535, as terrain editors want them, and reports the scale. Free
 * the result even after a failure. */
skerry_status sk_export_quantized(const sk_grid_export *export, uint16_t **quantized,
                                  skerry_error *error);

typedef skerry_status sk_grid_reader(sk_grid_file *file, skerry_error *error);
typedef skerry_status sk_grid_writer(const sk_grid_export *export, skerry_error *error);

typedef struct sk_grid_format {
    skerry_format about;
    /* Whether a file that starts with these bytes can be of the format, and what to say if it
     * cannot. NULL where the format has no signature, or the library that decodes it knows better.
     */
    bool (*probe)(sk_span start);
    const char *refusal;
    sk_grid_reader *read;
    sk_grid_writer *write;
    bool has_colors;             /* It takes `terrain_rgb` and `terrarium`. */
    bool has_series, has_frames; /* It takes `series`, or `frame`. */
    bool shares_names; /* Its extensions are also those of other formats, or of bare samples. */
    bool keeps_height_unit;
    bool is_world; /* It checks its own options, and is written by skerry_world_save. */
} sk_grid_format;

/* Whatever a file is called, it is read as bare samples if `dims` is given and its extension is
 * unknown, and as a picture if it is wanted as a level. */
sk_grid_reader sk_read_level;
extern const sk_grid_format sk_raw_format;

/* Godot's terrain is written by it. */
extern const sk_grid_format sk_exr_format;

#endif
