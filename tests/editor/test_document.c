#include "document/recovery.h"
#include "models.h"
#include "placed.h"
#include "vox.h"

#include <unistd.h>

/* A task that reads the height of the hill's top, and then once more when it is let go. */
typedef struct watch {
    gint may_end;
    double before, after;
    bool is_done;
    skerry_status status;
} watch;

static double top_of(skerry_world *world)
{
    double height = NAN;
    skerry_grid_point(skerry_world_get_grid(world), (size_t[]){20, 20, 0}, &height, NULL);
    return height;
}

static skerry_status keep_watch(task *t)
{
    watch *w = t->data;
    w->before = top_of(t->world);
    while (!g_atomic_int_get(&w->may_end) && task_goes_on(t))
        g_usleep(200);
    w->after = top_of(t->world);
    return task_goes_on(t) ? SKERRY_OK : SKERRY_CANCELLED;
}

static void end_watch(task *t)
{
    ((watch *)t->data)->is_done = true;
    ((watch *)t->data)->status = t->status;
}

static watch *start_watch(task_access access)
{
    task_kind *kind = test_memory(sizeof *kind);
    *kind = (task_kind){access, "Watching", .work = keep_watch, .done = end_watch};
    return task_start(kind, document, NULL, test_memory(sizeof(watch)))->data;
}

static void let_end(watch *w)
{
    g_atomic_int_set(&w->may_end, TRUE);
    settle();
}

static void properties_follow_the_world_and_its_file(UNUSED_STATE)
{
    g_autofree char *name = NULL, *path = NULL;
    gboolean is_modified = TRUE;
    g_object_get(document, "name", &name, "path", &path, "is-modified", &is_modified, NULL);
    assert_string_equal(name, "w.skerry");
    assert_string_equal(path, "w.skerry");
    require(!is_modified && !document->source && !document->can_undo && !document->is_volume);

    const int *renamed = count_signal(document, "notify::name");
    load_file(write_sample_vox("m.vox"));
    require(*renamed == 1 && !document->source && document->is_volume && document->is_voxels);
    assert_string_equal(document->path, "m.vox");
    assert_int_equal(view_options->view, VIEW_SURFACE);
    view_options_show(view_options, VIEW_MAP);
    assert_int_equal(view_options->view, VIEW_SURFACE);
}

static void keep_region(skerry_region *kept, const skerry_region *region)
{
    *kept = *region;
}

static void an_edit_is_signalled_with_its_region(UNUSED_STATE)
{
    skerry_region *region = test_memory(sizeof *region);
    const int *changes = count_signal(document, "changed"),
              *modified = count_signal(document, "notify::is-modified");
    g_signal_connect_swapped(document, "changed", G_CALLBACK(keep_region), region);
    raise_top();
    raise_top();
    require(*changes == 2 && *modified == 1 && document->is_modified && document->can_undo);
    require(region->heights && !region->settings && region->samples.size[0] > 0);
    assert_near(document->info.highest, 22, 1e-4);
    document_undo(document);
    require(*modified == 2 && !document->is_modified && !document->can_undo && document->can_redo);
}

static void edits_wait_for_a_reader_and_keep_their_order(UNUSED_STATE)
{
    watch *w = start_watch(TASK_READS);
    raise_top();
    document_end_step(document);
    raise_top();
    document_undo(document);
    require(height_at(20, 20) == 20 && !document_is_calm(document));
    require(document->is_modified && document->can_undo);
    let_end(w);
    require(w->status == SKERRY_OK && w->before == 20 && w->after == 20);
    assert_near(height_at(20, 20), 21, 1e-4);
}

static void an_edit_cancels_a_task_that_yields(UNUSED_STATE)
{
    watch *w = start_watch(TASK_YIELDS);
    raise_top();
    settle();
    require(w->is_done && w->status == SKERRY_CANCELLED && w->after == 20);
    assert_near(height_at(20, 20), 21, 1e-4);
}

static void edits_go_on_beside_a_task_that_has_a_copy(UNUSED_STATE)
{
    watch *w = start_watch(TASK_COPIES);
    raise_top();
    AWAIT(height_at(20, 20) > 20);
    require(!w->is_done);
    let_end(w);
    require(w->status == SKERRY_OK && w->after == 20);
}

static void a_slow_task_is_announced_and_can_be_cancelled(UNUSED_STATE)
{
    watch *w = start_watch(TASK_READS);
    AWAIT(document->activity);
    assert_string_equal(document->activity, "Watching");
    task_cancel(tasks_find_announced(document));
    AWAIT(!document->activity && w->is_done);
    require(w->status == SKERRY_CANCELLED && !*told());
}

static void loading_drops_the_tasks_and_edits_of_the_old_world(UNUSED_STATE)
{
    watch *w = start_watch(TASK_READS);
    skerry_world *next;
    raise_top();
    assert_ok(skerry_world_open("w.skerry", NULL, NULL, &next, &error));
    document_load(document, incoming_world_new(next, NULL, "Next"));
    settle();
    require(!w->is_done && w->after == 20);
    require(height_at(20, 20) == 20 && !document->is_modified && !document->path);
    assert_string_equal(document->name, "Next");
}

static void raise_in_turn(void *seen, void *unused)
{
    (void)unused;
    *(double *)seen = height_at(20, 20);
    raise_top();
}

static void what_a_call_asks_for_goes_ahead_of_the_queue(UNUSED_STATE)
{
    double seen = 0;
    watch *w = start_watch(TASK_READS);
    raise_top();
    document_then(document, raise_in_turn, &seen, NULL, NULL);
    document_undo(document);
    let_end(w);
    assert_near(seen, 21, 1e-4);
    require(height_at(20, 20) == 20);
}

static void undo_reaches_across_a_save(UNUSED_STATE)
{
    contents first = read_file("w.skerry");
    raise_top();
    files_save(files);
    settle();
    require(!document->is_modified && top_of(open_world("w.skerry")) > 20);
    document_undo(document);
    require(document->is_modified);
    assert_saves_as(document->world, first);
    document_redo(document);
    require(!document->is_modified);
}

static void an_edit_during_a_save_stays_unsaved(UNUSED_STATE)
{
    files_save_to(files, "other.skerry");
    raise_top();
    settle();
    require(document->is_modified && top_of(open_world("other.skerry")) == 20);
    assert_string_equal(document->name, "other.skerry");
}

static void closing_asks_and_waits_for_the_save(UNUSED_STATE)
{
    const int *asked = count_signal(files, "needs-answer"),
              *closes = count_signal(files, "may-close");
    raise_top();
    files_close(files);
    files_answer(files, ANSWER_PUT_OFF);
    files_close(files);
    files_answer(files, ANSWER_ACCEPT);
    require(*asked == 2 && !*closes);
    settle();
    require(*closes == 1 && top_of(open_world("w.skerry")) > 20);
}

static void a_failed_save_keeps_the_window_open(UNUSED_STATE)
{
    const int *closes = count_signal(files, "may-close");
    raise_top();
    files_save_to(files, "no/folder.skerry");
    files_close(files);
    settle();
    require(!*closes && document->is_modified);
    assert_contains(told(), "Cannot Save the World: no/folder.skerry");
}

static void reopening_through_a_link_keeps_what_the_question_saved(UNUSED_STATE)
{
    const int *asked = count_signal(files, "needs-answer"),
              *loads = count_signal(document, "loaded");
    require(symlink("w.skerry", "link.skerry") == 0);
    raise_top();
    files_open(files, "link.skerry", NULL);
    AWAIT(*asked);
    files_answer(files, ANSWER_ACCEPT);
    settle();
    require(!*loads && height_at(20, 20) > 20 && !document->is_modified);
}

static void one_drag_of_a_setting_is_one_step(UNUSED_STATE)
{
    world_settings_hold(settings, true);
    g_object_set(settings, "sea-level", 3.0, NULL);
    g_object_set(settings, "sea-level", 5.0, NULL);
    world_settings_hold(settings, false);
    g_object_set(settings, "has-sea", FALSE, NULL);
    require(!document->info.settings.has_sea_level);
    document_undo(document);
    require(settings->has_sea && document->info.settings.sea_level == 5);
    document_undo(document);
    require(settings->sea_level == 1 && !document->can_undo);
}

static void keep_name(char **kept, const char *name)
{
    *kept = g_strdup(name);
}

static void a_copy_that_a_crash_left_is_recovered(UNUSED_STATE)
{
    g_autofree char *here = g_get_current_dir();
    g_setenv("XDG_STATE_HOME", here, TRUE);
    require(g_mkdir_with_parents("skerry/recovery", 0700) == 0);
    raise_top();
    assert_ok(skerry_world_save(document->world, "skerry/recovery/a.skerry", NULL, &error));
    write_bytes("skerry/recovery/a.note", "w.skerry\0w.skerry", 17);
    document_undo(document);

    g_autoptr(EdRecovery) recovery =
        g_object_new(ED_TYPE_RECOVERY, "document", document, "files", files, NULL);
    g_autofree char *name = NULL;
    g_signal_connect_swapped(recovery, "found", G_CALLBACK(keep_name), &name);
    recovery_offer(recovery, NULL);
    assert_string_equal(name, "w.skerry");
    recovery_answer(recovery, ANSWER_ACCEPT);
    settle();
    require(document->is_modified && height_at(20, 20) > 20);
    require(g_file_test("skerry/recovery/a.skerry", G_FILE_TEST_EXISTS));
    files_save(files);
    settle();
    document_close(document);
    assert_int_equal(remove("skerry/recovery"), 0); /* So it is empty. */
}

static void saving_over_another_change_asks_first(UNUSED_STATE)
{
    const int *asked = count_signal(files, "needs-consent");
    raise_top();
    files_save(files);
    settle();
    require(!*asked && !document->is_modified);
    raise_top();
    assert_ok(skerry_world_save(hill_world(), "w.skerry", NULL, &error));
    for (int times = 1; times <= 2; times++) {
        files_save(files);
        settle();
        require(*asked == times && document->is_modified && top_of(open_world("w.skerry")) <= 20);
        files_overwrite(files, times == 1 ? ANSWER_PUT_OFF : ANSWER_DISCARD);
    }
    settle();
    require(*asked == 2 && !document->is_modified && top_of(open_world("w.skerry")) > 21);
}

static void several_tiles_and_their_folder_open_as_one_map(UNUSED_STATE)
{
    require(g_mkdir_with_parents("tiles", 0777) == 0);
    write_ramp("tiles/1.asc", 3, 2, -100, 40, 0.001, "EPSG:7406", 0);
    write_ramp("tiles/2.asc", 3, 2, -99.997, 40, 0.001, "EPSG:7406", 0);
    files_open_all(files, (const char *[]){"tiles/1.asc", "tiles/2.asc", NULL},
                   &(skerry_open_options){.crop = {{1}, {4, 2}}});
    settle();
    assert_int_equal(document->layout.dims[0], 4);
    require(g_strv_equal((const char *const *)document->sources,
                         (const char *[]){"tiles/1.asc", "tiles/2.asc", NULL}));
    load_file("tiles");
    assert_int_equal(g_strv_length(document->sources), 1);
    assert_int_equal(document->layout.dims[0], 6);
    assert_near(document->info.stretch, 0.3048, 1e-6);
}

RUN_TESTS(MODEL_TEST(properties_follow_the_world_and_its_file),
          MODEL_TEST(an_edit_is_signalled_with_its_region),
          MODEL_TEST(edits_wait_for_a_reader_and_keep_their_order),
          MODEL_TEST(an_edit_cancels_a_task_that_yields),
          MODEL_TEST(edits_go_on_beside_a_task_that_has_a_copy),
          MODEL_TEST(a_slow_task_is_announced_and_can_be_cancelled),
          MODEL_TEST(loading_drops_the_tasks_and_edits_of_the_old_world),
          MODEL_TEST(what_a_call_asks_for_goes_ahead_of_the_queue),
          MODEL_TEST(undo_reaches_across_a_save), MODEL_TEST(an_edit_during_a_save_stays_unsaved),
          MODEL_TEST(closing_asks_and_waits_for_the_save),
          MODEL_TEST(a_failed_save_keeps_the_window_open),
          MODEL_TEST(reopening_through_a_link_keeps_what_the_question_saved),
          MODEL_TEST(one_drag_of_a_setting_is_one_step),
          MODEL_TEST(a_copy_that_a_crash_left_is_recovered),
          MODEL_TEST(saving_over_another_change_asks_first),
          MODEL_TEST(several_tiles_and_their_folder_open_as_one_map))
