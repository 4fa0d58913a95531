/* The window's named actions, and their keys. */
#include "dialogs/dialogs.h"
#include "dialogs/files.h"
#include "dialogs/opening.h"
#include "panels/tools.h"
#include "physics/levels.h"
#include "physics/play.h"
#include "physics/sources.h"
#include "views/canvas.h"
#include "widgets.h"

typedef struct action {
    const char *name, *keys;
    void (*run)(editor *e);
} action;

static void undo(editor *e)
{
    canvas_end_stroke(e);
    /* It would take back the level itself, and the recording with it. */
    if (shows_physics(e) && e->levels->run && e->levels->run->events->len)
        show_toast(e, "Play cannot be undone, but R resets it");
    else
        document_undo(e->document);
}

static void redo(editor *e)
{
    canvas_end_stroke(e);
    document_redo(e->document);
}

static void show_map(editor *e)
{
    editor_show_view(e, VIEW_MAP);
}

static void show_surface(editor *e)
{
    editor_show_view(e, VIEW_SURFACE);
}

static void show_physics(editor *e)
{
    editor_show_view(e, VIEW_PHYSICS);
}

static void export_shown(editor *e)
{
    (shows_physics(e) ? show_level_export_dialog : show_export_dialog)(e);
}

static void export_shown_again(editor *e)
{
    (shows_physics(e) ? export_level_again : export_again)(e);
}

static void close_window(editor *e)
{
    gtk_window_close(e->window);
}

static void show_shortcuts(editor *e)
{
    gtk_window_present(widget(e, "shortcuts"));
}

static void show_about(editor *e)
{
    adw_show_about_window(e->window, "application-name", "Skerry", "application-icon",
                          APPLICATION_ID, "version", skerry_version(), "comments",
                          "Shape islands, caves and planets, and export them as watertight meshes, "
                          "coasts, heightmaps and destructible levels.",
                          NULL);
}

static const action ACTIONS[] = {
    {"new", "<Control>n", show_new_dialog},
    {"open", "<Control>o", choose_and_open},
    {"open-with-options", "<Control><Shift>o", choose_and_import},
    {"set-scale", NULL, import_again},
    {"save", "<Control>s", save},
    {"save-as", "<Control><Shift>s", choose_and_save},
    {"export", "<Control><Shift>e", export_shown},
    {"export-again", "<Control>e", export_shown_again},
    {"close", "<Control>w|<Control>q", close_window},
    {"undo", "<Control>z", undo},
    {"redo", "<Control><Shift>z|<Control>y", redo},
    {"map", "<Alt>1", show_map},
    {"surface", "<Alt>2", show_surface},
    {"physics", "<Alt>3", show_physics},
    {"fit", "Home", canvas_fit},
    {"smaller", "bracketleft", tools_shrink},
    {"larger", "bracketright", tools_grow},
    {"weaker", "minus", tools_weaken},
    {"stronger", "equal|plus", tools_strengthen},
    {"play", "p", play_or_pause},
    {"step", "o", play_one_step},
    {"reset", "r", play_again},
    {"export-replay", "<Control><Shift>r", export_replay},
    {"keep-result", "k", play_keep_result},
    {"switch-mode", "e", levels_switch_mode},
    {"cut-section", NULL, tools_take_section},
    {"add-picture", NULL, add_picture},
    {"add-blank", NULL, add_blank},
    {"shortcuts", "<Control>question", show_shortcuts},
    {"about", NULL, show_about},
};

/* The keys bubble up to the window, so that an entry with the focus gets its own first. */
void editor_add_actions(editor *e)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    for (const action *a = ACTIONS; a < ACTIONS + G_N_ELEMENTS(ACTIONS); a++) {
        g_autoptr(GSimpleAction) made = g_simple_action_new(a->name, NULL);
        g_autofree char *name = g_strconcat("win.", a->name, NULL);
        g_signal_connect_swapped(made, "activate", G_CALLBACK(a->run), e);
        g_action_map_add_action(G_ACTION_MAP(e->window), G_ACTION(made));
        if (a->keys)
            gtk_shortcut_controller_add_shortcut(
                GTK_SHORTCUT_CONTROLLER(keys),
                gtk_shortcut_new(gtk_shortcut_trigger_parse_string(a->keys),
                                 gtk_named_action_new(name)));
    }
    gtk_widget_add_controller(GTK_WIDGET(e->window), keys);
    set_up_dialog(e, "shortcuts");
}
