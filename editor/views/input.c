/* Mouse, trackpad and the space bar on the canvas. */
#include "panels/tools.h"
#include "views/canvas.h"
#include "widgets.h"

#include <math.h>

enum { DWELL_MS = 70 };

static const double ZOOM_PER_NOTCH = 1.25, PIXELS_PER_NOTCH = 40;

static void show_cursor(const editor *e)
{
    const pointer *p = &e->canvas->pointer;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(e->canvas->area),
                                    p->drag > STROKE                         ? "grabbing"
                                    : p->holds_space || !tools_have_brush(e) ? "grab"
                                                                             : "crosshair");
}

/* With enough decimals to tell one `unit` from the next. */
static char *number_text(double value, double unit)
{
    return g_strdup_printf("%'.*f", (int)CLAMP(ceil(-log10(unit)), 0, 9), value);
}

void canvas_look_under_pointer(editor *e)
{
    pointer *p = &e->canvas->pointer;
    const document *d = e->document;
    p->is_on_world = p->is_over && canvas_view(e)->pick(e, p->x, p->y, p->point);
    if (shows_physics(e)) {
        set_label(e, "position", p->is_on_world ? "x %.0f    y %.0f" : " ", floor(p->point[0]),
                  floor(p->point[1]));
        return;
    }
    if (!p->is_on_world) {
        set_label(e, "position",
                  d->is_voxels   ? "%zu × %zu × %zu voxels"
                  : d->is_volume ? "%zu × %zu × %zu samples"
                                 : "%zu × %zu samples",
                  d->layout.dims[0], d->layout.dims[1], d->layout.dims[2]);
        return;
    }

    double cell = document_cell(d, 1) / 10;
    g_autofree char *x = number_text(p->point[0], cell), *y = number_text(p->point[1], cell),
                    *z = number_text(
                        p->point[2],
                        d->is_volume ? cell : (d->info.highest - d->info.lowest) / 1000 + 1e-3);
    set_label(e, "position", "x %s    y %s    %s %s", x, y, d->is_volume ? "z" : "height", z);
}

static void move_to(editor *e, double x, double y)
{
    pointer *p = &e->canvas->pointer;
    bool had_ring = p->is_on_world;
    p->x = x;
    p->y = y;
    p->is_over = true;
    canvas_look_under_pointer(e);
    show_cursor(e);
    if (tools_have_brush(e) && (had_ring || p->is_on_world))
        canvas_redraw(e);
}

static void hover(editor *e, double x, double y)
{
    if (e->canvas->pointer.drag == NO_DRAG)
        move_to(e, x, y);
}

static void leave(editor *e)
{
    e->canvas->pointer.is_over = e->canvas->pointer.drag != NO_DRAG;
    canvas_look_under_pointer(e);
    canvas_redraw(e);
}

static gboolean dwell(void *user)
{
    editor *e = user;
    tools_dwell(e, e->canvas->pointer.modifiers);
    return G_SOURCE_CONTINUE;
}

void canvas_end_stroke(editor *e)
{
    pointer *p = &e->canvas->pointer;
    g_clear_handle_id(&p->dwell_timer, g_source_remove);
    p->drag = p->drag == STROKE ? NO_DRAG : p->drag;
    tools_end_stroke(e);
}

static void go_on_with_stroke(editor *e)
{
    const pointer *p = &e->canvas->pointer;
    if (p->is_on_world)
        tools_stroke_to(e, p->point, p->modifiers);
}

static void begin_drag(editor *e, double x, double y, GtkGesture *gesture)
{
    pointer *p = &e->canvas->pointer;
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
    gtk_widget_grab_focus(GTK_WIDGET(e->canvas->area));
    p->modifiers = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    p->start[0] = x;
    p->start[1] = y;
    if (button == GDK_BUTTON_MIDDLE || p->holds_space)
        p->drag = PAN;
    else if (button == GDK_BUTTON_SECONDARY || !tools_have_brush(e))
        p->drag = p->modifiers & GDK_SHIFT_MASK ? PAN : ORBIT;
    else
        p->drag = STROKE;
    move_to(e, x, y);
    if (p->drag == STROKE) {
        p->dwell_timer = g_timeout_add(DWELL_MS, dwell, e);
        go_on_with_stroke(e);
    } else {
        canvas_view(e)->grab(e, x, y);
    }
}

static void update_drag(editor *e, double dx, double dy, GtkGesture *gesture)
{
    pointer *p = &e->canvas->pointer;
    double x = p->start[0] + dx, y = p->start[1] + dy;
    p->modifiers = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    if (p->drag == STROKE) {
        move_to(e, x, y);
        go_on_with_stroke(e);
    } else if (p->drag != NO_DRAG) {
        (p->drag == PAN ? canvas_view(e)->pan : canvas_view(e)->orbit)(e, x - p->x, y - p->y);
        p->x = x;
        p->y = y;
        canvas_redraw(e);
    }
}

static void end_drag(editor *e)
{
    canvas_end_stroke(e);
    e->canvas->pointer.drag = NO_DRAG;
    canvas_look_under_pointer(e);
    show_cursor(e);
    canvas_redraw(e);
}

/* A wheel zooms. Two fingers orbit; with Shift they pan, and with Ctrl they zoom. */
static gboolean scroll(editor *e, double dx, double dy, GtkEventControllerScroll *controller)
{
    const pointer *p = &e->canvas->pointer;
    const view *shown = canvas_view(e);
    GdkModifierType modifiers =
        gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(controller));
    bool is_wheel = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
    shown->grab(e, p->x, p->y);
    if (is_wheel || modifiers & GDK_CONTROL_MASK)
        shown->zoom(e, p->x, p->y, pow(ZOOM_PER_NOTCH, -dy / (is_wheel ? 1 : PIXELS_PER_NOTCH)));
    else
        (modifiers & GDK_SHIFT_MASK ? shown->pan : shown->orbit)(e, -dx, -dy);
    canvas_look_under_pointer(e);
    canvas_redraw(e);
    return GDK_EVENT_STOP;
}

static void begin_pinch(editor *e)
{
    e->canvas->pointer.pinch = 1;
}

static void pinch(editor *e, double scale, GtkGesture *gesture)
{
    pointer *p = &e->canvas->pointer;
    double x = p->x, y = p->y;
    gtk_gesture_get_bounding_box_center(gesture, &x, &y);
    canvas_view(e)->grab(e, x, y);
    canvas_view(e)->zoom(e, x, y, scale / p->pinch);
    p->pinch = scale;
    canvas_redraw(e);
}

/* Over the canvas the space bar pans, and does not press the button that has the focus. */
static gboolean press_key(editor *e, guint key)
{
    pointer *p = &e->canvas->pointer;
    if (key != GDK_KEY_space || !p->is_over)
        return GDK_EVENT_PROPAGATE;
    p->holds_space = true;
    show_cursor(e);
    return GDK_EVENT_STOP;
}

static void let_go_of_space(editor *e)
{
    e->canvas->pointer.holds_space = false;
    show_cursor(e);
}

static void release_key(editor *e, guint key)
{
    if (key == GDK_KEY_space)
        let_go_of_space(e);
}

void canvas_watch_input(editor *e)
{
    on(e, "hover", "enter", hover);
    on(e, "hover", "motion", hover);
    on(e, "hover", "leave", leave);
    on(e, "drag", "drag-begin", begin_drag);
    on(e, "drag", "drag-update", update_drag);
    on(e, "drag", "drag-end", end_drag);
    on(e, "scroll", "scroll", scroll);
    on(e, "pinch", "begin", begin_pinch);
    on(e, "pinch", "scale-changed", pinch);
    on(e, "keys", "key-pressed", press_key);
    on(e, "keys", "key-released", release_key);
    on(e, "window", "notify::is-active", let_go_of_space);
}
