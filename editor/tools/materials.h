/* The materials that the tool in hand can use. Each shape of brush remembers its own choice. */
#ifndef EDITOR_TOOLS_MATERIALS_H
#define EDITOR_TOOLS_MATERIALS_H

#include "tools/toolbox.h"

/* An array of skerry_material. If the tool can do without one, the first has an empty name. */
GArray *materials_offered(const EdToolbox *toolbox, guint *chosen);

/* The powders and liquids: those that are built in, and then the world's own. */
GArray *materials_list_loose(const EdDocument *d);

/* The world's own of that name, or else the loose one that is built in, or NULL. */
const skerry_material *materials_find(const EdDocument *d, const char *name);

/* Its name is empty if none is chosen. */
skerry_material materials_get_chosen(const EdToolbox *toolbox);
void materials_choose(EdToolbox *toolbox, const char *name);

/* Adds a material or, with an `old_name`, alters that one; and chooses it. It takes all but
 * the name from `traits`, and is one step of the history. Returns why it cannot be done, or NULL.
 */
const char *materials_define(EdToolbox *toolbox, const char *old_name, const char *name,
                             const skerry_material *traits);

/* Gives each shape of brush the material that it starts with. */
void materials_reset(EdToolbox *toolbox);

#endif
