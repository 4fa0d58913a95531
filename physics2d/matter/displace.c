/* Moving loose matter out of the way of rock and of bodies. */
#include "matter/matter.h"

enum {
    SPREAD = 200,      /* What is moved swells the surface over so many columns at either side. */
    SPLASH_DEPTH = 16, /* What is moved from deeper than this only swells the surface. */
};

/* In cells a step. */
static const double SPLASHING_SPEED = 0.7;

bool sk_walk_to_air(const skerry_matter *m, int *x, int *y, int way, int spread)
{
    for (bool has_turned = false;;) {
        const sk_kind *at = m->kinds + sk_cell_at(m, *x, *y);
        bool can_rise = at[-m->stride] < SK_BODY, can_pass = at[way] < SK_BODY;
        if (*at == SK_EMPTY)
            return true;
        /* It leaves a column by the side where it can, and so builds no spire. */
        if (at[way] != SK_EMPTY && at[-way] == SK_EMPTY) {
            *x -= way;
        } else if (can_pass && (spread > 0 || !can_rise || at[way] == SK_EMPTY)) {
            *x += way;
            spread--;
        } else if (at[way] == SK_WALL && spread > SPLASH_DEPTH) {
            way = -way; /* Otherwise all that has far to go would climb the same bank. */
            spread -= SPLASH_DEPTH;
        } else if (can_rise) {
            --*y;
            has_turned = false;
        } else if (has_turned) {
            return false;
        } else {
            way = -way;
            has_turned = true;
        }
    }
}

typedef struct eviction {
    skerry_matter *matter;
    double speed;
    int left, right; /* Of the newcomer. */
} eviction;

/* The cell keeps its matter for now, so that others can walk through it. */
static void evict(const eviction *e, int x, int y)
{
    skerry_matter *m = e->matter;
    int way = x - e->left < e->right - x ? -1 : 1, to_side = way < 0 ? x - e->left : e->right - x;
    sk_kind kind = m->kinds[sk_cell_at(m, x, y)];
    uint64_t luck = sk_luck(m, sk_cell_at(m, x, y));
    bool is_quick = e->speed > SPLASHING_SPEED && sk_luck_share(luck, 1) < 0.4;
    bool stays_near = is_quick || sk_traits_of(m, kind)->is_powder;
    int from = y, spread = (int)(sk_luck_share(luck, 0) * (float)(stays_near ? 4 : SPREAD));
    bool has_room = sk_walk_to_air(m, &x, &y, way, to_side + spread);
    sk_drop drop = {(float)x + 0.5F, (float)y + 0.5F, 0, 0, kind};
    if (has_room && is_quick && from - y < SPLASH_DEPTH) {
        double speed = fmin(e->speed, SK_FASTEST_FALL) * sk_traits_of(m, kind)->fluidity;
        drop.vx = (float)(way * speed * (0.05 + 0.4 * sk_luck_share(luck, 2)));
        drop.vy = (float)(-speed * (0.25 + 0.6 * sk_luck_share(luck, 3)));
    } else if (has_room) {
        sk_set_cell(m, x, y, kind, SK_SLIDING);
        return;
    }
    m->drops.items[m->drops.count++] = drop;
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_EACH_IN_RUNS(x, run, runs)                                                             \
    for (const sk_cell_run *run = (runs)->items; run != sk_array_end(runs); run++)                 \
        for (int x = run->left; x < run->right; x++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A body lies a little way inside the shapes of the powder that carries it, and must not dig. */
static bool must_leave(const skerry_matter *m, int x, int y, sk_kind newcomer)
{
    sk_kind kind = m->kinds[sk_cell_at(m, x, y)];
    return sk_is_loose(kind) &&
           !(newcomer == SK_BODY && sk_traits_of(m, kind)->is_powder && sk_is_firm(m, x, y));
}

bool sk_occupy(skerry_matter *m, const sk_cell_runs *runs, sk_kind newcomer, double speed)
{
    size_t count = 0;
    FOR_EACH_IN_RUNS (x, run, runs)
        count += must_leave(m, x, run->y, newcomer);
    if (count && !sk_array_reserve(&m->drops, count))
        return false;
    FOR_EACH_IN_RUNS (x, run, runs) {
        sk_kind kind = m->kinds[sk_cell_at(m, x, run->y)];
        if (kind == SK_EMPTY || (kind == SK_BODY && newcomer == SK_WALL))
            sk_set_cell(m, x, run->y, newcomer, SK_STILL);
    }
    if (!count)
        return true;
    eviction e = {m, speed, m->width, 0};
    for (const sk_cell_run *run = runs->items; run != sk_array_end(runs); run++) {
        e.left = run->left < e.left ? run->left : e.left;
        e.right = run->right > e.right ? run->right : e.right;
    }
    FOR_EACH_IN_RUNS (x, run, runs)
        if (must_leave(m, x, run->y, newcomer))
            evict(&e, x, run->y);
    FOR_EACH_IN_RUNS (x, run, runs)
        if (must_leave(m, x, run->y, newcomer))
            sk_set_cell(m, x, run->y, newcomer, SK_STILL);
    return true;
}

void sk_vacate(skerry_matter *m, const sk_cell_runs *runs)
{
    FOR_EACH_IN_RUNS (x, run, runs)
        if (m->kinds[sk_cell_at(m, x, run->y)] == SK_BODY)
            sk_set_cell(m, x, run->y, SK_EMPTY, SK_STILL);
}
