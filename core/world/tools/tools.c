/* The table of tools, and the way of an edit to its tool. */
#include "support/options/json.h"
#include "world/tools/tool.h"

#define TOOL_ROWS(ROW)                                                                             \
    ROW(SKERRY_TOOL_RAISE, sk_raise_tool)                                                          \
    ROW(SKERRY_TOOL_LOWER, sk_lower_tool)                                                          \
    ROW(SKERRY_TOOL_SMOOTH, sk_smooth_tool)                                                        \
    ROW(SKERRY_TOOL_FLATTEN, sk_flatten_tool)                                                      \
    ROW(SKERRY_TOOL_ERODE, sk_erode_tool)                                                          \
    ROW(SKERRY_TOOL_DIG, sk_dig_tool)                                                              \
    ROW(SKERRY_TOOL_FILL, sk_fill_tool)                                                            \
    ROW(SKERRY_TOOL_PAINT, sk_paint_tool)                                                          \
    ROW(SKERRY_TOOL_ERASE, sk_erase_tool)                                                          \
    ROW(SKERRY_TOOL_SETTINGS, sk_settings_tool)                                                    \
    ROW(SKERRY_TOOL_MATERIAL, sk_material_tool)                                                    \
    ROW(SKERRY_TOOL_LEVEL, sk_level_tool)                                                          \
    ROW(SKERRY_TOOL_COVER, sk_cover_tool)                                                          \
    ROW(SKERRY_TOOL_STAMP, sk_stamp_tool)                                                          \
    ROW(SKERRY_TOOL_PATH, sk_path_tool)                                                            \
    ROW(SKERRY_TOOL_TERRACE, sk_terrace_tool)                                                      \
    ROW(SKERRY_TOOL_ROUGHEN, sk_roughen_tool)                                                      \
    ROW(SKERRY_TOOL_LANDSCAPE, sk_landscape_tool)                                                  \
    ROW(SKERRY_TOOL_SCAN, sk_scan_tool)                                                            \
    ROW(SKERRY_TOOL_REPLACE, sk_replace_tool)                                                      \
    ROW(SKERRY_TOOL_LINE, sk_line_tool)                                                            \
    ROW(SKERRY_TOOL_RECTANGLE, sk_rectangle_tool)                                                  \
    ROW(SKERRY_TOOL_ELLIPSE, sk_ellipse_tool)                                                      \
    ROW(SKERRY_TOOL_FLOOD, sk_flood_tool)                                                          \
    ROW(SKERRY_TOOL_SETUP, sk_setup_tool)

#define DECLARATION(id, tool) extern const sk_tool tool;
#define ADDRESS(id, tool) [id] = &(tool),
TOOL_ROWS(DECLARATION)
static const sk_tool *const TOOLS[] = {TOOL_ROWS(ADDRESS)};
_Static_assert(SK_COUNT(TOOLS) <= SK_MOST_TOOLS, "scripts list the tools in an array");

const sk_tool *sk_tool_at(size_t index)
{
    return index < SK_COUNT(TOOLS) ? TOOLS[index] : NULL;
}

const skerry_tool_info *skerry_tool_get_info(skerry_tool tool)
{
    return sk_tool_at(tool) ? &TOOLS[tool]->about : NULL;
}

bool skerry_tool_suits(skerry_tool tool, const skerry_world *world)
{
    const sk_tool *row = sk_tool_at(tool);
    if (!row || (row->refusal && row->refusal(world)))
        return false;
    return row->apply || sk_world_count_levels(world);
}

skerry_edit skerry_edit_defaults(skerry_tool tool)
{
    /* These two hold for every tool, so that a caller can change an edit's tool afterwards. */
    skerry_edit edit = {tool, .strength = 1, .height = NAN, .settings = skerry_world_defaults()};
    if (sk_tool_at(tool) && TOOLS[tool]->about.parameters)
        sk_set_defaults(TOOLS[tool]->about.parameters, &edit);
    return edit;
}

static skerry_status check_stroke(const sk_tool *tool, const skerry_edit *edit, skerry_error *error)
{
    if (!edit->points || !edit->point_count)
        return sk_fail_argument(error, "a stroke needs \"points\"");
    for (size_t i = 0; i < 3 * edit->point_count; i++)
        if (!(fabs(edit->points[i]) <= SK_FARTHEST))
            return sk_fail_argument(error, "a stroke's \"points\" must be from -1e15 to 1e15");
    if (skerry_option_find(tool->about.parameters, "radius") &&
        !(edit->radius >= 1 / SK_FARTHEST && edit->radius <= SK_FARTHEST))
        return sk_fail_argument(error, "a stroke's \"radius\" must be above 0, and at most 1e15");
    return sk_check_keys(tool->about.parameters, edit,
                         &(sk_blame){SKERRY_ERROR_ARGUMENT, .error = error});
}

static skerry_status use_tool(sk_editing *editing)
{
    const skerry_edit *edit = editing->edit;
    const sk_tool *tool = sk_tool_at(edit->tool);
    if (!tool)
        return sk_fail_argument(editing->error, "the tool is none of its enum's values");
    editing->writes = tool->writes;
    if (tool->about.coordinates)
        SK_TRY(check_stroke(tool, edit, editing->error));
    if (sk_is_on_level(tool, edit))
        return tool->apply_to_level(editing);
    const char *refusal = tool->refusal ? tool->refusal(editing->world) : NULL;
    return refusal ? sk_fail_argument(editing->error, "%s", refusal) : tool->apply(editing);
}

skerry_status skerry_world_apply(skerry_world *world, const skerry_edit *edit,
                                 skerry_change **change, skerry_error *error)
{
    sk_editing e = {world, edit, .change = malloc(sizeof *e.change), .error = error};
    if (change)
        *change = NULL;
    if (!e.change)
        return sk_fail_memory(error, sk_world_name(world));
    *e.change = (skerry_change){
        .world = world->identity, .state = world->state, .other_state = world->state};
    skerry_status status = use_tool(&e);
    free(e.kept.slots);
    if (status == SKERRY_OK)
        sk_change_finish(e.change, world);
    else
        sk_change_swap(e.change, world);
    if (status == SKERRY_OK && change)
        *change = e.change;
    else
        skerry_change_free(e.change);
    return status;
}
