/* A title, and a slider with a handle and a field for each end of a range. An end that lies at the
 * slider's own is open, and so infinite.
 *
 * Property: title
 * Signal: changed   The user has moved an end. */
#ifndef EDITOR_WIDGETS_RANGE_SLIDER_H
#define EDITOR_WIDGETS_RANGE_SLIDER_H

#include "widgets/widgets.h"

#define ED_TYPE_RANGE_SLIDER ed_range_slider_get_type()
G_DECLARE_FINAL_TYPE(EdRangeSlider, ed_range_slider, ED, RANGE_SLIDER, GtkBox)

struct _EdRangeSlider {
    GtkBox parent;
    char *title;
    double range[2];
    GtkWidget *track; /* It takes the pointer for the two scales, which lie one over the other. */
    GtkRange *low_scale, *high_scale;
    GtkSpinButton *low_field, *high_field;
    GtkRange *held;
    bool is_showing;
};

/* The slider spans the limits, and any end of the range that is finite. */
void range_slider_show(EdRangeSlider *self, const double limits[2], const double range[2]);

#endif
