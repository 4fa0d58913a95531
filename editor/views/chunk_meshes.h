/* The library's chunks of a sculpted world: those that are in sight and stale are meshed in the
 * background, and the old mesh is shown meanwhile. */
#ifndef EDITOR_VIEWS_CHUNK_MESHES_H
#define EDITOR_VIEWS_CHUNK_MESHES_H

#include "editor.h"
#include "views/gl.h"

void chunk_meshes_create(editor *e);
void chunk_meshes_follow(editor *e, const skerry_region *region);
void chunk_meshes_free(editor *e);

/* Whether any of a square of chunks is. */
bool chunk_meshes_are_sculpted(const editor *e, int x, int y, int side);

/* For this frame. NULL until it has been meshed once. */
gl_mesh *chunk_meshes_take(editor *e, int x, int y);
void chunk_meshes_end_frame(editor *e);

/* The height at which the world's walls end. */
double chunk_meshes_base(const editor *e);

#endif
