/* Which of the world's levels the Physics view shows, and whether it is edited or played.
 *
 * Signals:
 *   switched   The shown level is another, or has been stored anew.
 *   renamed    It is the same, under another name.
 *   listed     Levels have come or gone. */
#ifndef EDITOR_DOCUMENT_LEVELS_H
#define EDITOR_DOCUMENT_LEVELS_H

#include "document/view_options.h"

#define SECTION_NAME "Section"

#define ED_TYPE_LEVELS ed_levels_get_type()
G_DECLARE_FINAL_TYPE(EdLevels, ed_levels, ED, LEVELS, GObject)

struct _EdLevels {
    GObject parent;
    /* Properties. */
    EdDocument *document;
    EdViewOptions *view_options;
    char *name; /* NULL: the section through the world's middle, which is not stored. */
    bool is_edited;

    GPtrArray *names; /* Of the world's levels. */
};

/* The name that the shown level has in the world, or would get there. */
static inline const char *levels_stored_name(const EdLevels *self)
{
    return self->name ? self->name : SECTION_NAME;
}

/* Accepts NULL. */
bool levels_has(const EdLevels *self, const char *name);

/* The stem, with a number if a level has that name. The caller frees it. */
char *levels_free_name(const EdLevels *self, const char *stem);

/* Of the shown level. False if it is not in the world. */
bool levels_contents(const EdLevels *self, skerry_level_contents *contents);

void levels_show(EdLevels *self, const char *name);
void levels_set_edited(EdLevels *self, bool is_edited);

/* Each of these is one step of the history. The first three take the level, and show it. */
void levels_add(EdLevels *self, const char *stem, skerry_grid *level); /* Under a free name. */
void levels_store(EdLevels *self, const char *name, skerry_grid *level);
void levels_replace_shown(EdLevels *self, skerry_grid *level); /* NULL removes it. */
void levels_rename_shown(EdLevels *self, const char *name);

#endif
