#include "panels/tools.h"

#include "document/stroke.h"
#include "views/canvas.h"
#include "widgets.h"

#include <math.h>

/* The buttons' ids, in the order of skerry_tool, and then the one that moves the view. */
static const char *const TOOL_IDS[] = {"raise", "lower", "smooth", "flatten", "erode",
                                       "dig",   "fill",  "paint",  "move"};

enum { MOVE = SKERRY_TOOL_PAINT + 1, LARGEST_DISC = 128, LARGEST_BALL = 40 };

struct tools {
    int chosen[2]; /* In the Map view, and in the Surface view. */
    stroke stroke;
};

static int *tool_in_hand(const editor *e)
{
    return &e->tools->chosen[strcmp(editor_view(e), "surface") == 0];
}

bool tools_have_brush(const editor *e)
{
    return *tool_in_hand(e) != MOVE;
}

bool tools_are_solid(const editor *e)
{
    return tools_have_brush(e) && *tool_in_hand(e) >= SKERRY_TOOL_DIG;
}

static const char *size_id(const editor *e)
{
    return tools_are_solid(e) ? "ball_size" : "disc_size";
}

double tools_radius(const editor *e)
{
    return value_of(e, size_id(e)) * document_cell(e->document, 1);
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
             : inverts                                         ? INVERSES[b.tool]
                                                               : b.tool;
    if (material && !e->document->is_volume && !(inverts && b.tool == SKERRY_TOOL_PAINT))
        b.material = gtk_string_list_get_string(widget(e, "materials"), material);
    return b;
}

void tools_stroke_to(editor *e, const double point[3], GdkModifierType modifiers)
{
    if (tools_have_brush(e))
        stroke_to(&e->tools->stroke, e->document, brush_in_hand(e, modifiers), point);
}

void tools_dwell(editor *e, GdkModifierType modifiers)
{
    if (tools_have_brush(e))
        stroke_dwell(&e->tools->stroke, e->document, brush_in_hand(e, modifiers));
}

void tools_end_stroke(editor *e)
{
    stroke_end(&e->tools->stroke, e->document);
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
    bool in_surface = strcmp(editor_view(e), "surface") == 0;
    if (tool <= SKERRY_TOOL_ERODE)
        return !d->is_volume;
    return tool == MOVE ||
           (in_surface && !d->info.settings.planet && !(d->is_volume && tool == SKERRY_TOOL_PAINT));
}

static void show_tools(editor *e)
{
    int *chosen = tool_in_hand(e);
    *chosen = is_offered(e, *chosen) ? *chosen : MOVE;
    for (int tool = 0; tool <= MOVE; tool++)
        show_if(e, TOOL_IDS[tool], is_offered(e, tool));
    gtk_toggle_button_set_active(widget(e, TOOL_IDS[*chosen]), TRUE);
    show_if(e, "tool_panel", strcmp(editor_view(e), "physics") != 0);
    show_if(e, "disc_options", tools_have_brush(e) && !tools_are_solid(e));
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
    for (int tool = 0; tool <= MOVE; tool++)
        if (button == widget(e, TOOL_IDS[tool]))
            *tool_in_hand(e) = tool;
    if (*tool_in_hand(e) == SKERRY_TOOL_PAINT && !choice_of(e, "material"))
        choose(e, "material", 2);
    show_tools(e);
    canvas_redraw(e);
}

static void offer_material(GtkStringList *list, const char *name)
{
    for (guint i = 1; i < g_list_model_get_n_items(G_LIST_MODEL(list)); i++)
        if (g_ascii_strcasecmp(gtk_string_list_get_string(list, i), name) == 0)
            return;
    gtk_string_list_append(list, name);
}

static void start_afresh(editor *e)
{
    GtkStringList *list = widget(e, "materials");
    size_t count, *dims = e->document->layout.dims;
    const skerry_material *own = skerry_world_get_materials(e->document->world, &count);
    gtk_string_list_splice(list, 1, g_list_model_get_n_items(G_LIST_MODEL(list)) - 1, NULL);
    offer_material(list, own[SKERRY_ROCK].name);
    for (const skerry_material *stock = skerry_stock_materials(); stock->name[0]; stock++)
        offer_material(list, stock->name);
    for (size_t i = SKERRY_ROCK; i < count; i++)
        offer_material(list, own[i].name);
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

static gboolean press(GtkWidget *button, GVariant *arguments, void *user)
{
    (void)arguments, (void)user;
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), TRUE);
    return TRUE;
}

/* The digits count the buttons from the top. A hidden button's does nothing. */
static void give_key(const editor *e, int tool)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    guint digit = tool == MOVE ? GDK_KEY_1 : GDK_KEY_2 + (guint)tool;
    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(keys), GTK_SHORTCUT_SCOPE_MANAGED);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(digit, 0),
                         gtk_callback_action_new(press, NULL, NULL)));
    gtk_widget_add_controller(widget(e, TOOL_IDS[tool]), keys);
}

static void create(editor *e)
{
    e->tools = g_new0(struct tools, 1);
    for (int tool = 0; tool <= MOVE; tool++) {
        on(e, TOOL_IDS[tool], "toggled", take_tool);
        give_key(e, tool);
    }
    on(e, "disc_size", "value-changed", canvas_redraw);
    on(e, "ball_size", "value-changed", canvas_redraw);
}

static void free_tools(editor *e)
{
    g_clear_pointer(&e->tools, g_free);
}

const editor_part tools_part = {create, follow, free_tools};
