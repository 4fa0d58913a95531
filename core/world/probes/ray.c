/* Where a ray meets a world: in steps of half a cell, and then by halving the last. */
#include "world/probes/probe.h"

enum { MOST_STEPS = 1 << 16, HALVINGS = 20 };

/* The point after a share of the way. On a planet, the place on its flat map, and the height. */
static sk_vec3 point_at(const sk_probe *probe, const skerry_ray *ray, double t)
{
    sk_vec3 at = sk_add(sk_vec3_of(ray->from), sk_scale(sk_vec3_of(ray->way), t));
    if (!probe->settings.planet)
        return at;
    const sk_terrain *map = &probe->terrain;
    double eastward = atan2(at.y, at.x) / (2 * M_PI) + 0.5,
           northward = atan2(at.z, hypot(at.x, at.y)) / M_PI + 0.5;
    return (sk_vec3){(eastward * (double)map->columns - 0.5) * map->cell[0],
                     (northward * (double)map->rows - 0.5) * map->cell[1],
                     (sk_length(at) - sk_world_radius(probe->world)) /
                         probe->settings.exaggeration};
}

/* The box that the surface is in, and the size of a cell. */
static sk_extent find_bounds(const sk_probe *probe, sk_vec3 *cell)
{
    double exaggeration = sk_world_stretch(probe->world);
    if (probe->settings.planet) {
        double radius = sk_world_radius(probe->world),
               side = M_PI * radius / (double)probe->terrain.rows;
        *cell = (sk_vec3){side, side, side};
        return sk_widen((sk_extent){0},
                        radius + probe->ops->bounds(probe, 0).high * exaggeration + side);
    }
    const skerry_frame *frame = &sk_world_samples(probe->world)->layout.frame;
    double side =
        fmin(sk_length(sk_vec3_of(frame->axes[0])), sk_length(sk_vec3_of(frame->axes[1])));
    *cell = (sk_vec3){side, side, side / exaggeration};
    sk_interval heights = probe->ops->bounds(probe, cell->z);
    sk_extent extent = probe->extent;
    extent.min.z = heights.low;
    extent.max.z = heights.high;
    return extent;
}

bool skerry_world_cast_ray(const skerry_world *world, const skerry_ray *ray, skerry_ray_hit *hit)
{
    sk_probe probe = sk_probe_of(world);
    if (!isnan(ray->level))
        probe.settings.level = ray->level;
    sk_vec3 from = sk_vec3_of(ray->from), way = sk_vec3_of(ray->way), cell;
    double times[2] = {0, 1};
    if (!isfinite(sk_dot(from, from) + sk_dot(way, way)) ||
        !sk_clip_segment(from, way, find_bounds(&probe, &cell), times))
        return false;
    double cells = (times[1] - times[0]) *
                   sk_length((sk_vec3){way.x / cell.x, way.y / cell.y, way.z / cell.z}),
           last_air = times[0];
    int steps = (int)sk_clamp(2 * cells, 1, MOST_STEPS);
    for (int step = 0; step <= steps; step++) {
        double t = times[0] + (times[1] - times[0]) * step / steps;
        if (!probe.ops->is_solid(&probe, point_at(&probe, ray, t))) {
            last_air = t;
            continue;
        }
        for (int i = 0; i < HALVINGS; i++) {
            double middle = (last_air + t) / 2;
            if (probe.ops->is_solid(&probe, point_at(&probe, ray, middle)))
                t = middle;
            else
                last_air = middle;
        }
        hit->t = t;
        sk_vec3_store(point_at(&probe, ray, t), hit->point);
        return true;
    }
    return false;
}

void skerry_world_place_on_globe(const skerry_world *world, const double point[3], double place[3])
{
    sk_vec3 at = sk_vec3_of(point);
    if (sk_world_settings(world).planet) {
        const sk_heightfield *map = sk_world_heightfield(world);
        sk_globe globe = sk_globe_of(map);
        double from_north = (double)map->field->layout.dims[1] - 1 - at.y / map->cell[1];
        at.x = remainder(globe.west + at.x / map->cell[0] * globe.across, 360);
        at.y = sk_clamp(globe.north - from_north * globe.down, -90, 90);
    }
    sk_vec3_store(at, place);
}
