#include "sources/sculpted/lattice.h"

#include "geometry/cells/crossing.h"

#include <float.h>

static int plane_near(const sk_lattice *lattice, double height)
{
    return (int)lround(
        sk_clamp(height / lattice->spacing, -2.0 * SK_MOST_PLANES, 2.0 * SK_MOST_PLANES));
}

/* A straight edge between two cells of a planet sags under the shell that they stand on, by up to
 * r · angle² / 2. Dual contouring's vertices keep that far from their cell's faces. */
static double patch_margin(const sk_terrain_plan *plan)
{
    const sk_terrain *terrain = plan->terrain;
    if (!terrain->options.planet)
        return SK_MARGIN;
    double angle = fmax(terrain->cell[0], terrain->cell[1]),
           radius = terrain->options.radius + plan->ceiling * plan->exaggeration,
           thickness = fmin(plan->spacing * plan->exaggeration, radius * terrain->cell[1]);
    return fmax(SK_MARGIN, radius * angle * angle / 2 / thickness);
}

skerry_status sk_lay_lattice(sk_lattice *lattice, const sk_terrain_plan *plan, double bottom_height,
                             skerry_error *error)
{
    const sk_terrain *terrain = plan->terrain;
    *lattice = (sk_lattice){.plan = plan,
                            .spacing = plan->spacing,
                            .bottom_height = bottom_height,
                            .patch_margin = patch_margin(plan)};
    if (!(fmax(fabs(plan->floor), fabs(plan->ceiling)) < SK_MOST_PLANES * lattice->spacing))
        return sk_fail_limit(error, terrain->name,
                             "its heights lie over %d cells from 0, which is too far for sculpting",
                             SK_MOST_PLANES);
    /* However thick the base is, one cell will span it. */
    lattice->bottom = plane_near(lattice, fmax(bottom_height, plan->floor - 2 * lattice->spacing));
    lattice->first = lattice->bottom & ~1;
    lattice->sea = lattice->bottom - 1;
    if (terrain->options.has_sea_level && terrain->options.sea_level >= plan->floor) {
        int sea = plane_near(lattice, terrain->options.sea_level);
        lattice->sea = sea > lattice->bottom ? sea : lattice->bottom + 1;
    }
    return SKERRY_OK;
}

static bool is_under_ground(const sk_lattice *lattice, const sk_column *column, int z)
{
    return (z < lattice->sea ? column->lowered : column->height) > sk_plane_height(lattice, z);
}

static int top_of_ground(const sk_lattice *lattice, const sk_column *column)
{
    int z = plane_near(lattice, column->lowered) + SK_MOVED_REACH;
    z = z > lattice->bottom ? z : lattice->bottom;
    while (z > lattice->bottom && !is_under_ground(lattice, column, z))
        z--;
    return z;
}

sk_column sk_read_column(const sk_lattice *lattice, size_t x, size_t y)
{
    const sk_terrain *terrain = lattice->plan->terrain;
    if (sk_is_round(lattice)) {
        if (y >= terrain->rows) {
            x += terrain->columns / 2;
            y = y == terrain->rows ? terrain->rows - 2 : 1;
        }
        x = sk_is_pole_row(lattice, y) ? 0 : (x + terrain->columns) % terrain->columns;
    }
    assert(x < terrain->columns && y < terrain->rows);
    double value = sk_terrain_value(terrain, x, terrain->rows - 1 - y),
           height = sk_terrain_height(terrain, value);
    sk_column column = {
        height,
        sk_terrain_is_land(terrain, value) ? height : sk_seabed_height(lattice->plan, height),
        sk_stack_at(lattice->plan->sculpt, x, y),
        x,
        y,
        .vertex = SK_ABSENT};
    column.top = top_of_ground(lattice, &column);
    return column;
}

/* Beyond the map, the slope goes on. */
static void extend_slope(sk_column *outer, ptrdiff_t inward)
{
    *outer = outer[inward];
    outer->height = 2 * outer[inward].height - outer[2 * inward].height;
    outer->lowered = 2 * outer[inward].lowered - outer[2 * inward].lowered;
    outer->is_beyond = true;
}

static void extend_slopes(const sk_terrain *terrain, const sk_columns *columns)
{
    const sk_cells *c = &columns->cells;
    ptrdiff_t stride = (ptrdiff_t)c->width + 3;
    for (size_t y = c->y - (c->y > 0); y <= sk_min(c->y + c->depth + 1, terrain->rows - 1); y++) {
        if (c->x == 0)
            extend_slope(sk_column_at(columns, 0, y) - 1, 1);
        if (c->x + c->width == terrain->columns - 1)
            extend_slope(sk_column_at(columns, terrain->columns, y), -1);
    }
    for (size_t i = 0; i < c->width + 3; i++) {
        if (c->y == 0)
            extend_slope(columns->items + i, stride);
        if (c->y + c->depth == terrain->rows - 1)
            extend_slope(sk_column_at(columns, c->x + i - 1, terrain->rows), -stride);
    }
}

bool sk_read_columns(const sk_lattice *lattice, sk_columns *columns)
{
    const sk_cells *c = &columns->cells;
    const sk_terrain *terrain = lattice->plan->terrain;
    sk_column *next = columns->items =
        sk_scratch_take(&columns->memory, (c->width + 3) * (c->depth + 3), sizeof *next);
    if (!next)
        return false;
    for (size_t y = c->y - 1; y != c->y + c->depth + 2; y++)
        for (size_t x = c->x - 1; x != c->x + c->width + 2; x++, next++)
            if (sk_is_round(lattice) || (x < terrain->columns && y < terrain->rows))
                *next = sk_read_column(lattice, x, y);
    if (!sk_is_round(lattice))
        extend_slopes(terrain, columns);
    return true;
}

static sk_direction between_directions(sk_direction from, sk_direction to, double share)
{
    if (share == 1)
        return to;
    return (sk_direction){from.cos + share * (to.cos - from.cos),
                          from.sin + share * (to.sin - from.sin)};
}

/* A cell is as flat as its plain triangles would be, so that no seabed bulges through the water. */
sk_bearings sk_planet_bearings(const sk_lattice *lattice, sk_vec3 at)
{
    static const double NARROWEST = 1e-9; /* At a pole a step to the east has no length. */
    const sk_terrain *terrain = lattice->plan->terrain;
    size_t x = sk_min((size_t)at.x, terrain->columns - 1),
           y = sk_min((size_t)at.y, terrain->rows - 2), row = terrain->rows - 1 - y;
    sk_direction east = between_directions(terrain->longitudes[x],
                                           terrain->longitudes[(x + 1) % terrain->columns],
                                           at.x - (double)x),
                 north = between_directions(terrain->latitudes[row], terrain->latitudes[row - 1],
                                            at.y - (double)y);
    sk_vec3 place = {north.cos * east.cos + 0.0, north.cos * east.sin + 0.0, north.sin},
            up = sk_normalize(place), eastward = sk_normalize((sk_vec3){-east.sin, east.cos, 0});
    double radius = terrain->options.radius + at.z * lattice->plan->exaggeration;
    return (sk_bearings){
        place,
        {eastward, sk_cross(up, eastward), up},
        {radius * terrain->cell[0] * fmax(north.cos, NARROWEST), radius * terrain->cell[1]}};
}

/* The cells at a pole end half a row beyond the map, and the last cells a whole turn after the
 * first column, also where the map repeats that column or has rows on the poles. */
sk_vec3 sk_unrolled_position(const sk_lattice *lattice, sk_vec3 at)
{
    const sk_terrain *terrain = lattice->plan->terrain;
    const sk_heightfield *map = lattice->unrolled;
    double added = (double)terrain->added_rows,
           spare = (double)(map->field->layout.dims[0] - terrain->columns),
           polar = fmin(at.y - 1, 0) + fmax(at.y - ((double)terrain->rows - 2), 0);
    return (sk_vec3){(at.x + spare * fmax(at.x + 1 - (double)terrain->columns, 0)) * map->cell[0],
                     (at.y - added + polar * (0.5 - added)) * map->cell[1], at.z};
}

/* An end that is further from the centre, or from the axis, draws the line towards its own row, or
 * its own column. */
sk_vec3 sk_along_chord(const sk_lattice *lattice, sk_vec3 from, sk_vec3 to, double share)
{
    const sk_terrain *terrain = lattice->plan->terrain;
    const sk_vec3 ends[2] = {from, to};
    double outward[2], sideways[2];
    for (size_t i = 0; i < 2; i++) {
        outward[i] = (i ? share : 1 - share) *
                     (terrain->options.radius + ends[i].z * lattice->plan->exaggeration);
        sideways[i] = outward[i] * terrain->latitudes[terrain->rows - 1 - (size_t)ends[i].y].cos;
    }
    double east = sideways[1] > 0 ? sideways[1] / (sideways[0] + sideways[1]) : 0,
           north = outward[1] / (outward[0] + outward[1]);
    sk_vec3 way = sk_sub(to, from);
    return sk_add(from, (sk_vec3){east * way.x, north * way.y, share * way.z});
}

double sk_margin_at(const sk_lattice *lattice, size_t x, size_t y, int z)
{
    const sk_terrain *terrain = lattice->plan->terrain;
    /* How far from zero it lies, in its narrowest cells. Two planes may be half a cell apart. */
    double reach = fmax(fmax((double)x, (double)y), 2.0 * abs(z));
    if (sk_is_round(lattice)) {
        double narrowing = fmax(terrain->latitudes[terrain->rows - 1 - y].cos, terrain->cell[1]);
        reach = 1 / fmin(terrain->cell[0] * narrowing, terrain->cell[1] / 2);
    }
    return sk_margin_for_step(reach * FLT_EPSILON);
}
