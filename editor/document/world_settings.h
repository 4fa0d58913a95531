/* The world's own settings as properties. Setting one edits the world, and all that one control
 * does in one drag, or without a pause, is one step of the history.
 *
 * Signal: read   The properties have been read from the world, whose range may have changed. */
#ifndef EDITOR_DOCUMENT_WORLD_SETTINGS_H
#define EDITOR_DOCUMENT_WORLD_SETTINGS_H

#include "document/document.h"

#define ED_TYPE_WORLD_SETTINGS ed_world_settings_get_type()
G_DECLARE_FINAL_TYPE(EdWorldSettings, ed_world_settings, ED, WORLD_SETTINGS, GObject)

struct _EdWorldSettings {
    GObject parent;
    /* Properties. */
    EdDocument *document;
    bool has_sea, is_planet;
    double sea_level, log_exaggeration;

    bool is_held, is_reading;
    guint pause_timer; /* Keys and wheels have no release, so a pause ends their step. */
    const void *last_set;
};

/* While a slider is held, its step goes on through any pause. */
void world_settings_hold(EdWorldSettings *self, bool is_held);

/* For other settings. The edit joins the last step if that is of the same control, which may be any
 * address. With NULL it starts a step. */
void world_settings_edit(EdWorldSettings *self, const void *control, const skerry_edit *edit);

#endif
