/* Where a world's surface lies. */
#include "world/world.h"

void sk_use_world_settings(const skerry_grid *grid, skerry_terrain_options *options)
{
    const skerry_world_settings *own =
        grid->world ? &grid->world->settings : &(skerry_world_settings){0};
    options->sea_level = options->has_sea_level ? options->sea_level : own->sea_level;
    options->has_sea_level |= own->has_sea_level;
    options->radius = options->radius != 0 ? options->radius : own->radius;
    options->planet |= own->planet;
}

sk_terrain sk_world_terrain(const skerry_world *world)
{

    skerry_terrain_options options = {.has_sea_level = world->settings.has_sea_level,
                                      .sea_level = world->settings.sea_level};
    return sk_terrain_over(&world->grid, &options, sk_world_range(world));
}

static double height_of(const sk_terrain *terrain, size_t column, size_t from_south)
{
    return sk_terrain_height(terrain,
                             sk_terrain_value(terrain, column, terrain->rows - 1 - from_south));
}

double sk_flat_height(const sk_terrain *terrain, double x, double y)
{
    double u = sk_clamp(x / terrain->cell[0], 0, (double)(terrain->columns - 1)),
           v = sk_clamp(y / terrain->cell[1], 0, (double)(terrain->rows - 1));
    size_t column = sk_min((size_t)u, terrain->columns - 2),
           row = sk_min((size_t)v, terrain->rows - 2);
    u -= (double)column;
    v -= (double)row;
    return (1 - fmax(u, v)) * height_of(terrain, column, row) +
           fabs(u - v) * height_of(terrain, column + (u > v), row + (u <= v)) +
           fmin(u, v) * height_of(terrain, column + 1, row + 1);
}

/* Where a distance changes sign between a layer and the next one that way. */
static double crossing(int z, int way, float here, float next)
{
    return z + way * ((here > 0) == (next > 0) ? 1 : (double)here / (here - next));
}

sk_interval sk_sculpted_range(const sk_sculpt *sculpt, const sk_terrain *terrain)
{
    sk_interval range = {INFINITY, -INFINITY};
    for (sk_brick_walk walk = {0}; sk_next_brick(sculpt, &walk);) {
        const sk_stack *stack = sk_stack_at(sculpt, walk.x, walk.y);
        for (size_t i = 0; i < SK_BRICK_SAMPLES; i++) {
            size_t x = walk.x + i % SK_BRICK_SIDE, y = walk.y + i / SK_BRICK_SIDE % SK_BRICK_SIDE;
            int z = walk.z + (int)(i / SK_BRICK_SIDE / SK_BRICK_SIDE);
            float keep = walk.brick->keep[i], add = walk.brick->add[i];
            if (x >= terrain->columns || y >= terrain->rows)
                continue;
            if (keep <= 0 && add <= 0 && z - 1 < range.low) {
                sk_sculpt_sample under = sk_stack_sample(stack, x, y, z - 1);
                range.low = fmin(range.low,
                                 crossing(z, -1, fmaxf(keep, add), fmaxf(under.keep, under.add)));
            }
            if (add > 0 && z + 1 > range.high)
                range.high =
                    fmax(range.high, crossing(z, 1, add, sk_stack_sample(stack, x, y, z + 1).add));
        }
    }
    return sculpt->count ? (sk_interval){range.low * sculpt->layer, range.high * sculpt->layer}
                         : range;
}
