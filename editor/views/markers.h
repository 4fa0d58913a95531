/* What is drawn over a level that is edited: its things, and what the tool in hand would do. */
#ifndef EDITOR_VIEWS_MARKERS_H
#define EDITOR_VIEWS_MARKERS_H

#include "views/sketch.h"
#include "views/view.h"

/* Draws a ball, a box or a character as Play does. */
typedef void actor_sketcher(sketch *s, const skerry_actor *actor);

/* It draws nothing in Play. It tells the toolbox how far the pointer reaches at this zoom. */
void markers_sketch(const view *v, EdToolbox *toolbox, actor_sketcher *sketch_actor, sketch *s);

/* Whether the brush's ring says what a press at that point would do. */
bool markers_allow_ring(const EdToolbox *toolbox, const double point[2]);

/* The name of the cursor for that point of the level, or NULL for the usual one. */
const char *markers_cursor(const EdToolbox *toolbox, const double point[2]);

#endif
