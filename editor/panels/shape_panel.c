/* The shape of a world of heights: its exaggeration, whether it is a planet, and its size. */
#include "document/reshaping.h"
#include "panels/landscape_parts.h"

#include <math.h>

enum { FEWEST_SAMPLES = 16, MOST_SAMPLES = 8193 };

struct _EdShapePanel {
    AdwPreferencesGroup parent;
    EdDocument *document;
    EdWorldSettings *settings;
    GtkWidget *exaggeration_slider, *is_planet, *crop_button, *resampling, *resample_button;
    GtkAdjustment *exaggeration, *samples;
    GtkLabel *size_summary, *exaggeration_label, *outcome;
};

G_DEFINE_FINAL_TYPE(EdShapePanel, ed_shape_panel, ADW_TYPE_PREFERENCES_GROUP)

static size_t longer_side(const EdDocument *d)
{
    return MAX(d->layout.dims[0], d->layout.dims[1]);
}

static size_t samples_asked(const EdShapePanel *self)
{
    return (size_t)lround(gtk_adjustment_get_value(self->samples));
}

static void show_outcome(EdShapePanel *self)
{
    const EdDocument *d = self->document;
    size_t samples = samples_asked(self), size[2];
    bool is_fixed = d->info.settings.planet && d->info.bricks;
    resampled_size(d, samples, size);
    if (is_fixed)
        set_label(self->outcome, "A sculpted planet cannot be resampled.");
    else if (samples == longer_side(d))
        set_label(self->outcome, "Give the longer side more samples, or fewer.");
    else if (samples > longer_side(d))
        set_label(self->outcome, "Makes %zu × %zu, over the same ground.", size[0], size[1]);
    else
        set_label(self->outcome, "Makes %zu × %zu. Fine detail is lost%s.", size[0], size[1],
                  d->info.bricks ? ", and narrow caves may close" : "");
    gtk_widget_set_sensitive(self->resampling, !is_fixed);
    gtk_widget_set_sensitive(self->resample_button, samples != longer_side(d));
}

static void show_exaggeration(EdShapePanel *self)
{
    const EdDocument *d = self->document;
    if (d->is_volume)
        return;
    double side = d->info.settings.planet ? d->info.radius
                                          : (double)d->layout.dims[1] * document_cell(d, 1),
           relief = d->info.highest - d->info.lowest;
    /* From a relief of a thousandth of the map's side to one of half, in logarithms. */
    double cubic = relief > 0 ? log10(side / relief) : 2;
    set_range(self->exaggeration, cubic - 3, cubic - 0.3, self->settings->log_exaggeration);
}

static void follow(EdShapePanel *self, const skerry_region *region)
{
    const EdDocument *d = self->document;
    if (d->is_volume)
        return;
    double side = (double)longer_side(d);
    if (!region)
        gtk_adjustment_configure(self->samples, side, fmin(side, FEWEST_SAMPLES),
                                 fmax(side, MOST_SAMPLES), 64, 256, 0);
    set_label(self->size_summary, "%zu × %zu", d->layout.dims[0], d->layout.dims[1]);
    set_label(self->exaggeration_label, "×%.3g", d->info.settings.exaggeration);
    gtk_widget_set_sensitive(self->is_planet, !d->info.bricks);
    gtk_widget_set_visible(self->crop_button, !d->info.settings.planet);
    show_outcome(self);
}

static void resample(EdShapePanel *self)
{
    resample_world(self->document, samples_asked(self));
}

static void constructed(GObject *object)
{
    EdShapePanel *self = ED_SHAPE_PANEL(object);
    G_OBJECT_CLASS(ed_shape_panel_parent_class)->constructed(object);
    bind_control(self->settings, "is-planet", self->is_planet, "active");
    bind_control(self->settings, "log-exaggeration", self->exaggeration, "value");
    watch_slider(self->exaggeration_slider, self->settings);
    LISTEN(self->settings, "read", show_exaggeration, self);
    LISTEN(self->document, "changed", follow, self);
}

static void ed_shape_panel_class_init(EdShapePanelClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdShapePanel, document, ED_TYPE_DOCUMENT);
    ADD_MODEL(class, EdShapePanel, settings, ED_TYPE_WORLD_SETTINGS);
    USE_TEMPLATE(class, "shape_panel");
    ADD_CHILD(class, EdShapePanel, exaggeration_slider);
    ADD_CHILD(class, EdShapePanel, is_planet);
    ADD_CHILD(class, EdShapePanel, crop_button);
    ADD_CHILD(class, EdShapePanel, resampling);
    ADD_CHILD(class, EdShapePanel, resample_button);
    ADD_CHILD(class, EdShapePanel, exaggeration);
    ADD_CHILD(class, EdShapePanel, samples);
    ADD_CHILD(class, EdShapePanel, size_summary);
    ADD_CHILD(class, EdShapePanel, exaggeration_label);
    ADD_CHILD(class, EdShapePanel, outcome);
    ADD_HANDLER(class, show_outcome);
    ADD_HANDLER(class, resample);
    ADD_HANDLER(class, hide_steppers);
}

static void ed_shape_panel_init(EdShapePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
