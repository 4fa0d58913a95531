/* The Crop tool's rectangle over the Map. */
#ifndef EDITOR_VIEWS_CROP_FRAME_H
#define EDITOR_VIEWS_CROP_FRAME_H

#include "views/flat_view.h"

/* It draws nothing unless that tool is in hand. */
void crop_frame_draw(const flat_view *map, const EdToolbox *toolbox);

/* The name of the cursor for what a press would take there, or NULL for the usual one. */
const char *crop_frame_cursor(const EdToolbox *toolbox, const double point[2]);

#endif
