#include "document/playthrough.h"

#include <math.h>

playthrough *playthrough_new(const skerry_scene_options *options)
{
    playthrough made = {NULL, *options, .events = g_array_new(FALSE, FALSE, sizeof(skerry_event)),
                        .texts = g_string_chunk_new(256)};
    return g_memdup2(&made, sizeof made);
}

skerry_status playthrough_start(playthrough *run, const skerry_job *job, skerry_error *error)
{
    return skerry_scene_create(run->level, &run->first_options, job, &run->scene, error);
}

void playthrough_free(void *run)
{
    playthrough *ended = run;
    if (!ended)
        return;
    skerry_scene_free(ended->scene);
    skerry_grid_free(ended->level);
    g_array_unref(ended->events);
    g_string_chunk_free(ended->texts);
    g_free(ended);
}

skerry_status playthrough_apply(playthrough *run, skerry_event event, skerry_error *error)
{
    static const char *const NOUNS[] = {[SKERRY_EVENT_BALL] = "ball",
                                        [SKERRY_EVENT_BOX] = "box",
                                        [SKERRY_EVENT_CHARACTER] = "character"};
    if (event.type < G_N_ELEMENTS(NOUNS) && NOUNS[event.type]) {
        g_autofree char *name = g_strdup_printf("%s %u", NOUNS[event.type], run->events->len + 1);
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
    const skerry_pixels_state level = skerry_pixels_get_state(skerry_scene_get_pixels(run->scene));
    for (size_t i = 0; i < info.actors; i++) {
        skerry_actor actor = skerry_scene_get_actor(run->scene, i);
        bool stands = actor.on_ground && actor.motion.vx == 0 && actor.motion.vy == 0;
        if (actor.motion.awake && !stands && actor.motion.y < 4.0 * level.height)
            return true;
    }
    return info.collision.revision != level.revision;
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
