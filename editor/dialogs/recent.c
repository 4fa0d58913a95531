#include "dialogs/recent.h"

enum { MOST_OFFERED = 10 };

/* GTK's chooser lists every file that is chosen under our name, exports too, but in no group. */
static const char GROUP[] = "Skerry documents";

void remember_file(const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autofree char *uri = g_file_get_uri(file), *type = g_content_type_guess(path, NULL, 0, NULL);
    /* GTK warns if it cannot write its list, and does not make the folder for it. */
    g_mkdir_with_parents(g_get_user_data_dir(), 0700);
    gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri,
                                &(GtkRecentData){.mime_type = type,
                                                 .app_name = "Skerry",
                                                 .app_exec = "skerry-editor %u",
                                                 .groups = (char *[]){(char *)GROUP, NULL}});
}

static int by_recency(const void *a, const void *b)
{
    return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                               gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

/* In a menu, an underscore marks a mnemonic unless it is doubled. */
static void add_item(GMenu *menu, GtkRecentInfo *info)
{
    g_autoptr(GString) label = g_string_new(gtk_recent_info_get_display_name(info));
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, "win.open-recent", "s", gtk_recent_info_get_uri(info));
    g_menu_append_item(menu, item);
}

void list_recent_files(GMenu *menu)
{
    GList *all =
        g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()), by_recency);
    g_menu_remove_all(menu);
    for (const GList *link = all;
         link && g_menu_model_get_n_items(G_MENU_MODEL(menu)) < MOST_OFFERED; link = link->next)
        if (gtk_recent_info_has_group(link->data, GROUP) && gtk_recent_info_exists(link->data))
            add_item(menu, link->data);
    g_list_free_full(all, (GDestroyNotify)gtk_recent_info_unref);
}
