/* A level, its loose matter and its fragments as textures, of which only what changed is uploaded.
 * All of this but the first function needs the context to be current, and binds texture unit 0. */
#ifndef EDITOR_VIEWS_TEXTURES_H
#define EDITOR_VIEWS_TEXTURES_H

#include "views/matter_layer.h"

#include <skerry/scene.h>

/* Starts zeroed. */
typedef struct level_textures {
    GLuint terrain;
    size_t size[2];
    uint64_t identity, revision; /* Of the pixels in play that it shows, or 0. */
    bool shows_contents;         /* Or else it shows the edited level, */
    skerry_box stale;            /* but for these pixels. */
    GHashTable *fragments;       /* Textures by their pixels' identity. */
    matter_layer matter;
} level_textures;

/* With no region, the edited level is another. */
void textures_follow(level_textures *t, const skerry_region *region);

void textures_show_contents(level_textures *t, const skerry_level_contents *contents);
void textures_show_scene(level_textures *t, const skerry_scene *scene);

/* Those that were not bound between two calls of the second are dropped. */
void textures_bind_fragment(level_textures *t, const skerry_pixels *pixels);
void textures_end_frame(level_textures *t);

void textures_free(level_textures *t);

#endif
