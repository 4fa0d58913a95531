/* Saving, replacing and closing the document, with a question before any work is dropped.
 *
 * Signals:
 *   needs-answer                   Should the changes be saved? Call files_answer.
 *   would-drop-play (is_leaving)   Should what was done in Play be kept? Call files_answer_play.
 *   needs-path (extension)         Where to save? Call files_save_to. NULL: as its file is.
 *   would-lose (lines)             A .vox cannot hold these. Call files_answer_losses.
 *   needs-consent                  The file has changed since it was read. Call files_overwrite.
 *   needs-options (paths, reason)  A file cannot be read until more is said of it.
 *   cannot-join (paths, reason)    Several files make no map together.
 *   guessed-scale                  The file that has just been read has no scale.
 *   used (path)                    A file has been opened or saved.
 *   may-close                      Nothing stands in the way of files_close any more. */
#ifndef EDITOR_DOCUMENT_FILES_H
#define EDITOR_DOCUMENT_FILES_H

#include "document/player.h"

#define ED_TYPE_FILES ed_files_get_type()
G_DECLARE_FINAL_TYPE(EdFiles, ed_files, ED, FILES, GObject)

struct _EdFiles {
    GObject parent;
    /* Properties. */
    EdDocument *document;
    EdPlayer *player;
    bool is_starting; /* The window's first file is still being read. */

    incoming_world *next; /* What takes the open world's place once that is out of the way, */
    bool closes;          /* or else the window closes. */
    bool is_asking, is_saving;
    bool has_told_of_settings; /* That a .vox does not keep those of the export. */
    guint exports;             /* That wait or run. */
    char *saves_next;    /* A save that waits for the one under way, so that the later one wins. */
    char *lossy_path;    /* Of the save that "would-lose" asks about, */
    bool accepts_losses; /* and whether the next may go ahead. */
    char *unplayed_path; /* Of the save that "would-drop-play" asks about. NULL when leaving. */
};

/* Takes the world, and loads it once the open one is saved or given up. */
void files_replace(EdFiles *self, incoming_world *next);
void files_close(EdFiles *self);
void files_answer(EdFiles *self, answer given);

/* Accepting keeps the result and saves. Discarding goes on without it. */
void files_answer_play(EdFiles *self, answer given);

void files_save(EdFiles *self);

/* NULL, for a chooser that was cancelled, gives up any closing or replacing. */
void files_save_to(EdFiles *self, const char *path);

/* Discarding saves over the other change, and accepting asks for another path. */
void files_overwrite(EdFiles *self, answer given);

/* Discarding saves the .vox all the same, and accepting asks for the path of a world. */
void files_answer_losses(EdFiles *self, answer given);

/* Between these two calls the world stays open. */
void files_begin_export(EdFiles *self);
void files_end_export(EdFiles *self, bool has_succeeded);

#endif
