/* A volume's levels in the Surface view, meshed in the background. */
#ifndef EDITOR_VIEWS_VOLUME_MESH_H
#define EDITOR_VIEWS_VOLUME_MESH_H

#include "editor.h"

void volume_mesh_create(editor *e);
void volume_mesh_follow(editor *e, const skerry_region *region);
void volume_mesh_draw(editor *e);
void volume_mesh_free(editor *e);

#endif
