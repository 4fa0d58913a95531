#include "widgets/amount_row.h"

#include <math.h>

enum { MOST_DIGITS = 8, SIGNIFICANT_DIGITS = 3 };

struct _EdAmountRow {
    AdwActionRow parent;
    double value, usual, least, most, step;
    guint digits;
    bool is_optional;
    char *unit;
    GtkWidget *reset;
    GtkSpinButton *field;
    GtkEventControllerFocus *focus; /* The field's. */
    bool is_showing;
};

G_DEFINE_FINAL_TYPE(EdAmountRow, ed_amount_row, ADW_TYPE_ACTION_ROW)

/* A small number gets as many more as it needs. */
static guint digits_for(const EdAmountRow *self, double number)
{
    if (!self->digits || !(number > 0))
        return self->digits;
    double most = fmin(SIGNIFICANT_DIGITS - 1 - floor(log10(number)), MOST_DIGITS);
    guint digits = self->digits;
    while (digits < most && fabs(remainder(number * pow(10, digits), 1)) > 1e-6)
        digits++;
    return digits;
}

/* The field holds just what it shows, or else leaving it would count as a change. */
static void show_number(EdAmountRow *self)
{
    double number = self->value > 0 ? self->value : self->usual;
    guint digits = digits_for(self, number);
    number = round(number * pow(10, digits)) / pow(10, digits);
    self->is_showing = true;
    gtk_adjustment_configure(gtk_spin_button_get_adjustment(self->field), number,
                             fmin(self->least, number), fmax(self->most, number), self->step,
                             10 * self->step, 0);
    gtk_spin_button_set_digits(self->field, digits);
    self->is_showing = false;
    gtk_widget_set_visible(self->reset, self->is_optional && self->value > 0);
}

/* It must not take the place of what is being typed. */
static void show_usual(EdAmountRow *self)
{
    if (!gtk_event_controller_focus_contains_focus(self->focus))
        show_number(self);
}

static void leave_field(EdAmountRow *self)
{
    gtk_spin_button_update(self->field);
    show_number(self);
}

static void show_title(EdAmountRow *self)
{
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->field), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   adw_preferences_row_get_title(ADW_PREFERENCES_ROW(self)), -1);
}

static void take_number(EdAmountRow *self)
{
    /* Steps add up to a little more or less than the digits that are shown. */
    double scale = pow(10, MOST_DIGITS),
           number = round(gtk_spin_button_get_value(self->field) * scale) / scale;
    if (!self->is_showing)
        g_object_set(self, "value", number, NULL);
}

static void leave_to_program(EdAmountRow *self)
{
    g_object_set(self, "value", 0.0, NULL);
}

static void ed_amount_row_class_init(EdAmountRowClass *class)
{
    ADD_SETTING(class, EdAmountRow, value);
    ADD_SETTING(class, EdAmountRow, usual);
    ADD_SETTING(class, EdAmountRow, least);
    ADD_SETTING(class, EdAmountRow, most);
    ADD_SETTING(class, EdAmountRow, step);
    ADD_SETTING(class, EdAmountRow, digits);
    ADD_SETTING(class, EdAmountRow, is_optional);
    ADD_SETTING(class, EdAmountRow, unit);
}

static void ed_amount_row_init(EdAmountRow *self)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6),
              *unit = g_object_new(GTK_TYPE_LABEL, "css-classes",
                                   (const char *[]){"dim-label", NULL}, NULL);
    self->reset = g_object_new(GTK_TYPE_BUTTON, "icon-name", "edit-undo-symbolic", "has-frame",
                               FALSE, "tooltip-text", "Back to automatic", "visible", FALSE, NULL);
    self->field = g_object_new(GTK_TYPE_SPIN_BUTTON, "width-chars", 7, "numeric", FALSE, NULL);
    gtk_widget_set_valign(box, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(box), self->reset);
    gtk_box_append(GTK_BOX(box), unit);
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->field));
    adw_action_row_add_suffix(ADW_ACTION_ROW(self), box);
    gtk_widget_set_focusable(GTK_WIDGET(self), FALSE);
    bind_display(self, "unit", unit, "label");
    LISTEN(self->field, "value-changed", take_number, self);
    self->focus = GTK_EVENT_CONTROLLER_FOCUS(gtk_event_controller_focus_new());
    gtk_widget_add_controller(GTK_WIDGET(self->field), GTK_EVENT_CONTROLLER(self->focus));
    LISTEN(self->focus, "leave", leave_field, self);
    LISTEN(self, "notify::usual", show_usual, self);
    LISTEN(self->reset, "clicked", leave_to_program, self);
    LISTEN(self, "notify::title", show_title, self);
    for (const char *const *name =
             (const char *const[]){"value", "least", "most", "step", "digits", NULL};
         *name; name++) {
        g_autofree char *signal = g_strconcat("notify::", *name, NULL);
        LISTEN(self, signal, show_number, self);
    }
}
