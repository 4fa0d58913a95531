/* Goes up each column of cells from one turn to the next, and joins the crossings into triangles.
 */
#include "sculpted/building.h"
#include "sculpted/dual.h"

#include <limits.h>

static void add_cut(sk_piece_mesher *p, sk_cube cube, const sk_indexed_cut *cut, int run)
{
    uint32_t vertices[SK_MOST_CUBE_EDGES] = {0};
    if (!sk_piece_make_room(p))
        return;
    for (size_t i = 0; i < cut->point_count; i++)
        vertices[i] = sk_piece_vertex_at(p, cube, cut->points[i]);
    for (const uint8_t *index = cut->indices; index < cut->indices + cut->index_count; index += 3)
        sk_piece_add_triangle(
            p, (uint32_t[]){vertices[index[0]], vertices[index[1]], vertices[index[2]]}, cube.z,
            run);
}

static bool is_odd(sk_cube cube)
{
    return (cube.x + cube.y + (size_t)cube.z) & 1;
}

static void add_tetrahedra(sk_piece_mesher *p, sk_cube cube)
{
    sk_indexed_cut *cut = &p->cuts[is_odd(cube)][cube.pattern];
    if (!cut->index_count) {
        sk_cube_split split = sk_split_cube(p->lattice->split, is_odd(cube));
        sk_cut_triangle triangles[SK_MOST_CUBE_TRIANGLES];
        *cut = sk_index_cut(triangles, sk_cut_cube(&split, cube.pattern, triangles), false);
    }
    add_cut(p, cube, cut, -1);
}

static sk_indexed_cut cut_face(const sk_piece_mesher *p, sk_cube cube, int axis, bool far)
{
    if (p->lattice->method == SKERRY_METHOD_DUAL) {
        bool is_water = sk_is_water(p->object);
        return sk_cut_square(is_water ? ~cube.pattern : cube.pattern, 2 * (unsigned)axis + far,
                             is_water);
    }
    sk_cube_split split = sk_split_cube(p->lattice->split, is_odd(cube));
    uint8_t halves[2][3];
    sk_cube_face(&split, axis, far, halves);
    return sk_cut_face(halves, cube.pattern, false);
}

/* The walls that a cell has, as bits. */
static unsigned walls_of(const sk_terrain_plan *plan, size_t x, size_t y)
{
    size_t row = plan->terrain->rows - 1 - y;
    return !plan->has_walls ? 0
                            : (unsigned)((x == plan->columns.first) << SK_WEST_WALL |
                                         (x + 1 == plan->columns.last) << SK_EAST_WALL |
                                         (row - 1 == plan->rows.first) << SK_NORTH_WALL |
                                         (row == plan->rows.last) << SK_SOUTH_WALL);
}

static void add_walls(sk_piece_mesher *p, sk_cube cube, unsigned walls)
{
    for (; walls; walls &= walls - 1) {
        unsigned wall = sk_lowest_bit(walls);
        sk_indexed_cut cut =
            cut_face(p, cube, wall >= SK_NORTH_WALL, wall == SK_EAST_WALL || wall == SK_NORTH_WALL);
        add_cut(p, cube, &cut, SK_FIRST_FLAT_RUN + (int)wall);
    }
}

static void climb_cell(sk_piece_mesher *p, size_t x, size_t y)
{
    const int *turns[4];
    for (size_t i = 0; i < 4; i++)
        turns[i] =
            p->columns.turns.items + sk_column_at(&p->columns, x + i % 2, y + i / 2)->first_turn;
    unsigned walls = walls_of(p->lattice->plan, x, y), floor = 15;
    for (int z = p->lattice->bottom;; z++) {
        int next = INT_MAX;
        for (size_t i = 0; i < 4; i++)
            next = *turns[i] < next ? *turns[i] : next;
        if (next == INT_MAX)
            return;
        z = floor == 0 || (floor == 15 && !walls) ? next : z;
        unsigned ceiling = floor;
        for (unsigned i = 0; i < 4; i++) {
            ceiling ^= (unsigned)(*turns[i] == z) << i;
            turns[i] += *turns[i] == z;
        }
        sk_cube cube = {x, y, z, floor | ceiling << 4};
        if (cube.pattern != UINT8_MAX)
            (p->lattice->method == SKERRY_METHOD_DUAL ? sk_add_dual_cell : add_tetrahedra)(p, cube);
        add_walls(p, cube, walls);
        floor = ceiling;
    }
}

static uint32_t base_corner(sk_piece_mesher *p, size_t x, size_t y)
{
    return sk_piece_vertex_at(p, (sk_cube){x, y, p->lattice->bottom, 1}, (sk_cut_point){0, 0});
}

/* A fan round its middle. A side that is no wall is one edge, as its neighbour has it too. */
static void add_base(sk_piece_mesher *p)
{
    const sk_columns *c = &p->columns;
    size_t x = c->x, y = c->y;
    unsigned south_west = walls_of(p->lattice->plan, x, y),
             north_east = walls_of(p->lattice->plan, x + c->width - 1, y + c->height - 1);
    const struct {
        size_t dx, dy, length;
        unsigned is_wall;
    } sides[] = {{1, 0, c->width, south_west & 1U << SK_SOUTH_WALL},
                 {0, 1, c->height, north_east & 1U << SK_EAST_WALL},
                 {SIZE_MAX, 0, c->width, north_east & 1U << SK_NORTH_WALL},
                 {0, SIZE_MAX, c->height, south_west & 1U << SK_WEST_WALL}};
    if (!sk_piece_make_room(p))
        return;
    uint32_t middle = (uint32_t)p->vertices.count++;
    p->vertices.items[middle] =
        sk_place_flat(p, (double)x + (double)c->width / 2, (double)y + (double)c->height / 2,
                      p->lattice->bottom_height);
    for (size_t side = 0; side < 4; side++) {
        size_t step = sides[side].is_wall ? 1 : sides[side].length;
        for (size_t done = 0; done < sides[side].length && sk_piece_make_room(p); done += step) {
            uint32_t from = base_corner(p, x, y);
            x += step * sides[side].dx;
            y += step * sides[side].dy;
            sk_piece_triangle added = {{middle, base_corner(p, x, y), from},
                                       SK_FIRST_FLAT_RUN + SK_BASE};
            p->triangles.items[p->triangles.count++] = added;
        }
    }
}

/* The top of the cube under the sea's plane, where the heights are not above it. */
static void add_water(sk_piece_mesher *p, size_t x, size_t y)
{
    sk_cube cube = {x, y, p->lattice->sea - 1, 0};
    for (unsigned i = 0; i < 4; i++)
        cube.pattern |= (unsigned)(sk_column_at(&p->columns, x + i % 2, y + i / 2)->height <=
                                   p->lattice->plan->terrain->options.sea_level)
                        << (4 + i);
    if (!cube.pattern)
        return;
    sk_indexed_cut *cut = &p->cuts[is_odd(cube)][cube.pattern];
    if (!cut->index_count)
        *cut = cut_face(p, cube, 2, true);
    add_cut(p, cube, cut, 0);
}

void sk_mesh_piece(sk_piece_mesher *piece)
{
    const sk_columns *c = &piece->columns;
    bool is_water = sk_is_water(piece->object),
         is_dry = is_water && piece->lattice->sea < piece->lattice->bottom;
    sk_table_clear(&piece->numbers);
    piece->vertices.count = piece->triangles.count = piece->sides[0].count = piece->sides[1].count =
        0;
    piece->failed = !sk_survey_columns(piece->lattice, &piece->columns, !is_water);
    for (size_t y = c->y; y < c->y + c->height && !piece->failed && !is_dry; y++)
        for (size_t x = c->x; x < c->x + c->width; x++)
            (is_water ? add_water : climb_cell)(piece, x, y);
    if (!is_water && piece->lattice->plan->has_walls)
        add_base(piece);
    piece->failed = piece->failed || !sk_pack_piece(piece);
}

void sk_piece_mesher_free(sk_piece_mesher *piece)
{
    free(piece->columns.memory.data);
    free(piece->columns.turns.items);
    free(piece->numbers.slots);
    free(piece->vertices.items);
    free(piece->triangles.items);
    free(piece->sides[0].items);
    free(piece->sides[1].items);
    free(piece->packed.data);
}
