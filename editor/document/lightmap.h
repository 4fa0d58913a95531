/* How light falls on the heights, as a picture of at most 1024 texels a side. */
#ifndef EDITOR_DOCUMENT_LIGHTMAP_H
#define EDITOR_DOCUMENT_LIGHTMAP_H

#include "document/task.h"

/* As air.glsl reads it. */
typedef struct light_texel {
    uint8_t sun;      /* The share of its disc that is in sight. */
    uint8_t sky;      /* OPEN_SKY on a plane, less in a hollow and more on a crest. */
    uint8_t offshore; /* The root of the way to land, where 255 is an eighth of the map. */
    uint8_t unused;
} light_texel;

enum { OPEN_SKY = 204 };

/* Its rows count from the south. Starts zeroed. */
typedef struct lightmap {
    int width, height;
    int stride;     /* Samples from one texel to the next. */
    float cell[2];  /* The same in the frame. */
    float *heights; /* Exaggerated, and of the sea where there is one. */
    light_texel *texels;
} lightmap;

/* The work of a task whose data is a lightmap. It leaves all in full sun. */
skerry_status lightmap_survey(task *t);

/* Casts the shadows of a sun at that bearing from the north and that height, in degrees. It is one
 * quick pass, so it can follow a slider. */
void lightmap_shine(lightmap *map, double bearing, double height);

void lightmap_clear(lightmap *map);

#endif
