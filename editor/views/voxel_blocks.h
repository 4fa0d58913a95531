/* A voxel model as blocks, in cubes that are made again when one of their bricks has changed. */
#ifndef EDITOR_VIEWS_VOXEL_BLOCKS_H
#define EDITOR_VIEWS_VOXEL_BLOCKS_H

#include "views/stage.h"
#include "views/voxel_faces.h"

typedef struct voxel_blocks voxel_blocks;

voxel_blocks *voxel_blocks_new(stage *st);
void voxel_blocks_follow(voxel_blocks *b, const skerry_region *region);

/* While drawing. What it cannot do within a frame's time, it does in the next. */
void voxel_blocks_update(voxel_blocks *b);

/* These two need the voxels' program in use. The first says where the next faces start. */
void voxel_blocks_place(const stage *st, const int32_t start[3]);
void voxel_blocks_draw(const voxel_blocks *b, voxel_kind kind);

void voxel_blocks_free(voxel_blocks *b);

#endif
