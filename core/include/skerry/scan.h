/* Scans: what a volume's samples stand for, and how a world says that it is to be meshed. */
#ifndef SKERRY_SCAN_H
#define SKERRY_SCAN_H

#include <skerry/grid.h>
#include <skerry/method.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SKERRY_MAX_SCAN_LEVELS 8

/* The members mean what those of skerry_mesh_options do. A mesh of the world takes each of them
 * where its own options say nothing, and do not rule it out. */
typedef struct skerry_scan {
    double levels[SKERRY_MAX_SCAN_LEVELS]; /* The first is the level of the world's settings. */
    size_t level_count;
    char labels[4096]; /* If not empty, it takes the place of the levels, method and blur. */
    skerry_method method;
    bool sharp;
    double blur, min_volume;
    size_t smooth;
    bool largest, fill_cavities;
} skerry_scan;

/* The value of water in a medical CT: 0 for Hounsfield units, or 1024 where they are stored with
 * that added. NaN for any other grid. It reads only the first planes. */
SKERRY_API skerry_status skerry_grid_find_ct_water(skerry_grid *grid, const skerry_job *job,
                                                   double *water, skerry_error *error);

/* The labels that a volume holds, by layer and then by value; none unless its values look like
 * labels. Each has the colour that its mesh gets, and its segment's name or an empty one. The names
 * belong to the grid. Free the list with skerry_labels_free. */
SKERRY_API skerry_status skerry_grid_list_labels(skerry_grid *grid, const skerry_job *job,
                                                 skerry_segment **labels, size_t *count,
                                                 skerry_error *error);

/* Accepts NULL. */
SKERRY_API void skerry_labels_free(skerry_segment *labels);

/* As skerry_grid_point, in one of a segmentation's layers. Any other grid has only layer 0. */
SKERRY_API skerry_status skerry_grid_point_in_layer(skerry_grid *grid, size_t layer,
                                                    const size_t index[3], double *value,
                                                    skerry_error *error);

#ifdef __cplusplus
}
#endif
#endif
