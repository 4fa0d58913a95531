#include "panels/tools.h"

#include "document/stroke.h"
#include "physics/level_tools.h"
#include "physics/sources.h"
#include "views/canvas.h"
#include "widgets.h"

#include <math.h>

/* The buttons' ids, in the order of skerry_tool, and then those that edit nothing. */
static const char *const TOOL_IDS[] = {"raise", "lower", "smooth", "flatten", "erode",
                                       "dig",   "fill",  "paint",  "move",    "section"};

enum { MOVE = SKERRY_TOOL_PAINT + 1, SECTION, TOOLS };
enum { LARGEST_DISC = 128, LARGEST_BALL = 40 };

struct tools {
    int chosen[2]; /* In the Map view, and in the Surface view. */
    stroke stroke;
    bool is_cutting;
    double section[2][2];
};

static int *tool_in_hand(const editor *e)
{
    return &e->tools->chosen[editor_view(e) == VIEW_SURFACE];
}

bool tools_have_brush(const editor *e)
{
    return shows_physics(e) || *tool_in_hand(e) != MOVE;
}

bool tools_are_solid(const editor *e)
{
    return *tool_in_hand(e) >= SKERRY_TOOL_DIG && *tool_in_hand(e) < MOVE;
}

static const char *size_id(const editor *e)
{
    return shows_physics(e) ? "level_brush" : tools_are_solid(e) ? "ball_size" : "disc_size";
}

double tools_radius(const editor *e)
{
    return *tool_in_hand(e) == SECTION ? 0
                                       : value_of(e, size_id(e)) * document_cell(e->document, 1);
}

/* Ctrl inverts, and Shift smooths. */
static brush brush_in_hand(const editor *e, GdkModifierType modifiers)
{
    static const skerry_tool INVERSES[] = {
        SKERRY_TOOL_LOWER, SKERRY_TOOL_RAISE, SKERRY_TOOL_SMOOTH, SKERRY_TOOL_FLATTEN,
        SKERRY_TOOL_ERODE, SKERRY_TOOL_FILL,  SKERRY_TOOL_DIG,    SKERRY_TOOL_PAINT};
    brush b = {(skerry_tool)*tool_in_hand(e), tools_radius(e), value_of(e, "strength") / 100, NULL};
    bool inverts = modifiers & GDK_CONTROL_MASK;
    guint material = choice_of(e, "material");
    b.tool = modifiers & GDK_SHIFT_MASK && !tools_are_solid(e) ? SKERRY_TOOL_SMOOTH
             : inverts ? INVERSES[MIN(b.tool, SKERRY_TOOL_PAINT)]
                       : b.tool;
    if (material && !e->document->is_volume && !(inverts && b.tool == SKERRY_TOOL_PAINT))
        b.material = gtk_string_list_get_string(widget(e, "materials"), material);
    return b;
}

bool tools_are_cutting(const editor *e)
{
    return e->tools->is_cutting;
}

static void cut_to(struct tools *t, const double point[3])
{
    for (int end = t->is_cutting; end < 2; end++)
        memcpy(t->section[end], point, sizeof t->section[end]);
    t->is_cutting = true;
}

/* A click cuts nothing. */
static void end_cut(editor *e)
{
    const double *from = e->tools->section[0], *to = e->tools->section[1];
    bool was_cutting = e->tools->is_cutting;
    e->tools->is_cutting = false;
    if (was_cutting && hypot(to[0] - from[0], to[1] - from[1]) > document_cell(e->document, 1))
        add_section(e, from, to);
}

void tools_take_section(editor *e)
{
    editor_show_view(e, VIEW_MAP);
    gtk_toggle_button_set_active(widget(e, "section"), TRUE);
}

void tools_stroke_to(editor *e, const double point[3], GdkModifierType modifiers)
{
    if (shows_physics(e))
        level_tools_stroke_to(e, point, modifiers);
    else if (*tool_in_hand(e) == SECTION)
        cut_to(e->tools, point);
    else if (tools_have_brush(e))
        stroke_to(&e->tools->stroke, e->document, brush_in_hand(e, modifiers), point);
}

void tools_dwell(editor *e, GdkModifierType modifiers)
{
    if (e->tools->stroke.is_begun)
        stroke_dwell(&e->tools->stroke, e->document, brush_in_hand(e, modifiers));
}

void tools_end_stroke(editor *e)
{
    stroke_end(&e->tools->stroke, e->document);
    level_tools_end_stroke(e);
    end_cut(e);
}

static void scale_size(editor *e, double factor)
{
    double size = value_of(e, size_id(e));
    gtk_adjustment_set_value(widget(e, size_id(e)),
                             factor > 1 ? ceil(size * factor) : floor(size * factor));
}

void tools_shrink(editor *e)
{
    scale_size(e, 1 / 1.2);
}

void tools_grow(editor *e)
{
    scale_size(e, 1.2);
}

void tools_weaken(editor *e)
{
    gtk_adjustment_set_value(widget(e, "strength"), value_of(e, "strength") - 10);
}

void tools_strengthen(editor *e)
{
    gtk_adjustment_set_value(widget(e, "strength"), value_of(e, "strength") + 10);
}

static bool is_offered(const editor *e, int tool)
{
    const document *d = e->document;
    bool in_surface = editor_view(e) == VIEW_SURFACE;
    if (tool == SECTION)
        return !in_surface && !d->is_volume;
    if (tool <= SKERRY_TOOL_ERODE)
        return !d->is_volume;
    return tool == MOVE || (in_surface && !d->info.settings.planet && !d->is_voxels &&
                            !(d->is_volume && tool == SKERRY_TOOL_PAINT));
}

static void show_tools(editor *e)
{
    int *chosen = tool_in_hand(e);
    *chosen = is_offered(e, *chosen) ? *chosen : MOVE;
    for (int tool = 0; tool < TOOLS; tool++)
        show_if(e, TOOL_IDS[tool], is_offered(e, tool));
    gtk_toggle_button_set_active(widget(e, TOOL_IDS[*chosen]), TRUE);
    show_if(e, "world_tools", !shows_physics(e));
    show_if(e, "disc_options", *chosen <= SKERRY_TOOL_ERODE);
    show_if(e, "ball_options", tools_are_solid(e));
    show_if(e, "material_options",
            tools_are_solid(e) && *chosen != SKERRY_TOOL_DIG && !e->document->is_volume);
    set_label(e, "tool_hint", "%s", gtk_widget_get_tooltip_text(widget(e, TOOL_IDS[*chosen])));
}

static void take_tool(editor *e, GtkToggleButton *button)
{
    if (e->is_syncing || !gtk_toggle_button_get_active(button))
        return;
    canvas_end_stroke(e);
    for (int tool = 0; tool < TOOLS; tool++)
        if (button == widget(e, TOOL_IDS[tool]))
            *tool_in_hand(e) = tool;
    if (*tool_in_hand(e) == SKERRY_TOOL_PAINT && !choice_of(e, "material"))
        choose(e, "material", 2);
    show_tools(e);
    canvas_redraw(e);
}

static void offer_material(GtkStringList *list, const char *name)
{
    for (guint i = 0; i < list_length(list); i++)
        if (g_ascii_strcasecmp(gtk_string_list_get_string(list, i), name) == 0)
            return;
    gtk_string_list_append(list, name);
}

void offer_materials(GtkStringList *list, const document *d, bool with_stock)
{
    size_t count;
    const skerry_material *own = skerry_world_get_materials(d->world, &count);
    offer_material(list, own[SKERRY_ROCK].name);
    for (const skerry_material *stock = skerry_stock_materials(); with_stock && stock->name[0];
         stock++)
        offer_material(list, stock->name);
    for (size_t i = SKERRY_ROCK; i < count; i++)
        offer_material(list, own[i].name);
}

static void start_afresh(editor *e)
{
    GtkStringList *list = widget(e, "materials");
    const size_t *dims = e->document->layout.dims;
    shorten_list(list, 1);
    offer_materials(list, e->document, true);
    double side = (double)MIN(dims[0], dims[1]);
    gtk_adjustment_configure(widget(e, "disc_size"), CLAMP(round(side / 16), 3, 64), 1,
                             LARGEST_DISC, 1, 8, 0);
    gtk_adjustment_configure(widget(e, "ball_size"), CLAMP(round(side / 40), 2, 12), 1,
                             LARGEST_BALL, 1, 4, 0);
    *e->tools = (struct tools){.chosen = {SKERRY_TOOL_RAISE, MOVE}};
}

static void follow(editor *e, const skerry_region *region)
{
    if (!region)
        start_afresh(e);
    show_tools(e);
}

static void create(editor *e)
{
    e->tools = g_new0(struct tools, 1);
    for (int tool = 0; tool < TOOLS; tool++) {
        on(e, TOOL_IDS[tool], "toggled", take_tool);
        give_key(e, TOOL_IDS[tool],
                 tool == SECTION ? GDK_KEY_0
                 : tool == MOVE  ? GDK_KEY_1
                                 : GDK_KEY_2 + (guint)tool);
    }
    on(e, "disc_size", "value-changed", canvas_redraw);
    on(e, "ball_size", "value-changed", canvas_redraw);
}

static void free_tools(editor *e)
{
    g_clear_pointer(&e->tools, g_free);
}

const editor_part tools_part = {create, follow, free_tools};
