/* Reading a file into a document: one that is chosen, dropped, recent or named at the start. */
#ifndef EDITOR_DIALOGS_OPENING_H
#define EDITOR_DIALOGS_OPENING_H

#include "editor.h"

/* In the background. `options` may be NULL. Its pointers must be NULL, since it is copied. */
void open_file(editor *e, const char *path, const skerry_open_options *options);

void choose_and_open(editor *e);
void choose_and_import(editor *e);

#endif
