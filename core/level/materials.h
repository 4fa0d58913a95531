/* A level's materials, and the file that lists them. */
#ifndef SK_LEVEL_MATERIALS_H
#define SK_LEVEL_MATERIALS_H

#include "base/error.h"

#include <skerry/level.h>

typedef uint8_t sk_rgb[3];

typedef struct sk_materials {
    size_t count;
    skerry_material items[SKERRY_MAX_MATERIALS];
} sk_materials;

/* Air and rock. */
void sk_materials_reset(sk_materials *materials);

/* In any letter case; -1 if none has the name. */
int sk_materials_find(const sk_materials *materials, const char *name);

/* Air and rock, and then those of the file unless `path` is NULL. */
skerry_status sk_materials_load(sk_materials *materials, const char *path, skerry_error *error);

#endif
