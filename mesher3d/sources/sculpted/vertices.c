/* Where a crossing lies, and how it looks. The ground, `keep` and `add` each run straight along an
 * edge, so each has a crossing of its own, and the solid's is one of those three. That keeps the
 * heights' own surface right up to the lip of a cave, and says whose normal and colour to take.
 * Within a cell of a crease those of the other part fade in, since a sudden change would show the
 * teeth of the triangles that cross it. */
#include "geometry/cells/dual_fit.h"
#include "sources/paint_mix.h"
#include "sources/sculpted/piece.h"
#include "terrain/palette.h"

typedef enum part { GROUND, KEEP, ADD, PARTS } part;

/* What is heaped up counts as land where its normal points at least this far up. Its colour fades
 * from turf to stone over the range round that. */
static const double LEAST_UPWARD = 0.5, FADING_RANGE = 0.3;

typedef struct end {
    size_t x, y;
    int z;
    const sk_column *column;
    double height, values[PARTS]; /* By part; positive inside. */
    uint8_t material;
} end;

typedef struct crossing {
    sk_vec3 place; /* Column, row and height. */
    /* Toward the east, the north and up: its own part's, and the one that it is shaded with. */
    sk_vec3 normal, shading;
    double turf; /* How much of the ground's colour it has. */
    uint8_t material;
    bool is_top;
} crossing;

SK_INLINE end end_at(const sk_piece *p, sk_cube cube, unsigned corner, bool is_lowered)
{
    end e = {.x = cube.x + (corner & 1),
             .y = cube.y + (corner >> 1 & 1),
             .z = cube.z + (int)(corner >> 2)};
    e.column = sk_column_at(&p->columns, e.x, e.y);
    e.height = sk_plane_height(p->lattice, e.z);
    sk_sculpt_sample sculpted = sk_sculpting_at(p->lattice, e.column, e.z);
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
    if (from <= 0)
        return -1;
    return to > 0 ? 2 : from / (from - to);
}

static float distance_at(const sk_piece *p, const end *e, part which, int dx, int dy, int dz)
{
    const sk_column *c = sk_column_at(&p->columns, e->x + (size_t)dx, e->y + (size_t)dy);
    sk_sculpt_sample sample = sk_stack_sample(c->stack, c->x, c->y, e->z + dz);
    return which == KEEP ? sample.keep : sample.add;
}

/* Toward the air: the fall of the part's value over a column, a row and a plane. */
SK_INLINE sk_vec3 fall_at(const sk_piece *p, const end *e, part which)
{
    const sk_column *c = e->column;
    ptrdiff_t north = (ptrdiff_t)p->columns.cells.width + 3;
    if (which == GROUND)
        return (sk_vec3){(c[-1].lowered - c[1].lowered) / 2,
                         (c[-north].lowered - c[north].lowered) / 2, p->lattice->spacing};
    return (sk_vec3){distance_at(p, e, which, -1, 0, 0) - distance_at(p, e, which, 1, 0, 0),
                     distance_at(p, e, which, 0, -1, 0) - distance_at(p, e, which, 0, 1, 0),
                     distance_at(p, e, which, 0, 0, -1) - distance_at(p, e, which, 0, 0, 1)};
}

SK_INLINE sk_vec3 position_of(const sk_lattice *lattice, sk_vec3 at, sk_vec3 place)
{
    return lattice->unrolled ? sk_unrolled_position(lattice, at)
                             : sk_plan_position(lattice->plan, place, at.z);
}

SK_INLINE sk_piece_vertex make_vertex(const sk_piece *p, sk_vec3 at, sk_vec3 normal, sk_vec3 color)
{
    const sk_terrain_plan *plan = p->lattice->plan;
    const sk_terrain *terrain = plan->terrain;
    sk_bearings here = sk_bearings_at(p->lattice, at);
    double u = at.x / (double)(terrain->columns - 1), v = at.y / (double)(terrain->rows - 1);
    sk_piece_vertex made = {0};
    if (sk_is_round(p->lattice) && !p->lattice->unrolled) {
        sk_terrain_map_position(terrain, here.place, &u, &v);
        normal = sk_combine(here.axes, normal);
        made.is_pole = here.place.x == 0 && here.place.y == 0;
    }
    made.uv[0] = (float)u;
    made.uv[1] = (float)v;
    sk_vec3_store_floats(position_of(p->lattice, at, here.place), made.position);
    sk_vec3_store_floats(sk_plan_direction(plan, normal), made.normal);
    sk_store_color(color, made.color);
    return made;
}

sk_piece_vertex sk_place_flat(const sk_piece *piece, double x, double y, double height)
{
    return make_vertex(piece, (sk_vec3){x, y, height}, (sk_vec3){0, 0, piece->is_water ? 1 : -1},
                       SK_SIDE_COLOR);
}

/* A crossing's edge, and how far along it the crossing lies. */
typedef struct edge {
    end in, out;
    double share;
} edge;

SK_INLINE sk_vec3 fall_along(const sk_piece *p, const edge *e, part which)
{
    return sk_between(fall_at(p, &e->in, which), fall_at(p, &e->out, which), e->share);
}

SK_INLINE sk_vec3 normal_at(const sk_piece *p, const edge *e, part which, sk_vec3 place)
{
    sk_bearings here = sk_bearings_at(p->lattice, place);
    sk_vec3 fall = fall_along(p, e, which);
    if (sk_dot(fall, fall) == 0)
        fall = (sk_vec3){(double)e->out.x - (double)e->in.x, (double)e->out.y - (double)e->in.y,
                         e->out.z - e->in.z};
    return sk_normalize((sk_vec3){fall.x / here.cell[0], fall.y / here.cell[1],
                                  fall.z / (p->lattice->spacing * p->lattice->plan->exaggeration)});
}

static double turf_of(part which, sk_vec3 normal)
{
    if (which != ADD)
        return which == GROUND;
    return sk_clamp((normal.z - LEAST_UPWARD) / FADING_RANGE + 0.5, 0, 1);
}

/* How much each part's surface counts at a crossing: fully on it, and not at all a cell away from
 * it. Neither the ground nor a hole has a surface where the other has left no rock. */
static void weigh_parts(const sk_piece *p, const edge *e, double weights[PARTS])
{
    double cells[PARTS];
    for (part which = GROUND; which < PARTS; which++) {
        double value =
            e->in.values[which] + e->share * (e->out.values[which] - e->in.values[which]);
        cells[which] = which == GROUND ? value / sk_length(fall_along(p, e, GROUND))
                                       : value * SK_BAND / SK_FAR;
        weights[which] = fmax(1 - fabs(cells[which]), 0);
    }
    weights[GROUND] *= sk_clamp(1 + cells[KEEP], 0, 1);
    weights[KEEP] *= sk_clamp(1 + cells[GROUND], 0, 1);
}

static void soften_crease(const sk_piece *p, const edge *e, part own, crossing *at)
{
    double weights[PARTS], total = 1;
    weigh_parts(p, e, weights);
    sk_vec3 sum = at->normal;
    for (part which = GROUND; which < PARTS; which++) {
        if (which == own || !(weights[which] > 0))
            continue;
        sk_vec3 normal = normal_at(p, e, which, at->place);
        /* A surface that faces the other way is the far side of a thin wall. */
        double weight = weights[which] * sk_clamp(2 + 2 * sk_dot(normal, at->normal), 0, 1);
        sum = sk_add(sum, sk_scale(normal, weight));
        at->turf += weight * turf_of(which, normal);
        total += weight;
    }
    at->turf /= total;
    if (total > 1 && sk_dot(sum, at->normal) > 0)
        at->shading = sk_normalize(sum);
}

/* The solid is max(min(ground, keep), add), so it ends where that part does. */
SK_INLINE part part_crossed(const edge *e)
{
    part which =
        share_of(&e->in, &e->out, KEEP) < share_of(&e->in, &e->out, GROUND) ? KEEP : GROUND;
    return share_of(&e->in, &e->out, ADD) > share_of(&e->in, &e->out, which) ? ADD : which;
}

SK_INLINE double keep_margin(const sk_lattice *lattice, sk_cube cube, sk_cut_point point,
                             double share)
{
    if (share > SK_WIDEST_MARGIN && share < 1 - SK_WIDEST_MARGIN)
        return share;
    unsigned owner = sk_edge_owner(point);
    double margin = sk_margin_at(lattice, cube.x + (owner & 1), cube.y + (owner >> 1 & 1),
                                 cube.z + (int)(owner >> 2));
    return sk_clamp(share, margin, 1 - margin);
}

SK_INLINE sk_vec3 place_along(const sk_lattice *lattice, const edge *e, unsigned kind)
{
    sk_vec3 from = {(double)e->in.x, (double)e->in.y, e->in.height},
            to = {(double)e->out.x, (double)e->out.y, e->out.height};
    if (sk_is_round(lattice) && sk_count_bits(kind) > 1)
        return sk_along_chord(lattice, from, to, e->share);
    return sk_between(from, to, e->share);
}

SK_INLINE crossing find_crossing(const sk_piece *piece, sk_cube cube, sk_cut_point point,
                                 bool needs_normal)
{
    bool starts_inside = cube.pattern >> point.a & 1;
    bool is_lowered = cube.z + (int)(sk_edge_owner(point) >> 2) < piece->lattice->sea;
    edge e = {end_at(piece, cube, starts_inside ? point.a : point.b, is_lowered),
              end_at(piece, cube, starts_inside ? point.b : point.a, is_lowered), 0};
    bool has_sculpting = (!piece->is_water || piece->lattice->plan->has_solid_water) &&
                         (e.in.column->stack || e.out.column->stack);
    part which = has_sculpting ? part_crossed(&e) : GROUND;
    e.share = keep_margin(piece->lattice, cube, point, share_of(&e.in, &e.out, which));
    crossing found = {.place = place_along(piece->lattice, &e, sk_edge_kind(point)),
                      .material = e.in.material};
    if (piece->is_water || point.a == point.b)
        return found;
    /* A plain column has no other vertex to keep away from, but for the one on the base. */
    if (sk_edge_kind(point) == 4 && e.in.column->is_plain && e.in.z > piece->lattice->bottom)
        found.place.z = e.in.column->lowered;
    if (needs_normal || which == ADD)
        found.normal = found.shading = normal_at(piece, &e, which, found.place);
    found.is_top = which == GROUND || (which == ADD && found.normal.z > LEAST_UPWARD);
    found.turf = turf_of(which, found.normal);
    if (has_sculpting && needs_normal)
        soften_crease(piece, &e, which, &found);
    return found;
}

/* The colour of ground that is neither painted nor dug. `at` is a column, a row and a height. */
static sk_vec3 ground_color(const sk_piece *p, sk_vec3 at)
{
    const sk_terrain *terrain = p->lattice->plan->terrain;
    if (sk_cover_of(p->lattice->plan))
        return sk_cover_color(sk_cover_of(p->lattice->plan), at.x,
                              (double)(terrain->rows - 1 - terrain->added_rows) - at.y);
    bool is_seabed = terrain->options.has_sea_level && at.z < terrain->options.sea_level;
    return (is_seabed ? sk_seabed_color : sk_land_color)(terrain, at.z);
}

/* The paint of the rock samples round a point. */
static sk_paint_mix mix_paint(const sk_piece *p, sk_vec3 at)
{
    const sk_lattice *lattice = p->lattice;
    sk_paint_mix mix =
        sk_start_mix((sk_vec3){at.x, at.y, fmax(at.z / lattice->spacing, (double)lattice->bottom)});
    for (size_t i = 0; i < SK_MIXED_SAMPLES; i++) {
        sk_mixed_sample sample = sk_mixed_sample_at(&mix, i);
        const sk_column *column = sk_column_at(&p->columns, (size_t)sample.x, (size_t)sample.y);
        int z = (int)sample.z;
        sk_sculpt_sample sculpted = sk_sculpting_at(lattice, column, z);
        if (!column->is_beyond && z >= lattice->bottom &&
            sk_leaves_rock(lattice, column, z, sculpted))
            sk_mix_in(&mix, lattice->plan->materials, sculpted.material, sample.weight);
    }
    return mix;
}

static void set_paint_apart(const sk_piece *piece, const crossing *at, sk_piece_vertex *vertex)
{
    sk_paint_mix mix = piece->tiles.has_paint ? mix_paint(piece, at->place) : (sk_paint_mix){0};
    sk_store_color(sk_mixed_color(&mix, (sk_vec3){0}), vertex->color);
    vertex->uv[0] = (float)(1 - at->turf);
    vertex->uv[1] = mix.painted > 0 ? (float)(mix.painted / mix.rock) : 0;
}

SK_INLINE sk_piece_vertex vertex_of(const sk_piece *piece, const crossing *at)
{
    bool has_turf = piece->object->has_colors && at->turf > 0;
    sk_vec3 color = has_turf ? ground_color(piece, at->place) : SK_SIDE_COLOR;
    if (has_turf && at->turf < 1)
        color = sk_between(SK_SIDE_COLOR, color, at->turf);
    uint8_t tint = SKERRY_AIR;
    if (piece->object->has_colors && piece->tiles.has_paint) {
        sk_paint_mix mix = mix_paint(piece, at->place);
        color = sk_mixed_color(&mix, color);
        tint = mix.tint;
    }
    sk_piece_vertex made = make_vertex(piece, at->place, at->shading, color);
    made.material = at->material;
    made.tint = tint;
    made.is_top = at->is_top;
    made.has_turf = has_turf;
    if (piece->keeps_paint_apart)
        set_paint_apart(piece, at, &made);
    return made;
}

sk_piece_vertex sk_place_sculpted(const sk_piece *piece, sk_cube cube, sk_cut_point point)
{
    crossing at =
        find_crossing(piece, cube, point, piece->object->has_normals || piece->object->has_colors);
    if (piece->is_water || point.a == point.b)
        return sk_place_flat(piece, at.place.x, at.place.y, at.place.z);
    return vertex_of(piece, &at);
}

static void store_position(const sk_piece *piece, sk_vec3 at, float position[3])
{
    const sk_lattice *lattice = piece->lattice;
    sk_vec3_store_floats(position_of(lattice, at, sk_bearings_at(lattice, at).place), position);
}

sk_vec3 sk_locate_sculpted(const sk_piece *piece, sk_cube cube, sk_cut_point point)
{
    float position[3];
    store_position(piece, find_crossing(piece, cube, point, false).place, position);
    return sk_vec3_of_floats(position);
}

/* The crossings on some edges of a cube. */
typedef struct patch {
    unsigned edges;
    sk_vec3 corner; /* The cube's least, as a column, a row and a height. */
    double thickness, margin;
    sk_tangent_plane planes[SK_CUBE_EDGES]; /* Within the cube. */
    size_t count;
    crossing look; /* What they have in common. It has no place. */
} patch;

SK_INLINE void survey_patch(const sk_piece *piece, sk_cube cube, unsigned edges, patch *found)
{
    const sk_terrain_plan *plan = piece->lattice->plan;
    sk_vec3 corner = {(double)cube.x, (double)cube.y, sk_plane_height(piece->lattice, cube.z)};
    double thickness = sk_plane_height(piece->lattice, cube.z + 1) - corner.z;
    sk_bearings here =
        sk_bearings_at(piece->lattice, sk_add(corner, (sk_vec3){0.5, 0.5, thickness}));
    size_t count = 0, tops = 0, painted = 0;
    crossing all = {0};
    for (unsigned left = edges; left; left &= left - 1) {
        crossing at = find_crossing(piece, cube, sk_cube_edge_ends(sk_lowest_bit(left)), true);
        sk_vec3 within = {at.place.x - corner.x, at.place.y - corner.y,
                          (at.place.z - corner.z) / thickness};
        found->planes[count++] = (sk_tangent_plane){
            within, sk_normalize((sk_vec3){at.normal.x * here.cell[0], at.normal.y * here.cell[1],
                                           at.normal.z * thickness * plan->exaggeration})};
        all.shading = sk_add(all.shading, at.shading);
        all.turf += at.turf;
        if (at.material)
            all.material = at.material;
        painted += at.material != SKERRY_AIR;
        tops += at.is_top;
    }
    all.shading =
        sk_dot(all.shading, all.shading) > 0 ? sk_normalize(all.shading) : (sk_vec3){0, 0, 1};
    all.turf /= (double)count;
    all.material = 2 * painted >= count ? all.material : SKERRY_AIR;
    all.is_top = 2 * tops >= count;
    found->edges = edges;
    found->corner = corner;
    found->thickness = thickness;
    found->margin = piece->lattice->patch_margin;
    if (sk_is_round(piece->lattice) && thickness < piece->lattice->spacing)
        found->margin *= piece->lattice->spacing / thickness;
    found->count = count;
    found->look = all;
}

static sk_vec3 place_of_patch(const patch *p, sk_patch_rule rule)
{
    sk_vec3 sum = {0};
    for (size_t i = 0; i < p->count; i++)
        sum = sk_add(sum, p->planes[i].point);
    sk_vec3 within = sk_keep_in_cell(sk_scale(sum, 1 / (double)p->count), p->margin);
    if (rule == SK_AT_MIDDLE)
        within = sk_middle_of_patch(p->edges);
    else if (rule == SK_AT_FIT)
        within = sk_fit_planes(p->planes, p->count, within, p->margin);
    return sk_add(p->corner, (sk_vec3){within.x, within.y, within.z * p->thickness});
}

sk_piece_vertex sk_place_patch(const sk_piece *piece, sk_cube cube, unsigned edges,
                               sk_patch_rule rule)
{
    patch found;
    survey_patch(piece, cube, edges, &found);
    found.look.place = place_of_patch(&found, rule);
    sk_piece_vertex made = vertex_of(piece, &found.look);
    made.is_patch = true;
    return made;
}

void sk_fit_sculpted(const sk_piece *piece, sk_cube cube, const sk_dual_case *cut,
                     sk_dual_site *site)
{
    for (size_t i = 0; i < cut->patch_count; i++) {
        patch found;
        survey_patch(piece, cube, cut->patches[i], &found);
        store_position(piece, place_of_patch(&found, sk_plain_rule(cut, site->walls)),
                       site->means[i]);
        if (cut->patch_count == 1)
            store_position(piece, place_of_patch(&found, SK_AT_FIT), site->fit);
    }
}
