#include "views/camera.h"

static const float FIELD_OF_VIEW = 0.62F, STEEPEST = 1.55F, FARTHEST = 12;

camera_axes camera_axes_of(const camera *c)
{
    vec3s right = {{cosf(c->yaw), sinf(c->yaw), 0}},
          forward = {{-right.y * cosf(c->pitch), right.x * cosf(c->pitch), -sinf(c->pitch)}};
    return (camera_axes){right, glms_vec3_cross(right, forward), forward};
}

float camera_focal_length(const camera *c)
{
    return c->height / 2 / tanf(FIELD_OF_VIEW / 2);
}

void camera_frame(camera *c, float radius)
{
    c->pivot = glms_vec3_zero();
    c->eye = glms_vec3_scale(
        camera_axes_of(c).forward,
        -radius * hypotf(1, camera_focal_length(c) / (fminf(c->width, c->height) / 2)));
}

vec3s camera_ray(const camera *c, float x, float y)
{
    camera_axes axes = camera_axes_of(c);
    float focal = camera_focal_length(c);
    return glms_vec3_add(axes.forward,
                         glms_vec3_add(glms_vec3_scale(axes.right, (x - c->width / 2) / focal),
                                       glms_vec3_scale(axes.up, (c->height / 2 - y) / focal)));
}

mat4s camera_matrix(const camera *c)
{
    camera_axes axes = camera_axes_of(c);
    float near = glms_vec3_distance(c->eye, c->pivot) / 20, far = glms_vec3_norm(c->eye) + 2;
    return glms_mat4_mul(glms_perspective(FIELD_OF_VIEW, c->width / c->height, near, far),
                         glms_look(c->eye, axes.forward, axes.up));
}

void camera_orbit(camera *c, float yaw, float pitch, float least_pitch)
{
    pitch = glm_clamp(c->pitch + pitch, fmaxf(least_pitch, -STEEPEST), STEEPEST) - c->pitch;
    vec3s arm = glms_vec3_rotate(glms_vec3_sub(c->eye, c->pivot), -pitch, camera_axes_of(c).right);
    c->eye = glms_vec3_add(c->pivot, glms_vec3_rotate(arm, yaw, (vec3s){{0, 0, 1}}));
    c->yaw += yaw;
    c->pitch += pitch;
}

void camera_pan(camera *c, float dx, float dy)
{
    camera_axes axes = camera_axes_of(c);
    float per_pixel =
        glms_vec3_dot(glms_vec3_sub(c->pivot, c->eye), axes.forward) / camera_focal_length(c);
    c->eye = glms_vec3_add(c->eye, glms_vec3_add(glms_vec3_scale(axes.right, -dx * per_pixel),
                                                 glms_vec3_scale(axes.up, dy * per_pixel)));
}

void camera_zoom(camera *c, float factor, float closest)
{
    vec3s arm = glms_vec3_sub(c->eye, c->pivot);
    c->eye = glms_vec3_add(c->pivot, glms_vec3_scale_as(arm, glm_clamp(glms_vec3_norm(arm) / factor,
                                                                       closest, FARTHEST)));
}
