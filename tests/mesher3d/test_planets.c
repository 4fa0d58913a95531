/* Sculpted planets. */
#include "meshes.h"
#include "worlds.h"

enum { COLUMNS = 120, ROWS = 60, RADIUS = 60 };

static const double CELL = M_PI * RADIUS / ROWS;

static skerry_world *smooth_planet(double sea_level)
{
    return planet_of(test_memory(sizeof(float[ROWS][COLUMNS])), COLUMNS, ROWS, RADIUS, sea_level);
}

static skerry_verdict rock_of(skerry_world *world, skerry_method method)
{
    skerry_mesh_options options = skerry_mesh_defaults();
    options.only = "rock";
    options.method = method;
    return solid_of(skerry_world_get_grid(world), &options);
}

static sk_vec3 point_at(const double place[3])
{
    double longitude = place[0] * M_PI / 180, latitude = place[1] * M_PI / 180;
    return sk_scale(
        (sk_vec3){cos(latitude) * cos(longitude), cos(latitude) * sin(longitude), sin(latitude)},
        RADIUS + place[2]);
}

static const double PLACES[][2] = {{20, 10}, {180, 0}, {-179, -60}, {0, 90}, {77, -90}, {540, 85}};

static void a_cave_is_a_ball_anywhere(UNUSED_STATE)
{
    double plain = rock_of(smooth_planet(NAN), SKERRY_METHOD_AUTO).volume;
    for (size_t i = 0; i < SK_COUNT(PLACES); i++) {
        skerry_world *world = smooth_planet(NAN);
        double centre[] = {PLACES[i][0], PLACES[i][1], -16};
        use_tool(world, SKERRY_TOOL_DIG, 12, centre, centre);
        FOR_EACH_METHOD (method) {
            skerry_verdict hollow = rock_of(world, *method);
            assert_int_equal(hollow.components, 2);
            assert_near((plain - hollow.volume) / (4 * M_PI / 3 * 12 * 12 * 12), 0.97, 0.04);
        }
    }
}

/* The normals of a moon point away from its centre, and a ray finds it. */
static void a_moon_is_where_it_was_put(UNUSED_STATE)
{
    for (size_t i = 0; i < SK_COUNT(PLACES); i++) {
        skerry_world *world = smooth_planet(NAN);
        double place[] = {PLACES[i][0], PLACES[i][1], 20};
        use_tool(world, SKERRY_TOOL_FILL, 12, place, place);
        skerry_mesh *mesh = build(skerry_world_get_grid(world), NULL);
        const skerry_mesh_block *block = skerry_mesh_get_block(mesh, 0);
        size_t count = 0;
        for (size_t v = 0; v < block->vertex_count; v++) {
            sk_vec3 position = sk_block_vertex(block, v), out = sk_sub(position, point_at(place)),
                    normal = sk_vec3_of_floats(block->normals + 3 * v);
            bool is_moon = sk_length(position) > RADIUS + 1;
            require(sk_dot(normal, sk_normalize(is_moon ? out : position)) > 0.9);
            require(!is_moon || fabs(sk_length(out) - 12) < CELL / 4);
            count += is_moon;
        }
        require(count > 200);
        skerry_mesh_free(mesh);
        skerry_ray ray = {.level = NAN};
        skerry_ray_hit hit;
        sk_vec3_store(sk_scale(point_at(place), 2), ray.from);
        sk_vec3_store(sk_scale(point_at(place), -2), ray.way);
        require(skerry_world_cast_ray(world, &ray, &hit));
        assert_near(hit.point[2], 32, CELL / 4);
    }
}

static void a_stroke_takes_the_short_way_over_a_pole(UNUSED_STATE)
{
    skerry_world *world = smooth_planet(NAN);
    use_tool(world, SKERRY_TOOL_FILL, 6, (double[]){0, 60, 20}, (double[]){180, 60, 20});
    skerry_verdict verdict = rock_of(world, SKERRY_METHOD_AUTO);
    assert_int_equal(verdict.components, 2);
    assert_near(verdict.max[2], RADIUS + 26, CELL / 4);
}

static void digging_stops_short_of_the_centre(UNUSED_STATE)
{
    skerry_world *world = smooth_planet(NAN);
    use_tool(world, SKERRY_TOOL_DIG, 200, (double[]){0, 0, -1e9}, (double[]){0, 0, -1e9});
    assert_near(rock_of(world, SKERRY_METHOD_AUTO).max[2], RADIUS / 4.0, CELL);
}

static void no_triangle_spans_the_texture(UNUSED_STATE)
{
    skerry_world *world = smooth_planet(1);
    use_tool(world, SKERRY_TOOL_FILL, 7, (double[]){180, 90, 0}, (double[]){180, 20, 0});
    skerry_mesh *mesh = build(skerry_world_get_grid(world), NULL);
    for (size_t object = 0; object < 2; object++) {
        const skerry_mesh_block *block = skerry_mesh_get_block(mesh, object);
        const float *own = block->corner_uvs;
        for (const skerry_mesh_run *run = block->runs; run < block->runs + block->run_count;
             run++) {
            for (size_t i = run->first; i < run->first + run->count; i++) {
                float u[3];
                for (size_t k = 0; k < 3; k++)
                    u[k] = run->has_corner_uvs
                               ? own[2 * k]
                               : block->uvs[2 * (size_t)block->triangles[3 * i + k]];
                own += run->has_corner_uvs ? 6 : 0;
                require(fabsf(u[0] - u[1]) + fabsf(u[1] - u[2]) < 2.1F / COLUMNS);
            }
        }
        require(own > block->corner_uvs);
    }
    skerry_mesh_free(mesh);
}

static void it_is_saved_and_undone_and_stays_a_planet(UNUSED_STATE)
{
    skerry_world *world = smooth_planet(NAN);
    contents before = saved(world);
    skerry_change *change;
    skerry_edit edit = stroke_of(SKERRY_TOOL_DIG, 8, (double[]){0, 90, 0, 170, -90, 0}, 2);
    assert_ok(skerry_world_apply(world, &edit, &change, &error));
    skerry_box box = skerry_change_get_region(change).samples;
    require(box.start[1] == 0 && box.size[1] == ROWS && box.start[0] + box.size[0] <= COLUMNS);
    saved(world);
    require(fingerprint(skerry_world_get_grid(open_world("saved.skerry")), NULL) ==
            fingerprint(skerry_world_get_grid(world), NULL));
    assert_fails(
        skerry_world_apply(world, &(skerry_edit){.tool = SKERRY_TOOL_SETTINGS}, NULL, &error),
        SKERRY_ERROR_ARGUMENT, "cannot be flat");
    assert_ok(skerry_change_revert(change, world, &error));
    skerry_change_free(change);
    assert_saves_as(world, before);
}

static void a_bad_stroke_is_refused(UNUSED_STATE)
{
    skerry_world *world = smooth_planet(NAN);
    skerry_edit edit = stroke_of(SKERRY_TOOL_FILL, 8, (double[]){0, 0, 0, 10, 91, 0}, 2);
    assert_fails(skerry_world_apply(world, &edit, NULL, &error), SKERRY_ERROR_ARGUMENT,
                 "a latitude of 91");
    edit = stroke_of(SKERRY_TOOL_FILL, 1e15, (double[]){0, 0, 0}, 1);
    assert_fails(skerry_world_apply(world, &edit, NULL, &error), SKERRY_ERROR_LIMIT, "bricks");
    assert_int_equal(skerry_world_get_info(world).bricks, 0);
}

static void a_coarse_planet_takes_tetrahedra_in_place_of_dual(UNUSED_STATE)
{
    skerry_mesh_options options = skerry_mesh_defaults();
    options.sharp = true;
    for (size_t rows = 6; rows <= 24; rows += 18) {
        skerry_world *world =
            planet_of(test_memory(2 * rows * rows * sizeof(float)), 2 * rows, rows, RADIUS, NAN);
        use_tool(world, SKERRY_TOOL_DIG, 30, (double[]){0, 0, 0}, (double[]){0, 0, 0});
        skerry_mesh_report report;
        assert_ok(skerry_mesh_measure(skerry_world_get_grid(world), "a.stl", &options, NULL,
                                      &report, &error));
        assert_int_equal(report.method, rows == 6 ? SKERRY_METHOD_TET6 : SKERRY_METHOD_DUAL);
        assert_int_equal(report.warnings.count, rows == 6);
        skerry_mesh_report_free(&report);
    }
}

/* A point of the flat map of `smooth_planet`, bent round. */
static sk_vec3 bend(const skerry_world *world, sk_vec3 point)
{
    double place[3];
    skerry_world_place_on_globe(world, (double[]){point.x, point.y, point.z}, place);
    return point_at(place);
}

typedef struct measures {
    double volume; /* Between the triangles and the planet's centre. */
    sk_vec3 area;  /* Of a closed surface, the faces cancel. */
} measures;

/* Adds to the sums, and returns the chunk's fingerprint. */
static uint64_t measure_chunk(const skerry_world *world, size_t x, size_t y,
                              const skerry_chunk_options *options, measures *sums)
{
    skerry_mesh *mesh;
    assert_ok(skerry_world_mesh_chunk(world, x, y, options, &mesh, &error));
    const skerry_mesh_block *block = skerry_mesh_get_block(mesh, 0);
    for (size_t i = 0; i < block->triangle_count; i++) {
        sk_vec3 corners[3];
        for (size_t k = 0; k < 3; k++)
            corners[k] = bend(world, sk_block_vertex(block, block->triangles[3 * i + k]));
        sums->area = sk_add(
            sums->area, sk_cross(sk_sub(corners[1], corners[0]), sk_sub(corners[2], corners[0])));
        sums->volume += sk_dot(corners[0], sk_cross(corners[1], corners[2])) / 6;
    }
    uint64_t print = fingerprint_of(block);
    skerry_mesh_free(mesh);
    return print;
}

static void its_chunks_bend_into_the_solid_and_change_only_where_said(UNUSED_STATE)
{
    for (size_t i = 0; i < SK_COUNT(PLACES); i++) {
        FOR_EACH_METHOD (method) {
            skerry_world *world = smooth_planet(NAN);
            skerry_chunk_options options = {*method, .base = -30, .highest = 1};
            skerry_box all = skerry_world_chunks_in(world, NULL);
            require(all.size[0] == 4 && all.size[1] == 2);
            uint64_t before[8];
            measures plain = {0}, dug = {0};
            for (size_t k = 0; k < 8; k++)
                before[k] = measure_chunk(world, k % 4, k / 4, &options, &plain);
            assert_near(plain.volume, rock_of(world, *method).volume, 1);

            skerry_edit edit =
                stroke_of(SKERRY_TOOL_DIG, 9, (double[]){PLACES[i][0], PLACES[i][1], -2}, 1);
            skerry_change *change;
            assert_ok(skerry_world_apply(world, &edit, &change, &error));
            skerry_region region = skerry_change_get_region(change);
            skerry_change_free(change);
            skerry_box touched = skerry_world_chunks_in(world, &region);
            for (size_t k = 0; k < 8; k++)
                if (measure_chunk(world, k % 4, k / 4, &options, &dug) != before[k])
                    require(k % 4 - touched.start[0] < touched.size[0] &&
                            k / 4 - touched.start[1] < touched.size[1] &&
                            skerry_world_chunk_is_sculpted(world, k % 4, k / 4));
            assert_near(sk_length(dug.area), 0, 1e-3);
            /* On the flat map, a quad may be halved the other way. */
            assert_near((plain.volume - dug.volume) /
                            (plain.volume - rock_of(world, *method).volume),
                        1, 0.05);
            require(i > 0 || touched.size[0] < 4);
        }
    }
}

RUN_TESTS(TEST(its_chunks_bend_into_the_solid_and_change_only_where_said),
          TEST(a_coarse_planet_takes_tetrahedra_in_place_of_dual), TEST(a_cave_is_a_ball_anywhere),
          TEST(a_moon_is_where_it_was_put), TEST(a_stroke_takes_the_short_way_over_a_pole),
          TEST(digging_stops_short_of_the_centre), TEST(no_triangle_spans_the_texture),
          TEST(it_is_saved_and_undone_and_stays_a_planet), TEST(a_bad_stroke_is_refused))
