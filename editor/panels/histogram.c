/* A volume's histogram, with a handle on it for each level. */
#include "panels/scan_parts.h"

#include <math.h>

/* In pixels. The handles stand at the top, and the scale's numbers at the bottom. */
static const double MARGIN = 10, HANDLE = 6.5, TOP = 13, BOTTOM = 16, CORNER = 6, REACH = 12;

enum { LONG_STEP = 10 };

struct _EdHistogram {
    GtkDrawingArea parent;
    EdScan *scan;
    double grabbed_at; /* Where the handle was when the drag began. */
};

G_DEFINE_FINAL_TYPE(EdHistogram, ed_histogram, GTK_TYPE_DRAWING_AREA)

static double value_of_pixel(EdHistogram *self)
{
    const scan_survey *s = self->scan->survey;
    return (s->high - s->low) / fmax(gtk_widget_get_width(GTK_WIDGET(self)) - 2 * MARGIN, 1);
}

/* A level beyond the histogram has its handle at that end. */
static double place_of(EdHistogram *self, double value)
{
    const scan_survey *s = self->scan->survey;
    return MARGIN + (CLAMP(value, s->low, s->high) - s->low) / value_of_pixel(self);
}

static void draw_well(cairo_t *cr, int width, int height)
{
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(cr, corner == 0 || corner == 3 ? width - CORNER : CORNER,
                  corner < 2 ? height - CORNER : CORNER, CORNER, corner * G_PI_2,
                  (corner + 1) * G_PI_2);
    cairo_set_source_rgb(cr, 0.13, 0.14, 0.16);
    cairo_fill(cr);
}

/* The bars are logarithms, since most of a scan is air. */
static void trace_bars(EdHistogram *self, cairo_t *cr, double base)
{
    const scan_survey *s = self->scan->survey;
    double most = 1, each = (s->high - s->low) / (double)s->bins;
    for (size_t bin = 0; bin < s->bins; bin++)
        most = fmax(most, s->counts[bin]);
    cairo_move_to(cr, MARGIN, base);
    for (size_t bin = 0; bin < s->bins; bin++) {
        double top = base - (base - TOP) * log1p(s->counts[bin]) / log1p(most);
        cairo_line_to(cr, place_of(self, s->low + (double)bin * each), top);
        cairo_line_to(cr, place_of(self, s->low + (double)(bin + 1) * each), top);
    }
    cairo_line_to(cr, place_of(self, s->high), base);
}

static void draw_scale(EdHistogram *self, cairo_t *cr, int width, double base)
{
    const scan_survey *s = self->scan->survey;
    double step = round_step((s->high - s->low) / 2.2);
    cairo_set_source_rgb(cr, 0.68, 0.70, 0.73);
    for (int i = 0; i < 6 && (ceil(s->low / step) + i) * step <= s->high; i++) {
        double value = (ceil(s->low / step) + i) * step + 0.0, x = round(place_of(self, value));
        g_autofree char *text = g_strdup_printf("<span size='x-small'>%g</span>", value);
        g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), NULL);
        int wide, high;
        pango_layout_set_markup(layout, text, -1);
        pango_layout_get_pixel_size(layout, &wide, &high);
        cairo_move_to(cr, CLAMP(x - wide / 2.0, 3, width - wide - 3), base + (BOTTOM - high) / 2);
        pango_cairo_show_layout(cr, layout);
        cairo_rectangle(cr, x, base, 1, 2);
        cairo_fill(cr);
    }
}

/* What a level makes solid has its colour, up to the next level. */
static void draw_solid(EdHistogram *self, cairo_t *cr, size_t level, double base)
{
    const skerry_scan *s = &self->scan->settings;
    double next = INFINITY, left = place_of(self, s->levels[level]);
    for (size_t i = 0; i < s->level_count; i++)
        next = s->levels[i] > s->levels[level] ? fmin(next, s->levels[i]) : next;
    cairo_save(cr);
    cairo_rectangle(cr, round(left), 0, round(place_of(self, next)) - round(left), base);
    cairo_clip(cr);
    trace_bars(self, cr, base);
    cairo_clip(cr);
    cairo_paint_with_alpha(cr, 0.6);
    cairo_restore(cr);
}

static void draw_handle(EdHistogram *self, cairo_t *cr, size_t level, double base)
{
    double x = round(place_of(self, self->scan->settings.levels[level]));
    cairo_rectangle(cr, x - 1, TOP, 2, base - TOP);
    cairo_fill(cr);
    cairo_arc(cr, x, TOP, HANDLE, 0, 2 * G_PI);
    cairo_fill(cr);
    if (level != self->scan->chosen)
        return;
    if (gtk_widget_has_visible_focus(GTK_WIDGET(self)))
        cairo_set_source_rgb(cr, 0.47, 0.68, 0.93);
    cairo_set_line_width(cr, 1.5);
    cairo_arc(cr, x, TOP, HANDLE + 2.5, 0, 2 * G_PI);
    cairo_stroke(cr);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *unused)
{
    (void)unused;
    EdHistogram *self = ED_HISTOGRAM(area);
    const scan_survey *s = self->scan->survey;
    skerry_mesh_material looks[SKERRY_MAX_SCAN_LEVELS];
    double base = height - BOTTOM;
    draw_well(cr, width, height);
    if (!s->bins || !(s->high > s->low))
        return;
    trace_bars(self, cr, base);
    cairo_set_source_rgb(cr, 0.29, 0.31, 0.35);
    cairo_fill(cr);
    draw_scale(self, cr, width, base);
    scan_color_levels(self->scan, looks);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < self->scan->settings.level_count; i++) {
            cairo_set_source_rgb(cr, looks[i].color[0], looks[i].color[1], looks[i].color[2]);
            (pass ? draw_handle : draw_solid)(self, cr, i, base);
        }
    }
}

/* To a round number, that is about as fine as a pixel. */
static void move_chosen(EdHistogram *self, double value)
{
    double step = round_step(value_of_pixel(self));
    if (self->scan->survey->bins && step > 0)
        scan_set_level(self->scan, self->scan->chosen, round(value / step) * step);
}

static void update_drag(EdHistogram *self, double dx)
{
    const scan_survey *s = self->scan->survey;
    double value = s->low + (self->grabbed_at + dx - MARGIN) * value_of_pixel(self);
    move_chosen(self, CLAMP(value, s->low, s->high));
}

/* The nearest handle is taken. One that is out of reach comes to the pointer. */
static void begin_drag(EdHistogram *self, double x)
{
    const skerry_scan *s = &self->scan->settings;
    size_t nearest = self->scan->chosen;
    for (size_t i = 0; i < s->level_count; i++)
        if (fabs(place_of(self, s->levels[i]) - x) < fabs(place_of(self, s->levels[nearest]) - x))
            nearest = i;
    gtk_widget_grab_focus(GTK_WIDGET(self));
    world_settings_hold(self->scan->steps, true);
    scan_choose_level(self->scan, nearest);
    self->grabbed_at = place_of(self, s->levels[nearest]);
    if (fabs(self->grabbed_at - x) > REACH) {
        self->grabbed_at = x;
        update_drag(self, 0);
    }
}

static void end_drag(EdHistogram *self)
{
    world_settings_hold(self->scan->steps, false);
}

static gboolean press_key(EdHistogram *self, guint key)
{
    EdScan *scan = self->scan;
    size_t count = scan->settings.level_count;
    double level = scan->settings.levels[scan->chosen], step = round_step(value_of_pixel(self));
    switch (key) {
    case GDK_KEY_Left: move_chosen(self, level - step); break;
    case GDK_KEY_Right: move_chosen(self, level + step); break;
    case GDK_KEY_Page_Down: move_chosen(self, level - LONG_STEP * step); break;
    case GDK_KEY_Page_Up: move_chosen(self, level + LONG_STEP * step); break;
    case GDK_KEY_Up: scan_choose_level(scan, (scan->chosen + count - 1) % count); break;
    case GDK_KEY_Down: scan_choose_level(scan, (scan->chosen + 1) % count); break;
    default: return GDK_EVENT_PROPAGATE;
    }
    return GDK_EVENT_STOP;
}

static void constructed(GObject *object)
{
    G_OBJECT_CLASS(ed_histogram_parent_class)->constructed(object);
    LISTEN(ED_HISTOGRAM(object)->scan, "changed", gtk_widget_queue_draw, object);
    LISTEN(object, "state-flags-changed", gtk_widget_queue_draw, object);
}

static void ed_histogram_class_init(EdHistogramClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdHistogram, scan, ED_TYPE_SCAN);
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void ed_histogram_init(EdHistogram *self)
{
    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new()),
                       *keys = gtk_event_controller_key_new();
    LISTEN(drag, "drag-begin", begin_drag, self);
    LISTEN(drag, "drag-update", update_drag, self);
    LISTEN(drag, "drag-end", end_drag, self);
    LISTEN(keys, "key-pressed", press_key, self);
    gtk_widget_add_controller(GTK_WIDGET(self), drag);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    gtk_widget_set_focusable(GTK_WIDGET(self), true);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "ew-resize");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
}
