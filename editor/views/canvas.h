/* The drawing area that the views share, and the pages that cover it when it has nothing to show.
 */
#ifndef EDITOR_VIEWS_CANVAS_H
#define EDITOR_VIEWS_CANVAS_H

#include "views/view.h"
#include "widgets/widgets.h"

#define ED_TYPE_CANVAS ed_canvas_get_type()
G_DECLARE_FINAL_TYPE(EdCanvas, ed_canvas, ED, CANVAS, AdwBin)

struct _EdCanvas {
    AdwBin parent;
    /* Properties. */
    EdDocument *document;
    EdViewOptions *view_options;
    EdMeshing *meshing;
    EdScenery *scenery;
    EdToolbox *toolbox;
    bool is_opening; /* A page says so, in place of the world. */
    char *readout;   /* What is under the pointer, for the status line. */

    GtkGLArea *area;
    GtkLabel *budget_note;
    AdwStatusPage *cover;
    renderer renderer;
    view *views[VIEWS]; /* NULL once the document is closed. */
    pointer pointer;
    char *problem; /* Why nothing can be drawn, as markup; or NULL. */
    bool is_too_large;
    guint cover_timer;
};

void canvas_fit(EdCanvas *self);

/* Shows a box of the Map's columns, and of its rows from the south. */
void canvas_go_to(EdCanvas *self, const double low[2], const double high[2]);
void canvas_take_focus(EdCanvas *self);

/* The space bar and the arrows count wherever the focus is, so the window passes its keys on. */
gboolean canvas_press_key(EdCanvas *self, guint key);
void canvas_release_key(EdCanvas *self, guint key);
void canvas_release_keys(EdCanvas *self);

/* Between canvas.c and input.c. */
view *canvas_get_view(const EdCanvas *self);
void canvas_add_input_handlers(EdCanvasClass *class);

/* Finds what is under the pointer again, and draws again. */
void canvas_refresh(EdCanvas *self);

#endif
