/* A new world, with a preview of it at a small size. */
#include "dialogs/dialogs.h"
#include "dialogs/files.h"
#include "document/chore.h"
#include "widgets.h"

#include <glib/gstdio.h>
#include <unistd.h>

enum { PREVIEW_SIZE = 192, PREVIEW_PIXELS = 640, SMALLEST_OFFERED = 128, PREVIEW_MS = 30 };

typedef struct making {
    skerry_generate_options options;
    skerry_world *world;
    GdkTexture *picture;
} making;

struct new_dialog {
    chore previewing;
};

static making *making_chosen(const editor *e)
{
    making chosen = {.options = {(skerry_preset)choice_of(e, "new_preset"),
                                 (size_t)SMALLEST_OFFERED << choice_of(e, "new_size"),
                                 (uint64_t)value_of(e, "new_seed")}};
    return g_memdup2(&chosen, sizeof chosen);
}

static void free_making(void *data)
{
    making *m = data;
    skerry_world_free(m->world);
    if (m->picture)
        g_object_unref(m->picture);
    g_free(m);
}

static skerry_status generate(task *t)
{
    making *m = t->data;
    return skerry_world_generate(&m->options, &t->job, &m->world, &t->error);
}

/* It is the map that `skerry coast` draws. */
static skerry_status draw_preview(task *t)
{
    making *m = t->data;
    g_autofree char *path = NULL;
    skerry_coast_options options = skerry_coast_defaults();
    options.picture_width = PREVIEW_PIXELS;
    m->options.size = MIN(m->options.size, PREVIEW_SIZE);
    int descriptor = g_file_open_tmp("skerry-XXXXXX.png", &path, NULL);
    if (descriptor < 0)
        return SKERRY_ERROR_IO;
    close(descriptor);
    skerry_status status = generate(t);
    if (status == SKERRY_OK)
        status = skerry_coast_export(skerry_world_get_grid(m->world), path, &options, &t->job, NULL,
                                     NULL, &t->error);
    m->picture = status == SKERRY_OK ? gdk_texture_new_from_filename(path, NULL) : NULL;
    g_unlink(path);
    return status;
}

static void show_preview(task *t)
{
    editor *e = t->list->owner;
    chore_done(&e->new_dialog->previewing, t);
    gtk_picture_set_paintable(widget(e, "new_preview"),
                              GDK_PAINTABLE(((making *)t->data)->picture));
}

static task *start_preview(void *owner)
{
    static const task_kind PREVIEWING = {TASK_ALONE, .work = draw_preview, .done = show_preview,
                                         .free_data = free_making};
    return editor_start(owner, &PREVIEWING, making_chosen(owner));
}

static void preview(editor *e)
{
    chore_ask(&e->new_dialog->previewing);
}

static void show_world(task *t)
{
    editor *e = t->list->owner;
    making *m = t->data;
    if (t->status == SKERRY_OK)
        replace_document(e, document_new(g_steal_pointer(&m->world), NULL,
                                         gtk_string_list_get_string(widget(e, "new_presets"),
                                                                    m->options.preset)));
}

static void create_world(editor *e)
{
    static const task_kind GENERATING = {
        TASK_ALONE, "Generating", "Cannot Make the World", generate,
        show_world, free_making,  .brings_a_world = true};
    gtk_window_close(widget(e, "new_dialog"));
    editor_start(e, &GENERATING, making_chosen(e));
}

static void shuffle(editor *e)
{
    gtk_adjustment_set_value(widget(e, "new_seed"), g_random_int_range(1, 100000));
}

void show_new_dialog(editor *e)
{
    preview(e);
    gtk_window_present(widget(e, "new_dialog"));
}

static void create(editor *e)
{
    e->new_dialog = g_new0(struct new_dialog, 1);
    e->new_dialog->previewing = (chore){e, &e->document, start_preview, .delay_ms = PREVIEW_MS};
    set_up_dialog(e, "new_dialog");
    on(e, "new_preset", "notify::selected", preview);
    on(e, "new_seed", "value-changed", preview);
    on(e, "new_shuffle", "clicked", shuffle);
    on(e, "new_create", "clicked", create_world);
}

static void free_dialog(editor *e)
{
    chore_reset(&e->new_dialog->previewing);
    g_clear_pointer(&e->new_dialog, g_free);
}

const editor_part new_part = {create, NULL, free_dialog};
