/* The desktop's list of recent files, as far as Skerry has opened or saved them. */
#ifndef EDITOR_DIALOGS_RECENT_H
#define EDITOR_DIALOGS_RECENT_H

#include <gtk/gtk.h>

void remember_file(const char *path);

/* Each item activates "win.open-recent" with the file's URI. */
void list_recent_files(GMenu *menu);

#endif
