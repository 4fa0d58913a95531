#include "document/voxel_rays.h"

#include <math.h>

enum { SIDE = SKERRY_VOXEL_BRICK_SIDE, WITHIN = SIDE - 1, MOST_STEPS = 1 << 16 };

typedef struct remembered {
    guint64 key;
    guint8 colors[SIDE * SIDE * SIDE];
} remembered;

voxel_box box_of_model(const EdDocument *d)
{
    voxel_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = (int32_t)floor(d->layout.frame.origin[axis]);
        box.high[axis] = box.low[axis] + (int32_t)d->layout.dims[axis] - 1;
    }
    return box;
}

GHashTable *new_voxel_memory(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

static void remember_brick(GHashTable *memory, const EdDocument *d, const int32_t at[3])
{
    const guint8 *colors = skerry_grid_find_voxel_brick(skerry_world_get_grid(d->world), at);
    guint64 key = key_of_cube(at, SIDE);
    if (!colors || g_hash_table_contains(memory, &key))
        return;
    remembered *brick = g_new(remembered, 1);
    brick->key = key;
    memcpy(brick->colors, colors, sizeof brick->colors);
    g_hash_table_add(memory, brick);
}

void remember_voxels(GHashTable *memory, const EdDocument *d, const voxel_box *box)
{
    int32_t at[3];
    for (at[2] = box->low[2] & ~WITHIN; at[2] <= box->high[2]; at[2] += SIDE)
        for (at[1] = box->low[1] & ~WITHIN; at[1] <= box->high[1]; at[1] += SIDE)
            for (at[0] = box->low[0] & ~WITHIN; at[0] <= box->high[0]; at[0] += SIDE)
                remember_brick(memory, d, at);
}

static guint8 color_at(const EdDocument *d, GHashTable *memory, const int32_t at[3])
{
    const remembered *old =
        memory ? g_hash_table_lookup(memory, &(guint64){key_of_cube(at, SIDE)}) : NULL;
    const guint8 *colors =
        old ? old->colors : skerry_grid_find_voxel_brick(skerry_world_get_grid(d->world), at);
    return colors ? colors[(at[0] & WITHIN) + SIDE * ((at[1] & WITHIN) + SIDE * (at[2] & WITHIN))]
                  : 0;
}

/* The share of the way at which the ray comes to the near or the far side of some voxels. */
static double time_at(const skerry_ray *ray, int axis, int32_t low, int32_t high, bool is_far)
{
    if (ray->way[axis] == 0) {
        bool is_between = ray->from[axis] >= low && ray->from[axis] < high + 1;
        return is_between == is_far ? INFINITY : -INFINITY;
    }
    return (((ray->way[axis] > 0) == is_far ? high + 1 : low) - ray->from[axis]) / ray->way[axis];
}

/* The first cell of the box on the ray's way, and the face by which the ray comes into that. */
static bool enter(const voxel_box *box, const skerry_ray *ray, voxel_face *first)
{
    double start = 0, end = 1, latest = -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        start = fmax(start, time_at(ray, axis, box->low[axis], box->high[axis], false));
        end = fmin(end, time_at(ray, axis, box->low[axis], box->high[axis], true));
    }
    for (int axis = 0; axis < 3 && start < end; axis++) {
        double place = floor(ray->from[axis] + start * ray->way[axis]);
        int32_t cell = first->cell[axis] = (int32_t)CLAMP(place, box->low[axis], box->high[axis]);
        double time = ray->way[axis] == 0 ? -INFINITY : time_at(ray, axis, cell, cell, false);
        if (time >= latest)
            first->axis = axis;
        latest = fmax(latest, time);
    }
    return start < end;
}

/* From cell to cell, so that it misses none, however little of it lies in the way. */
bool cast_on_voxels(const EdDocument *d, GHashTable *memory, const voxel_box *box,
                    const skerry_ray *ray, voxel_face *hit)
{
    voxel_face at = {0};
    if (!enter(box, ray, &at))
        return false;
    for (int step = 0; step < MOST_STEPS; step++) {
        at.color = color_at(d, memory, at.cell);
        at.side = ray->way[at.axis] > 0 ? -1 : 1;
        if (at.color) {
            *hit = at;
            return true;
        }
        double soonest = INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            double time = time_at(ray, axis, at.cell[axis], at.cell[axis], true);
            if (ray->way[axis] != 0 && time < soonest) {
                soonest = time;
                at.axis = axis;
            }
        }
        int32_t next = at.cell[at.axis] += ray->way[at.axis] > 0 ? 1 : -1;
        if (soonest > 1 || next < box->low[at.axis] || next > box->high[at.axis])
            break;
    }
    return false;
}

bool cast_on_plane(const voxel_face *plane, const skerry_ray *ray, voxel_face *hit)
{
    int across = plane->axis;
    double time = time_at(ray, across, plane->cell[across], plane->cell[across], false);
    if (!(ray->way[across] * plane->side < 0 && time >= 0 && time <= 1))
        return false;
    voxel_face found = {.axis = across, .side = plane->side};
    for (int axis = 0; axis < 3; axis++) {
        double place = floor(ray->from[axis] + time * ray->way[axis]);
        if (fabs(place) > SKERRY_MAX_VOXEL_COORDINATE)
            return false;
        found.cell[axis] = axis == across ? plane->cell[axis] : (int32_t)place;
    }
    *hit = found;
    return true;
}
