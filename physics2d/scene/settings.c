/* A scene's settings, at its start and when they change. */
#include "live/live.h"
#include "matter/matter.h"
#include "scene/scene.h"

skerry_status sk_create_live(const skerry_pixels *pixels, const skerry_scene_options *options,
                             const skerry_job *job, skerry_live **live, skerry_error *error)
{
    skerry_live_options wanted = skerry_live_defaults();
    wanted.shapes.shape = options->shape;
    wanted.shapes.tolerance = options->tolerance;
    wanted.shapes.max_vertices = options->max_vertices ? options->max_vertices : SIZE_MAX;
    wanted.max_rebuilds = options->max_rebuilds;
    wanted.skip_over_budget = true;
    wanted.threads = job->threads;
    wanted.enqueue = job->enqueue;
    wanted.finish = job->finish;
    wanted.scheduler = job->scheduler;
    return skerry_live_create(pixels, &wanted, live, error);
}

static skerry_status copy_in_chunks(const skerry_pixels *pixels, size_t chunk_size,
                                    skerry_pixels **copy, skerry_error *error)
{
    skerry_grid *level;
    SK_TRY(skerry_pixels_to_level(pixels, &level, error));
    skerry_status status = skerry_pixels_from_level(level, (int)chunk_size, copy, error);
    skerry_grid_free(level);
    return status;
}

/* The fragments come along, so that they can still settle. */
static void take_terrain(skerry_scene *scene, skerry_pixels *pixels)
{
    skerry_pixels_free(scene->pixels);
    scene->pixels = pixels;
    for (size_t i = 0; i < scene->actors.count; i++) {
        sk_actor *actor = &scene->actors.items[i];
        actor->unsettled_at = 0;
        if (actor->fragment) {
            actor->fragment->terrain = pixels->state.identity;
            actor->fragment->epoch = pixels->state.epoch;
        }
    }
}

/* The new bodies are built before the old ones go. The budget holds only after that, since a chunk
 * that is over it would have no old shapes to keep. */
static skerry_status rebuild_terrain(skerry_scene *scene, const skerry_scene_options *options,
                                     skerry_error *error)
{
    skerry_pixels *pixels;
    skerry_live *live = NULL;
    skerry_scene_options unbounded = *options;
    unbounded.max_vertices = 0;
    SK_TRY(copy_in_chunks(scene->pixels, options->chunk_size, &pixels, error));
    skerry_status status = sk_create_live(pixels, &unbounded, &scene->job, &live, error);
    if (status == SKERRY_OK)
        status = skerry_live_sync(live, scene->physics, pixels, error);
    if (status != SKERRY_OK) {
        skerry_live_free(live); /* A sync that fails leaves no body. */
        skerry_pixels_free(pixels);
        return status;
    }
    skerry_live_release(scene->live, scene->physics, NULL);
    skerry_live_free(scene->live);
    scene->live = live;
    if (options->max_vertices)
        live->options.shapes.max_vertices = live->shapes->options.max_vertices =
            options->max_vertices;
    take_terrain(scene, pixels);
    return SKERRY_OK;
}

skerry_status sk_change_settings(skerry_scene *scene, const skerry_scene_options *options,
                                 skerry_error *error)
{
    const skerry_scene_options *old = &scene->options;
    if (options->shape != old->shape || options->tolerance != old->tolerance ||
        options->chunk_size != old->chunk_size || options->max_vertices != old->max_vertices ||
        options->max_rebuilds != old->max_rebuilds)
        SK_TRY(rebuild_terrain(scene, options, error));
    scene->options = *options;
    if (scene->matter)
        sk_matter_set_gravity(scene->matter, options->gravity * SK_SCENE_PIXELS_PER_METER);
    sk_b2_set_gravity(scene->physics->world, (float)options->gravity);
    for (size_t i = 0; i < scene->actors.count; i++) {
        sk_actor *actor = &scene->actors.items[i];
        actor->character.gravity = options->gravity * SK_SCENE_PIXELS_PER_METER;
        sk_actor_set_motion(scene, actor, sk_actor_motion(scene, actor)); /* Wakes it. */
    }
    return sk_scene_follow(scene, error);
}
