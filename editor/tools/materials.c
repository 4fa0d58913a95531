#include "tools/materials.h"

/* There is room for all of a world's own besides those that it need not define. */
enum { MOST_OFFERED = 2 * SKERRY_MAX_MATERIALS };

static const char *const USUAL[BRUSH_SHAPES] = {
    [DISC] = "sand", [ROAD] = "gravel", [PIXELS] = "rock"};

/* Its place among them, or their count. */
static size_t find(const skerry_material *materials, size_t count, const char *name)
{
    size_t i = 0;
    while (i < count && g_ascii_strcasecmp(materials[i].name, name ? name : "") != 0)
        i++;
    return i;
}

static guint find_offered(const GArray *offered, const char *name)
{
    return (guint)find((const void *)offered->data, offered->len, name);
}

GArray *materials_offered(const EdToolbox *toolbox, guint *chosen)
{
    const skerry_world *world = toolbox->document->world;
    brush_shape brush = toolbox_get_tool(toolbox)->brush;
    skerry_material known[MOST_OFFERED];
    const skerry_material *materials = known;
    size_t count;
    /* A level in play has only what the world has, but an edit may add to that. */
    if (brush == PIXELS && !toolbox->player->levels->is_edited) {
        materials = skerry_world_get_materials(world, &count) + SKERRY_ROCK;
        count -= SKERRY_ROCK;
    } else {
        count = skerry_world_list_materials(world, brush == DISC || brush == ROAD, known,
                                            G_N_ELEMENTS(known));
    }
    GArray *offered = g_array_new(FALSE, TRUE, sizeof *materials);
    g_array_set_size(offered, brush != PIXELS);
    g_array_append_vals(offered, materials, (guint)count);
    /* The chosen one may have been undone. */
    *chosen = find_offered(offered, toolbox->materials[brush]);
    if (*chosen == offered->len)
        *chosen = find_offered(offered, USUAL[brush]);
    if (*chosen == offered->len)
        *chosen = 0;
    return offered;
}

skerry_material materials_get_chosen(const EdToolbox *toolbox)
{
    guint chosen;
    g_autoptr(GArray) offered = materials_offered(toolbox, &chosen);
    return g_array_index(offered, skerry_material, chosen);
}

void materials_choose(EdToolbox *toolbox, const char *name)
{
    g_strlcpy(toolbox->materials[toolbox_get_tool(toolbox)->brush], name,
              sizeof *toolbox->materials);
    g_signal_emit_by_name(toolbox, "changed");
}

void materials_reset(EdToolbox *toolbox)
{
    for (size_t i = 0; i < BRUSH_SHAPES; i++)
        g_strlcpy(toolbox->materials[i], USUAL[i] ? USUAL[i] : "", sizeof *toolbox->materials);
}

const char *materials_define(EdToolbox *toolbox, const char *old_name, const char *name,
                             const guint8 color[3])
{
    EdDocument *d = toolbox->document;
    guint chosen;
    g_autoptr(GArray) offered = materials_offered(toolbox, &chosen);
    guint old = old_name ? find_offered(offered, old_name) : offered->len,
          namesake = find_offered(offered, name);
    skerry_material made = old < offered->len ? g_array_index(offered, skerry_material, old)
                                              : skerry_material_defaults(true);
    if (!*name)
        return "A material needs a name.";
    if (strlen(name) >= sizeof made.name)
        return "That name is too long.";
    if ((namesake < offered->len && namesake != old) || g_ascii_strcasecmp(name, "air") == 0)
        return "That name is taken.";
    memset(made.name, 0, sizeof made.name);
    g_strlcpy(made.name, name, sizeof made.name);
    memcpy(made.color, color, sizeof made.color);

    /* Rock, and one that nothing is made of yet, stay: the new name is then for a copy. */
    size_t count;
    const skerry_material *own = skerry_world_get_materials(d->world, &count);
    size_t number = find(own, count, old_name);
    skerry_edit edit = skerry_edit_defaults(SKERRY_TOOL_MATERIAL);
    edit.definition = &made;
    edit.old_name = number > SKERRY_ROCK && number < count ? old_name : NULL;
    document_edit_alone(d, &edit);
    materials_choose(toolbox, name);
    return NULL;
}
