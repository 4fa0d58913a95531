#include "document/playthrough.h"

#include "document/things.h"

#include <math.h>

/* In pixels a second. A character that floats never quite stops. */
static const double STILL_SPEED = 0.05;

playthrough *playthrough_new(const char *name, const skerry_scene_options *options)
{
    playthrough made = {.name = g_strdup(name),
                        .first_options = *options,
                        .events = g_array_new(FALSE, FALSE, sizeof(skerry_event)),
                        .texts = g_string_chunk_new(256)};
    return g_memdup2(&made, sizeof made);
}

skerry_status playthrough_start(playthrough *run, const skerry_job *job, skerry_error *error)
{
    skerry_status status =
        skerry_scene_create(run->level, &run->first_options, job, &run->scene, error);
    for (size_t i = 0; status == SKERRY_OK && i < skerry_scene_get_info(run->scene).actors; i++) {
        skerry_actor actor = skerry_scene_get_actor(run->scene, i);
        if (actor.kind == SKERRY_ACTOR_CHARACTER)
            run->character = g_string_chunk_insert(run->texts, actor.name);
    }
    return status;
}

void playthrough_free(void *run)
{
    playthrough *ended = run;
    if (!ended)
        return;
    skerry_scene_free(ended->scene);
    skerry_grid_free(ended->level);
    g_free(ended->name);
    g_free(ended->setup);
    g_array_unref(ended->events);
    g_string_chunk_free(ended->texts);
    g_free(ended);
}

static skerry_status copy_with_setup(const skerry_grid *level, const char *setup,
                                     skerry_grid **copy, skerry_error *error)
{
    skerry_level_contents contents = skerry_level_get_contents(level);
    contents.setup = setup;
    return skerry_level_create(&contents, copy, error);
}

skerry_status playthrough_copy_start(const playthrough *run, skerry_grid **level,
                                     skerry_error *error)
{
    return copy_with_setup(run->level, run->setup, level, error);
}

skerry_status playthrough_copy_result(const playthrough *run, skerry_grid **level,
                                      skerry_error *error)
{
    skerry_grid *bare = NULL;
    skerry_status status = skerry_scene_copy_level(run->scene, &bare, error);
    if (status == SKERRY_OK)
        status = copy_with_setup(bare, run->setup, level, error);
    skerry_grid_free(bare);
    return status;
}

size_t playthrough_count_loose(const playthrough *run)
{
    const skerry_matter *matter = skerry_scene_get_matter(run->scene);
    size_t count = 0;
    for (int material = 0; matter && material < SKERRY_MAX_MATERIALS; material++)
        count += skerry_matter_get_ledger(matter, (uint8_t)material).present;
    return count;
}

static uint64_t revision_of(const skerry_pixels *pixels)
{
    return skerry_pixels_get_state(pixels).revision;
}

uint64_t playthrough_get_progress(const playthrough *run)
{
    return run->events->len + revision_of(skerry_scene_get_pixels(run->scene));
}

skerry_status playthrough_apply(playthrough *run, skerry_event event, skerry_error *error)
{
    uint64_t revision = revision_of(skerry_scene_get_pixels(run->scene));
    size_t loose = playthrough_count_loose(run);
    if (thing_noun(event.type) && event.type != SKERRY_EVENT_POUR) {
        /* Those that are placed in the level have the plain names. */
        g_autofree char *name =
            g_strdup_printf("dropped %s %u", thing_noun(event.type), run->events->len + 1);
        event.name = g_string_chunk_insert(run->texts, name);
    }
    event.material =
        event.material ? g_string_chunk_insert_const(run->texts, event.material) : NULL;
    event.step = skerry_scene_get_info(run->scene).steps;
    skerry_status status = skerry_scene_apply(run->scene, &event, NULL, error);
    if (status != SKERRY_OK)
        return status;
    g_array_append_val(run->events, event);
    run->character = event.type == SKERRY_EVENT_CHARACTER ? event.name : run->character;
    if (event.type == SKERRY_EVENT_SETTINGS)
        return SKERRY_OK;
    run->has_deeds = true;
    if (revision != revision_of(skerry_scene_get_pixels(run->scene)) ||
        loose != playthrough_count_loose(run)) {
        run->has_work = true;
        run->is_work_spared = false;
    }
    return SKERRY_OK;
}

skerry_status playthrough_step(playthrough *run, skerry_error *error)
{
    size_t settled = skerry_scene_get_info(run->scene).settled;
    skerry_status status = skerry_scene_step(run->scene, error);
    skerry_scene_info info = skerry_scene_get_info(run->scene);
    size_t second = info.steps / SKERRY_STEPS_PER_SECOND % 2;
    if (info.steps % SKERRY_STEPS_PER_SECOND == 0)
        run->rebuild_ms[second] = run->step_ms[second] = 0;
    run->rebuild_ms[second] = fmax(run->rebuild_ms[second], info.rebuild_ms);
    run->step_ms[second] = fmax(run->step_ms[second], info.step_ms);
    if (info.settled > settled)
        g_debug("%zu settled", info.settled);
    return status;
}

bool playthrough_is_moving(const playthrough *run)
{
    skerry_scene_info info = skerry_scene_get_info(run->scene);
    const skerry_pixels *pixels = skerry_scene_get_pixels(run->scene);
    const skerry_matter *matter = skerry_scene_get_matter(run->scene);
    double farthest = 4.0 * skerry_pixels_get_state(pixels).height;
    if (info.springs || (matter && !skerry_matter_get_info(matter).is_at_rest))
        return true;
    for (size_t i = 0; i < info.actors; i++) {
        skerry_actor actor = skerry_scene_get_actor(run->scene, i);
        bool stands = actor.kind == SKERRY_ACTOR_CHARACTER &&
                      hypot(actor.motion.vx, actor.motion.vy) < STILL_SPEED;
        if (actor.motion.awake && !stands && fabs(actor.motion.y) < farthest)
            return true;
    }
    return info.collision.revision !=
           revision_of(matter ? skerry_matter_get_ground(matter) : pixels);
}

skerry_script playthrough_script(const playthrough *run)
{
    return (skerry_script){NULL, skerry_scene_get_info(run->scene).steps, run->first_options,
                           (const skerry_event *)(void *)run->events->data,
                           .event_count = run->events->len};
}

skerry_status playthrough_round_off(playthrough *run, skerry_error *error)
{
    skerry_script script = playthrough_script(run);
    return script.event_count && script.events[script.event_count - 1].step == script.steps
               ? skerry_scene_step(run->scene, error)
               : SKERRY_OK;
}
