#include "faults.h"
#include "worlds.h"

#define PLANET                                                                                     \
    "ncols 6 nrows 4 cellsize 1 nodata_value 9  1 1 -1 1 1 1  1 -1 -1 9 1 1  -1 -1 1 -1 -1 1  -1 " \
    "-1 -1 -1 -1 -1"

static const skerry_open_options FILLING = {.nodata = SKERRY_NODATA_FILL};

static skerry_status trace_a_coast(const char *output, const skerry_job *job)
{
    skerry_coast_options options = {.terrain.planet = strstr(output, ".geojson"),
                                    .tolerance = 0.1,
                                    .min_area = 0.01,
                                    .picture_width = 20};
    skerry_grid *grid;
    skerry_status status = skerry_grid_open("in.asc", &FILLING, job, &grid, &error);
    if (status == SKERRY_OK)
        status = skerry_coast_export(grid, output, &options, job, NULL, NULL, &error);
    skerry_grid_free(grid);
    return status;
}

static void tracing_coasts(UNUSED_STATE)
{
    write_text("in.asc", PLANET);
    survive_every_fault(trace_a_coast, "a.geojson");
    survive_every_fault(trace_a_coast, "a.png");
}

static const char *source;

static skerry_status convert(const char *output, const skerry_job *job)
{
    skerry_grid *grid;
    skerry_status status = skerry_grid_open(source, NULL, job, &grid, &error);
    if (status == SKERRY_OK)
        status = skerry_grid_write(grid, output, job, NULL, &error);
    skerry_grid_free(grid);
    return status;
}

/* Each output is the next one's input. */
static void converting(UNUSED_STATE)
{
    static const char *const OUTPUTS[] = {"a.tif", "a.npy", "a.png", "a.skerry", "a.nrrd", "a.r16"};
    source = write_text("in.asc", PLANET);
    for (size_t i = 0; i < SK_COUNT(OUTPUTS); source = OUTPUTS[i++])
        survive_every_fault(convert, OUTPUTS[i]);
}

static skerry_status add_a_level(const char *output, const skerry_job *job)
{
    skerry_world *world, *copy = NULL;
    skerry_grid *level = NULL;
    skerry_status status = skerry_world_open("in.skerry", NULL, job, &world, &error);
    if (status == SKERRY_OK)
        status = skerry_world_import(skerry_world_get_grid(world), NULL, job, &copy, &error);
    if (status == SKERRY_OK)
        status =
            skerry_world_slice(copy, &(skerry_slice_options){{0, 0}, {15, 15}, .pixel_size = 1},
                               job, &level, NULL, &error);
    if (status == SKERRY_OK)
        status = skerry_world_apply(
            copy, &(skerry_edit){SKERRY_TOOL_LEVEL, .layer = "a", .level = level}, NULL, &error);
    if (status == SKERRY_OK)
        status = skerry_world_save(copy, output, job, &error);
    skerry_grid_free(level);
    skerry_world_free(copy);
    skerry_world_free(world);
    return status;
}

static skerry_status furnish_a_level(const char *output, const skerry_job *job)
{
    skerry_world *world;
    skerry_grid *level = NULL;
    skerry_status status = skerry_world_open("in.skerry", NULL, job, &world, &error);
    if (status == SKERRY_OK)
        status = skerry_world_slice(world, &(skerry_slice_options){{0, 20}, {40, 20}, 0.5, true},
                                    job, &level, NULL, &error);
    if (status == SKERRY_OK)
        status = skerry_world_apply(
            world, &(skerry_edit){SKERRY_TOOL_LEVEL, .layer = "a", .level = level}, NULL, &error);
    skerry_grid_free(level);
    level = NULL;
    if (status == SKERRY_OK)
        status = skerry_world_run_script(world, "s.json", job, NULL, &error);
    if (status == SKERRY_OK)
        status = skerry_world_copy_level(world, "a", &level, &error);
    if (status == SKERRY_OK)
        status = skerry_collide_export(level, output, NULL, job, NULL, &error);
    skerry_grid_free(level);
    skerry_world_free(world);
    return status;
}

static void furnishing_levels(UNUSED_STATE)
{
    skerry_world *world = hill_world();
    skerry_landscape landscape = {.lakes = true, .climate = SKERRY_CLIMATE_TEMPERATE};
    use_tool(world, SKERRY_TOOL_DIG, 2, (double[]){20, 0, 0}, (double[]){20, 20, 0});
    assert_ok(skerry_world_apply(
        world, &(skerry_edit){SKERRY_TOOL_LANDSCAPE, .landscape = &landscape}, NULL, &error));
    assert_ok(skerry_world_save(world, "in.skerry", NULL, &error));
    write_text("s.json",
               "{\"strokes\": [{\"tool\": \"flood\", \"material\": \"oil\", \"points\": [[0, "
               "20]]}], \"setups\": {\"a\": "
               "{\"events\": [{\"type\": \"character\", \"name\": \"me\", \"x\": 1, \"y\": 1}]}}}");
    survive_every_fault(furnish_a_level, "a.json");
}

static void making_worlds(UNUSED_STATE)
{
    skerry_world *world = hill_world();
    use_tool(world, SKERRY_TOOL_DIG, 2, (double[]){8, 8, 8}, (double[]){8, 8, 8});
    assert_ok(skerry_world_save(world, "in.skerry", NULL, &error));
    assert_ok(add_a_level("in.skerry", NULL));
    survive_every_fault(add_a_level, "a.skerry");
}

static void a_failed_edit_changes_nothing(UNUSED_STATE)
{
    skerry_world *world = hill_world();
    skerry_history *history;
    assert_ok(skerry_history_create(0, &history, &error));
    contents first = saved(world);
    for (int round = 0; round < 30; round++) {
        skerry_edit edit = random_edit(world, SKERRY_TOOL_LEVEL);
        contents before = saved(world);
        for (long position = 1;; position++) {
            fail_allocation(position);
            skerry_status status = skerry_history_apply(history, world, &edit, NULL, &error);
            if (!stop_failing())
                break;
            assert_fails(status, SKERRY_ERROR_MEMORY, "out of memory");
            assert_saves_as(world, before);
        }
        if (round % 2)
            skerry_history_end_step(history);
    }
    while (skerry_history_undo(history, world, NULL))
        continue;
    assert_saves_as(world, first);
    skerry_history_free(history);
}

static skerry_status convert_with_a_void(const char *output, const skerry_job *job)
{
    static const float HEIGHTS[] = {1, 2, NAN, 4, 5, 6};
    skerry_convert_options options = {strstr(output, ".raw") ? SKERRY_FOR_UNITY
                                                             : SKERRY_FOR_UNREAL};
    skerry_grid *grid;
    skerry_status status =
        skerry_grid_wrap_heightmap(HEIGHTS, 3, 2, SKERRY_F32, NULL, &grid, &error);
    if (status == SKERRY_OK)
        status = skerry_convert_export(grid, output, &options, job, NULL, &error);
    skerry_grid_free(grid);
    return status;
}

static void converting_for_an_engine(UNUSED_STATE)
{
    survive_every_fault(convert_with_a_void, "a.raw");
    survive_every_fault(convert_with_a_void, "a.png");
}

RUN_TESTS(TEST(converting_for_an_engine), TEST(tracing_coasts), TEST(converting),
          TEST(making_worlds), TEST(furnishing_levels), TEST(a_failed_edit_changes_nothing))
