/* The drawing area that the views share, and the pages that cover it when it has nothing to show.
 */
#ifndef EDITOR_VIEWS_CANVAS_H
#define EDITOR_VIEWS_CANVAS_H

#include "document/readout.h"
#include "views/preview.h"
#include "widgets/widgets.h"

#define ED_TYPE_CANVAS ed_canvas_get_type()
G_DECLARE_FINAL_TYPE(EdCanvas, ed_canvas, ED, CANVAS, AdwBin)

/* The keys of a camera that walks or flies, as bits. */
typedef struct roaming {
    guint held;
    guint tapped; /* Since the last frame. Such a key counts once, even if it is up again. */
    gint64 moved_at;
    guint ticker, hint_timer;
} roaming;

struct _EdCanvas {
    AdwBin parent;
    /* Properties. */
    EdDocument *document;
    EdViewOptions *view_options;
    EdMeshing *meshing;
    EdScenery *scenery;
    EdReadout *describer;
    EdToolbox *toolbox;
    bool is_opening; /* A page says so, in place of the world. */
    char *readout;   /* What is under the pointer, for the status line. */

    GtkGLArea *area;
    GtkLabel *budget_note, *hint;
    AdwStatusPage *cover;
    renderer renderer;
    view *views[VIEWS]; /* NULL once the document is closed. */
    pointer pointer;
    roaming roaming;
    char *picture_path; /* Where the next frame is to be saved, or NULL. */
    preview preview;
    char *problem; /* Why nothing can be drawn, as markup; or NULL. */
    bool is_too_large;
    guint cover_timer;
};

void canvas_fit(EdCanvas *self);

/* Shows a box of the Map's columns, and of its rows from the south. */
void canvas_go_to(EdCanvas *self, const double low[2], const double high[2]);
void canvas_take_focus(EdCanvas *self);

/* Saves the next frame as a PNG, in the background. */
void canvas_save_picture(EdCanvas *self, const char *path);

/* The space bar and the keys that steer count wherever the focus is, so the window passes its keys
 * on. */
gboolean canvas_press_key(EdCanvas *self, guint key, guint code, GdkModifierType modifiers);
void canvas_release_key(EdCanvas *self, guint key);
void canvas_release_keys(EdCanvas *self);

/* The rest is for the canvas's own files. */
view *canvas_get_view(const EdCanvas *self);
void canvas_add_input_handlers(EdCanvasClass *class);

/* Finds what is under the pointer again, and draws again. */
void canvas_refresh(EdCanvas *self);

void roaming_follow_camera(EdCanvas *self);
bool roaming_press_key(EdCanvas *self, guint key, GdkModifierType modifiers);
void roaming_release_key(EdCanvas *self, guint key);

/* The ground may have moved from under a walker. */
void roaming_wake(EdCanvas *self);

/* Of the frame that has just been drawn. */
void picture_take(EdCanvas *self);

#endif
