#include "views/clipping.h"

/* Toward what is cut away. Each starts on the side that a fitted camera sees. */
static vec3s normal_of(const stage *st)
{
    switch (st->base.options->clip_axis) {
    case CLIP_X: return GLMS_XUP;
    case CLIP_Y: return glms_vec3_negate(GLMS_YUP);
    case CLIP_Z: return GLMS_ZUP;
    default: break;
    }
    vec3s forward = camera_axes_of(&st->camera).forward;
    /* A map is cut straight down, as a section is. */
    if (is_flat_map(st->base.document))
        forward = glms_vec3_cross(GLMS_ZUP, camera_axes_of(&st->camera).right);
    return glms_vec3_negate(forward);
}

/* How far the world reaches along a direction, from its least to its most. */
static vec2s extent_along(const stage *st, vec3s direction)
{
    const EdDocument *d = st->base.document;
    const scene *s = &st->scene;
    double reach = 0, middle = 0;
    for (int axis = 0; axis < 3; axis++)
        reach += fabsf(direction.raw[axis]) * s->half[axis] * s->scale[axis];
    if (d->info.settings.planet) {
        reach = s->radius + fmax(d->info.highest, 0) * s->scale[0] * d->info.stretch;
    } else if (!d->is_volume) {
        double rise = direction.z * s->scale[2];
        middle = rise * ((d->info.lowest + d->info.highest) / 2 - s->centre[2]);
        reach += fabs(rise) * (d->info.highest - d->info.lowest) / 2;
        /* Caves may lie under the lowest ground, and rock be heaped over the highest. */
        reach += fabsf(direction.z) * 8 * s->cell;
    }
    return (vec2s){{(float)(middle - reach), (float)(middle + reach)}};
}

vec4s clipping_plane(const stage *st)
{
    const EdViewOptions *options = st->base.options;
    if (options->clip_axis == CLIP_NONE)
        return glms_vec4_zero();
    vec3s normal = normal_of(st);
    vec2s extent = extent_along(st, normal);
    vec4s plane =
        glms_vec4(normal, -glm_lerp(extent.x, extent.y, (float)options->clip_place / 100));
    return options->clip_flipped ? glms_vec4_negate(plane) : plane;
}

bool clipping_ray(const stage *st, vec3s from, vec3s way, skerry_ray *ray, double shares[2])
{
    const scene *s = &st->scene;
    vec4s plane = clipping_plane(st);
    double beyond = glms_vec3_dot(glms_vec3(plane), from) + plane.w,
           closing = -glms_vec3_dot(glms_vec3(plane), way);
    if (beyond > 0 && closing <= beyond)
        return false;
    double first = shares[0] = beyond > 0 ? beyond / closing : 0,
           last = shares[1] = beyond <= 0 && closing < beyond ? beyond / closing : 1;
    ray->level = NAN;
    for (int axis = 0; axis < 3; axis++) {
        ray->from[axis] =
            (from.raw[axis] + first * way.raw[axis]) / s->scale[axis] + s->centre[axis];
        ray->way[axis] = (last - first) * way.raw[axis] / s->scale[axis];
    }
    return true;
}

float clipping_cast(const stage *st, vec3s from, vec3s way, double point[3])
{
    skerry_ray ray;
    skerry_ray_hit hit;
    double shares[2];
    if (!clipping_ray(st, from, way, &ray, shares) ||
        !skerry_world_cast_ray(st->base.document->world, &ray, &hit))
        return INFINITY;
    if (point)
        memcpy(point, hit.point, sizeof hit.point);
    return (float)(shares[0] + hit.t * (shares[1] - shares[0]));
}
