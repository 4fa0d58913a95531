#include "tools/materials.h"

/* There is room for all of a world's own besides those that it need not define. */
enum { MOST_OFFERED = 2 * SKERRY_MAX_MATERIALS };

/* The tools that pour remember a choice of their own, after those of the shapes of brush. */
enum { POURED = BRUSH_SHAPES, CHOICES };

static const char *const USUAL[CHOICES] = {
    [DISC] = "sand", [ROAD] = "gravel", [PIXELS] = "rock", [POURED] = "water"};

static guint choice_of(const tool *t)
{
    if (t->takes_loose)
        return POURED;
    return tool_is_for_levels(t) ? PIXELS : t->brush;
}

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

static const skerry_material *find_listed(const skerry_material *list, const char *name)
{
    while (*list->name && g_ascii_strcasecmp(list->name, name) != 0)
        list++;
    return *list->name ? list : NULL;
}

static const skerry_material *find_own(const EdDocument *d, const char *name)
{
    size_t count;
    const skerry_material *own = skerry_world_get_materials(d->world, &count);
    size_t number = find(own, count, name);
    return number < count ? &own[number] : NULL;
}

const skerry_material *materials_find(const EdDocument *d, const char *name)
{
    const skerry_material *own = find_own(d, name);
    return own ? own : find_listed(skerry_loose_materials(), name);
}

GArray *materials_list_loose(const EdDocument *d)
{
    GArray *loose = g_array_new(FALSE, TRUE, sizeof(skerry_material));
    size_t count;
    const skerry_material *own = skerry_world_get_materials(d->world, &count);
    for (const skerry_material *m = skerry_loose_materials(); *m->name; m++)
        if (materials_find(d, m->name)->flow)
            g_array_append_vals(loose, materials_find(d, m->name), 1);
    for (size_t i = 0; i < count; i++)
        if (own[i].flow && !find_listed(skerry_loose_materials(), own[i].name))
            g_array_append_val(loose, own[i]);
    return loose;
}

/* A level in play has only what the world has. An edit may add the stock materials to that, and on
 * the ground also those of the climates. */
static void add_firm(GArray *offered, const EdToolbox *toolbox, guint choice)
{
    const EdDocument *d = toolbox->document;
    skerry_material known[MOST_OFFERED];
    size_t count = skerry_world_list_materials(d->world, choice == DISC || choice == ROAD, known,
                                               G_N_ELEMENTS(known));
    for (size_t i = 0; i < count; i++) {
        bool is_stock = find_listed(skerry_stock_materials(), known[i].name);
        if (!known[i].flow && (choice != PIXELS || find_own(d, known[i].name) ||
                               (is_stock && toolbox->player->levels->is_edited)))
            g_array_append_val(offered, known[i]);
    }
}

GArray *materials_offered(const EdToolbox *toolbox, guint *chosen)
{
    guint choice = choice_of(toolbox_get_tool(toolbox));
    GArray *offered = g_array_new(FALSE, TRUE, sizeof(skerry_material));
    g_array_set_size(offered, choice != PIXELS && choice != POURED);
    if (choice != POURED)
        add_firm(offered, toolbox, choice);
    if (choice == POURED || (choice == PIXELS && toolbox->player->levels->is_edited)) {
        g_autoptr(GArray) loose = materials_list_loose(toolbox->document);
        g_array_append_vals(offered, loose->data, loose->len);
    }
    /* A world may have made solids of all the loose materials. */
    if (!offered->len)
        g_array_set_size(offered, 1);
    /* The chosen one may have been undone. */
    *chosen = find_offered(offered, toolbox->materials[choice]);
    if (*chosen == offered->len)
        *chosen = find_offered(offered, USUAL[choice]);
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
    g_strlcpy(toolbox->materials[choice_of(toolbox_get_tool(toolbox))], name,
              sizeof *toolbox->materials);
    g_signal_emit_by_name(toolbox, "changed");
}

void materials_reset(EdToolbox *toolbox)
{
    for (size_t i = 0; i < CHOICES; i++)
        g_strlcpy(toolbox->materials[i], USUAL[i] ? USUAL[i] : "", sizeof *toolbox->materials);
}

const char *materials_define(EdToolbox *toolbox, const char *old_name, const char *name,
                             const skerry_material *traits)
{
    EdDocument *d = toolbox->document;
    guint chosen;
    g_autoptr(GArray) offered = materials_offered(toolbox, &chosen);
    guint old = old_name ? find_offered(offered, old_name) : offered->len,
          namesake = find_offered(offered, name);
    skerry_material made = *traits;
    if (!*name)
        return "A material needs a name.";
    if (strlen(name) >= sizeof made.name)
        return "That name is too long.";
    /* The world may have one that this tool is not offered. */
    if (namesake < offered->len ? namesake != old : find_own(d, name) != NULL)
        return "That name is taken.";
    if (!made.solid && g_ascii_strcasecmp(name, "rock") == 0)
        return "Rock stays solid. Give this one another name.";
    memset(made.name, 0, sizeof made.name);
    g_strlcpy(made.name, name, sizeof made.name);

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
