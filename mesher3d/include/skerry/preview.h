/* What an export of a mesh would give, found without writing it. */
#ifndef SKERRY_PREVIEW_H
#define SKERRY_PREVIEW_H

#include <skerry/mesher.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Release it with skerry_preview_free. After a failure it is zeroed, and holds nothing. */
typedef struct skerry_preview {
    skerry_mesh_report report;
    /* The options, with what the world, the target and the format chose. Its pointers are NULL. */
    skerry_mesh_options settled;

    /* One for each tile, with the geometry that is seen first: colliders and further levels of
     * detail are empty. With `nodes`, the models are not in their places. There are none if they
     * would take more memory than was allowed, and the counts below are then 0. */
    skerry_mesh **meshes;
    size_t mesh_count;
    size_t solids;          /* The objects of those meshes, apart from water and sheets. */
    size_t parts, cavities; /* In those solids: the separate pieces, and the sealed hollows. */
} skerry_preview;

/* In the two calls below, `options` and `job` may be NULL. The meshes may take `most_bytes`. */

/* Does all the work of skerry_mesh_export, and gives the same report, but touches no file. */
SKERRY_API skerry_status skerry_mesh_preview(skerry_grid *grid, const char *path,
                                             const skerry_mesh_options *options, size_t most_bytes,
                                             const skerry_job *job, skerry_preview *preview,
                                             skerry_error *error);

/* A likeness that is much quicker to make. It has the export's scale, parts and settled options,
 * but small textures, and no smoothing, pivot or further versions. Its triangles are not the
 * export's, and its report has no files. */
SKERRY_API skerry_status skerry_mesh_sketch(skerry_grid *grid, const char *path,
                                            const skerry_mesh_options *options, size_t most_bytes,
                                            const skerry_job *job, skerry_preview *preview,
                                            skerry_error *error);

/* Releases what the preview holds, and zeroes it. Accepts NULL. */
SKERRY_API void skerry_preview_free(skerry_preview *preview);

#ifdef __cplusplus
}
#endif
#endif
