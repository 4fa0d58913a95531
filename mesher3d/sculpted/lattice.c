#include "sculpted/lattice.h"

#include <limits.h>

/* A moved plane is read from the layers this far either side of its own. */
enum { MOVED_REACH = 2 };

static int plane_near(const sk_lattice *lattice, double height)
{
    return (int)lround(
        sk_clamp(height / lattice->layer, -2.0 * SK_MOST_LAYERS, 2.0 * SK_MOST_LAYERS));
}

skerry_status sk_lay_lattice(sk_lattice *lattice, const sk_terrain_plan *plan, skerry_method method,
                             double bottom_height, skerry_error *error)
{
    const sk_terrain *terrain = plan->terrain;
    *lattice = (sk_lattice){plan,
                            &plan->world->sculpt,
                            method ? method : SKERRY_METHOD_TET6,
                            method == SKERRY_METHOD_TET5 ? SK_SPLIT_FIVE : SK_SPLIT_SIX,
                            sk_world_layer(plan->world),
                            .bottom_height = bottom_height};
    if (method == SKERRY_METHOD_DUAL)
        sk_derive_dual_cases(lattice->dual_cases);
    if (!(fmax(fabs(plan->floor), fabs(plan->ceiling)) < SK_MOST_LAYERS * lattice->layer))
        return sk_fail_limit(error, terrain->name,
                             "its heights lie over %d cells from 0, which is too far for sculpting",
                             SK_MOST_LAYERS);
    /* However thick the base is, one layer will do for it. */
    lattice->bottom = plane_near(lattice, fmax(bottom_height, plan->floor - 2 * lattice->layer));
    int sea = plane_near(lattice, terrain->options.sea_level);
    bool has_sea = terrain->options.has_sea_level && terrain->options.sea_level >= plan->floor;
    lattice->sea = !has_sea                ? lattice->bottom - 1
                   : sea > lattice->bottom ? sea
                                           : lattice->bottom + 1;
    return SKERRY_OK;
}

static bool is_under_ground(const sk_lattice *lattice, const sk_column *column, int z)
{
    return (z < lattice->sea ? column->lowered : column->height) > sk_plane_height(lattice, z);
}

/* The highest plane that is. The bottom one always counts as rock. */
static int top_of_ground(const sk_lattice *lattice, const sk_column *column)
{
    int z = plane_near(lattice, column->lowered) + MOVED_REACH;
    z = z > lattice->bottom ? z : lattice->bottom;
    while (z > lattice->bottom && !is_under_ground(lattice, column, z))
        z--;
    return z;
}

/* The first plane after z that the sculpting, the ground or the base can make differ from the one
 * under it. `slot` follows along. */
static int next_candidate(const sk_lattice *lattice, const sk_stack *stack, size_t *slot, int top,
                          int z)
{
    int next = z == lattice->bottom ? z + 1 : z <= top ? top + 1 : INT_MAX;
    while (*slot < stack->count && (!stack->items[*slot].brick ||
                                    (stack->items[*slot].z + 1) * SK_BRICK_SIDE + MOVED_REACH <= z))
        ++*slot;
    if (*slot == stack->count)
        return next;
    int first = stack->items[*slot].z * SK_BRICK_SIDE - MOVED_REACH;
    first = first > z ? first : z + 1;
    return first < next ? first : next;
}

static bool find_turns(const sk_lattice *lattice, sk_columns *columns, size_t x, size_t y)
{
    sk_column *column = sk_column_at(columns, x, y);
    int top = top_of_ground(lattice, column);
    column->first_turn = columns->turns.count;
    if (!column->stack)
        return sk_array_push(&columns->turns, top) && sk_array_push(&columns->turns, INT_MAX);
    bool was_rock = true;
    size_t slot = 0;
    for (int z = lattice->bottom;
         (z = next_candidate(lattice, column->stack, &slot, top, z)) < INT_MAX;) {
        sk_sculpt_sample sculpted = sk_sculpting_at(lattice, column, x, y, z);
        bool is_rock = (z <= top && sculpted.keep > 0) || sculpted.add > 0;
        if (is_rock != was_rock && !sk_array_push(&columns->turns, z - 1))
            return false;
        was_rock = is_rock;
    }
    return sk_array_push(&columns->turns, INT_MAX);
}

/* Beyond the map, the slope goes on. */
static void extend_slope(sk_column *outer, ptrdiff_t inward)
{
    *outer =
        (sk_column){2 * outer[inward].height - outer[2 * inward].height,
                    2 * outer[inward].lowered - outer[2 * inward].lowered, outer[inward].stack, 0};
}

static void read_heights(const sk_lattice *lattice, const sk_columns *c)
{
    const sk_terrain *terrain = lattice->plan->terrain;
    size_t right = sk_min(c->x + c->width + 1, terrain->columns - 1),
           north = sk_min(c->y + c->height + 1, terrain->rows - 1);
    double shallowest = terrain->options.sea_level - lattice->plan->min_depth;
    for (size_t y = c->y - (c->y > 0); y <= north; y++) {
        for (size_t x = c->x - (c->x > 0); x <= right; x++) {
            double value = sk_terrain_value(terrain, x, terrain->rows - 1 - y),
                   height = sk_terrain_height(terrain, value);
            *sk_column_at(c, x, y) = (sk_column){
                height, sk_terrain_is_land(terrain, value) ? height : fmin(height, shallowest),
                sk_stack_at(lattice->sculpt, x, y), 0};
        }
        if (c->x == 0)
            extend_slope(sk_column_at(c, 0, y) - 1, 1);
        if (right == c->x + c->width)
            extend_slope(sk_column_at(c, right, y) + 1, -1);
    }
    ptrdiff_t stride = (ptrdiff_t)c->width + 3;
    for (size_t x = c->x; x <= c->x + c->width; x++) {
        if (c->y == 0)
            extend_slope(sk_column_at(c, x, 0) - stride, stride);
        if (north == c->y + c->height)
            extend_slope(sk_column_at(c, x, north) + stride, -stride);
    }
}

bool sk_survey_columns(const sk_lattice *lattice, sk_columns *columns, bool with_turns)
{
    columns->items = sk_scratch_take(&columns->memory, (columns->width + 3) * (columns->height + 3),
                                     sizeof *columns->items);
    columns->turns.count = 0;
    if (!columns->items)
        return false;
    read_heights(lattice, columns);
    for (size_t y = columns->y; with_turns && y <= columns->y + columns->height; y++)
        for (size_t x = columns->x; x <= columns->x + columns->width; x++)
            if (!find_turns(lattice, columns, x, y))
                return false;
    return true;
}
