#include "state/cells.h"

#include "support/bytes.h"

enum { STIRRED = 1, NEEDS_PACKING = 2 }; /* The bits of a tile. */
enum { DROP_BYTES = 4 * sizeof(float) + 1 };

/* Far beyond what a drop can reach, in cells and cells a step. */
static const float HIGHEST_DROP = 1e6F, FASTEST_DROP = 64;

static size_t count_tiles(const skerry_matter *m)
{
    return (size_t)m->tiles_across * (size_t)m->tiles_down;
}

/* The cells that bodies hold are left empty: the bodies take them again in the next step. */
bool sk_capture_cells(skerry_state *state, const skerry_matter *m)
{
    size_t count = (size_t)m->width * (size_t)m->height;
    uint8_t *cells = sk_extend_part(state, SK_PART_CELLS, count),
            *paces = sk_extend_part(state, SK_PART_PACES, count),
            *packed = sk_extend_part(state, SK_PART_PACKED, count),
            *tiles = sk_extend_part(state, SK_PART_TILES, count_tiles(m));
    if (!cells || !paces || !packed || !tiles)
        return false;
    sk_pixel_box all = {0, 0, m->width, m->height};
    FOR_EACH_PLACE (x, y, all) {
        size_t cell = sk_cell_at(m, x, y), index = sk_pixel_index(m->ground, x, y);
        cells[index] = sk_traits_of(m, m->kinds[cell])->material;
        paces[index] = (uint8_t)m->paces[cell];
        packed[index] = m->kinds[cell] == SK_WALL ? SKERRY_AIR : m->ground->materials[index];
    }
    for (size_t i = 0; i < count_tiles(m); i++)
        tiles[i] =
            (uint8_t)(m->tiles[i].is_stirred * STIRRED | m->tiles[i].needs_packing * NEEDS_PACKING);
    for (const sk_drop *drop = m->drops.items; drop != sk_array_end(&m->drops); drop++) {
        uint8_t *bytes = sk_extend_part(state, SK_PART_DROPS, DROP_BYTES);
        if (!bytes)
            return false;
        sk_put_floats((char *)bytes, (const float[]){drop->x, drop->y, drop->vx, drop->vy}, 4);
        bytes[DROP_BYTES - 1] = sk_traits_of(m, drop->kind)->material;
    }
    return true;
}

/* Returns false if the three bytes make no sense there. */
static bool restore_cell(skerry_matter *m, int x, int y, uint8_t material, uint8_t pace,
                         uint8_t packed)
{
    size_t cell = sk_cell_at(m, x, y);
    sk_kind kind = m->kind_of[material];
    if (m->kinds[cell] != SK_EMPTY)
        return m->kinds[cell] == SK_WALL && !material && !pace && !packed;
    if ((material ? !sk_is_loose(kind) || pace > INT8_MAX : pace) ||
        (packed && !sk_traits_of(m, m->kind_of[packed])->is_powder))
        return false;
    if (material) {
        sk_set_cell(m, x, y, kind, (int8_t)pace);
        m->ledgers[material].present++;
    }
    if (packed)
        sk_pixels_put(m->ground, x, y, packed);
    return true;
}

static skerry_status restore_grid(sk_restorer *r, skerry_matter *m)
{
    size_t count = (size_t)m->width * (size_t)m->height;
    const uint8_t *cells, *paces, *packed;
    SK_TRY(sk_take_bytes(r, SK_PART_CELLS, count, &cells));
    SK_TRY(sk_take_bytes(r, SK_PART_PACES, count, &paces));
    SK_TRY(sk_take_bytes(r, SK_PART_PACKED, count, &packed));
    sk_pixel_box all = {0, 0, m->width, m->height};
    FOR_EACH_PLACE (x, y, all)
        if (!restore_cell(m, x, y, *cells++, *paces++, *packed++))
            return sk_blame_for(&r->blame, "the cell at %d, %d makes no sense", x, y);
    sk_pixels_end_change(m->ground, count, NULL);
    return SKERRY_OK;
}

static skerry_status restore_tiles(sk_restorer *r, skerry_matter *m)
{
    const uint8_t *tiles;
    SK_TRY(sk_take_bytes(r, SK_PART_TILES, count_tiles(m), &tiles));
    m->is_stirred = m->needs_packing = false;
    for (size_t i = 0; i < count_tiles(m); i++) {
        m->is_stirred |= m->tiles[i].is_stirred = tiles[i] & STIRRED;
        m->needs_packing |= m->tiles[i].needs_packing = tiles[i] & NEEDS_PACKING;
    }
    return SKERRY_OK;
}

static bool is_sound(const skerry_matter *m, const sk_drop *drop)
{
    return drop->x >= 0 && drop->x < (float)m->width && drop->y >= -HIGHEST_DROP &&
           drop->y < (float)m->height && fabsf(drop->vx) <= FASTEST_DROP &&
           fabsf(drop->vy) <= FASTEST_DROP && sk_is_loose(drop->kind);
}

static skerry_status restore_drops(sk_restorer *r, skerry_matter *m)
{
    for (size_t i = 0; i < r->state->parts[SK_PART_DROPS].count / DROP_BYTES; i++) {
        const uint8_t *bytes;
        SK_TRY(sk_take_bytes(r, SK_PART_DROPS, DROP_BYTES, &bytes));
        sk_drop drop = {sk_get_float(bytes), sk_get_float(bytes + 4), sk_get_float(bytes + 8),
                        sk_get_float(bytes + 12), m->kind_of[bytes[DROP_BYTES - 1]]};
        if (!is_sound(m, &drop))
            return sk_blame_for(&r->blame, "drop %zu makes no sense", i + 1);
        if (!sk_array_push(&m->drops, drop))
            return sk_fail_memory(r->blame.error, r->blame.subject);
        sk_ledger_of(m, drop.kind)->present++;
    }
    return SKERRY_OK;
}

skerry_status sk_restore_cells(sk_restorer *r, skerry_matter *m)
{
    SK_TRY(restore_grid(r, m));
    SK_TRY(restore_tiles(r, m));
    return restore_drops(r, m);
}
