/* A voxel model, changed by mouse and saved. */
#include "steps.h"
#include "vox.h"

#define SAVED_VOX "^m.vox .* Skerry"
#define CHANGED_VOX ". m.vox .* Skerry"

static bool is_red(color c)
{
    return c.red > 100 && c.green < 40 && c.blue < 40;
}

static bool is_green(color c)
{
    return c.green > 100 && c.red < 40 && c.blue < 40;
}

/* A red cube of three a side, with a green voxel at the back. */
static void open_cube(const char *attributes)
{
    uint8_t voxels[27][4];
    for (uint8_t i = 0; i < 27; i++)
        memcpy(voxels[i], (uint8_t[]){i % 3, i / 3 % 3, i / 9, i == 6 ? 2 : 1}, sizeof *voxels);
    vox_file *file = vox_start(200);
    vox_model(file, (uint32_t[]){3, 3, 3}, *voxels, 27);
    vox_transform(file, 0, 1, 0, attributes, "");
    vox_shape(file, 1, 0, "");
    vox_palette(file, (uint32_t[]){0xFF0000FF, 0xFF00FF00}, 2);
    start_editor(vox_write(file, "m.vox"), NULL);
    await_window(SAVED_VOX);
    await_share(find_canvas(), is_red, 0.02, 1);
}

static size_t count_saved(const char *path)
{
    return skerry_grid_count_voxels(open_grid(path, NULL));
}

static void voxels_are_added_in_a_colour_of_the_palette_and_saved_back(UNUSED_STATE)
{
    open_cube("");
    click("#00ff00");
    click("Add");
    click_control("", "GtkGLArea");
    await_words("28 voxels");
    click("Move");
    await_share(find_canvas(), is_green, 0.003, 0.05);
    await_window(CHANGED_VOX);
    xdotool("key ctrl+s");
    await_window(SAVED_VOX);
    assert_int_equal(count_saved("m.vox"), 28);
    xdotool("key ctrl+z");
    await_share(find_canvas(), is_green, 0, 0.0001);
    xdotool("key ctrl+y");
    close_window(SAVED_VOX);
}

static void a_model_is_recovered_and_asks_before_its_names_are_lost(UNUSED_STATE)
{
    open_cube("_name=crate");
    xdotool("key 3");
    await_words("*take off one layer*");
    click_control("", "GtkGLArea");
    await_file("skerry/recovery/*.skerry");
    kill_editor();
    start_editor(NULL, NULL);
    press_return_in("^Recover Unsaved Work");
    await_window(CHANGED_VOX);
    xdotool("key ctrl+s");
    await_words("*The names of objects*");
    assert_int_equal(count_saved("m.vox"), 27);
    click("Save as .vox");
    await_window(SAVED_VOX);
    assert_int_equal(count_saved("m.vox"), 26);
    close_window(SAVED_VOX);
}

RUN_TESTS(WINDOW_TEST(voxels_are_added_in_a_colour_of_the_palette_and_saved_back),
          WINDOW_TEST(a_model_is_recovered_and_asks_before_its_names_are_lost))
