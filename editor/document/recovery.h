/* A copy of unsaved work, kept up to date in the user's state folder. Each window locks a note
 * beside its copy, so a copy whose note is not locked was left by a crash. A play with work in
 * it is in the copy as one more level, so that the one it began with is not lost.
 *
 * Signals:
 *   found (name)   Should this world be recovered? Call recovery_answer.
 *   found-more     This window has taken one copy, and there is another for a new window. */
#ifndef EDITOR_DOCUMENT_RECOVERY_H
#define EDITOR_DOCUMENT_RECOVERY_H

#include "document/files.h"

#define ED_TYPE_RECOVERY ed_recovery_get_type()
G_DECLARE_FINAL_TYPE(EdRecovery, ed_recovery, ED, RECOVERY, GObject)

/* Offers each copy that a crash left, in turn. It skips those that `earlier`, which may be NULL,
 * has offered. */
void recovery_offer(EdRecovery *self, const EdRecovery *earlier);
void recovery_answer(EdRecovery *self, answer given);

#endif
