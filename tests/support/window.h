/* Drives the built editor, whose path is in SKERRY_EDITOR, as a user would: with xdotool, on the
 * display that the test was given. Any warning ends the editor. */
#ifndef TESTS_WINDOW_H
#define TESTS_WINDOW_H

#include "support.h"

#define WINDOW_TEST(function)                                                                      \
    cmocka_unit_test_setup_teardown(function, enter_empty_folder, leave_window)

/* Ends an editor that a failed test left running. */
int leave_window(void **state);

/* `file` may be NULL, and so may `setting`, which is NAME=VALUE. Its home is the current folder. */
void start_editor(const char *file, const char *setting);

/* Waits for a window whose title matches the regular expression, and gives it the keyboard. */
void await_window(const char *title);

/* Gives a dialog those keys until it closes, since it may be in sight before it is ready. */
void answer_dialog(const char *title, const char *keys);

void await_log(const char *words);

/* Waits for a file that matches the shell pattern. */
void await_file(const char *pattern);

/* Such as "key ctrl+z". */
void xdotool(const char *arguments);

/* Acts, and waits for such a title. Nothing tells when a view is ready for the mouse, so after a
 * long wait it acts again. */
void act_until(const char *arguments, const char *title);

/* It must end cleanly, with no warning. */
void await_exit(void);
void kill_editor(void);

#endif
