/* The desktop's own file chooser. */
#ifndef EDITOR_DIALOGS_CHOOSER_H
#define EDITOR_DIALOGS_CHOOSER_H

#include "editor.h"

/* `path` is NULL if the user chose none. */
typedef void chosen_fn(editor *e, const char *path);

void choose_file_to_open(editor *e, chosen_fn *chosen);

/* The chosen path ends in the extension, such as ".glb". `like`, which may be NULL, is a path whose
 * folder and stem are suggested. */
void choose_file_to_write(editor *e, const char *title, const char *like, const char *extension,
                          chosen_fn *chosen);

#endif
