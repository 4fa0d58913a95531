/* The world's landscape as properties, and its cover rules. Setting one edits the world, in steps
 * such as the world's settings make.
 *
 * Signal: changed   The landscape or the chosen rule may be another. */
#ifndef EDITOR_DOCUMENT_LANDSCAPE_H
#define EDITOR_DOCUMENT_LANDSCAPE_H

#include "document/task.h"
#include "document/world_settings.h"

#define ED_TYPE_LANDSCAPE ed_landscape_get_type()
G_DECLARE_FINAL_TYPE(EdLandscape, ed_landscape, ED, LANDSCAPE, GObject)

struct _EdLandscape {
    GObject parent;
    /* Properties. */
    EdDocument *document;
    EdWorldSettings *settings;
    guint climate;
    bool lakes;
    double rivers;
    bool is_eroding;

    skerry_landscape wanted; /* The world's, once the edits that wait are made. */
    size_t chosen;           /* Among its rules, if it has any. */
    task *erosion;
    bool is_reading, is_applying;
};

/* The rules that a new one can start as. */
typedef enum rule_start { BEACH, CLIFFS, SNOW_CAPS, WET_GROUND, EVERYWHERE } rule_start;

/* NULL if there are none. */
const skerry_cover_rule *landscape_get_rule(const EdLandscape *self);
void landscape_choose_rule(EdLandscape *self, size_t index);

/* It lies over the others, and is chosen. There must be room for it. */
void landscape_add_rule(EdLandscape *self, rule_start start);

/* These three work on the chosen rule. `control` is as for world_settings_edit. */
void landscape_set_rule(EdLandscape *self, const skerry_cover_rule *rule, const void *control);
void landscape_move_rule(EdLandscape *self, size_t index);
void landscape_remove_rule(EdLandscape *self);

/* The least and the most that a rule's height can be on this map. */
void landscape_get_heights(const EdLandscape *self, double heights[2]);

/* Weathers a copy in the background, by an amount from 0 to 1, and then takes its heights as one
 * step. Edits wait for that. */
void landscape_erode(EdLandscape *self, double amount);
void landscape_stop_eroding(EdLandscape *self);

#endif
