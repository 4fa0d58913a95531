#include "document/view_options.h"

#include <math.h>

G_DEFINE_FINAL_TYPE(EdViewOptions, ed_view_options, G_TYPE_OBJECT)

void view_options_show(EdViewOptions *self, guint view)
{
    if (view == self->view || (view == VIEW_MAP && !self->document->has_map) ||
        (view == VIEW_SURFACE && !self->document->has_ground))
        return;
    document_end_stroke(self->document);
    g_object_set(self, "camera", CAMERA_ORBIT, NULL);
    self->view = view;
    g_object_notify(G_OBJECT(self), "view");
}

static void toggle_camera(EdViewOptions *self, guint camera)
{
    view_options_show(self, VIEW_SURFACE);
    if (self->view == VIEW_SURFACE)
        g_object_set(self, "camera", self->camera == camera ? CAMERA_ORBIT : camera, NULL);
}

void view_options_toggle_walking(EdViewOptions *self)
{
    toggle_camera(self, CAMERA_WALK);
}

void view_options_toggle_flying(EdViewOptions *self)
{
    toggle_camera(self, CAMERA_FLY);
}

/* 1, 2 or 5 times a power of ten, for some twenty lines. */
double contour_step(const EdDocument *d)
{
    double rough = (d->info.highest - d->info.lowest) / 20, power = pow(10, floor(log10(rough)));
    if (!(rough > 0))
        return 0;
    if (rough < 1.5 * power)
        return power;
    return power * (rough < 3.5 * power ? 2 : 5);
}

static void show_first_view(EdViewOptions *self)
{
    const EdDocument *d = self->document;
    g_object_set(self, "clip-axis", CLIP_NONE, "clip-place", 50.0, "clip-flipped", FALSE, NULL);
    if (!d->has_ground || skerry_world_get_opening(d->world).level)
        view_options_show(self, VIEW_PHYSICS);
    else
        view_options_show(self, d->has_map ? VIEW_MAP : VIEW_SURFACE);
}

static void constructed(GObject *object)
{
    G_OBJECT_CLASS(ed_view_options_parent_class)->constructed(object);
    LISTEN(ED_VIEW_OPTIONS(object)->document, "loaded", show_first_view, object);
}

static void ed_view_options_class_init(EdViewOptionsClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdViewOptions, document, ED_TYPE_DOCUMENT);
    ADD_STATE(class, EdViewOptions, view);
    ADD_SETTING(class, EdViewOptions, contours);
    ADD_SETTING(class, EdViewOptions, caves);
    ADD_SETTING(class, EdViewOptions, triangles);
    ADD_SETTING(class, EdViewOptions, wireframe);
    ADD_SETTING(class, EdViewOptions, flat_shading);
    ADD_SETTING(class, EdViewOptions, camera);
    ADD_SETTING(class, EdViewOptions, clip_axis);
    ADD_SETTING(class, EdViewOptions, clip_place);
    ADD_SETTING(class, EdViewOptions, clip_flipped);
    ADD_SETTING(class, EdViewOptions, sun_bearing);
    ADD_SETTING(class, EdViewOptions, sun_height);
    ADD_SETTING(class, EdViewOptions, chunks);
    ADD_SETTING(class, EdViewOptions, shapes);
    ADD_SETTING(class, EdViewOptions, normals);
    ADD_SETTING(class, EdViewOptions, ghosts);
    ADD_SETTING(class, EdViewOptions, fixtures);
    ADD_SETTING(class, EdViewOptions, contacts);
    ADD_SETTING(class, EdViewOptions, sleeping);
    ADD_SETTING(class, EdViewOptions, probe);
}

static void ed_view_options_init(EdViewOptions *self)
{
    self->clip_place = 50;
    self->sun_bearing = 235;
    self->sun_height = 30;
}
