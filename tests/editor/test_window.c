#include "command.h"
#include "vox.h"
#include "window.h"
#include "worlds.h"

static const char *const CLEAN = "^w.skerry .* Skerry", *const MODIFIED = ". w.skerry .* Skerry";

static skerry_world_info info_of(const char *path)
{
    return skerry_world_get_info(open_world(path));
}

static void open_hill(const char *setting)
{
    assert_ok(skerry_world_save(hill_world(), "w.skerry", NULL, &error));
    start_editor("w.skerry", setting);
    await_window(CLEAN);
    await_log("draw");
}

#define DRAG                                                                                       \
    "mousemove 560 420 sleep 0.3 mousedown 1 sleep 0.1 mousemove 590 410 sleep 0.1 "               \
    "mousemove 620 420 sleep 0.1 mouseup 1"

static void stroke(void)
{
    act_until(DRAG, MODIFIED);
}

static void save(void)
{
    xdotool("key ctrl+s");
    await_window(CLEAN);
}

static void close_window(const char *title)
{
    await_window(title);
    xdotool("key ctrl+w");
    await_exit();
}

static void accept_suggested_path(const char *path)
{
    answer_dialog("^Export To$", "key Return");
    await_file(path);
    await_window(CLEAN);
}

static void export_as_the_command_does(void)
{
    xdotool("key ctrl+shift+e");
    answer_dialog("^Export$", "key Return");
    accept_suggested_path("w.glb");
    json_decref(report_of_command("mesh w.skerry --fit 10 --up y -o cli.glb --json"));
    require(same_files("w.glb", "cli.glb") && remove("w.glb") == 0);
    await_window(CLEAN);
    xdotool("key ctrl+e");
    await_file("w.glb");
    require(same_files("w.glb", "cli.glb"));
}

static void shape_dig_undo_save_and_export(const char *setting, const char *driver)
{
    open_hill(setting);
    await_log(driver);
    stroke();
    save();
    require(info_of("w.skerry").highest > 20);
    contents raised = read_file("w.skerry");
    act_until("key alt+2 sleep 0.5 key 7 " DRAG, MODIFIED);
    save();
    require(info_of("w.skerry").bricks > 0);
    xdotool("key ctrl+z");
    await_window(MODIFIED);
    save();
    assert_saves_as(open_world("w.skerry"), raised);
    xdotool("key ctrl+shift+z");
    await_window(MODIFIED);
    save();
    require(info_of("w.skerry").bricks > 0);
    export_as_the_command_does();
    close_window(CLEAN);
}

static void a_world_is_edited_with_opengl_es(UNUSED_STATE)
{
    shape_dig_undo_save_and_export("GDK_DEBUG=gl-gles", "drawing with OpenGL ES");
}

static void a_world_is_edited_with_decimal_commas(UNUSED_STATE)
{
    if (!use_decimal_comma())
        skip();
    use_plain_locale();
    shape_dig_undo_save_and_export("LC_ALL=de_DE.UTF-8", "drawing with");
}

static void work_is_recovered_after_a_kill(UNUSED_STATE)
{
    open_hill(NULL);
    stroke();
    await_file("skerry/recovery/*.skerry");
    kill_editor();
    require(info_of("w.skerry").highest == 20);
    start_editor(NULL, NULL);
    await_window("^Recover Unsaved Work");
    xdotool("key Return");
    await_window(MODIFIED);
    save();
    require(info_of("w.skerry").highest > 20);
    close_window(CLEAN);
    assert_int_equal(remove("skerry/recovery"), 0); /* So it is empty. */
}

static void closing_asks_before_work_is_dropped(UNUSED_STATE)
{
    open_hill(NULL);
    stroke();
    xdotool("key ctrl+w");
    await_window("^Save Changes");
    xdotool("key Return");
    await_exit();
    require(info_of("w.skerry").highest > 20);
}

static void reopening_the_open_file_keeps_what_the_prompt_saved(UNUSED_STATE)
{
    open_hill(NULL);
    stroke();
    xdotool("key ctrl+o");
    await_window("^Open$");
    xdotool("sleep 1 key ctrl+l");
    answer_dialog("^Open$", "key ctrl+a w period s k e r r y sleep 0.5 key Return");
    await_window("^Save Changes");
    xdotool("key Return");
    await_window(CLEAN);
    save();
    close_window(CLEAN);
    require(info_of("w.skerry").highest > 20);
}

static void a_damaged_file_gets_a_message(UNUSED_STATE)
{
    start_editor(write_text("bad.skerry", "no archive"), NULL);
    await_window("^Cannot Open the File");
    xdotool("key Escape");
    close_window("^Sample island");
}

/* Markup, a mnemonic, a control character beyond ASCII, and a byte that is no UTF-8. */
static void an_odd_file_name_is_plain_text(UNUSED_STATE)
{
    static const char NAME[] = "<b>a&_\xc2\x85\xff.png";
    assert_ok(skerry_world_save(hill_world(), "w.skerry", NULL, &error));
    json_decref(
        report_of_command("slice w.skerry --from 0,8 --to 15,8 --pixel-size 0.1 -o a.png --json"));
    assert_int_equal(rename("a.png", NAME), 0);
    start_editor(NAME, NULL);
    await_log("playing");
    close_window("^<b>a&_");
}

static void with_no_opengl_the_window_still_works(UNUSED_STATE)
{
    open_hill("GDK_DEBUG=gl-disable");
    await_log("cannot draw");
    export_as_the_command_does();
    xdotool("key ctrl+question");
    await_window("^Shortcuts");
    xdotool("key Escape");
    close_window(CLEAN);
}

static void a_voxel_model_is_shown_and_exported(UNUSED_STATE)
{
    assert_ok(skerry_grid_write(open_grid(write_sample_vox("w.vox"), NULL), "w.skerry", NULL, NULL,
                                &error));
    start_editor("w.skerry", NULL);
    await_window(CLEAN);
    await_log("draw");
    export_as_the_command_does();
    close_window(CLEAN);
}

static void assert_replays(void)
{
    char logged[80];
    json_t *report = report_of_command(
        "simulate Section_played_level.skerry --script Section_played.json --json");
    require(json_integer_value(json_object_get(json_object_get(report, "fragments"), "settled")) >
            0);
    require(json_object_size(json_object_get(report, "bodies")) > 0);
    snprintf(logged, sizeof logged, "recorded up to state %s",
             json_string_value(json_object_get(report, "hash")));
    json_decref(report);
    await_log(logged);
}

static void cut_a_section(void)
{
    open_hill(NULL);
    act_until("key 0 mousemove 270 410 sleep 0.3 mousedown 1 sleep 0.2 mousemove 890 410 sleep 0.2 "
              "mouseup 1",
              MODIFIED);
    await_log("playing");
    save();
}

static void carve_off_the_peak(void)
{
    xdotool(
        "mousemove 300 400 sleep 0.3 mousedown 1 sleep 0.2 mousemove 860 400 sleep 0.2 mouseup 1");
    await_log("1 settled");
}

static void a_level_is_cut_played_replayed_reset_and_exported(UNUSED_STATE)
{
    cut_a_section();
    carve_off_the_peak();
    xdotool("key 4 mousemove 400 250 sleep 0.2 click 1 key 6 mousemove 700 250 sleep 0.2 click 1 "
            "keydown Left sleep 0.3 keyup Left key p key o");
    xdotool("key ctrl+shift+r");
    accept_suggested_path("Section_played.json");
    assert_replays();
    xdotool("key r key ctrl+shift+e");
    answer_dialog("^Export Level", "key Return");
    accept_suggested_path("Section.json");
    json_decref(report_of_command("collide w.skerry --shape chains -o cli.json --json"));
    require(same_files("Section.json", "cli.json"));
    close_window(CLEAN);
}

static size_t solid_pixels(void)
{
    return skerry_grid_count_solid(open_grid("w.skerry", &(skerry_open_options){.as_level = true}));
}

static void keeping_a_result_and_painting_can_be_undone(UNUSED_STATE)
{
    cut_a_section();
    contents cut = read_file("w.skerry");
    size_t whole = solid_pixels();
    carve_off_the_peak();
    xdotool("key k");
    await_window(MODIFIED);
    save();
    size_t kept = solid_pixels();
    xdotool("key e");
    act_until("mousemove 250 250 sleep 0.3 click 1", MODIFIED);
    save();
    require(kept < whole && solid_pixels() > kept);
    xdotool("key ctrl+z key ctrl+z");
    await_window(MODIFIED);
    save();
    assert_saves_as(open_world("w.skerry"), cut);
    close_window(CLEAN);
}

RUN_TESTS(WINDOW_TEST(a_level_is_cut_played_replayed_reset_and_exported),
          WINDOW_TEST(keeping_a_result_and_painting_can_be_undone),
          WINDOW_TEST(a_world_is_edited_with_opengl_es),
          WINDOW_TEST(a_world_is_edited_with_decimal_commas),
          WINDOW_TEST(work_is_recovered_after_a_kill),
          WINDOW_TEST(closing_asks_before_work_is_dropped),
          WINDOW_TEST(reopening_the_open_file_keeps_what_the_prompt_saved),
          WINDOW_TEST(a_damaged_file_gets_a_message), WINDOW_TEST(an_odd_file_name_is_plain_text),
          WINDOW_TEST(a_voxel_model_is_shown_and_exported),
          WINDOW_TEST(with_no_opengl_the_window_still_works))
