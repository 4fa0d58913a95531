/* How an editor should open a world. It is saved with it, but setting it is no edit. */
#include "world/layers/layers.h"

#include <stdio.h>

typedef struct kept_opening {
    char level[SK_LONGEST_LEVEL_NAME + 2]; /* A name that is cut short is still too long. */
    bool only_levels;
} kept_opening;

const sk_layer sk_opening_layer = {"opening", sizeof(kept_opening), .grounds = SK_ANY_GROUND};

skerry_world_opening skerry_world_get_opening(const skerry_world *world)
{
    const kept_opening *kept = sk_layer_state(world, SK_LAYER_OPENING);
    skerry_level_contents shown = {0};
    skerry_world_get_level(world, kept->level, &shown, NULL);
    return (skerry_world_opening){shown.name, kept->only_levels};
}

void skerry_world_set_opening(skerry_world *world, skerry_world_opening opening)
{
    kept_opening *kept = sk_layer_state(world, SK_LAYER_OPENING);
    snprintf(kept->level, sizeof kept->level, "%s", opening.level ? opening.level : "");
    kept->only_levels = opening.only_levels;
}
