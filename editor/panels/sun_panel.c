/* Where the sun stands: on a chart of the sky, whose rim is the horizon, and on two sliders. */
#include "document/view_options.h"
#include "panels/panels.h"

#include <math.h>

static const double SUN_PIXELS = 8, DEGREE = G_PI / 180;

struct _EdSunPanel {
    GtkBox parent;
    EdViewOptions *view_options;
    GtkWidget *chart;
    GtkAdjustment *bearing, *height;
};

G_DEFINE_FINAL_TYPE(EdSunPanel, ed_sun_panel, GTK_TYPE_BOX)

static double chart_radius(const EdSunPanel *self)
{
    return gtk_widget_get_height(self->chart) / 2.0 - SUN_PIXELS - 1;
}

static void draw_chart(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *user)
{
    const EdSunPanel *self = user;
    double radius = chart_radius(self), bearing = self->view_options->sun_bearing * DEGREE,
           out = radius * (1 - self->view_options->sun_height / 90);
    cairo_translate(cr, width / 2.0, height / 2.0);
    cairo_pattern_t *sky = cairo_pattern_create_radial(0, 0, 0, 0, 0, radius);
    cairo_pattern_add_color_stop_rgb(sky, 0, 0.22, 0.45, 0.80);
    cairo_pattern_add_color_stop_rgb(sky, 0.8, 0.55, 0.72, 0.90);
    cairo_pattern_add_color_stop_rgb(sky, 1, 0.93, 0.76, 0.60);
    cairo_set_source(cr, sky);
    cairo_arc(cr, 0, 0, radius, 0, 2 * G_PI);
    cairo_fill(cr);
    cairo_pattern_destroy(sky);

    g_autoptr(PangoLayout) north = gtk_widget_create_pango_layout(GTK_WIDGET(area), "N");
    pango_layout_get_pixel_size(north, &width, NULL);
    cairo_set_source_rgb(cr, 0.1, 0.18, 0.3);
    cairo_move_to(cr, -width / 2.0, 2 - radius);
    pango_cairo_show_layout(cr, north);

    cairo_new_path(cr);
    cairo_arc(cr, out * sin(bearing), -out * cos(bearing), SUN_PIXELS, 0, 2 * G_PI);
    cairo_set_source_rgb(cr, 1, 0.87, 0.3);
    cairo_fill_preserve(cr);
    cairo_set_source_rgb(cr, 0.6, 0.4, 0.05);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void drag_sun(EdSunPanel *self, double x, double y, GtkGestureDrag *drag)
{
    gtk_gesture_get_point(GTK_GESTURE(drag), NULL, &x, &y);
    double east = x - gtk_widget_get_width(self->chart) / 2.0,
           north = gtk_widget_get_height(self->chart) / 2.0 - y;
    gtk_adjustment_set_value(self->bearing, fmod(atan2(east, north) / DEGREE + 360, 360));
    gtk_adjustment_set_value(self->height, 90 * (1 - hypot(east, north) / chart_radius(self)));
}

static void constructed(GObject *object)
{
    EdSunPanel *self = ED_SUN_PANEL(object);
    G_OBJECT_CLASS(ed_sun_panel_parent_class)->constructed(object);
    bind_control(self->view_options, "sun-bearing", self->bearing, "value");
    bind_control(self->view_options, "sun-height", self->height, "value");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->chart), draw_chart, self, NULL);
    LISTEN(self->view_options, "notify", gtk_widget_queue_draw, self->chart);
}

static void ed_sun_panel_class_init(EdSunPanelClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdSunPanel, view_options, ED_TYPE_VIEW_OPTIONS);
    USE_TEMPLATE(class, "sun_panel");
    ADD_CHILD(class, EdSunPanel, chart);
    ADD_CHILD(class, EdSunPanel, bearing);
    ADD_CHILD(class, EdSunPanel, height);
    ADD_HANDLER(class, drag_sun);
}

static void ed_sun_panel_init(EdSunPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
