/* The shown level's setup: its physics settings, and the things that are placed in it. A change
 * shows here at once, and reaches the world when it is stored.
 *
 * Signals:
 *   changed      The things, the settings or the choice are others.
 *   retuned      The settings are others.
 *   rearranged   The things are others. */
#ifndef EDITOR_DOCUMENT_SETUP_H
#define EDITOR_DOCUMENT_SETUP_H

#include "document/levels.h"
#include "document/world_settings.h"

#include <skerry/simulate.h>

#define NO_THING G_MAXUINT

/* The steps of a spring that never runs dry. */
#define ENDLESS ((size_t)1000000000)

#define ED_TYPE_SETUP ed_setup_get_type()
G_DECLARE_FINAL_TYPE(EdSetup, ed_setup, ED, SETUP, GObject)

struct _EdSetup {
    GObject parent;
    /* Properties. */
    EdDocument *document;
    EdLevels *levels;
    EdWorldSettings *world_settings;

    char *text;            /* NULL if there is nothing to say. */
    skerry_script *script; /* What the text says. Its events are the things. */
    guint chosen;          /* A place among them, or NO_THING. */
    bool is_storing;
};

/* NULL if none is chosen. It lasts until the next change. */
const skerry_event *setup_get_chosen(const EdSetup *self);
void setup_choose(EdSetup *self, guint index);

/* Puts a copy of the thing in the place of the chosen one or, with none chosen, adds and chooses
 * it. NULL removes the chosen one. A body with no name gets one. */
void setup_put(EdSetup *self, const skerry_event *thing);

/* Of the chosen body, as a step of its own. A name that is empty or taken gets a notice. */
void setup_rename_chosen(EdSetup *self, const char *name);

void setup_set_options(EdSetup *self, const skerry_scene_options *options);

/* `control` is as for world_settings_edit. With NULL it is a step of its own. A section that is not
 * in the world yet takes its settings along when it joins. */
void setup_store(EdSetup *self, const void *control);

#endif
