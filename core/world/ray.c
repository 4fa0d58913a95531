/* Where a ray meets a world: in steps of half a cell, and then by halving the last. */

#include "world/world.h"

enum { MOST_STEPS = 1 << 16, HALVINGS = 20 };

typedef struct caster {
    const skerry_world *world;
    sk_terrain terrain;
    double radius, level;
} caster;

/* On a planet, the place on its flat map, and the height. */
static sk_vec3 to_frame(const caster *c, sk_vec3 at)
{
    if (!c->world->settings.planet)
        return at;
    double columns = (double)c->terrain.columns, rows = (double)c->terrain.rows;
    return (sk_vec3){((atan2(at.y, at.x) / (2 * M_PI) + 0.5) * columns - 0.5) * c->terrain.cell[0],
                     ((atan2(at.z, hypot(at.x, at.y)) / M_PI + 0.5) * rows - 0.5) *
                         c->terrain.cell[1],
                     (sk_length(at) - c->radius) / c->world->settings.exaggeration};
}

static bool is_solid(const caster *c, sk_vec3 at)
{
    if (sk_world_is_volume(c->world))
        return sk_volume_value(c->world, at) > c->level;
    sk_vec3 point = to_frame(c, at);
    sk_surroundings near = sk_surroundings_of(c->world, point);
    sk_sculpt_sample sculpted = sk_sculpting_among(c->world, &near, point.z);
    return (point.z < sk_flat_height(&c->terrain, point.x, point.y) && sculpted.keep > 0) ||
           sculpted.add > 0;
}

/* The box that the surface is in, and the size of a cell. */
static sk_extent find_bounds(caster *c, sk_vec3 *cell)
{
    const skerry_world *world = c->world;
    const skerry_frame *frame = &world->base->layout.frame;
    sk_extent extent = sk_world_extent(world);
    double side =
        fmin(sk_length(sk_vec3_of(frame->axes[0])), sk_length(sk_vec3_of(frame->axes[1])));
    *cell = (sk_vec3){side, side, side / world->settings.exaggeration};
    if (sk_world_is_volume(world))
        return extent;
    c->terrain = sk_world_terrain(world);
    c->radius = world->settings.radius > 0 ? world->settings.radius : SKERRY_EARTH_RADIUS;
    if (world->settings.planet) {
        cell->x = cell->y = cell->z = M_PI * c->radius / (double)c->terrain.rows;
        return sk_widen((sk_extent){0},
                        c->radius + c->terrain.highest * world->settings.exaggeration + cell->x);
    }
    extent.min.z = c->terrain.lowest - cell->z;
    extent.max.z = c->terrain.highest + cell->z;
    for (sk_brick_walk walk = {0}; sk_next_brick(&world->sculpt, &walk);) {
        extent.min.z = fmin(extent.min.z, (walk.z - 1) * world->sculpt.layer);
        extent.max.z = fmax(extent.max.z, (walk.z + SK_BRICK_SIDE) * world->sculpt.layer);
    }
    return extent;
}

bool skerry_world_cast_ray(const skerry_world *world, const skerry_ray *ray, skerry_ray_hit *hit)
{
    caster c = {world, .level = isnan(ray->level) ? world->settings.level : ray->level};
    sk_vec3 from = sk_vec3_of(ray->from), way = sk_vec3_of(ray->way), cell;
    double times[2] = {0, 1};
    if (!isfinite(sk_dot(from, from) + sk_dot(way, way)) ||
        !sk_clip_segment(from, way, find_bounds(&c, &cell), times))
        return false;
    double cells = (times[1] - times[0]) *
                   sk_length((sk_vec3){way.x / cell.x, way.y / cell.y, way.z / cell.z}),
           last_air = times[0];
    int steps = (int)sk_clamp(2 * cells, 1, MOST_STEPS);
    for (int step = 0; step <= steps; step++) {
        double t = times[0] + (times[1] - times[0]) * step / steps;
        if (!is_solid(&c, sk_add(from, sk_scale(way, t)))) {
            last_air = t;
            continue;
        }
        for (int i = 0; i < HALVINGS; i++)
            *(is_solid(&c, sk_add(from, sk_scale(way, (last_air + t) / 2))) ? &t : &last_air) =
                (last_air + t) / 2;
        hit->t = t;
        sk_vec3_store(to_frame(&c, sk_add(from, sk_scale(way, t))), hit->point);
        return true;
    }
    return false;
}
