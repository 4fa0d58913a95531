#include "document/updater.h"

static gboolean try_starting(void *user)
{
    updater *u = user;
    if (!document_is_calm(u->document))
        return G_SOURCE_CONTINUE;
    u->timer = 0;
    if (u->spares_strokes && u->document->is_stroking && document_is_large(u->document))
        return G_SOURCE_REMOVE;
    u->is_wanted = false;
    u->running = u->start(u->owner);
    return G_SOURCE_REMOVE;
}

static void follow_stroke(updater *u)
{
    if (u->is_wanted && !u->document->is_stroking)
        updater_ask(u);
}

static void close_updater(updater *u)
{
    g_signal_handlers_disconnect_by_func(u->document, follow_stroke, u);
    updater_reset(u);
}

void updater_init(updater *u, EdDocument *d, void *owner, task *(*start)(void *owner),
                  guint delay_ms)
{
    *u = (updater){d, owner, start, .delay_ms = delay_ms};
    g_signal_connect_swapped(d, "closed", G_CALLBACK(close_updater), u);
    g_signal_connect_swapped(d, "notify::is-stroking", G_CALLBACK(follow_stroke), u);
}

void updater_ask(updater *u)
{
    u->is_wanted = true;
    if (!u->running && !u->timer && !u->document->is_closed)
        u->timer = g_timeout_add(MAX(u->delay_ms, 1), try_starting, u);
}

void updater_done(updater *u, const task *t)
{
    u->running = NULL;
    if (u->is_wanted || t->status == SKERRY_CANCELLED)
        updater_ask(u);
}

void updater_reset(updater *u)
{
    task_forget(u->running);
    g_clear_handle_id(&u->timer, g_source_remove);
    u->running = NULL;
    u->is_wanted = false;
}
