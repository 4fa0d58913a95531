/* Scenery: a world's cover, lakes and rivers in memory, for a program that draws them itself.
 *
 * A survey is slow, since one stroke can move a river on the far side of the map. Paint and caves
 * need none: they are read from the world as it stands, at a cost that follows the box.
 *
 * Columns and rows are those of the world's grid, with the first row north. */
#ifndef SKERRY_SCENERY_H
#define SKERRY_SCENERY_H

#include <skerry/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skerry_scenery skerry_scenery;

/* Whether the world has a climate or rules, or was ever painted. It makes no pass over the samples.
 */
SKERRY_API bool skerry_world_has_cover(const skerry_world *world);

/* Surveys a world of heights. The scenery is the caller's to free, keeps nothing of the world, and
 * may be read by any number of threads. After a failure it is NULL. `job` may be NULL. */
SKERRY_API skerry_status skerry_scenery_survey(const skerry_world *world, const skerry_job *job,
                                               skerry_scenery **scenery, skerry_error *error);

/* Accepts NULL. */
SKERRY_API void skerry_scenery_free(skerry_scenery *scenery);

/* What a material is like from close up. All that is none of these is like grass. */
typedef enum skerry_ground_kind {
    SKERRY_GROUND_ROCK, /* Scree and gravel too. */
    SKERRY_GROUND_FOREST,
    SKERRY_GROUND_SAND,
    SKERRY_GROUND_SNOW
} skerry_ground_kind;

/* In the two calls below, the world's paint, as it is now, lies over the cover that was surveyed.
 * With NULL, or a scenery of a map of another size, there is only the paint. */

/* Gives four bytes of each array to each sample of a box that lies within the grid, row by row.
 * `colors` are unlit sRGB as a texture bakes them, but for the grain, premultiplied by the fourth
 * byte, which is the share that is covered. What is left has the colour of skerry_palette_color.
 * `kinds` are the shares of each skerry_ground_kind, out of 255. */
SKERRY_API void skerry_scenery_read_cover(const skerry_scenery *scenery, const skerry_world *world,
                                          const skerry_box *box, uint8_t *colors, uint8_t *kinds);

/* The strongest material at a sample, or NULL if there is none. It lasts until the world's next
 * edit, or until the scenery is freed. */
SKERRY_API const char *skerry_scenery_cover_name(const skerry_scenery *scenery,
                                                 const skerry_world *world, size_t column,
                                                 size_t row);

/* The colour of what is dug or cut, in sRGB from 0 to 1. `scenery` may be NULL. */
SKERRY_API void skerry_scenery_get_stone(const skerry_scenery *scenery, float color[3]);

/* The level of the lake over each sample, row by row, or NaN where there is none. A lake reaches
 * into the cells round its samples as far as the ground is lower. NULL if there are no lakes. */
SKERRY_API const float *skerry_scenery_get_lakes(const skerry_scenery *scenery);

typedef struct skerry_course_point {
    double column, row; /* On a planet, the columns run on past the seam. */
    double level;       /* Of the water. It never rises along a river. */
    double width;       /* In rows. */
} skerry_course_point;

/* A river, from its source down. It has at least two points. */
typedef struct skerry_course {
    const skerry_course_point *points;
    size_t point_count;
} skerry_course;

/* Each comes after the one that it flows into. They belong to the scenery. */
SKERRY_API const skerry_course *skerry_scenery_get_rivers(const skerry_scenery *scenery,
                                                          size_t *count);

/* Gives a byte to each sample of a box of a world of heights, row by row. It is over 127 where rock
 * has been dug from under the sample, and falls to 0 three cells away, so outlines can be smooth.
 */
SKERRY_API void skerry_world_read_caves(const skerry_world *world, const skerry_box *box,
                                        uint8_t *caves);

#ifdef __cplusplus
}
#endif
#endif
