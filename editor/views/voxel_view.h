/* A voxel model in the Surface view, with its floor, and what the tool in hand would do to it. */
#ifndef EDITOR_VIEWS_VOXEL_VIEW_H
#define EDITOR_VIEWS_VOXEL_VIEW_H

#include "views/stage.h"

typedef struct voxel_view voxel_view;

voxel_view *voxel_view_new(stage *st, const EdToolbox *toolbox);

/* Once the scene has been placed. */
void voxel_view_follow(voxel_view *v, const skerry_region *region);

/* It aims the pen there too. */
bool voxel_view_pick(voxel_view *v, double x, double y, double point[3]);
void voxel_view_draw(voxel_view *v);

/* Over the picture of the model, whose depths it needs. */
void voxel_view_draw_brush(voxel_view *v);
void voxel_view_free(voxel_view *v);

#endif
