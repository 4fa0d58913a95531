/* Which of the world's levels the Physics view shows, and whether it is edited or played. */
#ifndef EDITOR_PHYSICS_LEVELS_H
#define EDITOR_PHYSICS_LEVELS_H

#include "document/chore.h"
#include "editor.h"
#include "physics/playthrough.h"

#define SECTION_NAME "Section"

struct levels {
    char *name;       /* NULL: the section through the world's middle, which is not stored. */
    playthrough *run; /* NULL while it is edited, or being loaded. */
    chore loading;
    bool has_failed;
};

/* The name that the shown level has in the world, or would get there. */
static inline const char *levels_stored_name(const editor *e)
{
    return e->levels->name ? e->levels->name : SECTION_NAME;
}

bool levels_are_edited(const editor *e);
void levels_switch_mode(editor *e);

/* Of the shown level. False if it is not in the world. */
bool levels_contents(const editor *e, skerry_level_contents *contents);

/* A copy of the terrain as it is seen, or NULL after a message. */
skerry_grid *levels_copy_shown(const editor *e);

/* Plays it again from the start. */
void levels_reset(editor *e);

/* Both take the level, and show it. The first gives it a name that is free. */
void levels_add(editor *e, const char *stem, skerry_grid *level);
void levels_replace_shown(editor *e, skerry_grid *level);

#endif
