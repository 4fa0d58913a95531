/* Which voxel a ray meets first, and on which face. */
#ifndef EDITOR_DOCUMENT_VOXEL_RAYS_H
#define EDITOR_DOCUMENT_VOXEL_RAYS_H

#include "document/document.h"

/* From the least voxel to the greatest. */
typedef struct voxel_box {
    int32_t low[3], high[3];
} voxel_box;

typedef struct voxel_face {
    int32_t cell[3];
    int axis, side; /* It faces along that axis, toward 1 or -1. */
    guint8 color;   /* 0 for a face of air, such as the floor's. */
} voxel_face;

voxel_box box_of_model(const EdDocument *d);

/* Some bricks of a model, as they were. Free it with g_hash_table_unref. */
GHashTable *new_voxel_memory(void);

/* Adds those within the box that it does not have yet. */
void remember_voxels(GHashTable *memory, const EdDocument *d, const voxel_box *box);

/* Looks within the box. It sees what `memory` holds, unless that is NULL, in place of the model. */
bool cast_on_voxels(const EdDocument *d, GHashTable *memory, const voxel_box *box,
                    const skerry_ray *ray, voxel_face *hit);

/* Finds the face that the ray meets in the plane of another, from the side that it faces. */
bool cast_on_plane(const voxel_face *plane, const skerry_ray *ray, voxel_face *hit);

/* A word that tells a cube from every other of its side, which is at least a brick's. */
static inline guint64 key_of_cube(const int32_t at[3], guint side)
{
    guint64 key = 0;
    for (int axis = 0; axis < 3; axis++)
        key = key << 21 | ((guint32)at[axis] / side & 0x1FFFFF);
    return key;
}

#endif
