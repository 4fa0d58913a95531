/* A task that keeps something up to date with the document: asked for at every change, it runs one
 * at a time, a little later, and only when no edit waits. */
#ifndef EDITOR_DOCUMENT_CHORE_H
#define EDITOR_DOCUMENT_CHORE_H

#include "document/document.h"

/* Set the first members and zero the rest. */
typedef struct chore {
    void *owner;
    document **document;
    task *(*start)(void *owner); /* It may return NULL. */
    guint delay_ms;

    task *running;
    guint timer;
    bool is_wanted;
} chore;

void chore_ask(chore *c);

/* From the task's `done`. One that was cancelled is asked for again. */
void chore_done(chore *c, const task *t);

/* Cancels it and forgets it, as when the document is replaced. */
void chore_reset(chore *c);

#endif
