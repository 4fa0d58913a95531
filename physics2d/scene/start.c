/* Making a scene from a level, its setup and a script. */
#include "scene/scene.h"
#include "script/keys.h"

static skerry_status add_materials(sk_materials *table, const skerry_script *script,
                                   skerry_error *error)
{
    for (size_t i = 0; i < script->material_count; i++) {
        const skerry_material *own = &script->materials[i];
        SK_TRY(sk_check_material(own, error));
        int found = sk_materials_find(table, own->name);
        if (found == SKERRY_AIR || (found == SKERRY_ROCK && !own->solid))
            return sk_fail_argument(error, "air cannot be redefined, and rock stays solid");
        if (found < 0 && table->count == SKERRY_MAX_MATERIALS)
            return sk_fail_argument(error, "with the level's, there are more than %d materials",
                                    SKERRY_MAX_MATERIALS);
        table->items[found < 0 ? table->count++ : (size_t)found] = *own;
    }
    return SKERRY_OK;
}

static bool lists_loose_matter(const sk_materials *table)
{
    for (size_t i = 0; i < table->count; i++)
        if (table->items[i].flow)
            return true;
    return false;
}

skerry_status sk_blame_script(const skerry_script *script, skerry_status status,
                              const skerry_error *cause, skerry_error *error)
{
    if (status == SKERRY_ERROR_ARGUMENT && script->name)
        return sk_fail_input(error, script->name, "%s", cause->message);
    return status == SKERRY_OK ? status : sk_pass_on(error, cause, NULL);
}

static skerry_status make_terrain(skerry_scene *scene, const sk_bitmap *level,
                                  const skerry_script *script, const skerry_script *setup,
                                  skerry_error *error)
{
    sk_bitmap bitmap = *level;
    skerry_error cause;
    SK_TRY(
        sk_blame_script(script, add_materials(&bitmap.materials, script, &cause), &cause, error));
    SK_TRY(sk_pixels_from_bitmap(&bitmap, (int)scene->options.chunk_size, &scene->pixels, error));
    scene->info.pixels.initial = scene->pixels->state.solid;
    const skerry_script *ruler = script->reactions ? script : setup;
    if (ruler->reactions)
        return sk_blame_script(
            ruler, sk_scene_set_reactions(scene, ruler->reactions, ruler->reaction_count, &cause),
            &cause, error);
    return lists_loose_matter(&bitmap.materials) ? sk_scene_need_matter(scene, error) : SKERRY_OK;
}

static skerry_status set_up(skerry_scene *scene, const sk_bitmap *level,
                            const skerry_script *script, const skerry_script *setup,
                            skerry_error *error)
{
    const skerry_scene_options *options = &scene->options;
    SK_TRY(sk_check_keys(sk_scene_options, options,
                         &(sk_blame){SKERRY_ERROR_ARGUMENT, .error = error}));
    SK_TRY(make_terrain(scene, level, script, setup, error));
    SK_TRY(sk_create_live(scene->pixels, options, &scene->job, &scene->live, error));
    SK_TRY(
        skerry_physics_create(options->gravity, SK_SCENE_PIXELS_PER_METER, &scene->physics, error));
    skerry_error cause;
    for (size_t i = 0; i < setup->event_count; i++)
        SK_TRY(sk_blame_script(setup, skerry_scene_apply(scene, &setup->events[i], NULL, &cause),
                               &cause, error));
    SK_TRY(skerry_live_sync(scene->live, scene->physics, sk_scene_ground(scene), error));
    /* Box2D looks over new fixtures in its next step, which no frame should pay for. */
    return skerry_physics_step(scene->physics, 0, error);
}

skerry_status skerry_scene_start(const skerry_grid *level, const skerry_script *script,
                                 const skerry_job *job, skerry_scene **scene, skerry_error *error)
{
    const sk_bitmap *bitmap;
    skerry_script *setup;
    *scene = NULL;
    SK_TRY(sk_bitmap_of_level(level, &bitmap, error));
    SK_TRY(sk_setup_parse(bitmap->setup, bitmap->field->name, &setup, error));
    script = script ? script : setup;
    skerry_scene *made = calloc(1, sizeof *made);
    if (made)
        *made = (skerry_scene){script->options, .job = job ? *job : skerry_job_defaults()};
    skerry_status status =
        made ? set_up(made, bitmap, script, setup, error) : sk_fail_memory(error, NULL);
    skerry_script_free(setup);
    if (status == SKERRY_OK)
        *scene = made;
    else
        skerry_scene_free(made);
    return status;
}

skerry_status skerry_scene_create(const skerry_grid *level, const skerry_scene_options *options,
                                  const skerry_job *job, skerry_scene **scene, skerry_error *error)
{
    return skerry_scene_start(level, options ? &(skerry_script){.options = *options} : NULL, job,
                              scene, error);
}
