/* Adding vertices and triangles to a piece. A vertex is made once, and found again by its key. */
#ifndef SK_SCULPTED_BUILDING_H
#define SK_SCULPTED_BUILDING_H

#include "sculpted/piece.h"

/* A key's kind is an edge's or, from SK_FIRST_PATCH_KIND on, a patch's number. */
enum { SK_FIRST_PATCH_KIND = 8, SK_MOST_AT_ONCE = 32 };

/* For SK_MOST_AT_ONCE vertices and triangles. */
static inline bool sk_piece_make_room(sk_piece_mesher *p)
{
    p->failed = p->failed || !sk_table_reserve(&p->numbers, SK_MOST_AT_ONCE) ||
                !sk_array_reserve(&p->vertices, SK_MOST_AT_ONCE) ||
                !sk_array_reserve(&p->triangles, SK_MOST_AT_ONCE) ||
                !sk_array_reserve(&p->sides[0], SK_MOST_AT_ONCE) ||
                !sk_array_reserve(&p->sides[1], SK_MOST_AT_ONCE);
    return !p->failed;
}

SK_INLINE uint64_t sk_piece_key(const sk_piece_mesher *p, sk_cube cube, unsigned corner,
                                unsigned kind)
{
    enum { LAYER_BITS = 22, COLUMN_BITS = 24, KIND_BITS = 4 };
    uint64_t row = cube.y - p->columns.y + (corner >> 1 & 1),
             column = cube.x - p->columns.x + (corner & 1),
             layer = (uint64_t)(cube.z - p->lattice->bottom) + (corner >> 2);
    return ((row << COLUMN_BITS | column) << LAYER_BITS | layer) << KIND_BITS | kind;
}

SK_INLINE uint32_t sk_piece_vertex_at(sk_piece_mesher *p, sk_cube cube, sk_cut_point point)
{
    unsigned owner = sk_edge_owner(point), kind = sk_edge_kind(point);
    uint64_t key = sk_piece_key(p, cube, owner, kind);
    sk_slot *slot = sk_table_find(&p->numbers, key);
    if (slot->value == SK_ABSENT) {
        size_t row = cube.y - p->columns.y + (owner >> 1 & 1);
        sk_table_fill(&p->numbers, slot, key, p->vertices.count);
        p->vertices.items[p->vertices.count++] = sk_place_sculpted(p, cube, point);
        if (!(kind & 2) && (row == 0 || row == p->columns.height))
            p->sides[row > 0].items[p->sides[row > 0].count++] = key;
    }
    return slot->value;
}

/* Two corners of three decide. */
SK_INLINE uint32_t sk_piece_material(const sk_piece_mesher *p, const uint32_t corners[3], int layer)
{
    const sk_piece_vertex *a = &p->vertices.items[corners[0]], *b = &p->vertices.items[corners[1]],
                          *c = &p->vertices.items[corners[2]];
    uint8_t painted = b->material == c->material ? b->material : a->material;
    if (painted)
        return SK_ROCK_MATERIALS + (uint32_t)painted - SKERRY_ROCK;
    return a->is_top + b->is_top + c->is_top < 2 ? SK_SIDE_MATERIAL
           : layer < p->lattice->sea             ? SK_SEABED_MATERIAL
                                                 : SK_LAND_MATERIAL;
}

/* With a negative run, the triangle gets its material's. */
SK_INLINE void sk_piece_add_triangle(sk_piece_mesher *p, const uint32_t corners[3], int layer,
                                     int run)
{
    p->triangles.items[p->triangles.count++] =
        (sk_piece_triangle){{corners[0], corners[1], corners[2]},
                            run < 0 ? sk_piece_material(p, corners, layer) : (uint32_t)run};
}

#endif
