/* The meshes of a preview, with what it takes to draw them. It never changes once it is made, and
 * any thread may hold it. */
#ifndef EDITOR_DOCUMENT_LIKENESS_H
#define EDITOR_DOCUMENT_LIKENESS_H

#include "document/export_plan.h"

/* What a format keeps of a mesh's look. */
typedef enum likeness_colors { NO_COLORS, A_COLOR_FOR_EACH_SOLID, ALL_COLORS } likeness_colors;

typedef struct likeness {
    skerry_preview made;
    bool is_sketch, y_up;
    likeness_colors colors;
    double size[3];      /* Width, depth and height. */
    float centre[3];     /* In the meshes' own axes. */
    float across, reach; /* From the upright through the centre, and from the centre itself. */
} likeness;

/* Part of a task's work. After a failure it gives NULL. */
skerry_status likeness_make(const export_plan *plan, bool is_sketch, task *t, likeness **made);

likeness *likeness_hold(likeness *l);

/* Accepts NULL. */
void likeness_release(likeness *l);

#endif
