/* What explains a level in play: chunks, Box2D's own fixtures and contacts, and queries. */
#ifndef EDITOR_PHYSICS_OVERLAYS_H
#define EDITOR_PHYSICS_OVERLAYS_H

#include "views/sketch.h"

enum { FLASH_STEPS = 30 };

typedef struct overlays {
    uint64_t terrain; /* Whose chunks these are. */
    struct flash *flashes;
    GtkWidget *note; /* About a chunk that is over its budget. */
    size_t over_budget;
    int note_place[2];
    guint note_timer;
} overlays;

void overlays_create(editor *e, overlays *o);
void overlays_sketch(const editor *e, overlays *o, sketch *s);
void overlays_free(overlays *o);

#endif
