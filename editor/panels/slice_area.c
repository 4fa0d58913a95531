/* Where a slice is shown: it is zoomed, read off under the pointer, and dragged for contrast. */
#include "panels/scan_parts.h"

#include <math.h>

/* In pixels: the room for the sides' letters, and the drag that doubles the contrast. */
static const double MARGIN = 16, DOUBLING_DRAG = 120;
static const double MOST_ZOOM = 16;

G_DEFINE_FINAL_TYPE(EdSliceArea, ed_slice_area, GTK_TYPE_DRAWING_AREA)

/* Each for ACROSS and DOWN, in pixels. */
typedef struct fitting {
    double room[2], corner[2], size[2], scale[2];
} fitting;

/* A slice that is zoomed is kept from leaving a gap. */
static fitting fit(EdSliceArea *self)
{
    const slicing *s = &self->slicing;
    double room[] = {gtk_widget_get_width(GTK_WIDGET(self)),
                     gtk_widget_get_height(GTK_WIDGET(self))},
           zoom = INFINITY;
    fitting f;
    for (int way = ACROSS; way <= DOWN; way++)
        zoom = fmin(zoom,
                    fmax(room[way] - 2 * MARGIN, 1) / ((double)s->counts[way] * s->spacing[way]));
    for (int way = ACROSS; way <= DOWN; way++) {
        f.scale[way] = self->zoom * zoom * s->spacing[way];
        f.size[way] = f.scale[way] * (double)s->counts[way];
        double slack = fmax((f.size[way] - room[way]) / 2 + MARGIN, 0);
        self->shift[way] = CLAMP(self->shift[way], -slack, slack);
        f.corner[way] = round((room[way] - f.size[way]) / 2 + self->shift[way]);
        f.room[way] = room[way];
    }
    return f;
}

static bool has_slice(const EdSliceArea *self)
{
    return self->slicing.counts[ACROSS] && self->scan->survey->bins;
}

static void draw_side(EdSliceArea *self, cairo_t *cr, const fitting *f, int way, int end)
{
    g_autoptr(PangoLayout) layout =
        gtk_widget_create_pango_layout(GTK_WIDGET(self), self->slicing.sides[way][end]);
    int wide, high;
    double middle[] = {f->room[ACROSS] / 2, f->room[DOWN] / 2};
    middle[way] = end ? fmin(f->corner[way] + f->size[way], f->room[way] - MARGIN) + MARGIN / 2
                      : fmax(f->corner[way], MARGIN) - MARGIN / 2;
    pango_layout_get_pixel_size(layout, &wide, &high);
    cairo_move_to(cr, middle[ACROSS] - wide / 2.0, middle[DOWN] - high / 2.0);
    pango_cairo_show_layout(cr, layout);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *unused)
{
    (void)width, (void)height, (void)unused;
    EdSliceArea *self = ED_SLICE_AREA(area);
    if (!has_slice(self))
        return;
    fitting f = fit(self);
    cairo_save(cr);
    cairo_translate(cr, f.corner[ACROSS], f.corner[DOWN]);
    draw_slice(cr, self, f.scale);
    cairo_restore(cr);
    cairo_set_source_rgb(cr, 0.68, 0.70, 0.73);
    for (int side = 0; side < 4; side++)
        draw_side(self, cr, &f, side / 2, side % 2);
}

static bool find_pointer(EdSliceArea *self, size_t index[3])
{
    fitting f = fit(self);
    size_t place[3] = {[THROUGH] = self->slice};
    for (int way = ACROSS; way <= DOWN; way++) {
        double along = (self->pointer[way] - f.corner[way]) / f.scale[way];
        if (!(along >= 0 && along < (double)self->slicing.counts[way]))
            return false;
        place[way] = (size_t)along;
    }
    slicing_find_sample(&self->slicing, place, index);
    return true;
}

static char *describe_sample(const EdScan *scan, const size_t index[3])
{
    const scan_survey *s = scan->survey;
    skerry_grid *grid = skerry_world_get_grid(scan->document->world);
    GString *text = g_string_new(NULL);
    double value = NAN;
    for (size_t layer = 0; s->label_count && layer <= s->labels[s->label_count - 1].layer;
         layer++) {
        skerry_grid_point_in_layer(grid, layer, index, &value, NULL);
        int found = scan_survey_find_label(s, layer, value);
        g_autofree char *name = found < 0 ? NULL : name_of_label(&s->labels[found]);
        if (name && scan->uses_labels)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", name);
    }
    skerry_grid_point(grid, index, &value, NULL);
    if (!text->len)
        g_string_append_printf(text, "%.6g%s", value, s->water == 0 ? " HU" : "");
    g_string_append_printf(text, " at %zu, %zu, %zu", index[0], index[1], index[2]);
    return g_string_free(text, FALSE);
}

static void hover(EdSliceArea *self, double x, double y)
{
    size_t index[3];
    self->pointer[ACROSS] = x;
    self->pointer[DOWN] = y;
    g_autofree char *text =
        has_slice(self) && find_pointer(self, index) ? describe_sample(self->scan, index) : NULL;
    SET_TEXT(self, readout, text ? text : "");
}

static void leave(EdSliceArea *self)
{
    hover(self, NAN, NAN);
}

void slice_area_show(EdSliceArea *self, const slicing *way, size_t slice)
{
    self->slicing = *way;
    self->slice = slice;
    hover(self, self->pointer[ACROSS], self->pointer[DOWN]);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void slice_area_zoom(EdSliceArea *self, double factor)
{
    if (!has_slice(self) || isnan(self->pointer[ACROSS]))
        return;
    fitting f = fit(self);
    factor = CLAMP(self->zoom * factor, 1, MOST_ZOOM) / self->zoom;
    self->zoom *= factor;
    for (int way = ACROSS; way <= DOWN; way++) {
        double held = self->pointer[way] - f.room[way] / 2;
        self->shift[way] = held + factor * (self->shift[way] - held);
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void reset(EdSliceArea *self)
{
    self->zoom = 1;
    self->when_pressed[0] = self->black = self->scan->survey->black;
    self->when_pressed[1] = self->white = self->scan->survey->white;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void press(EdSliceArea *self, int presses)
{
    self->when_pressed[0] = self->black;
    self->when_pressed[1] = self->white;
    self->dragged[ACROSS] = self->dragged[DOWN] = 0;
    if (presses == 2)
        reset(self);
}

/* As in a radiologist's viewer: sideways for the window's width, and up for a brighter picture. */
static void set_contrast(EdSliceArea *self, double dx, double dy)
{
    double half = (self->when_pressed[1] - self->when_pressed[0]) / 2,
           middle = self->when_pressed[0] + half * (1 + dy / DOUBLING_DRAG);
    half *= exp2(dx / DOUBLING_DRAG);
    self->black = middle - half;
    self->white = middle + half;
}

static void drag(EdSliceArea *self, double dx, double dy, GtkGestureSingle *gesture)
{
    if (gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_PRIMARY) {
        set_contrast(self, dx, dy);
    } else {
        self->shift[ACROSS] += dx - self->dragged[ACROSS];
        self->shift[DOWN] += dy - self->dragged[DOWN];
    }
    self->dragged[ACROSS] = dx;
    self->dragged[DOWN] = dy;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void constructed(GObject *object)
{
    EdSliceArea *self = ED_SLICE_AREA(object);
    G_OBJECT_CLASS(ed_slice_area_parent_class)->constructed(object);
    LISTEN(self->scan, "surveyed", reset, self);
    LISTEN(self->scan, "changed", gtk_widget_queue_draw, self);
    LISTEN(self->scan, "meshed", gtk_widget_queue_draw, self);
}

static void ed_slice_area_class_init(EdSliceAreaClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdSliceArea, scan, ED_TYPE_SCAN);
    ADD_STATE(class, EdSliceArea, readout);
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void ed_slice_area_init(EdSliceArea *self)
{
    void *motion = gtk_event_controller_motion_new(), *clicks = gtk_gesture_click_new(),
         *drags = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(clicks, 0);
    gtk_gesture_single_set_button(drags, 0);
    LISTEN(motion, "enter", hover, self);
    LISTEN(motion, "motion", hover, self);
    LISTEN(motion, "leave", leave, self);
    LISTEN(clicks, "pressed", press, self);
    LISTEN(drags, "drag-update", drag, self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
    gtk_widget_add_controller(GTK_WIDGET(self), clicks);
    gtk_widget_add_controller(GTK_WIDGET(self), drags);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), "crosshair");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    self->pointer[ACROSS] = NAN;
}
