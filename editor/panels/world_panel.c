/* The sea of a world of heights. The other panels for heights are in sight when this one is. */
#include "document/view_options.h"
#include "panels/panels.h"

#include <math.h>

struct _EdWorldPanel {
    AdwPreferencesGroup parent;
    EdDocument *document;
    EdViewOptions *view_options;
    EdWorldSettings *settings;
    GtkWidget *sea_controls, *sea_slider, *has_sea;
    GtkSpinButton *sea_entry;
};

G_DEFINE_FINAL_TYPE(EdWorldPanel, ed_world_panel, ADW_TYPE_PREFERENCES_GROUP)

static gboolean watch_button(EdWorldSettings *settings, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    bool presses = type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN;
    if (presses || type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL)
        world_settings_hold(settings, presses);
    return GDK_EVENT_PROPAGATE;
}

void watch_slider(GtkWidget *slider, EdWorldSettings *settings)
{
    GtkEventController *watcher = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(watcher, GTK_PHASE_CAPTURE);
    LISTEN(watcher, "event", watch_button, settings);
    gtk_widget_add_controller(slider, watcher);
}

void span_world(GtkSpinButton *entry, const EdDocument *d, double value)
{
    double low = d->info.lowest, high = d->info.highest;
    gtk_spin_button_set_digits(entry, (guint)CLAMP(2 - floor(log10(high - low)), 0, 8));
    set_range(gtk_spin_button_get_adjustment(entry), low, high, value);
}

static void show_range(EdWorldPanel *self)
{
    if (!self->document->is_volume)
        span_world(self->sea_entry, self->document, self->settings->sea_level);
}

static void show_world(EdWorldPanel *self)
{
    const EdDocument *d = self->document;
    guint view = self->view_options->view;
    gtk_widget_set_visible(GTK_WIDGET(self), !d->is_volume && view != VIEW_PHYSICS);
    gtk_widget_set_sensitive(self->sea_controls, d->info.settings.has_sea_level);
}

static void constructed(GObject *object)
{
    EdWorldPanel *self = ED_WORLD_PANEL(object);
    G_OBJECT_CLASS(ed_world_panel_parent_class)->constructed(object);
    bind_control(self->settings, "has-sea", self->has_sea, "active");
    bind_control(self->settings, "sea-level", gtk_spin_button_get_adjustment(self->sea_entry),
                 "value");
    watch_slider(self->sea_slider, self->settings);
    LISTEN(self->settings, "read", show_range, self);
    LISTEN(self->document, "changed", show_world, self);
    LISTEN(self->view_options, "notify::view", show_world, self);
}

static void ed_world_panel_class_init(EdWorldPanelClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdWorldPanel, document, ED_TYPE_DOCUMENT);
    ADD_MODEL(class, EdWorldPanel, view_options, ED_TYPE_VIEW_OPTIONS);
    ADD_MODEL(class, EdWorldPanel, settings, ED_TYPE_WORLD_SETTINGS);
    USE_TEMPLATE(class, "world_panel");
    ADD_CHILD(class, EdWorldPanel, sea_controls);
    ADD_CHILD(class, EdWorldPanel, sea_slider);
    ADD_CHILD(class, EdWorldPanel, has_sea);
    ADD_CHILD(class, EdWorldPanel, sea_entry);
}

static void ed_world_panel_init(EdWorldPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
