/* The desktop's list of recent files, as far as they are Skerry's. */
#ifndef EDITOR_DIALOGS_RECENT_H
#define EDITOR_DIALOGS_RECENT_H

#include "editor.h"

void remember_file(const char *path);

/* In the menu of the Open button. */
void offer_recent_files(editor *e);

#endif
