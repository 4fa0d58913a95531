/* The buttons and keys that lay or discard the path that is being placed. */
#include "panels/tool_parts.h"
#include "tools/path.h"

struct _EdPathOptions {
    GtkBox parent;
    EdToolbox *toolbox;
    GtkWidget *lay, *take_back, *discard;
};

G_DEFINE_FINAL_TYPE(EdPathOptions, ed_path_options, GTK_TYPE_BOX)

static void show_path(EdPathOptions *self)
{
    gtk_widget_set_sensitive(self->lay, self->toolbox->path->len > 1);
    gtk_widget_set_sensitive(self->take_back, self->toolbox->path->len > 0);
    gtk_widget_set_sensitive(self->discard, self->toolbox->path->len > 0);
}

static gboolean lay_by_key(GtkWidget *options, GVariant *arguments, void *user)
{
    (void)arguments, (void)user;
    bool is_on_canvas = GTK_IS_GL_AREA(gtk_root_get_focus(gtk_widget_get_root(options)));
    if (is_on_canvas)
        path_lay(ED_PATH_OPTIONS(options)->toolbox);
    return is_on_canvas;
}

/* The window has a use of its own for Enter, so this must come first. */
static void add_enter_key(GtkWidget *options)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(keys), GTK_SHORTCUT_SCOPE_MANAGED);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Return|KP_Enter"),
                         gtk_callback_action_new(lay_by_key, NULL, NULL)));
    gtk_widget_add_controller(options, keys);
}

static void constructed(GObject *object)
{
    EdPathOptions *self = ED_PATH_OPTIONS(object);
    G_OBJECT_CLASS(ed_path_options_parent_class)->constructed(object);
    LISTEN(self->lay, "clicked", path_lay, self->toolbox);
    LISTEN(self->take_back, "clicked", path_take_back, self->toolbox);
    LISTEN(self->discard, "clicked", path_discard, self->toolbox);
    LISTEN(self->toolbox, "changed", show_path, self);
    show_path(self);
}

static void ed_path_options_class_init(EdPathOptionsClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdPathOptions, toolbox, ED_TYPE_TOOLBOX);
    USE_TEMPLATE(class, "path_options");
    ADD_CHILD(class, EdPathOptions, lay);
    ADD_CHILD(class, EdPathOptions, take_back);
    ADD_CHILD(class, EdPathOptions, discard);
}

static void ed_path_options_init(EdPathOptions *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    add_enter_key(GTK_WIDGET(self));
}
