/* Edits of every kind in any order, with memory running out now and then. */
#include "faults.h"
#include "scans.h"

enum { STEPS = 12 };

typedef skerry_edit edit_maker(skerry_world *world);

/* A crop, a resampling, or both. */
static skerry_edit random_reshaping(skerry_world *world)
{
    skerry_layout layout = skerry_grid_get_layout(skerry_world_get_grid(world));
    skerry_open_options options = skerry_open_defaults();
    bool crops = layout.dims[0] > 20 && layout.dims[1] > 20 && random_below(2);
    for (int axis = 0; crops && axis < 2; axis++) {
        options.crop.start[axis] = random_below(5);
        options.crop.size[axis] = layout.dims[axis] - 4 - random_below(5);
    }
    options.resample[0] = crops && random_below(2) ? 0 : 24 + random_below(24);
    skerry_world *part;
    assert_ok(skerry_world_copy_part(world, &options, NULL, &part, &error));
    return (skerry_edit){SKERRY_TOOL_REPLACE, .source = keep_world(part)};
}

static skerry_edit random_renaming(skerry_world *world)
{
    size_t count;
    const skerry_material *materials = skerry_world_get_materials(world, &count);
    skerry_material *renamed = test_memory(sizeof *renamed);
    *renamed = materials[count - 1];
    snprintf(renamed->name, sizeof renamed->name, "stuff %zu", random_below(1000));
    return (skerry_edit){SKERRY_TOOL_MATERIAL, .definition = renamed,
                         .old_name = materials[count - 1].name};
}

static skerry_edit edit_of_heights(skerry_world *world)
{
    skerry_edit edit = random_edit(world, SKERRY_TOOL_PAINT);
    skerry_grid *stamp;
    switch (random_below(8)) {
    case 0:
    case 1: return random_reshaping(world);
    case 2: return random_renaming(world);
    case 3:
        edit.tool = SKERRY_TOOL_COVER;
        edit.material = random_below(2) ? "sand" : "snow";
        return edit;
    case 4:
        assert_ok(skerry_stamp_create("crater", &stamp, &error));
        edit.tool = SKERRY_TOOL_STAMP;
        edit.stamp = keep_grid(stamp);
        edit.stamp_is_signed = true;
        edit.point_count = 1;
        return edit;
    default: return edit;
    }
}

/* Digging takes the larger brush, so that the model is sometimes emptied. */
static skerry_edit edit_of_voxels(skerry_world *world)
{
    static const char *const COLORS[] = {NULL, "#102030", "#ff0000", "color_2", "color_200"};
    (void)world;
    double *points = test_memory(sizeof(double[6]));
    for (size_t i = 0; i < 6; i++)
        points[i] = random_between(-10, 10);
    skerry_tool tool = SKERRY_TOOL_DIG + (skerry_tool)random_below(3);
    skerry_edit edit = stroke_of(tool, random_between(1, tool == SKERRY_TOOL_FILL ? 4 : 20), points,
                                 1 + random_below(2));
    edit.color = COLORS[random_below(SK_COUNT(COLORS))];
    return edit;
}

static skerry_edit edit_of_a_volume(skerry_world *world)
{
    skerry_edit edit = random_edit(world, SKERRY_TOOL_PAINT);
    skerry_scan *scan = test_memory(sizeof *scan);
    *scan = (skerry_scan){{(double)random_below(3), 3}, .level_count = 1 + random_below(2)};
    scan->largest = random_below(2);
    scan->labels[0] = random_below(3) ? '\0' : '1';
    edit.scan = scan;
    edit.settings = skerry_world_get_info(world).settings;
    edit.settings.level = (double)random_below(4);
    if (edit.tool < SKERRY_TOOL_DIG)
        edit.tool = random_below(2) ? SKERRY_TOOL_SCAN : SKERRY_TOOL_SETTINGS;
    return edit;
}

/* What is saved, and what is worked out from that. */
typedef struct likeness {
    contents file;
    skerry_layout layout;
    double lowest, highest;
    size_t voxels;
} likeness;

static likeness likeness_of(skerry_world *world)
{
    skerry_grid *grid = skerry_world_get_grid(world);
    skerry_world_info info = skerry_world_get_info(world);
    return (likeness){saved(world), skerry_grid_get_layout(grid), info.lowest, info.highest,
                      skerry_grid_count_voxels(grid)};
}

static void assert_is_like(skerry_world *world, likeness expected)
{
    likeness now = likeness_of(world);
    assert_int_equal(now.file.size, expected.file.size);
    assert_memory_equal(now.file.bytes, expected.file.bytes, now.file.size);
    assert_memory_equal(now.layout.dims, expected.layout.dims, sizeof now.layout.dims);
    require(now.lowest == expected.lowest && now.highest == expected.highest);
    assert_int_equal(now.voxels, expected.voxels);
}

static void try_edit(skerry_history *history, skerry_world *world, skerry_edit edit)
{
    likeness before = likeness_of(world);
    fail_allocation(random_below(3) ? 0 : 1 + (long)random_below(12));
    skerry_status status = skerry_history_apply(history, world, &edit, NULL, &error);
    stop_failing();
    if (status != SKERRY_OK)
        assert_is_like(world, before);
}

static void edit_undo_and_redo(skerry_world *world, edit_maker *make_edit)
{
    skerry_history *history;
    assert_ok(skerry_history_create(0, &history, &error));
    likeness steps[STEPS + 1] = {likeness_of(world)};
    for (size_t done = 0; done < STEPS; done = skerry_history_get_info(history).undoable) {
        for (size_t edits = 1 + random_below(4); edits > 0; edits--)
            try_edit(history, world, make_edit(world));
        skerry_history_end_step(history);
        likeness now = steps[skerry_history_get_info(history).undoable] = likeness_of(world);
        assert_is_like(open_world("saved.skerry"), now);
        if (random_below(5) == 0)
            skerry_history_undo(history, world, NULL);
    }
    for (int step = STEPS; step > 0; assert_is_like(world, steps[--step]))
        require(skerry_history_undo(history, world, NULL));
    for (int step = 0; step < STEPS; assert_is_like(world, steps[++step]))
        require(skerry_history_redo(history, world, NULL));
    skerry_history_free(history);
}

static void heights_are_cropped_resampled_and_worked(UNUSED_STATE)
{
    for (int round = 0; round < 3; round++)
        edit_undo_and_redo(hill_world(), edit_of_heights);
}

static void voxels_are_filled_painted_and_dug_away(UNUSED_STATE)
{
    for (int round = 0; round < 3; round++)
        edit_undo_and_redo(voxel_world(), edit_of_voxels);
}

static void a_volume_is_dug_and_given_other_settings(UNUSED_STATE)
{
    edit_undo_and_redo(ball_world(), edit_of_a_volume);
    edit_undo_and_redo(open_world(write_organs()), edit_of_a_volume);
}

static skerry_world *scripted;

/* A script that fails must leave the world alone too. */
static skerry_status run_script(const char *output, const skerry_job *job)
{
    skerry_world *world;
    skerry_status status =
        skerry_world_import(skerry_world_get_grid(scripted), NULL, job, &world, &error);
    if (status != SKERRY_OK)
        return status;
    status = skerry_world_run_script(world, "s.json", job, NULL, &error);
    if (status == SKERRY_OK)
        status = skerry_world_save(world, output, job, &error);
    else
        require(skerry_world_get_info(world).state == 0);
    skerry_world_free(world);
    return status;
}

static void a_script_that_reshapes_or_cleans_may_fail_anywhere(UNUSED_STATE)
{
    scripted = world_of(rolling_heights(12, 9), 12, 9, 0);
    write_text("s.json", "{\"crop\": \"1:9,1:7\", \"resample\": 6, \"strokes\": ["
                         "{\"tool\": \"dig\", \"radius\": 2, \"points\": [[4, 4, 0]]},"
                         "{\"tool\": \"cover\", \"material\": \"sand\", \"radius\": 2,"
                         " \"points\": [[4, 4]]}]}");
    survive_every_fault(run_script, "a.skerry");
    scripted = open_world(write_organs());
    write_text("s.json", "{\"scan\": {\"labels\": \"1@2\", \"smooth\": 2}}");
    survive_every_fault(run_script, "a.skerry");
}

RUN_TESTS(TEST(heights_are_cropped_resampled_and_worked),
          TEST(voxels_are_filled_painted_and_dug_away),
          TEST(a_volume_is_dug_and_given_other_settings),
          TEST(a_script_that_reshapes_or_cleans_may_fail_anywhere))
