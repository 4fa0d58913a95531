/* Drops: cells that fly until they meet something, and then take the nearest room. */
#include "matter/matter.h"

/* The cells that the searches for room may visit in a step. The drops that are left wait. */
enum { MOST_VISITS = 1 << 20 };

static const float SWELL = 120;  /* In cells. */
static const float SKID = 0.85F; /* The share of its speed that a drop keeps in a step. */

/* A search through loose matter, whose queue is the matter's list of sinks. It goes on from one
 * drop to the next while they are in the same place. */
typedef struct search {
    skerry_matter *matter;
    size_t next, visits;
    bool had_memory;
    bool is_full; /* The level has no air. */
} search;

static sk_kind kind_at(const skerry_matter *m, int x, int y)
{
    bool is_in_sky = y < 0 && x >= 0 && x < m->width;
    return (sk_kind)(is_in_sky ? SK_EMPTY : m->kinds[sk_cell_at(m, x, y < 0 ? -1 : y)]);
}

/* What is on its way up bursts through loose matter, and the rest through what has that pace. */
static bool can_enter(const skerry_matter *m, const sk_drop *drop, int x, int y, int pace)
{
    sk_kind there = kind_at(m, x, y);
    return there == SK_EMPTY ||
           (sk_is_loose(there) && (drop->vy < 0 || m->paces[sk_cell_at(m, x, y)] >= pace));
}

/* Far quicker than floorf, where the processor has no instruction for that. */
static int round_down(float value)
{
    return (int)value - (value < (float)(int)value);
}

/* Returns false once it has come down on something. It moves along one axis at a time, and so
 * cannot pass through a slanting wall. */
static bool fly(const skerry_matter *m, sk_drop *drop)
{
    drop->vy = fminf(drop->vy + (float)m->gravity, SK_FASTEST_FALL);
    bool has_touched = false;
    int parts = 1 + (int)fmaxf(fabsf(drop->vx), fabsf(drop->vy));
    int column = (int)drop->x, row = round_down(drop->y);
    float across = drop->vx / (float)parts, down = drop->vy / (float)parts;
    for (int i = 0; i < parts; i++) {
        float x = drop->x + across, y = drop->y + down;
        if (can_enter(m, drop, round_down(x), row, SK_SLIDING))
            column = (int)(drop->x = x);
        else
            across = drop->vx = 0;
        if (can_enter(m, drop, column, round_down(y), SK_FALLING))
            row = round_down(drop->y = y);
        else if (drop->vy < 0)
            down = drop->vy = 0;
        else
            has_touched = true;
    }
    /* It skids a little way, so that a jet does not pile up where it strikes. */
    drop->vx *= has_touched ? SKID : 1;
    return !has_touched || fabsf(drop->vx) > 1;
}

static void end_search(search *s)
{
    skerry_matter *m = s->matter;
    for (size_t i = 0; i < m->sinks.count; i++)
        m->seen[m->sinks.items[i] / 64] = 0;
    m->sinks.count = s->next = 0;
}

static void visit(search *s, size_t cell)
{
    skerry_matter *m = s->matter;
    if (sk_was_seen(m, cell))
        return;
    if (sk_array_push(&m->sinks, cell))
        m->seen[cell / 64] |= UINT64_C(1) << cell % 64;
    else
        s->had_memory = false;
}

/* Where the matter is sealed in and has no room, it is pressed up through whatever is above or,
 * under a roof that reaches the sky, out to any air. */
static bool press_out(search *s, int *x, int *y)
{
    const skerry_matter *m = s->matter;
    while (*y >= 0 && m->kinds[sk_cell_at(m, *x, *y)] != SK_EMPTY)
        --*y;
    if (*y >= 0)
        return true;
    const sk_kind *air = memchr(m->kinds, SK_EMPTY, sk_cell_count(m));
    size_t cell = air ? (size_t)(air - m->kinds) : 0;
    s->is_full = !air;
    s->visits += air ? cell / 64 : MOST_VISITS;
    *x = sk_column_of(m, cell);
    *y = sk_row_of(m, cell);
    return air;
}

static bool find_room(search *s, int *x, int *y)
{
    skerry_matter *m = s->matter;
    if (s->visits > MOST_VISITS)
        return false;
    if (!sk_was_seen(m, sk_cell_at(m, *x, *y))) {
        end_search(s);
        visit(s, sk_cell_at(m, *x, *y));
    }
    for (; s->next < m->sinks.count; s->next++, s->visits++) {
        size_t cell = m->sinks.items[s->next], stride = (size_t)m->stride;
        if (m->kinds[cell] == SK_EMPTY) {
            *x = sk_column_of(m, cell);
            *y = sk_row_of(m, cell);
            return true;
        }
        const size_t beside[] = {cell - stride, cell - 1, cell + 1, cell + stride};
        for (size_t i = 0; i < SK_COUNT(beside); i++)
            if (m->kinds[beside[i]] < SK_BODY)
                visit(s, beside[i]);
    }
    return s->had_memory && press_out(s, x, y);
}

/* Liquid that lands on a heap of liquid runs down it at once, or a jet would build a spire. */
static void run_off(const skerry_matter *m, int *x, int *y, int way)
{
    enum { FARTHEST = 40, GENTLEST = 4 };
    const sk_kind *at = m->kinds + sk_cell_at(m, *x, *y);
    for (int gone = 0, turns = 0; gone < FARTHEST && turns < 2;) {
        int aside = 0;
        while (aside <= GENTLEST && at[aside * way] == SK_EMPTY &&
               sk_traits_of(m, at[aside * way + m->stride])->is_liquid)
            aside++;
        if (aside > GENTLEST || at[aside * way] != SK_EMPTY ||
            at[aside * way + m->stride] != SK_EMPTY) {
            way = -way;
            turns++;
            continue;
        }
        at += aside * way + m->stride;
        *x += aside * way;
        ++*y;
        gone += aside + 1;
    }
}

static bool land(search *s, const sk_drop *drop)
{
    skerry_matter *m = s->matter;
    int x = (int)drop->x, y = drop->y < 0 ? 0 : (int)drop->y;
    uint64_t luck = sk_luck(m, (size_t)(drop - m->drops.items));
    bool is_liquid = sk_traits_of(m, drop->kind)->is_liquid;
    /* Liquid that is buried comes up far and wide, as a swell. */
    int spread = is_liquid ? (int)(SWELL * sk_luck_share(luck, 1) * sk_luck_share(luck, 2))
                           : (int)(luck >> 1 & 7);
    if (!sk_walk_to_air(m, &x, &y, luck & 1 ? 1 : -1, spread) && !find_room(s, &x, &y))
        return false;
    if (is_liquid)
        run_off(m, &x, &y, drop->vx > 0 || (drop->vx == 0 && luck & 1) ? 1 : -1);
    sk_set_cell(m, x, y, drop->kind, SK_SLIDING);
    return true;
}

bool sk_fly_drops(skerry_matter *m)
{
    if (!m->is_stirred && m->drops.count == m->stranded)
        return true;
    search s = {m, .had_memory = true};
    size_t kept = 0, aloft = 0;
    m->sinks.count = 0;
    m->info.moving += m->drops.count;
    for (sk_drop *drop = m->drops.items; drop != sk_array_end(&m->drops); drop++) {
        bool is_aloft = fly(m, drop);
        aloft += is_aloft;
        if (is_aloft || !land(&s, drop))
            m->drops.items[kept++] = *drop;
    }
    m->drops.count = kept;
    m->stranded = s.is_full && !aloft ? kept : 0;
    end_search(&s);
    return s.had_memory;
}
