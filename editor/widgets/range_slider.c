#include "widgets/range_slider.h"

#include <math.h>

G_DEFINE_FINAL_TYPE(EdRangeSlider, ed_range_slider, GTK_TYPE_BOX)

static GtkAdjustment *adjustment_of(const EdRangeSlider *self, int end)
{
    return gtk_range_get_adjustment(end ? self->high_scale : self->low_scale);
}

void range_slider_show(EdRangeSlider *self, const double limits[2], const double range[2])
{
    double least = limits[0], most = limits[1];
    for (int end = 0; end < 2; end++) {
        self->range[end] = range[end];
        least = isfinite(range[end]) ? fmin(least, range[end]) : least;
        most = isfinite(range[end]) ? fmax(most, range[end]) : most;
    }
    most = most > least ? most : least + 1;
    double power = floor(log10((most - least) / 50)), step = pow(10, power);
    least = floor(least / step) * step;
    most = ceil(most / step) * step;
    self->is_showing = true;
    for (int end = 0; end < 2; end++) {
        gtk_spin_button_set_digits(end ? self->high_field : self->low_field,
                                   (guint)CLAMP(-power, 0, 8));
        gtk_adjustment_configure(adjustment_of(self, end), CLAMP(range[end], least, most), least,
                                 most, step, 10 * step, 0);
    }
    self->is_showing = false;
}

/* An end pushes the other along. */
static void take_value(EdRangeSlider *self, GtkAdjustment *moved)
{
    int end = moved == adjustment_of(self, 1);
    double limits[] = {gtk_adjustment_get_lower(moved), gtk_adjustment_get_upper(moved)},
           value = gtk_adjustment_get_value(moved),
           half_step = gtk_adjustment_get_step_increment(moved) / 2;
    /* A field that loses the focus rounds its number, which is no change of the user's. */
    if (self->is_showing ||
        fabs(value - CLAMP(self->range[end], limits[0], limits[1])) <= half_step)
        return;
    if (fabs(value - limits[end]) < half_step)
        value = end ? INFINITY : -INFINITY;
    self->range[end] = value;
    self->range[!end] = (end ? fmin : fmax)(self->range[!end], value);
    g_signal_emit_by_name(self, "changed");
}

static double value_at(const EdRangeSlider *self, double x)
{
    GtkAdjustment *any = adjustment_of(self, 0);
    GdkRectangle trough;
    double left, top;
    gtk_range_get_range_rect(self->low_scale, &trough);
    gtk_widget_translate_coordinates(GTK_WIDGET(self->low_scale), self->track, trough.x, 0, &left,
                                     &top);
    double least = gtk_adjustment_get_lower(any), step = gtk_adjustment_get_step_increment(any),
           share = (x - left) / MAX(trough.width, 1);
    return round((least + share * (gtk_adjustment_get_upper(any) - least)) / step) * step;
}

static void drag_handle(EdRangeSlider *self, double dx, double dy, GtkGestureDrag *drag)
{
    (void)dy;
    double x;
    if (gtk_gesture_drag_get_start_point(drag, &x, NULL))
        gtk_range_set_value(self->held, value_at(self, x + dx));
}

static void take_handle(EdRangeSlider *self, double x, double y, GtkGestureDrag *drag)
{
    (void)y;
    double low = gtk_range_get_value(self->low_scale), high = gtk_range_get_value(self->high_scale);
    self->held = value_at(self, x) < (low + high) / 2 ? self->low_scale : self->high_scale;
    /* Of two handles at the slider's end, the one that can leave it alone. */
    if (low == gtk_adjustment_get_upper(adjustment_of(self, 0)))
        self->held = self->low_scale;
    gtk_gesture_set_state(GTK_GESTURE(drag), GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(GTK_WIDGET(self->held));
    gtk_range_set_value(self->held, value_at(self, x));
}

static void name_controls(EdRangeSlider *self)
{
    g_autofree char *from = g_strdup_printf("%s from", self->title),
                    *to = g_strdup_printf("%s up to", self->title);
    void *controls[] = {self->low_scale, self->high_scale, self->low_field, self->high_field};
    for (size_t i = 0; i < G_N_ELEMENTS(controls); i++) {
        gtk_accessible_update_property(controls[i], GTK_ACCESSIBLE_PROPERTY_LABEL,
                                       i % 2 ? to : from, -1);
        gtk_widget_set_tooltip_text(controls[i], i % 2 ? to : from);
    }
}

static void ed_range_slider_class_init(EdRangeSliderClass *class)
{
    ADD_SETTING(class, EdRangeSlider, title);
    ADD_SIGNAL(class, "changed", 0);
    USE_TEMPLATE(class, "range_slider");
    ADD_CHILD(class, EdRangeSlider, track);
    ADD_CHILD(class, EdRangeSlider, low_scale);
    ADD_CHILD(class, EdRangeSlider, high_scale);
    ADD_CHILD(class, EdRangeSlider, low_field);
    ADD_CHILD(class, EdRangeSlider, high_field);
    ADD_HANDLER(class, take_value);
    ADD_HANDLER(class, take_handle);
    ADD_HANDLER(class, drag_handle);
    ADD_HANDLER(class, name_controls);
    ADD_HANDLER(class, hide_steppers);
}

static void ed_range_slider_init(EdRangeSlider *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
