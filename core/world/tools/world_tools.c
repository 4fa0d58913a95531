/* The tools that alter the settings and the materials. They take no stroke. */
#include "support/text.h"
#include "world/landscape.h"
#include "world/scan.h"
#include "world/tools/tool.h"

static skerry_status change_settings(sk_editing *editing)
{
    skerry_world *world = editing->world;
    skerry_world_settings settings = editing->edit->settings;
    SK_TRY(sk_ground_of(world)->settle(world, &settings, &SK_PLAIN_JOB, editing->error));
    SK_TRY(sk_keep_state(editing, SK_LAYER_SETTINGS));
    SK_TRY(sk_keep_state(editing, SK_LAYER_SEA));
    sk_store_settings(world, &settings);
    return SKERRY_OK;
}

const sk_tool sk_settings_tool = {{SKERRY_TOOL_SETTINGS, "settings", "Settings",
                                   "Set the sea level and the world's other settings.",
                                   .opposite = SKERRY_TOOL_SETTINGS},
                                  SK_LAYER_BIT(SK_LAYER_SETTINGS) | SK_LAYER_BIT(SK_LAYER_SEA),
                                  .apply = change_settings};

static skerry_status change_scan(sk_editing *editing)
{
    const skerry_scan *scan = editing->edit->scan;
    if (!scan)
        return sk_fail_argument(editing->error, "the scan tool has no settings");
    SK_TRY(sk_keep_state(editing, SK_LAYER_SETTINGS));
    SK_TRY(sk_keep_state(editing, SK_LAYER_SCAN));
    SK_TRY(sk_store_scan(editing->world, scan, editing->error));
    skerry_world_settings settings = sk_world_settings(editing->world);
    settings.level = scan->levels[0];
    sk_store_settings(editing->world, &settings);
    return SKERRY_OK;
}

static const char *refuse_scan(const skerry_world *world)
{
    return world->layers[SK_LAYER_SCAN] ? NULL : "only a volume has levels, labels and cleaning";
}

const sk_tool sk_scan_tool = {{SKERRY_TOOL_SCAN, "scan", "Scan",
                               "Set a volume's levels or labels, and how its mesh is cleaned.",
                               .opposite = SKERRY_TOOL_SCAN},
                              SK_LAYER_BIT(SK_LAYER_SETTINGS) | SK_LAYER_BIT(SK_LAYER_SCAN),
                              refuse_scan,
                              .apply = change_scan};

static skerry_status rename_in_rules(sk_editing *editing, const char *old_name, const char *name)
{
    for (size_t i = 0; i < sk_world_landscape(editing->world)->rule_count; i++) {
        if (!sk_span_is(sk_span_of(old_name),
                        sk_world_landscape(editing->world)->rules[i].material))
            continue;
        SK_TRY(sk_keep_state(editing, SK_LAYER_LANDSCAPE));
        skerry_landscape *own = sk_layer_state(editing->world, SK_LAYER_LANDSCAPE);
        memcpy(own->rules[i].material, skerry_cover_rule_for(name).material,
               sizeof own->rules[i].material);
    }
    return SKERRY_OK;
}

/* Paint and pixels hold a material's number, so only the cover's rules and setups need telling. */
static skerry_status rename_material(sk_editing *editing, const char *old_name,
                                     const skerry_material *definition)
{
    sk_materials *table = sk_layer_state(editing->world, SK_LAYER_MATERIALS);
    SK_TRY(sk_check_material(definition, editing->error));
    int found = sk_materials_find(table, old_name),
        namesake = sk_materials_find(table, definition->name);
    if (found <= SKERRY_ROCK)
        return sk_fail_argument(editing->error,
                                "\"%.60s\" is no material of this world's that can be renamed",
                                old_name);
    if (namesake >= 0 && namesake != found)
        return sk_fail_argument(editing->error, "there is a material \"%s\" already",
                                definition->name);
    SK_TRY(rename_in_rules(editing, old_name, definition->name));
    SK_TRY(sk_rename_in_setups(editing, old_name, definition->name));
    SK_TRY(sk_keep_state(editing, SK_LAYER_MATERIALS));
    table->items[found] = *definition;
    return SKERRY_OK;
}

static skerry_status define_material(sk_editing *editing)
{
    uint8_t material;
    if (!editing->edit->definition)
        return sk_fail_argument(editing->error, "the material tool has no definition");
    if (editing->edit->old_name)
        return rename_material(editing, editing->edit->old_name, editing->edit->definition);
    return sk_define_material(editing, editing->edit->definition, true, &material);
}

const sk_tool sk_material_tool = {
    {SKERRY_TOOL_MATERIAL, "material", "Material", "Add a material, or redefine or rename one.",
     .opposite = SKERRY_TOOL_MATERIAL},
    SK_LAYER_BIT(SK_LAYER_MATERIALS) | SK_LAYER_BIT(SK_LAYER_LANDSCAPE) |
        SK_LAYER_BIT(SK_LAYER_LEVELS),
    .apply = define_material};
