/* Opening, saving and closing, with a prompt before any work is dropped. */
#ifndef EDITOR_DIALOGS_FILES_H
#define EDITOR_DIALOGS_FILES_H

#include "editor.h"

/* In the background. `options`, which may be NULL, must point to nothing. */
void open_file(editor *e, const char *path, const skerry_open_options *options);

/* Takes the document, and shows it once the open one is saved or given up. */
void replace_document(editor *e, document *next);

/* Between these two calls the document stays open. */
void stay_for_export(editor *e);
void end_stay_for_export(editor *e, bool has_succeeded);

void choose_and_open(editor *e);
void choose_and_import(editor *e);
void save(editor *e);
void choose_and_save(editor *e);

#endif
