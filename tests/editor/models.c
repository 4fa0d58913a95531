#include "models.h"

enum { PATIENCE_SECONDS = 120 };

EdDocument *document;
EdViewOptions *view_options;
EdWorldSettings *settings;
EdMeshing *meshing;
EdLevels *levels;
EdPlaySettings *play_settings;
EdPlayer *player;
EdToolbox *toolbox;
EdFiles *files;
EdExporter *exporter;
EdLevelExporter *level_exporter;

static GPtrArray *made;
static GString *messages;

void iterate(gint64 since, const char *awaited)
{
    if (g_get_monotonic_time() - since > (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC)
        fail_at(__FILE__, __LINE__, "never so: %s; told: %s", awaited, told());
    if (!g_main_context_iteration(NULL, FALSE))
        g_usleep(500);
}

void settle(void)
{
    AWAIT(!document->tasks->len && document_is_calm(document));
}

void load_file(const char *path)
{
    const int *loads = count_signal(document, "loaded");
    files_open(files, path, NULL);
    AWAIT(*loads);
}

static void add_one(int *count)
{
    ++*count;
}

const int *count_signal(void *object, const char *signal)
{
    int *count = test_memory(sizeof *count);
    g_signal_connect_swapped(object, signal, G_CALLBACK(add_one), count);
    return count;
}

static void note(GString *text, const char *line)
{
    g_string_append_printf(text, "%s\n", line);
}

static void note_failure(GString *text, const char *heading, const char *line)
{
    g_string_append_printf(text, "%s: %s\n", heading, line);
}

const char *told(void)
{
    return messages->str;
}

void take_tool(const char *label)
{
    for (guint i = 0; i < TOOL_COUNT; i++)
        if (strcmp(tool_label(&TOOLS[i]), label) == 0)
            toolbox_take(toolbox, i);
    assert_string_equal(tool_label(toolbox_get_tool(toolbox)), label);
}

void raise_top(void)
{
    skerry_edit edit = stroke_of(SKERRY_TOOL_RAISE, 4, (const double[]){20, 20, 0}, 1);
    edit.strength = 1;
    document_edit(document, &edit);
}

double height_at(size_t column, size_t row)
{
    return sample_of(skerry_world_get_grid(document->world), column, row, 0);
}

static void *keep(void *model)
{
    g_ptr_array_add(made, model);
    return model;
}

#define MAKE(type, ...) keep(g_object_new(type, "document", document, __VA_ARGS__))

int make_models(void **state)
{
    int status = enter_empty_folder(state);
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    made = g_ptr_array_new_with_free_func(g_object_unref);
    messages = g_string_new(NULL);
    document = keep(g_object_new(ED_TYPE_DOCUMENT, NULL));
    view_options = MAKE(ED_TYPE_VIEW_OPTIONS, NULL);
    settings = MAKE(ED_TYPE_WORLD_SETTINGS, NULL);
    meshing = MAKE(ED_TYPE_MESHING, "settings", settings, NULL);
    levels = MAKE(ED_TYPE_LEVELS, "view-options", view_options, NULL);
    EdSetup *setup = MAKE(ED_TYPE_SETUP, "levels", levels, "world-settings", settings, NULL);
    play_settings = keep(g_object_new(ED_TYPE_PLAY_SETTINGS, "setup", setup, NULL));
    player =
        MAKE(ED_TYPE_PLAYER, "view-options", view_options, "levels", levels, "setup", setup, NULL);
    toolbox = MAKE(ED_TYPE_TOOLBOX, "player", player, NULL);
    files = MAKE(ED_TYPE_FILES, "player", player, NULL);
    exporter = MAKE(ED_TYPE_EXPORTER, "files", files, "meshing", meshing, NULL);
    level_exporter = MAKE(ED_TYPE_LEVEL_EXPORTER, "files", files, "player", player, NULL);
    g_signal_connect_swapped(document, "notice", G_CALLBACK(note), messages);
    g_signal_connect_swapped(document, "failed", G_CALLBACK(note_failure), messages);
    assert_ok(skerry_world_save(hill_world(), "w.skerry", NULL, &error));
    load_file("w.skerry");
    return status;
}

int free_models(void **state)
{
    document_close(document);
    AWAIT(!document->tasks->len);
    g_object_add_weak_pointer(G_OBJECT(document), (void **)&document);
    g_ptr_array_unref(made);
    AWAIT(!document);
    g_string_free(messages, TRUE);
    return leave_folder(state);
}
