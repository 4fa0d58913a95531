/* The writers of grid files. */
#ifndef SK_FILES_WRITERS_H
#define SK_FILES_WRITERS_H

#include "grid/grid.h"
#include "io/output.h"

#include <skerry/convert.h>

typedef struct sk_grid_export {
    sk_field *field;         /* A heightmap's holds its heights, and NaN where they are missing. */
    const sk_heightmap *map; /* NULL for a volume. */
    skerry_range range;      /* Of a heightmap. */
    sk_output *output;
    sk_output **companion; /* For a writer that makes a second file. */
    const skerry_job *job;
    skerry_convert_report *report;
} sk_grid_export;

typedef skerry_status sk_grid_writer(const sk_grid_export *export, skerry_error *error);

sk_grid_writer sk_write_nrrd, sk_write_npy, sk_write_tiff, sk_write_asc, sk_write_png, sk_write_r16;

/* For raw samples in the host's byte order: of a heightmap with these cells or, with NULL, of a
 * volume. For the caller to free; NULL when memory runs out. */
char *sk_nrrd_header_text(const skerry_layout *layout, const double *cell);

/* Receives `count` samples, whole rows of them, of which the first is sample number `first`. */
typedef skerry_status sk_rows_fn(void *context, const void *samples, size_t first, size_t count,
                                 skerry_error *error);

/* Hands over the whole field in order. */
skerry_status sk_export_rows(const sk_grid_export *export, sk_rows_fn *take, void *context,
                             skerry_error *error);

#endif
