/* Cover, lakes, rivers and caves as textures, for the functions of common.glsl. */
#ifndef EDITOR_VIEWS_SCENERY_TEXTURES_H
#define EDITOR_VIEWS_SCENERY_TEXTURES_H

#include "document/scenery.h"
#include "views/gl.h"

/* They take the units from FIRST_SCENERY_UNIT on, in this order. */
enum { COVER_PLANE, KIND_PLANE, LAKE_PLANE, RIVER_PLANE, CAVE_PLANE, SCENERY_PLANES };
enum { FIRST_SCENERY_UNIT = 11 };

typedef struct scenery_plane {
    GLuint texture;
    size_t size[2]; /* 0 while it is not used. */
} scenery_plane;

/* Set the first member and zero the rest. */
typedef struct scenery_textures {
    const EdScenery *model;
    scenery_plane planes[SCENERY_PLANES];
    skerry_box stale_cover, stale_caves;
    bool has_survey; /* The model's is the one that was uploaded. */
} scenery_textures;

/* These two need no context. With no region, all is stale. */
void scenery_textures_follow(scenery_textures *t, const skerry_region *region);
void scenery_textures_follow_survey(scenery_textures *t);

/* Uploads what is stale, and binds all. The heights must have fitted a texture. */
void scenery_textures_upload(scenery_textures *t, bool with_caves);

/* For the program in use. */
void scenery_textures_set_uniforms(const scenery_textures *t);

void scenery_textures_free(scenery_textures *t);

#endif
