/* A circle against circles and convex polygons. */
#include "queries/obstacles.h"

static sk_vec3 corner_of(const sk_obstacle *obstacle, size_t index)
{
    const double *point = obstacle->points[index % obstacle->point_count];
    return (sk_vec3){point[0], point[1], 0};
}

sk_gap sk_gap_to(const sk_obstacle *obstacle, sk_vec3 point)
{
    sk_gap gap = {INFINITY, .is_corner = false};
    bool is_inside = obstacle->point_count > 2;
    for (size_t i = 0; i < obstacle->point_count; i++) {
        sk_vec3 from = corner_of(obstacle, i), edge = sk_sub(corner_of(obstacle, i + 1), from),
                way = sk_sub(point, from);
        double along = sk_clamp(sk_dot(way, edge) / fmax(sk_dot(edge, edge), SK_TOUCHING), 0, 1);
        sk_vec3 away = sk_sub(way, sk_scale(edge, along));
        is_inside &= sk_cross(edge, way).z >= 0;
        if (sk_length(away) < gap.width)
            gap = (sk_gap){sk_length(away), away,
                           obstacle->point_count > 1 && (along == 0 || along == 1)};
    }
    if (is_inside || gap.width <= obstacle->radius)
        return (sk_gap){0, {0, -1, 0}, false};
    return (sk_gap){gap.width - obstacle->radius, sk_scale(gap.normal, 1 / gap.width),
                    gap.is_corner};
}

/* The gap to a convex shape is a convex function of the time, so Newton's steps never pass the
 * contact. */
bool sk_sweep_obstacle(const sk_obstacle *obstacle, sk_vec3 centre, double radius, sk_vec3 way,
                       double *t, sk_gap *gap)
{
    static const double CLOSE_ENOUGH = 1e-4;
    for (*t = 0; *t <= 1;) {
        *gap = sk_gap_to(obstacle, sk_add(centre, sk_scale(way, *t)));
        double closing = -sk_dot(way, gap->normal);
        if (gap->width == 0 || closing <= CLOSE_ENOUGH * sk_length(way))
            return false;
        if (gap->width - radius < CLOSE_ENOUGH)
            return true;
        *t += (gap->width - radius) / closing;
    }
    return false;
}
