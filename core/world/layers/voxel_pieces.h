/* What a tool keeps of a world's voxel model before it writes to it. */
#ifndef SK_WORLD_LAYERS_VOXEL_PIECES_H
#define SK_WORLD_LAYERS_VOXEL_PIECES_H

#include "world/change.h"

static inline sk_field *sk_world_voxel_field(const skerry_world *world)
{
    return *(sk_field **)sk_layer_state(world, SK_LAYER_VOXELS);
}

/* It keeps the model's count and box too. */
skerry_status sk_keep_voxel_brick(sk_editing *editing, const sk_voxel_brick *brick);

/* Gives a place in the palette a plain colour. An edit may do so once. */
skerry_status sk_replace_voxel_color(sk_editing *editing, uint8_t place, const sk_rgb color);

/* The grid takes the box that the voxels now have, and the edit's region covers it. */
void sk_finish_voxel_edit(sk_editing *editing);

#endif
