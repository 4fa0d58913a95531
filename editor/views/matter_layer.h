/* Loose matter as a texture, of which only what changed is uploaded. All of this needs the context
 * to be current, and binds texture unit 0. */
#ifndef EDITOR_VIEWS_MATTER_LAYER_H
#define EDITOR_VIEWS_MATTER_LAYER_H

#include "views/gl.h"

#include <skerry/look.h>

/* Starts zeroed. */
typedef struct matter_layer {
    skerry_look *look; /* NULL while there is no loose matter to show. */
    size_t size[2];
    GLuint texture;
    size_t across, down; /* The squares that the texture is drawn in. */
    bool *is_drawn;      /* Of each: something has been seen in it. */
} matter_layer;

/* `matter` may be NULL. */
void matter_layer_show_matter(matter_layer *layer, const skerry_matter *matter);

/* `changed` is NULL unless this level was the last to be shown. */
void matter_layer_show_level(matter_layer *layer, const skerry_level_contents *contents,
                             const skerry_box *changed);

/* Over what has been drawn, with the matter's program in use. There must be a look. */
void matter_layer_draw(matter_layer *layer);

/* It can be used again. */
void matter_layer_free(matter_layer *layer);

#endif
