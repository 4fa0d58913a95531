#include "worlds.h"

static double height(skerry_world *world, double x, double y)
{
    return height_of(skerry_world_get_grid(world), x, y);
}

static skerry_history *new_history(size_t max_bytes)
{
    skerry_history *history;
    assert_ok(skerry_history_create(max_bytes, &history, &error));
    return history;
}

static void any_run_of_edits_is_undone_and_redone_bit_for_bit(UNUSED_STATE)
{
    enum { STEPS = 14 };
    for (int round = 0; round < 5; round++) {
        skerry_world *world = world_of(rolling_heights(70, 37), 70, 37, 0);
        skerry_history *history = new_history(0);
        contents files[STEPS + 1] = {saved(world)};
        for (size_t done = 0; done < STEPS; done = skerry_history_get_info(history).undoable) {
            for (size_t dabs = 1 + random_below(6); dabs > 0; dabs--) {
                skerry_edit edit = random_edit(world, SKERRY_TOOL_LEVEL);
                /* A level that is not there is refused, and that must change nothing. */
                if (skerry_history_apply(history, world, &edit, NULL, &error) != SKERRY_OK)
                    assert_contains(error.message, "no level");
            }
            skerry_history_end_step(history);
            files[skerry_history_get_info(history).undoable] = saved(world);
            if (random_below(5) == 0)
                skerry_history_undo(history, world, NULL);
        }
        for (int step = STEPS; step > 0; assert_saves_as(world, files[--step]))
            require(skerry_history_undo(history, world, NULL));
        require(!skerry_history_undo(history, world, NULL) &&
                skerry_world_get_info(world).state == 0);
        for (int step = 0; step < STEPS; assert_saves_as(world, files[++step]))
            require(skerry_history_redo(history, world, NULL));
        skerry_history_free(history);
    }
}

static void a_change_holds_and_names_only_what_it_altered(UNUSED_STATE)
{
    skerry_world *world = world_of(test_memory(sizeof(float[200][200])), 200, 200, NAN);
    skerry_edit edit = stroke_of(SKERRY_TOOL_RAISE, 4, (double[]){80, 150, 0}, 1);
    skerry_change *first, *second;
    assert_ok(skerry_world_apply(world, &edit, &first, &error));
    skerry_region region = skerry_change_get_region(first);
    require(region.heights && !region.sculpting && skerry_world_get_info(world).highest == 1);
    assert_memory_equal(&region.samples, (&(skerry_box){{64, 32, 0}, {32, 32, 1}}),
                        sizeof(skerry_box));
    edit = stroke_of(SKERRY_TOOL_DIG, 2, (double[]){24, 8, -8}, 1);
    assert_ok(skerry_world_apply(world, &edit, &second, &error));
    region = skerry_change_get_region(second);
    require(region.sculpting && skerry_world_get_info(world).bricks == 1);
    assert_memory_equal(&region.samples, (&(skerry_box){{16, 184, 0}, {16, 16, 1}}),
                        sizeof(skerry_box));
    assert_fails(skerry_change_revert(first, world, &error), SKERRY_ERROR_ARGUMENT,
                 "later ones first");
    assert_ok(skerry_change_revert(second, world, &error));
    assert_ok(skerry_change_revert(first, world, &error));
    require(skerry_world_get_info(world).bricks == 0 && skerry_world_get_info(world).highest == 0);
    skerry_change_free(first);
    skerry_change_free(second);
}

static void the_history_forgets_its_oldest_steps(UNUSED_STATE)
{
    skerry_world *world = world_of(test_memory(sizeof(float[64][64])), 64, 64, NAN);
    skerry_history *history = new_history(15000);
    skerry_edit edit = stroke_of(SKERRY_TOOL_RAISE, 3, (double[]){10, 10, 0}, 1);
    for (int dab = 1; dab <= 30; dab++) {
        assert_ok(skerry_history_apply(history, world, &edit, NULL, &error));
        if (dab % 5 == 0)
            skerry_history_end_step(history);
    }
    require(skerry_history_get_info(history).undoable == 3 &&
            skerry_history_get_info(history).bytes <= 15000);
    while (skerry_history_undo(history, world, NULL))
        continue;
    assert_near(height(world, 10, 10), 15, 0);
    skerry_history_free(history);
}

static void height_brushes_fade_to_their_radius(UNUSED_STATE)
{
    skerry_world *world = world_of(test_memory(sizeof(float[21][31])), 31, 21, NAN);
    skerry_edit edit =
        stroke_of(SKERRY_TOOL_RAISE, 4, (double[]){5, 10, 0, 25, 10, 0, 5, 10, 0}, 3);
    edit.strength = 8;
    assert_ok(skerry_world_apply(world, &edit, NULL, &error));
    require(height(world, 15, 10) == 8 && height(world, 15, 12) == 4.5 &&
            height(world, 15, 14) == 0 && height(world, 29, 10) == 0);
    use_tool(world, SKERRY_TOOL_LOWER, 1, (double[]){8, 10, 0}, (double[]){8, 10, 0});
    use_tool(world, SKERRY_TOOL_FLATTEN, 1, (double[]){8, 10, 0}, (double[]){8, 18, 0});
    require(height(world, 8, 10) == 7 && height(world, 8, 17) == 7 && height(world, 9, 17) == 0);
    use_tool(world, SKERRY_TOOL_SMOOTH, 2, (double[]){8, 17, 0}, (double[]){8, 17, 0});
    require(height(world, 8, 17) < 4 && height(world, 9, 17) > 0.5 && height(world, 10, 17) == 0);
    use_tool(world, SKERRY_TOOL_ERODE, 4, (double[]){20, 10, 0}, (double[]){20, 10, 0});
    require(height(world, 20, 10) < 7.8 && height(world, 20, 12) < 4.5 &&
            height(world, 24, 10) == 8);
}

static void a_planet_takes_round_brushes_across_its_seam_and_poles(UNUSED_STATE)
{
    skerry_world *world = world_of(test_memory(sizeof(float[20][40])), 40, 20, NAN);
    skerry_edit edit = skerry_edit_defaults(SKERRY_TOOL_SETTINGS);
    edit.settings.planet = true;
    assert_ok(skerry_world_apply(world, &edit, NULL, &error));
    use_tool(world, SKERRY_TOOL_RAISE, 3, (double[]){0, 10, 0}, (double[]){0, 10, 0});
    assert_near(height(world, 39, 10), height(world, 1, 10), 1e-6);
    use_tool(world, SKERRY_TOOL_RAISE, 3, (double[]){10, 19, 0}, (double[]){10, 19, 0});
    require(height(world, 39, 10) > 0.5 && height(world, 30, 19) > 0.7 &&
            height(world, 30, 16) == 0);
}

static void a_slice_has_caves_and_materials_and_can_be_painted(UNUSED_STATE)
{
    skerry_world *world = hill_world();
    skerry_grid *level;
    skerry_slice_report report;
    use_tool(world, SKERRY_TOOL_DIG, 3, (double[]){0, 20, 8}, (double[]){40, 20, 8});
    skerry_edit edit = stroke_of(SKERRY_TOOL_PAINT, 3, (double[]){20, 20, 18}, 1);
    edit.material = "Snow";
    assert_ok(skerry_world_apply(world, &edit, NULL, &error));
    assert_ok(skerry_world_slice(world,
                                 &(skerry_slice_options){{20, 10}, {20, 40}, .pixel_size = 0.5},
                                 NULL, &level, &report, &error));
    size_t rows = skerry_grid_get_layout(keep_grid(level)).dims[1];
    require(skerry_grid_get_layout(level).dims[0] == 60 && rows == 52);
    assert_near(report.bottom, -1, 0.01);
    const double expected[][2] = {{-0.5, SKERRY_ROCK}, {4.7, SKERRY_ROCK},  {5.3, SKERRY_AIR},
                                  {10.7, SKERRY_AIR},  {11.3, SKERRY_ROCK}, {19.5, 2},
                                  {20.4, SKERRY_AIR}};
    for (size_t i = 0; i < SK_COUNT(expected); i++)
        assert_near(sample_of(level, 20, (size_t)((report.top - expected[i][0]) / 0.5), 0),
                    expected[i][1], 0);
    assert_ok(skerry_world_apply(
        world, &(skerry_edit){SKERRY_TOOL_LEVEL, .layer = "Gorge", .level = level}, NULL, &error));
    use_tool(world, SKERRY_TOOL_ERASE, 0.5, (double[]){0, 51.5, 0}, (double[]){9, 51.5, 0});
    skerry_grid *copy;
    assert_ok(skerry_world_copy_level(world, "gorge", &copy, &error));
    assert_int_equal(skerry_grid_count_solid(keep_grid(copy)), skerry_grid_count_solid(level) - 10);
    assert_fails(skerry_world_slice(world,
                                    &(skerry_slice_options){{50, 0}, {50, 9}, .pixel_size = 0},
                                    NULL, &level, NULL, &error),
                 SKERRY_ERROR_ARGUMENT, "misses the map");
}

static void a_script_applies_whole_or_not_at_all(UNUSED_STATE)
{
#define AFTER_A_DIG(stroke)                                                                        \
    "{\"sea_level\": 4, \"strokes\": [{\"tool\": \"dig\", \"radius\": 2, \"points\": [[20, 20, "   \
    "9]]}, " stroke "]}"
    const char *const cases[][2] = {
        {AFTER_A_DIG("{\"tool\": \"dug\"}"), "s.json: stroke 2: \"tool\" must be raise"},
        {AFTER_A_DIG("{\"tool\": \"fill\", \"radius\": 1, \"points\": [[1, 2]]}"), "[x, y, z]"},
        {AFTER_A_DIG("{\"tool\": \"raise\", \"radius\": 0, \"points\": [[1, 2]]}"),
         "stroke 2: a stroke's \"radius\""},
        {AFTER_A_DIG(
             "{\"tool\": \"smooth\", \"radius\": 1, \"strength\": 2, \"points\": [[1, 2]]}"),
         "from 0 to 1"},
        {AFTER_A_DIG("{\"tool\": \"erase\", \"radius\": 1, \"points\": [[1, 2]]}"), "no level"},
        {"{\"sealevel\": 4}", "unknown key \"sealevel\""}};
    skerry_world *world = hill_world();
    skerry_edit_report report;
    contents before = saved(world);
    for (size_t i = 0; i < SK_COUNT(cases); i++)
        assert_fails(
            skerry_world_run_script(world, write_text("s.json", cases[i][0]), NULL, NULL, &error),
            SKERRY_ERROR_INPUT, cases[i][1]);
    assert_fails(
        skerry_world_run_script(
            world,
            write_text(
                "s.json",
                AFTER_A_DIG("{\"tool\": \"dig\", \"radius\": 1e9, \"points\": [[1, 2, 3]]}")),
            NULL, NULL, &error),
        SKERRY_ERROR_LIMIT, "lower the \"radius\"");
    assert_saves_as(world, before);
    assert_ok(skerry_world_run_script(
        world,
        write_text("s.json",
                   AFTER_A_DIG("{\"TOOL\": \"Raise\", \"radius\": 1, \"points\": [[99, 2]]}")),
        NULL, &report, &error));
    require(report.strokes == 2 && skerry_world_get_info(world).settings.sea_level == 4);
    assert_contains(report.warnings.messages[0], "stroke 2 changed nothing");
}

static void a_stroke_that_misses_leaves_undone_sculpting_its_spacing(UNUSED_STATE)
{
    skerry_world *world = hill_world();
    skerry_history *history = new_history(0);
    skerry_edit stretch = {SKERRY_TOOL_SETTINGS, .settings = skerry_world_get_info(world).settings};
    skerry_edit dig = stroke_of(SKERRY_TOOL_DIG, 3, (double[]){20, 20, 8}, 1);
    stretch.settings.exaggeration = 4;
    assert_ok(skerry_history_apply(history, world, &stretch, NULL, &error));
    assert_ok(skerry_history_apply(history, world, &dig, NULL, &error));
    contents dug = saved(world);
    require(skerry_history_undo(history, world, NULL));
    dig.points = (double[]){900, 900, 8};
    assert_ok(skerry_history_apply(history, world, &dig, NULL, &error));
    require(skerry_history_redo(history, world, NULL));
    assert_saves_as(world, dug);
    skerry_history_free(history);
}

static void a_change_brings_its_bricks_back_at_their_own_spacing(UNUSED_STATE)
{
    skerry_world *world = hill_world();
    skerry_edit dig = stroke_of(SKERRY_TOOL_DIG, 3, (double[]){20, 20, 8}, 1);
    skerry_edit stretch = {SKERRY_TOOL_SETTINGS, .settings = {.exaggeration = 4}};
    skerry_change *first, *stretched, *second;
    assert_ok(skerry_world_apply(world, &dig, &first, &error));
    contents dug = saved(world);
    assert_ok(skerry_change_revert(first, world, &error));
    assert_ok(skerry_world_apply(world, &stretch, &stretched, &error));
    assert_ok(skerry_world_apply(world, &dig, &second, &error));
    skerry_change *const changes[] = {second, stretched, first};
    for (size_t i = 0; i < SK_COUNT(changes); i++) {
        assert_ok(skerry_change_revert(changes[i], world, &error));
        skerry_change_free(changes[i]);
    }
    assert_saves_as(world, dug);
}

static void a_fill_is_of_its_material_to_the_rim(UNUSED_STATE)
{
    skerry_world *world = hill_world();
    skerry_grid *level;
    skerry_slice_report report;
    skerry_edit fill = stroke_of(SKERRY_TOOL_FILL, 3, (double[]){10, 19, 30, 30, 22, 34}, 2);
    fill.material = "air";
    assert_fails(skerry_world_apply(world, &fill, NULL, &error), SKERRY_ERROR_ARGUMENT, "use dig");
    fill.material = "gold";
    assert_ok(skerry_world_apply(world, &fill, NULL, &error));
    assert_ok(skerry_world_slice(world,
                                 &(skerry_slice_options){{5, 18}, {35, 23}, .pixel_size = 0.2},
                                 NULL, &level, &report, &error));
    size_t counts[3] = {0}, width = skerry_grid_get_layout(keep_grid(level)).dims[0];
    for (size_t i = 0; i < width * (size_t)((report.top - 22) / 0.2); i++)
        counts[(size_t)sample_of(level, i % width, i / width, 0)]++;
    require(counts[SKERRY_ROCK] == 0 && counts[2] > 3000);
}

static void sculpting_that_cannot_show_gets_a_warning(UNUSED_STATE)
{
    skerry_edit_report report;
    const char *script =
        write_text("s.json", "{\"materials\": [], \"strokes\": ["
                             "{\"tool\": \"dig\", \"radius\": 4, \"points\": [[20, 20, 900]]},"
                             "{\"tool\": \"dig\", \"radius\": 0.1, \"points\": [[20, 20, 9]]}]}");
    assert_ok(skerry_world_run_script(hill_world(), script, NULL, &report, &error));
    assert_contains(report.warnings.messages[0], "stroke 1 lies above all the rock");
    assert_contains(report.warnings.messages[1], "stroke 2 may not show");
}

RUN_TESTS(TEST(a_stroke_that_misses_leaves_undone_sculpting_its_spacing),
          TEST(a_change_brings_its_bricks_back_at_their_own_spacing),
          TEST(a_fill_is_of_its_material_to_the_rim),
          TEST(sculpting_that_cannot_show_gets_a_warning),
          TEST(any_run_of_edits_is_undone_and_redone_bit_for_bit),
          TEST(a_change_holds_and_names_only_what_it_altered),
          TEST(the_history_forgets_its_oldest_steps), TEST(height_brushes_fade_to_their_radius),
          TEST(a_planet_takes_round_brushes_across_its_seam_and_poles),
          TEST(a_slice_has_caves_and_materials_and_can_be_painted),
          TEST(a_script_applies_whole_or_not_at_all))
