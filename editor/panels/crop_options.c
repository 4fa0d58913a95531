/* The Crop tool's options: its rectangle in numbers, and the button that crops. */
#include "document/reshaping.h"
#include "panels/landscape_parts.h"
#include "tools/toolbox.h"

#include <math.h>

struct _EdCropOptions {
    GtkBox parent;
    EdToolbox *toolbox;
    GtkAdjustment *column, *row, *columns, *rows;
    GtkLabel *extent;
    GtkWidget *buttons, *crop_button;
    bool is_showing;
};

G_DEFINE_FINAL_TYPE(EdCropOptions, ed_crop_options, GTK_TYPE_BOX)

static void show_extent(EdCropOptions *self, skerry_box box)
{
    const EdDocument *d = self->toolbox->document;
    skerry_georeference place = skerry_grid_get_georeference(skerry_world_get_grid(d->world));
    double across = (double)box.size[0] - 1, down = (double)box.size[1] - 1,
           width = across * document_cell(d, 0), height = down * document_cell(d, 1),
           west = place.west + (double)box.start[0] * place.step[0],
           north = place.north - (double)box.start[1] * place.step[1];
    const char *unit = place.present ? "m" : "units";
    if (place.present && fmax(width, height) >= 1000) {
        width /= 1000;
        height /= 1000;
        unit = "km";
    }
    int digits = fmax(width, height) < 100;
    g_autofree char *bounds =
        g_strdup_printf("\nLon. %.2f° to %.2f°\nLat. %.2f° to %.2f°", west,
                        west + across * place.step[0], north - down * place.step[1], north);
    set_label(self->extent, "%'.*f × %'.*f %s%s", digits, width, digits, height, unit,
              place.present && place.in_degrees ? bounds : "");
}

static void show_box(EdCropOptions *self)
{
    const EdCrop *crop = self->toolbox->crop;
    const size_t *dims = crop->document->layout.dims;
    GtkAdjustment *starts[] = {self->column, self->row}, *sizes[] = {self->columns, self->rows};
    self->is_showing = true;
    for (int axis = 0; axis < 2; axis++) {
        double count = fmax((double)dims[axis], 2);
        gtk_adjustment_configure(starts[axis], (double)crop->box.start[axis], 0, count - 2, 1, 16,
                                 0);
        gtk_adjustment_configure(sizes[axis], (double)crop->box.size[axis], 2, count, 1, 16, 0);
    }
    self->is_showing = false;
    show_extent(self, crop->box);
    gtk_widget_set_sensitive(self->buttons, !crop_is_whole(crop));
}

static size_t count_in(GtkAdjustment *field)
{
    return (size_t)lround(gtk_adjustment_get_value(field));
}

/* What was typed holds: a size that does not fit moves the start, and a start cuts the size. */
static void take_field(EdCropOptions *self, GtkAdjustment *typed)
{
    if (self->is_showing)
        return;
    const size_t *dims = self->toolbox->document->layout.dims;
    skerry_box box = {{count_in(self->column), count_in(self->row)},
                      {count_in(self->columns), count_in(self->rows)}};
    for (int axis = 0; axis < 2 && (typed == self->columns || typed == self->rows); axis++)
        box.start[axis] = MIN(box.start[axis], dims[axis] - box.size[axis]);
    crop_set_box(self->toolbox->crop, box);
}

static void crop_to_box(EdCropOptions *self)
{
    crop_world(self->toolbox->document, self->toolbox->crop->box);
}

static void reset_box(EdCropOptions *self)
{
    document_end_stroke(self->toolbox->document);
    crop_reset(self->toolbox->crop);
}

/* Enter crops for as long as the options are in sight. */
static void offer_default(EdCropOptions *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    gtk_window_set_default_widget(GTK_WINDOW(gtk_widget_get_root(widget)),
                                  gtk_widget_get_mapped(widget) ? self->crop_button : NULL);
}

static void constructed(GObject *object)
{
    EdCropOptions *self = ED_CROP_OPTIONS(object);
    G_OBJECT_CLASS(ed_crop_options_parent_class)->constructed(object);
    LISTEN(self->toolbox->crop, "changed", show_box, self);
    show_box(self);
}

static void ed_crop_options_class_init(EdCropOptionsClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdCropOptions, toolbox, ED_TYPE_TOOLBOX);
    USE_TEMPLATE(class, "crop_options");
    ADD_CHILD(class, EdCropOptions, column);
    ADD_CHILD(class, EdCropOptions, row);
    ADD_CHILD(class, EdCropOptions, columns);
    ADD_CHILD(class, EdCropOptions, rows);
    ADD_CHILD(class, EdCropOptions, extent);
    ADD_CHILD(class, EdCropOptions, buttons);
    ADD_CHILD(class, EdCropOptions, crop_button);
    ADD_HANDLER(class, take_field);
    ADD_HANDLER(class, crop_to_box);
    ADD_HANDLER(class, reset_box);
    ADD_HANDLER(class, offer_default);
    ADD_HANDLER(class, hide_steppers);
}

static void ed_crop_options_init(EdCropOptions *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
