/* The open world, its history and its file. It knows no widget.
 *
 * The main thread may read the world at any time. Changes go through a queue, which is served at
 * once unless a task is reading. */
#ifndef EDITOR_DOCUMENT_DOCUMENT_H
#define EDITOR_DOCUMENT_DOCUMENT_H

#include "document/task.h"

typedef struct document_listener {
    void *owner;
    /* Also with an empty region, whenever the queue has been served and tasks may start again. */
    void (*changed)(void *owner, const skerry_region *region);
    void (*refused)(void *owner, const skerry_error *error);
} document_listener;

struct document {
    skerry_world *world;
    skerry_history *history;
    skerry_world_info info; /* These three follow every change. */
    skerry_layout layout;
    bool is_volume, is_voxels; /* A voxel model is both. */

    char *path;   /* Of its .skerry file, or NULL. */
    char *source; /* The file that it was imported from, or NULL. */
    char *name;
    uint64_t saved_state;

    document_listener listener;
    GQueue waiting;
    GPtrArray *readers;
    bool is_serving, is_closed;
};

/* Takes the world. `path`, which may be NULL, is where it came from. */
document *document_new(skerry_world *world, const char *path, const char *name);
document *document_ref(document *d);
void document_unref(document *d);

/* Drops what waits, cancels what reads, and tells its listener nothing more. */
void document_close(document *d);

void document_set_path(document *d, const char *path);
bool document_is_modified(const document *d);

/* Its own file, or else the one that it was imported from, or NULL. */
static inline const char *document_file(const document *d)
{
    return d->path ? d->path : d->source;
}

/* Whether nothing waits. Tasks that can be put off start only then. */
static inline bool document_is_calm(const document *d)
{
    return d->waiting.length == 0;
}

/* The edit's points, material and layer are copied. It must point to nothing else. */
void document_edit(document *d, const skerry_edit *edit);

/* Takes the level. NULL removes the one of that name. */
void document_store_level(document *d, const char *name, skerry_grid *level);

void document_end_step(document *d);
void document_undo(document *d);
void document_redo(document *d);

/* Calls it in its turn, when no task reads the world. What it asks for then goes ahead of all that
 * waits. `free_data` may be NULL. */
void document_then(document *d, void (*call)(void *owner, void *data), void *data,
                   GDestroyNotify free_data);

void document_end_reading(document *d, task *reader);

/* Along x or y, in the frame. */
double document_cell(const document *d, int axis);

/* In any letter case. */
bool has_extension(const char *path, const char *extension);

#endif
