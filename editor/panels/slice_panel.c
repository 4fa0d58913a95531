/* The slice beside a volume's surface, with the choice of its plane and its place. */
#include "document/meshing.h"
#include "document/view_options.h"
#include "panels/panels.h"
#include "panels/scan_parts.h"

#include <math.h>

static const char *const PATIENT_PLANES[SLICE_PLANES] = {"Axial", "Coronal", "Sagittal"},
                         *const DRAWING_PLANES[SLICE_PLANES] = {"XY", "XZ", "YZ"};

static const double ZOOM_OF_NOTCH = 1.25;

struct _EdSlicePanel {
    GtkBox parent;
    EdMeshing *meshing;
    EdViewOptions *view_options;
    GtkWidget *planes;
    GtkEventControllerMotion *motion;
    AdwBin *frame;
    GtkLabel *readout, *number;
    GtkAdjustment *place;
    EdSliceArea *area;
    GtkToggleButton *buttons[SLICE_PLANES];
    slice_plane plane;
    slicing slicings[SLICE_PLANES];
    size_t slices[SLICE_PLANES]; /* Each plane keeps its place. */
};

G_DEFINE_FINAL_TYPE(EdSlicePanel, ed_slice_panel, GTK_TYPE_BOX)

static void mark_slice(EdSlicePanel *self)
{
    EdScan *scan = self->meshing->scan;
    bool was_marked = scan->marks_slice;
    scan->marks_slice = gtk_event_controller_motion_contains_pointer(self->motion);
    slicing_find_corners(&self->slicings[self->plane], self->slices[self->plane],
                         scan->slice_corners);
    if (was_marked || scan->marks_slice)
        g_signal_emit_by_name(scan, "marked");
}

static void show_slice(EdSlicePanel *self)
{
    const slicing *s = &self->slicings[self->plane];
    size_t slice = self->slices[self->plane] =
        (size_t)lround(gtk_adjustment_get_value(self->place));
    set_label(self->number, "%zu of %zu", slice + 1, s->counts[THROUGH]);
    slice_area_show(self->area, s, slice);
    mark_slice(self);
}

static void show_plane(EdSlicePanel *self)
{
    for (slice_plane plane = 0; plane < SLICE_PLANES; plane++)
        if (gtk_toggle_button_get_active(self->buttons[plane]))
            self->plane = plane;
    gtk_adjustment_configure(self->place, (double)self->slices[self->plane], 0,
                             (double)MAX(self->slicings[self->plane].counts[THROUGH], 1) - 1, 1, 10,
                             0);
    show_slice(self);
}

static gboolean turn_wheel(EdSlicePanel *self, double dx, double dy, GtkEventController *wheel)
{
    (void)dx;
    if (gtk_event_controller_get_current_event_state(wheel) & GDK_CONTROL_MASK)
        slice_area_zoom(self->area, pow(ZOOM_OF_NOTCH, -dy));
    else
        gtk_adjustment_set_value(self->place, gtk_adjustment_get_value(self->place) - dy);
    return GDK_EVENT_STOP;
}

static void follow_view(EdSlicePanel *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self), self->meshing->scan->is_present &&
                                                 self->view_options->view == VIEW_SURFACE);
}

static void follow(EdSlicePanel *self, const skerry_region *region)
{
    const EdDocument *d = self->meshing->document;
    if (region)
        return;
    skerry_space space = skerry_grid_get_space(skerry_world_get_grid(d->world));
    for (slice_plane plane = 0; plane < SLICE_PLANES; plane++) {
        self->slicings[plane] = slicing_of(&d->layout, space, plane);
        self->slices[plane] = self->slicings[plane].counts[THROUGH] / 2;
        gtk_button_set_label(GTK_BUTTON(self->buttons[plane]),
                             (space ? PATIENT_PLANES : DRAWING_PLANES)[plane]);
    }
    show_plane(self);
    follow_view(self);
}

static void constructed(GObject *object)
{
    EdSlicePanel *self = ED_SLICE_PANEL(object);
    G_OBJECT_CLASS(ed_slice_panel_parent_class)->constructed(object);
    self->area = g_object_new(ed_slice_area_get_type(), "scan", self->meshing->scan, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   "A slice of the scan", -1);
    adw_bin_set_child(self->frame, GTK_WIDGET(self->area));
    for (slice_plane plane = 0; plane < SLICE_PLANES; plane++) {
        self->buttons[plane] =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "group", plane ? self->buttons[0] : NULL, "active",
                         !plane, NULL);
        gtk_box_append(GTK_BOX(self->planes), GTK_WIDGET(self->buttons[plane]));
        LISTEN(self->buttons[plane], "toggled", show_plane, self);
    }
    g_object_bind_property(self->area, "readout", self->readout, "label", G_BINDING_DEFAULT);
    LISTEN(self->motion, "notify::contains-pointer", mark_slice, self);
    LISTEN(self->place, "value-changed", show_slice, self);
    LISTEN(self->meshing->document, "changed", follow, self);
    LISTEN(self->view_options, "notify::view", follow_view, self);
}

static void ed_slice_panel_class_init(EdSlicePanelClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdSlicePanel, meshing, ED_TYPE_MESHING);
    ADD_MODEL(class, EdSlicePanel, view_options, ED_TYPE_VIEW_OPTIONS);
    USE_TEMPLATE(class, "slice_panel");
    ADD_CHILD(class, EdSlicePanel, planes);
    ADD_CHILD(class, EdSlicePanel, motion);
    ADD_CHILD(class, EdSlicePanel, frame);
    ADD_CHILD(class, EdSlicePanel, readout);
    ADD_CHILD(class, EdSlicePanel, number);
    ADD_CHILD(class, EdSlicePanel, place);
    ADD_HANDLER(class, turn_wheel);
}

static void ed_slice_panel_init(EdSlicePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
