/* Finding pools: the cells of one liquid that lie still and join across edges. */
#include "matter/pools.h"

enum { JET_ROOM = 6, THICKEST_FACE = 16 };

static bool is_in_pool(const skerry_matter *m, size_t cell, sk_kind kind)
{
    return m->kinds[cell] == kind && m->paces[cell] == SK_STILL;
}

/* A byte for each of eight cells, which is 0 if that is in a pool of the kind. */
static uint64_t find_others(const skerry_matter *m, size_t cell, sk_kind kind)
{
    uint64_t kinds, paces;
    memcpy(&kinds, m->kinds + cell, sizeof kinds);
    memcpy(&paces, m->paces + cell, sizeof paces);
    return (kinds ^ UINT64_C(0x0101010101010101) * (uint8_t)kind) | paces;
}

/* How many cells from `cell` on are in a pool of the kind. It may stop counting after `most`. */
static int count_pooled(const skerry_matter *m, size_t cell, sk_kind kind, int most)
{
    int count = 0;
    for (; count < most; count += 8, cell += 8) {
        uint64_t others = find_others(m, cell, kind);
        if (others)
            return count + (int)sk_lowest_bit(others) / 8;
    }
    return count;
}

/* The same, for the cells before `cell`. */
static int count_pooled_before(const skerry_matter *m, size_t cell, sk_kind kind)
{
    for (int count = 0;; count += 8) {
        uint64_t others = find_others(m, cell -= 8, kind);
        if (others)
            return count + 7 - (int)sk_highest_bit(others) / 8;
    }
}

/* How many cells from `cell` on a pool has taken. It may stop counting after `most`. */
static int count_seen(const skerry_matter *m, size_t cell, int most)
{
    int count = -(int)(cell % 64);
    const uint64_t *word = m->seen + cell / 64;
    uint64_t unseen = ~*word & ~sk_low_bits(cell % 64);
    for (; !unseen; unseen = ~*++word)
        if ((count += 64) >= most)
            return count;
    return count + (int)sk_lowest_bit(unseen);
}

static void flip_seen(skerry_matter *m, sk_cell_run run)
{
    size_t end = sk_cell_at(m, run.right, run.y);
    for (size_t cell = sk_cell_at(m, run.left, run.y); cell < end; cell += 64 - cell % 64)
        m->seen[cell / 64] ^= sk_low_bits(end - cell) << cell % 64;
}

static bool add_run(skerry_matter *m, int x, int y, sk_kind kind)
{
    size_t cell = sk_cell_at(m, x, y);
    sk_cell_run run = {y, x - count_pooled_before(m, cell, kind),
                       x + count_pooled(m, cell, kind, m->width)};
    if (!sk_array_push(&m->runs, run))
        return false;
    flip_seen(m, run);
    return true;
}

/* Looks at row y, which lies above or below the run. */
static bool look_across(skerry_matter *m, const sk_pool *pool, sk_cell_run run, int y)
{
    for (int x = run.left; x < run.right;) {
        size_t cell = sk_cell_at(m, x, y);
        if (is_in_pool(m, cell, pool->kind)) {
            if (sk_was_seen(m, cell))
                x += y < run.y ? count_pooled(m, cell, pool->kind, run.right - x)
                               : count_seen(m, cell, run.right - x);
            else if (add_run(m, x, y, pool->kind))
                x = m->runs.items[m->runs.count - 1].right;
            else
                return false;
        } else {
            bool is_open = y < run.y && m->kinds[cell] < pool->kind;
            if ((is_open || y < 0) && !sk_array_push(&m->sources, sk_source_key(m, x, run.y)))
                return false;
            if (is_open && !sk_array_push(&m->sinks, sk_sink_key(x, x, y, 0)))
                return false;
            x++;
        }
    }
    return true;
}

/* How far off the open air lies, beyond the pool's own broken face; or -1. */
static int find_open_air(const skerry_matter *m, const sk_kind *at, sk_kind kind, ptrdiff_t way)
{
    for (int i = 0, clear = 0; i - clear < THICKEST_FACE && (*at == kind || *at == SK_EMPTY);
         i++, at += way) {
        if (at[m->stride] != kind && at[m->stride] != SK_EMPTY)
            break;
        clear = *at == SK_EMPTY && at[m->stride] == SK_EMPTY ? clear + 1 : 0;
        if (clear == JET_ROOM)
            return i + 1 - clear;
    }
    return -1;
}

/* Liquid can run a few cells along the ground in a step, or half as many can leave over an edge.
 * The pool pushes through those of its cells that are on the move already. */
static bool look_along(skerry_matter *m, const sk_pool *pool, int x, int y, int way)
{
    const sk_kind *at = m->kinds + sk_cell_at(m, x, y);
    int from = x - way, to_air = find_open_air(m, at, pool->kind, way);
    for (int i = 0; to_air < 0 ? i < JET_ROOM && *at == pool->kind : i < to_air; i++, x += way)
        at += way;
    int run = sk_traits_of(m, pool->kind)->run;
    for (int i = 0; i < (to_air < 0 ? run : (run + 1) / 2) && *at < pool->kind; i++) {
        bool is_edge = at[m->stride] < pool->kind;
        if (!sk_array_push(&m->sinks, sk_sink_key(from, x, y, to_air < 0 ? 0 : way)))
            return false;
        x += is_edge ? 0 : way;
        at += is_edge ? 0 : way;
    }
    return true;
}

static bool flood(skerry_matter *m, int x, int y)
{
    sk_pool pool = {m->kinds[sk_cell_at(m, x, y)], m->runs.count, x, x + 1, y};
    m->sources.count = m->sinks.count = 0;
    if (!add_run(m, x, y, pool.kind))
        return false;
    for (size_t i = pool.first_run; i < m->runs.count; i++) {
        sk_cell_run run = m->runs.items[i];
        pool.left = run.left < pool.left ? run.left : pool.left;
        pool.right = run.right > pool.right ? run.right : pool.right;
        pool.bottom = run.y > pool.bottom ? run.y : pool.bottom;
        if (!look_across(m, &pool, run, run.y - 1) || !look_across(m, &pool, run, run.y + 1) ||
            !look_along(m, &pool, run.left - 1, run.y, -1) ||
            !look_along(m, &pool, run.right, run.y, 1))
            return false;
    }
    return sk_level_pool(m, &pool);
}

static bool flood_from_tile(skerry_matter *m, sk_pixel_box box)
{
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x; x < box.x + box.width; x++) {
            size_t cell = sk_cell_at(m, x, y);
            if (sk_was_seen(m, cell))
                x += count_seen(m, cell, box.x + box.width - x) - 1;
            else if (sk_traits_of(m, m->kinds[cell])->is_liquid && m->paces[cell] == SK_STILL &&
                     !flood(m, x, y))
                return false;
        }
    }
    return true;
}

bool sk_level_pools(skerry_matter *m)
{
    bool had_memory = true;
    m->runs.count = 0;
    FOR_EACH_PLACE (column, row, m->awake) {
        sk_tile *tile = sk_tile_at(m, column, row);
        if (!tile->has_pool)
            continue;
        had_memory = had_memory && flood_from_tile(m, sk_tile_cells(m, column, row));
        tile->is_stirred |= !had_memory;
    }
    for (size_t i = 0; i < m->runs.count; i++)
        flip_seen(m, m->runs.items[i]);
    return had_memory;
}
