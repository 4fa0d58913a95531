/* The range of each tile of heights, so that the range of all needs no pass over the samples. */
#include "world/layers/layers.h"

typedef struct height_ranges {
    size_t across, count;
    skerry_range *tiles;
} height_ranges;

SK_INLINE skerry_range measure(skerry_sample_type type, const sk_field *heights, size_t left,
                               size_t top)
{
    const size_t *dims = heights->layout.dims;
    double low = INFINITY, high = -INFINITY;
    size_t missing = 0;
    for (size_t row = top; row < sk_min(top + SK_TILE_SIDE, dims[1]); row++) {
        for (size_t column = left; column < sk_min(left + SK_TILE_SIDE, dims[0]); column++) {
            double height =
                sk_sample_at(type, heights->samples, (ptrdiff_t)(row * dims[0] + column));
            low = height < low ? height : low;
            high = height > high ? height : high;
            missing += isnan(height) != 0;
        }
    }
    return (skerry_range){low, high, missing, 0};
}

static void measure_tile(const skerry_world *world, size_t left, size_t top)
{
    const sk_field *heights = sk_world_samples(world);
    height_ranges *ranges = sk_layer_state(world, SK_LAYER_HEIGHT_RANGES);
    assert(left % SK_TILE_SIDE == 0 && top % SK_TILE_SIDE == 0 &&
           sk_is_float(heights->layout.type));
    ranges->tiles[top / SK_TILE_SIDE * ranges->across + left / SK_TILE_SIDE] =
        heights->layout.type == SKERRY_F32 ? measure(SKERRY_F32, heights, left, top)
                                           : measure(SKERRY_F64, heights, left, top);
}

static void measure_tiles(const skerry_world *world)
{
    const size_t *dims = sk_world_samples(world)->layout.dims;
    for (size_t top = 0; top < dims[1]; top += SK_TILE_SIDE)
        for (size_t left = 0; left < dims[0]; left += SK_TILE_SIDE)
            measure_tile(world, left, top);
}

static skerry_status measure_all(skerry_world *world, const skerry_job *job, skerry_error *error)
{
    (void)job;
    const size_t *dims = sk_world_samples(world)->layout.dims;
    height_ranges *ranges = sk_layer_state(world, SK_LAYER_HEIGHT_RANGES);
    ranges->across = sk_divide_up(dims[0], SK_TILE_SIDE);
    ranges->count = ranges->across * sk_divide_up(dims[1], SK_TILE_SIDE);
    ranges->tiles = calloc(ranges->count, sizeof *ranges->tiles);
    if (!ranges->tiles)
        return sk_fail_memory(error, sk_world_name(world));
    measure_tiles(world);
    return SKERRY_OK;
}

static void measure_altered(skerry_world *world, const sk_pieces *altered)
{
    /* A piece with no place is the whole ground. The tiles beside it may be of another size. */
    for (size_t i = 0; i < altered->count; i++) {
        if (altered->items[i]->layer == SK_LAYER_HEIGHTS && !altered->items[i]->place) {
            measure_tiles(world);
            return;
        }
    }
    for (size_t i = 0; i < altered->count; i++) {
        const sk_piece *piece = altered->items[i];
        if (piece->layer == SK_LAYER_HEIGHTS)
            measure_tile(world, piece->box.start[0], piece->box.start[1]);
    }
}

static void close_ranges(void *state)
{
    free(((height_ranges *)state)->tiles);
}

skerry_range sk_range_of_tiles(const skerry_world *world)
{
    const height_ranges *ranges = sk_layer_state(world, SK_LAYER_HEIGHT_RANGES);
    skerry_range all = ranges->tiles[0];
    for (size_t i = 1; i < ranges->count; i++) {
        const skerry_range *tile = &ranges->tiles[i];
        all.min = tile->min < all.min ? tile->min : all.min;
        all.max = tile->max > all.max ? tile->max : all.max;
        all.missing += tile->missing;
    }
    return all;
}

const sk_layer sk_height_ranges_layer = {
    "height ranges",           sizeof(height_ranges), SK_LAYER_BIT(SK_LAYER_HEIGHTS),
    .close = close_ranges,     .build = measure_all,  .sources = SK_LAYER_BIT(SK_LAYER_HEIGHTS),
    .rebuild = measure_altered};
