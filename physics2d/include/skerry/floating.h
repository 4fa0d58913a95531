/* Box2D bodies in loose matter. */
#ifndef SKERRY_FLOATING_H
#define SKERRY_FLOATING_H

#include <skerry/matter.h>
#include <skerry/physics.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Lets the matter and the world's bodies, yours too, act on each other for a sixtieth of a second.
 * Call it before each step of the two. The circles and polygons of dynamic and kinematic bodies,
 * but for sensors, hold loose matter back and push it aside. Liquids lift and slow a dynamic body,
 * by what it displaces with any air that it holds below the surface. */
SKERRY_API skerry_status skerry_matter_meet_bodies(skerry_matter *matter, skerry_physics *physics,
                                                   skerry_error *error);

/* Whether liquid carried the body's weight at the last meeting. */
SKERRY_API bool skerry_matter_is_afloat(const skerry_matter *matter, const skerry_physics *physics,
                                        skerry_link body);

#ifdef __cplusplus
}
#endif
#endif
