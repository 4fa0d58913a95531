/* The panels about the canvas. Each is made by window.ui, which gives it the models that it needs.
 */
#ifndef EDITOR_PANELS_PANELS_H
#define EDITOR_PANELS_PANELS_H

#include "document/world_settings.h"
#include "widgets/widgets.h"

G_DECLARE_FINAL_TYPE(EdToolPanel, ed_tool_panel, ED, TOOL_PANEL, AdwBin)
G_DECLARE_FINAL_TYPE(EdModeBar, ed_mode_bar, ED, MODE_BAR, GtkBox)
G_DECLARE_FINAL_TYPE(EdSunPanel, ed_sun_panel, ED, SUN_PANEL, GtkBox)
G_DECLARE_FINAL_TYPE(EdViewBar, ed_view_bar, ED, VIEW_BAR, GtkBox)
G_DECLARE_FINAL_TYPE(EdStatusLine, ed_status_line, ED, STATUS_LINE, GtkBox)
G_DECLARE_FINAL_TYPE(EdVoxelPanel, ed_voxel_panel, ED, VOXEL_PANEL, GtkBox)
G_DECLARE_FINAL_TYPE(EdWorldPanel, ed_world_panel, ED, WORLD_PANEL, AdwPreferencesGroup)
G_DECLARE_FINAL_TYPE(EdVolumePanel, ed_volume_panel, ED, VOLUME_PANEL, GtkBox)
G_DECLARE_FINAL_TYPE(EdSlicePanel, ed_slice_panel, ED, SLICE_PANEL, GtkBox)
G_DECLARE_FINAL_TYPE(EdMeshPanel, ed_mesh_panel, ED, MESH_PANEL, AdwPreferencesGroup)
G_DECLARE_FINAL_TYPE(EdFiguresPanel, ed_figures_panel, ED, FIGURES_PANEL, GtkBox)
G_DECLARE_FINAL_TYPE(EdThingPanel, ed_thing_panel, ED, THING_PANEL, AdwPreferencesGroup)
G_DECLARE_FINAL_TYPE(EdPlayPanel, ed_play_panel, ED, PLAY_PANEL, GtkBox)

/* Signal: feature-chosen (const double low[2], const double high[2]), as canvas_go_to takes them.
 */
G_DECLARE_FINAL_TYPE(EdMapPanel, ed_map_panel, ED, MAP_PANEL, GtkBox)

/* Signal: renamed. The panel has no more use for the keyboard. */
G_DECLARE_FINAL_TYPE(EdLevelPanel, ed_level_panel, ED, LEVEL_PANEL, AdwPreferencesGroup)

void tool_panel_shrink(EdToolPanel *self);
void tool_panel_grow(EdToolPanel *self);
void tool_panel_weaken(EdToolPanel *self);
void tool_panel_strengthen(EdToolPanel *self);

/* Tells the settings while a slider of theirs is held. */
void watch_slider(GtkWidget *slider, EdWorldSettings *settings);

/* Sets an entry to run over the world's values, with as many digits as their range needs. */
void span_world(GtkSpinButton *entry, const EdDocument *d, double value);

#endif
