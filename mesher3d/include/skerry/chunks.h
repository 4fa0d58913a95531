/* A world's mesh in chunks, so that an edit costs only the chunks that it touched.
 *
 * Chunks are columns of 32 x 32 cells, counted from the south-west. Each is in the world's frame,
 * with z up and its heights not exaggerated. Neighbours that were made with equal options have the
 * very same vertices and normals where they meet, and together they are the solid. Cells that the
 * sculpting does not touch are two triangles each, whatever the method.
 *
 * A planet's chunks lie on its flat map, for the caller to bend round, and have no walls or base.
 * They start at the south pole, half a row before the map, so their rows are one behind a flat
 * map's. The last ones end at the first column again. Their normals are the globe's, with its
 * exaggeration, as parts toward the east, the north and up. */
#ifndef SKERRY_CHUNKS_H
#define SKERRY_CHUNKS_H

#include <skerry/edit.h>
#include <skerry/mesher.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SKERRY_CHUNK_CELLS 32

/* What would otherwise depend on the whole world, and so change with any edit. */
typedef struct skerry_chunk_options {
    skerry_method method;
    bool open;   /* No walls and no base. */
    bool no_sea; /* No water, and no cut along the shore: the sea level then changes nothing. */
    double base; /* Its height. What is dug or lowered beyond it ends there. */
    double min_depth;       /* As skerry_mesh_options has it, but not negative. */
    double lowest, highest; /* The heights between which the colours run. */
    bool sharp;             /* As in skerry_mesh_options. */
    /* For a caller that colours the ground itself. The rock's colours are then those of the paint
     * alone, multiplied by its share. Except on flat faces, u is the share that is bare stone, and
     * v the share that is painted. */
    bool paint_apart;
} skerry_chunk_options;

/* The options that a mesh of the whole world would have as it stands. This reads all the sculpting.
 * For a world that has no heights, they are zeroed. */
SKERRY_API skerry_chunk_options skerry_chunk_defaults(const skerry_world *world);

/* The box of chunks whose meshes a change to the region may have altered; with NULL, of all chunks.
 * It counts in chunks, and is empty if the change touched none. */
SKERRY_API skerry_box skerry_world_chunks_in(const skerry_world *world,
                                             const skerry_region *region);

/* Whether the chunk has any sculpting. If not, its surface is that of the heights. */
SKERRY_API bool skerry_world_chunk_is_sculpted(const skerry_world *world, size_t x, size_t y);

/* Makes the objects "rock" and, with a sea, "water", with normals and colours. Either may be empty.
 * Free the mesh with skerry_mesh_free; after a failure it is NULL. The world must be one of
 * heights. Threads may mesh chunks at the same time, while none edits the world. */
SKERRY_API skerry_status skerry_world_mesh_chunk(const skerry_world *world, size_t x, size_t y,
                                                 const skerry_chunk_options *options,
                                                 skerry_mesh **mesh, skerry_error *error);

#ifdef __cplusplus
}
#endif
#endif
