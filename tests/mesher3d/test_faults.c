#include "faults.h"
#include "meshes.h"
#include "vox.h"
#include "worlds.h"

static void write_input(void)
{
    write_text("in.nhdr", "NRRD0004\ntype: float\ndimension: 3\nsizes: 4 4 4\nendian: " HOST_ENDIAN
                          "\nencoding: gzip\ndata file: in.gz");
    append_gzip("in.gz", sphere_samples(4, 2), sizeof(float[64]));
}

static skerry_status export_two_levels(const char *output, const skerry_job *job)
{
    skerry_mesh_options options = {.levels = (double[]){0, 1},
                                   .level_count = 2,
                                   .fit = 10,
                                   .largest = strstr(output, ".ply"),
                                   .sharp = strstr(output, ".stl"),
                                   .max_triangles = strstr(output, ".obj") ? 60 : 0};
    skerry_grid *grid;
    skerry_status status = skerry_grid_open("in.nhdr", NULL, job, &grid, &error);
    if (status == SKERRY_OK)
        status = skerry_mesh_export(grid, output, &options, job, NULL, &error);
    skerry_grid_free(grid);
    return status;
}

static void exporting(UNUSED_STATE)
{
    static const char *const OUTPUTS[] = {"a.obj", "a.glb", "a.stl", "a.ply"};
    write_input();
    for (size_t i = 0; i < SK_COUNT(OUTPUTS); i++)
        survive_every_fault(export_two_levels, OUTPUTS[i]);
}

/* The export after it gives the fault's test a file to look for. */
static skerry_status preview_and_export(const char *output, const skerry_job *job)
{
    skerry_mesh_options options = {.levels = (double[]){0}, .level_count = 1, .tiles = {2, 1}};
    skerry_preview preview = {0};
    skerry_grid *grid;
    skerry_status status = skerry_grid_open("in.nhdr", NULL, job, &grid, &error);
    if (status == SKERRY_OK)
        status = skerry_mesh_preview(grid, output, &options, SIZE_MAX, job, &preview, &error);
    skerry_preview_free(&preview);
    skerry_grid_free(grid);
    return status == SKERRY_OK ? export_two_levels(output, job) : status;
}

static void previewing(UNUSED_STATE)
{
    write_input();
    survive_every_fault(preview_and_export, "a.glb");
}

/* Open tiles are cut from one mesh, and closed ones are meshed in turn. */
static skerry_status export_tiles(const char *output, const skerry_job *job)
{
    bool is_open = strstr(output, ".glb");
    skerry_mesh_options options = {.levels = (double[]){0},
                                   .level_count = 1,
                                   .open = is_open,
                                   .tiles = {2, 1},
                                   .pivot = SKERRY_PIVOT_CENTER,
                                   .lods = is_open ? 2 : 0,
                                   .collider = is_open ? 200 : 0};
    skerry_grid *grid;
    skerry_status status = skerry_grid_open("in.nhdr", NULL, job, &grid, &error);
    if (status == SKERRY_OK)
        status = skerry_mesh_export(grid, is_open ? "t.glb" : "t.obj", &options, job, NULL, &error);
    skerry_grid_free(grid);
    return status;
}

static void tiling(UNUSED_STATE)
{
    write_input();
    survive_every_fault(export_tiles, "t_x0_y0.glb");
    survive_every_fault(export_tiles, "t_x0_y0.obj");
}

static skerry_status export_by_height(const char *output, const skerry_job *job)
{
    float heights[49];
    for (size_t i = 0; i < SK_COUNT(heights); i++)
        heights[i] = i == 24 ? NAN : (float)(sk_mix_bits(i) % 9) - 1;
    skerry_mesh_options options = skerry_mesh_defaults();
    options.terrain.has_sea_level = true;
    options.max_height_error = 2;
    skerry_grid *grid;
    skerry_status status = skerry_grid_wrap_heightmap(
        heights, 7, 7, SKERRY_F32, &(skerry_open_options){.nodata = SKERRY_NODATA_CUT}, &grid,
        &error);
    if (status == SKERRY_OK)
        status = skerry_mesh_export(grid, output, &options, job, NULL, &error);
    skerry_grid_free(grid);
    return status;
}

static void meshing_to_a_height_error(UNUSED_STATE)
{
    survive_every_fault(export_by_height, "a.glb");
}

/* Noise, so that some moves are taken back. */
static skerry_status export_smoothed(const char *output, const skerry_job *job)
{
    uint8_t samples[125];
    for (size_t i = 0; i < SK_COUNT(samples); i++)
        samples[i] = sk_mix_bits(i) % 3;
    skerry_mesh_options options = {.levels = (double[]){0.9, 1.1}, .level_count = 2, .smooth = 1};
    if (strstr(output, ".obj"))
        options = (skerry_mesh_options){.labels = "all", .smooth = 1};
    skerry_layout layout = skerry_layout_make(5, 5, 5, SKERRY_U8);
    skerry_grid *grid;
    skerry_status status = skerry_grid_wrap_volume(samples, &layout, &grid, &error);
    if (status == SKERRY_OK)
        status = skerry_mesh_export(grid, output, &options, job, NULL, &error);
    skerry_grid_free(grid);
    return status;
}

static void smoothing(UNUSED_STATE)
{
    survive_every_fault(export_smoothed, "a.glb");
    survive_every_fault(export_smoothed, "a.obj");
}

static skerry_status export_cleaned(const char *output, const skerry_job *job)
{
    skerry_mesh_options band = {.has_between = true,
                                .between = {-0.5, 1},
                                .blur = 0.5,
                                .min_volume = 0.1},
                        grown = {.grow = 0.1}, colors = {.labels = "all", .min_volume = 1};
    bool is_band = strstr(output, ".obj");
    const skerry_mesh_options *of_voxels = strstr(output, ".stl") ? &grown : &colors;
    skerry_grid *grid;
    skerry_status status =
        skerry_grid_open(is_band ? "in.nhdr" : "in.vox", NULL, job, &grid, &error);
    if (status == SKERRY_OK)
        status = skerry_mesh_export(grid, output, is_band ? &band : of_voxels, job, NULL, &error);
    skerry_grid_free(grid);
    return status;
}

static void exporting_what_is_cleaned(UNUSED_STATE)
{
    write_input();
    write_sample_vox("in.vox");
    survive_every_fault(export_cleaned, "a.obj");
    survive_every_fault(export_cleaned, "a.stl");
    survive_every_fault(export_cleaned, "a.glb");
}

static skerry_status export_labels(const char *output, const skerry_job *job)
{
    skerry_mesh_options options = {.labels = "all", .fit = 10};
    skerry_grid *grid;
    skerry_status status =
        strstr(output, ".glb")
            ? skerry_grid_from_voxels((skerry_voxel[]){{0, 0, 0, 1}, {1, 0, 0, 2}}, 2, NULL, &grid,
                                      &error)
            : skerry_grid_open("in.seg.nrrd", NULL, job, &grid, &error);
    if (status == SKERRY_OK)
        status = skerry_mesh_export(grid, output, &options, job, NULL, &error);
    skerry_grid_free(grid);
    return status;
}

static void exporting_labels(UNUSED_STATE)
{
    write_text("in.seg.nrrd",
               "NRRD0004\ntype: uchar\ndimension: 4\nsizes: 2 2 2 2\nencoding: text\n"
               "kinds: list domain domain domain\nSegment0_Name:=a\nSegment1_Layer:=1\n\n"
               "1 1 2 1 0 0 0 0 1 0 0 0 0 0 0 1\n");
    survive_every_fault(export_labels, "a.obj");
    survive_every_fault(export_labels, "a.ply");
    survive_every_fault(export_labels, "a.glb");
}

static skerry_status export_terrain(const char *output, const skerry_job *job)
{
    skerry_mesh_options options = {
        .terrain = {.has_sea_level = true, .planet = strstr(output, ".glb"), .refine = 1},
        .max_error = 0.1};
    skerry_grid *grid;
    skerry_status status = skerry_grid_wrap_heightmap((int8_t[]){1, -1, 1, -1, 1, 1}, 3, 2,
                                                      SKERRY_I8, NULL, &grid, &error);
    if (status == SKERRY_OK)
        status = skerry_mesh_export(grid, output, &options, job, NULL, &error);
    skerry_grid_free(grid);
    return status;
}

static void exporting_terrain(UNUSED_STATE)
{
    survive_every_fault(export_terrain, "a.obj");
    survive_every_fault(export_terrain, "a.glb");
}

static skerry_status export_voxels(const char *output, const skerry_job *job)
{
    skerry_mesh_options options = {.sharp = strstr(output, ".obj")};
    skerry_grid *grid;
    skerry_status status = skerry_grid_open("in.vox", NULL, job, &grid, &error);
    if (status == SKERRY_OK)
        status = strstr(output, ".skerry")
                     ? skerry_grid_write(grid, output, job, NULL, &error)
                     : skerry_mesh_export(grid, output, &options, job, NULL, &error);
    skerry_grid_free(grid);
    return status;
}

static void exporting_voxels(UNUSED_STATE)
{
    write_sample_vox("in.vox");
    survive_every_fault(export_voxels, "a.glb");
    survive_every_fault(export_voxels, "a.obj");
    survive_every_fault(export_voxels, "a.skerry");
}

static skerry_status export_scene(const char *output, const skerry_job *job)
{
    bool has_nodes = *output == 'n';
    skerry_mesh_options options = {
        .nodes = has_nodes, .target = SKERRY_FOR_GODOT, .max_triangles = has_nodes ? 100 : 0};
    skerry_grid *grid;
    skerry_status status =
        skerry_grid_open(has_nodes ? "scene.vox" : "window.vox", NULL, job, &grid, &error);
    if (status == SKERRY_OK)
        status = strstr(output, ".vox") || strstr(output, ".skerry")
                     ? skerry_grid_write(grid, output, job, NULL, &error)
                     : skerry_mesh_export(grid, output, &options, job, NULL, &error);
    skerry_grid_free(grid);
    return status;
}

static void exporting_scenes(UNUSED_STATE)
{
    static const char *const OUTPUTS[] = {"nodes.glb", "nodes.vox", "a.glb",
                                          "a.obj",     "a.vox",     "a.skerry"};
    write_sample_vox("scene.vox");
    write_window_vox("window.vox");
    for (size_t i = 0; i < SK_COUNT(OUTPUTS); i++)
        survive_every_fault(export_scene, OUTPUTS[i]);
}

static skerry_status build_and_check(const char *output, const skerry_job *job)
{
    (void)output;
    skerry_grid *grid;
    skerry_mesh *mesh = NULL;
    skerry_check_report report = {0};
    skerry_status status = skerry_grid_open("in.nhdr", NULL, job, &grid, &error);
    if (status == SKERRY_OK)
        status = skerry_mesh_build(grid, NULL, job, &mesh, NULL, &error);
    if (status == SKERRY_OK)
        status = skerry_check_mesh(mesh, NULL, job, &report, &error);
    skerry_check_report_free(&report);
    if (status == SKERRY_OK)
        status = skerry_check_file("in.obj", NULL, job, &report, &error);
    skerry_check_report_free(&report);
    skerry_mesh_free(mesh);
    skerry_grid_free(grid);
    return status;
}

static void building_and_checking(UNUSED_STATE)
{
    write_input();
    assert_ok(export_two_levels("in.obj", NULL));
    survive_every_fault(build_and_check, "unused");
}

static skerry_world *sculpted;

static skerry_status mesh_sculpted(const char *output, const skerry_job *job)
{
    skerry_chunk_options chunk = skerry_chunk_defaults(sculpted);
    chunk.method = strstr(output, ".obj") ? SKERRY_METHOD_DUAL : SKERRY_METHOD_TET5;
    skerry_mesh *mesh;
    skerry_status status = skerry_world_mesh_chunk(sculpted, 0, 0, &chunk, &mesh, &error);
    skerry_mesh_free(mesh);
    if (status != SKERRY_OK)
        return status;
    return skerry_mesh_export(skerry_world_get_grid(sculpted), output,
                              &(skerry_mesh_options){.method = chunk.method}, job, NULL, &error);
}

static void meshing_a_sculpted_world(UNUSED_STATE)
{
    sculpted = world_of((float[]){1, -1, 1, -1, 1, 1, 2, 1, -1}, 3, 3, 0);
    use_tool(sculpted, SKERRY_TOOL_DIG, 0.8, (double[]){1, 1, 0}, (double[]){1, 1, 0});
    survive_every_fault(mesh_sculpted, "a.obj");
    survive_every_fault(mesh_sculpted, "a.ply");
}

static skerry_status export_textured(const char *output, const skerry_job *job)
{
    skerry_mesh_options options = {.has_texture = true, .texture = 32, .texture_from = "in.png"};
    return skerry_mesh_export(skerry_world_get_grid(sculpted), output, &options, job, NULL, &error);
}

/* The tunnel's floor lies under the ground, so their chart has to be split. */
static void baking_textures(UNUSED_STATE)
{
    sculpted =
        world_of((float[]){0, 0, 0, 0, 0, 0, 0, 3, 3, 0, 0, 3, 3, 0, 0, 0, 0, 0, 0, 0}, 4, 5, NAN);
    use_tool(sculpted, SKERRY_TOOL_DIG, 1.1, (double[]){0, 2, 1}, (double[]){3, 2, 1});
    write_picture("in.png", (sk_picture){2, 2, 1, false, -1, (uint8_t[]){0, 80, 160, 240}});
    survive_every_fault(export_textured, "a.glb");
}

static skerry_status export_landscape(const char *output, const skerry_job *job)
{
    skerry_world *world;
    skerry_status status = skerry_world_open("in.skerry", NULL, job, &world, &error);
    if (status == SKERRY_OK)
        status = skerry_world_run_script(world, "in.json", job, NULL, &error);
    skerry_grid *grid = status == SKERRY_OK ? skerry_world_get_grid(world) : NULL;
    skerry_scenery *scenery = NULL;
    if (grid && strstr(output, "scenery"))
        status = skerry_scenery_survey(world, job, &scenery, &error);
    else if (grid && strstr(output, ".glb"))
        status = skerry_mesh_export(grid, output, &(skerry_mesh_options){.has_texture = true}, job,
                                    NULL, &error);
    else if (grid && strstr(output, "map"))
        status = skerry_map_export(grid, output, NULL, job, NULL, &error);
    else if (grid)
        status = skerry_coast_export(grid, output, &(skerry_coast_options){.picture_width = 20},
                                     job, NULL, NULL, &error);
    skerry_scenery_free(scenery);
    skerry_world_free(world);
    return status;
}

static void exporting_a_landscape(UNUSED_STATE)
{
    static const char *const OUTPUTS[] = {"a.glb", "map.png", "coast.png", "a.geojson", "scenery"};
    float heights[20][20];
    for (int y = 0; y < 20; y++)
        for (int x = 0; x < 20; x++)
            heights[y][x] = (float)(x + abs(y - 10) - 2 - (hypot(x - 13, y - 10) < 4 ? 9 : 0));
    assert_ok(skerry_world_save(world_of(heights[0], 20, 20, 0), "in.skerry", NULL, &error));
    write_text(
        "in.json",
        "{\"erode\": 0.01, \"lakes\": true, \"rivers\": 1, \"climate\": \"desert\", \"strokes\": "
        "[{\"tool\": \"path\", \"material\": \"soil\", \"radius\": 1, \"points\": [[3, 3]]}]}");
    for (size_t i = 0; i < SK_COUNT(OUTPUTS); i++)
        survive_every_fault(export_landscape, OUTPUTS[i]);
}

static skerry_status export_flooded(const char *output, const skerry_job *job)
{
    skerry_mesh_options options = skerry_mesh_defaults();
    options.water = SKERRY_WATER_SOLID;
    options.fit = 20;
    return skerry_mesh_export(skerry_world_get_grid(sculpted), output, &options, job, NULL, &error);
}

/* A sea with a lake above it, then with a cave in the wall, and then a planet. */
static void making_water_solid(UNUSED_STATE)
{
    float heights[9][12];
    for (int y = 0; y < 9; y++)
        for (int x = 0; x < 12; x++)
            heights[y][x] = (float)(x < 2 ? -2 : 4 - (abs(x - 7) < 3 && abs(y - 4) < 3));
    skerry_edit edit = skerry_edit_defaults(SKERRY_TOOL_LANDSCAPE);
    edit.landscape = &(skerry_landscape){.lakes = true};
    assert_ok(skerry_world_apply(sculpted = world_of(heights[0], 12, 9, 0), &edit, NULL, &error));
    survive_every_fault(export_flooded, "a.3mf");
    use_tool(sculpted, SKERRY_TOOL_DIG, 1.2, (double[]){2, 0, -1}, (double[]){4, 0, -1});
    survive_every_fault(export_flooded, "a.stl");
    sculpted = planet_of(heights[0], 12, 9, 20, 0);
    use_tool(sculpted, SKERRY_TOOL_DIG, 5, (double[]){-120, 0, 0}, (double[]){-120, 0, 0});
    survive_every_fault(export_flooded, "a.glb");
}

static skerry_status export_sculpted(const char *output, const skerry_job *job)
{
    return skerry_mesh_export(skerry_world_get_grid(sculpted), output, NULL, job, NULL, &error);
}

/* Each has plain cells beside its sculpted ones, or samples beside its painted ones. */
static void meshing_paint_on_each_ground(UNUSED_STATE)
{
    const struct {
        skerry_world *world;
        double centre[3];
    } cases[] = {{world_of(random_heights(10, 7, 2), 10, 7, 0), {0, 0, 0}},
                 {planet_of(random_heights(12, 8, 2), 12, 8, 9, 0), {180, 80, 0}},
                 {ball_world(), {16, 16, 26}}};
    for (size_t i = 0; i < SK_COUNT(cases); i++) {
        skerry_edit edit = stroke_of(SKERRY_TOOL_FILL, 2.5, cases[i].centre, 1);
        edit.material = "sand";
        assert_ok(skerry_world_apply(sculpted = cases[i].world, &edit, NULL, &error));
        survive_every_fault(export_sculpted, "a.glb");
    }
}

static void a_starved_stroke_leaves_a_model_or_a_planet_alone(UNUSED_STATE)
{
    skerry_world *worlds[] = {voxel_world(), planet_of(random_heights(12, 8, 2), 12, 8, 9, 0)};
    for (size_t i = 0; i < 3 * SK_COUNT(worlds); i++) {
        skerry_edit edit = stroke_of(SKERRY_TOOL_DIG + (skerry_tool)(i % 3), 2, (double[3]){0}, 1);
        edit.material = i % 3 == 2 ? "sand" : NULL;
        contents before = saved(worlds[i / 3]);
        for (long position = 1;; position++) {
            fail_allocation(position);
            skerry_status status = skerry_world_apply(worlds[i / 3], &edit, NULL, &error);
            if (!stop_failing()) {
                require(status == SKERRY_OK && position > 2);
                break;
            }
            assert_int_equal(status, SKERRY_ERROR_MEMORY);
            assert_saves_as(worlds[i / 3], before);
        }
    }
}

RUN_TESTS(TEST(exporting_what_is_cleaned), TEST(baking_textures), TEST(exporting_a_landscape),
          TEST(making_water_solid), TEST(meshing_a_sculpted_world),
          TEST(meshing_paint_on_each_ground),
          TEST(a_starved_stroke_leaves_a_model_or_a_planet_alone), TEST(exporting),
          TEST(previewing), TEST(tiling), TEST(smoothing), TEST(meshing_to_a_height_error),
          TEST(exporting_labels), TEST(exporting_terrain), TEST(exporting_voxels),
          TEST(exporting_scenes), TEST(building_and_checking))
