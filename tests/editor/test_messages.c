/* The library's messages in the editor's words. They are taken from its sources, so a new one is
 * tried as soon as it is written. */
#include "document/messages.h"
#include "support.h"

#include <glib.h>

/* NOLINTNEXTLINE(misc-no-recursion): the tree is shallow. */
static void read_tree(GString *text, const char *path, const char *suffix)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_autofree char *own = NULL;
    if (!folder && g_str_has_suffix(path, suffix) && g_file_get_contents(path, &own, NULL, NULL))
        g_string_append(text, own);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        if (strcmp(name, "messages.c") != 0)
            read_tree(text, inner, suffix);
    }
}

static void read_sources(GString *text, const char *folder, const char *suffix)
{
    g_autofree char *path = g_build_filename(getenv("SKERRY_SOURCE"), folder, NULL);
    read_tree(text, path, suffix);
}

/* The first group of each match, where it has one. */
static GPtrArray *find_all(const char *pattern, const char *text)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        if (g_match_info_get_match_count(match) > 1)
            g_ptr_array_add(found, g_match_info_fetch(match, 1));
    return found;
}

#define LITERALS "(?:\"(?:[^\"\\\\\\n]|\\\\.)*+\"\\s*+)++"

/* Every text of the library that names an option or a command, but for comments and help. */
static GPtrArray *list_messages(void)
{
    g_autoptr(GString) code = g_string_new(NULL);
    read_sources(code, "core", ".c");
    read_sources(code, "mesher3d", ".c");
    read_sources(code, "physics2d", ".c");
    g_autoptr(GPtrArray) texts =
        find_all("/\\*.*?\\*/|'\\\\?.'|\\.help =\\s*" LITERALS "|(" LITERALS ")", code->str);
    g_autoptr(GRegex) quotes = g_regex_new("^\"|(?<!\\\\)\"\\s*(\"|$)", 0, 0, NULL);
    GPtrArray *messages = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < texts->len; i++)
        if (g_regex_match_simple("`|; .*(?<!\\.)skerry | --[a-z]", texts->pdata[i], 0, 0))
            g_ptr_array_add(messages, g_regex_replace(quotes, texts->pdata[i], -1, 0, "", 0, NULL));
    require(messages->len > 200);
    return messages;
}

static char *worded(const char *message)
{
    skerry_error failure = {0};
    g_strlcpy(failure.message, message, sizeof failure.message);
    for (const char *tick = message; (tick = strchr(tick, '`')); tick++)
        failure.mentions.backticks[failure.mentions.count++] = (unsigned short)(tick - message);
    return word_error(&failure);
}

static void every_option_that_a_message_names_has_a_wording(UNUSED_STATE)
{
    g_autoptr(GPtrArray) messages = list_messages();
    g_autoptr(GString) unknown = g_string_new(NULL);
    for (guint i = 0; i < messages->len; i++) {
        g_autoptr(GPtrArray) keys = find_all("`(?:%s|(\\w+)[^`]*)`", messages->pdata[i]);
        for (guint j = 0; j < keys->len; j++)
            if (!has_wording(keys->pdata[j]))
                g_string_append_printf(unknown, "%s ", (char *)keys->pdata[j]);
    }
    assert_string_equal(unknown->str, "");
}

/* Where a key is filled in, it is that of a value that was refused, such as one that was typed. */
static void every_option_for_opening_has_a_wording(UNUSED_STATE)
{
    const skerry_option *option;
    for (size_t i = 0; (option = skerry_option_at(skerry_open_option_table(), i)); i++)
        assert_string_equal(has_wording(option->key) ? "" : option->key, "");
}

static void no_message_names_a_flag_a_command_or_a_control_that_is_not_there(UNUSED_STATE)
{
    g_autoptr(GPtrArray) messages = list_messages();
    g_autoptr(GString) editor = g_string_new(NULL), faults = g_string_new(NULL);
    read_sources(editor, "editor", ".ui");
    read_sources(editor, "editor", ".c");
    for (guint i = 0; i < messages->len; i++) {
        g_autofree char *text = worded(messages->pdata[i]);
        if (g_regex_match_simple("[`\\x01]|[a-z]_[a-z]|--|command|(?<!\\.)skerry ", text, 0, 0))
            g_string_append_printf(faults, "%s\n", text);
        g_autoptr(GPtrArray) controls = find_all("“(.*?)”", text);
        for (guint j = 0; j < controls->len; j++) {
            const char *control = controls->pdata[j];
            g_autofree char *in_ui = g_strconcat(">", control, NULL),
                            *in_c = g_strconcat("\"", control, "\"", NULL);
            if (!strstr(editor->str, in_ui) && !strstr(editor->str, in_c))
                g_string_append_printf(faults, "%s\n", control);
        }
    }
    assert_string_equal(faults->str, "");
}

static void assert_worded(const char *message, const char *expected)
{
    g_autofree char *text = worded(message);
    assert_string_equal(text, expected);
}

static void advice_that_the_editor_cannot_follow_is_left_out(UNUSED_STATE)
{
    assert_worded("a; b.tif: too long; mesh it in tiles with `region`", "a; b.tif: too long");
    assert_worded("it is thin; try `crop`, or lower `refine`", "it is thin; try “Crop”");
    assert_worded("no caves; skerry mesh keeps them", "no caves");
    assert_worded("no land is as large as `min_area` 4", "no land is as large as min area 4");
    assert_worded("it has holes; try `nodata fill`", "it has holes; try “Missing heights” fill");
    assert_worded("`format physicseditor` needs a .json", "the Phaser format needs a .json");
}

RUN_TESTS(TEST(every_option_that_a_message_names_has_a_wording),
          TEST(every_option_for_opening_has_a_wording),
          TEST(no_message_names_a_flag_a_command_or_a_control_that_is_not_there),
          TEST(advice_that_the_editor_cannot_follow_is_left_out))
