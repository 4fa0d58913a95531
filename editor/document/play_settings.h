/* The shown level's physics settings, as the inspector offers them. */
#ifndef EDITOR_DOCUMENT_PLAY_SETTINGS_H
#define EDITOR_DOCUMENT_PLAY_SETTINGS_H

#include "document/setup.h"

#define ED_TYPE_PLAY_SETTINGS ed_play_settings_get_type()
G_DECLARE_FINAL_TYPE(EdPlaySettings, ed_play_settings, ED, PLAY_SETTINGS, GObject)

struct _EdPlaySettings {
    GObject parent;
    /* Properties. */
    EdSetup *setup;
    guint shape, chunk_size, fragment_shape; /* Places in the inspector's lists. */
    double tolerance, max_vertices, gravity;
    bool detach, settle, settle_any_angle;

    bool is_reading;
};

#endif
