/* Saving, replacing and closing the document, with a prompt before any work is dropped. */
#ifndef EDITOR_DIALOGS_FILES_H
#define EDITOR_DIALOGS_FILES_H

#include "editor.h"

/* Takes the document, and shows it once the open one is saved or given up. */
void replace_document(editor *e, document *next);

/* Between these two calls the document stays open. */
void stay_for_export(editor *e);
void end_stay_for_export(editor *e, bool has_succeeded);

void save(editor *e);
void choose_and_save(editor *e);

#endif
