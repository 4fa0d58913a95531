/* From the pointer's path to edits: evenly spaced dabs, which are one step of the history. */
#ifndef EDITOR_DOCUMENT_STROKE_H
#define EDITOR_DOCUMENT_STROKE_H

#include "document/document.h"

typedef struct brush {
    skerry_tool tool;
    double radius;   /* In the frame. */
    double strength; /* From 0 to 1. */
    const char *material;
} brush;

/* Starts zeroed. */
typedef struct stroke {
    bool is_begun, has_moved;
    double last[3]; /* The last dab. */
    double height;  /* Of the first. */
} stroke;

void stroke_to(stroke *s, document *d, brush b, const double point[3]);

/* Dabs again if the pointer has not moved on since the last call, and the brush builds up. */
void stroke_dwell(stroke *s, document *d, brush b);

void stroke_end(stroke *s, document *d);

#endif
