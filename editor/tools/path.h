/* The path that is being placed. It is no part of the world until it is laid. */
#ifndef EDITOR_TOOLS_PATH_H
#define EDITOR_TOOLS_PATH_H

#include "tools/toolbox.h"

/* With fewer than two points it does nothing. */
void path_lay(EdToolbox *toolbox);

void path_take_back(EdToolbox *toolbox);
void path_discard(EdToolbox *toolbox);

const double *path_point(const EdToolbox *toolbox, guint index);

#endif
