#include "document/document.h"

#include "document/messages.h"
#include "document/task.h"

#include <assert.h>
#include <math.h>

enum { LONGEST_SERVING_MICROSECONDS = 8000 };

typedef enum request_kind { EDIT, END_STEP, UNDO, REDO, CALL } request_kind;

typedef struct request {
    request_kind kind;
    skerry_edit edit;
    void (*call)(void *owner, void *data);
    void *owner, *data;
    GDestroyNotify free_data;
} request;

G_DEFINE_FINAL_TYPE(EdDocument, ed_document, G_TYPE_OBJECT)

static void free_request(void *user)
{
    request *r = user;
    g_free((void *)r->edit.definition);
    g_free((void *)r->edit.old_name);
    g_free((void *)r->edit.points);
    g_free((void *)r->edit.material);
    g_free((void *)r->edit.layer);
    g_free((void *)r->edit.scan);
    g_free((void *)r->edit.color);
    g_free((void *)r->edit.setup);
    g_free((void *)r->edit.landscape);
    skerry_grid_free((skerry_grid *)r->edit.level);
    skerry_world_free((skerry_world *)r->edit.source);
    if (r->free_data)
        r->free_data(r->data);
    g_free(r);
}

/* What waits in the queue counts as done. */
static void update_flags(EdDocument *d)
{
    const GList *edit = d->waiting.head;
    while (edit && ((request *)edit->data)->kind != EDIT)
        edit = edit->next;
    skerry_history_info history = skerry_history_get_info(d->history);
    SET_FLAG(d, is_modified, edit || d->info.state != d->saved_state);
    SET_FLAG(d, can_undo, history.undoable || !document_is_calm(d));
    SET_FLAG(d, can_redo, history.redoable || !document_is_calm(d));
}

bool has_extension(const char *path, const char *extension)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_has_suffix(lower, extension);
}

char *stamp_of(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info =
        g_file_query_info(file, "etag::value,id::file,standard::size", 0, NULL, NULL);
    return info ? g_strdup_printf("%s %s %" G_GOFFSET_FORMAT, g_file_info_get_etag(info),
                                  g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_ID_FILE),
                                  g_file_info_get_size(info))
                : NULL;
}

incoming_world *incoming_world_new(skerry_world *world, const char *path, const char *name)
{
    incoming_world made = {world, g_strdup(path), .name = g_strdup(name)};
    return g_memdup2(&made, sizeof made);
}

void incoming_world_free(incoming_world *incoming)
{
    skerry_world_free(incoming->world);
    g_free(incoming->path);
    g_strfreev(incoming->paths);
    g_free(incoming->name);
    g_free(incoming->stamp);
    g_free(incoming);
}

static void free_shared(void *shared)
{
    skerry_world_free(*(skerry_world **)shared);
}

void release_world(skerry_world **shared)
{
    g_rc_box_release_full(shared, free_shared);
}

static void name_after(EdDocument *d, const char *path)
{
    guint others = d->sources && !d->path ? g_strv_length(d->sources) - 1 : 0;
    g_autofree char *name = g_filename_display_basename(path),
                    *joined = g_strdup_printf("%s and %u more", name, others);
    SET_TEXT(d, name, others ? joined : name);
}

void document_load(EdDocument *d, incoming_world *incoming)
{
    assert(!d->is_closed);
    document_end_stroke(d);
    tasks_abandon_world(d);
    g_queue_clear_full(&d->waiting, free_request);
    skerry_history_free(d->history);
    if (skerry_history_create(0, &d->history, NULL) != SKERRY_OK)
        g_error("out of memory");
    g_clear_pointer(&d->shared, release_world);
    d->world = g_steal_pointer(&incoming->world);
    d->shared = g_rc_box_dup(sizeof d->world, &d->world);

    skerry_grid *grid = skerry_world_get_grid(d->world);
    d->info = skerry_world_get_info(d->world);
    d->layout = skerry_grid_get_layout(grid);
    d->saved_state = incoming->is_recovered ? UINT64_MAX : d->info.state;

    /* No property is heard of before every listener has dropped what it knew of the old world. */
    g_object_freeze_notify(G_OBJECT(d));
    bool is_own_file =
        incoming->path && (has_extension(incoming->path, ".skerry") || is_vox_path(incoming->path));
    SET_TEXT(d, path, is_own_file ? incoming->path : NULL);
    SET_TEXT(d, source, is_own_file ? NULL : incoming->path);
    g_clear_pointer(&d->sources, g_strfreev);
    if (d->source)
        d->sources = g_strdupv(incoming->paths ? incoming->paths : (char *[]){d->source, NULL});
    g_free(d->stamp);
    d->stamp = incoming->stamp || !d->path ? g_steal_pointer(&incoming->stamp) : stamp_of(d->path);
    if (incoming->path)
        name_after(d, incoming->path);
    else
        SET_TEXT(d, name, incoming->name);
    SET_FLAG(d, is_voxels, skerry_grid_get_kind(grid) == SKERRY_GRID_VOXELS);
    SET_FLAG(d, is_volume, d->is_voxels || skerry_grid_get_kind(grid) == SKERRY_GRID_VOLUME);
    SET_FLAG(d, has_ground, !d->info.levels || !skerry_world_get_opening(d->world).only_levels);
    SET_FLAG(d, has_map, d->has_ground && !d->is_volume);
    update_flags(d);
    incoming_world_free(incoming);
    g_signal_emit_by_name(d, "changed", NULL);
    g_object_thaw_notify(G_OBJECT(d));
    g_signal_emit_by_name(d, "loaded");
}

void document_close(EdDocument *d)
{
    if (d->is_closed)
        return;
    document_end_stroke(d);
    d->is_closed = true;
    tasks_abandon_all(d);
    g_signal_emit_by_name(d, "closed");
}

void document_mark_saved(EdDocument *d, const char *path, const char *stamp, uint64_t state)
{
    g_free(d->stamp);
    d->stamp = g_strdup(stamp);
    d->saved_state = state;
    SET_TEXT(d, path, path);
    name_after(d, d->path);
    update_flags(d);
}

double length_of(const double vector[3])
{
    return sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

double document_cell(const EdDocument *d, int axis)
{
    return length_of(d->layout.frame.axes[axis]);
}

double document_row_length(const EdDocument *d)
{
    return d->info.settings.planet ? G_PI * d->info.radius / (double)d->layout.dims[1]
                                   : document_cell(d, 1);
}

double document_index_at(const EdDocument *d, const double point[2], int axis)
{
    double cells = point[axis] / document_cell(d, axis);
    return axis ? (double)d->layout.dims[1] - 1 - cells : cells;
}

double document_breadth(const EdDocument *d)
{
    return fmax((double)d->layout.dims[0] * document_cell(d, 0),
                (double)d->layout.dims[1] * document_cell(d, 1));
}

static void call_in_turn(EdDocument *d, const request *r)
{
    GQueue later = d->waiting;
    skerry_world **before = g_rc_box_acquire(d->shared);
    g_queue_init(&d->waiting);
    r->call(r->owner, r->data);
    if (d->shared != before) /* The call has loaded another world. */
        g_queue_clear_full(&later, free_request);
    while (later.length)
        g_queue_push_tail_link(&d->waiting, g_queue_pop_head_link(&later));
    release_world(before);
}

static void carry_out(EdDocument *d, const request *r)
{
    skerry_region region = {0};
    skerry_error error;
    switch (r->kind) {
    case EDIT:
        if (skerry_history_apply(d->history, d->world, &r->edit, &region, &error) != SKERRY_OK) {
            document_end_stroke(d); /* Each further dab would be refused too. */
            document_tell_error(d, &error);
        }
        break;
    case END_STEP: skerry_history_end_step(d->history); break;
    case UNDO: skerry_history_undo(d->history, d->world, &region); break;
    case REDO: skerry_history_redo(d->history, d->world, &region); break;
    case CALL: call_in_turn(d, r); break;
    }
    if (d->is_closed)
        return;
    d->info = skerry_world_get_info(d->world);
    d->layout = skerry_grid_get_layout(skerry_world_get_grid(d->world));
    update_flags(d);
    g_signal_emit_by_name(d, "changed", region.resized ? NULL : &region);
}

/* Ending a step touches only the history, so it waits for no reader and for no frame. */
static bool can_serve(EdDocument *d, bool has_time)
{
    const request *next = g_queue_peek_head(&d->waiting);
    return !d->is_closed && next && ((has_time && !d->readers) || next->kind == END_STEP);
}

/* One request is always served at once, if it can be. A backlog is worked off between frames. */
static gboolean serve(void *user)
{
    EdDocument *d = user;
    if (d->is_serving || d->is_closed)
        return G_SOURCE_REMOVE;
    d->is_serving = true;
    gint64 end = g_get_monotonic_time() + LONGEST_SERVING_MICROSECONDS;
    for (bool has_time = true; can_serve(d, has_time); has_time = g_get_monotonic_time() < end) {
        request *next = g_queue_pop_head(&d->waiting);
        carry_out(d, next);
        free_request(next);
    }
    if (can_serve(d, true))
        g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, serve, g_object_ref(d), g_object_unref);
    d->is_serving = false;
    if (!document_is_calm(d)) {
        tasks_cancel_yielding(d);
        update_flags(d);
    }
    return G_SOURCE_REMOVE;
}

static void ask(EdDocument *d, request r)
{
    assert(d->world);
    g_queue_push_tail(&d->waiting, g_memdup2(&r, sizeof r));
    serve(d);
}

void document_edit(EdDocument *d, const skerry_edit *edit)
{
    document_edit_keeping(d, edit, NULL, NULL);
}

void document_edit_alone(EdDocument *d, const skerry_edit *edit)
{
    document_end_step(d);
    document_edit(d, edit);
    document_end_step(d);
}

void document_edit_keeping(EdDocument *d, const skerry_edit *edit, void *data,
                           GDestroyNotify release)
{
    request r = {EDIT, .edit = *edit, .data = data, .free_data = release};
    r.edit.definition = g_memdup2(edit->definition, sizeof *edit->definition);
    r.edit.old_name = g_strdup(edit->old_name);
    r.edit.points = g_memdup2(edit->points, edit->point_count * sizeof(double[3]));
    r.edit.material = g_strdup(edit->material);
    r.edit.layer = g_strdup(edit->layer);
    r.edit.landscape = g_memdup2(edit->landscape, sizeof *edit->landscape);
    r.edit.scan = g_memdup2(edit->scan, sizeof *edit->scan);
    r.edit.color = g_strdup(edit->color);
    r.edit.setup = g_strdup(edit->setup);
    ask(d, r);
}

void document_store_level(EdDocument *d, const char *name, skerry_grid *level)
{
    ask(d, (request){EDIT, .edit = {SKERRY_TOOL_LEVEL, .layer = g_strdup(name), .level = level}});
}

void document_replace_ground(EdDocument *d, skerry_world *source)
{
    const request step[] = {{.kind = END_STEP},
                            {EDIT, .edit = {SKERRY_TOOL_REPLACE, .source = source}},
                            {.kind = END_STEP}};
    assert(d->readers > 0);
    for (size_t i = G_N_ELEMENTS(step); i > 0; i--)
        g_queue_push_head(&d->waiting, g_memdup2(&step[i - 1], sizeof *step));
    update_flags(d);
}

/* The points of an edit of a level are that level's pixels. */
void document_move_origin(EdDocument *d, const double origin[2])
{
    for (GList *link = d->waiting.head; link; link = link->next) {
        const skerry_edit *edit = &((request *)link->data)->edit;
        double *points = (double *)edit->points; /* The request's own copy. */
        for (size_t i = 0; !edit->layer && i < edit->point_count; i++) {
            points[3 * i] -= origin[0];
            points[3 * i + 1] -= origin[1];
        }
    }
}

void document_end_step(EdDocument *d)
{
    ask(d, (request){.kind = END_STEP});
}

void document_undo(EdDocument *d)
{
    document_end_stroke(d);
    ask(d, (request){.kind = UNDO});
}

void document_redo(EdDocument *d)
{
    document_end_stroke(d);
    ask(d, (request){.kind = REDO});
}

void document_then(EdDocument *d, void (*call)(void *owner, void *data), void *owner, void *data,
                   GDestroyNotify free_data)
{
    ask(d, (request){CALL, .call = call, .owner = owner, .data = data, .free_data = free_data});
}

void document_end_reading(EdDocument *d)
{
    assert(d->readers > 0);
    d->readers--;
    serve(d);
}

void document_begin_stroke(EdDocument *d)
{
    SET_FLAG(d, is_stroking, true);
}

void document_end_stroke(EdDocument *d)
{
    SET_FLAG(d, is_stroking, false);
}

void document_tell(EdDocument *d, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values), *valid = g_utf8_make_valid(text, -1);
    va_end(values);
    g_signal_emit_by_name(d, "notice", valid);
}

void document_tell_error(EdDocument *d, const skerry_error *error)
{
    g_autofree char *text = word_error(error);
    g_signal_emit_by_name(d, "notice", text);
}

void document_tell_warnings(EdDocument *d, const skerry_warnings *warnings)
{
    for (int i = 0; i < warnings->count; i++) {
        g_autofree char *warning = word_warning(warnings, i);
        document_tell(d, "%s", warning);
    }
}

void document_fail(EdDocument *d, const char *heading, const skerry_error *error)
{
    g_autofree char *text = word_error(error);
    g_signal_emit_by_name(d, "failed", heading, text);
}

static void finalize(GObject *object)
{
    EdDocument *d = ED_DOCUMENT(object);
    assert(d->tasks->len == 0); /* Each holds a reference. */
    g_clear_handle_id(&d->progress_timer, g_source_remove);
    g_queue_clear_full(&d->waiting, free_request);
    g_ptr_array_unref(d->tasks);
    skerry_history_free(d->history);
    g_clear_pointer(&d->shared, release_world);
    g_free(d->stamp);
    g_strfreev(d->sources);
    G_OBJECT_CLASS(ed_document_parent_class)->finalize(object);
}

static void ed_document_class_init(EdDocumentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    ADD_STATE(class, EdDocument, name);
    ADD_STATE(class, EdDocument, path);
    ADD_STATE(class, EdDocument, source);
    ADD_STATE(class, EdDocument, is_volume);
    ADD_STATE(class, EdDocument, is_voxels);
    ADD_STATE(class, EdDocument, has_ground);
    ADD_STATE(class, EdDocument, has_map);
    ADD_STATE(class, EdDocument, is_modified);
    ADD_STATE(class, EdDocument, can_undo);
    ADD_STATE(class, EdDocument, can_redo);
    ADD_STATE(class, EdDocument, is_stroking);
    ADD_STATE(class, EdDocument, activity);
    ADD_STATE(class, EdDocument, progress);
    ADD_SIGNAL(class, "changed", 1, G_TYPE_POINTER);
    ADD_SIGNAL(class, "loaded", 0);
    ADD_SIGNAL(class, "notice", 1, G_TYPE_STRING);
    ADD_SIGNAL(class, "failed", 2, G_TYPE_STRING, G_TYPE_STRING);
    ADD_SIGNAL(class, "closed", 0);
}

static void ed_document_init(EdDocument *d)
{
    d->tasks = g_ptr_array_new();
    d->has_ground = d->has_map = true;
}
