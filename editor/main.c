/* The application: a window for each file, or one for the tiles of a map. */
#include "document/opening.h"
#include "window.h"

#include <stdio.h>

static void open_window(GApplication *application, const char *const *paths)
{
    bool is_first = !gtk_application_get_windows(GTK_APPLICATION(application));
    EdWindow *window = window_open_all(GTK_APPLICATION(application), paths);
    if (window && is_first)
        recovery_offer(window->recovery, NULL);
}

static void activate(GApplication *application)
{
    open_window(application, (const char *[]){NULL});
}

static void open_files(GApplication *application, GFile **files, int count)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    bool are_tiles = true;
    for (int i = 0; i < count; i++) {
        g_ptr_array_add(paths, g_file_peek_path(files[i]) ? g_file_get_path(files[i])
                                                          : g_file_get_uri(files[i]));
        are_tiles &= may_be_tile(paths->pdata[i]);
    }
    if (are_tiles)
        open_window(application, (const char *const *)paths->pdata);
    for (int i = 0; !are_tiles && i < count; i++)
        open_window(application, (const char *[]){paths->pdata[i], NULL});
}

static int handle_options(GApplication *application, GVariantDict *options)
{
    (void)application;
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    printf("skerry-editor %s\n", skerry_version());
    return 0;
}

int main(int count, char **words)
{
    g_autoptr(AdwApplication) application =
        adw_application_new(APPLICATION_ID, G_APPLICATION_HANDLES_OPEN);
    g_set_application_name("Skerry");
    gtk_window_set_default_icon_name(APPLICATION_ID);
    g_application_add_main_option(G_APPLICATION(application), "version", 0, 0, G_OPTION_ARG_NONE,
                                  "Show the version", NULL);
    g_application_set_option_context_parameter_string(G_APPLICATION(application), "[FILE…]");
    g_signal_connect(application, "handle-local-options", G_CALLBACK(handle_options), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(activate), NULL);
    g_signal_connect(application, "open", G_CALLBACK(open_files), NULL);
    return g_application_run(G_APPLICATION(application), count, words);
}
