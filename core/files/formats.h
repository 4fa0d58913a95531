/* The readers of grid files. Each checks the header against the file's size before it sets memory
 * aside, and leaves the samples on disk where the format allows. */
#ifndef SK_FILES_FORMATS_H
#define SK_FILES_FORMATS_H

#include "field/field.h"
#include "io/input.h"

typedef struct sk_grid_file {
    sk_input *input; /* Open, at its start. */
    const skerry_open_options *options;
    const skerry_job *job;
} sk_grid_file;

/* Fills the grid, which the caller frees even after a failure. */
typedef skerry_status sk_grid_reader(const sk_grid_file *file, skerry_grid *grid,
                                     skerry_error *error);

sk_grid_reader sk_read_nrrd, sk_read_npy, sk_read_raw, sk_read_tiff, sk_read_png, sk_read_asc,
    sk_read_hgt, sk_read_vox, sk_read_level;

/* Makes a grid of its own: the world's, or a copy of one of its levels. */
skerry_status sk_read_world(const sk_grid_file *file, skerry_grid **grid, skerry_error *error);

#endif
