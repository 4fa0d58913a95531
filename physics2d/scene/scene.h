/* What stands behind the public skerry_scene. */
#ifndef SK_SCENE_SCENE_H
#define SK_SCENE_SCENE_H

#include "fragments/fragment.h"
#include "scene/nearby.h"

#include <skerry/simulate.h>

enum { SK_SCENE_PIXELS_PER_METER = 32 };

typedef struct sk_actor {
    skerry_actor_kind kind;
    bool is_held;
    bool meets_bodies; /* Of a character. */
    bool jumps;        /* Whether a character jumps at the next step. */
    double walk;       /* Which way a character walks, from -1 to 1. */
    skerry_character character;
    char *name;
    sk_vec3 half; /* Half of its width and height. A fragment has its bitmap instead. */
    skerry_link body;
    skerry_fragment *fragment;
    /* The terrain's revision when it last failed to settle; 0 once it moves. */
    uint64_t unsettled_at;
    skerry_motion checked; /* Where it was when stalled bodies were last looked for. */
} sk_actor;

typedef struct sk_spring {
    skerry_brush brush; /* A capsule. */
    size_t steps;       /* That it has yet to pour in. */
    uint8_t material;
    bool has_poured; /* For the coming step. */
} sk_spring;

struct skerry_scene {
    skerry_scene_options options;
    skerry_pixels *pixels;
    skerry_physics *physics;
    skerry_live *live;
    skerry_matter *matter; /* NULL until there is loose matter. */
    SK_ARRAY(sk_spring) springs;
    SK_ARRAY(sk_actor) actors;
    sk_table names;       /* The hashes of those that actors were given. */
    bool are_bodies_laid; /* In the matter, as they now are. */
    skerry_job job;       /* Only for its threads and its job system. */
    sk_vec3 hand, grip; /* Where a held body is pulled to, and the way from there to its centre. */
    skerry_scene_info info; /* Only the counts that cannot be read off the rest. */
};

/* What bodies, characters and queries meet: the terrain, and any powder that rests on it. */
static inline const skerry_pixels *sk_scene_ground(const skerry_scene *scene)
{
    return scene->matter ? skerry_matter_get_ground(scene->matter) : scene->pixels;
}

/* Brings that up to date, after a change of the terrain. */
static inline skerry_status sk_scene_follow(skerry_scene *scene, skerry_error *error)
{
    return scene->matter ? skerry_matter_follow(scene->matter, scene->pixels, error) : SKERRY_OK;
}

/* The scene's material of that name, or else the built-in loose one, or NULL. */
const skerry_material *sk_scene_find_material(const skerry_scene *scene, const char *name);

/* The same as a place in the table, to which a built-in one is added. */
skerry_status sk_scene_use_material(skerry_scene *scene, const char *name, uint8_t *material,
                                    skerry_error *error);

/* Makes the matter, if there is none yet. */
skerry_status sk_scene_need_matter(skerry_scene *scene, skerry_error *error);

skerry_status sk_scene_set_reactions(skerry_scene *scene, const skerry_reaction *reactions,
                                     size_t count, skerry_error *error);

/* An event that pours or fills. */
skerry_status sk_scene_pour(skerry_scene *scene, const skerry_event *event, skerry_error *error);

/* The loose matter's part of a step. */
skerry_status sk_scene_step_matter(skerry_scene *scene, skerry_error *error);

/* skerry_scene_draw, which tells if memory ran out. */
skerry_status sk_scene_draw(const skerry_scene *scene, uint8_t *rgb, skerry_error *error);

/* What the library would blame on its caller is the fault of the script's file, if it has one. */
skerry_status sk_blame_script(const skerry_script *script, skerry_status status,
                              const skerry_error *cause, skerry_error *error);

sk_actor *sk_scene_find_actor(const skerry_scene *scene, const char *name);

uint64_t sk_hash_bytes(uint64_t hash, const void *bytes, size_t count);

/* An actor with its present place. */
typedef struct sk_placed_actor {
    const sk_actor *actor;
    skerry_motion motion;
    sk_pose pose;
    sk_extent extent; /* On the map. */
} sk_placed_actor;

skerry_motion sk_actor_motion(const skerry_scene *scene, const sk_actor *actor);
void sk_actor_set_motion(skerry_scene *scene, sk_actor *actor, skerry_motion motion);
sk_placed_actor sk_locate_actor(const skerry_scene *scene, const sk_actor *actor);

/* How far a point in a ball's, a box's or a character's own axes lies inside it. */
double sk_actor_depth(const sk_actor *actor, sk_vec3 own);

/* Whether the actor's middle is deeper in rock than the terrain's shapes may stray. */
bool sk_is_buried(const skerry_scene *scene, const sk_actor *actor);

/* Moves the actor to a near place where it is clear of the rock. */
void sk_lift_out(skerry_scene *scene, sk_actor *actor);

/* Lifts out each body that the rock under the brush overlaps. `except` may be NULL. So may
 * `nearby`, which speeds up a series of calls between which nothing else moves the actors. */
void sk_lift_actors_under(skerry_scene *scene, const skerry_brush *brush, const sk_actor *except,
                          sk_nearby *nearby);

/* Removes the actors of fragments that have settled, shattered or been lost. */
void sk_scene_drop_spent(skerry_scene *scene);

void sk_grab(skerry_scene *scene, sk_vec3 point);
void sk_let_go(skerry_scene *scene);
void sk_pull_held_actor(skerry_scene *scene);

skerry_status sk_create_live(const skerry_pixels *pixels, const skerry_scene_options *options,
                             const skerry_job *job, skerry_live **live, skerry_error *error);
skerry_status sk_change_settings(skerry_scene *scene, const skerry_scene_options *options,
                                 skerry_error *error);

#endif
