/* The parts of the tool panel. Each is made with a "toolbox". */
#ifndef EDITOR_PANELS_TOOL_PARTS_H
#define EDITOR_PANELS_TOOL_PARTS_H

#include "tools/toolbox.h"
#include "widgets/widgets.h"

G_DECLARE_FINAL_TYPE(EdToolList, ed_tool_list, ED, TOOL_LIST, GtkBox)

#endif
