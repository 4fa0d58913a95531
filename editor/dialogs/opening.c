#include "dialogs/opening.h"

#include "dialogs/chooser.h"
#include "dialogs/dialogs.h"
#include "dialogs/files.h"
#include "dialogs/recent.h"
#include "physics/sources.h"
#include "widgets.h"

typedef struct opening {
    char *path;
    skerry_open_options options;
    bool has_options;
    skerry_world *world;
    skerry_warnings warnings;
} opening;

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

static void create(editor *e)
{
    gtk_drop_target_set_gtypes(widget(e, "drop"), (GType[]){G_TYPE_FILE}, 1);
    on(e, "drop", "drop", open_dropped);
    offer_recent_files(e);
}

const editor_part opening_part = {create, NULL, NULL};
