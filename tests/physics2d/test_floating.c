#include "bodies.h"
#include "loose.h"

/* The loop of a game that owns its world. */
typedef struct game {
    basin basin;
    skerry_physics *physics;
    skerry_live *live;
} game;

enum { WIDTH = 600, SURFACE = 60, BED = 140 };

static game new_game(void)
{
    game g = {new_basin(WIDTH, BED + 10, BED), new_physics(), NULL};
    g.live = new_live(g.physics, skerry_matter_get_ground(g.basin.matter), NULL);
    return g;
}

static game new_sea(void)
{
    game g = new_game();
    pour_box(g.basin, WATER, 0, SURFACE, WIDTH, BED - SURFACE);
    return g;
}

static void play(const game *g, int steps)
{
    for (int i = 0; i < steps; i++) {
        assert_ok(skerry_matter_meet_bodies(g->basin.matter, g->physics, &error));
        step_basin(g->basin, 1);
        assert_ok(skerry_live_sync(g->live, g->physics, skerry_matter_get_ground(g->basin.matter),
                                   &error));
        assert_ok(skerry_physics_step(g->physics, 1.0 / 60, &error));
    }
}

static skerry_motion play_until_still(const game *g, skerry_link body)
{
    for (int steps = 0; steps < 1500; steps++) {
        play(g, 1);
        if (!motion_of(g->physics, body).awake &&
            skerry_matter_get_info(g->basin.matter).is_at_rest)
            return motion_of(g->physics, body);
    }
    skerry_motion last = motion_of(g->physics, body);
    fail_at(__FILE__, __LINE__, "it still moves, at %g, %g", last.x, last.y);
}

static void end_game(const game *g)
{
    skerry_live_free(g->live);
    skerry_physics_free(g->physics);
    free_basin(g->basin);
}

static skerry_link add_plank(const game *g, double y, double angle, double density)
{
    skerry_body_options plank = skerry_body_defaults();
    plank.motion = (skerry_motion){WIDTH / 2.0, y, angle, .awake = true};
    plank.width = 60;
    plank.height = 20;
    plank.density = density;
    skerry_link link;
    assert_ok(skerry_body_create(g->physics, &plank, &link, &error));
    return link;
}

static void a_plank_floats_by_its_density_and_rights_itself(UNUSED_STATE)
{
    static const double DENSITIES[] = {0.05, 0.3, 0.6, 0.9};
    for (size_t i = 0; i < SK_COUNT(DENSITIES); i++) {
        game g = new_sea();
        double density = DENSITIES[i], surface = SURFACE - 1200 * density / WIDTH;
        skerry_link plank = add_plank(&g, 20, 1.1, density);
        skerry_motion rest = play_until_still(&g, plank);
        assert_near(rest.y, surface - 10 + 20 * density, 1);
        assert_near(sin(rest.angle), 0, 0.03);
        require(skerry_matter_is_afloat(g.basin.matter, g.physics, plank));
        end_game(&g);
    }
}

static void a_stone_sinks_slowly_and_raises_the_sea(UNUSED_STATE)
{
    game g = new_sea();
    skerry_link stone = add_plank(&g, 40, 0, 2);
    play(&g, 50);
    require(motion_of(g.physics, stone).vy > 30 && motion_of(g.physics, stone).vy < 130);
    assert_near(play_until_still(&g, stone).y, BED - 10, 1);
    assert_near(depth_at(g.basin, WATER, 20), BED - SURFACE + 2, 1);
    require(!skerry_matter_is_afloat(g.basin.matter, g.physics, stone));
    end_game(&g);
}

static void a_plank_floats_between_oil_and_water(UNUSED_STATE)
{
    game g = new_game();
    pour_box(g.basin, WATER, 0, 100, WIDTH, BED - 100);
    pour_box(g.basin, OIL, 0, SURFACE, WIDTH, 40);
    assert_near(play_until_still(&g, add_plank(&g, 40, 0, 0.9)).y, 99, 2);
    end_game(&g);
}

static void rising_water_wakes_and_lifts_a_plank(UNUSED_STATE)
{
    game g = new_game();
    skerry_link plank = add_plank(&g, BED - 11, 0, 0.5);
    play_until_still(&g, plank);
    pour_box(g.basin, WATER, 0, 100, WIDTH, 40);
    assert_near(play_until_still(&g, plank).y, 101, 1.5);
    end_game(&g);
}

/* A tray of rock, 80 wide and 30 high, with walls of 3. */
static skerry_link launch_boat(const game *g)
{
    skerry_pixels *yard = blank_level(WIDTH, BED, 64);
    fill_box(yard, 260, 20, 80, 30, SKERRY_ROCK);
    fill_box(yard, 263, 20, 74, 27, SKERRY_AIR);
    fill_box(yard, 299, 50, 2, BED - 50, SKERRY_ROCK);
    const double stand[] = {290, 50, 310, 50, 310, 60, 290, 60};
    skerry_cut cut;
    assert_ok(skerry_pixels_cut(yard, skerry_brush_polygon(stand, 4), 4, &cut, &error));
    assert_int_equal(cut.fragment_count, 1);
    assert_ok(skerry_fragment_attach(cut.fragments[0], g->physics, NULL, &error));
    skerry_link boat = skerry_fragment_get_info(cut.fragments[0], g->physics).body;
    skerry_cut_free(&cut);
    skerry_pixels_free(yard);
    return boat;
}

static void a_hull_floats_on_the_air_in_it_and_sinks_when_it_is_filled(UNUSED_STATE)
{
    game g = new_sea();
    skerry_link boat = launch_boat(&g);
    double above_keel = 50 - motion_of(g.physics, boat).y;
    skerry_motion afloat = play_until_still(&g, boat);
    /* It weighs 402 cells. */
    assert_near(afloat.y + above_keel, SURFACE - 0.7 + 402.0 / 80, 1.2);
    assert_int_equal(count_in(g.basin, WATER, (int)afloat.x - 36, 40, 72, 20), 0);
    pour_box(g.basin, SAND, (int)afloat.x - 36, 35, 72, 24);
    /* It may come down on sand that it has spilt. */
    assert_near(play_until_still(&g, boat).y + above_keel, BED - 2, 2.5);
    end_game(&g);
}

static void sand_at_rest_carries_a_plank_until_it_runs_away(UNUSED_STATE)
{
    game g = new_game();
    pour_box(g.basin, SAND, 0, 100, WIDTH, BED - 100);
    play(&g, 20);
    skerry_link plank = add_plank(&g, 60, 0, 3);
    assert_near(play_until_still(&g, plank).y, 90, 1);
    assert_ok(skerry_matter_remove(g.basin.matter, skerry_brush_capsule(0, BED, WIDTH, BED, 20),
                                   NULL, &error));
    play(&g, 30);
    assert_near(play_until_still(&g, plank).y, 110, 3);
    end_game(&g);
}

static void a_flood_carries_a_plank_along(UNUSED_STATE)
{
    game g = new_game();
    skerry_link plank = add_plank(&g, BED - 11, 0, 0.3);
    pour_box(g.basin, WATER, 0, 20, 200, BED - 20);
    require(play_until_still(&g, plank).x > WIDTH / 2.0 + 10);
    end_game(&g);
}

static void a_current_carries_a_plank_along(UNUSED_STATE)
{
    game g = new_game();
    pour_box(g.basin, WATER, 0, SURFACE, 2 * WIDTH / 3, BED - SURFACE);
    skerry_link plank = add_plank(&g, SURFACE - 10, 0, 0.5);
    require(play_until_still(&g, plank).x > WIDTH / 2.0 + 60);
    end_game(&g);
}

static void a_floating_ball_does_not_turn(UNUSED_STATE)
{
    game g = new_sea();
    skerry_body_options ball = skerry_body_defaults();
    ball.motion = (skerry_motion){130.6, SURFACE - 6, .awake = true};
    ball.radius = 5;
    ball.density = 0.35;
    skerry_link link;
    assert_ok(skerry_body_create(g.physics, &ball, &link, &error));
    assert_near(play_until_still(&g, link).angle, 0, 1e-6);
    end_game(&g);
}

static void a_ball_comes_to_rest_in_sand_that_floats_on_lava(UNUSED_STATE)
{
    for (int tenths = 4; tenths <= 16; tenths += 3) {
        game g = {new_basin(64, 90, 80), new_physics(), NULL};
        g.live = new_live(g.physics, skerry_matter_get_ground(g.basin.matter), NULL);
        skerry_body_options ball = skerry_body_defaults();
        ball.motion = (skerry_motion){32, 48, .awake = true};
        ball.radius = 10;
        ball.density = tenths / 10.0;
        skerry_link link;
        assert_ok(skerry_body_create(g.physics, &ball, &link, &error));
        play(&g, 1);
        pour_box(g.basin, LAVA, 0, 50, 64, 30);
        pour_box(g.basin, SAND, 0, 20, 64, 30);
        require(play_until_still(&g, link).y < 65);
        end_game(&g);
    }
}

static void a_box_half_over_the_edge_is_no_water_wheel(UNUSED_STATE)
{
    game g = new_sea();
    skerry_body_options box = skerry_body_defaults();
    box.motion = (skerry_motion){1, SURFACE, .awake = true};
    box.width = box.height = 36;
    box.density = 0.2;
    skerry_link link;
    assert_ok(skerry_body_create(g.physics, &box, &link, &error));
    assert_near(play_until_still(&g, link).angle, 0, 1);
    end_game(&g);
}

RUN_TESTS(TEST(a_box_half_over_the_edge_is_no_water_wheel),
          TEST(a_ball_comes_to_rest_in_sand_that_floats_on_lava),
          TEST(a_floating_ball_does_not_turn), TEST(a_current_carries_a_plank_along),
          TEST(a_plank_floats_by_its_density_and_rights_itself),
          TEST(a_stone_sinks_slowly_and_raises_the_sea), TEST(a_plank_floats_between_oil_and_water),
          TEST(rising_water_wakes_and_lifts_a_plank),
          TEST(a_hull_floats_on_the_air_in_it_and_sinks_when_it_is_filled),
          TEST(sand_at_rest_carries_a_plank_until_it_runs_away),
          TEST(a_flood_carries_a_plank_along))
