/* The Surface view: the world in three dimensions. */
#include "views/film.h"
#include "views/outdoors.h"
#include "views/volume_mesh.h"

#include <adwaita.h>

static const float RADIANS_PER_PIXEL = 0.007F, REACH = 16;

typedef struct surface_view {
    stage stage;
    chunk_meshes *chunks;
    film *film;
    outdoors *outdoors;
    volume_mesh *volume;
} surface_view;

static bool cast(view *v, double x, double y, double point[3], vec3s *in_scene)
{
    const camera *c = stage_camera((stage *)v);
    const scene *s = &((stage *)v)->scene;
    vec3s way = glms_vec3_scale(camera_ray(c, (float)x, (float)y), REACH), from = c->eye;
    vec4s plane = stage_clipping_plane((stage *)v);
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
    if (!skerry_world_cast_ray(v->document->world, &ray, &hit))
        return false;
    memcpy(point, hit.point, sizeof hit.point);
    *in_scene = glms_vec3_add(from, glms_vec3_scale(way, (float)hit.t));
    return true;
}

static bool pick(view *v, double x, double y, double point[3])
{
    vec3s in_scene;
    return cast(v, x, y, point, &in_scene);
}

/* Beside the world, it takes the point that is as far away as the world's middle. */
static void grab(view *v, double x, double y)
{
    camera *c = stage_camera((stage *)v);
    double point[3];
    if (!cast(v, x, y, point, &c->pivot))
        c->pivot = glms_vec3_add(c->eye, glms_vec3_scale(camera_axes_of(c).forward,
                                                         fmaxf(glms_vec3_norm(c->eye), 0.1F)));
}

static camera *move(view *v)
{
    v->is_moved = true;
    return &((stage *)v)->camera;
}

static void pan(view *v, double dx, double dy)
{
    camera_pan(move(v), (float)dx, (float)dy);
}

/* A globe turns about its own middle, and the slower the nearer it is. */
static void orbit(view *v, double dx, double dy)
{
    camera *c = move(v);
    bool is_globe = v->document->info.settings.planet;
    vec3s pivot = c->pivot;
    float pace = is_globe ? fminf(RADIANS_PER_PIXEL,
                                  glms_vec3_distance(c->eye, pivot) / camera_focal_length(c) / 0.5F)
                          : RADIANS_PER_PIXEL;
    c->pivot = is_globe ? glms_vec3_zero() : pivot;
    camera_orbit(c, (float)-dx * pace, (float)dy * pace,
                 is_flat_map(v->document) ? -0.1F : -GLM_PI_2f);
    if (is_globe)
        c->pivot = glms_vec3_scale_as(c->eye, 0.5F);
}

static void zoom(view *v, double x, double y, double factor)
{
    (void)x;
    (void)y;
    camera_zoom(move(v), (float)factor, (float)fmin(4 * ((stage *)v)->scene.cell, 0.2));
}

static void draw_shot(stage *st)
{
    surface_view *s = (surface_view *)st;
    if (st->base.document->is_volume) {
        glDisable(GL_DEPTH_TEST);
        stage_use(st, BACKDROP_PROGRAM);
        gl_set_flag("is_dark", adw_style_manager_get_dark(adw_style_manager_get_default()));
        stage_fill(st);
    }
    glEnable(GL_DEPTH_TEST);
    /* Faces are set back a little, so that edges lie on them. */
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(st->base.options->wireframe, st->base.options->wireframe);
    if (st->base.document->is_volume)
        volume_mesh_draw(s->volume);
    else
        outdoors_draw(s->outdoors);
}

static void draw(view *v)
{
    film_show(((surface_view *)v)->film);
}

/* It passes on the changes that make every chunk, and every piece of a volume, stale. */
static void remesh(surface_view *s)
{
    chunk_meshes_follow(s->chunks, &(skerry_region){.materials = true});
    volume_mesh_follow(s->volume, &(skerry_region){.settings = true});
    renderer_redraw(s->stage.base.renderer);
}

static void follow(view *v, const skerry_region *region)
{
    surface_view *s = (surface_view *)v;
    bool is_new = !region || (s->stage.scene.radius > 0) != v->document->info.settings.planet;
    v->is_moved &= !is_new;
    /* A stroke must not make a fitted view back away. */
    v->is_moved |=
        region && (region->heights || region->sculpting) && v->options->view == VIEW_SURFACE;
    stage_place_scene(&s->stage, is_new);
    film_follow(s->film, region);
    outdoors_follow(s->outdoors, region);
    chunk_meshes_follow(s->chunks, region);
    volume_mesh_follow(s->volume, region);
}

static void free_view(view *v)
{
    surface_view *s = (surface_view *)v;
    g_signal_handlers_disconnect_by_data(s->stage.meshing, s);
    film_free(s->film);
    outdoors_free(s->outdoors);
    chunk_meshes_free(s->chunks);
    volume_mesh_free(s->volume);
    g_free(s);
}

view *surface_view_new(view base, EdMeshing *meshing)
{
    static const view_interface SURFACE = {follow, draw, pick, grab, pan, orbit, zoom, free_view};
    surface_view *s = g_new0(surface_view, 1);
    base.does = &SURFACE;
    s->stage = (stage){base, .meshing = meshing};
    s->chunks = chunk_meshes_new(&s->stage);
    s->film = film_new(&s->stage, draw_shot);
    s->outdoors = outdoors_new(&s->stage, s->chunks);
    s->volume = volume_mesh_new(&s->stage);
    g_signal_connect_swapped(meshing, "changed", G_CALLBACK(remesh), s);
    return &s->stage.base;
}
