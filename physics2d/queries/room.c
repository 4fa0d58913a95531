/* Lifting things out of the rock. */
#include "queries/queries.h"

sk_vec3 sk_find_room(const skerry_pixels_state *level, sk_vec3 from, sk_fits_fn *fits,
                     void *context)
{
    /* Up comes first, and the other ways count as longer. */
    static const sk_vec3 WAYS[] = {{0, -1, 0},  {-0.55, -0.55, 0}, {0.55, -0.55, 0}, {-0.7, 0, 0},
                                   {0.7, 0, 0}, {-0.4, 0.4, 0},    {0.4, 0.4, 0},    {0, 0.5, 0}};
    for (size_t distance = 1;; distance += 1 + distance / 32) {
        for (size_t i = 0; i < SK_COUNT(WAYS); i++) {
            sk_vec3 place = sk_add(from, sk_scale(WAYS[i], (double)distance));
            bool is_over_map = place.x >= 0 && place.x <= level->width && place.y <= level->height;
            if ((is_over_map || i == 0) && fits(context, place))
                return place;
        }
    }
}
