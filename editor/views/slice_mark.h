/* Where the slice beside the Surface view lies in the scan, while the pointer is on it. */
#ifndef EDITOR_VIEWS_SLICE_MARK_H
#define EDITOR_VIEWS_SLICE_MARK_H

#include "views/stage.h"

/* Over the finished picture. */
void draw_slice_mark(stage *st);

#endif
