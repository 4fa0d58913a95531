/* Which view is shown, and what it draws. None of it is saved with the world. */
#ifndef EDITOR_DOCUMENT_VIEW_OPTIONS_H
#define EDITOR_DOCUMENT_VIEW_OPTIONS_H

#include "document/document.h"

enum { VIEW_MAP, VIEW_SURFACE, VIEW_PHYSICS, VIEWS };
enum { CAMERA_ORBIT, CAMERA_WALK, CAMERA_FLY };
enum { CLIP_NONE, CLIP_X, CLIP_Y, CLIP_Z, CLIP_FACING };

#define ED_TYPE_VIEW_OPTIONS ed_view_options_get_type()
G_DECLARE_FINAL_TYPE(EdViewOptions, ed_view_options, ED, VIEW_OPTIONS, GObject)

/* Every member is a property. */
struct _EdViewOptions {
    GObject parent;
    EdDocument *document;
    guint view;
    bool contours, caves, triangles;
    bool wireframe, flat_shading;
    guint camera, clip_axis;
    double clip_place; /* In percent of the way across. */
    bool clip_flipped;
    double sun_bearing, sun_height; /* In degrees, from the north and over the horizon. */
    bool chunks, shapes, normals, ghosts, fixtures, contacts, sleeping, probe;
};

/* It ends any stroke. A view that the world lacks, such as a volume's Map, is not shown. */
void view_options_show(EdViewOptions *self, guint view);

/* These go to the Surface view with that camera, or from that camera back to the orbit. */
void view_options_toggle_walking(EdViewOptions *self);
void view_options_toggle_flying(EdViewOptions *self);

/* The height between the Map's contour lines. */
double contour_step(const EdDocument *d);

#endif
