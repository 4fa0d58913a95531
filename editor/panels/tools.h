/* The tool in hand, and the strokes that it makes. */
#ifndef EDITOR_PANELS_TOOLS_H
#define EDITOR_PANELS_TOOLS_H

#include "editor.h"

/* False while the view is being moved instead. */
bool tools_have_brush(const editor *e);

/* Whether the brush is a ball, and not a disc on the heights. */
bool tools_are_solid(const editor *e);

/* In the frame. */
double tools_radius(const editor *e);

/* The first point of a stroke, or a further one. The way from the last is filled with dabs. */
void tools_stroke_to(editor *e, const double point[3], GdkModifierType modifiers);

/* Dabs again where the stroke is, if the brush is one that builds up while it is held. */
void tools_dwell(editor *e, GdkModifierType modifiers);
void tools_end_stroke(editor *e);

/* Goes to the Map, with the tool that cuts a section. */
void tools_take_section(editor *e);
bool tools_are_cutting(const editor *e);

/* Adds the world's materials to a list, and perhaps the stock ones, unless they are in it. */
void offer_materials(GtkStringList *list, const document *d, bool with_stock);

void tools_shrink(editor *e);
void tools_grow(editor *e);
void tools_weaken(editor *e);
void tools_strengthen(editor *e);

#endif
