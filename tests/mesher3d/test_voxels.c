/* Voxel models as blocks, and smoothed. */
#include "meshes.h"
#include "worlds.h"

enum { SIDE = 11, RED = 216, BLUE = 236 };

static skerry_grid *model_of(const skerry_voxel *voxels, size_t count)
{
    skerry_grid *grid;
    assert_ok(skerry_grid_from_voxels(voxels, count, NULL, &grid, &error));
    return keep_grid(grid);
}

/* From -4 on, so that it lies in several bricks. */
static skerry_grid *model_from(const uint8_t colors[SIDE * SIDE * SIDE])
{
    skerry_voxel voxels[SIDE * SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE * SIDE; i++)
        voxels[i] =
            (skerry_voxel){i % SIDE - 4, i / SIDE % SIDE - 4, i / SIDE / SIDE - 4, colors[i]};
    return model_of(voxels, SK_COUNT(voxels));
}

static skerry_grid *two_colored_cube(void)
{
    uint8_t colors[SIDE * SIDE * SIDE];
    for (size_t i = 0; i < SK_COUNT(colors); i++)
        colors[i] = i % SIDE < 5 ? RED : BLUE;
    return model_from(colors);
}

static skerry_verdict verdict_on(skerry_grid *grid, const skerry_mesh_options *options)
{
    skerry_mesh *mesh = build(grid, options);
    skerry_verdict verdict = judge_mesh(mesh);
    skerry_mesh_free(mesh);
    return verdict;
}

static void faces_merge_by_plane_and_colour(UNUSED_STATE)
{
    uint8_t colors[SIDE * SIDE * SIDE];
    memset(colors, RED, sizeof colors);
    assert_int_equal(solid_of(model_from(colors), NULL).triangles, 12);
    assert_int_equal(solid_of(two_colored_cube(), NULL).triangles, 20);
}

/* A T-junction would leave edges without their opposites, and so an open mesh. */
static void random_blocks_are_closed_and_exact(UNUSED_STATE)
{
    for (size_t round = 0; round < 150; round++) {
        uint8_t colors[SIDE * SIDE * SIDE];
        size_t filled = 0, faces = 0;
        for (size_t i = 0; i < SK_COUNT(colors); i++) {
            colors[i] = random_below(20) <= round % 20 ? 1 + (random_below(8) < round % 4) : 0;
            filled += colors[i] != 0;
            for (size_t step = 1; colors[i] && step < SK_COUNT(colors); step *= SIDE)
                faces += i / step % SIDE && colors[i - step] ? 0 : 2;
        }
        skerry_verdict verdict = verdict_on(model_from(colors), NULL);
        require(verdict.closed && verdict.oriented && !verdict.zero_area_triangles);
        assert_near(verdict.volume, (double)filled, 1e-9);
        assert_near(verdict.area, (double)faces, 1e-9);
    }
}

static void random_blocks_that_are_grown_are_manifold(UNUSED_STATE)
{
    for (size_t round = 0; round < 40; round++) {
        uint8_t colors[SIDE * SIDE * SIDE];
        for (size_t i = 0; i < SK_COUNT(colors); i++)
            colors[i] = random_below(10) <= round % 10 ? 1 + (random_below(8) < round % 4) : 0;
        skerry_mesh_options options = {.grow = round % 3 ? random_between(0.01, 0.4) : 0.01,
                                       .voxel_size = random_between(0.1, 9)};
        assert_int_equal(solid_of(model_from(colors), &options).self_intersections, 0);
    }
}

static void a_print_of_blocks_that_touch_is_told_to_grow(UNUSED_STATE)
{
    skerry_grid *pair = model_of((skerry_voxel[]){{-1, -1, 5, RED}, {0, 0, 5, BLUE}}, 2);
    skerry_mesh_options grown = {.grow = 0.05};
    const struct {
        skerry_grid *grid;
        const char *path;
        const skerry_mesh_options *options;
    } cases[] = {{pair, "a.stl", NULL},
                 {pair, "a.stl", &grown},
                 {pair, "a.glb", NULL},
                 {two_colored_cube(), "a.stl", NULL}};
    for (size_t i = 0; i < SK_COUNT(cases); i++) {
        skerry_mesh_report report;
        assert_ok(skerry_mesh_measure(cases[i].grid, cases[i].path, cases[i].options, NULL, &report,
                                      &error));
        assert_int_equal(report.warnings.count, i == 0);
        if (i == 0)
            assert_contains(report.warnings.messages[0], "grow");
        skerry_mesh_report_free(&report);
    }
    skerry_verdict fused = solid_of(pair, &grown);
    assert_near(fused.volume, 1.1 * (2 * 1.1 * 1.1 - 0.1 * 0.1), 1e-5);
    assert_bounds(&fused, (double[]){-1.05, -1.05, 4.95}, (double[]){1.05, 1.05, 6.05}, 1e-6);
    grown.fit = 42;
    grown.pivot = SKERRY_PIVOT_CORNER;
    fused = solid_of(pair, &grown);
    assert_bounds(&fused, (double[]){0, 0, 0}, (double[]){42, 42, 22}, 1e-5);
    grown.method = SKERRY_METHOD_DUAL;
    assert_fails(try_meshing(pair, &grown), SKERRY_ERROR_ARGUMENT, "is for `method blocks`");
}

static void size_and_pivot_place_the_model(UNUSED_STATE)
{
    static const double LOW[][3] = {
        {-2, -2, -2}, {0, 0, 0}, {-2.75, -2.75, -2.75}, {-2.75, -2.75, 0}};
    skerry_mesh_options options = skerry_mesh_defaults();
    options.voxel_size = 0.5;
    for (options.pivot = 0; options.pivot <= SKERRY_PIVOT_BOTTOM; options.pivot++) {
        const double *low = LOW[options.pivot];
        skerry_verdict verdict = solid_of(two_colored_cube(), &options);
        assert_bounds(&verdict, low, (double[]){low[0] + 5.5, low[1] + 5.5, low[2] + 5.5}, 0);
    }
    options.pivot = SKERRY_PIVOT_AUTO;
    assert_fails(try_meshing(sphere_grid(8, 2), &options), SKERRY_ERROR_ARGUMENT,
                 "for voxel models");
}

static void fit_and_pivot_go_by_what_is_written(UNUSED_STATE)
{
    skerry_grid *grid = model_of((skerry_voxel[]){{0, 0, 0, 1}, {9, 9, 9, 1}, {10, 9, 9, 1}}, 3);
    skerry_mesh_options options = {.largest = true, .fit = 100, .pivot = SKERRY_PIVOT_BOTTOM};
    skerry_verdict verdict = solid_of(grid, &options);
    assert_bounds(&verdict, (double[]){-50, -25, 0}, (double[]){50, 25, 50}, 1e-4);
    options = (skerry_mesh_options){SKERRY_METHOD_DUAL, .fit = 100};
    verdict = solid_of(grid, &options);
    assert_near(verdict.max[0] - verdict.min[0], 100, 1e-3);
}

static void each_format_has_the_colours(UNUSED_STATE)
{
    skerry_grid *grid = two_colored_cube();
    assert_ok(skerry_mesh_export(grid, "a.obj", NULL, NULL, NULL, &error));
    assert_contains(read_file("a.mtl").bytes, "newmtl color_216\nKd 0.93333334 0 0");
    assert_contains(read_file("a.obj").bytes, "usemtl color_236");
    assert_ok(skerry_mesh_export(grid, "a.glb", NULL, NULL, NULL, &error));
    assert_contains(read_file("a.glb").bytes + 20, "COLOR_0");
    assert_ok(skerry_mesh_export(grid, "a.ply", NULL, NULL, NULL, &error));
    const char *ply = read_file("a.ply").bytes, *vertex = strstr(ply, "end_header\n") + 11;
    assert_contains(ply, "element vertex 16\n");
    for (size_t i = 0; i < 16; i++, vertex += 15)
        assert_memory_equal(vertex + 12, i < 8 ? "\xEE\0\0" : "\0\0\xEE", 3);
}

static void smoothed_models_are_solids_in_colour(UNUSED_STATE)
{
    skerry_mesh_options options = skerry_mesh_defaults();
    FOR_EACH_METHOD (method) {
        options.method = *method;
        options.max_error = *method == SKERRY_METHOD_TET5 ? 0.3 : 0;
        assert_near(solid_of(two_colored_cube(), &options).volume, pow(SIDE, 3), 150);
        skerry_mesh *mesh = build(two_colored_cube(), &options);
        const skerry_mesh_block *block = skerry_mesh_get_block(mesh, 0);
        assert_int_equal(block->run_count, 2);
        for (size_t i = 0; i < block->vertex_count; i++)
            if (fabsf(block->positions[3 * i] - 1) > 0.1F)
                assert_int_equal(block->colors[3 * i], block->positions[3 * i] < 1 ? 0xEE : 0);
        skerry_mesh_free(mesh);
    }
}

static void the_air_between_models_costs_nothing(UNUSED_STATE)
{
    skerry_grid *grid = model_of(
        (skerry_voxel[]){{-500000, 0, 0, 1}, {500000, 500000, 500000, 2}, {0, 0, -500000, 3}}, 3);
    skerry_mesh_options options = skerry_mesh_defaults();
    assert_near(solid_of(grid, &options).volume, 3, 1e-6);
    FOR_EACH_METHOD (method) {
        options.method = *method;
        assert_int_equal(solid_of(grid, &options).components, 3);
    }
}

static void what_was_dug_out_of_a_world_leaves_no_trace(UNUSED_STATE)
{
    skerry_world *world = voxel_world();
    skerry_grid *grid = skerry_world_get_grid(world);
    const double from[] = {-40, -40, -40}, to[] = {-20, -20, -20};
    size_t triangles = solid_of(grid, NULL).triangles;
    use_tool(world, SKERRY_TOOL_FILL, 3, from, to);
    use_tool(world, SKERRY_TOOL_DIG, 4, from, to);
    assert_int_equal(solid_of(grid, NULL).triangles, triangles);
    use_tool(world, SKERRY_TOOL_DIG, 99, from, to);
    skerry_mesh *mesh;
    assert_fails(skerry_mesh_build(grid, NULL, NULL, &mesh, NULL, &error), SKERRY_ERROR_INPUT,
                 "no voxels");
}

RUN_TESTS(TEST(what_was_dug_out_of_a_world_leaves_no_trace),
          TEST(random_blocks_that_are_grown_are_manifold),
          TEST(a_print_of_blocks_that_touch_is_told_to_grow), TEST(faces_merge_by_plane_and_colour),
          TEST(random_blocks_are_closed_and_exact), TEST(size_and_pivot_place_the_model),
          TEST(fit_and_pivot_go_by_what_is_written), TEST(each_format_has_the_colours),
          TEST(smoothed_models_are_solids_in_colour), TEST(the_air_between_models_costs_nothing))
