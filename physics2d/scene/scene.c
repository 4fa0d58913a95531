/* Reading a scene, and freeing it. */
#include "scene/scene.h"

#include "matter/matter.h"

void skerry_scene_free(skerry_scene *scene)
{
    if (!scene)
        return;
    for (size_t i = 0; i < scene->actors.count; i++) {
        skerry_fragment_free(scene->actors.items[i].fragment);
        free(scene->actors.items[i].name);
    }
    free(scene->actors.items);
    free(scene->names.slots);
    free(scene->springs.items);
    skerry_matter_free(scene->matter);
    skerry_live_free(scene->live);
    skerry_physics_free(scene->physics);
    skerry_pixels_free(scene->pixels);
    free(scene);
}

void sk_scene_drop_spent(skerry_scene *scene)
{
    size_t kept = 0;
    for (sk_actor *actor = scene->actors.items; kept < scene->actors.count; actor++) {
        if (actor->fragment && !actor->fragment->pixels) {
            skerry_fragment_free(actor->fragment);
            scene->actors.count--;
        } else {
            scene->actors.items[kept++] = *actor;
        }
    }
}

skerry_scene_info skerry_scene_get_info(const skerry_scene *scene)
{
    skerry_scene_info info = scene->info;
    info.pixels.terrain = scene->pixels->state.solid;
    info.actors = scene->actors.count;
    info.springs = scene->springs.count;
    if (scene->matter) {
        info.pixels.deposited += scene->matter->info.deposited;
        info.pixels.carved += scene->matter->info.carved;
    }
    info.collision = skerry_live_get_info(scene->live);
    for (size_t i = 0; i < scene->actors.count; i++) {
        const skerry_fragment *fragment = scene->actors.items[i].fragment;
        info.live += fragment != NULL;
        info.pixels.fragments += fragment ? fragment->pixels->state.solid : 0;
    }
    assert(info.pixels.initial + info.pixels.deposited ==
           info.pixels.carved + info.pixels.terrain + info.pixels.fragments + info.pixels.lost);
    return info;
}

skerry_actor skerry_scene_get_actor(const skerry_scene *scene, size_t index)
{
    if (index >= scene->actors.count)
        return (skerry_actor){0};
    const sk_actor *actor = &scene->actors.items[index];
    const skerry_pixels *bitmap = actor->fragment ? actor->fragment->pixels : NULL;
    return (skerry_actor){.kind = actor->kind,
                          .is_held = actor->is_held,
                          .on_ground = actor->character.on_ground,
                          .name = actor->name,
                          .motion = sk_actor_motion(scene, actor),
                          .width = bitmap ? bitmap->state.width : 2 * actor->half.x,
                          .height = bitmap ? bitmap->state.height : 2 * actor->half.y,
                          .fragment = actor->fragment};
}

const skerry_pixels *skerry_scene_get_pixels(const skerry_scene *scene)
{
    return scene->pixels;
}

const skerry_live *skerry_scene_get_live(const skerry_scene *scene)
{
    return scene->live;
}

const skerry_physics *skerry_scene_get_physics(const skerry_scene *scene)
{
    return scene->physics;
}

uint64_t sk_hash_bytes(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + i, sk_min(sizeof word, count - i));
        hash = sk_mix_bits(hash ^ word);
    }
    return hash;
}

static uint64_t hash_pixels(uint64_t hash, const skerry_pixels *pixels)
{
    hash = sk_hash_place(hash, (sk_vec3){pixels->state.width, pixels->state.height, 1});
    return sk_hash_bytes(hash, pixels->materials, sk_pixel_index(pixels, 0, pixels->state.height));
}

static uint64_t hash_matter(uint64_t hash, const skerry_matter *m)
{
    for (const sk_drop *drop = m->drops.items; drop != sk_array_end(&m->drops); drop++)
        hash = sk_hash_place(hash, (sk_vec3){drop->x, drop->y, drop->kind});
    return sk_hash_bytes(hash, m->kinds, sk_cell_count(m));
}

uint64_t skerry_scene_hash(const skerry_scene *scene)
{
    const skerry_ledger *ledger = &scene->info.pixels;
    uint64_t hash = sk_hash_place(
        hash_pixels(0, scene->pixels),
        (sk_vec3){(double)ledger->deposited, (double)ledger->carved, (double)ledger->lost});
    for (size_t i = 0; i < scene->actors.count; i++) {
        skerry_actor actor = skerry_scene_get_actor(scene, i);
        const skerry_motion *m = &actor.motion;
        hash = sk_hash_place(sk_hash_place(hash, (sk_vec3){m->x, m->y, m->angle}),
                             (sk_vec3){m->vx, m->vy, m->spin});
        hash = sk_hash_place(hash, (sk_vec3){actor.width, actor.height, 2 * actor.kind + m->awake});
        if (actor.fragment)
            hash = hash_pixels(hash, actor.fragment->pixels);
    }
    return scene->matter ? hash_matter(hash, scene->matter) : hash;
}
