/* The stored form of levels: a PNG of each one's materials, and perhaps one of its colours. And
 * that of the opening, which names one. */
#include "formats/world/form.h"
#include "support/text.h"

#include <stdio.h>

typedef struct entry_name {
    char text[48];
} entry_name;

static entry_name level_entry(size_t number, bool colors)
{
    entry_name name;
    snprintf(name.text, sizeof name.text, "levels/%zu%s.png", number + 1, colors ? "-colors" : "");
    return name;
}

static json_t *describe_levels(const skerry_world *world)
{
    const sk_levels *levels = sk_world_levels(world);
    json_t *list = json_array();
    for (size_t i = 0; i < levels->count; i++) {
        const sk_level *level = levels->items[i];
        size_t number = json_array_size(list);
        if (level && json_array_append_new(
                         list, json_pack("{s:s, s:s, s:s*, s:s*}", "name", level->name, "materials",
                                         level_entry(number, false).text, "colors",
                                         level->colors ? level_entry(number, true).text : NULL,
                                         "setup", level->setup)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static skerry_status add_picture(sk_archive *archive, const sk_level *level, size_t number,
                                 bool colors, skerry_error *error)
{
    sk_picture picture = {level->width,
                          level->height,
                          colors ? 3 : 1,
                          false,
                          -1,
                          colors ? (void *)level->colors : level->materials};
    void *bytes;
    size_t count;
    SK_TRY(sk_archive_spend(archive, picture.width * picture.height * picture.channels, error));
    SK_TRY(sk_png_encode(&picture, archive->job, &bytes, &count, error));
    return sk_archive_add(archive, level_entry(number, colors).text, "",
                          sk_archive_keep(archive, bytes), count, error);
}

static skerry_status add_levels(const skerry_world *world, sk_archive *archive, skerry_error *error)
{
    const sk_levels *levels = sk_world_levels(world);
    for (size_t i = 0, number = 0; i < levels->count; i++) {
        const sk_level *level = levels->items[i];
        if (!level)
            continue;
        SK_TRY(add_picture(archive, level, number, false, error));
        if (level->colors)
            SK_TRY(add_picture(archive, level, number, true, error));
        number++;
    }
    return SKERRY_OK;
}

static skerry_status read_level(sk_world_reader *r, json_t *object)
{
    const char *name, *materials_entry, *colors_entry = NULL, *setup = NULL;
    size_t slot;
    SK_UNPACK(r, object, "levels", "{s:s, s:s, s?s, s?s}", "name", &name, "materials",
              &materials_entry, "colors", &colors_entry, "setup", &setup);
    if (!sk_is_plain_name(name, SK_LONGEST_LEVEL_NAME) ||
        sk_world_find_level(r->world, name, &slot, NULL) == SKERRY_OK)
        return sk_damaged(r, "world.json", "each level needs a printable name of its own");
    sk_levels *levels = sk_world_levels(r->world);
    sk_level *level = sk_array_reserve(levels, 1) ? malloc(sizeof *level) : NULL;
    if (!level)
        return sk_fail_memory(r->error, r->archive.path);
    sk_picture materials, colors = {0};
    skerry_status status = sk_read_png_entry(&r->archive, materials_entry, 1, &materials, r->error);
    if (status == SKERRY_OK && colors_entry)
        status = sk_read_png_entry(&r->archive, colors_entry, 3, &colors, r->error);
    /* The world takes the pixels whatever happened, and so frees them after a failure. */
    *level = (sk_level){sk_span_copy(sk_span_of(name)),
                        materials.width,
                        materials.height,
                        materials.pixels,
                        colors.pixels,
                        setup ? sk_span_copy(sk_span_of(setup)) : NULL};
    levels->items[levels->count++] = level;
    SK_TRY(status);
    if ((colors_entry && (colors.width != level->width || colors.height != level->height)) ||
        !sk_world_has_materials(r->world, level->materials, level->width * level->height))
        return sk_damaged(
            r, name, "its two pictures differ in size, or it has a material that is not listed");
    return level->name && (level->setup || !setup) ? SKERRY_OK
                                                   : sk_fail_memory(r->error, r->archive.path);
}

static skerry_status read_levels(sk_world_reader *r, json_t *list)
{
    if (list && !json_is_array(list))
        return sk_damaged(r, "world.json", "it must have its levels in a list");
    for (size_t i = 0; i < json_array_size(list); i++)
        SK_TRY(read_level(r, json_array_get(list, i)));
    return SKERRY_OK;
}

static int version_of_levels(const skerry_world *world)
{
    const sk_levels *levels = sk_world_levels(world);
    for (size_t i = 0; i < levels->count; i++)
        if (levels->items[i] && levels->items[i]->setup)
            return 2;
    return 1;
}

const sk_stored_form sk_levels_form = {SK_LAYER_LEVELS, describe_levels, add_levels, read_levels,
                                       version_of_levels};

static int version_of_opening(const skerry_world *world)
{
    skerry_world_opening opening = skerry_world_get_opening(world);
    return opening.level || opening.only_levels ? 2 : 1;
}

static json_t *describe_opening(const skerry_world *world)
{
    skerry_world_opening opening = skerry_world_get_opening(world);
    return version_of_opening(world) == 1 ? json_null()
                                          : json_pack("{s:s*, s:b}", "level", opening.level,
                                                      "only_levels", opening.only_levels);
}

static skerry_status read_opening(sk_world_reader *r, json_t *object)
{
    const char *level = NULL;
    int only_levels = false;
    if (object)
        SK_UNPACK(r, object, "opening", "{s?s, s?b}", "level", &level, "only_levels", &only_levels);
    skerry_world_set_opening(r->world, (skerry_world_opening){level, only_levels});
    return SKERRY_OK;
}

const sk_stored_form sk_opening_form = {SK_LAYER_OPENING, describe_opening, NULL, read_opening,
                                        version_of_opening};
