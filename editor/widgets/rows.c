#include "widgets/rows.h"

struct _EdCardRow {
    AdwPreferencesRow parent;
    GtkBox *box;
};

G_DEFINE_FINAL_TYPE(EdSwitchRow, ed_switch_row, ADW_TYPE_ACTION_ROW)

static void label_switch(GtkAccessible *toggle, GParamSpec *spec, AdwPreferencesRow *row)
{
    (void)spec;
    gtk_accessible_update_property(toggle, GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   adw_preferences_row_get_title(row), -1);
}

static void ed_switch_row_class_init(EdSwitchRowClass *class)
{
    ADD_SETTING(class, EdSwitchRow, active);
    ADD_SETTING(class, EdSwitchRow, flag);
}

static void ed_switch_row_init(EdSwitchRow *self)
{
    GtkWidget *toggle = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
    adw_action_row_add_suffix(ADW_ACTION_ROW(self), toggle);
    adw_action_row_set_activatable_widget(ADW_ACTION_ROW(self), toggle);
    bind_control(self, "active", toggle, "active");
    g_object_bind_property(self, "flag", toggle, "action-name", G_BINDING_DEFAULT);
    LISTEN(self, "notify::title", label_switch, toggle);
}

static void add_to_card(GtkBuildable *card, GtkBuilder *builder, GObject *child, const char *type)
{
    (void)builder, (void)type;
    gtk_box_append(ED_CARD_ROW(card)->box, GTK_WIDGET(child));
}

static void make_buildable(GtkBuildableIface *buildable)
{
    buildable->add_child = add_to_card;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(EdCardRow, ed_card_row, ADW_TYPE_PREFERENCES_ROW,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_BUILDABLE, make_buildable))

/* A list gives up at a row that has nothing to focus, so such a row passes Tab on to the next. */
static gboolean move_focus(GtkWidget *row, GtkDirectionType way)
{
    bool is_leaving = gtk_widget_get_focus_child(row);
    if (GTK_WIDGET_CLASS(ed_card_row_parent_class)->focus(row, way))
        return TRUE;
    if (is_leaving || way == GTK_DIR_LEFT || way == GTK_DIR_RIGHT)
        return FALSE;
    bool goes_down = way == GTK_DIR_TAB_FORWARD || way == GTK_DIR_DOWN;
    do
        row = goes_down ? gtk_widget_get_next_sibling(row) : gtk_widget_get_prev_sibling(row);
    while (row && !(gtk_widget_get_visible(row) && gtk_widget_get_sensitive(row)));
    return row && gtk_widget_child_focus(row, way);
}

static void ed_card_row_class_init(EdCardRowClass *class)
{
    GTK_WIDGET_CLASS(class)->focus = move_focus;
}

static void ed_card_row_init(EdCardRow *self)
{
    self->box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
    gtk_widget_add_css_class(GTK_WIDGET(self->box), "card-content");
    g_object_set(self, "child", self->box, "activatable", FALSE, "focusable", FALSE, NULL);
}
