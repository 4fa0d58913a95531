/* Pointing at the Surface view, and moving through it. Each function takes a view that is a stage,
 * and the first five are those of its interface. */
#ifndef EDITOR_VIEWS_NAVIGATION_H
#define EDITOR_VIEWS_NAVIGATION_H

#include "views/stage.h"

bool navigation_pick(view *v, double x, double y, double point[3]);
void navigation_grab(view *v, double x, double y);
void navigation_pan(view *v, double dx, double dy);
void navigation_orbit(view *v, double dx, double dy);
void navigation_zoom(view *v, double x, double y, double factor);

/* Through a pixel, as clipping_ray gives it. */
bool navigation_ray(view *v, double x, double y, skerry_ray *ray);

/* Takes up the camera that the options name. The orbit comes back as it was left. Returns false if
 * there is nothing to walk on. */
bool navigation_take_camera(view *v);

/* Of a walker or a flyer, as roamer_move. */
bool navigation_steer(view *v, steering asked, double seconds);

#endif
