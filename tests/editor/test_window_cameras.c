/* The view bar: walking, the clipping plane and pictures; and sculpting a planet. */
#include "steps.h"

static const char HINT[] = "W A S D walk*";

static screen_box part_of_canvas(double x, double y, double width, double height)
{
    screen_box all = find_canvas();
    return (screen_box){all.x + (int)(x * all.width), all.y + (int)(y * all.height),
                        (int)(width * all.width), (int)(height * all.height)};
}

static void show_surface(void)
{
    click("Surface");
    await_share(part_of_canvas(0.45, 0.45, 0.1, 0.1), is_ground, 0.9, 1);
}

static void a_walk_leads_out_to_sea_and_escape_returns(UNUSED_STATE)
{
    start_on_hill(NULL);
    show_surface();
    screen_box middle = part_of_canvas(0.45, 0.45, 0.1, 0.1), all = find_canvas();
    click("Walk on the ground*");
    await_words(HINT);
    await_share(all, is_ground, 0.1, 0.9);
    xdotool("keydown w");
    await_share(all, is_ground, 0, 0.03);
    xdotool("keyup w key Escape");
    await_no_words(HINT);
    await_share(middle, is_ground, 0.9, 1);
    close_window(CLEAN);
}

static bool has_text(const void *text)
{
    return strcmp(read_control("Level", "GtkText"), text) == 0;
}

static void the_keys_that_fly_can_be_typed_in_a_field(UNUSED_STATE)
{
    start_on_hill(NULL);
    show_surface();
    click("Fly freely*");
    click_control("Level", "GtkText");
    screen_box all = find_canvas();
    xdotool("mousemove %d %d key ctrl+a type 2e0wasd", all.x + 50, all.y + 50);
    await(has_text, "2e0wasd", "the typed text");
}

static bool is_stone(color c)
{
    return c.red > c.green + 4 && c.green > c.blue;
}

static bool is_rock_at(skerry_world *world, double x, double y, double z)
{
    skerry_ray_hit hit;
    return skerry_world_cast_ray(world, &(skerry_ray){{x, y, z}, {0, 0, 0}, NAN}, &hit);
}

static void digging_in_the_cut_hollows_the_hill_from_within(UNUSED_STATE)
{
    start_on_hill(NULL);
    show_surface();
    click("Clipping Plane");
    click("Y");
    xdotool("key Escape");
    await_no_words("Keep the other side");
    await_share(part_of_canvas(0.45, 0.45, 0.1, 0.1), is_stone, 0.9, 1);
    xdotool("key 7");
    drag_in(find_canvas(), 0.5, 0.5, 0.5, 0.5);
    await_window(MODIFIED);
    save();
    skerry_world *world = open_world("w.skerry");
    require(!is_rock_at(world, 20, 20, 5));
    require(is_rock_at(world, 20, 20, 17) && is_rock_at(world, 20, 10, 6));
    close_window(CLEAN);
}

static contents picture_of_view(const char *view)
{
    click(view);
    screen_box all = find_canvas();
    xdotool("mousemove %d %d key F12", all.x + all.width / 2, all.y + all.height / 2);
    await_chooser("^Save Picture$");
    press_return_in("^Save Picture$");
    await_file("w_view.png");
    await_window(CLEAN);
    skerry_grid *picture;
    skerry_open_options options = skerry_open_defaults();
    options.as_level = true;
    assert_ok(skerry_grid_open("w_view.png", &options, NULL, &picture, &error));
    skerry_layout layout = skerry_grid_get_layout(picture);
    require(layout.dims[0] == (size_t)all.width && layout.dims[1] == (size_t)all.height);
    skerry_grid_free(picture);
    contents bytes = read_file("w_view.png");
    require(remove("w_view.png") == 0);
    return bytes;
}

static bool are_equal(contents a, contents b)
{
    return a.size == b.size && memcmp(a.bytes, b.bytes, a.size) == 0;
}

static void each_view_saves_a_picture_with_no_brush_in_it(UNUSED_STATE)
{
    start_on_hill(NULL);
    contents with_brush = picture_of_view("Map");
    click("Move");
    require(are_equal(with_brush, picture_of_view("Map")));
    contents surface = picture_of_view("Surface");
    require(!are_equal(surface, with_brush) && !are_equal(surface, picture_of_view("Physics")));
    close_window(CLEAN);
}

static void a_pit_in_a_planet_is_shown_and_undone(UNUSED_STATE)
{
    enum { ROWS = 48, COLUMNS = 2 * ROWS };
    float *heights = test_memory(sizeof(float[ROWS][COLUMNS]));
    heights[0] = 5;
    assert_ok(
        skerry_world_save(planet_of(heights, COLUMNS, ROWS, 100, NAN), "w.skerry", NULL, &error));
    start_editor("w.skerry", NULL);
    await_window(CLEAN);
    show_surface();
    screen_box middle = part_of_canvas(0.48, 0.48, 0.04, 0.04);
    await_share(middle, is_stone, 0, 0.1);
    xdotool("key 7");
    drag_in(find_canvas(), 0.5, 0.5, 0.5, 0.5);
    await_share(middle, is_stone, 0.8, 1);
    save();
    require(info_of("w.skerry").bricks > 0);
    xdotool("key ctrl+z");
    await_share(middle, is_stone, 0, 0.1);
}

RUN_TESTS(WINDOW_TEST(a_walk_leads_out_to_sea_and_escape_returns),
          WINDOW_TEST(the_keys_that_fly_can_be_typed_in_a_field),
          WINDOW_TEST(digging_in_the_cut_hollows_the_hill_from_within),
          WINDOW_TEST(each_view_saves_a_picture_with_no_brush_in_it),
          WINDOW_TEST(a_pit_in_a_planet_is_shown_and_undone))
