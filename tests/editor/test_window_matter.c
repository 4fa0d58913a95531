/* What the Physics view shows of loose matter. */
#include "steps.h"

static bool is_deep_water(color c)
{
    return c.red < 75 && c.blue > c.red + 60 && c.blue < 175;
}

static bool is_lava(color c)
{
    return c.red > 230 && c.green < 160 && c.blue < 70;
}

/* Between shares of the canvas's width, which the sample all but fills. */
static screen_box band(double left, double right)
{
    screen_box box = find_canvas();
    return (screen_box){box.x + (int)(left * box.width), box.y, (int)((right - left) * box.width),
                        box.height};
}

static void the_sample_shows_its_water_and_lava_in_play_and_in_edit(UNUSED_STATE)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/data/dam.skerry", getenv("SKERRY_SOURCE"));
    start_editor(path, NULL);
    await_window("^dam.skerry .* Skerry");
    await_log("playing");
    await_share(band(0.25, 0.38), is_deep_water, 0.04, 0.2);
    await_share(band(0.86, 0.92), is_lava, 0.02, 0.3);
    /* Lava runs down the volcano's side only in play. */
    await_share(band(0.76, 0.83), is_lava, 0.001, 0.1);
    click("Edit");
    await_share(band(0.76, 0.82), is_lava, 0, 0);
    await_share(band(0.25, 0.38), is_deep_water, 0.04, 0.2);
    click("Erase");
    drag_in(find_canvas(), 0.3, 0.55, 0.3, 0.6);
    await_share(band(0.299, 0.302), is_deep_water, 0, 0.045);
    kill_editor();
}

RUN_TESTS(WINDOW_TEST(the_sample_shows_its_water_and_lava_in_play_and_in_edit))
