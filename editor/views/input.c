/* Mouse, trackpad, the space bar and the arrow keys on the canvas. */
#include "tools/trace.h"
#include "views/canvas.h"
#include "views/crop_frame.h"
#include "views/markers.h"

#include <math.h>

static const double ZOOM_PER_NOTCH = 1.25, PIXELS_PER_NOTCH = 40;

static bool has_tool(const EdCanvas *self)
{
    return toolbox_get_tool(self->toolbox)->does;
}

static void show_cursor(const EdCanvas *self)
{
    const char *name = "crosshair";
    if (self->pointer.drag != NO_DRAG)
        name = "grabbing";
    else if (self->pointer.holds_space || !has_tool(self))
        name = "grab";
    else if (crop_frame_cursor(self->toolbox, self->pointer.point))
        name = crop_frame_cursor(self->toolbox, self->pointer.point);
    else if (markers_cursor(self->toolbox, self->pointer.point))
        name = markers_cursor(self->toolbox, self->pointer.point);
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self->area), name);
}

static char *describe_pointer(const EdCanvas *self)
{
    const pointer *p = &self->pointer;
    const EdDocument *d = self->document;
    const size_t *dims = d->layout.dims;
    if (self->view_options->view == VIEW_PHYSICS)
        return g_strdup_printf(p->is_on_world ? "x %.0f    y %.0f" : " ", floor(p->point[0]),
                               floor(p->point[1]));
    if (!p->is_on_world && !d->is_volume)
        return g_strdup_printf("%zu × %zu samples", dims[0], dims[1]);
    if (!p->is_on_world)
        return g_strdup_printf("%zu × %zu × %zu %s", dims[0], dims[1], dims[2],
                               d->is_voxels ? "voxels" : "samples");
    if (!d->is_volume)
        return readout_describe(self->describer, p->point);
    double unit = document_cell(d, 1) / 10;
    g_autofree char *x = number_text(p->point[0], unit), *y = number_text(p->point[1], unit),
                    *z = number_text(p->point[2], unit);
    return g_strdup_printf("x %s    y %s    z %s", x, y, z);
}

static void look_under_pointer(EdCanvas *self)
{
    pointer *p = &self->pointer;
    view *shown = canvas_get_view(self);
    p->is_on_world = shown && p->is_over && shown->does->pick(shown, p->x, p->y, p->point);
    g_autofree char *readout = describe_pointer(self);
    SET_TEXT(self, readout, readout);
}

void canvas_refresh(EdCanvas *self)
{
    look_under_pointer(self);
    renderer_redraw_brush(&self->renderer);
}

static void move_to(EdCanvas *self, double x, double y)
{
    pointer *p = &self->pointer;
    bool had_ring = p->is_on_world;
    p->x = x;
    p->y = y;
    p->is_over = true;
    look_under_pointer(self);
    show_cursor(self);
    if (has_tool(self) && (had_ring || p->is_on_world))
        renderer_redraw_brush(&self->renderer);
}

static bool is_dragged(const EdCanvas *self)
{
    return self->pointer.drag != NO_DRAG || self->document->is_stroking;
}

static void hover(EdCanvas *self, double x, double y)
{
    if (!is_dragged(self))
        move_to(self, x, y);
}

static void leave(EdCanvas *self)
{
    self->pointer.is_over = is_dragged(self);
    canvas_refresh(self);
}

static GdkModifierType modifiers_of(void *controller)
{
    return gtk_event_controller_get_current_event_state(controller);
}

static bool pick(void *shown, double x, double y, double point[3])
{
    return ((view *)shown)->does->pick(shown, x, y, point);
}

/* GTK merges the moves of one frame into one event, but keeps the places that they passed. */
static void add_merged_places(GArray *places, GdkEvent *event, double x, double y)
{
    double at[2];
    guint count = 0;
    if (!event || gdk_event_get_event_type(event) != GDK_MOTION_NOTIFY ||
        !gdk_event_get_position(event, &at[0], &at[1]))
        return;
    g_autofree GdkTimeCoord *moves = gdk_event_get_history(event, &count);
    for (guint i = 0; i < count; i++) {
        double place[] = {moves[i].axes[GDK_AXIS_X] + x - at[0],
                          moves[i].axes[GDK_AXIS_Y] + y - at[1]};
        if (moves[i].flags & GDK_AXIS_FLAG_X && moves[i].flags & GDK_AXIS_FLAG_Y)
            g_array_append_vals(places, place, 1);
    }
}

/* From where the pointer was, unless the stroke begins here. Ctrl inverts, and Shift smooths. */
static void stroke_to(EdCanvas *self, double x, double y, void *gesture, bool begins)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(double[2]));
    if (!begins)
        g_array_append_vals(places, (double[]){self->pointer.x, self->pointer.y}, 1);
    add_merged_places(places, gtk_event_controller_get_current_event(gesture), x, y);
    g_array_append_vals(places, (double[]){x, y}, 1);
    move_to(self, x, y);
    trace_pointer(self->toolbox,
                  &(pointer_way){(void *)places->data, places->len, pick, canvas_get_view(self),
                                 modifiers_of(gesture) & GDK_CONTROL_MASK,
                                 modifiers_of(gesture) & GDK_SHIFT_MASK});
}

static void begin_drag(EdCanvas *self, double x, double y, GtkGestureSingle *gesture)
{
    pointer *p = &self->pointer;
    guint button = gtk_gesture_single_get_current_button(gesture);
    canvas_take_focus(self);
    p->start[0] = x;
    p->start[1] = y;
    if (button == GDK_BUTTON_MIDDLE || p->holds_space)
        p->drag = PAN;
    else if (button == GDK_BUTTON_SECONDARY || !has_tool(self))
        p->drag = modifiers_of(gesture) & GDK_SHIFT_MASK ? PAN : ORBIT;
    else
        document_begin_stroke(self->document);
    move_to(self, x, y);
    if (self->document->is_stroking)
        stroke_to(self, x, y, gesture, true);
    else
        canvas_get_view(self)->does->grab(canvas_get_view(self), x, y);
}

static void update_drag(EdCanvas *self, double dx, double dy, GtkGesture *gesture)
{
    pointer *p = &self->pointer;
    view *shown = canvas_get_view(self);
    double x = p->start[0] + dx, y = p->start[1] + dy;
    if (self->document->is_stroking) {
        stroke_to(self, x, y, gesture, false);
    } else if (p->drag != NO_DRAG) {
        (p->drag == PAN ? shown->does->pan : shown->does->orbit)(shown, x - p->x, y - p->y);
        p->x = x;
        p->y = y;
        renderer_redraw(&self->renderer);
    }
}

static void end_drag(EdCanvas *self)
{
    document_end_stroke(self->document);
    self->pointer.drag = NO_DRAG;
    show_cursor(self);
    canvas_refresh(self);
}

/* A wheel zooms. Two fingers orbit; with Shift they pan, and with Ctrl they zoom. */
static gboolean scroll(EdCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
    const pointer *p = &self->pointer;
    view *shown = canvas_get_view(self);
    bool is_wheel = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
    shown->does->grab(shown, p->x, p->y);
    if (is_wheel || modifiers_of(controller) & GDK_CONTROL_MASK)
        shown->does->zoom(shown, p->x, p->y,
                          pow(ZOOM_PER_NOTCH, -dy / (is_wheel ? 1 : PIXELS_PER_NOTCH)));
    else if (modifiers_of(controller) & GDK_SHIFT_MASK)
        shown->does->pan(shown, -dx, -dy);
    else
        shown->does->orbit(shown, -dx, -dy);
    roaming_wake(self);
    canvas_refresh(self);
    return GDK_EVENT_STOP;
}

static void begin_pinch(EdCanvas *self)
{
    self->pointer.pinch = 1;
}

static void pinch(EdCanvas *self, double scale, GtkGesture *gesture)
{
    view *shown = canvas_get_view(self);
    double x = self->pointer.x, y = self->pointer.y;
    gtk_gesture_get_bounding_box_center(gesture, &x, &y);
    shown->does->grab(shown, x, y);
    shown->does->zoom(shown, x, y, scale / self->pointer.pinch);
    self->pointer.pinch = scale;
    renderer_redraw(&self->renderer);
}

static bool take_key(EdCanvas *self, guint key, bool is_down)
{
    switch (key) {
    case GDK_KEY_Left: return player_steer(self->toolbox->player, ARROW_LEFT, is_down);
    case GDK_KEY_Right: return player_steer(self->toolbox->player, ARROW_RIGHT, is_down);
    case GDK_KEY_Up: return player_steer(self->toolbox->player, ARROW_UP, is_down);
    case GDK_KEY_space:
        self->pointer.holds_space = is_down;
        show_cursor(self);
        return true;
    default: return false;
    }
}

/* What is typed belongs to its field, and the keys in a popover to that. */
static bool is_focus_busy(EdCanvas *self)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    return focus && (GTK_IS_EDITABLE(focus) || gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER));
}

/* Away from the canvas, the space bar and the arrows belong to whatever has the focus. */
gboolean canvas_press_key(EdCanvas *self, guint key, guint code, GdkModifierType modifiers)
{
    (void)code;
    bool has_focus = key != GDK_KEY_space && gtk_widget_is_focus(GTK_WIDGET(self->area)),
         is_arrow = key >= GDK_KEY_Left && key <= GDK_KEY_Page_Down,
         is_near = self->pointer.is_over || has_focus;
    if (is_focus_busy(self))
        return GDK_EVENT_PROPAGATE;
    return ((is_near || !is_arrow) && roaming_press_key(self, key, modifiers)) ||
           (is_near && take_key(self, key, true));
}

void canvas_release_key(EdCanvas *self, guint key)
{
    roaming_release_key(self, key);
    take_key(self, key, false);
}

void canvas_release_keys(EdCanvas *self)
{
    self->roaming.held = 0;
    canvas_release_key(self, GDK_KEY_space);
    canvas_release_key(self, GDK_KEY_Left);
    canvas_release_key(self, GDK_KEY_Right);
}

void canvas_add_input_handlers(EdCanvasClass *class)
{
    ADD_HANDLER(class, hover);
    ADD_HANDLER(class, leave);
    ADD_HANDLER(class, begin_drag);
    ADD_HANDLER(class, update_drag);
    ADD_HANDLER(class, end_drag);
    ADD_HANDLER(class, scroll);
    ADD_HANDLER(class, begin_pinch);
    ADD_HANDLER(class, pinch);
}
