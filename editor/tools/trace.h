/* From the pointer's way across the canvas to a stroke's way over the world. */
#ifndef EDITOR_TOOLS_TRACE_H
#define EDITOR_TOOLS_TRACE_H

#include "tools/toolbox.h"

typedef struct pointer_way {
    /* x and y of each place on the canvas. The stroke has been at the first, unless it is alone. */
    const double *places;
    size_t count;
    /* Finds the point of the world that is at a place. */
    bool (*pick)(void *view, double x, double y, double point[3]);
    void *view;
    bool inverts, smooths;
} pointer_way;

/* However far apart the places are, a brush keeps to the surface that is seen between them. It is
 * lifted beside the world, and where a skyline hides a long way. */
void trace_pointer(EdToolbox *toolbox, const pointer_way *way);

#endif
