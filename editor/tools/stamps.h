/* The stamps that can be chosen: the library's own, and then the heightmaps that were added. They
 * are made and read in the background, so the list grows. The toolbox tells of that. */
#ifndef EDITOR_TOOLS_STAMPS_H
#define EDITOR_TOOLS_STAMPS_H

#include "tools/toolbox.h"

enum { RELIEF_SIDE = 129 };

/* It is in a GRcBox, and does not change. */
typedef struct stamp {
    char *name;
    skerry_grid *grid;
    bool is_built_in;
    double proportion; /* Its natural height, in radii. */
    /* What it adds to level ground at a strength of 1, with the first row north. */
    float relief[RELIEF_SIDE][RELIEF_SIDE];
} stamp;

stamp *stamp_keep(const stamp *s);
void stamp_release(void *s);

/* Starts on the library's own, unless that was done. */
void stamps_prepare(EdToolbox *toolbox);

/* It is chosen once it has been read. */
void stamps_add_file(EdToolbox *toolbox, const char *path);

/* NULL until there is one. */
const stamp *stamps_get_chosen(const EdToolbox *toolbox);

/* The strength that the chosen one is pressed in with, in height units. */
double stamps_get_height(const EdToolbox *toolbox);

#endif
