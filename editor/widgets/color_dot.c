#include "widgets/color_dot.h"

enum { DOT_SIDE = 14 };

static void draw_dot(GtkDrawingArea *dot, cairo_t *cr, int width, int height, void *user)
{
    (void)dot;
    const float *color = user;
    cairo_arc(cr, width / 2.0, height / 2.0, DOT_SIDE / 2.0 - 0.5, 0, 2 * G_PI);
    cairo_set_source_rgb(cr, color[0], color[1], color[2]);
    cairo_fill_preserve(cr);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.35);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

GtkWidget *color_dot_new(void)
{
    return g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", DOT_SIDE, "content-height",
                        DOT_SIDE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
}

void color_dot_set(GtkWidget *dot, const float color[3])
{
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(dot), draw_dot,
                                   g_memdup2(color, sizeof(float[3])), g_free);
}
