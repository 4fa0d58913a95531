/* Where a crossing lies, and how it looks. The ground, `keep` and `add` each run straight along an
 * edge, so each has a crossing of its own, and the solid's is one of those three. That keeps the
 * heights' own surface right up to the lip of a cave, and says whose normal and colour to take. */
#include "cells/crossing.h"
#include "sculpted/piece.h"
#include "terrain/palette.h"

typedef enum part { GROUND, KEEP, ADD } part;

static const sk_vec3 STONE_COLOR = {0.45, 0.39, 0.33};

/* What is heaped up counts as land where its normal points at least this far up. */
static const double LEAST_UPWARD = 0.5;

typedef struct end {
    size_t x, y;
    int z;
    const sk_column *column;
    double height, values[3]; /* By part; positive inside. */
    uint8_t material;
} end;

SK_INLINE end end_at(const sk_piece_mesher *p, sk_cube cube, unsigned corner, bool is_lowered)
{
    end e = {.x = cube.x + (corner & 1),
             .y = cube.y + (corner >> 1 & 1),
             .z = cube.z + (int)(corner >> 2)};
    e.column = sk_column_at(&p->columns, e.x, e.y);
    e.height = sk_plane_height(p->lattice, e.z);
    sk_sculpt_sample sculpted =
        e.column->stack ? sk_sculpting_at(p->lattice, e.column, e.x, e.y, e.z) : SK_UNTOUCHED;
    e.values[GROUND] = (is_lowered ? e.column->lowered : e.column->height) - e.height;
    e.values[KEEP] = sculpted.keep;
    e.values[ADD] = sculpted.add;
    e.material = sculpted.material;
    return e;
}

/* Below 0 for a part that the edge does not start in, and above 1 for one that it does not leave.
 */
SK_INLINE double share_of(const end *in, const end *out, part which)
{
    double from = in->values[which], to = out->values[which];
    return from <= 0 ? -1 : to > 0 ? 2 : from / (from - to);
}

static float distance_at(const sk_piece_mesher *p, const end *e, part which, int dx, int dy, int dz)
{
    const sk_terrain *terrain = p->lattice->plan->terrain;
    size_t x = e->x + (size_t)dx, y = e->y + (size_t)dy;
    x = x < terrain->columns ? x : e->x;
    y = y < terrain->rows ? y : e->y;
    sk_sculpt_sample sample =
        sk_stack_sample(sk_column_at(&p->columns, x, y)->stack, x, y, e->z + dz);
    return which == KEEP ? sample.keep : sample.add;
}

/* Toward the air: the fall of the part's value over a column, a row and a layer. */
SK_INLINE sk_vec3 fall_at(const sk_piece_mesher *p, const end *e, part which)
{
    const sk_column *c = e->column;
    ptrdiff_t north = (ptrdiff_t)p->columns.width + 3;
    if (which == GROUND)
        return (sk_vec3){(c[-1].lowered - c[1].lowered) / 2,
                         (c[-north].lowered - c[north].lowered) / 2, p->lattice->layer};
    return (sk_vec3){distance_at(p, e, which, -1, 0, 0) - distance_at(p, e, which, 1, 0, 0),
                     distance_at(p, e, which, 0, -1, 0) - distance_at(p, e, which, 0, 1, 0),
                     distance_at(p, e, which, 0, 0, -1) - distance_at(p, e, which, 0, 0, 1)};
}

SK_INLINE sk_piece_vertex make_vertex(const sk_piece_mesher *p, double x, double y, double height,
                                      sk_vec3 normal, sk_vec3 color)
{
    const sk_terrain_plan *plan = p->lattice->plan;
    const sk_terrain *terrain = plan->terrain;
    sk_piece_vertex made = {.uv = {(float)(x / (double)(terrain->columns - 1)),
                                   (float)(y / (double)(terrain->rows - 1))}};
    sk_vec3_store_floats(
        sk_plan_position(plan, (sk_vec3){x * terrain->cell[0], y * terrain->cell[1], 0}, height),
        made.position);
    sk_vec3_store_floats(sk_plan_direction(plan, normal), made.normal);
    sk_store_color(color, made.color);
    return made;
}

sk_piece_vertex sk_place_flat(const sk_piece_mesher *piece, double x, double y, double height)
{
    return make_vertex(piece, x, y, height, (sk_vec3){0, 0, sk_is_water(piece->object) ? 1 : -1},
                       STONE_COLOR);
}

SK_INLINE sk_vec3 normal_at(const sk_piece_mesher *p, const end *in, const end *out, part which,
                            double share)
{
    const sk_terrain_plan *plan = p->lattice->plan;
    sk_vec3 fall = sk_between(fall_at(p, in, which), fall_at(p, out, which), share);
    if (sk_dot(fall, fall) == 0)
        fall = (sk_vec3){(double)out->x - (double)in->x, (double)out->y - (double)in->y,
                         out->z - in->z};
    return sk_normalize((sk_vec3){fall.x / plan->terrain->cell[0], fall.y / plan->terrain->cell[1],
                                  fall.z / (p->lattice->layer * plan->exaggeration)});
}

static sk_vec3 color_of(const sk_piece_mesher *p, uint8_t material, bool is_top, double height)
{
    const sk_terrain_plan *plan = p->lattice->plan;
    const uint8_t *paint = plan->world->materials.items[material].color;
    if (material || !is_top || !p->object->has_colors)
        return material ? sk_scale((sk_vec3){paint[0], paint[1], paint[2]}, 1.0 / 255)
                        : STONE_COLOR;
    bool is_seabed =
        plan->terrain->options.has_sea_level && height < plan->terrain->options.sea_level;
    return (is_seabed ? sk_seabed_color : sk_land_color)(plan->terrain, height);
}

sk_piece_vertex sk_place_sculpted(const sk_piece_mesher *piece, sk_cube cube, sk_cut_point point)
{
    bool is_water = sk_is_water(piece->object),
         starts_inside = (cube.pattern >> point.a & 1) != is_water;
    bool is_lowered = cube.z + (int)(sk_edge_owner(point) >> 2) < piece->lattice->sea;
    end in = end_at(piece, cube, starts_inside ? point.a : point.b, is_lowered),
        out = end_at(piece, cube, starts_inside ? point.b : point.a, is_lowered);
    part which = GROUND;
    double share = share_of(&in, &out, GROUND);
    if (!is_water && (in.column->stack || out.column->stack)) {
        which = share_of(&in, &out, KEEP) < share ? KEEP : which;
        which = share_of(&in, &out, ADD) > share_of(&in, &out, which) ? ADD : which;
        share = share_of(&in, &out, which);
    }
    share = sk_clamp(share, SK_MARGIN, 1 - SK_MARGIN);
    double x = (double)in.x + share * ((double)out.x - (double)in.x),
           y = (double)in.y + share * ((double)out.y - (double)in.y),
           height = in.height + share * (out.height - in.height);
    if (is_water || point.a == point.b)
        return sk_place_flat(piece, x, y, height);
    sk_vec3 normal = which != ADD && !piece->object->has_normals
                         ? (sk_vec3){0}
                         : normal_at(piece, &in, &out, which, share);
    bool is_top = which == GROUND || (which == ADD && normal.z > LEAST_UPWARD);
    sk_piece_vertex made =
        make_vertex(piece, x, y, height, normal, color_of(piece, in.material, is_top, height));
    made.material = in.material;
    made.is_top = is_top;
    return made;
}
