/* How the Surface view meshes the world, and what the checker makes of that mesh. */
#ifndef EDITOR_PANELS_MESH_H
#define EDITOR_PANELS_MESH_H

#include "document/export.h"
#include "editor.h"

meshing_choice meshing_chosen(const editor *e);

/* Call it when a part of the choice has changed. */
void meshing_changed(editor *e);

#endif
