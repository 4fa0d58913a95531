#include "widgets.h"

#include <math.h>

guint choice_of(const editor *e, const char *id)
{
    guint choice;
    g_object_get(widget(e, id), "selected", &choice, NULL);
    return choice == GTK_INVALID_LIST_POSITION ? 0 : choice;
}

void choose(const editor *e, const char *id, guint choice)
{
    g_object_set(widget(e, id), "selected", choice, NULL);
}

void set_range(const editor *e, const char *adjustment_id, double low, double high, double value)
{
    high = high > low ? high : low + 1;
    double step = pow(10, floor(log10((high - low) / 100)));
    gtk_adjustment_configure(widget(e, adjustment_id), value, fmin(low, value), fmax(high, value),
                             step, (high - low) / 20, 0);
}

void set_label(const editor *e, const char *id, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values), *valid = g_utf8_make_valid(text, -1);
    va_end(values);
    if (strcmp(gtk_label_get_text(widget(e, id)), valid) != 0)
        gtk_label_set_text(widget(e, id), valid);
}

AdwToast *show_toast(const editor *e, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values), *valid = g_utf8_make_valid(text, -1),
                    *markup = g_markup_escape_text(valid, -1);
    va_end(values);
    AdwToast *toast = adw_toast_new(markup);
    adw_toast_set_timeout(toast, 3 + (guint)strlen(text) / 30);
    adw_toast_overlay_add_toast(widget(e, "toasts"), toast);
    return toast;
}

void show_warnings(const editor *e, const skerry_warnings *warnings)
{
    for (int i = 0; i < warnings->count; i++)
        show_toast(e, "%s", warnings->messages[i]);
}

void show_error(const editor *e, const char *heading, const char *message)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    GtkWidget *dialog = adw_message_dialog_new(e->window, heading, valid);
    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", "_Close");
    adw_message_dialog_set_default_response(ADW_MESSAGE_DIALOG(dialog), "close");
    gtk_window_set_title(GTK_WINDOW(dialog), heading);
    gtk_window_present(GTK_WINDOW(dialog));
}

void ask_about_work(editor *e, question asked, void (*answer)(editor *e, const char *response))
{
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(e->window, asked.heading, asked.body));
    gtk_window_set_title(GTK_WINDOW(dialog), asked.heading);
    adw_message_dialog_add_responses(dialog, "put-off", asked.put_off, "discard", "_Discard",
                                     "accept", asked.accept, NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "accept", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "accept");
    adw_message_dialog_set_close_response(dialog, "put-off");
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(answer), e);
    gtk_window_present(GTK_WINDOW(dialog));
}

/* Otherwise Enter would press Cancel. */
static void focus_default(GtkWindow *dialog)
{
    gtk_window_set_focus(dialog, gtk_window_get_default_widget(dialog));
}

void set_up_dialog(const editor *e, const char *id)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                         gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                          gtk_named_action_new("window.close")));
    gtk_widget_add_controller(widget(e, id), keys);
    g_signal_connect_after(widget(e, id), "show", G_CALLBACK(focus_default), NULL);
    g_object_set(widget(e, id), "transient-for", e->window, "modal", TRUE, "hide-on-close", TRUE,
                 "destroy-with-parent", TRUE, NULL);
}

static gboolean press(GtkWidget *button, GVariant *arguments, void *user)
{
    (void)arguments, (void)user;
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), TRUE);
    return TRUE;
}

void give_key(const editor *e, const char *id, guint key)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(keys), GTK_SHORTCUT_SCOPE_MANAGED);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(key, 0),
                         gtk_callback_action_new(press, NULL, NULL)));
    gtk_widget_add_controller(widget(e, id), keys);
}
