/* A volume's labels or levels, and the cleaning of its mesh. */
#include "document/meshing.h"
#include "panels/panels.h"
#include "panels/scan_parts.h"

#include <math.h>

struct _EdVolumePanel {
    GtkBox parent;
    EdMeshing *meshing;
    GtkWidget *blur_title, *largest, *fill_cavities;
    GtkRange *smooth, *blur, *specks;
    GtkLabel *smooth_label, *blur_label, *specks_label;
};

G_DEFINE_FINAL_TYPE(EdVolumePanel, ed_volume_panel, GTK_TYPE_BOX)

/* The slider of the specks counts along 1, 2, 5, 10 and so on, from about one cell. */
static double first_speck_step(const EdVolumePanel *self)
{
    const EdDocument *d = self->meshing->document;
    return floor(3 * log10(document_cell(d, 0) * document_cell(d, 1) * document_cell(d, 2)));
}

static gboolean speck_to_step(GBinding *binding, const GValue *from, GValue *to, void *user)
{
    (void)binding;
    double volume = g_value_get_double(from);
    g_value_set_double(to,
                       volume > 0 ? fmax(round(3 * log10(volume)) - first_speck_step(user), 1) : 0);
    return TRUE;
}

static gboolean step_to_speck(GBinding *binding, const GValue *from, GValue *to, void *user)
{
    (void)binding;
    static const double DIGITS[] = {1, 2, 5};
    double place = round(g_value_get_double(from)), step = place + first_speck_step(user),
           decade = floor(step / 3);
    g_value_set_double(to, place > 0 ? DIGITS[(int)(step - 3 * decade)] * pow(10, decade) : 0);
    return TRUE;
}

static void show_amount(GtkLabel *label, double amount, const char *unit)
{
    if (amount > 0)
        set_label(label, "%'.4g%s", amount, unit);
    else
        set_label(label, "Off");
}

static void show_amounts(EdVolumePanel *self)
{
    const EdScan *scan = self->meshing->scan;
    double specks = scan->settings.min_volume;
    bool in_mm = skerry_grid_get_space(skerry_world_get_grid(scan->document->world)),
         is_large = specks >= 1000;
    show_amount(self->smooth_label, (double)scan->settings.smooth, "");
    show_amount(self->blur_label, scan->settings.blur, "");
    show_amount(self->specks_label, is_large ? specks / 1000 : specks,
                in_mm ? (is_large ? " cm³" : " mm³") : (is_large ? "k" : ""));
    GtkWidget *blur_row[] = {self->blur_title, GTK_WIDGET(self->blur),
                             GTK_WIDGET(self->blur_label)};
    for (size_t i = 0; i < G_N_ELEMENTS(blur_row); i++)
        gtk_widget_set_visible(blur_row[i], !scan->uses_labels);
}

static void constructed(GObject *object)
{
    EdVolumePanel *self = ED_VOLUME_PANEL(object);
    EdScan *scan = self->meshing->scan;
    G_OBJECT_CLASS(ed_volume_panel_parent_class)->constructed(object);
    gtk_box_prepend(GTK_BOX(self), g_object_new(ed_isovalue_panel_get_type(), "scan", scan, NULL));
    gtk_box_prepend(GTK_BOX(self), g_object_new(ed_label_panel_get_type(), "scan", scan, NULL));
    bind_display(scan, "is-present", self, "visible");
    bind_control(scan, "smooth", gtk_range_get_adjustment(self->smooth), "value");
    bind_control(scan, "blur", gtk_range_get_adjustment(self->blur), "value");
    g_object_bind_property_full(scan, "min-volume", gtk_range_get_adjustment(self->specks), "value",
                                G_BINDING_BIDIRECTIONAL, speck_to_step, step_to_speck, self, NULL);
    bind_control(scan, "largest", self->largest, "active");
    bind_control(scan, "fill-cavities", self->fill_cavities, "active");
    watch_slider(GTK_WIDGET(self->smooth), scan->steps);
    watch_slider(GTK_WIDGET(self->blur), scan->steps);
    watch_slider(GTK_WIDGET(self->specks), scan->steps);
    LISTEN(scan, "changed", show_amounts, self);
}

static void ed_volume_panel_class_init(EdVolumePanelClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdVolumePanel, meshing, ED_TYPE_MESHING);
    USE_TEMPLATE(class, "volume_panel");
    ADD_CHILD(class, EdVolumePanel, blur_title);
    ADD_CHILD(class, EdVolumePanel, largest);
    ADD_CHILD(class, EdVolumePanel, fill_cavities);
    ADD_CHILD(class, EdVolumePanel, smooth);
    ADD_CHILD(class, EdVolumePanel, blur);
    ADD_CHILD(class, EdVolumePanel, specks);
    ADD_CHILD(class, EdVolumePanel, smooth_label);
    ADD_CHILD(class, EdVolumePanel, blur_label);
    ADD_CHILD(class, EdVolumePanel, specks_label);
}

static void ed_volume_panel_init(EdVolumePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
