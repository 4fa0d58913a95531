#include "physics/levels.h"

#include "physics/level_view.h"
#include "physics/play.h"
#include "physics/sources.h"
#include "widgets.h"

typedef struct loading {
    char *name;
    skerry_slice_options section;
    playthrough *run;
} loading;

bool levels_are_edited(const editor *e)
{
    return gtk_toggle_button_get_active(widget(e, "edit_mode"));
}

void levels_switch_mode(editor *e)
{
    if (shows_physics(e))
        gtk_toggle_button_set_active(widget(e, levels_are_edited(e) ? "play_mode" : "edit_mode"),
                                     TRUE);
}

static bool has_level(const editor *e, const char *name)
{
    return name && skerry_world_get_level(e->document->world, name, &(skerry_level_contents){0},
                                          NULL) == SKERRY_OK;
}

bool levels_contents(const editor *e, skerry_level_contents *contents)
{
    return e->levels->name &&
           skerry_world_get_level(e->document->world, e->levels->name, contents, NULL) == SKERRY_OK;
}

skerry_grid *levels_copy_shown(const editor *e)
{
    const struct levels *l = e->levels;
    skerry_grid *level = NULL;
    skerry_error error = {.message = "There is no level yet"};
    if (l->run)
        skerry_pixels_to_level(skerry_scene_get_pixels(l->run->scene), &level, &error);
    else if (l->name)
        skerry_world_copy_level(e->document->world, l->name, &level, &error);
    if (!level)
        show_toast(e, "%s", error.message);
    return level;
}

static skerry_status load(task *t)
{
    loading *l = t->data;
    skerry_status status =
        l->name
            ? skerry_world_copy_level(t->world, l->name, &l->run->level, &t->error)
            : skerry_world_slice(t->world, &l->section, &t->job, &l->run->level, NULL, &t->error);
    return status == SKERRY_OK ? playthrough_start(l->run, &t->job, &t->error) : status;
}

static void take_loaded(task *t)
{
    editor *e = t->list->owner;
    if (t != e->levels->loading.running)
        return;
    chore_reset(&e->levels->loading);
    e->levels->has_failed = t->status != SKERRY_OK && t->status != SKERRY_CANCELLED;
    if (t->status == SKERRY_OK) {
        e->levels->run = g_steal_pointer(&((loading *)t->data)->run);
        g_debug("playing");
    }
    editor_follow(e, &(skerry_region){0});
}

static void free_loading(void *data)
{
    loading *l = data;
    playthrough_free(l->run);
    g_free(l->name);
    g_free(l);
}

static task *start_loading(void *owner)
{
    static const task_kind LOADING = {TASK_YIELDS, .failed = "Cannot Play the Level", .work = load,
                                      .done = take_loaded, .free_data = free_loading};
    editor *e = owner;
    skerry_scene_options options = play_options(e);
    loading wanted = {g_strdup(e->levels->name), section_through_middle(e->document),
                      playthrough_new(NULL, &options)};
    return editor_start(e, &LOADING, g_memdup2(&wanted, sizeof wanted));
}

static void stop_playing(editor *e)
{
    chore_reset(&e->levels->loading);
    g_clear_pointer(&e->levels->run, playthrough_free);
    e->levels->has_failed = false;
}

void levels_reset(editor *e)
{
    canvas_end_stroke(e);
    stop_playing(e);
    editor_follow(e, &(skerry_region){0});
}

static void set_name(editor *e, const char *name)
{
    char *copy = g_strdup(name);
    g_free(e->levels->name);
    e->levels->name = copy;
    stop_playing(e);
    level_view_forget(e);
}

static void store(editor *e, const char *name, skerry_grid *level)
{
    g_autofree char *kept = g_strdup(name);
    canvas_end_stroke(e);
    document_end_step(e->document);
    set_name(e, kept);
    document_store_level(e->document, kept, level);
}

typedef struct addition {
    char *stem;
    skerry_grid *level;
} addition;

static void free_addition(void *data)
{
    addition *a = data;
    skerry_grid_free(a->level);
    g_free(a->stem);
    g_free(a);
}

static void add_in_turn(void *owner, void *data)
{
    editor *e = owner;
    addition *a = data;
    g_autofree char *name = g_strdup(a->stem);
    for (int number = 2; has_level(e, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s %d", a->stem, number);
    }
    bool is_blank = !skerry_grid_count_solid(a->level);
    store(e, name, g_steal_pointer(&a->level));
    document_end_step(e->document);
    editor_show_view(e, VIEW_PHYSICS);
    gtk_toggle_button_set_active(widget(e, is_blank ? "edit_mode" : "play_mode"), TRUE);
}

void levels_add(editor *e, const char *stem, skerry_grid *level)
{
    document_then(e->document, add_in_turn,
                  g_memdup2(&(addition){g_strdup(stem), level}, sizeof(addition)), free_addition);
}

void levels_replace_shown(editor *e, skerry_grid *level)
{
    store(e, levels_stored_name(e), level);
    document_end_step(e->document);
}

static void remove_shown(editor *e)
{
    if (e->levels->name)
        levels_replace_shown(e, NULL);
}

/* The old name goes only once the new one has been accepted. */
static void finish_renaming(void *owner, void *names)
{
    editor *e = owner;
    if (has_level(e, ((char **)names)[1]))
        document_store_level(e->document, ((char **)names)[0], NULL);
    document_end_step(e->document);
}

static void rename_in_turn(void *owner, void *data)
{
    editor *e = owner;
    char *name = g_strstrip(data);
    skerry_grid *level;
    if (!e->levels->name || strcmp(name, e->levels->name) == 0)
        return;
    if (!*name || has_level(e, name)) {
        show_toast(e, "Each level needs a name of its own");
    } else if (skerry_world_copy_level(e->document->world, e->levels->name, &level, NULL) ==
               SKERRY_OK) {
        char **names = g_strdupv((char *[]){e->levels->name, name, NULL});
        store(e, name, level);
        document_then(e->document, finish_renaming, names, (GDestroyNotify)g_strfreev);
    }
}

static void rename_shown(editor *e)
{
    document_then(e->document, rename_in_turn,
                  g_strdup(gtk_editable_get_text(widget(e, "level_name"))), g_free);
    gtk_widget_grab_focus(GTK_WIDGET(e->canvas->area));
}

static void take_choice(editor *e)
{
    if (e->is_syncing)
        return;
    set_name(e, skerry_world_level_name(e->document->world, choice_of(e, "level_choice")));
    gtk_editable_set_text(widget(e, "level_name"), e->levels->name ? e->levels->name : "");
    levels_reset(e);
}

/* The section has to join the world before it can be painted on. */
static void take_mode(editor *e)
{
    playthrough *run = e->levels->run;
    if (e->is_syncing)
        return;
    if (!levels_are_edited(e) || e->levels->name) {
        levels_reset(e);
    } else if (run) {
        skerry_grid *section = g_steal_pointer(&run->level);
        stop_playing(e);
        levels_replace_shown(e, section);
    } else {
        gtk_toggle_button_set_active(widget(e, "play_mode"), TRUE);
    }
}

/* So that undoing shows the level that it brought back. */
static void turn_to_newcomer(editor *e)
{
    GtkStringList *list = widget(e, "level_names");
    for (size_t i = 0; i < e->document->info.levels; i++) {
        const char *name = skerry_world_level_name(e->document->world, i);
        bool is_listed = false;
        for (guint row = 0; row < list_length(list); row++)
            is_listed |= strcmp(gtk_string_list_get_string(list, row), name) == 0;
        if (!is_listed)
            set_name(e, name);
    }
}

static void list_levels(editor *e)
{
    GtkStringList *list = widget(e, "level_names");
    const skerry_world *world = e->document->world;
    if (!has_level(e, e->levels->name))
        set_name(e, skerry_world_level_name(world, 0));
    shorten_list(list, 0);
    for (guint i = 0; i < e->document->info.levels; i++) {
        gtk_string_list_append(list, skerry_world_level_name(world, i));
        if (g_strcmp0(skerry_world_level_name(world, i), e->levels->name) == 0)
            choose(e, "level_choice", i);
    }
    if (!e->levels->name) {
        gtk_string_list_append(list, "Through the middle");
        gtk_toggle_button_set_active(widget(e, "play_mode"), TRUE);
    }
    gtk_editable_set_text(widget(e, "level_name"), e->levels->name ? e->levels->name : "");
    show_if(e, "level_name", e->levels->name);
    gtk_widget_set_sensitive(widget(e, "delete_level"), e->levels->name != NULL);
}

static bool outdates_play(const struct levels *l, const skerry_region *region)
{
    bool is_reshaped = region->heights || region->sculpting || region->settings;
    return region->levels || region->materials || (is_reshaped && !l->name);
}

static void follow(editor *e, const skerry_region *region)
{
    struct levels *l = e->levels;
    bool has_come_or_gone = region && region->levels && !region->pixels.size[0],
         was_refused = l->name && document_is_calm(e->document) && !has_level(e, l->name);
    if (!region) {
        set_name(e, NULL);
        gtk_toggle_button_set_active(widget(e, "play_mode"), TRUE);
    }
    if (has_come_or_gone)
        turn_to_newcomer(e);
    if (!region || has_come_or_gone || was_refused)
        list_levels(e);
    if (region && outdates_play(l, region))
        stop_playing(e);
    if (shows_physics(e) && !levels_are_edited(e) && !l->run && !l->loading.running &&
        !l->has_failed)
        chore_ask(&l->loading);
}

static void create(editor *e)
{
    e->levels = g_new0(struct levels, 1);
    e->levels->loading = (chore){e, &e->document, .start = start_loading};
    on(e, "level_choice", "notify::selected", take_choice);
    on(e, "level_name", "apply", rename_shown);
    on(e, "delete_level", "clicked", remove_shown);
    on(e, "edit_mode", "toggled", take_mode);
}

static void free_levels(editor *e)
{
    stop_playing(e);
    g_free(e->levels->name);
    g_clear_pointer(&e->levels, g_free);
}

const editor_part levels_part = {create, follow, free_levels};
