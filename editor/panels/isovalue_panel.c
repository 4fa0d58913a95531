/* A volume's levels: on its histogram, by a CT's tissues, and as numbers. */
#include "panels/panels.h"
#include "panels/scan_parts.h"
#include "widgets/color_dot.h"

#include <math.h>

typedef struct level_row {
    GtkWidget *box, *dot, *remove;
    GtkLabel *name;
    GtkSpinButton *entry;
} level_row;

struct _EdIsovaluePanel {
    AdwPreferencesGroup parent;
    EdScan *scan;
    GtkWidget *tissues, *list, *add_button;
    level_row rows[SKERRY_MAX_SCAN_LEVELS];
    bool is_showing;
};

G_DEFINE_FINAL_TYPE(EdIsovaluePanel, ed_isovalue_panel, ADW_TYPE_PREFERENCES_GROUP)

static void show_level(EdIsovaluePanel *self, size_t index, const float color[3])
{
    const EdScan *scan = self->scan;
    const level_row *row = &self->rows[index];
    const tissue *found = scan_tissue_at(scan, scan->settings.levels[index]);
    bool has_several = scan->settings.level_count > 1;
    if (found || !has_several)
        set_label(row->name, "%s", found ? found->name : "Level");
    else
        set_label(row->name, "Level %zu", index + 1);
    color_dot_set(row->dot, color);
    span_world(row->entry, scan->document, scan->settings.levels[index]);
    gtk_widget_set_visible(row->remove, has_several);
}

static void show_levels(EdIsovaluePanel *self)
{
    size_t count = self->scan->settings.level_count;
    skerry_mesh_material looks[SKERRY_MAX_SCAN_LEVELS];
    scan_color_levels(self->scan, looks);
    self->is_showing = true;
    for (size_t i = 0; i < SKERRY_MAX_SCAN_LEVELS; i++) {
        gtk_widget_set_visible(self->rows[i].box, i < count);
        if (i < count)
            show_level(self, i, looks[i].color);
    }
    self->is_showing = false;
    gtk_widget_set_visible(self->tissues, !isnan(self->scan->survey->water));
    gtk_widget_set_sensitive(self->add_button, count < SKERRY_MAX_SCAN_LEVELS);
}

static size_t place_among_siblings(GtkWidget *widget)
{
    size_t place = 0;
    while ((widget = gtk_widget_get_prev_sibling(widget)))
        place++;
    return place;
}

/* An entry rounds its number when it loses the focus, which is no edit. */
static void take_entry(EdIsovaluePanel *self, GtkSpinButton *entry)
{
    size_t index = place_among_siblings(gtk_widget_get_parent(GTK_WIDGET(entry)));
    double value = gtk_spin_button_get_value(entry),
           last_digit = pow(10, -(double)gtk_spin_button_get_digits(entry));
    if (!self->is_showing && index < self->scan->settings.level_count &&
        fabs(value - self->scan->settings.levels[index]) > last_digit / 2)
        scan_set_level(self->scan, index, value);
}

static void remove_level(EdIsovaluePanel *self, GtkWidget *button)
{
    scan_remove_level(self->scan, place_among_siblings(gtk_widget_get_parent(button)));
}

static void take_tissue(EdIsovaluePanel *self, GtkWidget *button)
{
    scan_take_tissue(self->scan, &TISSUES[place_among_siblings(button)]);
}

static void name_control(void *control, const char *words, size_t number)
{
    g_autofree char *name = g_strdup_printf("%s %zu", words, number);
    gtk_widget_set_tooltip_text(control, name);
    gtk_accessible_update_property(control, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void add_row(EdIsovaluePanel *self, size_t index)
{
    level_row *row = &self->rows[index];
    *row = (level_row){
        gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6), color_dot_new(),
        g_object_new(GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "has-frame", FALSE,
                     NULL),
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", TRUE, "ellipsize",
                     PANGO_ELLIPSIZE_END, NULL),
        g_object_new(GTK_TYPE_SPIN_BUTTON, "width-chars", 5, "max-width-chars", 6, NULL)};
    name_control(row->entry, "Level", index + 1);
    name_control(row->remove, "Remove level", index + 1);
    gtk_box_append(GTK_BOX(row->box), row->dot);
    gtk_box_append(GTK_BOX(row->box), GTK_WIDGET(row->name));
    gtk_box_append(GTK_BOX(row->box), GTK_WIDGET(row->entry));
    gtk_box_append(GTK_BOX(row->box), row->remove);
    gtk_box_append(GTK_BOX(self->list), row->box);
    LISTEN(row->entry, "value-changed", take_entry, self);
    LISTEN(row->remove, "clicked", remove_level, self);
}

static void add_tissue(EdIsovaluePanel *self, const tissue *offered)
{
    g_autofree char *tip = g_strdup_printf("Put a level at %g Hounsfield units", offered->level);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", offered->name, "hexpand", TRUE,
                                     "tooltip-text", tip, NULL);
    gtk_box_append(GTK_BOX(self->tissues), button);
    LISTEN(button, "clicked", take_tissue, self);
}

static void constructed(GObject *object)
{
    EdIsovaluePanel *self = ED_ISOVALUE_PANEL(object);
    G_OBJECT_CLASS(ed_isovalue_panel_parent_class)->constructed(object);
    GtkWidget *chart = g_object_new(
        ed_histogram_get_type(), "scan", self->scan, "content-height", 84, "tooltip-text",
        "Drag a level along the histogram, or move it with the arrow keys", NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(chart), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   "Levels on the histogram", -1);
    gtk_widget_insert_before(chart, gtk_widget_get_parent(self->list), self->list);
    for (size_t i = 0; i < SKERRY_MAX_SCAN_LEVELS; i++)
        add_row(self, i);
    for (size_t i = 0; i < TISSUE_COUNT; i++)
        add_tissue(self, &TISSUES[i]);
    g_object_bind_property(self->scan, "uses-labels", self, "visible",
                           G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
    LISTEN(self->add_button, "clicked", scan_add_level, self->scan);
    LISTEN(self->scan, "changed", show_levels, self);
}

static void ed_isovalue_panel_class_init(EdIsovaluePanelClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdIsovaluePanel, scan, ED_TYPE_SCAN);
    USE_TEMPLATE(class, "isovalue_panel");
    ADD_CHILD(class, EdIsovaluePanel, tissues);
    ADD_CHILD(class, EdIsovaluePanel, list);
    ADD_CHILD(class, EdIsovaluePanel, add_button);
}

static void ed_isovalue_panel_init(EdIsovaluePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
