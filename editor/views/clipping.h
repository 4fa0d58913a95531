/* The plane that cuts the Surface view's world open, and rays that see only what it leaves. */
#ifndef EDITOR_VIEWS_CLIPPING_H
#define EDITOR_VIEWS_CLIPPING_H

#include "views/stage.h"

/* What lies beyond the plane is cut away. With no plane, nothing does. */
vec4s clipping_plane(const stage *st);

/* The part of a way in the scene that the plane leaves, as the world takes it, and the shares of
 * the way between which that lies. Returns false if it leaves none. */
bool clipping_ray(const stage *st, vec3s from, vec3s way, skerry_ray *ray, double shares[2]);

/* In the scene. Returns the share of the way to the first rock, which may be the face of the cut,
 * or infinity if there is none. `point` gets that place as an edit takes it, and may be NULL. */
float clipping_cast(const stage *st, vec3s from, vec3s way, double point[3]);

#endif
