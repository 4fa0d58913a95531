/* Over the Physics view: Edit or Play, the clock, and its buttons. */
#include "document/player.h"
#include "panels/panels.h"

struct _EdModeBar {
    GtkBox parent;
    EdPlayer *player;
    GtkToggleButton *edit_mode, *play_mode;
    GtkLabel *hint, *time;
    GtkWidget *transport;
    GtkButton *pause_button;
};

G_DEFINE_FINAL_TYPE(EdModeBar, ed_mode_bar, GTK_TYPE_BOX)

static const char *hint_for(const EdPlayer *player)
{
    if (player->levels->is_edited)
        return "Strokes change the level";
    return player->run && player->run->character ? "The arrow keys walk and jump"
                                                 : "The level itself stays as it is";
}

static void show_mode(EdModeBar *self)
{
    bool is_edited = self->player->levels->is_edited;
    gtk_widget_set_visible(GTK_WIDGET(self), self->player->view_options->view == VIEW_PHYSICS);
    gtk_toggle_button_set_active(is_edited ? self->edit_mode : self->play_mode, TRUE);
    gtk_widget_set_visible(self->transport, !is_edited);
    set_label(self->hint, "%s", hint_for(self->player));
    gtk_button_set_icon_name(self->pause_button, self->player->is_paused
                                                     ? "media-playback-start-symbolic"
                                                     : "media-playback-pause-symbolic");
}

static void show_time(EdModeBar *self)
{
    size_t steps = skerry_scene_get_info(self->player->run->scene).steps;
    set_label(self->hint, "%s", hint_for(self->player));
    set_label(self->time, "%s%.1f s", self->player->steps_to_draw ? "" : "At rest, ",
              (double)steps / SKERRY_STEPS_PER_SECOND);
}

/* The player may refuse, while it has no level yet. */
static void take_mode(EdModeBar *self, GtkToggleButton *button)
{
    if (gtk_toggle_button_get_active(button) &&
        (button == self->edit_mode) != self->player->levels->is_edited) {
        player_switch_mode(self->player);
        show_mode(self);
    }
}

static void constructed(GObject *object)
{
    EdModeBar *self = ED_MODE_BAR(object);
    G_OBJECT_CLASS(ed_mode_bar_parent_class)->constructed(object);
    LISTEN(self->player->view_options, "notify::view", show_mode, self);
    LISTEN(self->player->levels, "notify::is-edited", show_mode, self);
    LISTEN(self->player, "notify::is-paused", show_mode, self);
    LISTEN(self->player, "counted", show_time, self);
}

static void ed_mode_bar_class_init(EdModeBarClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdModeBar, player, ED_TYPE_PLAYER);
    USE_TEMPLATE(class, "mode_bar");
    ADD_CHILD(class, EdModeBar, edit_mode);
    ADD_CHILD(class, EdModeBar, play_mode);
    ADD_CHILD(class, EdModeBar, hint);
    ADD_CHILD(class, EdModeBar, time);
    ADD_CHILD(class, EdModeBar, transport);
    ADD_CHILD(class, EdModeBar, pause_button);
    ADD_HANDLER(class, take_mode);
}

static void ed_mode_bar_init(EdModeBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
