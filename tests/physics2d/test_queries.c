#include "levels.h"

/* Rock in the lower right quarter of 64 x 64. */
static skerry_pixels *block(void)
{
    skerry_pixels *pixels = blank_level(64, 64, 64);
    fill_box(pixels, 32, 32, 32, 32, SKERRY_ROCK);
    return pixels;
}

static skerry_contact sweep(const skerry_pixels *pixels, double x, double y, double radius,
                            double dx, double dy)
{
    skerry_contact contact;
    assert_ok(skerry_pixels_sweep(pixels, x, y, radius, dx, dy, 0, &contact, &error));
    return contact;
}

static skerry_contact probe(const skerry_pixels *pixels, double x, double y, double radius)
{
    skerry_contact contact;
    assert_ok(skerry_pixels_probe(pixels, x, y, radius, 0, &contact, &error));
    return contact;
}

static void assert_contact(skerry_contact contact, double t, double depth, double nx, double ny)
{
    require(contact.hit);
    assert_near(contact.t, t, 1e-12);
    assert_near(contact.depth, depth, 1e-12);
    assert_near(contact.normal[0], nx, 1e-12);
    assert_near(contact.normal[1], ny, 1e-12);
}

static void a_probe_gives_the_way_out(UNUSED_STATE)
{
    skerry_pixels *pixels = block();
    assert_contact(probe(pixels, 48, 29, 5), 0, 2, 0, -1);
    assert_contact(probe(pixels, 29, 28, 6), 0, 1, -0.6, -0.8);
    assert_contact(probe(pixels, 48, 32, 5), 0, 5, 0, -1);
    assert_contact(probe(pixels, 35, 50, 5), 0, 8, -1, 0);
    assert_contact(probe(pixels, 50, 62, 0), 0, 2, 0, 1);
    require(!probe(pixels, 28, 28, 5).hit && !probe(pixels, 48, 27, 5).hit &&
            !probe(pixels, -1e9, 1e9, 5).hit);
    skerry_pixels_free(pixels);
}

static void a_sweep_meets_faces_and_round_corners(UNUSED_STATE)
{
    skerry_pixels *pixels = block();
    assert_contact(sweep(pixels, 48, 0, 4, 0, 56), 0.5, 0, 0, -1);
    assert_contact(sweep(pixels, 12, 12, 5, 20, 20), 1 - 5 / sqrt(800), 0, -M_SQRT1_2, -M_SQRT1_2);
    assert_contact(sweep(pixels, 48, 28, 4, 3, 1), 0, 0, 0, -1);
    assert_contact(sweep(pixels, 48, 0, 4, 0, 28), 1, 0, 0, -1);
    assert_contact(sweep(pixels, 32 - 4e8, 40, 0, 8e8, 0), 0.5, 0, -1, 0);
    require(!sweep(pixels, 32, 32, 0, 5, -5).hit && !sweep(pixels, 20, 32, 0, 60, 0).hit &&
            sweep(pixels, 22, 22, 0, 20, 20).t == 0.5);
    /* Past the corner, where a grown box would be hit; along the top; and away from it. */
    require(!sweep(pixels, 8, 48, 5, 40, -40).hit && !sweep(pixels, 20, 28, 4, 60, 0).hit &&
            !sweep(pixels, 48, 28, 4, 0, -9).hit);
    skerry_pixels_free(pixels);
}

static void ties_go_to_the_top_left_and_water_is_not_there(UNUSED_STATE)
{
    skerry_material table[] = {
        skerry_material_defaults(false), {.solid = true}, {.solid = true}, {.name = "water"}};
    skerry_pixels *pixels;
    skerry_contact ray;
    assert_ok(
        skerry_pixels_create(2, 3, 0, (uint8_t[]){3, 3, 2, 1, 1, 0}, table, 4, &pixels, &error));
    require(probe(pixels, 1, -1, 3).material == 2 && probe(pixels, 1.01, -1, 3).material == 1);
    require(sweep(pixels, 1, -9, 2, 0, 20).material == 2 && !probe(pixels, 1, 0.3, 0.6).hit);
    assert_ok(skerry_pixels_cast_ray(pixels, 1.5, -1, 0, 4, 0, &ray, &error));
    require(ray.t == 0.5 && ray.cell[0] == 1 && ray.cell[1] == 1 && ray.point[1] == 1);
    skerry_pixels_free(pixels);
    pixels = draw_level(".#/#.", 0);
    require(sweep(pixels, 0, 0, 0, 2, 2).t == 0.5);
    skerry_pixels_free(pixels);
}

static void budgets_and_nonsense_are_refused(UNUSED_STATE)
{
    skerry_pixels *pixels = block();
    skerry_contact contact;
    assert_ok(skerry_pixels_probe(pixels, 48, 29, 5, 144, &contact, &error));
    assert_fails(skerry_pixels_probe(pixels, 48, 29, 5, 10, &contact, &error), SKERRY_ERROR_LIMIT,
                 "budget of 10");
    assert_false(contact.hit);
    assert_fails(skerry_pixels_sweep(pixels, 4, 4, 2, 56, 0, 144, &contact, &error),
                 SKERRY_ERROR_LIMIT, "budget");
    assert_fails(skerry_pixels_probe(pixels, 0, 0, -1, 0, &contact, &error), SKERRY_ERROR_ARGUMENT,
                 "radius");
    assert_fails(skerry_pixels_cast_ray(pixels, 0, 0, NAN, 0, 0, &contact, &error),
                 SKERRY_ERROR_ARGUMENT, "1e9");
    skerry_pixels_free(pixels);
}

static double distance_to_rock(const skerry_pixels *pixels, double x, double y)
{
    skerry_pixels_state level = skerry_pixels_get_state(pixels);
    double least = INFINITY;
    for (int row = 0; row < level.height; row++) {
        for (int column = 0; column < level.width; column++) {
            double dx = x - sk_clamp(x, column, column + 1), dy = y - sk_clamp(y, row, row + 1);
            if (dx * dx + dy * dy < least && skerry_pixels_is_solid(pixels, column, row))
                least = dx * dx + dy * dy;
        }
    }
    return sqrt(least);
}

/* Steps forward by the distance to the rock, which can pass through nothing. */
static double first_touch(const skerry_pixels *pixels, const double from[2], double radius,
                          const double way[2])
{
    double t = 0, gap;
    while (t < 1 && (gap = distance_to_rock(pixels, from[0] + t * way[0], from[1] + t * way[1]) -
                           radius) > 1e-9)
        t += gap / hypot(way[0], way[1]);
    return fmin(t, 1);
}

static void sweeps_agree_with_brute_force(UNUSED_STATE)
{
    int hits = 0;
    for (int round = 0; round < 12; round++) {
        skerry_pixels *pixels = random_level(70, 24, 16);
        assert_ok(
            skerry_pixels_carve(pixels, skerry_brush_capsule(10, 10, 60, 14, 8), NULL, &error));
        for (int i = 0; i < 30; i++) {
            double from[] = {random_between(-9, 79), random_between(-9, 33)},
                   radius = i % 4 ? random_between(0.1, 7) : 0,
                   way[] = {random_between(-60, 60), random_between(-30, 30)},
                   start = distance_to_rock(pixels, from[0], from[1]);
            skerry_contact contact = sweep(pixels, from[0], from[1], radius, way[0], way[1]);
            assert_near(contact.t, first_touch(pixels, from, radius, way), 1e-6);
            if (start > 0)
                assert_near(contact.depth, fmax(radius - start, 0), 1e-9);
            if (!contact.hit || contact.t == 0)
                continue;
            hits++;
            assert_near(distance_to_rock(pixels, contact.point[0], contact.point[1]), 0, 1e-9);
            require(contact.normal[0] * way[0] + contact.normal[1] * way[1] < 0);
        }
        skerry_pixels_free(pixels);
    }
    require(hits > 60);
}

RUN_TESTS(TEST(a_probe_gives_the_way_out), TEST(a_sweep_meets_faces_and_round_corners),
          TEST(ties_go_to_the_top_left_and_water_is_not_there),
          TEST(budgets_and_nonsense_are_refused), TEST(sweeps_agree_with_brute_force))
