/* How paint and bare stone show in a mesh. */
#include "meshes.h"
#include "worlds.h"

static const skerry_material RED = {"red", 0.5, 1, {255, 0, 0}, .solid = true};

static void paint_red(skerry_world *world, double radius, const double centre[3])
{
    assert_ok(skerry_world_apply(world, &(skerry_edit){SKERRY_TOOL_MATERIAL, .definition = &RED},
                                 NULL, &error));
    skerry_edit edit = stroke_of(SKERRY_TOOL_PAINT, radius, centre, 1);
    edit.material = RED.name;
    assert_ok(skerry_world_apply(world, &edit, NULL, &error));
}

static double area_of(const skerry_mesh *mesh, const char *material)
{
    const skerry_mesh_block *block = skerry_mesh_get_block(mesh, 0);
    double area = 0;
    for (const skerry_mesh_run *run = block->runs; run < block->runs + block->run_count; run++)
        if (strcmp(skerry_mesh_get_object(mesh, 0)->materials[run->material].name, material) == 0)
            for (size_t i = run->first; i < run->first + run->count; i++)
                area += sk_length(triangle_normal(block, i)) / 2;
    return area;
}

/* The paint is pure well within the radius, absent well beyond it, and half there on it. */
static void assert_fades_at(const skerry_mesh *mesh, const double centre[3], double radius)
{
    const skerry_mesh_block *block = skerry_mesh_get_block(mesh, 0);
    size_t on_rim = 0;
    for (size_t i = 0; i < block->vertex_count; i++) {
        double beyond = sk_length(sk_sub(sk_block_vertex(block, i), sk_vec3_of(centre))) - radius;
        uint8_t green = block->colors[3 * i + 1];
        require(beyond > -2 || green == 0);
        require(beyond < 2 || green > 90);
        if (fabs(beyond) < 0.1) {
            assert_in_range(green, 10, 190);
            on_rim++;
        }
    }
    require(on_rim > 0);
}

static void paint_on_a_volume_shows_in_its_mesh(UNUSED_STATE)
{
    static const double TOP[] = {16, 16, 26};
    FOR_EACH_METHOD (method) {
        skerry_world *world = ball_world();
        skerry_mesh_options options = skerry_mesh_defaults();
        options.method = *method;
        skerry_verdict plain = solid_of(skerry_world_get_grid(world), &options);
        paint_red(world, 7, TOP);
        skerry_verdict painted = solid_of(skerry_world_get_grid(world), &options);
        assert_int_equal(painted.triangles, plain.triangles);
        assert_near(painted.volume, plain.volume, 1e-6);
        skerry_mesh *mesh = build(skerry_world_get_grid(world), &options);
        /* A ball round a point of a sphere cuts a cap as large as its own great circle. */
        assert_near(area_of(mesh, "red") / (M_PI * 49), 1, 0.12);
        assert_fades_at(mesh, TOP, 7);
        skerry_mesh_free(mesh);
    }
}

static void a_volume_without_paint_has_one_material(UNUSED_STATE)
{
    skerry_world *world = ball_world();
    use_tool(world, SKERRY_TOOL_DIG, 3, (double[]){16, 16, 26}, (double[]){16, 16, 26});
    skerry_mesh *mesh = build(skerry_world_get_grid(world), NULL);
    const skerry_mesh_object *object = skerry_mesh_get_object(mesh, 0);
    require(object->material_count == 1 && !object->has_colors);
    skerry_mesh_free(mesh);
}

static skerry_world *level_world(void)
{
    enum { SIDE = 33 };
    float *heights = test_memory(sizeof(float[SIDE][SIDE]));
    for (int i = 0; i < SIDE * SIDE; i++)
        heights[i] = 0.4F;
    return world_of(heights, SIDE, SIDE, NAN);
}

static void paint_on_the_ground_fades_at_its_rim(UNUSED_STATE)
{
    static const double CENTRE[] = {16.2, 15.7, 0.4};
    FOR_EACH_METHOD (method) {
        skerry_world *world = level_world();
        skerry_mesh_options options = skerry_mesh_defaults();
        options.method = *method;
        options.open = true;
        paint_red(world, 7, CENTRE);
        skerry_mesh *mesh = build(skerry_world_get_grid(world), &options);
        assert_near(area_of(mesh, "red") / (M_PI * 49), 1, 0.12);
        assert_fades_at(mesh, CENTRE, 7);
        skerry_mesh_free(mesh);
    }
}

static void simplifying_keeps_the_paint_pure_within_its_rim(UNUSED_STATE)
{
    skerry_world *worlds[] = {level_world(), ball_world()};
    for (size_t i = 0; i < SK_COUNT(worlds); i++) {
        skerry_mesh_options options = skerry_mesh_defaults();
        options.max_error = 0.5;
        paint_red(worlds[i], 8, (double[]){16, 16, i ? 26 : 0.4});
        skerry_mesh *mesh = build(skerry_world_get_grid(worlds[i]), &options);
        const skerry_mesh_block *block = skerry_mesh_get_block(mesh, 0);
        double pure = 0;
        for (size_t t = 0; t < block->triangle_count; t++) {
            int green = 0;
            for (size_t k = 3 * t; k < 3 * t + 3; k++)
                green += block->colors[3 * (size_t)block->triangles[k] + 1];
            pure += green ? 0 : sk_length(triangle_normal(block, t)) / 2;
        }
        require(pure > M_PI * 5 * 5);
        skerry_mesh_free(mesh);
    }
}

/* A material that takes no vertex colours must meet the others where they have its colour. */
static void colour_is_continuous_at_the_mouth_of_a_cave(UNUSED_STATE)
{
    FOR_EACH_METHOD (method) {
        skerry_world *world = level_world();
        skerry_mesh_options options = skerry_mesh_defaults();
        options.method = *method;
        options.open = true;
        use_tool(world, SKERRY_TOOL_DIG, 5, (double[]){10, 16, 0}, (double[]){22, 14, -8});
        paint_red(world, 3, (double[]){22, 14, -13});
        skerry_mesh *mesh = build(skerry_world_get_grid(world), &options);
        const skerry_mesh_block *block = skerry_mesh_get_block(mesh, 0);
        require(area_of(mesh, "side") > 100 && area_of(mesh, "red") > 10);
        for (const skerry_mesh_run *run = block->runs; run < block->runs + block->run_count;
             run++) {
            const skerry_mesh_material *material =
                &skerry_mesh_get_object(mesh, 0)->materials[run->material];
            for (size_t i = 9 * run->first;
                 !material->takes_vertex_colors && i < 9 * (run->first + run->count); i++)
                assert_near(block->colors[3 * (size_t)block->triangles[i / 3] + i % 3],
                            255 * material->color[i % 3], 0.51);
        }
        skerry_mesh_free(mesh);
    }
}

RUN_TESTS(TEST(paint_on_a_volume_shows_in_its_mesh), TEST(a_volume_without_paint_has_one_material),
          TEST(paint_on_the_ground_fades_at_its_rim),
          TEST(simplifying_keeps_the_paint_pure_within_its_rim),
          TEST(colour_is_continuous_at_the_mouth_of_a_cave))
