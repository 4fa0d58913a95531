/* A dot of a colour, to stand before a name. */
#ifndef EDITOR_WIDGETS_COLOR_DOT_H
#define EDITOR_WIDGETS_COLOR_DOT_H

#include <gtk/gtk.h>

GtkWidget *color_dot_new(void);
void color_dot_set(GtkWidget *dot, const float color[3]);

#endif
