/* Settling a terrain mesh's scale, exaggeration, base and origin from the options and the map. */
#ifndef SK_TERRAIN_PLAN_H
#define SK_TERRAIN_PLAN_H

#include "mesher/meshing.h"
#include "terrain/patch.h"

/* Also fills in the report. */
skerry_status sk_plan_terrain(sk_meshing *meshing, const sk_terrain *terrain, bool with_water,
                              sk_terrain_plan *plan, skerry_error *error);

/* The seabed's least depth, which if negative gets its default, and the floor and the ceiling. */
void sk_plan_depths(sk_terrain_plan *plan, double min_depth);

#endif
