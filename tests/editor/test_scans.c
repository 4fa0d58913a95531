/* The models of a scan: its levels, its labels and its slices. */
#include "document/slicing.h"
#include "models.h"
#include "scans.h"

static skerry_scan stored(void)
{
    settle();
    return skerry_world_get_scan(document->world);
}

static void levels_are_edits_and_a_drag_is_one_step(UNUSED_STATE)
{
    EdScan *scan = meshing->scan;
    load_file(write_phantom());
    settle();
    scan_take_tissue(scan, &TISSUES[BONE]);
    scan_add_level(scan);
    require(scan->chosen == 1 && stored().levels[0] == 200 && stored().levels[1] == -500);
    world_settings_hold(settings, true);
    for (int level = -450; level <= -300; level += 50)
        scan_set_level(scan, 1, level);
    world_settings_hold(settings, false);
    scan_set_level(scan, 1, 200);
    require(stored().levels[1] == -300);
    document_undo(document);
    require(stored().levels[1] == -500 && scan->settings.levels[1] == -500);
    scan_set_level(scan, 0, 5000);
    assert_near(stored().levels[0], 998, 0.1);
    scan_remove_level(scan, 0);
    require(stored().level_count == 1 && document->info.settings.level == -500);
}

static void the_method_and_the_cleaning_are_undone(UNUSED_STATE)
{
    load_file(write_phantom());
    g_object_set(meshing, "method", 3, NULL);
    g_object_set(meshing->scan, "smooth", 7.0, NULL);
    require(stored().method == SKERRY_METHOD_DUAL && stored().sharp && stored().smooth == 7);
    document_undo(document);
    document_undo(document);
    require(!stored().method && meshing->method == 0 && meshing->scan->smooth == 0);
}

static void labels_are_shown_by_value_and_layer(UNUSED_STATE)
{
    EdScan *scan = meshing->scan;
    load_file(write_organs());
    require(strcmp(stored().labels, "all") == 0 && !document->is_modified);
    scan_show_label(scan, 0, false);
    require(strcmp(stored().labels, "2@1,1@2") == 0);
    scan_show_only_label(scan, 0);
    scan_show_label(scan, 0, false);
    assert_contains(told(), "At least one label");
    require(strcmp(stored().labels, "1@1") == 0 && scan->is_shown[0] && !scan->is_shown[2]);
    skerry_scan by_name = stored();
    g_strlcpy(by_name.labels, "Body, Whole", sizeof by_name.labels);
    scan_change(scan, &by_name, NULL);
    require(!scan->is_shown[0] && !scan->is_shown[1] && scan->is_shown[2]);
}

static void a_slice_is_turned_as_a_radiologist_has_it(UNUSED_STATE)
{
    /* Stored in sagittal slices, from the patient's left to the right. */
    skerry_layout layout = {{10, 20, 30}, .frame.axes = {{0, 2, 0}, {0, 0, -3}, {-5, 0, 0}}};
    size_t index[3];
    slicing s = slicing_of(&layout, SKERRY_SPACE_LPS, AXIAL);
    require(s.counts[ACROSS] == 30 && s.spacing[ACROSS] == 5 && s.spacing[DOWN] == 2);
    require(*s.sides[ACROSS][0] == 'R' && *s.sides[DOWN][0] == 'A');
    slicing_find_sample(&s, (size_t[]){0, 0, 0}, index);
    require(index[0] == 0 && index[1] == 19 && index[2] == 29);
    s = slicing_of(&layout, SKERRY_SPACE_RAS, SAGITTAL);
    require(*s.sides[ACROSS][0] == 'A' && *s.sides[DOWN][0] == 'S');
    slicing_find_sample(&s, (size_t[]){0, 0, 0}, index);
    require(index[0] == 9 && index[1] == 0 && index[2] == 0);
}

static void a_ball_is_cut_in_a_circle(UNUSED_STATE)
{
    skerry_grid *grid = skerry_world_get_grid(ball_world());
    skerry_layout layout = skerry_grid_get_layout(grid);
    skerry_mesh *mesh;
    assert_ok(skerry_mesh_build(grid, NULL, NULL, &mesh, NULL, &error));
    slicing s = slicing_of(&layout, SKERRY_SPACE_NONE, CORONAL);
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(slice_line));
    slicing_cut(&s, 22, mesh, 0, lines);
    skerry_mesh_free(mesh);
    double length = 0;
    for (guint i = 0; i < lines->len; i++) {
        const slice_line *line = &g_array_index(lines, slice_line, i);
        assert_near(hypot(line->from[0] - 16.5, line->from[1] - 16.5), 8, 0.1);
        length += hypotf(line->to[0] - line->from[0], line->to[1] - line->from[1]);
    }
    assert_near(length, 16 * G_PI, 0.3);
}

RUN_TESTS(MODEL_TEST(levels_are_edits_and_a_drag_is_one_step),
          MODEL_TEST(the_method_and_the_cleaning_are_undone),
          MODEL_TEST(labels_are_shown_by_value_and_layer),
          TEST(a_slice_is_turned_as_a_radiologist_has_it), TEST(a_ball_is_cut_in_a_circle))
