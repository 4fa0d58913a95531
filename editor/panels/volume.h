/* A volume's histogram, and the levels that are shown besides the world's own. */
#ifndef EDITOR_PANELS_VOLUME_H
#define EDITOR_PANELS_VOLUME_H

#include "panels/mesh.h"

/* The world's own comes first. Returns how many there are; no two are equal. */
size_t volume_levels(const editor *e, double levels[MOST_LEVELS]);

#endif
