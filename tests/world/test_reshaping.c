/* Cropping and resampling a world, and giving it the result as an edit. */
#include "faults.h"
#include "world/landscape.h"
#include "worlds.h"

/* The hill, with a tunnel from west to east, a patch of sand and a level. */
static skerry_world *worked_hill(void)
{
    skerry_world *world = hill_world();
    skerry_grid *level;
    skerry_edit sand = stroke_of(SKERRY_TOOL_COVER, 4, (double[]){24, 14, 0}, 1);
    sand.material = "sand";
    assert_ok(skerry_world_apply(world, &sand, NULL, &error));
    use_tool(world, SKERRY_TOOL_DIG, 3, (double[]){5, 22, 7}, (double[]){35, 22, 7});
    assert_ok(
        skerry_level_create(&(skerry_level_contents){.width = 4, .height = 4}, &level, &error));
    skerry_edit store = {SKERRY_TOOL_LEVEL, .layer = "a", .level = keep_grid(level)};
    assert_ok(skerry_world_apply(world, &store, NULL, &error));
    return world;
}

static skerry_world *part_of(const skerry_world *world, skerry_box crop, size_t samples)
{
    skerry_world *part;
    skerry_open_options options = skerry_open_defaults();
    options.crop = crop;
    options.resample[0] = samples;
    assert_ok(skerry_world_copy_part(world, &options, NULL, &part, &error));
    return keep_world(part);
}

static unsigned paint_at(const skerry_world *world, size_t column, size_t row)
{
    sk_cover_paint paint =
        sk_world_paint(world)[row * sk_world_samples(world)->layout.dims[0] + column];
    return (unsigned)paint.coats[0].weight + paint.coats[1].weight;
}

/* From the tunnel's axis, down to its floor. */
static double floor_under(const skerry_world *world, double x, double y)
{
    skerry_ray_hit hit;
    require(skerry_world_cast_ray(world, &(skerry_ray){{x, y, 7}, {0, 0, -7}, NAN}, &hit));
    return hit.point[2];
}

static void a_crop_copies_heights_paint_and_sculpting_exactly(UNUSED_STATE)
{
    /* Rows 3 to 32 from the north are rows 8 to 37 from the south. */
    skerry_world *world = worked_hill(), *part = part_of(world, (skerry_box){{7, 3}, {25, 30}}, 0);
    const sk_sculpt *old = sk_world_sculpting(world), *new = sk_world_sculpting(part);
    for (size_t y = 0; y < 30; y++) {
        for (size_t x = 0; x < 25; x++) {
            require(sample_of(skerry_world_get_grid(part), x, y, 0) ==
                    sample_of(skerry_world_get_grid(world), x + 7, y + 3, 0));
            assert_int_equal(paint_at(part, x, y), paint_at(world, x + 7, y + 3));
            for (int z = -8; z < 24; z++)
                require(sk_stack_sample(sk_stack_at(new, x, y), x, y, z).keep ==
                        sk_stack_sample(sk_stack_at(old, x + 7, y + 8), x + 7, y + 8, z).keep);
        }
    }
    assert_int_equal(paint_at(part, 17, 23), 255);
    assert_near(floor_under(part, 13, 14), 4, 0.1);
    require(skerry_world_get_info(part).settings.sea_level == 1);
    assert_string_equal(skerry_world_level_name(part, 0), "a");
}

static void resampling_leaves_paint_and_caves_where_they_are(UNUSED_STATE)
{
    skerry_world *world = worked_hill(), *finer = part_of(world, (skerry_box){0}, 81),
                 *coarser = part_of(world, (skerry_box){0}, 21);
    assert_near(floor_under(finer, 20, 22), 4, 0.1);
    assert_near(floor_under(coarser, 20, 22), 4, 0.3);
    require(paint_at(finer, 48, 52) == 255 && paint_at(finer, 48, 40) == 0);
    require(paint_at(coarser, 12, 13) > 240 && paint_at(coarser, 12, 9) == 0);
}

static void a_part_across_the_seam_takes_its_paint_along(UNUSED_STATE)
{
    skerry_world *world = open_world(write_text("globe.asc", "ncols 4\nnrows 2\nxllcorner -180\n"
                                                             "yllcorner -90\ncellsize 90\n"
                                                             "1 2 3 4\n5 6 7 8\n")),
                 *part;
    skerry_edit sand = stroke_of(SKERRY_TOOL_COVER, 1e6, (double[]){0, 0, 0}, 1);
    sand.material = "sand";
    assert_ok(skerry_world_apply(world, &sand, NULL, &error));
    skerry_open_options options = skerry_open_defaults();
    options.has_bounds = true;
    memcpy(options.bounds, (double[]){100, -90, -100, 90}, sizeof options.bounds);
    assert_ok(skerry_world_copy_part(world, &options, NULL, &part, &error));
    require(sample_of(skerry_world_get_grid(keep_world(part)), 1, 1, 0) == 5);
    require(paint_at(part, 1, 1) == 255 && paint_at(part, 0, 1) == 0);
}

static void one_step_may_edit_before_and_after_a_crop(UNUSED_STATE)
{
    skerry_world *world = worked_hill();
    skerry_history *history;
    skerry_region region;
    contents before = saved(world);
    skerry_edit raise = stroke_of(SKERRY_TOOL_RAISE, 30, (double[]){35, 5, 0}, 1),
                dig = stroke_of(SKERRY_TOOL_DIG, 3, (double[]){8, 8, 5}, 1);
    assert_ok(skerry_history_create(0, &history, &error));
    for (int pass = 0; pass < 2; pass++) {
        assert_ok(skerry_history_apply(history, world, &raise, NULL, &error));
        assert_ok(skerry_history_apply(history, world, &dig, NULL, &error));
        skerry_edit crop = {SKERRY_TOOL_REPLACE,
                            .source = part_of(world, (skerry_box){{0}, {20, 18}}, 0)};
        assert_ok(skerry_history_apply(history, world, &crop, &region, &error));
        require(region.heights && region.resized == (pass == 0));
    }
    contents after = saved(world);
    double highest = skerry_world_get_info(world).highest;
    require(skerry_history_undo(history, world, &region) && region.resized);
    assert_saves_as(world, before);
    assert_near(skerry_world_get_info(world).highest, skerry_world_get_info(hill_world()).highest,
                0);
    require(skerry_history_redo(history, world, NULL));
    assert_saves_as(world, after);
    require(skerry_world_get_info(world).highest == highest);
    skerry_history_free(history);
}

static void a_script_and_the_options_for_opening_take_the_same_part(UNUSED_STATE)
{
    skerry_world *world = worked_hill();
    skerry_open_options options = skerry_open_defaults();
    options.crop = (skerry_box){{7, 3}, {25, 30}};
    options.resample[0] = 59;
    assert_ok(skerry_world_save(world, "whole.skerry", NULL, &error));
    write_text("s.json", "{\"crop\": \"7:31,3:32\", \"resample\": 59}");
    assert_ok(skerry_world_run_script(world, "s.json", NULL, NULL, &error));
    assert_int_equal(sk_world_samples(world)->layout.dims[0], 49);
    assert_saves_as(skerry_grid_get_world(open_grid("whole.skerry", &options)), saved(world));
    assert_fails(
        skerry_world_run_script(world, write_text("s.json", "{\"crop\": 3}"), NULL, NULL, &error),
        SKERRY_ERROR_INPUT, "\"crop\" must be");
}

static void what_cannot_be_carried_is_refused(UNUSED_STATE)
{
    skerry_world *ball = ball_world(), *part;
    skerry_open_options options = skerry_open_defaults();
    options.resample[0] = 9;
    use_tool(ball, SKERRY_TOOL_DIG, 3, (double[]){16, 16, 26}, (double[]){16, 16, 26});
    assert_fails(skerry_world_copy_part(ball, &options, NULL, &part, &error), SKERRY_ERROR_ARGUMENT,
                 "sculpted volume");
    skerry_edit edit = {SKERRY_TOOL_REPLACE, .source = worked_hill()};
    assert_fails(skerry_world_apply(hill_world(), &edit, NULL, &error), SKERRY_ERROR_ARGUMENT,
                 "materials that the world lacks");
}

static void running_out_of_memory_leaves_the_world_as_it_was(UNUSED_STATE)
{
    skerry_world *world = worked_hill();
    contents before = saved(world);
    skerry_open_options options = skerry_open_defaults();
    options.resample[0] = 11;
    for (long position = 1;; position++) {
        skerry_world *part;
        fail_allocation(position);
        skerry_status status =
            skerry_world_copy_part(world, &options, &(skerry_job){.threads = 1}, &part, &error);
        if (status == SKERRY_OK)
            status = skerry_world_apply(world, &(skerry_edit){SKERRY_TOOL_REPLACE, .source = part},
                                        NULL, &error);
        skerry_world_free(part);
        if (!stop_failing())
            break;
        require(status == SKERRY_ERROR_MEMORY);
        assert_saves_as(world, before);
    }
    assert_int_equal(sk_world_samples(world)->layout.dims[0], 11);
}

RUN_TESTS(TEST(a_crop_copies_heights_paint_and_sculpting_exactly),
          TEST(resampling_leaves_paint_and_caves_where_they_are),
          TEST(a_part_across_the_seam_takes_its_paint_along),
          TEST(one_step_may_edit_before_and_after_a_crop),
          TEST(a_script_and_the_options_for_opening_take_the_same_part),
          TEST(what_cannot_be_carried_is_refused),
          TEST(running_out_of_memory_leaves_the_world_as_it_was))
