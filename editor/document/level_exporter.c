#include "document/level_exporter.h"

#include "document/option_names.h"
#include "document/sources.h"

#include <inttypes.h>

static const file_format FORMATS[] = {[AS_OWN] = {".json", "Skerry (.json)"},
                                      [AS_GODOT] = {".tscn", "Godot (.tscn)"},
                                      [AS_TILED_XML] = {".tmx", "Tiled (.tmx)"},
                                      [AS_TILED_JSON] = {".tmj", "Tiled (.tmj)"},
                                      [AS_PHASER] = {".json", "Phaser (.json)"},
                                      [AS_DRAWING] = {".svg", "Drawing (.svg)"},
                                      [AS_PICTURE] = {".png", "Picture (.png)"},
                                      [AS_REPLAY] = {".json", "Replay script"},
                                      {0}};

typedef struct writing {
    char *path;
    skerry_grid *level;
    skerry_collide_options options;
} writing;

G_DEFINE_FINAL_TYPE(EdLevelExporter, ed_level_exporter, G_TYPE_OBJECT)

static skerry_status write_level(task *t)
{
    const writing *w = t->data;
    if (has_extension(w->path, ".png"))
        return skerry_level_write(w->level, w->path, &t->job, &t->error);
    return skerry_collide_export(w->level, w->path, &w->options, &t->job, NULL, &t->error);
}

static void tell_of_export(task *t)
{
    g_autofree char *name = g_filename_display_basename(((writing *)t->data)->path);
    if (t->status == SKERRY_OK)
        document_tell(t->document, "Exported %s", name);
    files_end_export(ED_LEVEL_EXPORTER(t->owner)->files, t->status == SKERRY_OK);
}

static void free_writing(void *data)
{
    writing *w = data;
    skerry_grid_free(w->level);
    g_free(w->path);
    g_free(w);
}

static void export_terrain(EdLevelExporter *self, const char *path, guint format)
{
    static const task_kind EXPORTING = {TASK_ALONE,  "Exporting",    "Cannot Export",
                                        write_level, tell_of_export, .free_data = free_writing};
    skerry_scene_options shown = self->player->setup->script->options;
    writing w = {.level = player_copy_terrain(self->player), .options = skerry_collide_defaults()};
    if (!w.level)
        return;
    w.path = g_strdup(path);
    w.options.shapes.shape = shown.shape;
    w.options.shapes.tolerance = shown.tolerance;
    w.options.chunk_size = (int)shown.chunk_size;
    if (format == AS_PHASER && has_extension(path, ".json"))
        w.options.format = SKERRY_FORMAT_PHYSICS_EDITOR;
    files_begin_export(self->files);
    task_start(&EXPORTING, self->document, self, g_memdup2(&w, sizeof w));
}

/* The level goes with the script, since the world's own may not be saved, or may change. */
static skerry_status write_replay(playthrough *run, const char *path, const char *beside,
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

static void export_replay(EdLevelExporter *self, const char *path)
{
    playthrough *run = self->player->run;
    skerry_error error = {.message = "Nothing is being played. Choose Play first."};
    g_autofree char *beside =
        g_strdup_printf("%.*s_level.skerry", (int)(strlen(path) - strlen(".json")), path);
    /* The chooser has asked only about the script, so only an earlier script's level may go. */
    if (g_file_test(beside, G_FILE_TEST_EXISTS) &&
        (!g_file_test(path, G_FILE_TEST_EXISTS) || g_strcmp0(beside, self->document->path) == 0)) {
        g_snprintf(error.message, sizeof error.message,
                   "The script's level would replace %s. Choose another name.", beside);
        document_fail(self->document, "Nothing Was Written", &error);
        return;
    }
    if (!run || write_replay(run, path, beside, &error) != SKERRY_OK) {
        document_fail(self->document, "Cannot Export", &error);
        return;
    }
    uint64_t hash = skerry_scene_hash(run->scene);
    g_debug("recorded up to state %016" PRIx64, hash);
    document_tell(self->document, "Saved the script, which ends in state %016" PRIx64, hash);
    g_signal_emit_by_name(self->player, "counted"); /* Rounding off may have taken a step. */
}

static void export_in_turn(void *owner, void *unused)
{
    EdLevelExporter *self = owner;
    (void)unused;
    if (self->last_format == AS_REPLAY)
        export_replay(self, self->last_path);
    else
        export_terrain(self, self->last_path, self->last_format);
    files_end_export(self->files, true);
}

bool level_exporter_repeat(EdLevelExporter *self)
{
    if (!self->last_path || g_strcmp0(self->last_level, self->player->levels->name) != 0)
        return false;
    files_begin_export(self->files);
    document_then(self->document, export_in_turn, self, NULL, NULL);
    return true;
}

void level_exporter_write(EdLevelExporter *self, guint format, const char *path)
{
    self->last_format = format;
    SET_TEXT(self, last_path, path);
    SET_TEXT(self, last_level, self->player->levels->name);
    level_exporter_repeat(self);
}

char *level_exporter_suggest_path(const EdLevelExporter *self, guint format)
{
    const char *beside = document_file(self->document), *suffix = "";
    if (format == AS_REPLAY)
        suffix = "_played";
    else if (format == AS_PICTURE)
        suffix = "_terrain";
    g_autofree char *folder = beside ? g_path_get_dirname(beside) : g_get_current_dir(),
                    *name = g_strconcat(levels_stored_name(self->player->levels), suffix,
                                        self->formats[format].extension, NULL);
    return g_build_filename(folder, g_strdelimit(name, G_DIR_SEPARATOR_S, '_'), NULL);
}

char *level_exporter_get_command(const EdLevelExporter *self, guint format)
{
    if (format == AS_PICTURE)
        return NULL;
    if (format == AS_REPLAY)
        return g_strdup("skerry simulate NAME_level.skerry --script NAME.json");
    const EdDocument *d = self->document;
    skerry_scene_options shown = self->player->setup->script->options;
    char tolerance[G_ASCII_DTOSTR_BUF_SIZE];
    bool is_saved = d->path && !is_vox_path(d->path); /* A .vox holds no level. */
    g_autofree char *world = g_shell_quote(is_saved ? d->name : "world.skerry"),
                    *level = g_shell_quote(levels_stored_name(self->player->levels));
    return g_strdup_printf(
        "skerry collide %s --layer %s --shape %s --tolerance %s --chunk %zu%s -o out%s", world,
        level, choice_name(skerry_scene_option_table(), "shape", shown.shape),
        g_ascii_formatd(tolerance, sizeof tolerance, "%g", shown.tolerance), shown.chunk_size,
        format == AS_PHASER ? " --format physicseditor" : "", self->formats[format].extension);
}

static void forget_world(EdLevelExporter *self)
{
    SET_TEXT(self, last_path, NULL);
}

static void constructed(GObject *object)
{
    G_OBJECT_CLASS(ed_level_exporter_parent_class)->constructed(object);
    LISTEN(ED_LEVEL_EXPORTER(object)->document, "loaded", forget_world, object);
}

static void finalize(GObject *object)
{
    g_free(ED_LEVEL_EXPORTER(object)->formats);
    G_OBJECT_CLASS(ed_level_exporter_parent_class)->finalize(object);
}

static void ed_level_exporter_class_init(EdLevelExporterClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    G_OBJECT_CLASS(class)->finalize = finalize;
    ADD_MODEL(class, EdLevelExporter, document, ED_TYPE_DOCUMENT);
    ADD_MODEL(class, EdLevelExporter, files, ED_TYPE_FILES);
    ADD_MODEL(class, EdLevelExporter, player, ED_TYPE_PLAYER);
    ADD_STATE(class, EdLevelExporter, last_path);
    ADD_STATE(class, EdLevelExporter, last_level);
}

static void ed_level_exporter_init(EdLevelExporter *self)
{
    self->formats = list_formats(skerry_collision_formats(), SKERRY_HOLDS_COLLISION, FORMATS);
}
