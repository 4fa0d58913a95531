#include "dialogs/files.h"

#include "dialogs/chooser.h"
#include "dialogs/recent.h"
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
    static const task_kind SAVING = {TASK_COPIES,     "Saving",   "Cannot Save the World",
                                     task_save_world, end_saving, .free_data = g_free};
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
    on(e, "window", "close-request", request_closing);
}

static void free_files(editor *e)
{
    give_up_leaving(e);
    g_free(e->files->saves_next);
    g_clear_pointer(&e->files, g_free);
}

const editor_part files_part = {create, NULL, free_files};
