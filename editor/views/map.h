/* The Map view: shaded relief, seen from above. */
#ifndef EDITOR_VIEWS_MAP_H
#define EDITOR_VIEWS_MAP_H

#include "views/canvas.h"

extern const view map_view;

void map_create(editor *e);
void map_follow(editor *e, const skerry_region *region);
void map_free(editor *e);

/* Shows a box of columns, and of rows from the south. */
void map_go_to(editor *e, const double low[2], const double high[2]);

#endif
