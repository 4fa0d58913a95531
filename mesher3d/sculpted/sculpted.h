/* A whole sculpted world, as a stream of blocks. */
#ifndef SK_SCULPTED_SCULPTED_H
#define SK_SCULPTED_SCULPTED_H

#include "mesher/meshing.h"
#include "terrain/objects.h"

skerry_status sk_mesh_sculpted(sk_meshing *meshing, const sk_terrain_plan *plan,
                               const sk_terrain_objects *objects, size_t object,
                               skerry_error *error);

#endif
