/* Loose matter in a borrowed world, among bodies that Skerry did not make. */
#include "bodies.h"
#include "loose.h"
#include "own_world.h"

enum { WIDTH = 300, SURFACE = 40, BED = 100 };

typedef struct sea {
    basin basin;
    void *world;
    skerry_physics *physics;
} sea;

static sea new_sea(void)
{
    sea s = {new_basin(WIDTH, BED, BED), new_own_world(), NULL};
    assert_ok(skerry_physics_borrow(s.world, 32, &s.physics, &error));
    pour_box(s.basin, WATER, 0, SURFACE, WIDTH, BED - SURFACE);
    return s;
}

static void play(const sea *s, int steps)
{
    for (int i = 0; i < steps; i++) {
        assert_ok(skerry_matter_meet_bodies(s->basin.matter, s->physics, &error));
        step_basin(s->basin, 1);
        assert_ok(skerry_physics_step(s->physics, 1.0 / 60, &error));
    }
}

static void free_sea(const sea *s)
{
    skerry_physics_free(s->physics);
    free_own_world(s->world);
    free_basin(s->basin);
}

static int water_around(const sea *s, int x, int y)
{
    return count_in(s->basin, WATER, x - 2, y - 2, 4, 4);
}

static void a_body_floats_level_wherever_its_origin_is(UNUSED_STATE)
{
    sea s = new_sea();
    void *raft = add_own_box(s.world, (own_box){50, 25, 100, 60, 20, .density = 0.5, .spin = 1});
    play(&s, 900);
    skerry_motion rest = own_motion(raft);
    require(!rest.awake);
    assert_near(rest.y, SURFACE - 600.0 / WIDTH, 1);
    assert_near(sin(rest.angle), 0, 0.03);
    free_sea(&s);
}

static void a_sensor_holds_nothing_back_and_is_not_lifted(UNUSED_STATE)
{
    sea s = new_sea();
    void *sensor = add_own_box(s.world, (own_box){150, 60, 0, 20, 20, 0.1, .is_sensor = true});
    play(&s, 15);
    assert_near(own_motion(sensor).y, 60 + 320.0 * 15 * 16 / 2 / 3600, 0.01);
    assert_int_equal(count_in(s.basin, WATER, 0, SURFACE, WIDTH, BED), WIDTH * (BED - SURFACE));
    free_sea(&s);
}

/* It starts above the level, where it has no cells, and its origin never moves. */
static void a_kinematic_paddle_swings_into_the_water(UNUSED_STATE)
{
    sea s = new_sea();
    add_own_box(s.world, (own_box){150, -20, 90, 12, 12, .spin = M_PI / 4, .is_kinematic = true});
    play(&s, 121);
    assert_int_equal(water_around(&s, 150, 70), 0);
    play(&s, 30);
    assert_int_equal(water_around(&s, 150, 70), 16);
    free_sea(&s);
}

/* Box2D gives the second the address of the first, and neither has a mass. */
static void a_body_is_told_from_one_that_was_in_its_place(UNUSED_STATE)
{
    sea s = new_sea();
    void *gate = add_own_box(s.world, (own_box){150, 70, -40, 12, 12, .is_kinematic = true});
    play(&s, 5);
    destroy_own_body(gate);
    add_own_box(s.world, (own_box){150, 70, 40, 12, 12, .is_kinematic = true});
    play(&s, 60);
    assert_int_equal(water_around(&s, 110, 70), 16);
    assert_int_equal(water_around(&s, 190, 70), 0);
    free_sea(&s);
}

static void a_gate_stays_whole_when_another_has_passed_through_it(UNUSED_STATE)
{
    sea s = new_sea();
    add_own_box(s.world, (own_box){150, 70, 0, 12, 12, .is_kinematic = true});
    void *other = add_own_box(s.world, (own_box){150, 70, 0, 30, 8, .is_kinematic = true});
    play(&s, 5);
    destroy_own_body(other);
    play(&s, 200);
    assert_int_equal(water_around(&s, 150, 70), 0);
    require(skerry_matter_get_info(s.basin.matter).is_at_rest);
    free_sea(&s);
}

static void a_body_may_be_larger_than_the_level_or_far_from_it(UNUSED_STATE)
{
    sea s = new_sea();
    void *lid = add_own_box(s.world, (own_box){150, 50, 0, 1e5, 1e5, .is_kinematic = true});
    play(&s, 30);
    assert_int_equal(skerry_matter_get_info(s.basin.matter).flying, WIDTH * (BED - SURFACE));
    require(skerry_matter_get_info(s.basin.matter).is_at_rest);
    set_own_place(lid, 1e12, -1e12);
    play(&s, 1);
    come_to_rest(s.basin, 2000);
    assert_int_equal(count_in(s.basin, WATER, 0, SURFACE, WIDTH, BED), WIDTH * (BED - SURFACE));
    free_sea(&s);
}

RUN_TESTS(TEST(a_gate_stays_whole_when_another_has_passed_through_it),
          TEST(a_body_floats_level_wherever_its_origin_is),
          TEST(a_sensor_holds_nothing_back_and_is_not_lifted),
          TEST(a_kinematic_paddle_swings_into_the_water),
          TEST(a_body_is_told_from_one_that_was_in_its_place),
          TEST(a_body_may_be_larger_than_the_level_or_far_from_it))
