#include "dialogs/files.h"

#include "dialogs/chooser.h"
#include "dialogs/dialogs.h"
#include "dialogs/recent.h"
#include "physics/sources.h"
#include "views/canvas.h"
#include "widgets.h"

#include <glib/gstdio.h>

struct files {
    document *next; /* What takes the open one's place once that is out of the way, */
    bool closes;    /* or else the window closes. */
    bool is_asking, is_saving;
    guint exports;    /* That wait or run. */
    char *saves_next; /* A save that waits for the one under way, so that the later one wins. */
};

typedef struct opening {
    char *path;
    skerry_open_options options;
    bool has_options;
    skerry_world *world;
    skerry_warnings warnings;
} opening;

static void give_up_leaving(editor *e)
{
    g_clear_pointer(&e->files->next, document_unref);
    e->files->closes = false;
}

static void leave(editor *e)
{
    document *next = g_steal_pointer(&e->files->next);
    if (e->files->closes)
        editor_close(e);
    else if (next)
        editor_show_document(e, next);
    if (next && e->files->closes)
        document_unref(next);
}

static void answer(editor *e, const char *response)
{
    e->files->is_asking = false;
    if (strcmp(response, "accept") == 0)
        save(e);
    else if (strcmp(response, "discard") == 0)
        leave(e);
    else
        give_up_leaving(e);
}

/* A save or an export that is under way comes back here when it is done. */
static void try_leaving(editor *e)
{
    if (e->files->is_asking || e->files->is_saving || e->files->exports ||
        (!e->files->next && !e->files->closes))
        return;
    canvas_end_stroke(e);
    if (!document_is_modified(e->document)) {
        leave(e);
        return;
    }
    g_autofree char *body = g_strdup_printf(
        "“%s” has changes that will be lost unless they are saved.", e->document->name);
    e->files->is_asking = true;
    ask_about_work(e, (question){"Save Changes?", body, "_Cancel", "_Save"}, answer);
}

void replace_document(editor *e, document *next)
{
    give_up_leaving(e);
    e->files->next = next;
    try_leaving(e);
}

void stay_for_export(editor *e)
{
    e->files->exports++;
}

void end_stay_for_export(editor *e, bool has_succeeded)
{
    e->files->exports--;
    if (!has_succeeded)
        give_up_leaving(e);
    try_leaving(e);
}

static gboolean request_closing(editor *e)
{
    e->files->closes = true;
    try_leaving(e);
    return GDK_EVENT_STOP;
}

static bool is_a_level(task *t, skerry_grid **level)
{
    const opening *o = t->data;
    return !o->has_options && has_extension(o->path, ".png") &&
           read_picture(o->path, &t->job, level, NULL) == SKERRY_OK &&
           skerry_level_had_transparency(*level);
}

/* An imported map whose heights span 0 has its sea there. */
static skerry_status read_grid(task *t)
{
    opening *o = t->data;
    skerry_grid *grid;
    skerry_status status = skerry_grid_open(o->path, &o->options, &t->job, &grid, &t->error);
    o->world = status == SKERRY_OK ? skerry_grid_get_world(grid) : NULL;
    if (status != SKERRY_OK || o->world)
        return status;
    o->warnings = *skerry_grid_get_warnings(grid);
    bool has_heights = skerry_grid_get_kind(grid) == SKERRY_GRID_HEIGHTMAP;
    status = skerry_world_import(grid, NULL, &t->job, &o->world, &t->error);
    skerry_grid_free(grid);
    if (status != SKERRY_OK || !has_heights)
        return status;
    skerry_world_info info = skerry_world_get_info(o->world);
    skerry_edit edit = {SKERRY_TOOL_SETTINGS, .settings = info.settings};
    edit.settings.has_sea_level = info.lowest < 0 && info.highest > 0;
    return skerry_world_apply(o->world, &edit, NULL, &t->error);
}

static skerry_status read_file(task *t)
{
    opening *o = t->data;
    skerry_grid *level = NULL;
    g_autofree char *name = level_name_for(o->path);
    skerry_status status =
        is_a_level(t, &level) ? world_around(level, name, &o->world, &t->error) : read_grid(t);
    skerry_grid_free(level);
    return status;
}

static void tell_of_failure(editor *e, const task *t)
{
    const opening *o = t->data;
    bool is_bare = has_extension(o->path, ".raw") || has_extension(o->path, ".r16");
    if (t->status != SKERRY_ERROR_IO && (is_bare || o->has_options))
        show_import_dialog(e, o->path, t->error.message);
    else
        show_error(e, "Cannot Open the File", t->error.message);
}

static void show_file(task *t)
{
    editor *e = t->list->owner;
    opening *o = t->data;
    e->is_starting = false;
    editor_refresh(e);
    if (t->status != SKERRY_OK) {
        if (t->status != SKERRY_CANCELLED)
            tell_of_failure(e, t);
        return;
    }
    document *opened = document_new(g_steal_pointer(&o->world), o->path, NULL);
    if (opened->source && !opened->is_volume && !o->has_options &&
        opened->info.settings.exaggeration != 1) {
        AdwToast *toast = show_toast(e, "The file has no scale, so one was guessed");
        adw_toast_set_button_label(toast, "_Set Scale…");
        adw_toast_set_action_name(toast, "win.set-scale");
    }
    show_warnings(e, &o->warnings);
    remember_file(o->path);
    replace_document(e, opened);
}

static void free_opening(void *data)
{
    opening *o = data;
    skerry_world_free(o->world);
    g_free(o->path);
    g_free(o);
}

void open_file(editor *e, const char *path, const skerry_open_options *options)
{
    static const task_kind OPENING = {TASK_ALONE,
                                      "Opening",
                                      .work = read_file,
                                      .done = show_file,
                                      .free_data = free_opening,
                                      .brings_a_world = true};
    opening *o = g_new0(opening, 1);
    o->path = g_strdup(path);
    o->options = options ? *options : skerry_open_defaults();
    o->has_options = options;
    editor_start(e, &OPENING, o);
}

static void open_chosen(editor *e, const char *path)
{
    if (path)
        open_file(e, path, NULL);
}

static void import_chosen(editor *e, const char *path)
{
    if (path)
        show_import_dialog(e, path, NULL);
}

void choose_and_open(editor *e)
{
    choose_file_to_open(e, open_chosen);
}

void choose_and_import(editor *e)
{
    choose_file_to_open(e, import_chosen);
}

static gboolean open_dropped(editor *e, const GValue *value)
{
    g_autofree char *path = g_file_get_path(g_value_get_object(value));
    open_chosen(e, path);
    return path != NULL;
}

static skerry_status write_file(task *t)
{
    return skerry_world_save(t->world, t->data, &t->job, &t->error);
}

static void save_to(editor *e, const char *path);

static bool is_same_file(const char *one, const char *other)
{
    GStatBuf a, b;
    return one && g_stat(one, &a) == 0 && g_stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static void end_saving(task *t)
{
    editor *e = t->list->owner;
    g_autofree char *next = g_steal_pointer(&e->files->saves_next);
    e->files->is_saving = false;
    if (t->status == SKERRY_OK) {
        e->document->saved_state = t->state;
        document_set_path(e->document, t->data);
        remember_file(t->data);
        /* What was read from this file before it was saved is out of date. */
        if (e->files->next && is_same_file(e->files->next->path, t->data))
            g_clear_pointer(&e->files->next, document_unref);
    } else {
        give_up_leaving(e);
    }
    editor_follow(e, &(skerry_region){0});
    if (next)
        save_to(e, next);
    try_leaving(e);
}

static void start_saving(void *owner, void *path)
{
    static const task_kind SAVING = {TASK_COPIES, "Saving",   "Cannot Save the World",
                                     write_file,  end_saving, .free_data = g_free};
    editor_start(owner, &SAVING, g_strdup(path));
}

static void save_to(editor *e, const char *path)
{
    if (!path) {
        give_up_leaving(e);
    } else if (e->files->is_saving) {
        g_free(e->files->saves_next);
        e->files->saves_next = g_strdup(path);
    } else {
        canvas_end_stroke(e);
        e->files->is_saving = true;
        document_end_step(e->document);
        document_then(e->document, start_saving, g_strdup(path), g_free);
    }
}

void choose_and_save(editor *e)
{
    choose_file_to_write(e, "Save As", NULL, ".skerry", NULL, save_to);
}

void save(editor *e)
{
    if (e->document->path)
        save_to(e, e->document->path);
    else
        choose_and_save(e);
}

static void create(editor *e)
{
    e->files = g_new0(struct files, 1);
    gtk_drop_target_set_gtypes(widget(e, "drop"), (GType[]){G_TYPE_FILE}, 1);
    on(e, "drop", "drop", open_dropped);
    on(e, "window", "close-request", request_closing);
    offer_recent_files(e);
}

static void free_files(editor *e)
{
    give_up_leaving(e);
    g_free(e->files->saves_next);
    g_clear_pointer(&e->files, g_free);
}

const editor_part files_part = {create, NULL, free_files};
