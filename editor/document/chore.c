#include "document/chore.h"

static gboolean try_starting(void *user)
{
    chore *c = user;
    if (!document_is_calm(*c->document))
        return G_SOURCE_CONTINUE;
    c->timer = 0;
    c->is_wanted = false;
    c->running = c->start(c->owner);
    return G_SOURCE_REMOVE;
}

void chore_ask(chore *c)
{
    c->is_wanted = true;
    if (!c->running && !c->timer)
        c->timer = g_timeout_add(MAX(c->delay_ms, 1), try_starting, c);
}

void chore_done(chore *c, const task *t)
{
    c->running = NULL;
    if (c->is_wanted || t->status == SKERRY_CANCELLED)
        chore_ask(c);
}

void chore_reset(chore *c)
{
    task_cancel(c->running);
    g_clear_handle_id(&c->timer, g_source_remove);
    c->running = NULL;
    c->is_wanted = false;
}
