#include "document/document.h"

#include <math.h>

enum { LONGEST_SERVING_MICROSECONDS = 8000 };

typedef enum request_kind { EDIT, END_STEP, UNDO, REDO, CALL } request_kind;

typedef struct request {
    request_kind kind;
    skerry_edit edit;
    void (*call)(void *owner, void *data);
    void *data;
    GDestroyNotify free_data;
} request;

static void free_request(void *user)
{
    request *r = user;
    g_free((void *)r->edit.points);
    g_free((void *)r->edit.material);
    g_free((void *)r->edit.layer);
    skerry_grid_free((skerry_grid *)r->edit.level);
    if (r->free_data)
        r->free_data(r->data);
    g_free(r);
}

static void take_stock(document *d)
{
    skerry_grid *grid = skerry_world_get_grid(d->world);
    d->info = skerry_world_get_info(d->world);
    d->layout = skerry_grid_get_layout(grid);
    d->is_voxels = skerry_grid_get_kind(grid) == SKERRY_GRID_VOXELS;
    d->is_volume = d->is_voxels || skerry_grid_get_kind(grid) == SKERRY_GRID_VOLUME;
}

bool has_extension(const char *path, const char *extension)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, extension);
}

document *document_new(skerry_world *world, const char *path, const char *name)
{
    document *d = g_rc_box_new0(document);
    d->world = world;
    d->readers = g_ptr_array_new();
    if (skerry_history_create(0, &d->history, NULL) != SKERRY_OK)
        g_error("out of memory");
    take_stock(d);
    d->saved_state = d->info.state;
    d->name = path ? g_filename_display_basename(path) : g_strdup(name);
    if (path && has_extension(path, ".skerry"))
        d->path = g_strdup(path);
    else
        d->source = g_strdup(path);
    return d;
}

document *document_ref(document *d)
{
    return g_rc_box_acquire(d);
}

static void clear(void *user)
{
    document *d = user;
    g_queue_clear_full(&d->waiting, free_request);
    g_ptr_array_unref(d->readers);
    skerry_history_free(d->history);
    skerry_world_free(d->world);
    g_free(d->path);
    g_free(d->source);
    g_free(d->name);
}

void document_unref(document *d)
{
    g_rc_box_release_full(d, clear);
}

static void cancel_yielding(const document *d)
{
    for (guint i = 0; i < d->readers->len; i++)
        if (((task *)d->readers->pdata[i])->kind->access == TASK_YIELDS)
            task_cancel(d->readers->pdata[i]);
}

void document_close(document *d)
{
    d->is_closed = true;
    cancel_yielding(d);
    document_unref(d);
}

void document_set_path(document *d, const char *path)
{
    char *copy = g_strdup(path);
    g_free(d->path);
    g_free(d->name);
    d->path = copy;
    d->name = g_filename_display_basename(copy);
}

bool document_is_modified(const document *d)
{
    for (const GList *link = d->waiting.head; link; link = link->next)
        if (((request *)link->data)->kind == EDIT)
            return true;
    return d->info.state != d->saved_state;
}

static void call_in_turn(document *d, const request *r)
{
    GQueue later = d->waiting;
    g_queue_init(&d->waiting);
    r->call(d->listener.owner, r->data);
    while (later.length)
        g_queue_push_tail_link(&d->waiting, g_queue_pop_head_link(&later));
}

static void carry_out(document *d, const request *r)
{
    skerry_region region = {0};
    skerry_error error;
    if (r->kind == EDIT &&
        skerry_history_apply(d->history, d->world, &r->edit, &region, &error) != SKERRY_OK)
        d->listener.refused(d->listener.owner, &error);
    if (r->kind == END_STEP)
        skerry_history_end_step(d->history);
    if (r->kind == UNDO || r->kind == REDO)
        (r->kind == UNDO ? skerry_history_undo : skerry_history_redo)(d->history, d->world,
                                                                      &region);
    if (r->kind == CALL)
        call_in_turn(d, r);
    if (d->is_closed)
        return;
    take_stock(d);
    d->listener.changed(d->listener.owner, &region);
}

/* Ending a step touches only the history, so it waits for no reader. */
static bool can_serve(document *d)
{
    const request *next = g_queue_peek_head(&d->waiting);
    return !d->is_closed && next && (!d->readers->len || next->kind == END_STEP);
}

static gboolean serve_more(void *user);

/* A backlog is worked off between frames. */

static void serve(document *d)
{
    if (d->is_serving)
        return;
    d->is_serving = true;
    document_ref(d);
    gint64 end = g_get_monotonic_time() + LONGEST_SERVING_MICROSECONDS;
    while (can_serve(d) && g_get_monotonic_time() < end) {
        request *next = g_queue_pop_head(&d->waiting);
        carry_out(d, next);
        free_request(next);
    }
    if (can_serve(d))
        g_idle_add(serve_more, document_ref(d));
    if (!document_is_calm(d))
        cancel_yielding(d);
    d->is_serving = false;
    document_unref(d);
}

static gboolean serve_more(void *user)
{
    serve(user);
    document_unref(user);
    return G_SOURCE_REMOVE;
}

static void ask(document *d, request r)
{
    g_queue_push_tail(&d->waiting, g_memdup2(&r, sizeof r));
    serve(d);
}

void document_edit(document *d, const skerry_edit *edit)
{
    request r = {EDIT, .edit = *edit};
    r.edit.points = g_memdup2(edit->points, edit->point_count * sizeof(double[3]));
    r.edit.material = g_strdup(edit->material);
    r.edit.layer = g_strdup(edit->layer);
    ask(d, r);
}

void document_store_level(document *d, const char *name, skerry_grid *level)
{
    ask(d, (request){EDIT, .edit = {SKERRY_TOOL_LEVEL, .layer = g_strdup(name), .level = level}});
}

void document_end_step(document *d)
{
    ask(d, (request){.kind = END_STEP});
}

void document_undo(document *d)
{
    ask(d, (request){.kind = UNDO});
}

void document_redo(document *d)
{
    ask(d, (request){.kind = REDO});
}

void document_then(document *d, void (*call)(void *owner, void *data), void *data,
                   GDestroyNotify free_data)
{
    ask(d, (request){CALL, .call = call, .data = data, .free_data = free_data});
}

void document_end_reading(document *d, task *reader)
{
    g_ptr_array_remove(d->readers, reader);
    serve(d);
}

double document_cell(const document *d, int axis)
{
    const double *step = d->layout.frame.axes[axis];
    return sqrt(step[0] * step[0] + step[1] * step[1] + step[2] * step[2]);
}
