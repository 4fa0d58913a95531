/* Where the voxel tools aim. They follow the pointer's ray, since a point cannot say which face is
 * meant, and a stroke that adds soon leaves the model. */
#ifndef EDITOR_TOOLS_VOXEL_PEN_H
#define EDITOR_TOOLS_VOXEL_PEN_H

#include "document/palette.h"
#include "document/voxel_rays.h"

enum { WIDEST_VOXEL_BRUSH = 32 };

#define ED_TYPE_VOXEL_PEN ed_voxel_pen_get_type()
G_DECLARE_FINAL_TYPE(EdVoxelPen, ed_voxel_pen, ED, VOXEL_PEN, GObject)

struct _EdVoxelPen {
    GObject parent;
    EdDocument *document; /* A property. */
    EdPalette *palette;
    voxel_box floor; /* A layer of air round the foot of the model, whose top can be built on. */

    skerry_ray ray;
    bool has_target;
    voxel_face target;

    /* A stroke sees the model as it was at the start, so it neither drills in nor piles up. */
    GHashTable *memory; /* NULL outside a stroke. */
    voxel_box box;
    bool is_inverted;
    bool has_plane; /* It has begun to add, and keeps to the plane of that face. */
    voxel_face plane;
    skerry_ray last_ray;
    bool has_last_cell; /* It outlasts the stroke, for a line to start from. */
    int32_t last_cell[3];
};

/* The pointer looks along this ray. Returns whether a tool can act, and gives the voxel there. */
bool voxel_pen_aim(EdVoxelPen *self, const skerry_ray *ray, double point[3]);

/* What the pen would aim at along a ray. */
bool voxel_pen_cast(const EdVoxelPen *self, const skerry_ray *ray, voxel_face *hit);

/* The cell that a tool acts on: the one before the face for a tool that adds. */
void cell_at_face(const voxel_face *face, bool adds, int32_t cell[3]);

/* A brush of an odd width lies round the middle of its cell, and another round a corner. */
void centre_of_brush(const int32_t cell[3], double radius, double centre[3]);

#endif
