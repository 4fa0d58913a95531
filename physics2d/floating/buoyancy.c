/* Archimedes' rule, on cells.
 *
 * Each row has the mean density of what lies to either side of the hull. The hull's cells are then
 * weighed where the body truly is, between two rows, so the lift changes smoothly as it moves. */
#include "floating/floating.h"

/* Rows that are measured above and below the hull, which may lag behind its body. */
enum { MARGIN = 3 };

/* The level in a narrower gap than this says nothing of a current. */
enum { NARROWEST = 12 };

/* The two sides may differ by this many rows of liquid and push nothing, since a level surface
 * still has one row that is partly filled. */
static const double LEVEL_ENOUGH = 1.5;

/* The share of the weight of powder that grips a side. It is looked for so many cells off, since
 * what lies nearer to a body is never firm. */
static const double GRIP = 0.5;
enum { GRIP_DISTANCE = 3 };

typedef struct sample {
    double mass, cells;
} sample;

/* Other bodies are passed over, if there is liquid behind them. */
static sample look_aside(const skerry_matter *m, int x, int y, int way, int distance)
{
    sample seen = {0};
    const sk_kind *at = m->kinds + sk_cell_at(m, x, y);
    for (; distance > 0 && *at != SK_WALL; at += way) {
        const sk_traits *traits = sk_traits_of(m, *at);
        if (*at == SK_BODY)
            continue;
        if (traits->is_powder || (*at == SK_EMPTY && at[-way] == SK_BODY && seen.cells > 0))
            break;
        seen.mass += traits->density;
        seen.cells++;
        distance--;
    }
    return seen;
}

static bool touches_liquid(const skerry_matter *m, const sk_hull *hull)
{
    for (const sk_cell_run *run = hull->runs.items; run != sk_array_end(&hull->runs); run++) {
        const sk_kind *first = m->kinds + sk_cell_at(m, run->left, run->y),
                      *last = first + (run->right - run->left - 1);
        const sk_kind beside[] = {first[-2], first[-1],        last[1],
                                  last[2],   first[m->stride], last[m->stride]};
        for (size_t i = 0; i < SK_COUNT(beside); i++)
            if (sk_traits_of(m, beside[i])->is_liquid)
                return true;
    }
    return false;
}

/* The first run of the next row. */
static const sk_cell_run *end_of_row(const sk_hull *hull, const sk_cell_run *run)
{
    int y = run->y;
    while (run != sk_array_end(&hull->runs) && run->y == y)
        run++;
    return run;
}

/* A row with rock at both sides is like the one above it. Returns the push. */
static double measure_rows(const skerry_matter *m, const sk_hull *hull, double *densities, int rows)
{
    const sk_cell_run *run = hull->runs.items, *next = end_of_row(hull, run);
    int distance = sk_hull_surroundings(hull);
    double density = 0, heaviest = 0, excess = 0, push = 0; /* The excess is of pressure. */
    for (int i = 0, y = hull->box.y - MARGIN; i < rows; i++, y++) {
        if (next != sk_array_end(&hull->runs) && next->y <= y) {
            run = next;
            next = end_of_row(hull, run);
        }
        if (y >= 0 && y < m->height) {
            sample left = look_aside(m, run->left - 1, y, -1, distance),
                   right = look_aside(m, next[-1].right, y, 1, distance);
            if (left.cells + right.cells > 0)
                density = (left.mass + right.mass) / (left.cells + right.cells);
            if (fmin(left.cells, right.cells) >= NARROWEST)
                excess += left.mass / left.cells - right.mass / right.cells;
        }
        densities[i] = density;
        heaviest = fmax(heaviest, density);
        push += run->y == y ? excess : 0;
    }
    /* The two sides are measured further apart than the hull is wide. */
    return fabs(excess) > LEVEL_ENOUGH * heaviest
               ? push * hull->box.width / (hull->box.width + distance)
               : 0;
}

/* Firm powder is left out: that holds a body through its shapes. */
static double measure_grip(const skerry_matter *m, const sk_hull *hull)
{
    double weights[2] = {0}, grip = 0;
    for (const sk_cell_run *run = hull->runs.items, *next; run != sk_array_end(&hull->runs);
         run = next) {
        next = end_of_row(hull, run);
        for (int side = 0; side < 2; side++) {
            int x = side ? next[-1].right - 1 + GRIP_DISTANCE : run->left - GRIP_DISTANCE;
            size_t cell = sk_cell_at(m, x, run->y);
            const sk_traits *traits = sk_traits_of(m, m->kinds[cell]);
            if (traits->is_powder && m->paces[cell] == SK_STILL && !sk_is_firm(m, x, run->y)) {
                weights[side] += traits->density;
                grip += GRIP * weights[side];
            }
        }
    }
    return grip;
}

typedef struct balance {
    const double *densities;
    int rows;
    double top;  /* The middle of the first row. */
    sk_pose now; /* From the hull's cells, about its centre, to where they truly are. */
    const sk_hull *hull;
    sk_buoyancy *sum;
} balance;

/* `own` is the density of what is held there. */
static double weigh(const balance *b, int x, int y, double area, double own)
{
    sk_vec3 at = sk_to_map(&b->now, (sk_vec3){x + 0.5 - b->hull->x, y + 0.5 - b->hull->y, 0});
    double row = sk_clamp(at.y - b->top, 0, b->rows - 1.001);
    const double *two = b->densities + (int)row;
    double lift = area * (two[0] + (row - (int)row) * (two[1] - two[0]) - own);
    b->sum->lift += lift;
    b->sum->stiffness += area * (two[1] - two[0]);
    b->sum->moment += b->hull->is_round || b->hull->overhangs ? 0 : lift * (at.x - b->now.at.x);
    return lift;
}

/* What lies between two parts of the hull goes with it, as a boat's air and its cargo do. */
static void weigh_hold(const skerry_matter *m, const balance *b, int left, int right, int y)
{
    for (int x = left; x < right; x++) {
        size_t cell = sk_cell_at(m, x, y);
        if (m->kinds[cell] != SK_WALL && !sk_is_firm(m, x, y))
            weigh(b, x, y, 1,
                  m->paces[cell] < SK_FALLING ? sk_traits_of(m, m->kinds[cell])->density : 0);
    }
}

bool sk_find_buoyancy(skerry_matter *m, const sk_hull *hull, const skerry_motion *motion,
                      sk_buoyancy *found)
{
    *found = (sk_buoyancy){0};
    if (!touches_liquid(m, hull))
        return true;
    int rows = hull->box.height + 2 * MARGIN;
    double *densities = sk_scratch_take(&m->columns, (size_t)rows, sizeof *densities);
    if (!densities)
        return false;
    found->push = measure_rows(m, hull, densities, rows);
    found->grip = measure_grip(m, hull);
    skerry_motion shift = {motion->x, motion->y, .angle = sk_hull_turn(hull, motion)};
    balance b = {densities, rows, hull->box.y - MARGIN + 0.5, sk_pose_of(&shift), hull, found};
    for (const sk_cell_run *run = hull->runs.items; run != sk_array_end(&hull->runs); run++) {
        for (int x = run->left; x < run->right; x++)
            found->displaced += weigh(&b, x, run->y, hull->cell_area, 0);
        if (run != hull->runs.items && run[-1].y == run->y)
            weigh_hold(m, &b, run[-1].right, run->left, run->y);
    }
    return true;
}
