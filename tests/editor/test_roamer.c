/* Walking and flying, in worlds of a few lines. The eye is 0.01 high, and walks 0.05 a second. */
#include "support.h"
#include "views/roamer.h"

static const float EYE = 0.01F;

typedef struct land {
    bool (*is_rock)(vec3s point);
} land;

static float cast(void *world, vec3s from, vec3s way)
{
    bool (*is_rock)(vec3s) = ((land *)world)->is_rock;
    float length = glms_vec3_norm(way), air = 0, rock = 0;
    while (!is_rock(glms_vec3_add(from, glms_vec3_scale(way, rock)))) {
        if (rock >= 1 || rock * length > 3)
            return INFINITY;
        air = rock;
        rock = length > 0 ? fminf(rock + EYE / 8 / length, 1) : 1;
    }
    for (int i = 0; i < 12; i++) {
        float middle = (air + rock) / 2;
        *(is_rock(glms_vec3_add(from, glms_vec3_scale(way, middle))) ? &rock : &air) = middle;
    }
    return rock;
}

static roamer roamer_in(land *world, bool walks)
{
    return (roamer){cast, cast, world, EYE, .walks = walks};
}

/* It looks north and down at the origin. */
static camera overlooking(void)
{
    camera c = {.pitch = 0.5F, .width = 100, .height = 100};
    camera_frame(&c, 0.2F);
    return c;
}

static void go(roamer *r, camera *c, steering asked, int tenths)
{
    for (int i = 0; i < tenths; i++) {
        roamer_move(r, c, asked, 0.1F);
        require(!((land *)r->world)->is_rock(c->eye));
    }
}

static bool on_ramp(vec3s p)
{
    return fabsf(p.y) < 0.3F && p.z < p.y / 4;
}

static void a_walker_follows_the_ground_to_the_edge(UNUSED_STATE)
{
    roamer r = roamer_in(&(land){on_ramp}, true);
    camera c = overlooking();
    require(roamer_start(&r, &c));
    assert_near(c.eye.y, 0, EYE);
    float start = c.eye.y;
    go(&r, &c, (steering){.ahead = 1}, 20);
    assert_near(c.eye.y - start, 0.1, 1e-4);
    assert_near(c.eye.z - c.eye.y / 4, EYE, 1e-5);
    go(&r, &c, (steering){.ahead = -1, .hurries = true}, 10);
    assert_near(c.eye.y - start, -0.1, 1e-4);
    assert_near(c.eye.z - c.eye.y / 4, EYE, 1e-5);
    go(&r, &c, (steering){.ahead = 1, .hurries = true}, 40);
    assert_near(c.eye.y, 0.3, EYE / 4);
}

/* A cliff at y = 0.2, with a tunnel that is lower than the eye and ends at 0.3. */
static bool by_tunnel(vec3s p)
{
    bool is_dug = fabsf(p.x) < 0.02F && p.y < 0.3F && p.z < 0.009F;
    return p.z < 0 || (p.y > 0.2F && p.z < 0.1F && !is_dug);
}

/* The same, with a mouth that is high enough to walk into. */
static bool by_cave(vec3s p)
{
    return by_tunnel(p) && !(fabsf(p.x) < 0.02F && p.z > 0 && p.z < 0.009F + (0.25F - p.y) / 2);
}

static void a_walker_stoops_into_a_cave_and_stops_at_its_end(UNUSED_STATE)
{
    roamer r = roamer_in(&(land){by_cave}, true);
    camera c = overlooking();
    require(roamer_start(&r, &c));
    go(&r, &c, (steering){.ahead = 1, .hurries = true}, 18);
    assert_near(c.eye.y, 0.3 - EYE / 2, EYE / 4);
    assert_near(c.eye.z, 0.006, 1e-4);
    go(&r, &c, (steering){.aside = 1}, 20);
    require(c.eye.x < 0.02F - c.near && c.eye.x > 0.01F);
}

static bool on_ledge(vec3s p)
{
    return p.z < (p.y < 0.05F ? 0 : -0.2F);
}

static void a_walker_falls_from_a_ledge_and_climbs_out_of_new_rock(UNUSED_STATE)
{
    land world = {on_ledge};
    roamer r = roamer_in(&world, true);
    camera c = overlooking();
    require(roamer_start(&r, &c));
    go(&r, &c, (steering){.ahead = 1}, 14);
    require(c.eye.z > -0.1F && roamer_move(&r, &c, (steering){0}, 0.1F));
    go(&r, &c, (steering){0}, 20);
    require(!roamer_move(&r, &c, (steering){0}, 0.1F));
    assert_near(c.eye.z, EYE - 0.2, 1e-5);
    world.is_rock = on_ramp;
    go(&r, &c, (steering){0}, 1);
    assert_near(c.eye.z - c.eye.y / 4, EYE, 1e-5);
}

static bool in_ball(vec3s p)
{
    return glms_vec3_norm(p) < 0.1F;
}

static void a_walker_goes_over_a_pole_and_round_a_globe(UNUSED_STATE)
{
    roamer r = roamer_in(&(land){in_ball}, true);
    r.is_on_globe = true;
    camera c = overlooking();
    require(roamer_start(&r, &c));
    vec3s start = c.eye;
    /* Half of the way round is 0.11 pi, at 0.05 a second. */
    go(&r, &c, (steering){.ahead = 1}, 69);
    assert_near(glms_vec3_distance(c.eye, glms_vec3_negate(start)), 0, 0.002);
    assert_near(glms_vec3_dot(camera_axes_of(&c).right, c.eye), 0, 1e-5);
    require(glms_vec3_dot(camera_axes_of(&c).up, c.eye) > 0.1F);
}

static void a_flyer_skims_the_ground_and_a_ghost_passes_through(UNUSED_STATE)
{
    roamer r = roamer_in(&(land){by_tunnel}, false);
    camera c = overlooking(), before = c;
    require(roamer_start(&r, &c));
    assert_near(glms_vec3_distance(camera_axes_of(&c).forward, camera_axes_of(&before).forward), 0,
                1e-5);
    go(&r, &c, (steering){.ahead = 1}, 70);
    require(c.eye.y > 0.05F && c.eye.z > c.near);
    r.is_ghost = true;
    roamer_move(&r, &c, (steering){.rise = -1}, 2);
    require(c.eye.z < 0);
}

static bool nowhere(vec3s p)
{
    (void)p;
    return false;
}

static void nothing_can_be_walked_on_in_an_empty_world(UNUSED_STATE)
{
    roamer r = roamer_in(&(land){nowhere}, true);
    camera c = overlooking();
    require(!roamer_start(&r, &c));
    require(c.near == 0 && glms_vec3_eqv(c.eye, overlooking().eye));
}

static bool by_wall(vec3s p)
{
    return p.z < 0 || (p.y > 0 && p.z < 0.5F);
}

static void a_walker_does_not_start_with_its_face_to_a_wall(UNUSED_STATE)
{
    roamer r = roamer_in(&(land){by_wall}, true);
    camera c = overlooking();
    require(roamer_start(&r, &c));
    require(isinf(cast(r.world, c.eye, glms_vec3_scale(camera_axes_of(&c).forward, 5 * EYE))));
}

RUN_TESTS(TEST(a_walker_follows_the_ground_to_the_edge),
          TEST(a_walker_stoops_into_a_cave_and_stops_at_its_end),
          TEST(a_walker_falls_from_a_ledge_and_climbs_out_of_new_rock),
          TEST(a_walker_goes_over_a_pole_and_round_a_globe),
          TEST(a_walker_does_not_start_with_its_face_to_a_wall),
          TEST(a_flyer_skims_the_ground_and_a_ghost_passes_through),
          TEST(nothing_can_be_walked_on_in_an_empty_world))
