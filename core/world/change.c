#include "world/change.h"

enum { LAYER_BITS = 5 };

typedef struct kept_rows {
    sk_piece base;
    uint8_t *corner; /* Where in the world the rows are. */
    size_t count, length, stride;
    uint8_t bytes[];
} kept_rows;

static uint64_t key_of(sk_layer_id layer, uint64_t place)
{
    return place << LAYER_BITS | layer;
}

static void free_piece(sk_piece *piece)
{
    if (piece->ops->close)
        piece->ops->close(piece);
    free(piece);
}

/* Returns false if a piece of that place is listed already. Room must have been made. */
static bool list_piece(skerry_change *change, sk_table *kept, sk_piece *piece)
{
    if (piece->place) {
        uint64_t key = key_of(piece->layer, piece->place);
        sk_slot *slot = sk_table_find(kept, key);
        if (slot->value != SK_ABSENT)
            return false;
        sk_table_fill(kept, slot, key, 0);
    }
    change->pieces.items[change->pieces.count++] = piece;
    return true;
}

bool sk_is_kept(const sk_editing *editing, sk_layer_id layer, uint64_t place)
{
    return editing->kept.slots &&
           sk_table_find(&editing->kept, key_of(layer, place))->value != SK_ABSENT;
}

static void include_region(skerry_region *region, const skerry_region *other)
{
    region->heights |= other->heights;
    region->sculpting |= other->sculpting;
    region->settings |= other->settings;
    region->materials |= other->materials;
    region->levels |= other->levels;
    region->landscape |= other->landscape;
    region->cover |= other->cover;
    region->resized |= other->resized;
    region->setups |= other->setups;
    region->samples = skerry_box_union(region->samples, other->samples);
    region->pixels = skerry_box_union(region->pixels, other->pixels);
}

static skerry_status keep(sk_editing *editing, sk_piece *piece)
{
    assert(editing->writes & SK_LAYER_BIT(piece->layer));
    assert(!sk_is_kept(editing, piece->layer, piece->place));
    if (sk_table_reserve(&editing->kept, 1) && sk_array_reserve(&editing->change->pieces, 1) &&
        list_piece(editing->change, &editing->kept, piece))
        return SKERRY_OK;
    free_piece(piece);
    return sk_fail_memory(editing->error, sk_world_name(editing->world));
}

skerry_status sk_swap_in(sk_editing *editing, sk_piece *piece)
{
    SK_TRY(keep(editing, piece));
    piece->ops->swap(piece);
    return SKERRY_OK;
}

void sk_exchange_bytes(void *restrict ours, void *restrict theirs, size_t count)
{
    uint8_t *one = ours, *other = theirs;
    for (size_t i = 0; i < count; i++) {
        uint8_t held = one[i];
        one[i] = other[i];
        other[i] = held;
    }
}

static void swap_rows(sk_piece *piece)
{
    kept_rows *rows = (kept_rows *)piece;
    for (size_t row = 0; row < rows->count; row++)
        sk_exchange_bytes(rows->bytes + row * rows->length, rows->corner + row * rows->stride,
                          rows->length);
}

static bool are_rows_unchanged(const sk_piece *piece)
{
    const kept_rows *rows = (const kept_rows *)piece;
    for (size_t row = 0; row < rows->count; row++)
        if (memcmp(rows->bytes + row * rows->length, rows->corner + row * rows->stride,
                   rows->length) != 0)
            return false;
    return true;
}

static size_t size_of_rows(const sk_piece *piece)
{
    const kept_rows *rows = (const kept_rows *)piece;
    return sizeof *rows + rows->count * rows->length;
}

/* The address of the first row tells the piece from every other. */
static skerry_status keep_rows(sk_editing *editing, kept_rows shape)
{
    static const sk_piece_ops OPS = {swap_rows, are_rows_unchanged, size_of_rows, NULL};
    shape.base.ops = &OPS;
    shape.base.place = (uintptr_t)shape.corner;
    if (sk_is_kept(editing, shape.base.layer, shape.base.place))
        return SKERRY_OK;
    kept_rows *rows = malloc(size_of_rows(&shape.base));
    if (!rows)
        return sk_fail_memory(editing->error, sk_world_name(editing->world));
    *rows = shape;
    for (size_t row = 0; row < shape.count; row++)
        memcpy(rows->bytes + row * shape.length, shape.corner + row * shape.stride, shape.length);
    return keep(editing, &rows->base);
}

skerry_status sk_keep_tile(sk_editing *editing, sk_layer_id layer, const sk_plane *plane, size_t x,
                           size_t y)
{
    assert(x < plane->width && y < plane->height);
    x -= x % SK_TILE_SIDE;
    y -= y % SK_TILE_SIDE;
    size_t width = sk_min(SK_TILE_SIDE, plane->width - x),
           height = sk_min(SK_TILE_SIDE, plane->height - y), each = plane->sample_size;
    return keep_rows(editing, (kept_rows){{.layer = layer, .box = {{x, y, 0}, {width, height, 1}}},
                                          (uint8_t *)plane->samples + (y * plane->width + x) * each,
                                          height,
                                          width * each,
                                          plane->width * each});
}

skerry_status sk_keep_state(sk_editing *editing, sk_layer_id layer)
{
    assert(!SK_LAYERS[layer]->copy); /* The state holds no pointers. */
    return keep_rows(
        editing,
        (kept_rows){
            {.layer = layer}, sk_layer_state(editing->world, layer), 1, SK_LAYERS[layer]->size, 0});
}

/* Counts the bytes anew, since a level or a brick may have been swapped for none. */
static void take_effect(skerry_change *change, skerry_world *world)
{
    sk_layer_set altered = 0;
    change->bytes = 0;
    for (size_t i = 0; i < change->pieces.count; i++) {
        const sk_piece *piece = change->pieces.items[i];
        altered |= SK_LAYER_BIT(piece->layer);
        change->bytes += piece->ops->size(piece);
    }
    sk_world_rebuild(world, altered, &change->pieces);
    world->state = change->state;
}

void sk_change_swap(skerry_change *change, skerry_world *world)
{
    /* One thing may be replaced several times, so reverting goes from the last piece back. */
    bool is_reverting = change->state >= change->other_state;
    for (size_t i = 0, count = change->pieces.count; i < count; i++) {
        sk_piece *piece = change->pieces.items[is_reverting ? count - 1 - i : i];
        piece->ops->swap(piece);
    }
    change->state = change->other_state;
    change->other_state = world->state;
    take_effect(change, world);
}

void sk_change_finish(skerry_change *change, skerry_world *world)
{
    size_t count = 0;
    for (size_t i = 0; i < change->pieces.count; i++) {
        sk_piece *piece = change->pieces.items[i];
        if (piece->ops->is_unchanged && piece->ops->is_unchanged(piece)) {
            /* The swap takes a blank brick out of the world again. */
            piece->ops->swap(piece);
            free_piece(piece);
            continue;
        }
        skerry_region region = piece->region ? *piece->region : SK_LAYERS[piece->layer]->region;
        *(region.levels ? &region.pixels : &region.samples) = piece->box;
        include_region(&change->region, &region);
        change->pieces.items[count++] = piece;
    }
    change->pieces.count = count;
    if (count)
        change->state = ++world->last_state;
    take_effect(change, world);
}

bool sk_change_absorb(skerry_change *change, sk_table *kept, skerry_change *later)
{
    if (!sk_table_reserve(kept, later->pieces.count) ||
        !sk_array_reserve(&change->pieces, later->pieces.count))
        return false;
    for (size_t i = 0; i < later->pieces.count; i++) {
        sk_piece *piece = later->pieces.items[i];
        if (list_piece(change, kept, piece))
            change->bytes += piece->ops->size(piece);
        else
            free_piece(piece);
    }
    later->pieces.count = 0;
    include_region(&change->region, &later->region);
    change->state = later->state;
    return true;
}

skerry_status skerry_change_revert(skerry_change *change, skerry_world *world, skerry_error *error)
{
    if (change->world != world->identity || change->state != world->state)
        return sk_fail_argument(
            error, "the world is not as this change left it; revert the later ones first");
    sk_change_swap(change, world);
    return SKERRY_OK;
}

skerry_region skerry_change_get_region(const skerry_change *change)
{
    return change->region;
}

void skerry_change_free(skerry_change *change)
{
    if (!change)
        return;
    for (size_t i = 0; i < change->pieces.count; i++)
        free_piece(change->pieces.items[i]);
    free(change->pieces.items);
    free(change);
}
