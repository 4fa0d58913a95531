/* The world's own settings: sea level, exaggeration, planet, and a volume's level. A drag of a
 * slider is one step of the history. */
#include "views/canvas.h"
#include "widgets.h"

#include <math.h>

enum { PAUSE_MS = 500 };

struct settings_panel {
    bool is_held;
    guint pause_timer; /* Keys and wheels have no release, so a pause ends their step. */
    const void *last_used;
};

static gboolean end_step(void *user)
{
    editor *e = user;
    if (e->settings->is_held)
        return G_SOURCE_CONTINUE;
    e->settings->pause_timer = 0;
    e->settings->last_used = NULL;
    if (e->canvas->pointer.drag != STROKE)
        document_end_step(e->document);
    return G_SOURCE_REMOVE;
}

static skerry_world_settings settings_shown(const editor *e, const void *used)
{
    skerry_world_settings s = e->document->info.settings;
    if (e->document->is_volume) {
        s.level = value_of(e, "level");
        return s;
    }
    s.has_sea_level = is_on(e, "has_sea");
    s.sea_level = value_of(e, "sea_level");
    s.planet = is_on(e, "is_planet");
    s.radius = s.planet ? s.radius : 0;
    /* A map in metres is a piece of the Earth, but any other keeps the size of its cells. */
    if (s.planet && s.radius == 0 &&
        !skerry_grid_get_georeference(skerry_world_get_grid(e->document->world)).present)
        s.radius = (double)e->document->layout.dims[1] * document_cell(e->document, 1) / G_PI;
    s.exaggeration =
        used == widget(e, "exaggeration") ? pow(10, value_of(e, "exaggeration")) : s.exaggeration;
    return s;
}

static void apply(editor *e, const void *used)
{
    struct settings_panel *panel = e->settings;
    if (e->is_syncing)
        return;
    skerry_edit edit = skerry_edit_defaults(SKERRY_TOOL_SETTINGS);
    edit.settings = settings_shown(e, used);
    bool begins = used != panel->last_used;
    panel->last_used = used;
    g_clear_handle_id(&panel->pause_timer, g_source_remove);
    panel->pause_timer = g_timeout_add(PAUSE_MS, end_step, e);
    if (begins)
        document_end_step(e->document);
    document_edit(e->document, &edit);
}

static gboolean watch_button(editor *e, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    bool presses = type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN;
    if (presses || type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL)
        e->settings->is_held = presses;
    if (presses)
        e->settings->last_used = NULL;
    return GDK_EVENT_PROPAGATE;
}

static void show_digits(const editor *e, const char *spin_id, double range)
{
    gtk_spin_button_set_digits(widget(e, spin_id), (guint)CLAMP(2 - floor(log10(range)), 0, 8));
}

static void follow(editor *e, const skerry_region *region)
{
    const document *d = e->document;
    const skerry_world_settings *s = &d->info.settings;
    show_if(e, "sea_group", !d->is_volume && !shows_physics(e));
    show_if(e, "shape_group", !d->is_volume && editor_view(e) == VIEW_SURFACE);
    gtk_widget_set_sensitive(widget(e, "sea_controls"), s->has_sea_level);
    gtk_widget_set_sensitive(widget(e, "is_planet"), !d->info.bricks);
    set_label(e, "exaggeration_label", "×%.3g", s->exaggeration);
    /* What waits in the queue is newer than the document. */
    if (region && (!document_is_calm(d) || e->settings->is_held ||
                   (e->settings->last_used && !region->settings)))
        return;
    double low = d->info.lowest, high = d->info.highest;
    show_digits(e, d->is_volume ? "level_entry" : "sea_entry", high - low);
    if (d->is_volume) {
        set_range(e, "level", low, high, s->level);
        return;
    }
    set_range(e, "sea_level", low, high,
              s->has_sea_level ? s->sea_level
              : region         ? value_of(e, "sea_level")
                               : low + (high - low) / 5);
    /* From a relief of a thousandth of the map's side to one of half. */
    double side = s->planet ? (s->radius > 0 ? s->radius : SKERRY_EARTH_RADIUS)
                            : (double)d->layout.dims[1] * document_cell(d, 1),
           cubic = high > low ? log10(side / (high - low)) : 2;
    set_range(e, "exaggeration", cubic - 3, cubic - 0.3, log10(s->exaggeration));
    gtk_switch_set_active(widget(e, "has_sea"), s->has_sea_level);
    gtk_switch_set_active(widget(e, "is_planet"), s->planet);
}

static void create(editor *e)
{
    static const char *const SLIDERS[] = {"sea_slider", "exaggeration_slider", "level_slider"};
    e->settings = g_new0(struct settings_panel, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(SLIDERS); i++) {
        GtkEventController *watcher = gtk_event_controller_legacy_new();
        gtk_event_controller_set_propagation_phase(watcher, GTK_PHASE_CAPTURE);
        g_signal_connect_swapped(watcher, "event", G_CALLBACK(watch_button), e);
        gtk_widget_add_controller(widget(e, SLIDERS[i]), watcher);
    }
    on(e, "sea_level", "value-changed", apply);
    on(e, "exaggeration", "value-changed", apply);
    on(e, "level", "value-changed", apply);
    on(e, "has_sea", "notify::active", apply);
    on(e, "is_planet", "notify::active", apply);
}

static void free_panel(editor *e)
{
    g_clear_handle_id(&e->settings->pause_timer, g_source_remove);
    g_clear_pointer(&e->settings, g_free);
}

const editor_part settings_part = {create, follow, free_panel};
