/* Levelling a pool. Liquid does not compress, so a flow through the pool is the same as moving its
 * highest cells to the lowest places at its rim. Each reach between the two passes only as much as
 * its depth and the head allow, so a small hole drains a lake slowly. */
#include "matter/pools.h"
#include "support/sort.h"

/* Liquid that leaves over an edge with this much above it flies in an arc. */
enum { SPOUTING_HEAD = 6 };

/* A column gives a further cell in a step for so much head. */
enum { HEAD_PER_CELL = 12, MOST_PER_COLUMN = 3 };

/* The surface dips toward an open face, by so many times its height, and so many rows a reach. */
enum { DIP_PER_FACE = 2, DIP_SLOPE = 4, LOWEST_FACE = 3, DIP_TURNS = 8 };

/* Fewer cells a step than this are only the ripple of a surface, and carry no body along. */
enum { LEAST_CURRENT = 6 };

typedef struct reach {
    int room;          /* The cells that may yet pass in this step. */
    size_t first, end; /* Its sinks that are left. */
    int dip;           /* The rows by which an open face draws the surface down in its middle. */
    int depth, passed; /* Its mean depth, and the cells that have gone through it to the right. */
    int deepest;       /* No sink that liquid can get to from here lies below this row. */
} reach;

typedef struct flow {
    skerry_matter *matter;
    sk_kind kind;
    reach *reaches;
    int first_reach, reach_count;
    int highest, lowest; /* The rows of the highest source and of the lowest sink. */
} flow;

/* Torricelli's law, in cells a step. */
static double speed_under(const skerry_matter *m, sk_kind kind, int head)
{
    return sk_traits_of(m, kind)->fluidity * fmin(sqrt(2 * m->gravity * head), SK_FASTEST_FALL);
}

/* Keeps the keys whose rows lie from `top` to `bottom`, and sorts them. */
static void keep_rows(sk_keys *keys, int top, int bottom)
{
    size_t kept = 0;
    for (size_t i = 0; i < keys->count; i++)
        if (sk_key_y(keys->items[i]) >= top && sk_key_y(keys->items[i]) <= bottom)
            keys->items[kept++] = keys->items[i];
    keys->count = kept;
    sk_sort_keys(keys->items, kept);
}

static bool measure_reaches(flow *f, const sk_pool *pool, double speed)
{
    skerry_matter *m = f->matter;
    f->first_reach = pool->left / SK_REACH;
    f->reach_count = pool->right / SK_REACH - f->first_reach + 1;
    size_t count = (size_t)f->reach_count;
    f->reaches = sk_scratch_take(&m->columns, count, sizeof(reach) + SK_REACH * sizeof(int));
    if (!f->reaches)
        return false;
    /* How much deeper the pool is in each column than in the one before. */
    int *deepening = (int *)(f->reaches + count), left = f->first_reach * SK_REACH;
    memset(deepening, 0, count * SK_REACH * sizeof *deepening);
    for (size_t i = pool->first_run; i < m->runs.count; i++) {
        deepening[m->runs.items[i].left - left]++;
        deepening[m->runs.items[i].right - left]--;
    }
    size_t sink = 0;
    for (int i = 0, depth = 0; i < f->reach_count; i++) {
        int least = m->height, cells = 0;
        for (int x = i * SK_REACH; x < (i + 1) * SK_REACH; x++) {
            depth += deepening[x];
            cells += depth;
            least = depth && depth < least ? depth : least;
        }
        f->reaches[i] = (reach){(int)ceil(least * speed), sink, sink, .depth = cells / SK_REACH,
                                .deepest = f->lowest};
        while (sink < m->sinks.count && sk_key_reach(m->sinks.items[sink]) == f->first_reach + i)
            f->reaches[i].end = ++sink;
    }
    return true;
}

/* A face is the rows in which a pool can spout. Returns the deepest dip. */
static int measure_dips(const flow *f)
{
    const uint64_t *sinks = f->matter->sinks.items;
    int deepest = 0;
    for (reach *r = f->reaches; r < f->reaches + f->reach_count; r++) {
        int face = 0, last = -1;
        for (size_t i = r->first; i < r->end; i++) {
            face += sk_key_spout(sinks[i]) && sk_key_y(sinks[i]) != last;
            last = sk_key_spout(sinks[i]) ? sk_key_y(sinks[i]) : last;
        }
        r->dip = face >= LOWEST_FACE ? DIP_PER_FACE * face : 0;
        deepest = r->dip > deepest ? r->dip : deepest;
        if (r > f->reaches && r[-1].dip - DIP_SLOPE > r->dip)
            r->dip = r[-1].dip - DIP_SLOPE;
    }
    for (reach *r = f->reaches + f->reach_count - 1; r > f->reaches; r--)
        if (r->dip - DIP_SLOPE > r[-1].dip)
            r[-1].dip = r->dip - DIP_SLOPE;
    return deepest;
}

/* How far a place in or on the pool lies above the surface as it dips. */
static int height_in_dip(const flow *f, uint64_t key)
{
    int x = sk_key_x(key), i = x / SK_REACH - f->first_reach, aside = x % SK_REACH - SK_REACH / 2;
    if (i < 0 || i >= f->reach_count)
        return 0;
    int next = i + (aside < 0 ? -(i > 0) : i + 1 < f->reach_count), dip = f->reaches[i].dip;
    return f->highest + dip + (f->reaches[next].dip - dip) * abs(aside) / SK_REACH - sk_key_y(key);
}

/* The row of the reach's lowest sink that is still free, or -1. */
static int lowest_in(const flow *f, reach *r)
{
    const skerry_matter *m = f->matter;
    for (; r->end > r->first; r->end--) {
        uint64_t sink = m->sinks.items[r->end - 1];
        if (m->kinds[sk_cell_at(m, sk_key_x(sink), sk_key_y(sink))] < f->kind)
            return sk_key_y(sink);
    }
    return -1;
}

/* The nearest reach with the lowest sink that liquid can get to from row y of a reach, or -1. */
static int find_outlet(const flow *f, int from, int y, int first_way)
{
    int best = -1, last[2] = {from, from};
    bool is_open[2] = {true, true};
    for (int distance = 0; is_open[0] || is_open[1]; distance++) {
        if (y >= f->reaches[from].deepest)
            return best;
        for (int side = 0; side < 2; side++) {
            int i = from + distance * (side ? -first_way : first_way);
            is_open[side] &= i >= 0 && i < f->reach_count && f->reaches[i].room > 0;
            last[side] = is_open[side] ? i : last[side];
            int row = is_open[side] ? lowest_in(f, &f->reaches[i]) : -1;
            if (row > y) {
                y = row;
                best = i;
            }
        }
    }
    /* Sinks and room only run out, so no search from these reaches need look for a lower one. */
    for (int i = last[first_way > 0]; i <= last[first_way < 0]; i++)
        f->reaches[i].deepest = y;
    return best;
}

/* Lifts what floats at a place to the top of its column. Returns false if that has no room. */
static bool lift_column(skerry_matter *m, int x, int y)
{
    int top = y;
    while (sk_is_loose(m->kinds[sk_cell_at(m, x, top)]))
        top--;
    if (m->kinds[sk_cell_at(m, x, top)] != SK_EMPTY)
        return false;
    sk_set_cell(m, x, top, m->kinds[sk_cell_at(m, x, y)], SK_SLIDING);
    return true;
}

static void carry(const flow *f, int from_x, int from_y, uint64_t sink)
{
    skerry_matter *m = f->matter;
    int x = sk_key_x(sink), y = sk_key_y(sink), head = y - from_y;
    size_t cell = sk_cell_at(m, x, y);
    sk_kind other = m->kinds[cell];
    bool swaps = other != SK_EMPTY && !lift_column(m, x, y);
    sk_set_cell(m, from_x, from_y, (sk_kind)(swaps ? other : SK_EMPTY),
                swaps ? SK_SLIDING : SK_STILL);
    m->info.moving++;
    if (other == SK_EMPTY && sk_key_spout(sink) && head >= SPOUTING_HEAD) {
        uint64_t luck = sk_luck(m, m->drops.count);
        double speed = speed_under(m, f->kind, head) * (0.7 + 0.15 * sk_luck_share(luck, 0));
        sk_drop drop = {(float)x + sk_luck_share(luck, 1) * 0.9F, (float)y + 0.5F,
                        (float)(sk_key_spout(sink) * speed), 0, f->kind};
        if (sk_array_push(&m->drops, drop))
            return;
    }
    sk_set_cell(m, x, y, f->kind, SK_SLIDING);
}

static void drain(flow *f, int x, int y)
{
    skerry_matter *m = f->matter;
    uint64_t luck = sk_luck(m, sk_cell_at(m, x, y));
    if (sk_luck_share(luck, 2) >= sk_traits_of(m, f->kind)->fluidity)
        return;
    int from = x / SK_REACH - f->first_reach;
    for (int taken = 0; taken < MOST_PER_COLUMN; taken++, y++) {
        size_t cell = sk_cell_at(m, x, y);
        bool is_there = m->kinds[cell] == f->kind && m->paces[cell] == SK_STILL;
        int to = is_there ? find_outlet(f, from, y + taken * HEAD_PER_CELL, luck & 2 ? 1 : -1) : -1;
        if (to < 0)
            return;
        for (int i = from < to ? from + 1 : to + 1; i < (from < to ? to : from); i++) {
            f->reaches[i].room--;
            f->reaches[i].passed += from < to ? 1 : -1;
        }
        carry(f, x, y, m->sinks.items[--f->reaches[to].end]);
    }
}

/* What stands highest in a dip leaves first, and nothing fills it again. */
static void draw_down(flow *f, int deepest)
{
    skerry_matter *m = f->matter;
    for (reach *r = f->reaches; r < f->reaches + f->reach_count; r++) {
        size_t kept = r->first;
        for (size_t i = r->first; i < r->end; i++)
            if (sk_key_spout(m->sinks.items[i]) || height_in_dip(f, m->sinks.items[i]) <= 0 ||
                m->kinds[sk_cell_at(m, sk_key_x(m->sinks.items[i]),
                                    sk_key_y(m->sinks.items[i]) + 1)] != f->kind)
                m->sinks.items[kept++] = m->sinks.items[i];
        r->end = kept;
    }
    for (int turn = DIP_TURNS - 1; turn >= 0; turn--)
        for (const uint64_t *key = m->sources.items; key != sk_array_end(&m->sources); key++)
            if (height_in_dip(f, *key) > deepest * turn / DIP_TURNS)
                drain(f, sk_key_x(*key), sk_key_y(*key));
}

/* Tells the bodies that lie on the pool how fast it runs under them. */
static void carry_hulls(const flow *f, const sk_pool *pool)
{
    skerry_matter *m = f->matter;
    for (sk_hull *hull = m->hulls.items; hull != sk_array_end(&m->hulls); hull++) {
        if (!hull->runs.count)
            continue;
        sk_cell_run keel = hull->runs.items[hull->runs.count - 1];
        int x = (keel.left + keel.right) / 2, y = keel.y + 1;
        if (x < pool->left || x >= pool->right || y < f->highest)
            continue;
        const reach *r = &f->reaches[x / SK_REACH - f->first_reach];
        if (abs(r->passed) >= LEAST_CURRENT && y <= pool->bottom &&
            m->kinds[sk_cell_at(m, x, y)] == f->kind)
            hull->current =
                sk_clamp((double)r->passed / (r->depth + 1), -SK_FASTEST_RUN, SK_FASTEST_RUN);
    }
}

bool sk_level_pool(skerry_matter *m, const sk_pool *pool)
{
    flow f = {m, pool->kind, .lowest = -1};
    int highest = m->height;
    for (size_t i = 0; i < m->sinks.count; i++)
        f.lowest = sk_key_y(m->sinks.items[i]) > f.lowest ? sk_key_y(m->sinks.items[i]) : f.lowest;
    for (size_t i = 0; i < m->sources.count; i++)
        highest = sk_key_y(m->sources.items[i]) < highest ? sk_key_y(m->sources.items[i]) : highest;
    if (highest >= f.lowest)
        return true;
    keep_rows(&m->sources, highest, f.lowest - 1);
    keep_rows(&m->sinks, highest + 1, f.lowest);
    /* A thick liquid may not move in this step, and must not fall asleep for that. */
    sk_stir(m, sk_key_x(m->sources.items[0]), highest);
    if (!measure_reaches(&f, pool, speed_under(m, pool->kind, f.lowest - highest)))
        return false;
    size_t moved = m->info.moving;
    f.highest = highest;
    int deepest = measure_dips(&f);
    if (deepest)
        draw_down(&f, deepest);
    for (size_t i = 0; i < m->sources.count; i++)
        drain(&f, sk_key_x(m->sources.items[i]), sk_key_y(m->sources.items[i]));
    if (f.reach_count > 2 && m->info.moving >= moved + LEAST_CURRENT)
        carry_hulls(&f, pool);
    return true;
}
