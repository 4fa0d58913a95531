/* A rectangle of a sculpted world's cells on its way to one block of rock or of water.
 *
 * Its plain cells are two triangles each. For each rectangle of the sculpted ones, the piece is
 * both the source of an extraction and its sink. It keeps each vertex that it places, with colour
 * and material, and files the kernel's triangles under their cells. Packing then goes up each
 * column of cells in turn, so that a block does not depend on how slabs were cut. */
#ifndef SK_SOURCES_SCULPTED_PIECE_H
#define SK_SOURCES_SCULPTED_PIECE_H

#include "extract/extract.h"
#include "geometry/cells/dual_fit.h"
#include "sources/sculpted/tiles.h"
#include "sources/sculpted/turns.h"
#include "sources/terrain/objects.h"
#include "support/table.h"

/* A triangle's run is its material; the same again, if it needs texture coordinates of its own; or,
 * after all of those, its flat face. */
enum {
    SK_FIRST_SEAM_RUN = SK_MOST_ROCK_MATERIALS,
    SK_FIRST_FLAT_RUN = 2 * SK_MOST_ROCK_MATERIALS,
    SK_MOST_RUNS = SK_FIRST_FLAT_RUN + SK_FLAT_FACES
};

/* By the map's columns and rows, and the lattice's planes. */
typedef struct sk_cube {
    size_t x, y;
    int z;
    unsigned pattern;
} sk_cube;

typedef struct sk_piece_vertex {
    float position[3], normal[3], uv[2];
    uint8_t color[3];
    uint8_t material; /* That was painted there, or SKERRY_AIR. */
    uint8_t tint;     /* The paint that shows most in its colour, or SKERRY_AIR. */
    bool is_top;      /* It is a part of the land or the seabed. */
    bool has_turf;    /* Their colour shows in its own. */
    bool is_patch, is_pole;
} sk_piece_vertex;

typedef struct sk_piece_triangle {
    uint32_t vertices[3], run;
} sk_piece_triangle;

/* Triangles of one cell that follow each other. */
typedef struct sk_piece_cell {
    uint32_t plane, first, end;
    uint32_t link; /* The cell under it in its column, or SK_ABSENT. */
} sk_piece_cell;

/* One of the kernel's vertices. */
typedef struct sk_slab_vertex {
    uint64_t first_cell; /* The key of the first cell that touches it. */
    uint32_t kept;       /* Its index among the piece's. */
} sk_slab_vertex;

/* A point on the outline of one of a plain cell's triangles. */
typedef struct sk_outline_point {
    uint32_t vertex, previous, next;
    unsigned lines; /* The triangle's sides that it lies on, as bits. */
    sk_side side;
} sk_outline_point;

/* One thread's. It keeps its memory from one use to the next. */
typedef struct sk_piece {
    sk_source source;
    const sk_lattice *lattice;
    skerry_job job;
    skerry_timings timings;
    sk_extractor extractor;

    /* The caller sets these two, and the cells of the columns. */
    const skerry_mesh_object *object;
    bool follows; /* The block before it lies to the south, and shares that side. */
    sk_columns columns;

    bool keeps_paint_apart; /* As skerry_chunk_options has it. */
    bool is_water;
    bool failed; /* Memory ran out where the work could not stop. */
    sk_tiles tiles;
    SK_ARRAY(sk_outline_point) outline;
    sk_cells extracted; /* Those that the kernel is at work on. */
    sk_turns turns;
    SK_ARRAY(sk_slab_vertex) slab_vertices;
    bool slab_is_under_sea;
    /* Of plain cells, then of sculpted ones by parity. Each is made when it is first needed. */
    sk_indexed_cut sheet_cuts[3][16];

    SK_ARRAY(sk_piece_vertex) vertices;
    sk_table welded;             /* By their keys, the vertices that may be asked for twice. */
    SK_ARRAY(uint64_t) sides[2]; /* The keys of the vertices in the south and the north side. */
    SK_ARRAY(sk_piece_triangle) triangles;
    SK_ARRAY(sk_piece_cell) cells;
    /* The top cell of each column, or SK_ABSENT; then one for all that no kernel made. */
    sk_scratch tops;

    sk_scratch packed, corner_uvs;
    skerry_mesh_block block;
    skerry_mesh_run runs[SK_MOST_RUNS];
} sk_piece;

/* Streams one of the objects of a plan that has sculpting to the meshing's sink. */
skerry_status sk_mesh_sculpted(sk_meshing *meshing, const sk_terrain_plan *plan,
                               const sk_terrain_objects *objects, size_t object,
                               skerry_error *error);

/* The lattice must outlive the piece, which must not move. */
void sk_piece_start(sk_piece *piece, const sk_lattice *lattice, const sk_kernel *kernel, bool sharp,
                    bool portable);

/* Fills the block. Returns false when memory runs out. */
bool sk_mesh_piece(sk_piece *piece);

/* Frees what it holds. */
void sk_piece_free(sk_piece *piece);

/* The rest is for the piece's own files. */

extern const sk_source_ops sk_piece_ops;

/* The sink for the blocks that are extracted from the piece. */
skerry_status sk_keep_triangles(void *piece, const skerry_mesh_block *block, skerry_error *error);

/* The index of the vertex on a cube's edge or corner, which is made if it is new. There must be
 * room for it. */
uint32_t sk_weld_vertex(sk_piece *piece, sk_cube cube, sk_cut_point point);

/* The same, but it makes room. If it cannot, the piece has failed. */
uint32_t sk_find_vertex(sk_piece *piece, sk_cube cube, sk_cut_point point);

/* At a pole two corners of a triangle may be one vertex. */
static inline bool sk_has_area(const sk_piece_triangle *triangle)
{
    const uint32_t *corners = triangle->vertices;
    return corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0];
}

static inline void sk_add_triangle(sk_piece *piece, sk_piece_triangle triangle)
{
    piece->failed |= sk_has_area(&triangle) && !sk_array_push(&piece->triangles, triangle);
}

/* The sides of the cells that are walls of the whole solid, as bits of `capped_faces`. */
unsigned sk_walls_of(const sk_terrain_plan *plan, sk_cells cells);

static inline sk_flat_face sk_wall_face(unsigned bit)
{
    static const sk_flat_face WALLS[] = {SK_WEST_WALL, SK_EAST_WALL, SK_SOUTH_WALL, SK_NORTH_WALL};
    assert(bit < SK_COUNT(WALLS));
    return WALLS[bit];
}

/* Adds the rock of a cell that is not sculpted. */
void sk_add_plain_cell(sk_piece *piece, size_t x, size_t y);

/* The crossing on a cube's edge, or its corner. */
sk_piece_vertex sk_place_sculpted(const sk_piece *piece, sk_cube cube, sk_cut_point point);

/* Only its position. */
sk_vec3 sk_locate_sculpted(const sk_piece *piece, sk_cube cube, sk_cut_point point);

/* The vertex of the patch that crosses these edges, given as bits. */
sk_piece_vertex sk_place_patch(const sk_piece *piece, sk_cube cube, unsigned edges,
                               sk_patch_rule rule);

/* Fills in the site's `means` and `fit`, with the positions that sk_place_patch would give. */
void sk_fit_sculpted(const sk_piece *piece, sk_cube cube, const sk_dual_case *cut,
                     sk_dual_site *site);

/* A vertex of a wall, the base or the water. */
sk_piece_vertex sk_place_flat(const sk_piece *piece, double x, double y, double height);

/* Fills the block. Returns false when memory runs out. */
bool sk_pack_piece(sk_piece *piece);

#endif
