/* Storing a level in a world, and giving it a setup. */
#include "support/text.h"
#include "world/tools/tool.h"

#include <jansson.h>

/* A material that the world has by that name already stays as the world has it. */
static skerry_status copy_level(sk_editing *e, const sk_bitmap *bitmap, sk_level **level)
{
    const size_t *dims = bitmap->field->layout.dims;
    uint8_t ours[SKERRY_MAX_MATERIALS] = {SKERRY_AIR};
    for (size_t i = SKERRY_ROCK; i < bitmap->materials.count; i++)
        SK_TRY(sk_define_material(e, &bitmap->materials.items[i], false, &ours[i]));
    *level = sk_level_create(e->edit->layer, dims[0], dims[1], bitmap->colors, bitmap->setup);
    if (!*level)
        return sk_fail_memory(e->error, sk_world_name(e->world));
    for (size_t i = 0; i < dims[0] * dims[1]; i++)
        (*level)->materials[i] = ours[((const uint8_t *)bitmap->field->samples)[i]];
    if (bitmap->colors)
        memcpy((*level)->colors, bitmap->colors, dims[0] * dims[1] * sizeof(sk_rgb));
    return SKERRY_OK;
}

static skerry_status store_level(sk_editing *editing)
{
    const skerry_edit *edit = editing->edit;
    size_t slot = 0;
    if (!edit->layer || !sk_is_plain_name(edit->layer, SK_LONGEST_LEVEL_NAME))
        return sk_fail_argument(editing->error,
                                "`layer` needs a name of 1 to %d bytes of printable UTF-8",
                                SK_LONGEST_LEVEL_NAME);
    skerry_status found = sk_world_find_level(editing->world, edit->layer, &slot,
                                              edit->level ? NULL : editing->error);
    if (!edit->level)
        return found == SKERRY_OK ? sk_replace_level(editing, slot, NULL) : found;
    const sk_bitmap *bitmap = sk_grid_bitmap(edit->level);
    const size_t *dims = sk_grid_field(edit->level)->layout.dims;
    if (!bitmap || sk_max(dims[0], dims[1]) > SKERRY_MAX_LEVEL_SIDE)
        return sk_fail_input(editing->error, sk_grid_field(edit->level)->name,
                             "it is no level of up to %d pixels a side", SKERRY_MAX_LEVEL_SIDE);
    sk_level *level;
    SK_TRY(copy_level(editing, bitmap, &level));
    return sk_replace_level(
        editing, found == SKERRY_OK ? slot : sk_world_levels(editing->world)->count, level);
}

const sk_tool sk_level_tool = {{SKERRY_TOOL_LEVEL, "level", "Level",
                                "Store a level in the world, or remove one.",
                                .opposite = SKERRY_TOOL_LEVEL},
                               SK_LAYER_BIT(SK_LAYER_LEVELS) | SK_LAYER_BIT(SK_LAYER_MATERIALS),
                               .apply = store_level};

/* What the setup says is checked by those who read it. */
static skerry_status set_up_level(sk_editing *editing)
{
    const char *setup = editing->edit->setup;
    size_t slot = 0;
    SK_TRY(sk_world_find_level(editing->world, editing->edit->layer, &slot, editing->error));
    json_t *root = setup ? json_loads(setup, JSON_REJECT_DUPLICATES, NULL) : NULL;
    bool is_object = json_is_object(root);
    json_decref(root);
    if (setup && !is_object)
        return sk_fail_argument(editing->error, "a level's setup must be a JSON object, in { }");
    char *copy = setup ? sk_span_copy(sk_span_of(setup)) : NULL;
    if (setup && !copy)
        return sk_fail_memory(editing->error, sk_world_name(editing->world));
    return sk_replace_setup(editing, sk_world_levels(editing->world)->items[slot], copy);
}

const sk_tool sk_setup_tool = {{SKERRY_TOOL_SETUP, "setup", "Setup",
                                "Set a level's physics, and what is placed in it.",
                                .opposite = SKERRY_TOOL_SETUP},
                               SK_LAYER_BIT(SK_LAYER_LEVELS),
                               .apply_to_level = set_up_level};
