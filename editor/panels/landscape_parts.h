/* The panels for a world of heights, besides its sea. */
#ifndef EDITOR_PANELS_LANDSCAPE_PARTS_H
#define EDITOR_PANELS_LANDSCAPE_PARTS_H

#include "document/landscape.h"
#include "panels/panels.h"

G_DECLARE_FINAL_TYPE(EdLandscapePanel, ed_landscape_panel, ED, LANDSCAPE_PANEL, AdwPreferencesGroup)
G_DECLARE_FINAL_TYPE(EdRulesEditor, ed_rules_editor, ED, RULES_EDITOR, GtkBox)
G_DECLARE_FINAL_TYPE(EdShapePanel, ed_shape_panel, ED, SHAPE_PANEL, AdwPreferencesGroup)
G_DECLARE_FINAL_TYPE(EdCropOptions, ed_crop_options, ED, CROP_OPTIONS, GtkBox)

#endif
