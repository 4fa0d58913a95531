/* A character in loose matter, with no Box2D. */
#include "loose.h"

static skerry_character character_at(double x, double y)
{
    skerry_character character = skerry_character_defaults();
    character.x = x;
    character.y = y;
    return character;
}

/* It jumps in the first step only. Returns the furthest that it went in a step. */
static double play(skerry_character *c, basin b, double walk, bool jump, int steps)
{
    double furthest = 0;
    for (int step = 0; step < steps; step++) {
        skerry_character was = *c;
        skerry_contact contact;
        step_basin(b, 1);
        assert_ok(
            skerry_character_move_in(c, b.pixels, b.matter, walk, jump && !step, 1.0 / 60, &error));
        assert_ok(skerry_pixels_probe(b.pixels, c->x, c->y, c->radius, 0, &contact, &error));
        assert_near(contact.depth, 0, 1e-6);
        furthest = fmax(furthest, hypot(c->x - was.x, c->y - was.y));
    }
    return furthest;
}

/* Its surface is at y = 80. From x = 200 on there is a bank so much higher. */
static basin pond(uint8_t liquid, int bank)
{
    basin b = new_basin(400, 190, 180);
    fill_box(b.pixels, 200, 80 - bank, 200, 100 + bank, SKERRY_ROCK);
    pour_box(b, liquid, 0, 80, 200, 100);
    return b;
}

static void it_floats_up_in_any_liquid_and_lies_still(UNUSED_STATE)
{
    static const double RADII[] = {1, 7, 20};
    for (int i = 0; i < 18; i++) {
        basin b = pond((uint8_t)(WATER + i % 3), 20);
        skerry_character c = character_at(100, i < 9 ? 150 : 20);
        c.radius = RADII[i / 3 % 3];
        play(&c, b, 0, false, 600);
        assert_near(c.y, 80 + 0.16 * c.radius, 0.1);
        require(play(&c, b, 0, false, 60) == 0 && c.vy == 0 && !c.on_ground);
        free_basin(b);
    }
}

static double distance_swum(uint8_t liquid)
{
    basin b = pond(liquid, 20);
    skerry_character c = character_at(20, 81);
    play(&c, b, 1, false, 60);
    free_basin(b);
    return c.x - 20;
}

static void it_is_slowed_most_by_a_thick_liquid(UNUSED_STATE)
{
    assert_near(distance_swum(WATER), 50, 5);
    require(distance_swum(LAVA) > 15 && distance_swum(LAVA) < 40);
}

static void a_jump_swims_up_or_leaps_out(UNUSED_STATE)
{
    basin b = pond(WATER, 20);
    skerry_character idle = character_at(100, 160), busy = idle, afloat = character_at(100, 81);
    play(&idle, b, 0, false, 20);
    play(&busy, b, 0, true, 20);
    require(busy.y < idle.y - 15);
    play(&afloat, b, 0, true, 26);
    assert_near(afloat.y, 81 - 38, 7);
    /* In the air there is nothing to push against. */
    play(&afloat, b, 0, true, 10);
    require(afloat.vy > 0);
    free_basin(b);
}

static void it_climbs_a_low_bank_and_leaps_onto_a_high_one(UNUSED_STATE)
{
    for (int bank = 0; bank <= 20; bank += bank < 6 ? 2 : 14) {
        basin b = pond(WATER, bank);
        skerry_character c = character_at(170, 81);
        require(play(&c, b, 1, false, 120) < 3);
        if (bank == 20) {
            assert_near(c.x, 193, 0.1);
            play(&c, b, 1, true, 90);
        }
        require(c.on_ground && c.x > 220);
        assert_near(c.y, 73 - bank, 0.1);
        free_basin(b);
    }
}

static void it_walks_up_a_beach(UNUSED_STATE)
{
    for (int run = 80; run <= 320; run *= 2) {
        basin b = new_basin(800, 150, 140);
        const double beach[] = {50, 140, 50 + run, 60, 800, 60, 800, 140};
        assert_ok(skerry_pixels_deposit(b.pixels, skerry_brush_polygon(beach, 4), SKERRY_ROCK, NULL,
                                        &error));
        pour_box(b, WATER, 0, 80, 400, 60);
        skerry_character c = character_at(run * 0.75, 81);
        play(&c, b, 1, false, 200);
        require(c.on_ground && c.y < 54);
        free_basin(b);
    }
}

static void it_rises_gently_out_of_sand_that_falls_on_it(UNUSED_STATE)
{
    basin b = new_basin(100, 160, 150);
    skerry_character c = character_at(50, 143);
    pour_box(b, SAND, 0, 20, 100, 60);
    require(play(&c, b, 0, false, 300) < 2 && c.on_ground);
    assert_near(c.y, 90 - 7, 3);
    require(play(&c, b, 0, false, 30) < 1e-6);
    free_basin(b);
}

static void it_wades_out_of_a_tunnel_full_of_sand(UNUSED_STATE)
{
    basin b = new_basin(400, 110, 100);
    fill_box(b.pixels, 0, 76, 400, 4, SKERRY_ROCK);
    skerry_character c = character_at(30, 93);
    pour_box(b, SAND, 0, 80, 80, 20);
    play(&c, b, 0, false, 60);
    require(c.y > 80);
    require(play(&c, b, 1, false, 240) < 4 && c.on_ground && c.x > 150);
    assert_near(c.y, 93, 0.1);
    free_basin(b);
}

static void on_dry_rock_it_moves_as_with_no_matter(UNUSED_STATE)
{
    basin b = basin_of(random_level(200, 150, 64), 1);
    skerry_character plain = character_at(100, 0), other = plain;
    for (int step = 0; step < 600; step++) {
        double walk = step / 40 % 3 - 1;
        assert_ok(skerry_character_move(&plain, b.pixels, walk, step % 50 == 0, 1.0 / 60, &error));
        play(&other, b, walk, step % 50 == 0, 1);
        require(plain.x == other.x && plain.y == other.y);
    }
    free_basin(b);
}

RUN_TESTS(TEST(it_floats_up_in_any_liquid_and_lies_still),
          TEST(it_is_slowed_most_by_a_thick_liquid), TEST(a_jump_swims_up_or_leaps_out),
          TEST(it_climbs_a_low_bank_and_leaps_onto_a_high_one), TEST(it_walks_up_a_beach),
          TEST(it_rises_gently_out_of_sand_that_falls_on_it),
          TEST(it_wades_out_of_a_tunnel_full_of_sand), TEST(on_dry_rock_it_moves_as_with_no_matter))
