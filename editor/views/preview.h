/* What the tool in hand would do under the pointer, drawn over the Map or the Surface view. */
#ifndef EDITOR_VIEWS_PREVIEW_H
#define EDITOR_VIEWS_PREVIEW_H

#include "tools/stamps.h"
#include "views/view.h"

/* Starts zeroed. */
typedef struct preview {
    GLuint relief;
    stamp *uploaded;
} preview;

/* It is the last thing to be drawn, since it clears the depths. */
void preview_draw(preview *p, view *shown, const EdToolbox *toolbox);

/* With the context current. */
void preview_free(preview *p);

#endif
