#include "physics/level_tools.h"

#include "panels/tools.h"
#include "physics/level_view.h"
#include "physics/levels.h"
#include "physics/play.h"
#include "widgets.h"

#include <math.h>

typedef enum level_tool {
    CARVE,
    DEPOSIT,
    EXPLODE,
    BALL,
    BOX,
    CHARACTER,
    HAND,
    PAINT,
    ERASE,
    LEVEL_TOOLS
} level_tool;

static const char *const TOOL_IDS[LEVEL_TOOLS] = {"carve",     "deposit", "explode", "ball", "box",
                                                  "character", "hand",    "draw",    "erase"};

/* An explosion's speed, in pixels a second; the radii between the things that a drag drops; and
 * a character's greatest radius. */
static const double BLAST_SPEED = 500, SPACING = 2.5, LARGEST_CHARACTER = 12;

struct level_tools {
    level_tool chosen[2]; /* To play with, and to edit with. */
    bool is_begun;
    double last[2];
    size_t sized_for; /* The width of the level that the brush was last made to suit. */
    bool lists_stock;
};

static level_tool *tool_in_hand(const editor *e)
{
    return &e->level_tools->chosen[levels_are_edited(e)];
}

double level_tools_radius(const editor *e)
{
    double size = value_of(e, "level_brush");
    return *tool_in_hand(e) == HAND        ? 0
           : *tool_in_hand(e) == CHARACTER ? fmin(size, LARGEST_CHARACTER)
                                           : size;
}

static const char *material_chosen(const editor *e)
{
    return gtk_string_list_get_string(widget(e, "level_materials"), choice_of(e, "level_material"));
}

static void paint(editor *e, const double from[2], const double to[2], bool erases)
{
    skerry_edit edit = skerry_edit_defaults(erases ? SKERRY_TOOL_ERASE : SKERRY_TOOL_PAINT);
    const double points[] = {from[0], from[1], 0, to[0], to[1], 0};
    edit.points = points;
    edit.point_count = 2;
    edit.radius = level_tools_radius(e);
    edit.material = erases ? NULL : material_chosen(e);
    edit.layer = e->levels->name;
    if (edit.layer)
        document_edit(e->document, &edit);
}

static skerry_event event_at(const editor *e, skerry_event_type type, const double point[2])
{
    skerry_event event = skerry_event_defaults(type);
    event.x = point[0];
    event.y = point[1];
    event.radius = level_tools_radius(e);
    event.width = event.height = 2 * event.radius;
    event.speed = BLAST_SPEED;
    event.restitution = type == SKERRY_EVENT_BALL ? 0.3 : 0;
    return event;
}

static void carve_or_deposit(editor *e, const double from[2], const double to[2], bool carves)
{
    skerry_event event = event_at(e, carves ? SKERRY_EVENT_CARVE : SKERRY_EVENT_DEPOSIT, from);
    event.dx = to[0] - from[0];
    event.dy = to[1] - from[1];
    event.material = carves ? NULL : material_chosen(e);
    play_event(e, event);
}

/* The arrows pass to the new one, so the old one halts. */
static void place_character(editor *e, const double point[2])
{
    if (e->levels->run && e->levels->run->character)
        play_event(e, (skerry_event){SKERRY_EVENT_WALK, .name = e->levels->run->character});
    play_event(e, event_at(e, SKERRY_EVENT_CHARACTER, point));
}

void level_tools_stroke_to(editor *e, const double point[2], GdkModifierType modifiers)
{
    struct level_tools *t = e->level_tools;
    level_tool tool = *tool_in_hand(e);
    bool begins = !t->is_begun, inverts = modifiers & GDK_CONTROL_MASK;
    double from[] = {begins ? point[0] : t->last[0], begins ? point[1] : t->last[1]};
    bool is_far = hypot(point[0] - from[0], point[1] - from[1]) > SPACING * level_tools_radius(e);
    if (!begins && tool >= EXPLODE && tool <= CHARACTER && (!is_far || tool == CHARACTER))
        return;
    t->is_begun = true;
    memcpy(t->last, point, sizeof t->last);
    switch (tool) {
    case CARVE:
    case DEPOSIT: carve_or_deposit(e, from, point, (tool == CARVE) != inverts); break;
    case EXPLODE: play_event(e, event_at(e, SKERRY_EVENT_EXPLODE, point)); break;
    case BALL: play_event(e, event_at(e, SKERRY_EVENT_BALL, point)); break;
    case BOX: play_event(e, event_at(e, SKERRY_EVENT_BOX, point)); break;
    case CHARACTER: place_character(e, point); break;
    case HAND:
        play_event(e, event_at(e, begins ? SKERRY_EVENT_GRAB : SKERRY_EVENT_DRAG, point));
        break;
    default: paint(e, from, point, (tool == ERASE) != inverts);
    }
}

void level_tools_end_stroke(editor *e)
{
    if (!e->level_tools->is_begun)
        return;
    e->level_tools->is_begun = false;
    if (*tool_in_hand(e) == HAND)
        play_event(e, skerry_event_defaults(SKERRY_EVENT_RELEASE));
    document_end_step(e->document);
}

static void show_tools(editor *e)
{
    level_tool chosen = *tool_in_hand(e);
    for (level_tool tool = 0; tool < LEVEL_TOOLS; tool++)
        show_if(e, TOOL_IDS[tool], (tool >= PAINT) == levels_are_edited(e));
    gtk_toggle_button_set_active(widget(e, TOOL_IDS[chosen]), TRUE);
    show_if(e, "level_tools", shows_physics(e));
    show_if(e, "level_brush_options", chosen != HAND);
    show_if(e, "level_material_options", chosen == DEPOSIT || chosen == PAINT);
    set_label(e, "level_tool_hint", "%s", gtk_widget_get_tooltip_text(widget(e, TOOL_IDS[chosen])));
}

static void take_tool(editor *e, GtkToggleButton *button)
{
    if (e->is_syncing || !gtk_toggle_button_get_active(button))
        return;
    canvas_end_stroke(e);
    for (level_tool tool = 0; tool < LEVEL_TOOLS; tool++)
        if (button == widget(e, TOOL_IDS[tool]))
            *tool_in_hand(e) = tool;
    show_tools(e);
    canvas_redraw(e);
}

/* A level in play has only the world's materials, but painting may add one. */
static void list_materials(editor *e)
{
    GtkStringList *list = widget(e, "level_materials");
    g_autofree char *chosen = g_strdup(material_chosen(e));
    shorten_list(list, 0);
    offer_materials(list, e->document, levels_are_edited(e));
    for (guint i = 0; i < list_length(list); i++)
        if (g_strcmp0(gtk_string_list_get_string(list, i), chosen) == 0)
            choose(e, "level_material", i);
}

static void follow(editor *e, const skerry_region *region)
{
    struct level_tools *t = e->level_tools;
    size_t width = level_view_width(e);
    if (!region)
        *t = (struct level_tools){.chosen = {CARVE, PAINT}};
    if (!region || region->materials || t->lists_stock != levels_are_edited(e))
        list_materials(e);
    if (width && width != t->sized_for)
        gtk_adjustment_set_value(widget(e, "level_brush"), round(CLAMP((double)width / 80, 2, 64)));
    t->sized_for = width ? width : t->sized_for;
    t->lists_stock = levels_are_edited(e);
    show_tools(e);
}

static void create(editor *e)
{
    e->level_tools = g_new0(struct level_tools, 1);
    for (level_tool tool = 0; tool < LEVEL_TOOLS; tool++) {
        on(e, TOOL_IDS[tool], "toggled", take_tool);
        give_key(e, TOOL_IDS[tool], GDK_KEY_1 + (tool < PAINT ? tool : tool - PAINT));
    }
    on(e, "level_brush", "value-changed", canvas_redraw);
}

static void free_tools(editor *e)
{
    g_clear_pointer(&e->level_tools, g_free);
}

const editor_part level_tools_part = {create, follow, free_tools};
