/* What the window offers for each kind of file, and which files it remembers. */
#include "steps.h"

static bool lists(const void *name)
{
    FILE *list = fopen("recently-used.xbel", "r");
    return list && fclose(list) == 0 && strstr(read_file("recently-used.xbel").bytes, name);
}

static void an_export_is_not_among_the_recent_files(UNUSED_STATE)
{
    start_on_hill(NULL);
    click("Physics");
    await_words("Carve");
    xdotool("key ctrl+shift+r");
    await_chooser("^Export To$");
    xdotool("key ctrl+a type replay.json");
    press_return_in("^Export To$");
    await(lists, "replay.json", "export in the desktop's list");
    await_window(CLEAN);
    click("*recent files");
    find_control("Open Folder…", "");
    await_no_words("replay.json");
    xdotool("key Escape");
    close_window(CLEAN);
}

static void a_world_with_no_heights_has_no_map_to_choose(UNUSED_STATE)
{
    skerry_world *worlds[] = {voxel_world(), ball_world()};
    for (size_t i = 0; i < SK_COUNT(worlds); i++) {
        assert_ok(skerry_world_save(worlds[i], "w.skerry", NULL, &error));
        start_editor("w.skerry", NULL);
        await_window(CLEAN);
        await_words("Surface");
        await_no_words("Map");
        xdotool("key alt+3");
        await_words("Carve");
        xdotool("key alt+1 key alt+2");
        await_no_words("Carve");
        await_no_words("Map");
        close_window(CLEAN);
    }
}

RUN_TESTS(WINDOW_TEST(an_export_is_not_among_the_recent_files),
          WINDOW_TEST(a_world_with_no_heights_has_no_map_to_choose))
