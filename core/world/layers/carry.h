/* Moving what lies on a world's heights to a part of them, which may have other samples. */
#ifndef SK_WORLD_LAYERS_CARRY_H
#define SK_WORLD_LAYERS_CARRY_H

#include "data/field/view.h"
#include "world/world.h"

/* For a world that is not finished yet. Its heights are those of the part already, which spans
 * `taken` of a map that had `old_rows`. Sculpting must be that of a flat map. */
skerry_status sk_carry_layers(skerry_world *world, const sk_view *taken, size_t old_rows,
                              const skerry_job *job, skerry_error *error);

#endif
