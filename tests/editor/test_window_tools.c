/* The tool panel, its swatches and the previews, in the real window. */
#include "steps.h"

static bool is_orange(color c)
{
    return c.red > c.green + 50 && c.red > c.blue + 100;
}

static screen_box middle_of_canvas(void)
{
    screen_box canvas = find_canvas();
    return (screen_box){canvas.x + canvas.width / 2 - 10, canvas.y + canvas.height / 2 - 10, 20,
                        20};
}

static void ones_own_material_is_previewed_and_painted(UNUSED_STATE)
{
    start_on_hill(NULL);
    screen_box middle = middle_of_canvas();
    click("Cover");
    click("none");
    click("Add a material");
    enter_text("The material’s name", "Sand");
    await_words("That name is taken.");
    drag_in(find_control("", "GtkColorPlane"), 0.98, 0.02, 0.98, 0.02);
    enter_text("The material’s name", "clay");
    await_words("clay");
    xdotool("mousemove %d %d", middle.x + 10, middle.y + 10);
    await_share(middle, is_orange, 0.9, 1);
    click("snow");
    await_share(middle, is_orange, 0, 0);
    click("clay");
    drag_in(find_canvas(), 0.3, 0.5, 0.7, 0.5);
    await_share(middle, is_orange, 0.9, 1);
    save();
    size_t count;
    const skerry_material *own = skerry_world_get_materials(open_world("w.skerry"), &count);
    assert_string_equal(own[count - 1].name, "clay");
    require(own[count - 1].color[0] > 235 && own[count - 1].color[2] < 20);
    close_window(CLEAN);
}

static void a_stamp_is_chosen_and_a_path_is_laid_with_enter(UNUSED_STATE)
{
    start_on_hill(NULL);
    screen_box canvas = find_canvas();
    click("Stamp");
    click("crater");
    drag_in(canvas, 0.5, 0.5, 0.5, 0.5);
    await_window(MODIFIED);
    save();
    double top = sample_of(skerry_world_get_grid(open_world("w.skerry")), 20, 20, 0);
    require(top < 20 && top > 10);
    click("More");
    click("Path");
    await_words("Lay");
    drag_in(canvas, 0.2, 0.5, 0.2, 0.5);
    drag_in(canvas, 0.8, 0.5, 0.8, 0.5);
    xdotool("key Return");
    await_window(MODIFIED);
    save();
    require(sample_of(skerry_world_get_grid(open_world("w.skerry")), 20, 20, 0) < 8);
    close_window(CLEAN);
}

static void tab_passes_the_swatches_without_choosing_one(UNUSED_STATE)
{
    start_on_hill(NULL);
    click("Stamp");
    click("crater");
    xdotool("key shift+Tab Tab Tab");
    drag_in(find_canvas(), 0.5, 0.5, 0.5, 0.5);
    await_window(MODIFIED);
    save();
    require(sample_of(skerry_world_get_grid(open_world("w.skerry")), 20, 20, 0) < 20);
    close_window(CLEAN);
}

RUN_TESTS(WINDOW_TEST(ones_own_material_is_previewed_and_painted),
          WINDOW_TEST(tab_passes_the_swatches_without_choosing_one),
          WINDOW_TEST(a_stamp_is_chosen_and_a_path_is_laid_with_enter))
