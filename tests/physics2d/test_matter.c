#include "loose.h"

static uint64_t revision_of(const skerry_pixels *pixels)
{
    return skerry_pixels_get_state(pixels).revision;
}

static void water_finds_its_level_and_rests(UNUSED_STATE)
{
    basin b = new_basin(300, 90, 80);
    pour_box(b, WATER, 0, 0, 50, 60);
    uint64_t terrain = revision_of(b.pixels),
             ground = revision_of(skerry_matter_get_ground(b.matter));
    come_to_rest(b, 600);
    assert_int_equal(count_in(b, WATER, 0, 70, 300, 10), 3000);
    assert_int_equal(revision_of(b.pixels), terrain);
    assert_int_equal(revision_of(skerry_matter_get_ground(b.matter)), ground);
    step_basin(b, 1);
    assert_int_equal(skerry_matter_get_info(b.matter).moving, 0);
    free_basin(b);
}

static void a_fall_gathers_speed(UNUSED_STATE)
{
    basin b = new_basin(8, 400, 400);
    pour_box(b, SAND, 4, 0, 1, 1);
    step_basin(b, 60);
    /* Half of 320 pixels in a second, and up to a cell more for each step. */
    assert_int_equal(count_in(b, SAND, 4, 150, 1, 80), 1);
    free_basin(b);
}

static void water_climbs_the_far_side_of_a_bend(UNUSED_STATE)
{
    skerry_pixels *pixels = blank_level(120, 100, 64);
    fill_box(pixels, 10, 0, 100, 96, SKERRY_ROCK);
    basin b = basin_of(pixels, 1);
    pour_box(b, WATER, 0, 0, 10, 96);
    come_to_rest(b, 900);
    /* 400 of the 960 cells lie in the bend. */
    assert_int_equal(depth_at(b, WATER, 5), 28);
    assert_int_equal(depth_at(b, WATER, 115), 28);
    free_basin(b);
}

static int steps_to_drain_through(int hole)
{
    basin b = new_basin(256, 80, 80);
    fill_box(b.pixels, 120, 0, 16, 80 - hole, SKERRY_ROCK);
    pour_box(b, WATER, 0, 20, 120, 60);
    int steps = come_to_rest(b, 6000);
    assert_near(depth_at(b, WATER, 60), depth_at(b, WATER, 200), 1);
    free_basin(b);
    return steps;
}

static void a_small_hole_drains_more_slowly(UNUSED_STATE)
{
    require(steps_to_drain_through(2) > 3 * steps_to_drain_through(12));
}

static void nothing_leaks_through_a_slanting_wall_of_single_pixels(UNUSED_STATE)
{
    basin b = new_basin(64, 64, 64);
    for (int i = 0; i < 64; i++)
        fill_box(b.pixels, i, i, 1, 1, SKERRY_ROCK);
    pour_box(b, WATER, 34, 0, 30, 20);
    pour_box(b, SAND, 22, 0, 10, 20);
    step_basin(b, 40);
    assert_ok(skerry_matter_blast(b.matter, 55, 45, 6, 150, &error));
    come_to_rest(b, 900);
    for (int y = 0; y < 64; y++)
        assert_int_equal(count_in(b, SKERRY_AIR, 0, y, y, 1), y);
    free_basin(b);
}

static void sand_heaps_and_is_then_ground(UNUSED_STATE)
{
    basin b = new_basin(256, 110, 100);
    for (int i = 0; i < 200; i++) {
        pour_box(b, SAND, 125, 0, 6, 2);
        step_basin(b, 1);
    }
    come_to_rest(b, 600);
    int peak = depth_at(b, SAND, 128), all = count_in(b, SAND, 0, 0, 256, 100);
    assert_near(atan2(peak * peak, all) * 180 / M_PI, 35, 6);
    assert_near(count_in(b, SAND, 0, 0, 128, 100), all / 2.0, all / 20.0);
    const skerry_pixels *ground = skerry_matter_get_ground(b.matter);
    assert_int_equal(skerry_pixels_get_state(ground).solid, 2560 + all);
    assert_int_equal(skerry_pixels_get_state(b.pixels).solid, 2560);
    size_t removed;
    assert_ok(skerry_matter_remove(b.matter, skerry_brush_circle(128, 90, 5), &removed, &error));
    require(removed == 80 && !skerry_pixels_is_solid(ground, 128, 90));
    free_basin(b);
}

static void the_denser_sinks(UNUSED_STATE)
{
    basin b = new_basin(40, 60, 60);
    pour_box(b, OIL, 0, 50, 40, 10);
    pour_box(b, WATER, 0, 30, 20, 20);
    come_to_rest(b, 900);
    assert_int_equal(count_in(b, OIL, 0, 40, 40, 10), 400);
    assert_int_equal(count_in(b, WATER, 0, 50, 40, 10), 400);
    pour_box(b, SAND, 0, 0, 40, 8);
    come_to_rest(b, 900);
    assert_int_equal(count_in(b, SAND, 0, 48, 40, 12), 320);
    free_basin(b);
}

static void lava_and_water_give_rock(UNUSED_STATE)
{
    basin b = new_basin(40, 60, 60);
    pour_box(b, WATER, 0, 50, 40, 10);
    pour_box(b, LAVA, 20, 40, 5, 1);
    come_to_rest(b, 300);
    assert_int_equal(skerry_matter_get_info(b.matter).deposited, 5);
    assert_int_equal(skerry_pixels_get_state(b.pixels).solid, 5);
    assert_int_equal(skerry_matter_get_ledger(b.matter, LAVA).reacted, 5);
    assert_int_equal(skerry_matter_get_ledger(b.matter, WATER).present, 395);
    free_basin(b);
}

static void a_reaction_may_eat_rock_and_give_loose_matter(UNUSED_STATE)
{
    basin b = new_basin(20, 30, 20);
    skerry_matter_free(b.matter);
    skerry_reaction reaction = {{"rock", "oil"}, {"loose_sand", "steam"}};
    skerry_matter_options options = {320, &reaction, 1};
    assert_fails(skerry_matter_create(b.pixels, &options, NULL, &b.matter, &error),
                 SKERRY_ERROR_ARGUMENT, "no material \"steam\"");
    reaction.gives[1] = "air";
    assert_ok(skerry_matter_create(b.pixels, &options, NULL, &b.matter, &error));
    pour_box(b, OIL, 0, 10, 20, 3);
    come_to_rest(b, 300);
    assert_int_equal(skerry_matter_get_info(b.matter).carved, 20);
    assert_int_equal(skerry_matter_get_ledger(b.matter, SAND).reacted, -20);
    assert_int_equal(skerry_pixels_get_state(b.pixels).solid, 180);
    free_basin(b);
}

static void loose_pixels_are_taken_out_of_the_terrain(UNUSED_STATE)
{
    basin b = new_basin(20, 20, 20);
    skerry_matter_free(b.matter);
    fill_box(b.pixels, 0, 15, 20, 5, WATER);
    assert_ok(skerry_matter_create(b.pixels, NULL, NULL, &b.matter, &error));
    fill_box(b.pixels, 0, 14, 20, 2, WATER);
    come_to_rest(b, 100);
    skerry_matter_ledger water = skerry_matter_get_ledger(b.matter, WATER);
    require(water.initial == 100 && water.poured == 40);
    assert_int_equal(count_in(b, WATER, 0, 13, 20, 7), 140);
    assert_int_equal(skerry_pixels_material_at(b.pixels, 5, 17), SKERRY_AIR);
    free_basin(b);
}

static void new_rock_moves_water_aside_even_out_of_a_full_cave(UNUSED_STATE)
{
    basin b = new_basin(40, 40, 10);
    fill_box(b.pixels, 10, 20, 20, 10, SKERRY_AIR);
    pour_box(b, WATER, 10, 20, 20, 10);
    fill_box(b.pixels, 15, 25, 8, 5, SKERRY_ROCK);
    come_to_rest(b, 300);
    assert_int_equal(count_in(b, WATER, 10, 20, 20, 10), 160);
    assert_int_equal(count_in(b, WATER, 0, 0, 40, 10), 40);
    free_basin(b);
}

static void a_material_can_be_added_between_two_others(UNUSED_STATE)
{
    basin b = new_basin(10, 40, 40);
    pour_box(b, WATER, 0, 35, 10, 5);
    pour_box(b, OIL, 0, 30, 10, 5);
    skerry_material wax = {"wax", .density = 0.9, .flow = SKERRY_FLOW_LIQUID};
    uint8_t index;
    assert_ok(skerry_pixels_add_material(b.pixels, &wax, &index, &error));
    pour_box(b, index, 0, 0, 10, 5);
    come_to_rest(b, 600);
    assert_int_equal(count_in(b, index, 0, 30, 10, 5), 50);
    assert_int_equal(count_in(b, WATER, 0, 35, 10, 5), 50);
    assert_fails(skerry_matter_pour(b.matter, b.pixels, skerry_brush_circle(5, 5, 2), SKERRY_ROCK,
                                    NULL, &error),
                 SKERRY_ERROR_ARGUMENT, "neither a powder nor a liquid");
    free_basin(b);
}

static void a_blast_throws_water_and_loses_none(UNUSED_STATE)
{
    basin b = new_basin(100, 60, 60);
    pour_box(b, WATER, 0, 30, 100, 30);
    assert_ok(skerry_matter_blast(b.matter, 50, 40, 10, 600, &error));
    step_basin(b, 20);
    require(skerry_matter_get_info(b.matter).flying > 300);
    come_to_rest(b, 900);
    assert_int_equal(count_in(b, WATER, 0, 30, 100, 30), 3000);
    free_basin(b);
}

enum { WIDE = 420, HIGH = 330 };

static basin stir_at_random(uint64_t seed, int threads)
{
    start_case(seed);
    basin b = basin_of(random_level(WIDE, HIGH, 64), threads);
    for (int i = 0; i < 24; i++) {
        int x = (int)random_below(WIDE), y = (int)random_below(HIGH);
        pour_box(b, (uint8_t)(WATER + random_below(4)), x - 60, y - 20, 120, 40);
        fill_box(b.pixels, y, x, 12, 12, (uint8_t)random_below(2));
        assert_ok(skerry_matter_blast(b.matter, x, y, 8, 200, &error));
        step_basin(b, 2);
    }
    return b;
}

static void any_mixture_comes_to_rest_and_is_the_same_on_any_threads(UNUSED_STATE)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        basin one = stir_at_random(seed, 1), three = stir_at_random(seed, 3);
        assert_int_equal(come_to_rest(one, 6000), come_to_rest(three, 6000));
        uint8_t *cells = test_memory((size_t)2 * WIDE * HIGH),
                *others = cells + (size_t)WIDE * HIGH;
        skerry_matter_read(one.matter, 0, 0, WIDE, HIGH, cells);
        skerry_matter_read(three.matter, 0, 0, WIDE, HIGH, others);
        assert_memory_equal(cells, others, (size_t)WIDE * HIGH);
        for (int y = 0; y < HIGH; y++)
            for (int x = 0; x < WIDE; x++)
                require(!cells[y * WIDE + x] || (!skerry_pixels_is_solid(one.pixels, x, y) &&
                                                 (y + 1 == HIGH || cells[(y + 1) * WIDE + x] ||
                                                  skerry_pixels_is_solid(one.pixels, x, y + 1))));
        free_basin(one);
        free_basin(three);
    }
}

static void a_lake_dips_toward_a_weir_and_its_jet_builds_no_spire(UNUSED_STATE)
{
    basin b = new_basin(600, 200, 190);
    fill_box(b.pixels, 0, 110, 300, 80, SKERRY_ROCK);
    pour_box(b, WATER, 0, 50, 300, 60);
    step_basin(b, 60);
    for (int turn = 0; turn < 10; turn++) {
        step_basin(b, 10);
        require(depth_at(b, WATER, 296) < 0.8 * depth_at(b, WATER, 20));
        for (int x = 310; x < 590; x++)
            require(2 * depth_at(b, WATER, x) <
                    depth_at(b, WATER, x - 9) + depth_at(b, WATER, x + 9) + 50);
    }
    free_basin(b);
}

static void lava_that_falls_on_water_sets_on_the_bed(UNUSED_STATE)
{
    basin b = new_basin(100, 100, 90);
    pour_box(b, WATER, 0, 50, 100, 40);
    for (int x = 10; x < 100; x += 10)
        pour_box(b, LAVA, x, 20, 1, 2);
    come_to_rest(b, 2000);
    assert_int_equal(skerry_matter_get_info(b.matter).deposited, 18);
    for (int y = 0; y < 87; y++)
        for (int x = 0; x < 100; x++)
            require(!skerry_pixels_is_solid(b.pixels, x, y));
    free_basin(b);
}

RUN_TESTS(TEST(water_finds_its_level_and_rests), TEST(a_fall_gathers_speed),
          TEST(water_climbs_the_far_side_of_a_bend), TEST(a_small_hole_drains_more_slowly),
          TEST(nothing_leaks_through_a_slanting_wall_of_single_pixels),
          TEST(sand_heaps_and_is_then_ground), TEST(the_denser_sinks),
          TEST(lava_and_water_give_rock), TEST(lava_that_falls_on_water_sets_on_the_bed),
          TEST(a_lake_dips_toward_a_weir_and_its_jet_builds_no_spire),
          TEST(a_reaction_may_eat_rock_and_give_loose_matter),
          TEST(loose_pixels_are_taken_out_of_the_terrain),
          TEST(new_rock_moves_water_aside_even_out_of_a_full_cave),
          TEST(a_material_can_be_added_between_two_others),
          TEST(a_blast_throws_water_and_loses_none),
          TEST(any_mixture_comes_to_rest_and_is_the_same_on_any_threads))
