/* A segmentation's labels, to show and hide. An atlas has a thousand, so rows are reused. */
#include "panels/scan_parts.h"
#include "widgets/color_dot.h"

struct _EdLabelPanel {
    AdwPreferencesGroup parent;
    EdScan *scan;
    GtkWidget *in_use, *card, *all_button;
    GtkLabel *count;
    GtkStringList *names;
};

G_DEFINE_FINAL_TYPE(EdLabelPanel, ed_label_panel, ADW_TYPE_PREFERENCES_GROUP)

static EdScan *scan_of(GtkListItem *item)
{
    return g_object_get_data(G_OBJECT(item), "scan");
}

static bool has_label(GtkListItem *item)
{
    return gtk_list_item_get_position(item) < scan_of(item)->survey->label_count;
}

static GtkCheckButton *check_of(GtkListItem *item)
{
    return GTK_CHECK_BUTTON(gtk_widget_get_first_child(gtk_list_item_get_child(item)));
}

static void take_check(GtkListItem *item)
{
    if (has_label(item))
        scan_show_label(scan_of(item), gtk_list_item_get_position(item),
                        gtk_check_button_get_active(check_of(item)));
}

static void show_alone(GtkListItem *item)
{
    if (has_label(item))
        scan_show_only_label(scan_of(item), gtk_list_item_get_position(item));
}

static void show_row(GtkListItem *item)
{
    if (!has_label(item))
        return;
    guint index = gtk_list_item_get_position(item);
    const skerry_segment *label = &scan_of(item)->survey->labels[index];
    GtkWidget *face = gtk_check_button_get_child(check_of(item));
    g_autofree char *name = name_of_label(label),
                    *tip = g_strdup_printf("%s, of value %" G_GINT64_FORMAT, name, label->label),
                    *only = g_strdup_printf("Show only %s", name);
    color_dot_set(gtk_widget_get_first_child(face), label->color);
    set_label(GTK_LABEL(gtk_widget_get_last_child(face)), "%s", name);
    gtk_widget_set_tooltip_text(GTK_WIDGET(check_of(item)), tip);
    gtk_widget_set_tooltip_text(gtk_widget_get_next_sibling(GTK_WIDGET(check_of(item))), only);
    gtk_check_button_set_active(check_of(item), scan_of(item)->is_shown[index]);
}

static void make_row(EdLabelPanel *self, GtkListItem *item)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0),
              *face = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6),
              *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "child", face, "hexpand", TRUE, NULL),
              *only = g_object_new(GTK_TYPE_BUTTON, "label", "Only", "has-frame", FALSE, NULL);
    gtk_box_append(GTK_BOX(face), color_dot_new());
    gtk_box_append(GTK_BOX(face), g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize",
                                               PANGO_ELLIPSIZE_END, NULL));
    gtk_box_append(GTK_BOX(row), check);
    gtk_box_append(GTK_BOX(row), only);
    g_object_set(item, "child", row, "activatable", FALSE, NULL);
    g_object_set_data(G_OBJECT(item), "scan", self->scan);
    LISTEN(check, "toggled", take_check, item);
    LISTEN(only, "clicked", show_alone, item);
}

static void bind_row(EdLabelPanel *self, GtkListItem *item)
{
    LISTEN(self->scan, "changed", show_row, item);
    show_row(item);
}

static void unbind_row(EdLabelPanel *self, GtkListItem *item)
{
    g_signal_handlers_disconnect_by_data(self->scan, item);
}

static void list_labels(EdLabelPanel *self)
{
    const scan_survey *survey = self->scan->survey;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (size_t i = 0; i < survey->label_count; i++)
        g_ptr_array_add(names, name_of_label(&survey->labels[i]));
    gtk_string_list_splice(self->names, 0, g_list_model_get_n_items(G_LIST_MODEL(self->names)),
                           (const char **)names->pdata);
}

static void show_count(EdLabelPanel *self)
{
    size_t count = self->scan->survey->label_count, shown = 0;
    for (size_t i = 0; i < count; i++)
        shown += self->scan->is_shown[i];
    set_label(self->count, "%'zu of %'zu shown", shown, count);
    gtk_widget_set_sensitive(self->all_button, shown < count);
    gtk_widget_set_visible(GTK_WIDGET(self), count || self->scan->uses_labels);
}

static void constructed(GObject *object)
{
    EdLabelPanel *self = ED_LABEL_PANEL(object);
    G_OBJECT_CLASS(ed_label_panel_parent_class)->constructed(object);
    bind_control(self->scan, "uses-labels", self->in_use, "active");
    bind_display(self->scan, "uses-labels", self->card, "visible");
    LISTEN(self->all_button, "clicked", scan_show_all_labels, self->scan);
    LISTEN(self->scan, "surveyed", list_labels, self);
    LISTEN(self->scan, "changed", show_count, self);
}

static void ed_label_panel_class_init(EdLabelPanelClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdLabelPanel, scan, ED_TYPE_SCAN);
    USE_TEMPLATE(class, "label_panel");
    ADD_CHILD(class, EdLabelPanel, in_use);
    ADD_CHILD(class, EdLabelPanel, card);
    ADD_CHILD(class, EdLabelPanel, all_button);
    ADD_CHILD(class, EdLabelPanel, count);
    ADD_CHILD(class, EdLabelPanel, names);
    ADD_HANDLER(class, make_row);
    ADD_HANDLER(class, bind_row);
    ADD_HANDLER(class, unbind_row);
}

static void ed_label_panel_init(EdLabelPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
