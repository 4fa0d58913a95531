/* The Map's rivers, drawn as curves into a texture that covers the canvas. So they are smooth at
 * any zoom, and cost nothing while the view stands still. */
#ifndef EDITOR_VIEWS_RIVER_INK_H
#define EDITOR_VIEWS_RIVER_INK_H

#include "views/scenery_textures.h"

typedef struct ink_sight {
    double size[2];   /* In pixels. */
    double corner[2]; /* The column and the row at the top left. */
    double pixels[2]; /* From one column, and from one row, to the next. */
    double pen;       /* Pixels to one of the window's. */
} ink_sight;

/* Starts zeroed. */
typedef struct river_ink {
    GLuint texture;
    ink_sight sight; /* These two are what it was drawn for. */
    guint survey;
} river_ink;

/* Gives it to the program in use, as `river_ink`, in the place of the river field. */
void river_ink_use(river_ink *ink, const EdScenery *scenery, const ink_sight *sight);

void river_ink_free(river_ink *ink);

#endif
