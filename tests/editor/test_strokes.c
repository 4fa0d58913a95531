/* However thin the brush and however quick the hand, a stroke is whole where it is seen. */
#include "document/sources.h"
#include "models.h"
#include "tools/trace.h"

enum { SIDE = 129, GROUND = 10 };

/* A line that meets the lattice at an awkward angle. */
static const double FROM[] = {8.3, 30.4, GROUND}, TO[] = {120.6, 47.1, GROUND};

/* Level ground, with a wall of that height from y = 58 to 60. */
static void load_plain(float wall)
{
    float(*heights)[SIDE] = test_memory(sizeof(float[SIDE][SIDE]));
    for (size_t row = 0; row < SIDE; row++)
        for (size_t x = 0; x < SIDE; x++)
            heights[row][x] = GROUND + (abs(SIDE - 1 - (int)row - 59) <= 1 ? wall : 0);
    skerry_world *world = world_of(heights[0], SIDE, SIDE, 0);
    skerry_edit edit = skerry_edit_defaults(SKERRY_TOOL_SETTINGS);
    edit.settings.exaggeration = 1;
    assert_ok(skerry_world_apply(world, &edit, NULL, &error));
    assert_ok(skerry_world_save(world, "plain.skerry", NULL, &error));
    load_file("plain.skerry");
    view_options_show(view_options, VIEW_SURFACE);
    g_object_set(toolbox, "disc-size", 0.2, "ball-size", 0.2, NULL);
}

/* From the south and 45° up, with a pixel to a cell. So level ground is seen at its own x and y. */
static bool pick(void *view, double x, double y, double point[3])
{
    (void)view;
    skerry_ray ray = {{x, y - 100, GROUND + 100}, {0, 110, -110}, NAN};
    skerry_ray_hit hit;
    if (!skerry_world_cast_ray(document->world, &ray, &hit))
        return false;
    memcpy(point, hit.point, sizeof hit.point);
    return true;
}

/* With one event for each place. */
static void sweep(const double *places, size_t count)
{
    document_begin_stroke(document);
    trace_pointer(toolbox, &(pointer_way){places, 1, .pick = pick});
    for (size_t i = 1; i < count; i++)
        trace_pointer(toolbox, &(pointer_way){places + 2 * (i - 1), 2, .pick = pick});
    document_end_stroke(document);
    settle();
}

static void sweep_line(const char *label)
{
    take_tool(label);
    sweep((double[]){FROM[0], FROM[1], TO[0], TO[1]}, 2);
}

static double line_at(double x)
{
    return FROM[1] + (TO[1] - FROM[1]) * (x - FROM[0]) / (TO[0] - FROM[0]);
}

/* How far the top of the rock lies above the level ground. */
static double rise_at(double x, double y)
{
    skerry_ray_hit hit;
    require(
        skerry_world_cast_ray(document->world, &(skerry_ray){{x, y, 99}, {0, 0, -99}, NAN}, &hit));
    return hit.point[2] - GROUND;
}

static skerry_range rises_along_line(void)
{
    skerry_range range = {INFINITY, .max = -INFINITY};
    for (int x = 12; x <= 116; x++) {
        range.min = fmin(range.min, rise_at(x, round(line_at(x))));
        range.max = fmax(range.max, rise_at(x, round(line_at(x))));
    }
    return range;
}

static void a_thin_ridge_is_even(UNUSED_STATE)
{
    load_plain(0);
    sweep_line("Raise");
    skerry_range rises = rises_along_line();
    require(rises.min > 0 && rises.min > 0.7 * rises.max);
}

static void a_wait_for_a_frame_leaves_no_bead(UNUSED_STATE)
{
    document_begin_stroke(document);
    toolbox_move(toolbox, (double[]){20, 20, 0}, false, false);
    uint64_t state_then = document->info.state;
    toolbox->stroke.tool->does->dwell(&toolbox->stroke);
    toolbox->stroke.tool->does->dwell(&toolbox->stroke);
    require(document->info.state == state_then);
    AWAIT(document->info.state != state_then);
}

static void thin_cover_has_no_gap(UNUSED_STATE)
{
    load_plain(0);
    sweep_line("Cover");
    skerry_map_options options = skerry_map_defaults();
    skerry_map_report report;
    options.kind = SKERRY_MAP_MATERIAL;
    assert_ok(skerry_map_export(skerry_world_get_grid(document->world), "m.png", &options, NULL,
                                &report, &error));
    skerry_grid *map = open_grid("m.png", NULL);
    for (size_t x = 10; x <= 119; x++) {
        size_t row = SIDE - 1 - (size_t)lround(line_at((double)x));
        assert_string_equal(report.materials[(size_t)sample_of(map, x, row, 0)], "sand");
    }
}

static void a_thin_trench_and_a_thin_wall_are_whole(UNUSED_STATE)
{
    load_plain(0);
    sweep_line("Dig");
    require(rises_along_line().max < -0.4 && rises_along_line().min > -1.2);
    document_undo(document);
    sweep_line("Fill");
    require(rises_along_line().min > 0.4 && rises_along_line().max < 1.2);
}

static void a_slow_ball_neither_burrows_nor_climbs(UNUSED_STATE)
{
    double places[113][2];
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        places[i][0] = FROM[0] + (double)i;
        places[i][1] = line_at(places[i][0]);
    }
    load_plain(0);
    g_object_set(toolbox, "ball-size", 3.0, NULL);
    take_tool("Dig");
    sweep(places[0], G_N_ELEMENTS(places));
    require(rises_along_line().max < -2.5 && rises_along_line().min > -3.5);
    document_undo(document);
    take_tool("Fill");
    sweep(places[0], G_N_ELEMENTS(places));
    require(rises_along_line().min > 2.5 && rises_along_line().max < 3.5);
}

static const char *const RAISERS[] = {"Raise", "Fill"};

static void a_brush_is_lifted_beside_the_world(UNUSED_STATE)
{
    load_plain(0);
    for (size_t i = 0; i < G_N_ELEMENTS(RAISERS); i++, document_undo(document)) {
        take_tool(RAISERS[i]);
        sweep((double[]){100, 20, 200, 20, 200, 40, 100, 40}, 4);
        for (int x = 102; x < SIDE - 1; x++)
            require(rise_at(x, 20) > 0.01 && rise_at(x, 40) > 0.01 && fabs(rise_at(x, 30)) < 1e-3);
    }
}

static void a_line_goes_on_behind_a_low_skyline(UNUSED_STATE)
{
    load_plain(10);
    for (size_t i = 0; i < G_N_ELEMENTS(RAISERS); i++, document_undo(document)) {
        take_tool(RAISERS[i]);
        sweep((double[]){64, 20, 64, 120}, 2);
        /* On the ground, and not through the air from the wall's top. */
        for (int y = 20; y < 120; y++)
            require(abs(y - 59) < 4 || (rise_at(64, y) > 0.01 && rise_at(64, y) < 2.5));
    }
}

static void a_line_skips_all_that_a_high_skyline_hides(UNUSED_STATE)
{
    load_plain(40);
    for (size_t i = 0; i < G_N_ELEMENTS(RAISERS); i++, document_undo(document)) {
        take_tool(RAISERS[i]);
        sweep((double[]){64, 20, 64, 120}, 2);
        for (int y = 20; y < 120; y++) {
            if (y < 56 || y > 102)
                require(rise_at(64, y) > 0.01);
            else if (y > 63 && y < 97)
                assert_near(rise_at(64, y), 0, 1e-3);
        }
    }
}

static void drag_across_level(const char *label)
{
    take_tool(label);
    document_begin_stroke(document);
    toolbox_move(toolbox, FROM, false, false);
    toolbox_move(toolbox, TO, false, false);
    document_end_stroke(document);
}

static void assert_line_is(double material)
{
    skerry_grid *terrain = keep_grid(player_copy_terrain(player));
    for (size_t x = 9; x < 120; x++)
        require(sample_of(terrain, x, (size_t)line_at((double)x + 0.5), 0) == material);
}

static void thin_lines_on_a_level_are_whole(UNUSED_STATE)
{
    add_blank(levels);
    settle();
    g_object_set(toolbox, "pixel-size", 0.2, NULL);
    drag_across_level("Paint");
    assert_line_is(SKERRY_ROCK);
    g_object_set(toolbox, "pixel-size", 200.0, NULL);
    drag_across_level("Paint");
    player_switch_mode(player);
    AWAIT(player->is_loaded);
    player_toggle_pause(player);
    g_object_set(toolbox, "pixel-size", 0.2, NULL);
    assert_line_is(SKERRY_ROCK);
    drag_across_level("Carve");
    assert_line_is(SKERRY_AIR);
}

RUN_TESTS(MODEL_TEST(a_thin_ridge_is_even), MODEL_TEST(a_wait_for_a_frame_leaves_no_bead),
          MODEL_TEST(thin_cover_has_no_gap), MODEL_TEST(a_thin_trench_and_a_thin_wall_are_whole),
          MODEL_TEST(a_slow_ball_neither_burrows_nor_climbs),
          MODEL_TEST(a_brush_is_lifted_beside_the_world),
          MODEL_TEST(a_line_goes_on_behind_a_low_skyline),
          MODEL_TEST(a_line_skips_all_that_a_high_skyline_hides),
          MODEL_TEST(thin_lines_on_a_level_are_whole))
