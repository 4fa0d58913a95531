/* Exporting from the Physics view: the terrain as it is seen, or the record of what was played. */
#include "dialogs/chooser.h"
#include "dialogs/dialogs.h"
#include "dialogs/files.h"
#include "physics/levels.h"
#include "physics/play.h"
#include "physics/sources.h"
#include "widgets.h"

#include <inttypes.h>

enum { OWN, GODOT, TILED_XML, TILED_JSON, PHASER, DRAWING, PICTURE, RECORDING };

static const file_format FORMATS[] = {[OWN] = {".json", "Skerry (.json)"},
                                      [GODOT] = {".tscn", "Godot (.tscn)"},
                                      [TILED_XML] = {".tmx", "Tiled (.tmx)"},
                                      [TILED_JSON] = {".tmj", "Tiled (.tmj)"},
                                      [PHASER] = {".json", "Phaser (.json)"},
                                      [DRAWING] = {".svg", "Drawing (.svg)"},
                                      [PICTURE] = {".png", "Picture (.png)"},
                                      [RECORDING] = {".json", "Replay script"},
                                      {0}};

struct level_export {
    char *path; /* Of the last one, or NULL. */
    guint format;
    char level[256];   /* The name of the one that it was of. */
    guint next_format; /* While its path is being chosen. */
};

typedef struct writing {
    char *path;
    skerry_grid *level;
    skerry_collide_options options;
} writing;

static skerry_status write_level(task *t)
{
    const writing *w = t->data;
    return has_extension(w->path, ".png")
               ? skerry_level_write(w->level, w->path, &t->job, &t->error)
               : skerry_collide_export(w->level, w->path, &w->options, &t->job, NULL, &t->error);
}

static void tell_of_export(task *t)
{
    g_autofree char *name = g_filename_display_basename(((writing *)t->data)->path);
    if (t->status == SKERRY_OK)
        show_toast(t->list->owner, "Exported %s", name);
    end_stay_for_export(t->list->owner, t->status == SKERRY_OK);
}

static void free_writing(void *data)
{
    writing *w = data;
    skerry_grid_free(w->level);
    g_free(w->path);
    g_free(w);
}

static void export_terrain(editor *e, const char *path, guint format)
{
    static const task_kind EXPORTING = {TASK_ALONE,  "Exporting",    "Cannot Export",
                                        write_level, tell_of_export, .free_data = free_writing};
    skerry_scene_options shown = play_options(e);
    writing w = {.level = levels_copy_shown(e), .options = skerry_collide_defaults()};
    if (!w.level)
        return;
    w.path = g_strdup(path);
    w.options.shapes.shape = shown.shape;
    w.options.shapes.tolerance = shown.tolerance;
    w.options.chunk_size = (int)shown.chunk_size;
    w.options.format = format == PHASER && has_extension(path, ".json")
                           ? SKERRY_FORMAT_PHYSICS_EDITOR
                           : SKERRY_FORMAT_BY_EXTENSION;
    stay_for_export(e);
    editor_start(e, &EXPORTING, g_memdup2(&w, sizeof w));
}

/* The level goes with the script, since the world's own may not be saved, or may change. */
static skerry_status write_recording(playthrough *run, const char *path, const char *beside,
                                     skerry_error *error)
{
    skerry_world *world = NULL;
    skerry_status status = playthrough_round_off(run, error);
    skerry_script script = playthrough_script(run);
    if (status == SKERRY_OK)
        status = world_around(run->level, "played", &world, error);
    if (status == SKERRY_OK)
        status = skerry_world_save(world, beside, NULL, error);
    skerry_world_free(world);
    return status == SKERRY_OK ? skerry_script_write(&script, path, error) : status;
}

static void export_recording(editor *e, const char *path)
{
    g_autofree char *beside =
        g_strdup_printf("%.*s_level.skerry", (int)(strlen(path) - strlen(".json")), path);
    /* The chooser has asked only about the script, so only an earlier script's level may go. */
    if (g_file_test(beside, G_FILE_TEST_EXISTS) &&
        (!g_file_test(path, G_FILE_TEST_EXISTS) || g_strcmp0(beside, e->document->path) == 0)) {
        g_autofree char *message =
            g_strdup_printf("The script's level would replace %s. Choose another name.", beside);
        show_error(e, "Nothing Was Written", message);
        return;
    }
    skerry_error error = {.message = "Nothing is being played. Choose Play first."};
    if (!e->levels->run || write_recording(e->levels->run, path, beside, &error) != SKERRY_OK) {
        show_error(e, "Cannot Export", error.message);
        return;
    }
    uint64_t hash = skerry_scene_hash(e->levels->run->scene);
    g_debug("recorded up to state %016" PRIx64, hash);
    show_toast(e, "Saved the script, which ends in state %016" PRIx64, hash);
    editor_follow(e, &(skerry_region){0});
}

static void export_in_turn(void *owner, void *unused)
{
    editor *e = owner;
    (void)unused;
    if (e->level_export->format == RECORDING)
        export_recording(e, e->level_export->path);
    else
        export_terrain(e, e->level_export->path, e->level_export->format);
    end_stay_for_export(e, true);
}

static void repeat(editor *e)
{
    stay_for_export(e);
    document_then(e->document, export_in_turn, NULL, NULL);
}

static const char *shown_name(const editor *e)
{
    return e->levels->name ? e->levels->name : "";
}

static void export_to(editor *e, const char *path)
{
    if (!path)
        return;
    g_free(e->level_export->path);
    e->level_export->path = g_strdup(path);
    e->level_export->format = e->level_export->next_format;
    g_strlcpy(e->level_export->level, shown_name(e), sizeof e->level_export->level);
    repeat(e);
}

static void choose_path_for(editor *e, guint format)
{
    e->level_export->next_format = format;
    const char *beside = document_file(e->document);
    g_autofree char *folder = beside ? g_path_get_dirname(beside) : g_get_current_dir(),
                    *name = g_strdelimit(g_strconcat(levels_stored_name(e),
                                                     format == RECORDING ? "_played"
                                                     : format == PICTURE ? "_terrain"
                                                                         : "",
                                                     ".x", NULL),
                                         G_DIR_SEPARATOR_S, '_'),
                    *like = g_build_filename(folder, name, NULL);
    choose_file_to_write(e, "Export To", like, FORMATS[format].extension,
                         format == RECORDING ? NULL : FORMATS, export_to);
}

static void choose_path(editor *e)
{
    gtk_window_close(widget(e, "level_export_dialog"));
    choose_path_for(e, choice_of(e, "level_format"));
}

void export_replay(editor *e)
{
    if (shows_physics(e))
        choose_path_for(e, RECORDING);
}

static char *collide_command(const editor *e, guint format, const skerry_scene_options *shown)
{
    static const char *const SHAPES[] = {[SKERRY_POLYGONS] = "polygons",
                                         [SKERRY_TRIANGLES] = "triangles",
                                         [SKERRY_CHAINS] = "chains"};
    char tolerance[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *world = g_shell_quote(e->document->path ? e->document->name : "world.skerry"),
                    *level = g_shell_quote(levels_stored_name(e));
    return g_strdup_printf(
        "skerry collide %s --layer %s --shape %s --tolerance %s --chunk %zu%s -o out%s", world,
        level, SHAPES[shown->shape],
        g_ascii_formatd(tolerance, sizeof tolerance, "%g", shown->tolerance), shown->chunk_size,
        format == PHASER ? " --format physicseditor" : "", FORMATS[format].extension);
}

static void describe(editor *e)
{
    guint format = choice_of(e, "level_format");
    skerry_scene_options shown = play_options(e);
    bool is_impossible = format == PHASER && shown.shape == SKERRY_CHAINS;
    set_label(
        e, "level_export_note", "%s",
        is_impossible ? "Phaser has no chains. Choose polygons or triangles as the shape first."
        : format == RECORDING
            ? "All since the last reset. The level that it began with is saved beside it."
        : format == PICTURE
            ? "The terrain as it is now, without loose pieces, with transparent air."
            : "The terrain as it is now, without loose pieces, in the inspector’s shapes and with "
              "no budget. The command does the same for a level that is saved.");
    gtk_widget_set_sensitive(widget(e, "level_export_go"), !is_impossible);
    show_if(e, "level_export_command", format != PICTURE);
    g_autofree char *command =
        format == RECORDING ? g_strdup("skerry simulate NAME_level.skerry --script NAME.json")
                            : collide_command(e, format, &shown);
    set_label(e, "level_export_command", "%s", command);
}

void show_level_export_dialog(editor *e)
{
    describe(e);
    gtk_window_present(widget(e, "level_export_dialog"));
}

void export_level_again(editor *e)
{
    if (e->level_export->path && strcmp(e->level_export->level, shown_name(e)) == 0)
        repeat(e);
    else
        show_level_export_dialog(e);
}

static void follow(editor *e, const skerry_region *region)
{
    if (!region)
        g_clear_pointer(&e->level_export->path, g_free);
}

static void create(editor *e)
{
    e->level_export = g_new0(struct level_export, 1);
    for (const file_format *f = FORMATS; f->name; f++)
        gtk_string_list_append(widget(e, "level_formats"), f->name);
    set_up_dialog(e, "level_export_dialog");
    on(e, "level_format", "notify::selected", describe);
    on(e, "level_export_go", "clicked", choose_path);
}

static void free_dialog(editor *e)
{
    g_free(e->level_export->path);
    g_clear_pointer(&e->level_export, g_free);
}

const editor_part level_export_part = {create, follow, free_dialog};
