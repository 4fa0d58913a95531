/* The forms for a new world, for reading a file that needs telling about, and for exporting. */
#ifndef EDITOR_DIALOGS_DIALOGS_H
#define EDITOR_DIALOGS_DIALOGS_H

#include "editor.h"

void show_new_dialog(editor *e);

/* `reason`, which may be NULL, is why the file could not be read without it. */
void show_import_dialog(editor *e, const char *path, const char *reason);

/* For the file that the document was imported from. */
void import_again(editor *e);

void show_export_dialog(editor *e);

/* As the last time or, if there was none, with the dialog. */
void export_again(editor *e);

/* The same two, for the Physics view. */
void show_level_export_dialog(editor *e);
void export_level_again(editor *e);

/* Straight to the script of what was played. */
void export_replay(editor *e);

#endif
