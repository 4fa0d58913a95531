#include "window.h"

#include <gio/gio.h>
#include <glob.h>

enum { PATIENCE_SECONDS = 60, MOST_TRIES = 3, POLL_MICROSECONDS = 50000 };

static GSubprocess *editor;

static bool try_xdotool(const char *arguments)
{
    g_autofree char *command = g_strconcat("xdotool ", arguments, NULL), *out = NULL, *err = NULL;
    int status;
    return g_spawn_command_line_sync(command, &out, &err, &status, NULL) && status == 0;
}

void xdotool(const char *arguments)
{
    require(try_xdotool(arguments));
}

static void await(bool (*holds)(const char *what), const char *what)
{
    gint64 end = g_get_monotonic_time() + (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC;
    for (bool has_ended = false; !holds(what); g_usleep(POLL_MICROSECONDS)) {
        if (has_ended || g_get_monotonic_time() > end)
            fail_at(__FILE__, __LINE__, "no \"%s\"; the editor said: %s", what,
                    read_file("editor.log").bytes);
        has_ended = !g_subprocess_get_identifier(editor);
    }
}

static bool focuses(const char *title)
{
    g_autofree char *command =
        g_strdup_printf("search --onlyvisible --name '%s' windowfocus", title);
    return try_xdotool(command);
}

static bool is_logged(const char *words)
{
    return strstr(read_file("editor.log").bytes, words);
}

static bool exists(const char *pattern)
{
    glob_t found;
    bool is_there = glob(pattern, 0, NULL, &found) == 0;
    globfree(&found);
    return is_there;
}

static bool has_exited(const char *what)
{
    (void)what;
    return !g_subprocess_get_identifier(editor);
}

void await_window(const char *title)
{
    await(focuses, title);
}

void answer_dialog(const char *title, const char *keys)
{
    await_window(title);
    for (int tries = 0; tries < PATIENCE_SECONDS && focuses(title); tries++) {
        xdotool("sleep 0.3");
        xdotool(keys);
        for (int polls = 0; polls < 40 && focuses(title); polls++)
            g_usleep(POLL_MICROSECONDS);
    }
}

void await_log(const char *words)
{
    await(is_logged, words);
}

void await_file(const char *pattern)
{
    await(exists, pattern);
}

void start_editor(const char *file, const char *setting)
{
    static const char *const FOLDERS[] = {"HOME", "XDG_STATE_HOME", "XDG_DATA_HOME",
                                          "XDG_CONFIG_HOME"};
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_autofree char *here = g_get_current_dir();
    for (size_t i = 0; i < SK_COUNT(FOLDERS); i++)
        g_subprocess_launcher_setenv(launcher, FOLDERS[i], here, TRUE);
    g_subprocess_launcher_setenv(launcher, "LC_ALL", "C.UTF-8",
                                 TRUE); /* GTK warns of a missing one. */
    g_subprocess_launcher_setenv(launcher, "G_DEBUG", "fatal-warnings", TRUE);
    g_subprocess_launcher_setenv(launcher, "G_MESSAGES_DEBUG", "skerry", TRUE);
    if (setting) {
        g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
        g_subprocess_launcher_setenv(launcher, parts[0], parts[1], TRUE);
    }
    g_subprocess_launcher_set_stdout_file_path(launcher, write_text("editor.log", ""));
    editor = g_subprocess_launcher_spawn(launcher, NULL, getenv("SKERRY_EDITOR"), file, NULL);
    require(editor);
}

void act_until(const char *arguments, const char *title)
{
    gint64 again = 0;
    for (int tries = 0; !focuses(title); g_usleep(POLL_MICROSECONDS)) {
        if (g_get_monotonic_time() < again)
            continue;
        if (tries++ == MOST_TRIES)
            fail_at(__FILE__, __LINE__, "no \"%s\" after %s; the editor said: %s", title, arguments,
                    read_file("editor.log").bytes);
        xdotool(arguments);
        again = g_get_monotonic_time() + (gint64)PATIENCE_SECONDS / MOST_TRIES * G_USEC_PER_SEC;
    }
}

void await_exit(void)
{
    await(has_exited, "exit");
    if (!g_subprocess_get_successful(editor))
        fail_at(__FILE__, __LINE__, "the editor failed: %s", read_file("editor.log").bytes);
    g_clear_object(&editor);
}

void kill_editor(void)
{
    g_subprocess_force_exit(editor);
    g_subprocess_wait(editor, NULL, NULL);
    g_clear_object(&editor);
}

int leave_window(void **state)
{
    if (editor)
        kill_editor();
    return leave_folder(state);
}
