/* The Surface view: the world in three dimensions. */
#ifndef EDITOR_VIEWS_SURFACE_H
#define EDITOR_VIEWS_SURFACE_H

#include "views/camera.h"
#include "views/canvas.h"

/* The scene is the world about its middle, exaggerated, and scaled to be one unit across. */
typedef struct scene {
    double centre[3], scale[3]; /* A planet's are of the space of its mesh. */
    double half[3];             /* Of its box, in the frame. */
    double radius;              /* Of a planet's sea of height 0, in the scene. */
    double cell;                /* From one row to the next, in the scene. */
} scene;

struct surface_view {
    camera camera;
    scene scene;
    bool is_moved; /* Until it is, it fits the canvas at any size. */
    struct ground *ground;
    struct chunk_meshes *chunks;
    struct volume_mesh *volume;
};

extern const view surface_view;

void surface_create(editor *e);
void surface_follow(editor *e, const skerry_region *region);
void surface_free(editor *e);

/* After the method or the levels have changed. */
void surface_remesh(editor *e);

/* With the camera's uniforms set too. */
void surface_use(const editor *e, program chosen);

/* Its faces in their materials and, if the wireframe is on, its edges. `cap` picks the faces of one
 * flat normal or, as SKERRY_SMOOTH, all of them. The mesh's program must be in use. */
void surface_draw_object(const editor *e, gl_mesh *mesh, size_t object, int cap, double opacity);

#endif
