/* The tools that place things in a level, and choose, move and size them. */
#ifndef EDITOR_TOOLS_PLACER_H
#define EDITOR_TOOLS_PLACER_H

#include "tools/toolbox.h"

extern const tool_interface selector, placer;

/* What a press would do at a point. */
typedef enum grip { GRIPS_NOTHING, GRIPS_THING, GRIPS_CORNER, GRIPS_NEW } grip;

/* `index` gets the place of the thing that it would take hold of. */
grip placer_get_grip(const EdToolbox *toolbox, const double point[2], guint *index);

/* What the placer in hand would put there. Its material is lent by `material`. */
skerry_event placer_make_thing(const EdToolbox *toolbox, const double point[2],
                               skerry_material *material);

#endif
