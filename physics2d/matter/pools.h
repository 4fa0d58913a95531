/* A pool, between pools.c, which finds it, and flow.c, which levels it. Its runs, its sources and
 * its sinks are in the matter's lists. A source is a cell of its surface, and a sink is a place
 * beside or on it that holds something lighter. */
#ifndef SK_MATTER_POOLS_H
#define SK_MATTER_POOLS_H

#include "matter/matter.h"

typedef struct sk_pool {
    sk_kind kind;
    size_t first_run;
    int left, right, bottom; /* The last is its lowest row. */
} sk_pool;

/* Flow is reckoned between reaches of so many columns. */
enum { SK_REACH = 8 };

_Static_assert(SKERRY_MAX_LEVEL_SIDE <= 0xFFFF, "a key has 16 bits for a column or a row");

/* They sort from the highest down, and by chance within a row. */
static inline uint64_t sk_source_key(const skerry_matter *m, int x, int y)
{
    return (uint64_t)y << 32 | (sk_luck(m, (size_t)x) & 0xFFFF0000) | (uint64_t)x;
}

/* They sort by the reach of the column that they are fed `from`, and then from the highest down.
 * `spout` is 1 or -1 where liquid would leave the pool that way over an edge, and otherwise 0. */
static inline uint64_t sk_sink_key(int from, int x, int y, int spout)
{
    return (uint64_t)(from / SK_REACH) << 48 | (uint64_t)y << 32 | (uint64_t)(spout + 1) << 16 |
           (uint64_t)x;
}

static inline int sk_key_x(uint64_t key)
{
    return (int)(key & 0xFFFF);
}

static inline int sk_key_y(uint64_t key)
{
    return (int)(key >> 32 & 0xFFFF);
}

static inline int sk_key_reach(uint64_t sink)
{
    return (int)(sink >> 48);
}

static inline int sk_key_spout(uint64_t sink)
{
    return (int)(sink >> 16 & 3) - 1;
}

/* Returns false if memory runs out. */
bool sk_level_pool(skerry_matter *m, const sk_pool *pool);

#endif
