/* Reaching the widgets of the .ui files by their ids, and telling the user things. */
#ifndef EDITOR_WIDGETS_H
#define EDITOR_WIDGETS_H

#include "editor.h"

static inline void *widget(const editor *e, const char *id)
{
    return gtk_builder_get_object(e->ui, id);
}

/* The handler gets the editor first. */
#define on(e, id, signal, handler)                                                                 \
    g_signal_connect_swapped(widget(e, id), signal, G_CALLBACK(handler), e)

static inline bool is_on(const editor *e, const char *switch_id)
{
    return gtk_switch_get_active(widget(e, switch_id));
}

static inline double value_of(const editor *e, const char *adjustment_id)
{
    return gtk_adjustment_get_value(widget(e, adjustment_id));
}

/* Of a combo row or a drop-down. */
guint choice_of(const editor *e, const char *id);
void choose(const editor *e, const char *id, guint choice);

static inline guint list_length(GtkStringList *list)
{
    return g_list_model_get_n_items(G_LIST_MODEL(list));
}

static inline void shorten_list(GtkStringList *list, guint length)
{
    gtk_string_list_splice(list, length, list_length(list) - length, NULL);
}

static inline void show_if(const editor *e, const char *id, bool is_shown)
{
    gtk_widget_set_visible(widget(e, id), is_shown);
}

/* With round steps to suit the range. */
void set_range(const editor *e, const char *adjustment_id, double low, double high, double value);

/* As text, never as markup. */
G_GNUC_PRINTF(3, 4) void set_label(const editor *e, const char *id, const char *format, ...);
G_GNUC_PRINTF(2, 3) AdwToast *show_toast(const editor *e, const char *format, ...);
void show_warnings(const editor *e, const skerry_warnings *warnings);
void show_error(const editor *e, const char *heading, const char *message);

typedef struct question {
    const char *heading, *body;
    const char *put_off, *accept; /* The labels on either side of Discard. */
} question;

/* `answer` gets "put-off", as it does for Escape, "discard" or "accept". */
void ask_about_work(editor *e, question asked, void (*answer)(editor *e, const char *response));

/* It presses a toggle button, while that is in sight. */
void give_key(const editor *e, const char *id, guint key);

/* Escape closes it, and closing only hides it. */
void set_up_dialog(const editor *e, const char *id);

#endif
