/* The live figures of a level in play. */
#ifndef EDITOR_PHYSICS_FIGURES_H
#define EDITOR_PHYSICS_FIGURES_H

#include "editor.h"

/* After each step, since the times shown are the longest of the last second or two. */
void figures_note_step(editor *e);

void show_figures(editor *e);

#endif
