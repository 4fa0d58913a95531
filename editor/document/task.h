/* Work on another thread, with progress and cancelling. Everything here is called on the main
 * thread, but for a kind's `work`. */
#ifndef EDITOR_DOCUMENT_TASK_H
#define EDITOR_DOCUMENT_TASK_H

#include <gio/gio.h>
#include <skerry/skerry.h>

typedef struct task task;
typedef struct document document;

/* No edit is made while a task reads the document's world: edits wait in a queue instead. So there
 * are no locks, and the main thread never blocks. */
typedef enum task_access {
    TASK_ALONE,  /* It needs no world. */
    TASK_READS,  /* Briefly: edits wait for it. */
    TASK_YIELDS, /* An edit cancels it. */
    TASK_COPIES  /* Edits wait only until it has a copy of its own. */
} task_access;

typedef struct task_kind {
    task_access access;
    const char *doing, *failed; /* For the status line, and over an error. NULL for a quiet one. */
    skerry_status (*work)(task *t);
    /* Whatever the status; but not once the document that it read, or the window, is closed. */
    void (*done)(task *t);
    GDestroyNotify free_data; /* May be NULL. */
    bool brings_a_world;      /* To take the open one's place. */
} task_kind;

typedef struct task_list {
    GPtrArray *running;
    void *owner;
    void (*ended)(void *owner, const task *t); /* After each, when it is off the list. */
    bool is_closed;
} task_list;

struct task {
    const task_kind *kind;
    task_list *list;
    void *data;
    document *document;
    skerry_world *world;
    uint64_t state; /* The world's when the task began. */
    skerry_job job;
    skerry_status status;
    skerry_error error;
    gint is_cancelled, thousandths; /* Atomic. */
    gint64 started;
    bool is_reading;
};

/* `read` may be NULL for a task that is alone. The task lasts until it is done. */
task *task_start(task_list *list, const task_kind *kind, document *read, void *data);

/* Accepts NULL. */
void task_cancel(task *t);

/* For work that does not call the library: whether to go on. */
bool task_goes_on(task *t);

/* The work of a task whose data is a path. */
skerry_status task_save_world(task *t);

#endif
