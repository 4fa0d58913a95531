/* The tools of the Physics view: those that edit a level, and those that play with it. */
#ifndef EDITOR_PHYSICS_LEVEL_TOOLS_H
#define EDITOR_PHYSICS_LEVEL_TOOLS_H

#include "editor.h"

/* In the level's pixels. 0 for a tool that has no size. */
double level_tools_radius(const editor *e);

void level_tools_stroke_to(editor *e, const double point[2], GdkModifierType modifiers);
void level_tools_end_stroke(editor *e);

#endif
