/* What the Map shows, by its pixels. */
#include "steps.h"

static bool is_snow(color c)
{
    return c.red > 225 && c.green > 225 && c.blue > 225;
}

static bool is_cave(color c)
{
    return c.red > c.green + 10 && c.blue > c.green + 10;
}

/* A square round a place, as shares of the canvas. */
static screen_box round_place(double x, double y)
{
    screen_box canvas = find_canvas();
    return (screen_box){canvas.x + (int)(x * canvas.width) - 10,
                        canvas.y + (int)(y * canvas.height) - 10, 20, 20};
}

static void open_after(skerry_world *world, const char *script)
{
    assert_ok(skerry_world_run_script(world, write_text("s.json", script), NULL, NULL, &error));
    assert_ok(skerry_world_save(world, "w.skerry", NULL, &error));
    start_editor("w.skerry", NULL);
    await_window(CLEAN);
}

static void a_lake_shows_and_is_named_under_the_pointer(UNUSED_STATE)
{
    open_after(hill_world(), "{\"lakes\": true, \"strokes\": [{\"tool\": \"lower\", \"radius\": 6, "
                             "\"strength\": 12, \"points\": [[20, 20]]}]}");
    screen_box middle = round_place(0.5, 0.5);
    await_share(middle, is_sea, 1, 1);
    await_share(round_place(0.5, 0.7), is_ground, 1, 1);
    xdotool("mousemove %d %d", middle.x, middle.y);
    await_words("x *height *lake");
    close_window(CLEAN);
}

static void paint_shows_and_caves_do_on_request(UNUSED_STATE)
{
    skerry_world *world = hill_world();
    use_tool(world, SKERRY_TOOL_DIG, 3, (double[]){20, 16, 5}, (double[]){20, 17, 5});
    open_after(world, "{\"strokes\": [{\"tool\": \"cover\", \"material\": \"snow\", \"radius\": 4, "
                      "\"points\": [[20, 25]]}]}");
    screen_box cave = round_place(0.5, 0.58);
    await_share(round_place(0.5, 0.38), is_snow, 0.9, 1);
    await_share(cave, is_cave, 0, 0);
    click("Show on the Map");
    click("Caves");
    await_share(cave, is_cave, 0.1, 1);
    xdotool("key Escape");
    await_no_words("Caves");
    close_window(CLEAN);
}

RUN_TESTS(WINDOW_TEST(a_lake_shows_and_is_named_under_the_pointer),
          WINDOW_TEST(paint_shows_and_caves_do_on_request))
