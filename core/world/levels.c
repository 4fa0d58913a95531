/* A world's named levels. */
#include "text/text.h"
#include "world/world.h"

#include <stdio.h>

sk_level *sk_level_create(const char *name, size_t width, size_t height, bool has_colors)
{
    sk_level *level = malloc(sizeof *level);
    if (!level)
        return NULL;
    *level = (sk_level){sk_span_copy(sk_span_of(name)), width, height, malloc(width * height),
                        has_colors ? malloc(width * height * sizeof(sk_rgb)) : NULL};
    if (level->name && level->materials && (level->colors || !has_colors))
        return level;
    sk_level_free(level);
    return NULL;
}

void sk_level_free(sk_level *level)
{
    if (!level)
        return;
    free(level->name);
    free(level->materials);
    free(level->colors);
    free(level);
}

const char *skerry_world_level_name(const skerry_world *world, size_t index)
{
    for (size_t i = 0; i < world->levels.count; i++)
        if (world->levels.items[i] && index-- == 0)
            return world->levels.items[i]->name;
    return NULL;
}

skerry_status sk_world_find_level(const skerry_world *world, const char *name, size_t *slot,
                                  skerry_error *error)
{
    char names[400] = "";
    size_t count = 0;
    for (size_t i = 0; i < world->levels.count; i++) {
        const sk_level *level = world->levels.items[i];
        if (!level)
            continue;
        *slot = i;
        if (name && sk_span_is(sk_span_of(level->name), name))
            return SKERRY_OK;
        size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s\"%s\"", count++ ? ", " : "",
                 level->name);
    }
    if (!count)
        return sk_fail_input(error, world->base->name,
                             "it has no level; cut one with skerry slice and --layer");
    if (!name)
        return count == 1 ? SKERRY_OK
                          : sk_fail(error, SKERRY_ERROR_ARGUMENT, world->base->name,
                                    "pick one of its levels with --layer: %s", names);
    return sk_fail_input(error, world->base->name, "it has no level \"%.60s\"; --layer takes %s",
                         name, names);
}

static skerry_status fill_blank(const skerry_world *world, skerry_grid *level, size_t width,
                                size_t height, bool has_colors, skerry_error *error)
{
    skerry_layout layout = skerry_layout_make(width, height, 1, SKERRY_U8);
    void *pixels;
    level->kind = SKERRY_GRID_LEVEL;
    level->is_from_world = true;
    level->materials = malloc(sizeof *level->materials);
    level->colors = has_colors ? sk_allocate_large(width * height, sizeof(sk_rgb)) : NULL;
    if (!level->materials || (has_colors && !level->colors))
        return sk_fail_memory(error, world->base->name);
    *level->materials = world->materials;
    return sk_field_create(&layout, world->base->name, &level->field, &pixels, error);
}

skerry_status sk_world_blank_level(const skerry_world *world, size_t width, size_t height,
                                   bool has_colors, skerry_grid **level, skerry_error *error)
{
    *level = sk_grid_create();
    if (!*level)
        return sk_fail_memory(error, world->base->name);
    return sk_grid_keep_if(fill_blank(world, *level, width, height, has_colors, error), level);
}

skerry_status skerry_world_copy_level(const skerry_world *world, const char *name,
                                      skerry_grid **level, skerry_error *error)
{
    size_t slot = 0;
    *level = NULL;
    SK_TRY(sk_world_find_level(world, name, &slot, error));
    const sk_level *own = world->levels.items[slot];
    SK_TRY(sk_world_blank_level(world, own->width, own->height, own->colors, level, error));
    memcpy(sk_field_owned_samples((*level)->field), own->materials, own->width * own->height);
    if (own->colors)
        memcpy((*level)->colors, own->colors, own->width * own->height * sizeof(sk_rgb));
    return SKERRY_OK;
}
