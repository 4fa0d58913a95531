/* The desktop's own file chooser. */
#ifndef EDITOR_DIALOGS_CHOOSER_H
#define EDITOR_DIALOGS_CHOOSER_H

#include "document/document.h"
#include "document/formats.h"

#include <gtk/gtk.h>

typedef struct chooser {
    GtkWindow *parent;
    const EdDocument *document;                    /* It starts in the folder of this one's file. */
    void (*chosen)(void *owner, const char *path); /* With NULL if the user chose none. */
    void *owner;
    /* If not NULL, it is called in place of `chosen`, with one or more paths and then NULL. */
    void (*all_chosen)(void *owner, const char *const *paths);
} chooser;

void choose_file_to_open(chooser asked);
void choose_tiles(chooser asked);
void choose_folder_to_open(chooser asked);
void choose_outline(chooser asked);
void choose_picture(chooser asked);
void choose_stamp(chooser asked);

/* The chosen path ends in the extension, such as ".glb", unless that of one of the `others` was
 * typed. `like` is a path whose folder and stem are suggested. Those two may be NULL. */
void choose_file_to_write(chooser asked, const char *title, const char *like, const char *extension,
                          const file_format *others);

/* Closes the window's chooser, if it has one open, with no answer. */
void dismiss_chooser(GtkWindow *parent);

void show_formats(void *combo_row, const file_format *formats, guint selected);

#endif
