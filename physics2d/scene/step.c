/* One step of a scene. */
#include "live/live.h"
#include "scene/scene.h"
#include "support/job.h"

#include <skerry/floating.h>

static const double SECONDS = 1.0 / SKERRY_STEPS_PER_SECOND;

/* A fragment has stalled if it is slower than this, and moved under a pixel in so many steps. */
enum { STALLED_SPEED = 5, STALLED_STEPS = 3 * SKERRY_STEPS_PER_SECOND };

/* The chunks that could touch a fragment, or hold it if it were snapped to a quarter turn. */
static sk_pixel_box chunks_near(const skerry_scene *scene, const sk_placed_actor *placed)
{
    sk_vec3 at = placed->pose.at;
    double reach = sk_length(sk_sub(placed->extent.max, placed->extent.min)) + 4;
    return sk_chunks_under(
        &scene->pixels->state,
        sk_pixels_under(&scene->pixels->state, sk_widen((sk_extent){at, at}, reach)));
}

/* A fragment waits until the fixtures that its own pixels had are gone. */
static bool must_wait(const skerry_scene *scene, const sk_actor *actor)
{
    const skerry_pixels_state *level = &scene->pixels->state;
    sk_pixel_box under =
        sk_chunks_under(level, sk_pixels_under(level, sk_locate_actor(scene, actor).extent));
    FOR_EACH_PLACE (x, y, under)
        if (scene->live->chunks[sk_chunk_index(level, x, y)].is_listed)
            return true;
    return false;
}

static skerry_status attach_fragments(skerry_scene *scene, skerry_error *error)
{
    skerry_fragment_options options = {scene->options.fragment_shape, scene->options.max_fixtures,
                                       true};
    for (size_t i = 0; i < scene->actors.count; i++) {
        sk_actor *actor = &scene->actors.items[i];
        if (actor->fragment && !actor->body.physics && !must_wait(scene, actor)) {
            SK_TRY(skerry_fragment_attach(actor->fragment, scene->physics, &options, error));
            actor->body = actor->fragment->body;
        }
    }
    return SKERRY_OK;
}

/* Whether the extent is off the map, on a side from which gravity does not bring it back. */
static bool is_lost(const skerry_scene *scene, const sk_extent *extent)
{
    const skerry_pixels_state *level = &scene->pixels->state;
    double gravity = scene->options.gravity;
    return extent->max.x < 0 || extent->min.x > level->width ||
           (extent->min.y > level->height && gravity >= 0) || (extent->max.y < 0 && gravity <= 0);
}

/* A fragment that failed to settle is tried again only once the terrain near it has changed. */
static bool is_worth_settling(const skerry_scene *scene, const sk_placed_actor *placed)
{
    uint64_t tried = placed->actor->unsettled_at;
    if (tried == scene->pixels->state.revision)
        return false;
    sk_pixel_box near = chunks_near(scene, placed);
    FOR_EACH_PLACE (x, y, near)
        if (skerry_pixels_chunk_revision(scene->pixels, x, y) > tried)
            return true;
    return false;
}

typedef struct settler {
    skerry_scene *scene;
    const sk_actor *actor;
    sk_nearby *nearby;
} settler;

static void lift_others(void *context, const skerry_brush *place)
{
    const settler *s = context;
    sk_lift_actors_under(s->scene, place, s->actor, s->nearby);
}

static skerry_status lose_or_settle(skerry_scene *scene, sk_actor *actor,
                                    const sk_placed_actor *placed, sk_nearby *nearby,
                                    skerry_error *error)
{
    if (is_lost(scene, &placed->extent)) {
        scene->info.pixels.lost += actor->fragment->pixels->state.solid;
        sk_fragment_spend(actor->fragment, scene->physics);
        return SKERRY_OK;
    }
    skerry_settling outcome = SKERRY_STILL_AWAKE;
    bool is_afloat =
        scene->matter && skerry_matter_is_afloat(scene->matter, scene->physics, actor->body);
    if (scene->options.settle && !placed->motion.awake && !is_afloat &&
        is_worth_settling(scene, placed))
        SK_TRY(sk_fragment_settle(actor->fragment, scene->physics, scene->pixels,
                                  scene->options.settle_any_angle, lift_others,
                                  &(settler){scene, actor, nearby}, &outcome, error));
    scene->info.settled += outcome == SKERRY_SETTLED;
    actor->unsettled_at = placed->motion.awake ? 0 : scene->pixels->state.revision;
    return SKERRY_OK;
}

static skerry_status update_fragments(skerry_scene *scene, skerry_error *error)
{
    skerry_status status = SKERRY_OK;
    sk_nearby nearby = {0};
    for (size_t i = 0; status == SKERRY_OK && i < scene->actors.count; i++) {
        sk_actor *actor = &scene->actors.items[i];
        if (actor->fragment) {
            sk_placed_actor placed = sk_locate_actor(scene, actor);
            status = lose_or_settle(scene, actor, &placed, &nearby, error);
        }
    }
    sk_nearby_free(&nearby);
    sk_scene_drop_spent(scene);
    return status;
}

/* A body may have been made in rock, or been pressed into it. */
static void lift_buried_actors(skerry_scene *scene)
{
    for (size_t i = 0; i < scene->actors.count; i++) {
        sk_actor *actor = &scene->actors.items[i];
        if (actor->body.physics && sk_is_buried(scene, actor))
            sk_lift_out(scene, actor);
    }
}

/* A fragment that is jammed trembles for ever, and would never settle. */
static void stop_stalled_fragments(skerry_scene *scene)
{
    for (size_t i = 0; i < scene->actors.count; i++) {
        sk_actor *actor = &scene->actors.items[i];
        sk_placed_actor placed = sk_locate_actor(scene, actor);
        skerry_motion now = placed.motion, then = actor->checked;
        double reach = sk_length(sk_sub(placed.extent.max, placed.extent.min)) / 2;
        actor->checked = now;
        now.awake = false;
        if (actor->fragment && !actor->is_held && then.awake && placed.motion.awake &&
            hypot(now.vx, now.vy) < STALLED_SPEED &&
            hypot(now.x - then.x, now.y - then.y) + reach * fabs(now.angle - then.angle) < 1)
            skerry_body_set_motion(scene->physics, actor->body, &now, NULL);
    }
}

static skerry_status move_characters(skerry_scene *scene, skerry_error *error)
{
    for (size_t i = 0; i < scene->actors.count; i++) {
        sk_actor *actor = &scene->actors.items[i];
        if (actor->meets_bodies)
            SK_TRY(skerry_character_move_among(&actor->character, scene->pixels, scene->matter,
                                               scene->physics, actor->walk, actor->jumps, SECONDS,
                                               error));
        else if (actor->kind == SKERRY_ACTOR_CHARACTER)
            SK_TRY(skerry_character_move_in(&actor->character, scene->pixels, scene->matter,
                                            actor->walk, actor->jumps, SECONDS, error));
        actor->jumps = false;
    }
    return SKERRY_OK;
}

skerry_status skerry_scene_step(skerry_scene *scene, skerry_error *error)
{
    double clock = sk_now_ms();
    scene->are_bodies_laid = false;
    SK_TRY(sk_scene_follow(scene, error));
    SK_TRY(skerry_live_sync(scene->live, scene->physics, sk_scene_ground(scene), error));
    SK_TRY(attach_fragments(scene, error));
    scene->info.rebuild_ms = sk_lap_ms(&clock);
    sk_pull_held_actor(scene);
    SK_TRY(sk_scene_step_matter(scene, error));
    SK_TRY(skerry_physics_step(scene->physics, SECONDS, error));
    if (++scene->info.steps % STALLED_STEPS == 0)
        stop_stalled_fragments(scene);
    SK_TRY(update_fragments(scene, error));
    SK_TRY(sk_scene_follow(scene, error));
    lift_buried_actors(scene);
    SK_TRY(move_characters(scene, error));
    scene->info.step_ms = sk_lap_ms(&clock);
    return SKERRY_OK;
}
