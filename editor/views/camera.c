#include "views/camera.h"

static const float STEEPEST = 1.55F, FARTHEST = 12;

/* From within the scene, a narrow view would be like looking through a tube. */
static float field_of_view(const camera *c)
{
    return c->near > 0 ? 1.05F : 0.62F;
}

camera_axes camera_axes_of(const camera *c)
{
    vec3s right = {{cosf(c->yaw), sinf(c->yaw), 0}},
          forward = {{-right.y * cosf(c->pitch), right.x * cosf(c->pitch), -sinf(c->pitch)}};
    right = glms_quat_rotatev(c->tilt, right);
    forward = glms_quat_rotatev(c->tilt, forward);
    return (camera_axes){right, glms_vec3_cross(right, forward), forward};
}

float camera_focal_length(const camera *c)
{
    return c->height / 2 / tanf(field_of_view(c) / 2);
}

void camera_frame(camera *c, float radius)
{
    c->pivot = glms_vec3_zero();
    c->tilt = glms_quat_identity();
    c->near = 0;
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
    float near = c->near > 0 ? c->near : glms_vec3_distance(c->eye, c->pivot) / 20,
          far = glms_vec3_norm(c->eye) + 2;
    return glms_mat4_mul(glms_perspective(field_of_view(c), c->width / c->height, near, far),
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

void camera_stand(camera *c, vec3s up)
{
    camera_axes axes = camera_axes_of(c);
    vec3s right = glms_vec3_cross(axes.forward, up);
    /* Straight down, the way that it looks does not say what is to its right. */
    if (glms_vec3_norm(right) < 0.1F)
        right = glms_vec3_cross(axes.up, up);
    right = glms_vec3_normalize(right);
    c->tilt = glms_mat3_quat((mat3s){.col = {right, glms_vec3_cross(up, right), up}});
    c->yaw = 0;
    c->pitch =
        glm_clamp(asinf(glm_clamp(-glms_vec3_dot(axes.forward, up), -1, 1)), -STEEPEST, STEEPEST);
}

/* cglm's own rotation between two vectors takes one as small as a step for none. */
void camera_level(camera *c, vec3s up)
{
    vec3s old = glms_quat_rotatev(c->tilt, GLMS_ZUP), axis = glms_vec3_cross(old, up);
    versors turn = glms_quat_init(axis.x, axis.y, axis.z, 1 + glms_vec3_dot(old, up));
    c->tilt = glms_quat_normalize(glms_quat_mul(glms_quat_normalize(turn), c->tilt));
}

void camera_look(camera *c, float yaw, float pitch)
{
    c->yaw += yaw;
    c->pitch = glm_clamp(c->pitch + pitch, -STEEPEST, STEEPEST);
}
