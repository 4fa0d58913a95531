/* Choosing, naming, adding and removing levels. */
#include "document/levels.h"
#include "panels/panels.h"

struct _EdLevelPanel {
    AdwPreferencesGroup parent;
    EdLevels *levels;
    GtkWidget *choice, *name, *remove_button;
};

G_DEFINE_FINAL_TYPE(EdLevelPanel, ed_level_panel, ADW_TYPE_PREFERENCES_GROUP)

static void show_levels(EdLevelPanel *self)
{
    const EdLevels *levels = self->levels;
    guint shown;
    if (!levels->name)
        show_choices(self->choice, (const char *[]){"Through the middle"}, 1, 0);
    else if (g_ptr_array_find_with_equal_func(levels->names, levels->name, g_str_equal, &shown))
        show_choices(self->choice, (const char **)levels->names->pdata, levels->names->len, shown);
    gtk_editable_set_text(GTK_EDITABLE(self->name), levels->name ? levels->name : "");
    gtk_widget_set_visible(self->name, levels->name != NULL);
    gtk_widget_set_sensitive(self->remove_button, levels->name && (levels->document->has_ground ||
                                                                   levels->names->len > 1));
}

static void take_choice(EdLevelPanel *self)
{
    guint chosen = selected_in(self->choice);
    if (chosen >= self->levels->names->len ||
        g_strcmp0(self->levels->names->pdata[chosen], self->levels->name) == 0)
        return;
    document_end_stroke(self->levels->document);
    levels_show(self->levels, self->levels->names->pdata[chosen]);
    show_levels(self);
}

static void rename_shown(EdLevelPanel *self)
{
    levels_rename_shown(self->levels, gtk_editable_get_text(GTK_EDITABLE(self->name)));
    g_signal_emit_by_name(self, "renamed");
}

static void remove_shown(EdLevelPanel *self)
{
    levels_replace_shown(self->levels, NULL);
}

static void constructed(GObject *object)
{
    EdLevelPanel *self = ED_LEVEL_PANEL(object);
    G_OBJECT_CLASS(ed_level_panel_parent_class)->constructed(object);
    LISTEN(self->levels, "listed", show_levels, self);
}

static void ed_level_panel_class_init(EdLevelPanelClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdLevelPanel, levels, ED_TYPE_LEVELS);
    ADD_SIGNAL(class, "renamed", 0);
    USE_TEMPLATE(class, "level_panel");
    ADD_CHILD(class, EdLevelPanel, choice);
    ADD_CHILD(class, EdLevelPanel, name);
    ADD_CHILD(class, EdLevelPanel, remove_button);
    ADD_HANDLER(class, take_choice);
    ADD_HANDLER(class, rename_shown);
    ADD_HANDLER(class, remove_shown);
}

static void ed_level_panel_init(EdLevelPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
