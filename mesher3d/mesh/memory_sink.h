/* The sink that joins blocks into a mesh in memory. */
#ifndef SK_MESH_MEMORY_SINK_H
#define SK_MESH_MEMORY_SINK_H

#include <skerry/mesh.h>

/* An empty mesh, and the sink that fills it. Returns NULL when memory runs out. */
skerry_mesh *sk_memory_sink(skerry_mesh_sink *sink);

/* Hands a whole mesh to a sink. */
skerry_status sk_mesh_replay(const skerry_mesh *mesh, const skerry_mesh_sink *sink,
                             skerry_error *error);

#define SK_DROPPED UINT32_MAX

/* Gives each vertex a new number, in the old order and with no gaps, or drops it and its triangles.
 * A triangle's vertices go or stay together. */
void sk_mesh_renumber(skerry_mesh *mesh, size_t object, const uint32_t *numbers);

#endif
