/* Fragments that settle at any angle. */
#include "fragments/fragment.h"
#include "scenes.h"
#include "support/sets.h"

/* Of rock or of air, with the air round the bitmap. */
static int count_parts(const skerry_pixels *pixels, bool solid)
{
    sk_pixel_box all =
        sk_grow_box((sk_pixel_box){0, 0, pixels->state.width, pixels->state.height}, 1);
    uint32_t width = (uint32_t)all.width, count = width * (uint32_t)all.height, i = 0;
    uint32_t *sets = test_memory(count * sizeof *sets);
    int parts = 0;
    sk_sets_reset(sets, count);
    FOR_EACH_PLACE (x, y, all) {
        if (skerry_pixels_is_solid(pixels, x, y) == solid) {
            parts++;
            parts -= x >= 0 && skerry_pixels_is_solid(pixels, x - 1, y) == solid &&
                     sk_sets_join(sets, i, i - 1);
            parts -= y >= 0 && skerry_pixels_is_solid(pixels, x, y - 1) == solid &&
                     sk_sets_join(sets, i, i - width);
        }
        i++;
    }
    return parts;
}

static skerry_pixels *painted(skerry_pixels *plain)
{
    skerry_pixels *pixels;
    assert_ok(skerry_pixels_from_level(painted_level(plain), 64, &pixels, &error));
    return pixels;
}

/* A pixel's colour says where it was. Returns how far the worst is from its true place. */
static double check_turn(const skerry_pixels *shape, double angle)
{
    sk_vec3 was = {shape->state.width / 2.0, shape->state.height / 2.0, 0}, centre = was;
    skerry_pixels *turned;
    assert_ok(sk_slant(shape, angle, &centre, &turned, &error));
    require(turned && turned->state.solid == shape->state.solid);
    assert_int_equal(count_parts(turned, true), 1);
    assert_int_equal(count_parts(turned, false), count_parts(shape, false));
    sk_pose pose = sk_pose_of(&(skerry_motion){centre.x, centre.y, .angle = angle});
    bool *found = test_memory(sk_pixel_index(shape, 0, shape->state.height));
    double worst = 0;
    sk_pixel_box all = {0, 0, turned->state.width, turned->state.height};
    FOR_EACH_PLACE (x, y, all) {
        const uint8_t *color = sk_color_at(turned, sk_pixel_index(turned, x, y));
        if (!skerry_pixels_is_solid(turned, x, y))
            continue;
        require(skerry_pixels_is_solid(shape, color[0], color[1]) &&
                !found[sk_pixel_index(shape, color[0], color[1])]);
        found[sk_pixel_index(shape, color[0], color[1])] = true;
        sk_vec3 truly = sk_to_map(&pose, sk_sub((sk_vec3){color[0] + 0.5, color[1] + 0.5, 0}, was));
        worst = fmax(worst, hypot(truly.x - x - 0.5, truly.y - y - 0.5));
    }
    skerry_pixels_free(turned);
    return worst;
}

static void a_turned_shape_keeps_its_pixels_in_one_piece(UNUSED_STATE)
{
    skerry_pixels *slab = blank_level(41, 10, 0), *ring = blank_level(31, 31, 0);
    fill_box(slab, 0, 0, 40, 10, SKERRY_ROCK);
    assert_ok(skerry_pixels_deposit(ring, skerry_brush_circle(15.5, 15.5, 15), SKERRY_ROCK, NULL,
                                    &error));
    fill_box(ring, 10, 12, 9, 6, SKERRY_AIR);
    skerry_pixels *shapes[] = {
        painted(slab), painted(ring), painted(draw_level("#.", 0)),
        painted(
            draw_level("#####......#####/################/#####......#####/#####......#####", 0))};
    for (size_t i = 0; i < SK_COUNT(shapes); i++) {
        require(check_turn(shapes[i], 0) == 0);
        for (int degrees = -45; degrees <= 45; degrees++)
            assert_near(check_turn(shapes[i], degrees * M_PI / 180), 0, 7);
        skerry_pixels_free(shapes[i]);
    }
}

static void a_long_thread_cannot_be_turned(UNUSED_STATE)
{
    skerry_pixels *thread = blank_level(300, 1, 0), *turned;
    fill_box(thread, 0, 0, 300, 1, SKERRY_ROCK);
    assert_ok(sk_slant(thread, 0.7, &(sk_vec3){150, 0.5, 0}, &turned, &error));
    require(!turned);
    skerry_pixels_free(thread);
}

/* A slab of 400 pixels hangs by one, over a floor that falls by `drop` in 200 pixels. */
static skerry_pixels *hillside(double drop)
{
    skerry_pixels *pixels = blank_level(200, 200, 64);
    const double hill[] = {0, 100, 200, 100 + drop, 200, 200, 0, 200};
    assert_ok(
        skerry_pixels_deposit(pixels, skerry_brush_polygon(hill, 4), SKERRY_ROCK, NULL, &error));
    fill_box(pixels, 0, 70, 200, 1, SKERRY_ROCK);
    fill_box(pixels, 100, 71, 1, 1, SKERRY_ROCK);
    fill_box(pixels, 80, 72, 40, 10, SKERRY_ROCK);
    return pixels;
}

static void a_callers_own_loop_settles_it_as_it_lies(UNUSED_STATE)
{
    for (int round = 0; round < 12; round++) {
        double slope = (round - 5.5) * 0.07;
        skerry_pixels *pixels = hillside(fabs(slope) * 200);
        skerry_physics *physics = new_physics();
        skerry_cut cut;
        skerry_settling outcome;
        assert_ok(
            skerry_pixels_cut(pixels, skerry_brush_circle(100.5, 71.5, 0.5), 4, &cut, &error));
        size_t before = pixels->state.solid;
        skerry_live *live = new_live(physics, pixels, NULL);
        assert_ok(skerry_fragment_attach(cut.fragments[0], physics, NULL, &error));
        skerry_link body = skerry_fragment_get_info(cut.fragments[0], physics).body;
        assert_ok(skerry_body_set_motion(
            physics, body, &(skerry_motion){100, 85, slope < 0 ? M_PI : 0, .awake = true}, &error));
        run_steps(physics, 300);
        skerry_motion rest = motion_of(physics, body);
        assert_ok(
            skerry_fragment_settle_as_it_lies(cut.fragments[0], physics, pixels, &outcome, &error));
        require(outcome == SKERRY_SETTLED && pixels->state.solid == before + 400);
        assert_int_equal(count_parts(pixels, true), 2);
        sk_pose pose = sk_pose_of(&rest);
        for (int end = -1; end <= 1; end += 2) {
            sk_vec3 in = sk_to_map(&pose, (sk_vec3){end * 17, 0, 0});
            require(skerry_pixels_is_solid(pixels, (int)in.x, (int)in.y) &&
                    !skerry_pixels_is_solid(pixels, (int)in.x, (int)in.y - 9));
        }
        skerry_cut_free(&cut);
        skerry_live_free(live);
        skerry_physics_free(physics);
        skerry_pixels_free(pixels);
    }
}

static void one_that_settles_under_water_moves_it_aside(UNUSED_STATE)
{
    skerry_pixels *pixels = hillside(60);
    skerry_material heavy = skerry_material_defaults(true);
    heavy.density = 3;
    assert_ok(skerry_pixels_set_materials(
        pixels, (skerry_material[]){skerry_material_defaults(false), heavy}, 2, &error));
    skerry_grid *level;
    assert_ok(skerry_pixels_to_level(pixels, &level, &error));
    skerry_pixels_free(pixels);
    skerry_scene *scene = run_scene(
        keep_grid(level),
        "{'steps': 700, 'settle_any_angle': true, 'events': ["
        "{'type': 'fill', 'x': 0, 'y': 90, 'width': 200, 'height': 110, 'material': 'water'},"
        "{'type': 'carve', 'x': 100.5, 'y': 71.5, 'radius': 0.5}]}");
    const skerry_matter *matter = skerry_scene_get_matter(scene);
    require(skerry_scene_get_info(scene).settled == 1 && skerry_matter_get_info(matter).is_at_rest);
    size_t wet = 0;
    sk_pixel_box all = {0, 0, 200, 200};
    FOR_EACH_PLACE (x, y, all) {
        bool is_wet = skerry_matter_material_at(matter, x, y) != SKERRY_AIR;
        require(!is_wet || !skerry_pixels_is_solid(skerry_scene_get_pixels(scene), x, y));
        require(y < 87 ? !is_wet : y < 89 || y > 99 || is_wet);
        wet += is_wet;
    }
    assert_int_equal(wet, ledger_of(scene, "water").poured);
    skerry_scene_free(scene);
}

RUN_TESTS(TEST(a_turned_shape_keeps_its_pixels_in_one_piece), TEST(a_long_thread_cannot_be_turned),
          TEST(a_callers_own_loop_settles_it_as_it_lies),
          TEST(one_that_settles_under_water_moves_it_aside))
