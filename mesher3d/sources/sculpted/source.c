/* A piece as the source and the sink of an extraction. */
#include "sources/paint_mix.h"
#include "sources/sculpted/piece.h"

#include <assert.h>

/* A key has a row and a column of the piece, and a plane of the kernel's, each plus 1. */
enum { PLANE_BITS = 22, COLUMN_BITS = 25 };

SK_INLINE uint64_t pack_key(uint64_t column, uint64_t row, uint64_t plane)
{
    return (row << COLUMN_BITS | column) << PLANE_BITS | plane;
}

SK_INLINE uint64_t key_of(const sk_piece *p, sk_cube cube, unsigned corner)
{
    return pack_key(cube.x - p->columns.cells.x + (corner & 1) + 1,
                    cube.y - p->columns.cells.y + (corner >> 1 & 1) + 1,
                    (uint64_t)(cube.z - p->lattice->first) + (corner >> 2) + 1);
}

SK_INLINE sk_cube cube_at(const sk_slab *slab, sk_cell_index at, unsigned pattern)
{
    const size_t *start = slab->box.start;
    return (sk_cube){start[0] + at.x, start[1] + at.y,
                     (int)(start[2] + at.z) + ((sk_piece *)slab->source)->lattice->first, pattern};
}

static void find_signs(const sk_slab *slab)
{
    sk_sign_slab(&((sk_piece *)slab->source)->turns, slab);
}

static bool is_inside(const sk_slab *slab, sk_cell_index at)
{
    const sk_piece *p = (sk_piece *)slab->source;
    sk_cube cube = cube_at(slab, at, 0);
    return sk_is_rock(p->lattice, sk_column_at(&p->columns, cube.x, cube.y), cube.z);
}

static bool make_room(const sk_slab *slab)
{
    sk_piece *p = (sk_piece *)slab->source;
    size_t shared = slab->shared_count, added = slab->vertex_count - shared;
    assert(shared <= p->slab_vertices.count);
    if (shared)
        memmove(p->slab_vertices.items, p->slab_vertices.items + p->slab_vertices.count - shared,
                shared * sizeof *p->slab_vertices.items);
    p->slab_vertices.count = shared;
    p->slab_is_under_sea = cube_at(slab, (sk_cell_index){0}, 0).z < p->lattice->sea;
    if (!sk_array_reserve(&p->slab_vertices, added) || !sk_array_reserve(&p->vertices, added))
        return false;
    p->slab_vertices.count += added;
    return true;
}

SK_INLINE uint32_t add_vertex(sk_piece *p, sk_piece_vertex vertex)
{
    assert(p->vertices.count < p->vertices.capacity);
    p->vertices.items[p->vertices.count] = vertex;
    return (uint32_t)p->vertices.count++;
}

/* The index in `sides` of the one that the point lies in, or -1. */
SK_INLINE int side_of(const sk_piece *p, sk_cube cube, sk_cut_point point)
{
    size_t row = cube.y - p->columns.cells.y + (sk_edge_owner(point) >> 1 & 1);
    return !(sk_edge_kind(point) & 2) && (row == 0 || row == p->columns.cells.depth) ? row > 0 : -1;
}

/* On a planet one edge has several names. This picks one: an end on a pole takes the column of the
 * other end, or the first if that is on the pole too, and the column after the last is the first.
 */
static void pick_name(const sk_lattice *lattice, sk_cube *cube, sk_cut_point *point)
{
    unsigned a = point->a, b = point->b, starts_inside = cube->pattern >> a & 1;
    bool a_is_pole = sk_is_pole_row(lattice, cube->y + (a >> 1 & 1)),
         b_is_pole = sk_is_pole_row(lattice, cube->y + (b >> 1 & 1));
    if (a_is_pole)
        a = (a & 6) | (b & 1);
    else if (b_is_pole)
        b = (b & 6) | (a & 1);
    unsigned shared = a & b & 1;
    cube->x = a_is_pole && b_is_pole ? 0 : (cube->x + shared) % lattice->plan->terrain->columns;
    *point = (sk_cut_point){(uint8_t)(a - shared), (uint8_t)(b - shared)};
    cube->pattern = starts_inside << point->a;
}

uint32_t sk_weld_vertex(sk_piece *piece, sk_cube cube, sk_cut_point point)
{
    if (sk_is_round(piece->lattice) && !piece->lattice->unrolled)
        pick_name(piece->lattice, &cube, &point);
    uint64_t key = key_of(piece, cube, sk_edge_owner(point)) << SK_KIND_BITS | sk_edge_kind(point);
    /* Without memory the vertex is still made, so that the kernel can finish its slab. */
    if (sk_table_reserve(&piece->welded, 1)) {
        sk_slot *slot = sk_table_find(&piece->welded, key);
        if (slot->value != SK_ABSENT)
            return slot->value;
        sk_table_fill(&piece->welded, slot, key, piece->vertices.count);
    } else {
        piece->failed = true;
    }
    int side = side_of(piece, cube, point);
    piece->failed |= side >= 0 && !sk_array_push(&piece->sides[side], key);
    return add_vertex(piece, sk_place_sculpted(piece, cube, point));
}

uint32_t sk_find_vertex(sk_piece *piece, sk_cube cube, sk_cut_point point)
{
    if (sk_array_reserve(&piece->vertices, 1))
        return sk_weld_vertex(piece, cube, point);
    piece->failed = true;
    return 0;
}

SK_INLINE void give_position(const sk_slab *slab, size_t vertex)
{
    const sk_piece *p = (sk_piece *)slab->source;
    memcpy(slab->positions + 3 * vertex,
           p->vertices.items[p->slab_vertices.items[vertex].kept].position, sizeof(float[3]));
}

/* Whether the base, the cells beside the kernel's, the range of planes across the sea's, or another
 * cell at a pole may ask for the point too. */
SK_INLINE bool is_shared(const sk_piece *p, sk_cube cube, sk_cut_point point)
{
    const sk_cells *cells = &p->extracted;
    unsigned owner = sk_edge_owner(point), kind = sk_edge_kind(point);
    size_t x = cube.x + (owner & 1), y = cube.y + (owner >> 1 & 1);
    return !kind || (!(kind & 1) && (x == cells->x || x == cells->x + cells->width)) ||
           (!(kind & 2) && (y == cells->y || y == cells->y + cells->depth)) ||
           (!(kind & 4) && cube.z + (int)(owner >> 2) == p->lattice->sea) ||
           sk_is_pole_row(p->lattice, y) || sk_is_pole_row(p->lattice, y + 1);
}

/* A slab's shared vertices are kept already. */
SK_INLINE void place_point(const sk_slab *slab, size_t vertex, sk_cube cube, sk_cut_point point)
{
    sk_piece *p = (sk_piece *)slab->source;
    if (vertex >= slab->shared_count) {
        unsigned owner = sk_edge_owner(point), kind = sk_edge_kind(point);
        bool is_welded = is_shared(p, cube, point);
        /* The first cell lies one step back along each axis that the edge does not span. */
        uint64_t back =
            pack_key(!(kind & 1) && cube.x + (owner & 1) > p->extracted.x,
                     !(kind & 2) && cube.y + (owner >> 1 & 1) > p->extracted.y, !(kind & 4));
        p->slab_vertices.items[vertex] =
            (sk_slab_vertex){key_of(p, cube, owner) - back,
                             is_welded ? sk_weld_vertex(p, cube, point)
                                       : add_vertex(p, sk_place_sculpted(p, cube, point))};
    }
    give_position(slab, vertex);
}

static void place_edges(const sk_slab *slab, const sk_edge_lists *edges)
{
    for (size_t list = 0; list < 2; list++) {
        for (size_t i = 0; i < edges->lists[list].count; i++) {
            uint32_t entry = edges->lists[list].items[i];
            sk_cell_index at = sk_slab_index(slab, edges->rows, entry >> SK_KIND_BITS);
            sk_cut_point ends = sk_owned_edge(edges->split, sk_slab_is_odd(slab, at.x, at.y, at.z),
                                              entry % (1U << SK_KIND_BITS));
            /* The first end lies in the owner's plane. Its sign says which end is in the rock. */
            assert(ends.a < 4);
            unsigned sign =
                sk_sign_at(sk_slab_signs(slab, at.y + (ends.a >> 1), at.z), at.x + (ends.a & 1U));
            place_point(slab, edges->first_vertex[list] + i, cube_at(slab, at, sign << ends.a),
                        ends);
        }
    }
}

static void place_cells(const sk_slab *slab, const sk_cell_list *list)
{
    sk_piece *p = (sk_piece *)slab->source;
    size_t vertex = list->first_vertex;
    for (size_t i = 0; i < list->cells.count; i++) {
        sk_dual_cell cell = list->cells.items[i];
        const sk_dual_case *cut = &list->cases[cell.number];
        sk_cube cube =
            cube_at(slab, sk_slab_index(slab, list->rows, cell.place), cell.number & UINT8_MAX);
        sk_patch_rule rule =
            slab->sharp && list->sites[i].is_fitted ? SK_AT_FIT : sk_plain_rule(cut, cell.walls);
        for (size_t patch = 0; patch < cut->patch_count; patch++, vertex++) {
            if (vertex >= slab->shared_count)
                p->slab_vertices.items[vertex] = (sk_slab_vertex){
                    key_of(p, cube, 0),
                    add_vertex(p, sk_place_patch(p, cube, cut->patches[patch], rule))};
            give_position(slab, vertex);
        }
        for (uint32_t left = sk_wall_points(list, cell.number, cell.walls); left; left &= left - 1)
            place_point(slab, vertex++, cube, sk_wall_point(sk_lowest_bit(left)));
    }
}

static sk_vec3 locate(const sk_slab *slab, sk_cell_index at, sk_cut_point point)
{
    sk_cell_index start = sk_cell_step(at, point.a, 0);
    unsigned sign = sk_sign_at(sk_slab_signs(slab, start.y, start.z), start.x);
    return sk_locate_sculpted((sk_piece *)slab->source, cube_at(slab, at, sign << point.a), point);
}

static void fit_site(const sk_slab *slab, sk_cell_index at, const sk_dual_case *cut,
                     sk_dual_site *site)
{
    sk_fit_sculpted((sk_piece *)slab->source, cube_at(slab, at, site->number & UINT8_MAX), cut,
                    site);
}

const sk_source_ops sk_piece_ops = {.find_signs = find_signs,
                                    .is_inside = is_inside,
                                    .make_room = make_room,
                                    .place_edges = place_edges,
                                    .place_cells = place_cells,
                                    .locate = locate,
                                    .fit_site = fit_site};

/* Most corners decide. But bare stone takes no vertex colours, so a triangle into which
 * turf or paint fades has to be of their material. */
SK_INLINE uint32_t material_of(const sk_piece *p, const uint32_t corners[3])
{
    const sk_piece_vertex *a = &p->vertices.items[corners[0]], *b = &p->vertices.items[corners[1]],
                          *c = &p->vertices.items[corners[2]];
    /* Solid water knows its bed by the material. */
    if (p->slab_is_under_sea && p->lattice->plan->has_solid_water &&
        sk_has_sea(p->lattice->plan->terrain))
        return SK_SEABED_MATERIAL;
    uint8_t painted = sk_paint_of_triangle(a->material, b->material, c->material);
    if (!painted &&
        (a->is_top + b->is_top + c->is_top >= 2 || a->has_turf || b->has_turf || c->has_turf))
        return p->slab_is_under_sea ? SK_SEABED_MATERIAL : SK_LAND_MATERIAL;
    if (!painted)
        painted = a->tint ? a->tint : b->tint;
    if (!painted)
        painted = c->tint;
    return painted ? SK_ROCK_MATERIALS + (uint32_t)painted - SKERRY_ROCK : SK_SIDE_MATERIAL;
}

/* A triangle belongs to the first cell that all its vertices touch or lie behind: along each axis,
 * the last of their first cells. Those differ by at most 1, so all three axes are compared at once.
 */
SK_INLINE uint64_t cell_of(const sk_slab_vertex *given, const uint32_t corners[3])
{
    uint64_t a = given[corners[0]].first_cell, b = given[corners[1]].first_cell,
             c = given[corners[2]].first_cell, ones = pack_key(1, 1, 1);
    return a + (((b + ones - a) | (c + ones - a)) >> 1 & ones);
}

/* Starts a cell at the next triangle. Caps come after the surface of their whole slab, so it may
 * belong under some that its column has already. */
static sk_piece_cell *start_cell(sk_piece *p, uint64_t key, size_t triangle)
{
    size_t row = (key >> PLANE_BITS >> COLUMN_BITS) - 1,
           column = (key >> PLANE_BITS & sk_low_bits(COLUMN_BITS)) - 1;
    assert(row < p->columns.cells.depth && column < p->columns.cells.width);
    uint32_t plane = (uint32_t)(key & sk_low_bits(PLANE_BITS)),
             *link = (uint32_t *)p->tops.data + row * p->columns.cells.width + column;
    while (*link != SK_ABSENT && p->cells.items[*link].plane > plane)
        link = &p->cells.items[*link].link;
    p->cells.items[p->cells.count] =
        (sk_piece_cell){plane, (uint32_t)triangle, (uint32_t)triangle, *link};
    *link = (uint32_t)p->cells.count++;
    return &p->cells.items[*link];
}

skerry_status sk_keep_triangles(void *piece, const skerry_mesh_block *block, skerry_error *error)
{
    sk_piece *p = piece;
    if (p->failed || !sk_array_reserve(&p->triangles, block->triangle_count) ||
        !sk_array_reserve(&p->cells, block->triangle_count))
        return sk_fail_memory(error, p->source.name);
    const sk_slab_vertex *given = p->slab_vertices.items;
    size_t count = p->triangles.count;
    for (const skerry_mesh_run *run = block->runs; run < block->runs + block->run_count; run++) {
        const uint32_t *corners = block->triangles + 3 * run->first,
                       *end = corners + 3 * run->count;
        uint32_t flat_run = run->flat_normal == SKERRY_SMOOTH
                                ? 0
                                : SK_FIRST_FLAT_RUN + sk_wall_face((unsigned)run->flat_normal);
        while (corners < end) {
            uint64_t key = cell_of(given, corners);
            sk_piece_cell *cell = start_cell(p, key, count);
            do {
                sk_piece_triangle kept = {
                    {given[corners[0]].kept, given[corners[1]].kept, given[corners[2]].kept},
                    flat_run};
                if (!flat_run)
                    kept.run = material_of(p, kept.vertices);
                p->triangles.items[count] = kept;
                count += sk_has_area(&kept);
                corners += 3;
            } while (corners < end && key == cell_of(given, corners));
            cell->end = (uint32_t)count;
        }
    }
    p->triangles.count = count;
    return SKERRY_OK;
}
