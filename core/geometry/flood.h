/* Flood fill of a plane of bytes, a run of a row at a time. */
#ifndef SK_GEOMETRY_FLOOD_H
#define SK_GEOMETRY_FLOOD_H

#include "support/error.h"

#include <stdint.h>

/* It must give other values to the pixels from `x` to before `end`: nothing else marks them. */
typedef skerry_status sk_run_fn(void *context, size_t y, size_t x, size_t end);

typedef struct sk_flood_area {
    const uint8_t *pixels;
    size_t width, height;
    size_t top; /* The rows before this one are left alone. */
    sk_run_fn *fill;
    void *context;
} sk_flood_area;

/* Fills all the pixels of that one's value that join it side to side. */
skerry_status sk_flood_from(const sk_flood_area *flood, size_t x, size_t y, skerry_error *error);

#endif
