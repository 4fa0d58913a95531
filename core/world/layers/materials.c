/* The table of materials, which the other layers index. */
#include "terrain/landscape/climates.h"
#include "world/layers/layers.h"

static void init_materials(void *state)
{
    sk_materials_reset(state);
}

const sk_layer sk_materials_layer = {"materials", sizeof(sk_materials), SK_ANY_GROUND,
                                     .init = init_materials, .region = {.materials = true}};

const sk_materials *sk_world_materials(const skerry_world *world)
{
    return sk_layer_state(world, SK_LAYER_MATERIALS);
}

const skerry_material *skerry_world_get_materials(const skerry_world *world, size_t *count)
{
    *count = sk_world_materials(world)->count;
    return sk_world_materials(world)->items;
}

skerry_status sk_define_material(sk_editing *editing, const skerry_material *definition,
                                 bool replaces, uint8_t *material)
{
    sk_materials *table = sk_layer_state(editing->world, SK_LAYER_MATERIALS);
    SK_TRY(sk_check_material(definition, editing->error));
    int found = sk_materials_find(table, definition->name);
    *material = (uint8_t)(found < 0 ? table->count : (size_t)found);
    if (found >= 0 && !replaces)
        return SKERRY_OK;
    if (found == SKERRY_AIR || (found == SKERRY_ROCK && !definition->solid))
        return sk_fail_argument(editing->error, "air cannot be redefined, and rock stays solid");
    if (found < 0 && table->count == SKERRY_MAX_MATERIALS)
        return sk_fail_limit(editing->error, sk_world_name(editing->world),
                             "a world holds at most %d materials", SKERRY_MAX_MATERIALS);
    SK_TRY(sk_keep_state(editing, SK_LAYER_MATERIALS));
    table->items[*material] = *definition;
    table->count += found < 0;
    return SKERRY_OK;
}

skerry_status sk_use_material(sk_editing *editing, uint8_t otherwise, uint8_t *material)
{
    const char *name = editing->edit->material;
    *material = otherwise;
    if (!name)
        return SKERRY_OK;
    skerry_material named;
    sk_find_cover_material(name, &named);
    if (strlen(name) >= sizeof named.name)
        return sk_fail_argument(editing->error, "a material's name has at most %zu bytes",
                                sizeof named.name - 1);
    return sk_define_material(editing, &named, false, material);
}
