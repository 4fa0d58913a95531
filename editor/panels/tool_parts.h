/* The parts of the tool panel. Each is made with a "toolbox". */
#ifndef EDITOR_PANELS_TOOL_PARTS_H
#define EDITOR_PANELS_TOOL_PARTS_H

#include "tools/toolbox.h"
#include "widgets/widgets.h"

G_DECLARE_FINAL_TYPE(EdToolList, ed_tool_list, ED, TOOL_LIST, GtkBox)
G_DECLARE_FINAL_TYPE(EdMaterialPicker, ed_material_picker, ED, MATERIAL_PICKER, GtkBox)
G_DECLARE_FINAL_TYPE(EdStampOptions, ed_stamp_options, ED, STAMP_OPTIONS, GtkBox)
G_DECLARE_FINAL_TYPE(EdPathOptions, ed_path_options, ED, PATH_OPTIONS, GtkBox)

/* A part of the material picker, which needs no toolbox. Reading leaves the name and the colour. */
G_DECLARE_FINAL_TYPE(EdMaterialTraits, ed_material_traits, ED, MATERIAL_TRAITS, GtkGrid)
void material_traits_show(EdMaterialTraits *self, const skerry_material *m);
void material_traits_read(EdMaterialTraits *self, skerry_material *m);

#endif
