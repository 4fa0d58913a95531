#include "physics/level_view.h"

#include "physics/level_tools.h"
#include "physics/levels.h"
#include "physics/overlays.h"
#include "physics/textures.h"
#include "widgets.h"

#include <math.h>

static const double CLOSEST = 40; /* Pixels of the canvas to one of the level's. */
static const guint32 INK = 0x23232DFF, WHITE = 0xFFFFFFFF,
                     COLORS[] = {[SKERRY_ACTOR_BALL] = 0xE6503CFF,
                                 [SKERRY_ACTOR_BOX] = 0xF0B43CFF,
                                 [SKERRY_ACTOR_CHARACTER] = 0x5AC86EFF};

enum { NO_BACKDROP, SKY, CHEQUERS };

struct level_view {
    double size[2], middle[2], zoom;
    bool is_moved; /* Until it is, it fits the canvas at any size. */
    level_textures textures;
    overlays overlays;
};

static double whole_zoom(const editor *e)
{
    const double *size = e->canvas->level->size;
    return 0.96 * fmin(canvas_width(e) / fmax(size[0], 1), canvas_height(e) / fmax(size[1], 1));
}

/* While a level is being loaded, the last one's size holds. */
static struct level_view *placed(const editor *e)
{
    struct level_view *v = e->canvas->level;
    skerry_level_contents contents;
    double size[] = {v->size[0], v->size[1]};
    if (e->levels->run) {
        skerry_layout layout = skerry_grid_get_layout(e->levels->run->level);
        size[0] = (double)layout.dims[0];
        size[1] = (double)layout.dims[1];
    } else if (levels_contents(e, &contents)) {
        size[0] = (double)contents.width;
        size[1] = (double)contents.height;
    }
    v->is_moved &= size[0] == v->size[0] && size[1] == v->size[1];
    for (int axis = 0; axis < 2; axis++) {
        v->size[axis] = size[axis];
        v->middle[axis] = v->is_moved ? CLAMP(v->middle[axis], 0, size[axis]) : size[axis] / 2;
    }
    v->zoom = v->is_moved ? v->zoom : whole_zoom(e);
    return v;
}

size_t level_view_width(const editor *e)
{
    return (size_t)placed(e)->size[0];
}

static bool pick(editor *e, double x, double y, double point[3])
{
    const struct level_view *v = placed(e);
    /* To a hundredth of a pixel, which is as well as a hand can aim. */
    point[0] = round(100 * (v->middle[0] + (x - canvas_width(e) / 2) / v->zoom)) / 100;
    point[1] = round(100 * (v->middle[1] + (y - canvas_height(e) / 2) / v->zoom)) / 100;
    point[2] = 0;
    return v->size[0] > 0;
}

static void grab(editor *e, double x, double y)
{
    (void)x, (void)y;
    placed(e);
}

static void pan(editor *e, double dx, double dy)
{
    struct level_view *v = e->canvas->level;
    v->middle[0] -= dx / v->zoom;
    v->middle[1] -= dy / v->zoom;
    v->is_moved = true;
}

static void zoom(editor *e, double x, double y, double factor)
{
    struct level_view *v = e->canvas->level;
    pan(e, canvas_width(e) / 2 - x, canvas_height(e) / 2 - y);
    v->zoom = fmax(fmin(v->zoom * factor, fmax(CLOSEST, whole_zoom(e))), whole_zoom(e) / 4);
    pan(e, x - canvas_width(e) / 2, y - canvas_height(e) / 2);
}

static void fit(editor *e)
{
    e->canvas->level->is_moved = false;
}

static void draw_sprite(const skerry_motion *at, const double pivot[2], double width, double height,
                        int backdrop)
{
    gl_set_vector("pose", at->x, at->y, cos(at->angle), sin(at->angle));
    gl_set_vector("extent", -pivot[0], -pivot[1], width, height);
    gl_set_number("backdrop", backdrop);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void draw_terrain(const editor *e, level_textures *textures)
{
    skerry_level_contents contents;
    if (e->levels->run)
        textures_show_pixels(textures, skerry_scene_get_pixels(e->levels->run->scene));
    else if (levels_contents(e, &contents))
        textures_show_contents(textures, &contents);
    else
        return;
    draw_sprite(&(skerry_motion){0}, (double[]){0, 0}, (double)textures->size[0],
                (double)textures->size[1], levels_are_edited(e) ? CHEQUERS : SKY);
}

/* A ball has a spoke that shows how it turns, and a character an eye that shows where it heads. */
static void sketch_actor(sketch *s, const skerry_actor *actor)
{
    const skerry_motion *m = &actor->motion;
    double centre[] = {m->x, m->y}, half = actor->width / 2, corners[8];
    for (size_t i = 0; i < 4; i++) {
        double x = i == 0 || i == 3 ? -half : half, y = (i < 2 ? -0.5 : 0.5) * actor->height;
        corners[2 * i] = m->x + x * cos(m->angle) - y * sin(m->angle);
        corners[2 * i + 1] = m->y + x * sin(m->angle) + y * cos(m->angle);
    }
    if (actor->kind == SKERRY_ACTOR_BOX) {
        sketch_polygon(s, corners, 4, 0, COLORS[actor->kind]);
        sketch_polygon(s, corners, 4, 1.2, actor->is_held ? WHITE : INK);
        return;
    }
    sketch_circle(s, centre, half, 0, COLORS[actor->kind]);
    sketch_circle(s, centre, half, 1.2, actor->is_held ? WHITE : INK);
    if (actor->kind == SKERRY_ACTOR_BALL)
        sketch_spur(s, centre, (double[]){cos(m->angle), sin(m->angle)}, half * s->zoom, INK);
    else
        sketch_circle(s, (double[]){m->x + (m->vx < 0 ? -0.4 : 0.4) * half, m->y - 0.3 * half},
                      half / 5, 0, INK);
}

static void draw_actors(const skerry_scene *scene, level_textures *textures, sketch *s)
{
    for (size_t i = 0, count = skerry_scene_get_info(scene).actors; i < count; i++) {
        skerry_actor actor = skerry_scene_get_actor(scene, i);
        if (!actor.fragment) {
            sketch_actor(s, &actor);
            continue;
        }
        skerry_fragment_info info =
            skerry_fragment_get_info(actor.fragment, skerry_scene_get_physics(scene));
        textures_bind_fragment(textures, info.pixels);
        draw_sprite(&info.motion, info.centre, actor.width, actor.height, NO_BACKDROP);
    }
}

static void draw(editor *e)
{
    struct level_view *v = placed(e);
    const pointer *p = &e->canvas->pointer;
    double half[] = {canvas_width(e) / 2, canvas_height(e) / 2};
    sketch s = sketch_begin(
        e, (double[]){half[0] - v->zoom * v->middle[0], half[1] - v->zoom * v->middle[1]}, v->zoom);
    glDisable(GL_DEPTH_TEST);
    canvas_use(e, SPRITE_PROGRAM);
    gl_set_vector("sight", v->middle[0], v->middle[1], half[0] / v->zoom, half[1] / v->zoom);
    glBindVertexArray(e->canvas->no_attributes);
    draw_terrain(e, &v->textures);
    if (e->levels->run)
        draw_actors(e->levels->run->scene, &v->textures, &s);
    overlays_sketch(e, &v->overlays, &s);
    if (p->is_on_world && !p->holds_space && p->drag <= STROKE && level_tools_radius(e) > 0) {
        sketch_circle(&s, p->point, level_tools_radius(e), 3, 0x23232D90);
        sketch_circle(&s, p->point, level_tools_radius(e), 1.2, WHITE);
    }
    sketch_end(&s);
    textures_end_frame(&v->textures);
}

void level_view_forget(editor *e)
{
    textures_follow(&e->canvas->level->textures, NULL);
}

void level_view_follow(editor *e, const skerry_region *region)
{
    e->canvas->level->is_moved &= region != NULL;
    textures_follow(&e->canvas->level->textures, region);
    if (!shows_physics(e))
        show_if(e, "budget_note", false);
}

void level_view_create(editor *e)
{
    e->canvas->level = g_new0(struct level_view, 1);
    overlays_create(e, &e->canvas->level->overlays);
}

void level_view_free(editor *e)
{
    textures_free(&e->canvas->level->textures);
    overlays_free(&e->canvas->level->overlays);
    g_free(e->canvas->level);
}

const view level_view = {draw, pick, grab, pan, pan, zoom, fit};
