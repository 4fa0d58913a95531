#include "meshes.h"
#include "worlds.h"

static skerry_mesh_options only(const char *name, skerry_method method)
{
    skerry_mesh_options options = skerry_mesh_defaults();
    options.only = name;
    options.method = method;
    return options;
}

static skerry_verdict rock_of(skerry_world *world, skerry_method method)
{
    skerry_mesh_options options = only("rock", method);
    return solid_of(skerry_world_get_grid(world), &options);
}

static double area_of_water(skerry_world *world)
{
    skerry_mesh_options options = only("water", SKERRY_METHOD_AUTO);
    skerry_mesh *mesh = build(skerry_world_get_grid(world), &options);
    double area = judge_mesh(mesh).area;
    skerry_mesh_free(mesh);
    return area;
}

static void set_sea_level(skerry_world *world, double level)
{
    assert_ok(
        skerry_world_apply(world,
                           &(skerry_edit){SKERRY_TOOL_SETTINGS,
                                          .settings = {.has_sea_level = true, .sea_level = level}},
                           NULL, &error));
}

static void a_hole_in_the_air_leaves_the_surface_of_the_heights(UNUSED_STATE)
{
    skerry_world *world = hill_world();
    set_sea_level(world, 3.3);
    skerry_verdict plain = rock_of(world, SKERRY_METHOD_AUTO);
    double water = area_of_water(world);
    use_tool(world, SKERRY_TOOL_DIG, 2, (double[]){2, 2, 14}, (double[]){9, 2, 14});
    skerry_verdict sculpted = rock_of(world, SKERRY_METHOD_AUTO);
    assert_near((double)sculpted.triangles / (double)plain.triangles, 1, 0.02);
    assert_near(sculpted.volume / plain.volume, 1, 1e-5);
    assert_bounds(&sculpted, plain.min, plain.max, 0.006);
    assert_near(area_of_water(world), water, 1e-3);
}

static void caves_stay_where_they_were_made(UNUSED_STATE)
{
    FOR_EACH_SPLIT (method) {
        skerry_world *world = hill_world();
        skerry_verdict plain = rock_of(world, SKERRY_METHOD_AUTO);
        use_tool(world, SKERRY_TOOL_DIG, 4, (double[]){20, 20, 8}, (double[]){20, 20, 8});
        skerry_verdict hollow = rock_of(world, *method);
        require(hollow.components == 2);
        assert_near(plain.volume - hollow.volume, 4 * M_PI * 64 / 3, 14);
        use_tool(world, SKERRY_TOOL_RAISE, 9, (double[]){20, 20, 0}, (double[]){20, 20, 0});
        set_sea_level(world, 7.4);
        require(rock_of(world, *method).components == 2);
        /* The base goes under the deepest cave, and what is heaped up may float. */
        use_tool(world, SKERRY_TOOL_DIG, 3, (double[]){20, 20, 8}, (double[]){20, 20, -10.5});
        use_tool(world, SKERRY_TOOL_FILL, 2.5, (double[]){5, 5, 30}, (double[]){5, 5, 30});
        hollow = rock_of(world, *method);
        require(hollow.components == 3);
        assert_bounds(&hollow, (double[]){0, 0, -14.55}, (double[]){40, 40, 32.5}, 0.01);
    }
}

static void assert_cut_at_the_shore(const skerry_mesh *mesh, float sea)
{
    const skerry_mesh_block *block = skerry_mesh_get_block(mesh, 0);
    for (const skerry_mesh_run *run = block->runs; run < block->runs + block->run_count; run++) {
        const char *name = skerry_mesh_get_object(mesh, 0)->materials[run->material].name;
        for (size_t i = 3 * run->first; i < 3 * (run->first + run->count); i++) {
            float z = block->positions[3 * block->triangles[i] + 2];
            require(strcmp(name, "land") != 0 || z >= sea);
            require(strcmp(name, "seabed") != 0 || z <= sea);
        }
    }
}

static void any_sculpting_keeps_the_promise(UNUSED_STATE)
{
    for (int round = 0; round < 24; round++) {
        size_t columns = round % 6 ? 2 + random_below(18) : 1100, rows = 2 + random_below(12);
        double sea = round % 4 ? (double)random_below(9) / 2 - 2 : NAN;
        skerry_world *world =
            world_of(random_heights(columns, rows, 1 + round % 5), columns, rows, sea);
        for (int i = 0; i < 10 || !skerry_world_get_info(world).bricks; i++) {
            skerry_edit edit = random_edit(world, SKERRY_TOOL_PAINT);
            assert_ok(skerry_world_apply(world, &edit, NULL, &error));
        }
        skerry_mesh_options options = only("rock", METHODS[round % 3]);
        options.sharp = round % 6 == 5;
        options.base = round % 3 ? random_between(0.1, 0.6) : 50;
        options.min_depth = round % 5 ? -1 : 0;
        options.region = round % 7 || columns < 4 ? options.region
                                                  : (skerry_box){{1, 0, 0}, {columns - 2, rows, 0}};
        skerry_mesh *mesh = build(skerry_world_get_grid(world), &options);
        skerry_verdict verdict = judge_mesh(mesh);
        assert_solid(&verdict);
        assert_int_equal(verdict.vertices, skerry_mesh_get_block(mesh, 0)->vertex_count);
        if (!isnan(sea))
            assert_cut_at_the_shore(mesh, (float)sea);
        skerry_mesh_free(mesh);
    }
}

/* Equal for equal sets of triangles, with their normals. */
static uint64_t chunk_print(const skerry_world *world, size_t x, size_t y,
                            const skerry_chunk_options *options)
{
    skerry_mesh *mesh;
    uint64_t sum = 0;
    assert_ok(skerry_world_mesh_chunk(world, x, y, options, &mesh, &error));
    for (size_t object = 0; object < skerry_mesh_object_count(mesh); object++)
        sum += fingerprint_of(skerry_mesh_get_block(mesh, object));
    skerry_mesh_free(mesh);
    return sum;
}

static void remeshing_the_touched_chunks_equals_meshing_afresh(UNUSED_STATE)
{
    enum { ACROSS = 4, DOWN = 2 };
    skerry_world *world = world_of(rolling_heights(100, 65), 100, 65, 0);
    skerry_chunk_options options = skerry_chunk_defaults(world);
    skerry_history *history;
    uint64_t prints[DOWN][ACROSS] = {0};
    size_t remeshed = 0;
    skerry_box touched = skerry_world_chunks_in(world, NULL);
    assert_ok(skerry_history_create(0, &history, &error));
    require(touched.size[0] == ACROSS && touched.size[1] == DOWN);
    for (int step = 0; step < 40; step++) {
        for (size_t y = 0; y < DOWN; y++) {
            for (size_t x = 0; x < ACROSS; x++) {
                bool is_touched = x - touched.start[0] < touched.size[0] &&
                                  y - touched.start[1] < touched.size[1];
                uint64_t fresh = chunk_print(world, x, y, &options);
                require(is_touched || prints[y][x] == fresh);
                prints[y][x] = fresh;
                remeshed += is_touched;
            }
        }
        skerry_region region;
        skerry_edit edit = random_edit(world, SKERRY_TOOL_PAINT);
        if (step % 5 == 4)
            skerry_history_undo(history, world, &region);
        else
            assert_ok(skerry_history_apply(history, world, &edit, &region, &error));
        skerry_history_end_step(history);
        touched = skerry_world_chunks_in(world, &region);
    }
    assert_in_range(remeshed, 170, 190); /* Of 320. */
    skerry_history_free(history);
}

static double flat_area(const skerry_mesh *mesh)
{
    const skerry_mesh_block *water = skerry_mesh_get_block(mesh, 1);
    double area = 0;
    for (size_t i = 0; water && i < water->triangle_count; i++)
        area += triangle_normal(water, i).z / 2;
    return area;
}

static void chunks_add_up_to_the_whole(UNUSED_STATE)
{
    FOR_EACH_SPLIT (method) {
        skerry_world *world = hill_world();
        use_tool(world, SKERRY_TOOL_DIG, 4, (double[]){10, 10, 5}, (double[]){40, 40, 0});
        skerry_chunk_options options = skerry_chunk_defaults(world);
        options.method = *method;
        options.open = true;
        skerry_mesh_options whole = only(NULL, *method);
        whole.open = true;
        skerry_mesh *mesh = build(skerry_world_get_grid(world), &whole);
        uint64_t sum = 0;
        double water = 0;
        for (size_t i = 0; i < 4; i++) {
            skerry_mesh *chunk;
            assert_ok(skerry_world_mesh_chunk(world, i % 2, i / 2, &options, &chunk, &error));
            sum += fingerprint_of(skerry_mesh_get_block(chunk, 0));
            water += flat_area(chunk);
            skerry_mesh_free(chunk);
        }
        require(sum == fingerprint_of(skerry_mesh_get_block(mesh, 0)));
        /* The whole has the same sea in fewer triangles. */
        assert_near(water, flat_area(mesh), 1e-6);
        skerry_mesh_free(mesh);
    }
}

/* A pit in a plain, and beside it a spot of paint. */
static void a_chunk_can_keep_bare_stone_and_paint_apart(UNUSED_STATE)
{
    skerry_world *world = world_of(test_memory(sizeof(float[33][33])), 33, 33, NAN);
    use_tool(world, SKERRY_TOOL_DIG, 4, (double[]){8, 16, 0}, (double[]){8, 16, 0});
    skerry_edit paint = stroke_of(SKERRY_TOOL_PAINT, 5, (double[]){24, 16, 0}, 1);
    paint.material = "sand";
    assert_ok(skerry_world_apply(world, &paint, NULL, &error));
    size_t count, in_pit = 0, in_paint = 0;
    const skerry_material *materials = skerry_world_get_materials(world, &count);
    skerry_chunk_options options = skerry_chunk_defaults(world);
    options.open = options.paint_apart = true;
    skerry_mesh *mesh;
    assert_ok(skerry_world_mesh_chunk(world, 0, 0, &options, &mesh, &error));
    const skerry_mesh_block *block = skerry_mesh_get_block(mesh, 0);
    for (size_t i = 0; i < block->vertex_count; i++) {
        const float *at = block->positions + 3 * i, *uv = block->uvs + 2 * i;
        bool is_dug = at[2] < -2, is_painted = hypotf(at[0] - 24, at[1] - 16) < 2;
        if (!is_dug && !is_painted && at[1] > 4)
            continue;
        assert_near(uv[0], is_dug, 1e-6);
        assert_near(uv[1], is_painted, 1e-6);
        assert_int_equal(block->colors[3 * i], is_painted ? materials[count - 1].color[0] : 0);
        in_pit += is_dug;
        in_paint += is_painted;
    }
    skerry_mesh_free(mesh);
    require(in_pit > 0 && in_paint > 0);
}

static void only_chunks_that_touch_a_brick_are_sculpted(UNUSED_STATE)
{
    skerry_world *world = world_of(test_memory(sizeof(float[65][100])), 100, 65, NAN);
    require(!skerry_world_chunk_is_sculpted(world, 2, 0));
    /* Its one stack of bricks starts at column 64, which is the last of chunk 1 too. */
    use_tool(world, SKERRY_TOOL_DIG, 2, (double[]){72, 8, 0}, (double[]){72, 8, 0});
    for (size_t chunk = 0; chunk < 8; chunk++)
        assert_int_equal(skerry_world_chunk_is_sculpted(world, chunk % 4, chunk / 4),
                         chunk == 1 || chunk == 2);
}

/* The map is several words wide, and its cliff several slabs high. */
static void a_ball_far_over_a_steep_map_adds_only_itself(UNUSED_STATE)
{
    enum { COLUMNS = 200, ROWS = 12 };
    float *heights = test_memory(sizeof(float[ROWS][COLUMNS]));
    for (int i = 0; i < ROWS * COLUMNS; i++)
        heights[i] = (float)abs(i % COLUMNS - 128) * 1.5F + 0.25F;
    FOR_EACH_METHOD (method) {
        skerry_verdict verdicts[2];
        for (int i = 0; i < 2; i++) {
            skerry_world *world = world_of(heights, COLUMNS, ROWS, 70);
            double centre[] = {64, 6, i ? 8000 : 400};
            use_tool(world, SKERRY_TOOL_FILL, 2.5, centre, centre);
            verdicts[i] = rock_of(world, *method);
            assert_int_equal(verdicts[i].components, 2);
            assert_near(verdicts[i].max[2], centre[2] + 2.5, 0.3);
        }
        assert_int_equal(verdicts[1].triangles, verdicts[0].triangles);
        assert_near(verdicts[1].volume, verdicts[0].volume, 0.1);
    }
}

/* Simplifying depends on the order of vertices and triangles, so the order is a part of the result.
 */
static void a_world_keeps_the_order_of_its_triangles(UNUSED_STATE)
{
    static const uint64_t HASHES[] = {0x0D57E74830A021F8, 0x50DE8BEDA658CA89, 0x3BD403872959D0E1};
    for (size_t i = 0; i < SK_COUNT(METHODS); i++) {
        float *heights = test_memory(sizeof(float[70][70]));
        for (int at = 0; at < 70 * 70; at++)
            heights[at] = (float)(at * at % 11) / 2 - 1.75F;
        skerry_world *world = world_of(heights, 70, 70, 0.5);
        use_tool(world, SKERRY_TOOL_DIG, 3.3, (double[]){0, 20, -2}, (double[]){69, 60, 1});
        skerry_mesh_options options = only("rock", METHODS[i]);
        skerry_mesh *mesh = build(skerry_world_get_grid(world), &options);
        const skerry_mesh_block *block = skerry_mesh_get_block(mesh, 0);
        uint64_t hash = 0;
        for (size_t corner = 0; corner < 3 * block->triangle_count; corner++)
            hash = sk_mix_bits(hash ^ block->triangles[corner]);
        skerry_mesh_free(mesh);
        assert_int_equal(hash, HASHES[i]);
    }
}

RUN_TESTS(TEST(a_chunk_can_keep_bare_stone_and_paint_apart),
          TEST(only_chunks_that_touch_a_brick_are_sculpted),
          TEST(a_ball_far_over_a_steep_map_adds_only_itself),
          TEST(a_world_keeps_the_order_of_its_triangles),
          TEST(a_hole_in_the_air_leaves_the_surface_of_the_heights),
          TEST(caves_stay_where_they_were_made), TEST(any_sculpting_keeps_the_promise),
          TEST(remeshing_the_touched_chunks_equals_meshing_afresh),
          TEST(chunks_add_up_to_the_whole))
