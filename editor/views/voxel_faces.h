/* The faces of a cube of voxels, for the screen. The library's blocks are a solid with no crack,
 * and take a whole model. These take a millisecond, so that a stroke shows in the next frame. */
#ifndef EDITOR_VIEWS_VOXEL_FACES_H
#define EDITOR_VIEWS_VOXEL_FACES_H

#include "document/palette.h"
#include "views/gl.h"

enum { CUBE_SIDE = 32, PADDED_SIDE = CUBE_SIDE + 2 };

/* Places in the palette, by z, y and x, with one more voxel on every side. */
typedef struct voxel_cube {
    guint8 colors[PADDED_SIDE][PADDED_SIDE][PADDED_SIDE];
} voxel_cube;

/* `start` is the first voxel within the padding. */
void voxel_cube_read(voxel_cube *cube, const skerry_grid *model, const int32_t start[3]);

typedef enum voxel_kind { AIR_VOXEL, GLASS_VOXEL, OPAQUE_VOXEL, VOXEL_KINDS } voxel_kind;

/* Starts zeroed. All three calls need the context current. */
typedef struct voxel_faces {
    GLuint array, buffer;
    GLint first[VOXEL_KINDS], count[VOXEL_KINDS]; /* Of vertices. */
} voxel_faces;

void voxel_faces_make(voxel_faces *faces, const voxel_cube *cube,
                      const skerry_voxel_color palette[PALETTE_PLACES]);
void voxel_faces_draw(const voxel_faces *faces, voxel_kind kind);
void voxel_faces_free(voxel_faces *faces);

#endif
