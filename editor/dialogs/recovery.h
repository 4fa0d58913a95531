/* A copy of unsaved work, kept up to date in the user's state folder. Each window locks a note
 * beside its copy, so a copy whose note is not locked was left by a crash. */
#ifndef EDITOR_DIALOGS_RECOVERY_H
#define EDITOR_DIALOGS_RECOVERY_H

#include "editor.h"

/* Each such copy, in turn. */
void offer_recovery(editor *e);

#endif
