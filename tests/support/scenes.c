#include "scenes.h"

#include "maps.h"

const char *write_script(const char *text)
{
    char *script = memcpy(test_memory(strlen(text) + 1), text, strlen(text));
    for (char *quote = script; (quote = strchr(quote, '\''));)
        *quote = '"';
    return write_text("s.json", script);
}

skerry_grid *painted_level(skerry_pixels *pixels)
{
    skerry_pixels_state size = skerry_pixels_get_state(pixels);
    size_t width = (size_t)size.width, height = (size_t)size.height;
    uint8_t(*rgba)[4] = test_memory(width * height * sizeof *rgba);
    for (size_t i = 0; i < width * height; i++)
        if (skerry_pixels_is_solid(pixels, (int)(i % width), (int)(i / width)))
            memcpy(rgba[i], (uint8_t[]){(uint8_t)(i % width), (uint8_t)(i / width), 9, 255}, 4);
    skerry_pixels_free(pixels);
    write_picture("level.png", (sk_picture){width, height, 4, false, -1, rgba});
    return open_grid("level.png", &(skerry_open_options){.as_level = true, .keep_colors = true});
}

skerry_grid *floor_level(int width, int height, int floor)
{
    skerry_pixels *pixels = blank_level(width, height, 64);
    fill_box(pixels, 0, floor, width, height - floor, SKERRY_ROCK);
    return painted_level(pixels);
}

skerry_status try_scene(const skerry_grid *level, const char *script, skerry_scene **scene)
{
    skerry_script *read;
    skerry_simulation *run = NULL;
    skerry_status status = skerry_script_read_for(write_script(script), level, &read, &error);
    if (status == SKERRY_OK)
        status = skerry_simulate(level, read, NULL, NULL, NULL, &run, &error);
    *scene = run ? run->scene : NULL;
    if (run)
        run->scene = NULL;
    skerry_simulation_free(run);
    skerry_script_free(read);
    return status;
}

skerry_scene *run_scene(const skerry_grid *level, const char *script)
{
    skerry_scene *scene;
    assert_ok(try_scene(level, script, &scene));
    return scene;
}

void step_scene(skerry_scene *scene, int steps)
{
    for (int i = 0; i < steps; i++)
        assert_ok(skerry_scene_step(scene, &error));
}

skerry_actor actor_named(const skerry_scene *scene, const char *name)
{
    for (size_t i = 0; i < skerry_scene_get_info(scene).actors; i++) {
        skerry_actor actor = skerry_scene_get_actor(scene, i);
        if (actor.name && strcmp(actor.name, name) == 0)
            return actor;
    }
    fail_at(__FILE__, __LINE__, "there is no actor named %s", name);
}

skerry_matter_ledger ledger_of(const skerry_scene *scene, const char *material)
{
    size_t count;
    const skerry_material *table =
        skerry_pixels_get_materials(skerry_scene_get_pixels(scene), &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(table[i].name, material) == 0)
            return skerry_matter_get_ledger(skerry_scene_get_matter(scene), (uint8_t)i);
    fail_at(__FILE__, __LINE__, "there is no material named %s", material);
}

void assert_ledgers_hold(const skerry_scene *scene)
{
    const skerry_pixels *pixels = skerry_scene_get_pixels(scene);
    const skerry_matter *matter = skerry_scene_get_matter(scene);
    skerry_pixels_state size = skerry_pixels_get_state(pixels);
    size_t solid = 0, cells[SKERRY_MAX_MATERIALS] = {0}, missing = 0;
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            solid += skerry_pixels_is_solid(pixels, x, y);
            cells[matter ? skerry_matter_material_at(matter, x, y) : SKERRY_AIR]++;
        }
    }
    skerry_ledger p = skerry_scene_get_info(scene).pixels;
    assert_int_equal(p.initial + p.deposited, p.carved + solid + p.fragments + p.lost);
    for (size_t i = SKERRY_AIR + 1; matter && i < SKERRY_MAX_MATERIALS; i++) {
        skerry_matter_ledger l = skerry_matter_get_ledger(matter, (uint8_t)i);
        require(l.initial + l.poured == l.removed + (size_t)l.reacted + l.present);
        require(cells[i] <= l.present);
        missing += l.present - cells[i];
    }
    assert_int_equal(missing, matter ? skerry_matter_get_info(matter).flying : 0);
}
