/* A character's moves, for callers that have checked its numbers. */
#ifndef SK_QUERIES_CHARACTER_H
#define SK_QUERIES_CHARACTER_H

#include "queries/obstacles.h"

#include <skerry/character.h>

/* The share of a character that is under the surface when it floats, and so its density. */
#define SK_CHARACTER_DRAUGHT 0.6

typedef struct sk_surroundings {
    const skerry_pixels *pixels;
    const skerry_matter *matter; /* May be NULL. */
    sk_obstacles obstacles;
} sk_surroundings;

skerry_status sk_check_character(const skerry_character *c, double walk, double seconds,
                                 skerry_error *error);

bool sk_character_fits(const skerry_character *c, const skerry_pixels *pixels, sk_vec3 place);

/* Moves the place along the way, until the character would touch something. Returns whether it got
 * all the way. */
bool sk_shift_character(const skerry_character *c, const sk_surroundings *around, sk_vec3 *place,
                        sk_vec3 way);

/* Whether it can stand where it touches an obstacle. */
bool sk_is_foothold(const skerry_character *c, const sk_gap *gap);

/* Walks, jumps or falls. It knows nothing of the matter. */
void sk_walk_character(skerry_character *c, const sk_surroundings *around, double walk, bool jump,
                       double seconds);

/* The same, or else swims or wades. Returns the share of the character that was under liquid. */
double sk_move_character(skerry_character *c, const sk_surroundings *around, double walk, bool jump,
                         double seconds);

#endif
