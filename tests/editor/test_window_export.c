/* The export dialog, by mouse. */
#include "command.h"
#include "steps.h"

static screen_box find_picture(void)
{
    return find_control("", "EdTurntable");
}

static bool is_plaster(color c)
{
    return c.red > c.blue + 5 && c.green > c.blue && c.red - c.green < 15;
}

static void open_dialog(void)
{
    xdotool("key ctrl+shift+e");
    await_window("^Export$");
}

static void export_to(const char *path)
{
    click("Export…");
    await_closing("^Export$");
    accept_suggested_path(path);
}

static void a_print_is_previewed_and_written_as_it_was_shown(UNUSED_STATE)
{
    start_on_hill(NULL);
    open_dialog();
    choose("For", "A 3D printer");
    await_no_words("Levels of detail");
    enter_text("Longer side", "80");
    await_words("80.0 × 80.0 × * mm");
    await_words("The real mesh*");
    screen_box box = find_picture();
    await_pixel(box.x + box.width / 6, box.y + box.height * 3 / 5, is_sea);
    /* From below, there is only the base. */
    drag_in(box, 0.5, 0.9, 0.5, 0.2);
    await_pixel(box.x + box.width / 2, box.y + box.height / 2, is_ground);
    choose("Format", "STL");
    await_words("Left out: all colours.");
    await_pixel(box.x + box.width / 2, box.y + box.height / 2, is_plaster);
    export_to("w.stl");
    await_words("Exported w.stl and 1 more: *B, * triangles");
    json_decref(report_of_command("mesh w.skerry --for print --fit 80 -o cli.stl --json"));
    require(same_files("w.stl", "cli.stl") && same_files("w_water.stl", "cli_water.stl"));
    close_window(CLEAN);
}

static void loose_parts_are_counted_and_dropped(UNUSED_STATE)
{
    assert_ok(skerry_world_save(voxel_world(), "w.skerry", NULL, &error));
    start_editor("w.skerry", NULL);
    await_window(CLEAN);
    open_dialog();
    choose("For", "A 3D printer");
    await_words("It is in 2 separate parts, which would print as loose pieces.");
    click("Keep the Largest");
    await_words("Left out: all parts but the largest.");
    await_no_words("Keep the Largest");
    export_to("w.3mf");
    skerry_check_report report;
    assert_ok(skerry_check_file("w.3mf", NULL, NULL, &report, &error));
    require(report.whole.passed && report.whole.components == 1);
    skerry_check_report_free(&report);
    close_window(CLEAN);
}

RUN_TESTS(WINDOW_TEST(a_print_is_previewed_and_written_as_it_was_shown),
          WINDOW_TEST(loose_parts_are_counted_and_dropped))
