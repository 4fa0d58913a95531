/* The stamps as thumbnails, and the button that adds a heightmap to them. */
#include "dialogs/chooser.h"
#include "panels/tool_parts.h"
#include "tools/stamps.h"
#include "widgets/swatches.h"

#include <math.h>

/* A thumbnail is seen from the south: how much its depth is shortened, and its height stretched. */
static const double FORESHORTENING = 0.6, STRETCH = 1.7;

struct _EdStampOptions {
    GtkBox parent;
    EdToolbox *toolbox;
    EdSwatches *swatches;
    guint shown;
};

G_DEFINE_FINAL_TYPE(EdStampOptions, ed_stamp_options, GTK_TYPE_BOX)

/* In the relief's own cells. */
static double height_of(const stamp *s, int column, int row)
{
    return s->relief[row][column] * s->proportion * RELIEF_SIDE / 2;
}

/* Sandstone, in a sun from the west. */
static guint32 color_of(const stamp *s, int column, int row)
{
    double east = height_of(s, column + 1, row) - height_of(s, column - 1, row),
           north = height_of(s, column, row - 1) - height_of(s, column, row + 1),
           sun = fmax(0.75 * east + 0.1 * north + 0.65, 0) / hypot(hypot(east, north), 1);
    return 0xFFU << 24 | (guint32)(62 + 190 * sun) << 16 | (guint32)(60 + 170 * sun) << 8 |
           (guint32)(70 + 120 * sun);
}

/* From the nearest row to the farthest, each column of pixels is filled upward. */
static cairo_surface_t *draw_thumbnail(const stamp *s)
{
    cairo_surface_t *picture =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, RELIEF_SIDE, RELIEF_SIDE);
    guint32 *pixels = (void *)cairo_image_surface_get_data(picture);
    int stride = cairo_image_surface_get_stride(picture) / (int)sizeof *pixels,
        middle = RELIEF_SIDE / 2;
    for (int column = 1; pixels && column < RELIEF_SIDE - 1; column++) {
        int reach = (int)sqrt(pow(middle - 1, 2) - pow(column - middle, 2)), y = -1;
        for (int row = middle + reach; row >= middle - reach; row--) {
            int top = (int)(0.6 * RELIEF_SIDE + FORESHORTENING * (row - middle) -
                            STRETCH * height_of(s, column, row));
            if (row == middle + reach)
                y = MIN(top + 2, RELIEF_SIDE - 1);
            for (; y >= MAX(top, 0); y--)
                pixels[y * stride + column] = color_of(s, column, row);
        }
    }
    cairo_surface_mark_dirty(picture);
    return picture;
}

static void show_stamps(EdStampOptions *self)
{
    const GPtrArray *stamps = self->toolbox->stamps;
    if (stamps->len == self->shown)
        return;
    self->shown = stamps->len;
    swatch *swatches = g_new(swatch, stamps->len);
    for (guint i = 0; i < stamps->len; i++) {
        const stamp *s = stamps->pdata[i];
        swatches[i] = (swatch){s->name, .picture = draw_thumbnail(s)};
    }
    swatches_show(self->swatches, swatches, stamps->len, self->toolbox->chosen_stamp);
    for (guint i = 0; i < stamps->len; i++)
        cairo_surface_destroy(swatches[i].picture);
    g_free(swatches);
}

static void add_file(void *toolbox, const char *path)
{
    if (path)
        stamps_add_file(toolbox, path);
}

static void choose_file(EdStampOptions *self)
{
    choose_stamp((chooser){GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))),
                           self->toolbox->document, add_file, .owner = self->toolbox});
}

static void constructed(GObject *object)
{
    EdStampOptions *self = ED_STAMP_OPTIONS(object);
    G_OBJECT_CLASS(ed_stamp_options_parent_class)->constructed(object);
    bind_control(self->toolbox, "chosen-stamp", self->swatches, "chosen");
    LISTEN(self->toolbox, "changed", show_stamps, self);
    show_stamps(self);
}

static void ed_stamp_options_class_init(EdStampOptionsClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdStampOptions, toolbox, ED_TYPE_TOOLBOX);
    USE_TEMPLATE(class, "stamp_options");
    ADD_CHILD(class, EdStampOptions, swatches);
    ADD_HANDLER(class, choose_file);
}

static void ed_stamp_options_init(EdStampOptions *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
