/* A character that meets bodies. */
#include "scenes.h"

#define HERO(x, y)                                                                                 \
    "{'type': 'character', 'name': 'hero', 'meets_bodies': true, 'x': " #x ", 'y': " #y "}"
#define BOX(keys) "{'type': 'box', 'name': 'box', " keys "}"
#define EVENTS(events) "{'steps': 1, 'settle': false, 'events': [" events "]}"

static skerry_motion hero(const skerry_scene *scene)
{
    return actor_named(scene, "hero").motion;
}

static skerry_motion box(const skerry_scene *scene)
{
    return actor_named(scene, "box").motion;
}

/* Returns the furthest that it went in a step. */
static double play(skerry_scene *scene, double walk, bool jump, int steps)
{
    double furthest = 0;
    assert_ok(skerry_scene_apply(
        scene, &(skerry_event){SKERRY_EVENT_WALK, .name = "hero", .direction = walk, .jump = jump},
        NULL, &error));
    for (int step = 0; step < steps; step++) {
        skerry_motion was = hero(scene);
        step_scene(scene, 1);
        skerry_motion is = hero(scene);
        skerry_contact contact;
        assert_ok(skerry_pixels_probe(skerry_scene_get_pixels(scene), is.x, is.y, 7, 0, &contact,
                                      &error));
        assert_near(contact.depth, 0, 1e-6);
        furthest = fmax(furthest, hypot(is.x - was.x, is.y - was.y));
    }
    return furthest;
}

static void it_stands_on_a_box_which_sleeps_and_jumps_off(UNUSED_STATE)
{
    skerry_scene *scene =
        run_scene(floor_level(300, 110, 100),
                  EVENTS(HERO(100, 30) "," BOX("'x': 100, 'y': 90, 'width': 40, 'height': 20")));
    play(scene, 0, false, 120);
    require(actor_named(scene, "hero").on_ground && !box(scene).awake);
    assert_near(hero(scene).y, box(scene).y - 17, 0.1);
    require(play(scene, 0, false, 30) < 1e-6);
    play(scene, 1, true, 90);
    assert_near(hero(scene).y, 93, 0.1);
    assert_near(box(scene).x, 100, 0.1);
    skerry_scene_free(scene);
}

static void it_rides_a_sliding_box(UNUSED_STATE)
{
    skerry_scene *scene =
        run_scene(floor_level(300, 110, 100),
                  EVENTS(HERO(50, 72.5) "," BOX(
                      "'x': 50, 'y': 89.6, 'width': 30, 'height': 20, 'vx': 80, 'friction': 0")));
    play(scene, 0, false, 120);
    require(box(scene).x > 200 && actor_named(scene, "hero").on_ground);
    assert_near(hero(scene).x, box(scene).x, 5);
    skerry_scene_free(scene);
}

static void it_pushes_a_light_box_and_not_a_heavy_one(UNUSED_STATE)
{
    skerry_grid *level = floor_level(300, 110, 100);
    skerry_scene *light = run_scene(level, EVENTS(HERO(50, 93) "," BOX(
                                               "'x': 80, 'y': 90, 'width': 20, 'height': 20"))),
                 *heavy = run_scene(
                     level, EVENTS(HERO(50, 93) "," BOX(
                                "'x': 80, 'y': 90, 'width': 20, 'height': 20, 'density': 20")));
    play(light, 1, false, 120);
    play(heavy, 1, false, 120);
    assert_near(box(light).x, 175, 15);
    assert_near(hero(light).x, box(light).x - 17, 1.5);
    assert_near(box(light).angle, 0, 0.05);
    assert_near(box(heavy).x, 80, 0.2);
    assert_near(hero(heavy).x, 63, 0.3);
    skerry_scene_free(light);
    skerry_scene_free(heavy);
}

static void it_walks_over_a_plank(UNUSED_STATE)
{
    skerry_scene *scene =
        run_scene(floor_level(300, 110, 100),
                  EVENTS(HERO(50, 93) "," BOX("'x': 100, 'y': 98, 'width': 40, 'height': 3")));
    play(scene, 1, false, 90);
    require(hero(scene).x > 170);
    assert_near(box(scene).x, 100, 2);
    skerry_scene_free(scene);
}

static void a_raft_takes_its_weight(UNUSED_STATE)
{
    skerry_scene *scene = run_scene(
        floor_level(1200, 130, 120),
        EVENTS(HERO(600, 50) "," BOX("'x': 600, 'y': 68, 'width': 40, 'height': 12, 'density': "
                                     "0.3") ", {'type': 'fill', 'x': 0, 'y': 70, 'width': "
                                            "1200, 'height': 50, 'material': 'water'}"));
    play(scene, 0, false, 600);
    require(actor_named(scene, "hero").on_ground && play(scene, 0, false, 30) < 0.01);
    double laden = box(scene).y;
    play(scene, 1, true, 100);
    play(scene, 0, false, 400);
    assert_near(laden - box(scene).y, 0.6 * M_PI * 49 / 40, 0.6);
    assert_near(hero(scene).y, 71, 1);
    /* And it climbs back on. */
    int steps = 0;
    while (!actor_named(scene, "hero").on_ground && ++steps < 300)
        play(scene, -1, false, 1);
    require(steps < 300);
    skerry_scene_free(scene);
}

static void it_sails_in_a_fragment(UNUSED_STATE)
{
    skerry_pixels *pixels = blank_level(600, 150, 64);
    fill_box(pixels, 0, 140, 600, 10, SKERRY_ROCK);
    fill_box(pixels, 0, 40, 261, 1, SKERRY_ROCK);
    fill_box(pixels, 260, 41, 1, 9, SKERRY_ROCK);
    fill_box(pixels, 260, 50, 80, 20, SKERRY_ROCK);
    fill_box(pixels, 263, 50, 74, 17, SKERRY_AIR);
    skerry_scene *scene = run_scene(
        painted_level(pixels),
        EVENTS(HERO(
            300, 55) ", {'type': 'carve', 'x': 260.5, 'y': 41.5, 'dy': 8, 'radius': 0.5}, {'type': "
                     "'fill', 'x': 0, 'y': 72, 'width': 600, 'height': 70, 'material': 'water'}"));
    play(scene, 0, false, 400);
    double start = skerry_scene_get_actor(scene, 1).motion.x;
    /* It cannot push the boat from within. */
    require(play(scene, 1, false, 300) < 3 && actor_named(scene, "hero").on_ground);
    skerry_motion boat = skerry_scene_get_actor(scene, 1).motion;
    assert_near(hero(scene).x - boat.x, 30, 2);
    assert_near(boat.x, start, 25);
    require(boat.angle > 0.01 && boat.angle < 0.3 && boat.y < 85);
    skerry_scene_free(scene);
}

static void a_weight_neither_crushes_nor_traps_it(UNUSED_STATE)
{
    skerry_scene *scene =
        run_scene(floor_level(300, 110, 100),
                  EVENTS(HERO(100, 93) "," BOX(
                      "'x': 100, 'y': 20, 'width': 40, 'height': 20, 'density': 1000")));
    require(play(scene, 0, false, 90) < 1);
    assert_near(box(scene).y, 76, 1);
    require(play(scene, 1, false, 90) < 5 && hero(scene).x > 180);
    assert_near(box(scene).y, 89.5, 0.5);
    skerry_scene_free(scene);
}

static void a_ram_stops_against_it_at_a_wall(UNUSED_STATE)
{
    skerry_pixels *pixels = blank_level(300, 110, 64);
    fill_box(pixels, 0, 100, 300, 10, SKERRY_ROCK);
    fill_box(pixels, 200, 0, 2, 100, SKERRY_ROCK);
    skerry_scene *scene =
        run_scene(painted_level(pixels),
                  EVENTS(HERO(150, 93) "," BOX("'x': 50, 'y': 85, 'width': 30, 'height': 30, "
                                               "'density': 1000, 'vx': 150, 'friction': 0")));
    require(play(scene, 0, false, 150) < 3.1);
    assert_near(hero(scene).x, 193, 0.1);
    assert_near(hero(scene).y, 93, 0.1);
    require(box(scene).x < 172);
    skerry_scene_free(scene);
}

static void a_hail_of_bodies_never_flings_it(UNUSED_STATE)
{
    skerry_scene *scene = run_scene(floor_level(3000, 110, 100), EVENTS(HERO(1500, 93)));
    for (int i = 0; i < 60; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        skerry_event event = skerry_event_defaults(i % 2 ? SKERRY_EVENT_BALL : SKERRY_EVENT_BOX);
        event.name = name;
        event.x = hero(scene).x + random_between(-30, 30);
        event.y = random_between(0, 80);
        event.radius = event.height = random_between(1, 12);
        event.width = random_between(1, 40);
        event.vx = random_between(-200, 200);
        event.density = pow(10, random_between(-2, 2));
        assert_ok(skerry_scene_apply(scene, &event, NULL, &error));
        assert_near(play(scene, (double)random_below(3) - 1, i % 7 == 0, 15), 0, 12);
        require(hypot(hero(scene).vx, hero(scene).vy) < 350);
    }
    skerry_scene_free(scene);
}

static void it_meets_the_bodies_of_a_callers_loop(UNUSED_STATE)
{
    skerry_pixels *pixels = blank_level(300, 110, 64);
    fill_box(pixels, 0, 100, 300, 10, SKERRY_ROCK);
    skerry_physics *physics = new_physics();
    skerry_live *live = new_live(physics, pixels, NULL);
    skerry_link ball = add_ball(physics, 60, 94, 6, 0);
    skerry_character c = skerry_character_defaults();
    c.x = 20;
    c.y = 93;
    for (int step = 0; step < 120; step++) {
        run_steps(physics, 1);
        assert_ok(
            skerry_character_move_among(&c, pixels, NULL, physics, 1, false, 1.0 / 60, &error));
    }
    require(c.x > 110 && motion_of(physics, ball).x > c.x + 12);
    assert_fails(skerry_character_move_among(&c, pixels, NULL, physics, 2, false, 0.1, &error),
                 SKERRY_ERROR_ARGUMENT, "a walk from -1 to 1");
    skerry_live_free(live);
    skerry_physics_free(physics);
    skerry_pixels_free(pixels);
}

RUN_TESTS(TEST(it_stands_on_a_box_which_sleeps_and_jumps_off), TEST(it_rides_a_sliding_box),
          TEST(it_pushes_a_light_box_and_not_a_heavy_one), TEST(it_walks_over_a_plank),
          TEST(a_raft_takes_its_weight), TEST(it_sails_in_a_fragment),
          TEST(a_weight_neither_crushes_nor_traps_it), TEST(a_ram_stops_against_it_at_a_wall),
          TEST(a_hail_of_bodies_never_flings_it), TEST(it_meets_the_bodies_of_a_callers_loop))
