#include "dialogs/recovery.h"

#include "dialogs/files.h"
#include "document/chore.h"
#include "widgets.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

/* A large world is copied less often, so that copying takes a small share of the time. */
enum { LEAST_DELAY_MS = 1500, DELAY_PER_COPYING = 10, DELAY_AFTER_FAILURE_MS = 20000 };

/* STEM.skerry is the copy. STEM.note holds the document's name, a 0, and its path. */
typedef struct copy {
    char *stem;
    int note;
} copy;

struct recovery {
    copy own, found;
    document *recovered; /* From the one that was found. */
    char *last_offered;  /* Copies are offered in the order of their stems. */
    chore copying;
    uint64_t copied_state;
    bool has_copy, has_complained;
};

typedef struct reading {
    char *path;
    skerry_world *world;
} reading;

static char *folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "skerry", "recovery", NULL);
}

static char *file_of(const copy *c, const char *extension)
{
    return g_strconcat(c->stem, extension, NULL);
}

/* Takes the stem. */
static bool lock(copy *c, char *stem)
{
    c->stem = stem;
    g_autofree char *note = file_of(c, ".note");
    c->note = open(note, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (c->note >= 0 && flock(c->note, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (c->note >= 0)
        close(c->note);
    g_clear_pointer(&c->stem, g_free);
    return false;
}

static void unlock(copy *c, bool deletes)
{
    if (!c->stem)
        return;
    g_autofree char *world = file_of(c, ".skerry"), *note = file_of(c, ".note");
    if (deletes) {
        g_unlink(world);
        g_unlink(note);
    }
    close(c->note);
    g_clear_pointer(&c->stem, g_free);
}

static void complain(editor *e, const char *message)
{
    if (!e->recovery->has_complained)
        show_toast(e, "No recovery file can be kept: %s", message);
    e->recovery->has_complained = true;
    e->recovery->copying.delay_ms = DELAY_AFTER_FAILURE_MS;
}

static void end_copying(task *t)
{
    editor *e = t->list->owner;
    struct recovery *r = e->recovery;
    r->copying.delay_ms =
        LEAST_DELAY_MS + DELAY_PER_COPYING * (guint)((g_get_monotonic_time() - t->started) / 1000);
    r->has_copy |= t->status == SKERRY_OK;
    r->copied_state = t->status == SKERRY_OK ? t->state : r->copied_state;
    if (t->status != SKERRY_OK && t->status != SKERRY_CANCELLED)
        complain(e, t->error.message);
    chore_done(&r->copying, t);
    if (!document_is_modified(e->document))
        editor_follow(e, &(skerry_region){0});
}

static bool write_note(const copy *c, const document *d)
{
    g_autoptr(GString) note =
        g_string_append(g_string_append_c(g_string_new(d->name), '\0'), d->path ? d->path : "");
    return ftruncate(c->note, 0) == 0 &&
           pwrite(c->note, note->str, note->len, 0) == (ssize_t)note->len;
}

static task *start_copying(void *owner)
{
    static const task_kind COPYING = {TASK_COPIES, .work = task_save_world, .done = end_copying,
                                      .free_data = g_free};
    editor *e = owner;
    copy *own = &e->recovery->own;
    g_autofree char *place = folder(), *id = g_uuid_string_random();
    if (!document_is_modified(e->document))
        return NULL;
    if ((own->stem || (g_mkdir_with_parents(place, 0700) == 0 &&
                       lock(own, g_build_filename(place, id, NULL)))) &&
        write_note(own, e->document))
        return editor_start(e, &COPYING, file_of(own, ".skerry"));
    complain(e, g_strerror(errno));
    return NULL;
}

/* A recovered copy becomes this window's own, so the work is never without one. */
static void follow(editor *e, const skerry_region *region)
{
    struct recovery *r = e->recovery;
    if (!region)
        chore_reset(&r->copying);
    if (!region || (!document_is_modified(e->document) && !r->copying.running)) {
        unlock(&r->own, true);
        r->has_copy = false;
    }
    if (!region && e->document == r->recovered) {
        r->own = r->found;
        r->found = (copy){0};
        g_clear_pointer(&r->recovered, document_unref);
    }
    if (document_is_modified(e->document) &&
        (!r->has_copy || r->copied_state != e->document->info.state))
        chore_ask(&r->copying);
}

static skerry_status read_copy(task *t)
{
    reading *r = t->data;
    return skerry_world_open(r->path, NULL, &t->job, &r->world, &t->error);
}

/* The name and then the path. */
static char *read_note(const copy *c, const char **path)
{
    g_autofree char *file = file_of(c, ".note"), *text = NULL;
    gsize length = 0;
    if (!g_file_get_contents(file, &text, &length, NULL) || !length ||
        !g_utf8_validate(text, -1, NULL))
        return g_strdup("Recovered world");
    *path = strlen(text) + 1 < length ? text + strlen(text) + 1 : NULL;
    return g_steal_pointer(&text);
}

/* The first after `last`, which may be NULL, that no window has locked. */
static bool find_orphan(copy *found, const char *last)
{
    g_autofree char *place = folder();
    g_autoptr(GDir) listing = g_dir_open(place, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_str_has_suffix(name, ".skerry"))
            continue;
        g_autofree char *stem =
            g_strdup_printf("%s/%.*s", place, (int)(strlen(name) - strlen(".skerry")), name);
        copy earlier;
        if (g_strcmp0(stem, last) > 0 && (!found->stem || strcmp(stem, found->stem) < 0) &&
            lock(&earlier, g_steal_pointer(&stem))) {
            unlock(found, false);
            *found = earlier;
        }
    }
    return found->stem;
}

static void offer_next_in_a_new_window(const editor *e)
{
    copy next = {0};
    if (!find_orphan(&next, e->recovery->last_offered))
        return;
    unlock(&next, false);
    editor *other = editor_create(gtk_window_get_application(e->window), NULL);
    if (other) {
        other->recovery->last_offered = g_strdup(e->recovery->last_offered);
        offer_recovery(other);
    }
}

static void show_copy(task *t)
{
    editor *e = t->list->owner;
    const char *path = NULL;
    if (t->status != SKERRY_OK) {
        unlock(&e->recovery->found, false);
        offer_recovery(e);
        return;
    }
    g_autofree char *name = read_note(&e->recovery->found, &path);
    document *recovered = e->recovery->recovered =
        document_new(g_steal_pointer(&((reading *)t->data)->world), path, name);
    recovered->saved_state = UINT64_MAX;
    replace_document(e, document_ref(recovered));
    offer_next_in_a_new_window(e);
}

static void free_reading(void *data)
{
    reading *r = data;
    skerry_world_free(r->world);
    g_free(r->path);
    g_free(r);
}

static void answer(editor *e, const char *response)
{
    static const task_kind RECOVERING = {
        TASK_ALONE, "Recovering", "Cannot Recover the World", read_copy,
        show_copy,  free_reading, .brings_a_world = true};
    copy *found = &e->recovery->found;
    if (strcmp(response, "accept") == 0) {
        editor_start(e, &RECOVERING,
                     g_memdup2(&(reading){file_of(found, ".skerry"), NULL}, sizeof(reading)));
        return;
    }
    unlock(found, strcmp(response, "discard") == 0);
    offer_recovery(e);
}

void offer_recovery(editor *e)
{
    const char *path;
    if (!find_orphan(&e->recovery->found, e->recovery->last_offered))
        return;
    g_free(e->recovery->last_offered);
    e->recovery->last_offered = g_strdup(e->recovery->found.stem);
    g_autofree char *name = read_note(&e->recovery->found, &path);
    g_autofree char *body =
        g_strdup_printf("Skerry ended while “%s” had changes that were not saved.", name);
    ask_about_work(e, (question){"Recover Unsaved Work?", body, "_Later", "_Recover"}, answer);
}

static void create(editor *e)
{
    e->recovery = g_new0(struct recovery, 1);
    e->recovery->copying = (chore){e, &e->document, start_copying, .delay_ms = LEAST_DELAY_MS};
}

static void free_recovery(editor *e)
{
    chore_reset(&e->recovery->copying);
    unlock(&e->recovery->own, true);
    unlock(&e->recovery->found, false);
    g_clear_pointer(&e->recovery->recovered, document_unref);
    g_free(e->recovery->last_offered);
    g_clear_pointer(&e->recovery, g_free);
}

const editor_part recovery_part = {create, follow, free_recovery};
