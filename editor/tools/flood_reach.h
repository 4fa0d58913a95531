/* How far a flood would go, for showing it beforehand. */
#ifndef EDITOR_TOOLS_FLOOD_REACH_H
#define EDITOR_TOOLS_FLOOD_REACH_H

#include <glib.h>
#include <skerry/level.h>

/* Pixels of a row, from `x` to before `end`. */
typedef struct pixel_run {
    guint y, x, end;
} pixel_run;

/* The runs that SKERRY_TOOL_FLOOD would fill from that point. There are none if they are too many
 * to be found in every frame. */
GArray *flood_reach(const skerry_level_contents *level, const double point[2],
                    const skerry_material *material);

#endif
