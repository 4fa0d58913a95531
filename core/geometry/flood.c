#include "geometry/flood.h"

#include "support/memory.h"

#include <assert.h>

typedef SK_ARRAY(size_t) pixel_list;

/* Lists the first pixel of each run of the value, among so many from `first` on. */
static bool list_runs(pixel_list *seeds, const uint8_t *pixels, size_t first, size_t count,
                      uint8_t value)
{
    for (size_t i = first; i < first + count; i++)
        if (pixels[i] == value && (i == first || pixels[i - 1] != value) &&
            !sk_array_push(seeds, i))
            return false;
    return true;
}

static skerry_status spread(const sk_flood_area *f, size_t start, pixel_list *seeds,
                            skerry_error *error)
{
    const uint8_t *pixels = f->pixels, old = pixels[start];
    bool has_room = sk_array_push(seeds, start);
    while (has_room && seeds->count) {
        size_t seed = seeds->items[--seeds->count], y = seed / f->width, row = y * f->width,
               x = seed - row, end = x;
        if (pixels[seed] != old)
            continue;
        while (x > 0 && pixels[row + x - 1] == old)
            x--;
        while (end < f->width && pixels[row + end] == old)
            end++;
        SK_TRY(f->fill(f->context, y, x, end));
        assert(pixels[seed] != old);
        has_room =
            (y == f->top || list_runs(seeds, pixels, row - f->width + x, end - x, old)) &&
            (y + 1 == f->height || list_runs(seeds, pixels, row + f->width + x, end - x, old));
    }
    return has_room ? SKERRY_OK : sk_fail_memory(error, NULL);
}

skerry_status sk_flood_from(const sk_flood_area *flood, size_t x, size_t y, skerry_error *error)
{
    assert(x < flood->width && y >= flood->top && y < flood->height);
    pixel_list seeds = {0};
    skerry_status status = spread(flood, y * flood->width + x, &seeds, error);
    free(seeds.items);
    return status;
}
