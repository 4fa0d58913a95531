/* Over the canvas's corner: how the world is shown. Its controls name the view's options as
 * actions, "show.NAME". */
#include "document/view_options.h"
#include "panels/panels.h"

struct _EdViewBar {
    GtkBox parent;
    EdViewOptions *view_options;
    GtkWidget *for_map, *for_surface, *clip_button, *clip_controls;
    GtkMenuButton *sun_button;
    GtkCheckButton *contours;
    GtkAdjustment *clip_place;
};

G_DEFINE_FINAL_TYPE(EdViewBar, ed_view_bar, GTK_TYPE_BOX)

static void show_options(EdViewBar *self)
{
    const EdViewOptions *options = self->view_options;
    gtk_widget_set_visible(self->for_map, options->view == VIEW_MAP);
    gtk_widget_set_visible(self->for_surface, options->view == VIEW_SURFACE);
    gtk_widget_set_sensitive(self->clip_controls, options->clip_axis != CLIP_NONE);
    /* A world that is cut open must not be taken for one that is broken. */
    (options->clip_axis != CLIP_NONE ? gtk_widget_add_css_class
                                     : gtk_widget_remove_css_class)(self->clip_button, "accent");
}

static void show_contour_step(EdViewBar *self)
{
    g_autofree char *label =
        g_strdup_printf("Contour lines, every %g", contour_step(self->view_options->document));
    gtk_check_button_set_label(self->contours, label);
}

static void constructed(GObject *object)
{
    EdViewBar *self = ED_VIEW_BAR(object);
    G_OBJECT_CLASS(ed_view_bar_parent_class)->constructed(object);
    GtkWidget *sun =
        g_object_new(ed_sun_panel_get_type(), "view-options", self->view_options, NULL);
    gtk_menu_button_set_popover(self->sun_button,
                                g_object_new(GTK_TYPE_POPOVER, "child", sun, NULL));
    g_object_bind_property(self->view_options->document, "is-volume", self->sun_button, "visible",
                           G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
    offer_flags(self, "show", self->view_options);
    bind_control(self->view_options, "clip-place", self->clip_place, "value");
    LISTEN(self->view_options, "notify", show_options, self);
    show_options(self);
    LISTEN(self->contours, "map", show_contour_step, self);
}

static void ed_view_bar_class_init(EdViewBarClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdViewBar, view_options, ED_TYPE_VIEW_OPTIONS);
    USE_TEMPLATE(class, "view_bar");
    ADD_CHILD(class, EdViewBar, for_map);
    ADD_CHILD(class, EdViewBar, contours);
    ADD_CHILD(class, EdViewBar, for_surface);
    ADD_CHILD(class, EdViewBar, sun_button);
    ADD_CHILD(class, EdViewBar, clip_button);
    ADD_CHILD(class, EdViewBar, clip_controls);
    ADD_CHILD(class, EdViewBar, clip_place);
}

static void ed_view_bar_init(EdViewBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
