/* Box2D bodies in loose matter, and a character among them. */
#ifndef SKERRY_FLOATING_H
#define SKERRY_FLOATING_H

#include <skerry/character.h>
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

/* As skerry_character_move_in, among the world's dynamic and kinematic bodies, yours too. Call it
 * after each step of the world, with that step's seconds. The character stands on bodies, rides
 * them and stops them; its weight and its push act in the next step. Its speed is that over the
 * body that it stands on. */
SKERRY_API skerry_status skerry_character_move_among(
    skerry_character *character, const skerry_pixels *pixels, const skerry_matter *matter,
    skerry_physics *physics, double walk, bool jump, double seconds, skerry_error *error);

#ifdef __cplusplus
}
#endif
#endif
