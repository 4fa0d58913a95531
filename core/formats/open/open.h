/* The steps from paths to a grid. */
#ifndef SK_FORMATS_OPEN_OPEN_H
#define SK_FORMATS_OPEN_OPEN_H

#include "data/field/view.h"
#include "formats/grid_format.h"
#include "world/grid.h"

#include <skerry/world.h>

/* One file or folder, whole. The options have been checked, and the job resolved. */
skerry_status sk_open_whole(const char *path, const skerry_open_options *options,
                            const skerry_job *job, skerry_grid **grid, skerry_error *error);

/* A folder of DICOM files, of slices or of tiles. */
sk_grid_reader sk_read_folder;

/* Several maps as one. */
skerry_status sk_join_maps(const char *const *paths, size_t count,
                           const skerry_open_options *options, const skerry_job *job,
                           skerry_grid **grid, skerry_error *error);

/* Whether the options ask for a part of the grid, or for other samples than its own. */
bool sk_asks_for_part(const skerry_open_options *options);

/* Applies those options, and `space`. Of a map, `taken` gets the samples that the part spans. After
 * a failure the grid can only be freed. */
skerry_status sk_take_part(skerry_grid *grid, const skerry_open_options *options, sk_view *taken,
                           const skerry_job *job, skerry_error *error);

/* The same for a world that is not finished yet, with its paint and its sculpting. */
skerry_status sk_take_part_of_world(skerry_world *world, const skerry_open_options *options,
                                    const skerry_job *job, skerry_error *error);

#endif
