/* The desktop's own file chooser. */
#ifndef EDITOR_DIALOGS_CHOOSER_H
#define EDITOR_DIALOGS_CHOOSER_H

#include "editor.h"

/* `path` is NULL if the user chose none. */
typedef void chosen_fn(editor *e, const char *path);

void choose_file_to_open(editor *e, chosen_fn *chosen);
void choose_picture(editor *e, chosen_fn *chosen);

/* A list ends with a zeroed one. */
typedef struct file_format {
    const char *extension, *name;
} file_format;

/* The chosen path ends in the extension, such as ".glb", unless that of one of the `others` was
 * typed. `like` is a path whose folder and stem are suggested. Those two may be NULL. */
void choose_file_to_write(editor *e, const char *title, const char *like, const char *extension,
                          const file_format *others, chosen_fn *chosen);

/* Closes it, if it is open, with no answer. */
void dismiss_chooser(editor *e);

#endif
