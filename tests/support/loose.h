/* A terrain with loose matter in it. It needs no Box2D. */
#ifndef TESTS_LOOSE_H
#define TESTS_LOOSE_H

#include "levels.h"

enum { WATER = 2, OIL, LAVA, SAND };

typedef struct basin {
    skerry_pixels *pixels;
    skerry_matter *matter;
} basin;

/* Takes the terrain, which has only air and rock, and adds the materials above. */
basin basin_of(skerry_pixels *pixels, int threads);

/* With rock from the row `floor` down. */
basin new_basin(int width, int height, int floor);

/* It first checks each ledger against the cells. */
void free_basin(basin b);

void pour_box(basin b, uint8_t material, int x, int y, int width, int height);
void step_basin(basin b, int steps);

/* Returns the steps that it took, which must be under `most`. */
int come_to_rest(basin b, int most);

int count_in(basin b, uint8_t material, int x, int y, int width, int height);
int depth_at(basin b, uint8_t material, int x);

#endif
