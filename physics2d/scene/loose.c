/* A scene's loose matter: its materials, its springs, and its part of a step. */
#include "floating/floating.h"
#include "scene/scene.h"
#include "world/grid.h"

#include <skerry/floating.h>

const skerry_material *sk_scene_find_material(const skerry_scene *scene, const char *name)
{
    int found = sk_materials_find(&scene->pixels->table, name);
    return found < 0 ? sk_loose_material(name) : &scene->pixels->table.items[found];
}

skerry_status sk_scene_use_material(skerry_scene *scene, const char *name, uint8_t *material,
                                    skerry_error *error)
{
    const skerry_material *found = sk_scene_find_material(scene, name);
    if (!found)
        return sk_fail_argument(error, "the level has no material \"%.60s\"", name);
    return skerry_pixels_add_material(scene->pixels, found, material, error);
}

skerry_status sk_scene_need_matter(skerry_scene *scene, skerry_error *error)
{
    skerry_matter_options options = {.gravity = scene->options.gravity * SK_SCENE_PIXELS_PER_METER};
    return scene->matter
               ? SKERRY_OK
               : skerry_matter_create(scene->pixels, &options, &scene->job, &scene->matter, error);
}

skerry_status sk_scene_set_reactions(skerry_scene *scene, const skerry_reaction *reactions,
                                     size_t count, skerry_error *error)
{
    for (size_t i = 0; i < count; i++) {
        const skerry_reaction *r = &reactions[i];
        const char *names[] = {r->between[0], r->between[1], r->gives[0], r->gives[1]};
        uint8_t material;
        for (size_t n = 0; n < SK_COUNT(names); n++)
            if (names[n] && sk_scene_find_material(scene, names[n]))
                SK_TRY(sk_scene_use_material(scene, names[n], &material, error));
    }
    SK_TRY(sk_scene_need_matter(scene, error));
    return sk_set_reactions(scene->matter, &scene->pixels->table, reactions, count, error);
}

skerry_status sk_scene_pour(skerry_scene *scene, const skerry_event *e, skerry_error *error)
{
    double right = e->x + e->width, bottom = e->y + e->height;
    const double corners[] = {e->x, e->y, right, e->y, right, bottom, e->x, bottom};
    bool is_fill = e->type == SKERRY_EVENT_FILL,
         is_spring = e->type == SKERRY_EVENT_POUR && e->steps > 1;
    sk_spring spring = {
        is_fill ? skerry_brush_polygon(corners, 4)
                : skerry_brush_capsule(e->x, e->y, e->x + e->dx, e->y + e->dy, e->radius),
        e->steps, .has_poured = true};
    SK_TRY(sk_scene_use_material(scene, e->material, &spring.material, error));
    if (is_spring && !sk_array_reserve(&scene->springs, 1))
        return sk_fail_memory(error, NULL);
    SK_TRY(sk_scene_need_matter(scene, error));
    SK_TRY(sk_scene_follow(scene, error));
    /* What is poured goes round the bodies that are there. */
    if (!scene->are_bodies_laid)
        SK_TRY(sk_lay_bodies(scene->matter, scene->physics, error));
    scene->are_bodies_laid = true;
    SK_TRY(skerry_matter_pour(scene->matter, scene->pixels, spring.brush, spring.material, NULL,
                              error));
    if (is_spring)
        scene->springs.items[scene->springs.count++] = spring;
    return SKERRY_OK;
}

static skerry_status run_springs(skerry_scene *scene, skerry_error *error)
{
    skerry_status status = SKERRY_OK;
    size_t kept = 0;
    for (size_t i = 0; i < scene->springs.count; i++) {
        sk_spring spring = scene->springs.items[i];
        if (status == SKERRY_OK && !spring.has_poured)
            status = skerry_matter_pour(scene->matter, scene->pixels, spring.brush, spring.material,
                                        NULL, error);
        spring.has_poured = false;
        if (--spring.steps)
            scene->springs.items[kept++] = spring;
    }
    scene->springs.count = kept;
    return status;
}

skerry_status sk_scene_step_matter(skerry_scene *scene, skerry_error *error)
{
    if (!scene->matter)
        return SKERRY_OK;
    SK_TRY(run_springs(scene, error));
    SK_TRY(skerry_matter_meet_bodies(scene->matter, scene->physics, error));
    return skerry_matter_step(scene->matter, scene->pixels, error);
}

const skerry_matter *skerry_scene_get_matter(const skerry_scene *scene)
{
    return scene->matter;
}

skerry_status skerry_scene_copy_level(const skerry_scene *scene, skerry_grid **level,
                                      skerry_error *error)
{
    SK_TRY(skerry_pixels_to_level(scene->pixels, level, error));
    if (!scene->matter)
        return SKERRY_OK;
    sk_bitmap *bitmap = sk_grid_bitmap(*level);
    uint8_t *materials = sk_field_owned_samples(bitmap->field);
    sk_pixel_box all = {0, 0, scene->matter->width, scene->matter->height};
    FOR_EACH_PLACE (x, y, all) {
        uint8_t loose = skerry_matter_material_at(scene->matter, x, y);
        size_t index = sk_pixel_index(scene->pixels, x, y);
        if (loose == SKERRY_AIR)
            continue;
        materials[index] = loose;
        if (bitmap->colors)
            memcpy(bitmap->colors[index], bitmap->materials.items[loose].color, sizeof(sk_rgb));
    }
    return SKERRY_OK;
}
