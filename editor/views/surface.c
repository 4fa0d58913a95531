#include "views/surface.h"

#include "views/chunk_meshes.h"
#include "views/ground.h"
#include "views/volume_mesh.h"
#include "widgets.h"

static const float RADIANS_PER_PIXEL = 0.007F, REACH = 16;

static bool is_flat_map(const document *d)
{
    return !d->is_volume && !d->info.settings.planet;
}

/* A map keeps the middle height that it had when it was opened, or it would bob at each stroke. */
static void place_scene(scene *s, const document *d, bool is_new)
{
    const skerry_frame *frame = &d->layout.frame;
    const skerry_world_settings *settings = &d->info.settings;
    double height = is_new || !is_flat_map(d) ? 0 : s->centre[2];
    for (int axis = 0; axis < 3; axis++) {
        s->centre[axis] = frame->origin[axis];
        s->half[axis] = 0;
        for (int along = 0; along < 3; along++) {
            s->centre[axis] += frame->axes[along][axis] * ((double)d->layout.dims[along] - 1) / 2;
            s->half[axis] += fabs(frame->axes[along][axis]) *
                             ((double)d->layout.dims[along] - !d->is_voxels) / 2;
        }
    }
    double radius = settings->radius > 0 ? settings->radius : SKERRY_EARTH_RADIUS,
           scale = 0.5 / (settings->planet ? radius : MAX(MAX(s->half[0], s->half[1]), s->half[2]));
    if (!d->is_volume)
        s->centre[2] = is_new && is_flat_map(d)
                           ? d->info.lowest + (d->info.highest - d->info.lowest) / 4
                           : height;
    if (settings->planet)
        s->centre[0] = s->centre[1] = 0;
    s->scale[0] = s->scale[1] = scale;
    s->scale[2] = settings->planet ? scale : scale * settings->exaggeration;
    s->radius = settings->planet ? 0.5 : 0;
    s->cell = settings->planet ? G_PI / 2 / (double)d->layout.dims[1] : scale * document_cell(d, 1);
}

static camera *camera_of(const editor *e)
{
    struct surface_view *v = e->canvas->surface;
    const document *d = e->document;
    const scene *s = &v->scene;
    v->camera.width = (float)canvas_width(e);
    v->camera.height = (float)canvas_height(e);
    if (v->is_moved)
        return &v->camera;
    double peak = (d->info.highest - s->centre[2]) * s->scale[0] * d->info.settings.exaggeration,
           corner = s->scale[0] * hypot(hypot(s->half[0], s->half[1]), s->half[2]);
    v->camera.yaw = d->info.settings.planet ? GLM_PI_2f : 0.35F;
    v->camera.pitch = is_flat_map(d) ? 0.62F : 0.3F;
    camera_frame(&v->camera, (float)(d->is_volume              ? (d->is_voxels ? 1 : 0.8) * corner
                                     : d->info.settings.planet ? 1.06 * (s->radius + fmax(peak, 0))
                                                               : fmax(0.9 * corner, peak)));
    return &v->camera;
}

static void fit(editor *e)
{
    e->canvas->surface->is_moved = false;
}

/* What lies beyond the plane is cut away. With no plane, nothing does. */
static vec4s clipping_plane(const editor *e)
{
    const scene *s = &e->canvas->surface->scene;
    guint choice = e->document->is_volume ? choice_of(e, "clip_axis") : 0, axis = (choice + 2) % 3;
    vec4s plane = {{0}};
    if (choice) {
        plane.raw[axis] = is_on(e, "clip_flipped") ? -1 : 1;
        plane.w = -plane.raw[axis] *
                  (float)((value_of(e, "clip_place") / 50 - 1) * s->half[axis] * s->scale[axis]);
    }
    return plane;
}

static bool cast(const editor *e, double x, double y, double point[3], vec3s *in_scene)
{
    const camera *c = camera_of(e);
    const scene *s = &e->canvas->surface->scene;
    vec3s way = glms_vec3_scale(camera_ray(c, (float)x, (float)y), REACH), from = c->eye;
    vec4s plane = clipping_plane(e);
    float beyond = glms_vec3_dot(glms_vec3(plane), from) + plane.w,
          closing = -glms_vec3_dot(glms_vec3(plane), way);
    if (beyond > 0 && closing <= beyond)
        return false;
    if (beyond > 0)
        from = glms_vec3_add(from, glms_vec3_scale(way, beyond / closing));
    else if (closing < beyond)
        way = glms_vec3_scale(way, beyond / closing);
    skerry_ray ray = {.level = NAN};
    skerry_ray_hit hit;
    for (int axis = 0; axis < 3; axis++) {
        ray.from[axis] = from.raw[axis] / s->scale[axis] + s->centre[axis];
        ray.way[axis] = way.raw[axis] / s->scale[axis];
    }
    if (!skerry_world_cast_ray(e->document->world, &ray, &hit))
        return false;
    memcpy(point, hit.point, sizeof hit.point);
    *in_scene = glms_vec3_add(from, glms_vec3_scale(way, (float)hit.t));
    return true;
}

static bool pick(editor *e, double x, double y, double point[3])
{
    vec3s in_scene;
    return cast(e, x, y, point, &in_scene);
}

/* Beside the world, it takes the point that is as far away as the world's middle. */
static void grab(editor *e, double x, double y)
{
    camera *c = camera_of(e);
    double point[3];
    if (!cast(e, x, y, point, &c->pivot))
        c->pivot = glms_vec3_add(c->eye, glms_vec3_scale(camera_axes_of(c).forward,
                                                         fmaxf(glms_vec3_norm(c->eye), 0.1F)));
}

static camera *move(editor *e)
{
    e->canvas->surface->is_moved = true;
    return &e->canvas->surface->camera;
}

static void pan(editor *e, double dx, double dy)
{
    camera_pan(move(e), (float)dx, (float)dy);
}

/* A globe turns about its own middle, and the slower the nearer it is. */
static void orbit(editor *e, double dx, double dy)
{
    camera *c = move(e);
    bool is_globe = e->document->info.settings.planet;
    vec3s pivot = c->pivot;
    float pace = is_globe ? fminf(RADIANS_PER_PIXEL,
                                  glms_vec3_distance(c->eye, pivot) / camera_focal_length(c) / 0.5F)
                          : RADIANS_PER_PIXEL;
    c->pivot = is_globe ? glms_vec3_zero() : pivot;
    camera_orbit(c, (float)-dx * pace, (float)dy * pace,
                 is_flat_map(e->document) ? -0.1F : -GLM_PI_2f);
    if (is_globe)
        c->pivot = glms_vec3_scale_as(c->eye, 0.5F);
}

static void zoom(editor *e, double x, double y, double factor)
{
    (void)x;
    (void)y;
    camera_zoom(move(e), (float)factor, (float)fmin(4 * e->canvas->surface->scene.cell, 0.2));
}

void surface_use(const editor *e, program chosen)
{
    const camera *c = camera_of(e);
    const scene *s = &e->canvas->surface->scene;
    camera_axes axes = camera_axes_of(c);
    vec3s light = glms_vec3_normalize(glms_vec3_add(
        glms_vec3_sub(glms_vec3_scale(axes.up, 0.75F), glms_vec3_scale(axes.right, 0.7F)),
        glms_vec3_scale(axes.forward, is_flat_map(e->document) ? -0.35F : -0.9F)));
    vec4s plane = clipping_plane(e);
    canvas_use(e, chosen);
    gl_set_matrix("camera", camera_matrix(c).raw[0]);
    gl_set_vector("centre", s->centre[0], s->centre[1], s->centre[2], 0);
    gl_set_vector("scale", s->scale[0], s->scale[1], s->scale[2], s->radius);
    gl_set_vector("eye", c->eye.x, c->eye.y, c->eye.z, 0);
    gl_set_vector("light", light.x, light.y, light.z, 0);
    gl_set_vector("clip", plane.x, plane.y, plane.z, plane.w);
    gl_set_flag("is_faceted", is_on(e, "flat_shading"));
    gl_set_flag("has_wires", is_on(e, "wireframe"));
}

void surface_draw_object(const editor *e, gl_mesh *mesh, size_t object, int cap, double opacity)
{
    const skerry_mesh_object *described = skerry_mesh_get_object(mesh->mesh, object);
    const skerry_mesh_block *block = skerry_mesh_get_block(mesh->mesh, object);
    gl_set_vector("origin", described->origin[0], described->origin[1], described->origin[2], 0);
    for (const skerry_mesh_run *run = block->runs; run < block->runs + block->run_count; run++) {
        if (cap != SKERRY_SMOOTH && run->flat_normal != cap)
            continue;
        const skerry_mesh_material *material = &described->materials[run->material];
        gl_set_vector("paint", material->color[0], material->color[1], material->color[2], opacity);
        gl_set_flag("is_ground", material->takes_vertex_colors && !described->materials_are_colors);
        gl_set_flag("is_faceted", run->flat_normal != SKERRY_SMOOTH || is_on(e, "flat_shading"));
        gl_mesh_draw_run(mesh, object, run);
    }
    if (is_on(e, "wireframe") && opacity == 1 && block->triangle_count)
        gl_mesh_draw_edges(mesh, object);
}

static void draw(editor *e)
{
    camera_of(e);
    glEnable(GL_DEPTH_TEST);
    /* Faces are set back a little, so that edges lie on them. */
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 1);
    (e->document->is_volume ? volume_mesh_draw : ground_draw)(e);
}

void surface_remesh(editor *e)
{
    chunk_meshes_follow(e, &(skerry_region){.materials = true});
    volume_mesh_follow(e, &(skerry_region){.settings = true});
    canvas_redraw(e);
}

void surface_follow(editor *e, const skerry_region *region)
{
    struct surface_view *v = e->canvas->surface;
    bool is_new = !region || (v->scene.radius > 0) != e->document->info.settings.planet;
    v->is_moved &= !is_new;
    /* A stroke must not make a fitted view back away. */
    v->is_moved |=
        region && (region->heights || region->sculpting) && canvas_view(e) == &surface_view;
    place_scene(&v->scene, e->document, is_new);
    chunk_meshes_follow(e, region);
    volume_mesh_follow(e, region);
}

void surface_create(editor *e)
{
    e->canvas->surface = g_new0(struct surface_view, 1);
    ground_create(e);
    chunk_meshes_create(e);
    volume_mesh_create(e);
    on(e, "wireframe", "notify::active", canvas_redraw);
    on(e, "flat_shading", "notify::active", canvas_redraw);
    on(e, "clip_axis", "notify::selected", canvas_redraw);
    on(e, "clip_flipped", "notify::active", canvas_redraw);
    on(e, "clip_place", "value-changed", canvas_redraw);
}

void surface_free(editor *e)
{
    ground_free(e);
    chunk_meshes_free(e);
    volume_mesh_free(e);
    g_free(e->canvas->surface);
}

const view surface_view = {draw, pick, grab, pan, orbit, zoom, fit};
