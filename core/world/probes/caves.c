/* Where sculpting has hollowed the ground, seen from above. */
#include "world/layer.h"

#include <skerry/scenery.h>

/* The least of the sculpting's distances under the ground. It is below 0 in a hollow. */
static int deepest_hollow(const sk_stack *stack, size_t x, size_t y, double ground_plane)
{
    int least = SK_FAR;
    for (const sk_brick_slot *slot = stack->items; slot != sk_array_end(stack); slot++) {
        for (int z = slot->z * SK_BRICK_SIDE, end = z + SK_BRICK_SIDE;
             slot->brick && z < end && z < ground_plane; z++) {
            size_t index = sk_brick_index(x, y, z);
            int keep = slot->brick->keep[index], add = slot->brick->add[index],
                solid = keep > add ? keep : add;
            least = solid < least ? solid : least;
        }
    }
    return least;
}

void skerry_world_read_caves(const skerry_world *world, const skerry_box *box, uint8_t *caves)
{
    const sk_sculpt *sculpt = sk_world_sculpting(world);
    memset(caves, 0, box->size[0] * box->size[1]);
    if (!sculpt->count || !sk_world_heightfield(world))
        return;
    sk_terrain terrain = sk_world_terrain(world);
    size_t last_row = terrain.rows - 1 + sk_ground_of(world)->lattice(world).added_rows;
    for (size_t row = box->start[1]; row < box->start[1] + box->size[1]; row++) {
        for (size_t x = box->start[0]; x < box->start[0] + box->size[0]; x++, caves++) {
            const sk_stack *stack = sk_stack_at(sculpt, x, last_row - row);
            if (!stack)
                continue;
            double ground = sk_terrain_height(&terrain, sk_terrain_value(&terrain, x, row));
            int least = deepest_hollow(stack, x, last_row - row, ground / sculpt->spacing);
            *caves = (uint8_t)((SK_FAR - least) * UINT8_MAX / (2 * SK_FAR));
        }
    }
}
