#include "document/task.h"

#include "document/document.h"

static bool note_progress(void *user, const char *stage, double fraction)
{
    (void)stage;
    g_atomic_int_set(&((task *)user)->thousandths, (int)(1000 * fraction));
    return task_goes_on(user);
}

bool task_goes_on(task *t)
{
    return !g_atomic_int_get(&t->is_cancelled);
}

void task_cancel(task *t)
{
    if (t)
        g_atomic_int_set(&t->is_cancelled, TRUE);
}

static gboolean stop_reading(void *user)
{
    task *t = user;
    if (t->is_reading) {
        t->is_reading = false;
        document_end_reading(t->document, t);
    }
    return G_SOURCE_REMOVE;
}

static gboolean finish(void *user)
{
    task *t = user;
    task_list *list = t->list;
    g_ptr_array_remove(list->running, t);
    if (t->kind->brings_a_world && !task_goes_on(t))
        t->status = SKERRY_CANCELLED;
    if (!list->is_closed && (!t->document || !t->document->is_closed))
        t->kind->done(t);
    stop_reading(t);
    if (t->kind->free_data)
        t->kind->free_data(t->data);
    list->ended(list->owner, t);
    g_clear_pointer(&t->document, document_unref);
    g_free(t);
    return G_SOURCE_REMOVE;
}

/* Sources of one priority run in the order in which they were added. */
static void *run(void *user)
{
    task *t = user;
    bool copies = t->kind->access == TASK_COPIES;
    if (copies) {
        t->status = skerry_world_import(skerry_world_get_grid(t->world), NULL, &t->job, &t->world,
                                        &t->error);
        g_idle_add_full(G_PRIORITY_DEFAULT, stop_reading, t, NULL);
    }
    if (t->status == SKERRY_OK)
        t->status = t->kind->work(t);
    if (copies)
        g_clear_pointer(&t->world, skerry_world_free);
    g_idle_add_full(G_PRIORITY_DEFAULT, finish, t, NULL);
    return NULL;
}

task *task_start(task_list *list, const task_kind *kind, document *read, void *data)
{
    task *t = g_new(task, 1);
    /* Quiet work keeps to one thread, and leaves the other cores to the window. */
    *t = (task){kind, list, data, .job = {!kind->doing, false, note_progress, t},
                .started = g_get_monotonic_time()};
    if (kind->access != TASK_ALONE) {
        t->document = document_ref(read);
        t->world = read->world;
        t->state = read->info.state;
        t->is_reading = true;
        g_ptr_array_add(read->readers, t);
    }
    g_ptr_array_add(list->running, t);
    g_thread_unref(g_thread_new("task", run, t));
    return t;
}

skerry_status task_save_world(task *t)
{
    return skerry_world_save(t->world, t->data, &t->job, &t->error);
}
