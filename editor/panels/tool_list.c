/* A button for each row of the table of tools. The rarer ones wait under More, and the last of them
 * to be taken stays in the list. */
#include "panels/tool_parts.h"

/* So few tools are all listed. */
enum { MOST_TOOLS_UNFOLDED = 7 };

enum { GROUP_GAP = 8 };

struct _EdToolList {
    GtkBox parent;
    EdToolbox *toolbox;
    GtkWidget *listed, *folded; /* Each has a button for every tool. */
    GtkMenuButton *more;
    const tool *guest;
};

G_DEFINE_FINAL_TYPE(EdToolList, ed_tool_list, GTK_TYPE_BOX)

static guint index_of(GtkWidget *button)
{
    return (guint)((const tool *)g_object_get_data(G_OBJECT(button), "tool") - TOOLS);
}

static void show_tools(EdToolList *self)
{
    const tool *in_hand = toolbox_get_tool(self->toolbox);
    GtkWidget *listed = gtk_widget_get_first_child(self->listed),
              *folded = gtk_widget_get_first_child(self->folded);
    guint offered = 0, rare = 0;
    for (guint i = 0; i < TOOL_COUNT; i++) {
        offered += toolbox_offers(self->toolbox, i);
        rare += toolbox_offers(self->toolbox, i) && TOOLS[i].is_rare;
    }
    bool folds = rare && offered > MOST_TOOLS_UNFOLDED;
    self->guest = in_hand->is_rare ? in_hand : self->guest;
    while (listed) {
        guint i = index_of(listed);
        bool is_offered = toolbox_offers(self->toolbox, i), is_rare = folds && TOOLS[i].is_rare;
        gtk_widget_set_visible(listed, is_offered && (!is_rare || &TOOLS[i] == self->guest));
        gtk_widget_set_visible(folded, is_offered && is_rare);
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(listed), &TOOLS[i] == in_hand);
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(folded), &TOOLS[i] == in_hand);
        listed = gtk_widget_get_next_sibling(listed);
        folded = gtk_widget_get_next_sibling(folded);
    }
    gtk_widget_set_visible(GTK_WIDGET(self->more), folds);
}

static void take_tool(EdToolList *self, GtkWidget *button)
{
    gtk_menu_button_popdown(self->more);
    toolbox_take(self->toolbox, index_of(button));
    show_tools(self); /* A second press must not let go of the tool. */
}

/* Tools of different views share keys. */
static gboolean take_by_key(GtkWidget *list, GVariant *index, void *user)
{
    (void)user;
    EdToolbox *toolbox = ED_TOOL_LIST(list)->toolbox;
    toolbox_take(toolbox, g_variant_get_uint32(index));
    return toolbox_offers(toolbox, g_variant_get_uint32(index));
}

static GtkWidget *make_row(const char *icon, const char *label, char key)
{
    g_autofree char *icon_name = g_strdup_printf("skerry-%s-symbolic", icon);
    GtkBox *row = g_object_new(GTK_TYPE_BOX, "spacing", 10, NULL);
    GtkWidget *key_label = gtk_label_new((char[]){g_ascii_toupper(key), 0});
    gtk_widget_add_css_class(key_label, "tool-key");
    gtk_box_append(row, gtk_image_new_from_icon_name(icon_name));
    gtk_box_append(
        row, g_object_new(GTK_TYPE_LABEL, "label", label, "hexpand", TRUE, "xalign", 0.0, NULL));
    gtk_box_append(row, key_label);
    return GTK_WIDGET(row);
}

static void add_button(EdToolList *self, GtkWidget *box, const tool *t)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", make_row(t->icon, tool_label(t), t->key),
                     "tooltip-text", t->hint, "focus-on-click", FALSE, NULL);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_add_css_class(button, "tool");
    gtk_widget_set_margin_top(button, t->starts_group ? GROUP_GAP : 0);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   tool_label(t), -1);
    g_object_set_data(G_OBJECT(button), "tool", (void *)t);
    LISTEN(button, "clicked", take_tool, self);
    gtk_box_append(GTK_BOX(box), button);
}

static void add_buttons(EdToolList *self, bool are_rare)
{
    for (const tool *t = TOOLS; t < TOOLS + TOOL_COUNT; t++) {
        if (t->is_rare != are_rare)
            continue;
        add_button(self, self->listed, t);
        add_button(self, self->folded, t);
    }
}

/* They work from anywhere in the window. */
static void add_keys(EdToolList *self)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(keys), GTK_SHORTCUT_SCOPE_MANAGED);
    for (guint i = 0; i < TOOL_COUNT; i++)
        if (TOOLS[i].key)
            gtk_shortcut_controller_add_shortcut(
                GTK_SHORTCUT_CONTROLLER(keys),
                gtk_shortcut_new_with_arguments(
                    gtk_keyval_trigger_new(gdk_unicode_to_keyval((guint32)TOOLS[i].key), 0),
                    gtk_callback_action_new(take_by_key, NULL, NULL), "u", i));
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

static void constructed(GObject *object)
{
    EdToolList *self = ED_TOOL_LIST(object);
    G_OBJECT_CLASS(ed_tool_list_parent_class)->constructed(object);
    /* The rare ones go last, so that the others keep their places. */
    add_buttons(self, false);
    add_buttons(self, true);
    gtk_menu_button_set_child(self->more, make_row("more", "More", 0));
    add_keys(self);
    LISTEN(self->toolbox, "changed", show_tools, self);
}

static void ed_tool_list_class_init(EdToolListClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdToolList, toolbox, ED_TYPE_TOOLBOX);
    USE_TEMPLATE(class, "tool_list");
    ADD_CHILD(class, EdToolList, listed);
    ADD_CHILD(class, EdToolList, folded);
    ADD_CHILD(class, EdToolList, more);
}

static void ed_tool_list_init(EdToolList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
