/* The samples that a sculpted world is meshed on: the heights' columns, by the sculpting's planes.
 *
 * Two planes are moved: the one nearest the sea level onto it, so that every triangle lies on one
 * side of the shore with no cutting afterwards, and the lowest onto the base. Planes count from
 * height 0, and rows from the south.
 *
 * On a planet the planes are shells. The column after the last is the first again, and the columns
 * of the first and of the last row are all one, which is a pole. */
#ifndef SK_SOURCES_SCULPTED_LATTICE_H
#define SK_SOURCES_SCULPTED_LATTICE_H

#include "sources/terrain/plan.h"
#include "support/table.h"

/* A moved plane is blended from the sculpting up to this many planes either side of its own. */
enum { SK_MOVED_REACH = 2 };

typedef struct sk_lattice {
    const sk_terrain_plan *plan;
    double spacing;
    int bottom, sea; /* The moved planes. With no sea, the second is under the first. */
    double bottom_height;
    double patch_margin; /* The least that dual contouring keeps from a whole cell's faces. */
    int first;           /* Plane 0 of a kernel. It is even, which keeps each cube's parity. */
    /* Unless NULL, a planet's vertices are laid on this, its flat map, and none is welded. */
    const sk_heightfield *unrolled;
} sk_lattice;

typedef struct sk_column {
    double height, lowered; /* The second holds under the sea's plane. */
    const sk_stack *stack;
    size_t x, y;     /* Of its samples in the sculpting. */
    int top;         /* The highest plane under its height. It is never under the bottom one. */
    uint32_t vertex; /* Where plain cells meet its ground, or SK_ABSENT until one asks. */
    bool is_beyond;  /* It lies off the map, and only carries the slope on. */
    bool is_plain;   /* So are all the cells round it. */
} sk_column;

typedef struct sk_cells {
    size_t x, y, width, depth;
} sk_cells;

/* The columns of a rectangle of cells, with a ring round them for the normals. Starts zeroed. */
typedef struct sk_columns {
    sk_cells cells;
    sk_scratch memory;
    sk_column *items;
} sk_columns;

/* `bottom_height` is under every surface. */
skerry_status sk_lay_lattice(sk_lattice *lattice, const sk_terrain_plan *plan, double bottom_height,
                             skerry_error *error);

static inline double sk_plane_height(const sk_lattice *lattice, int z)
{
    if (z == lattice->bottom)
        return lattice->bottom_height;
    return z == lattice->sea ? lattice->plan->terrain->options.sea_level : z * lattice->spacing;
}

static inline bool sk_is_round(const sk_lattice *lattice)
{
    return lattice->plan->terrain->options.planet;
}

/* The five-way split alternates, so it meets itself only after an even number of columns. Dual
 * contouring needs cells that bend little enough to leave its vertices some room. */
static inline bool sk_lattice_suits(const sk_lattice *lattice, skerry_method method)
{
    const double widest_margin = 0.15;
    if (method == SKERRY_METHOD_TET5)
        return !sk_is_round(lattice) || lattice->plan->terrain->columns % 2 == 0;
    return method != SKERRY_METHOD_DUAL || lattice->patch_margin <= widest_margin;
}

static inline bool sk_is_pole_row(const sk_lattice *lattice, size_t y)
{
    return sk_terrain_is_pole(lattice->plan->terrain, y);
}

static inline sk_sculpt_sample sk_sculpting_at(const sk_lattice *lattice, const sk_column *column,
                                               int z)
{
    if (!column->stack)
        return SK_UNTOUCHED;
    if (z == lattice->bottom || z == lattice->sea)
        return sk_stack_blend(column->stack, column->x, column->y,
                              sk_plane_height(lattice, z) / lattice->spacing);
    return sk_stack_sample(column->stack, column->x, column->y, z);
}

/* `sculpted` is the column's sample at z. The bottom plane is all rock, whatever was dug. */
static inline bool sk_leaves_rock(const sk_lattice *lattice, const sk_column *column, int z,
                                  sk_sculpt_sample sculpted)
{
    return z == lattice->bottom || (z <= column->top && sculpted.keep > 0) || sculpted.add > 0;
}

static inline bool sk_is_rock(const sk_lattice *lattice, const sk_column *column, int z)
{
    return sk_leaves_rock(lattice, column, z, sk_sculpting_at(lattice, column, z));
}

/* A column of the map. On a planet it may lie across the seam or a pole, with an index of -1 too.
 */
sk_column sk_read_column(const sk_lattice *lattice, size_t x, size_t y);

/* Fills in the columns of the rectangle. Returns false when memory runs out. */
bool sk_read_columns(const sk_lattice *lattice, sk_columns *columns);

/* By the map's own indices. The next to the north is `width + 3` further on. */
static inline sk_column *sk_column_at(const sk_columns *columns, size_t x, size_t y)
{
    const sk_cells *c = &columns->cells;
    return columns->items + (y + 1 - c->y) * (c->width + 3) + (x + 1 - c->x);
}

/* How the lattice lies at a column, a row and a height, which need not be whole. */
typedef struct sk_bearings {
    sk_vec3 place;   /* As sk_plan_position takes it. */
    sk_vec3 axes[3]; /* East, north and up, before the output is turned. */
    double cell[2];  /* How long a step along each of the first two is. */
} sk_bearings;

sk_bearings sk_planet_bearings(const sk_lattice *lattice, sk_vec3 at);

/* Where a column, a row and a height lie on a planet's flat map. */
sk_vec3 sk_unrolled_position(const sk_lattice *lattice, sk_vec3 at);

/* On a planet, the place that lies a share of the way along the straight line between two samples.
 * All three are a column, a row and a height. */
sk_vec3 sk_along_chord(const sk_lattice *lattice, sk_vec3 from, sk_vec3 to, double share);

/* The margin of the crossings on a sample's edges. It goes by the place alone, so chunks agree. */
double sk_margin_at(const sk_lattice *lattice, size_t x, size_t y, int z);

SK_INLINE sk_bearings sk_bearings_at(const sk_lattice *lattice, sk_vec3 at)
{
    const double *cell = lattice->plan->terrain->cell;
    if (sk_is_round(lattice))
        return sk_planet_bearings(lattice, at);
    return (sk_bearings){
        {at.x * cell[0], at.y * cell[1], 0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {cell[0], cell[1]}};
}

#endif
