/* The climate, and folded under it the water, the erosion and the cover rules. */
#include "panels/landscape_parts.h"

struct _EdLandscapePanel {
    AdwPreferencesGroup parent;
    EdLandscape *landscape;
    GtkWidget *climate, *lakes, *rivers_slider, *erode_button, *progress;
    GtkAdjustment *rivers, *amount;
    GtkLabel *water_summary, *rules_summary, *rivers_label, *amount_label;
    AdwBin *rules_place;
};

G_DEFINE_FINAL_TYPE(EdLandscapePanel, ed_landscape_panel, ADW_TYPE_PREFERENCES_GROUP)

static void show_summaries(EdLandscapePanel *self)
{
    static const char *const WATERS[2][2] = {{"None", "Rivers"}, {"Lakes", "Lakes, rivers"}};
    const skerry_landscape *shown = &self->landscape->wanted;
    set_label(self->water_summary, "%s", WATERS[shown->lakes][shown->rivers > 0]);
    set_label(self->rivers_label, shown->rivers > 0 ? "%.0f%%" : "None", 100 * shown->rivers);
    set_label(self->rules_summary, shown->rule_count ? "%zu" : "None", shown->rule_count);
}

static void show_amount(EdLandscapePanel *self)
{
    set_label(self->amount_label, "%.0f%%", 100 * gtk_adjustment_get_value(self->amount));
}

/* One button starts and cancels, so that the focus stays where it is. */
static void show_eroding(EdLandscapePanel *self)
{
    bool is_eroding = self->landscape->is_eroding;
    gtk_button_set_label(GTK_BUTTON(self->erode_button),
                         is_eroding ? "Stop Eroding" : "Erode the Map");
    gtk_widget_set_visible(self->progress, is_eroding);
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), 0);
}

static void erode_or_stop(EdLandscapePanel *self)
{
    if (self->landscape->is_eroding)
        landscape_stop_eroding(self->landscape);
    else
        landscape_erode(self->landscape, gtk_adjustment_get_value(self->amount));
}

static void constructed(GObject *object)
{
    EdLandscapePanel *self = ED_LANDSCAPE_PANEL(object);
    EdLandscape *landscape = self->landscape;
    G_OBJECT_CLASS(ed_landscape_panel_parent_class)->constructed(object);
    adw_bin_set_child(self->rules_place,
                      g_object_new(ed_rules_editor_get_type(), "landscape", landscape, NULL));
    bind_control(landscape, "climate", self->climate, "selected");
    bind_control(landscape, "lakes", self->lakes, "active");
    bind_control(landscape, "rivers", self->rivers, "value");
    bind_display(landscape->document, "progress", self->progress, "fraction");
    watch_slider(self->rivers_slider, landscape->settings);
    LISTEN(landscape, "changed", show_summaries, self);
    LISTEN(landscape, "notify::is-eroding", show_eroding, self);
}

static void ed_landscape_panel_class_init(EdLandscapePanelClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdLandscapePanel, landscape, ED_TYPE_LANDSCAPE);
    USE_TEMPLATE(class, "landscape_panel");
    ADD_CHILD(class, EdLandscapePanel, climate);
    ADD_CHILD(class, EdLandscapePanel, lakes);
    ADD_CHILD(class, EdLandscapePanel, rivers_slider);
    ADD_CHILD(class, EdLandscapePanel, erode_button);
    ADD_CHILD(class, EdLandscapePanel, progress);
    ADD_CHILD(class, EdLandscapePanel, rivers);
    ADD_CHILD(class, EdLandscapePanel, amount);
    ADD_CHILD(class, EdLandscapePanel, water_summary);
    ADD_CHILD(class, EdLandscapePanel, rules_summary);
    ADD_CHILD(class, EdLandscapePanel, rivers_label);
    ADD_CHILD(class, EdLandscapePanel, amount_label);
    ADD_CHILD(class, EdLandscapePanel, rules_place);
    ADD_HANDLER(class, show_amount);
    ADD_HANDLER(class, erode_or_stop);
}

static void ed_landscape_panel_init(EdLandscapePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    offer_choices(self->climate, skerry_landscape_option_table(), "climate");
    show_amount(self);
}
