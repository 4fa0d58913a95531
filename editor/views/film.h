/* The picture of the Surface view, which is kept from frame to frame. So a brush's ring costs no
 * drawing of the world, and a dab only that of its own part. While things move on a slow renderer,
 * the world is drawn with fewer pixels. Once they stop it is drawn in full, and then piece by piece
 * with four samples to a pixel. */
#ifndef EDITOR_VIEWS_FILM_H
#define EDITOR_VIEWS_FILM_H

#include "views/stage.h"

typedef struct film film;

/* `draw` draws the stage's shot into the framebuffer that is bound, whose depth is cleared. */
film *film_new(stage *st, void (*draw)(stage *st));
void film_free(film *f);

/* With no region, the world is another. It notices by itself when the camera, the sun or the
 * clipping plane moves. */
void film_follow(film *f, const skerry_region *region);

/* Brings the picture one step on, and shows it with the brush and its depth. */
void film_show(film *f);

#endif
