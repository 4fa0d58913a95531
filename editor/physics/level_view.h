/* The Physics view: a level, and what moves in it. */
#ifndef EDITOR_PHYSICS_LEVEL_VIEW_H
#define EDITOR_PHYSICS_LEVEL_VIEW_H

#include "views/canvas.h"

extern const view level_view;

void level_view_create(editor *e);
void level_view_follow(editor *e, const skerry_region *region);
void level_view_free(editor *e);

/* Another level is to be shown. */
void level_view_forget(editor *e);

/* Of the level, in pixels. 0 before there has been one. */
size_t level_view_width(const editor *e);

#endif
