/* A slab that is cut into tetrahedra. Each sample owns its edges, and each crossed edge is a
 * vertex.
 *
 * Vertices are numbered plane by plane, with the layer of edges above a plane after it; within
 * each, by row, then by kind, then by x. So the last plane's vertices end this block and start
 * the next. */
#ifndef SK_TETRAHEDRA_TETS_H
#define SK_TETRAHEDRA_TETS_H

#include "tetrahedra/cases.h"
#include "volume/slab.h"

/* Kinds 0 to 3 lie in their owner's plane, and 4 to 7 in the layer above it. */
enum { SK_IN_PLANE, SK_IN_LAYER, SK_KINDS_PER_LIST = 4, SK_KIND_BITS = 3 };

/* Where a row of samples has its entries in its band's lists. */
typedef struct sk_row {
    uint32_t starts[2][SK_KINDS_PER_LIST + 1]; /* Of each kind, and the end of the last. */
    uint32_t first_cell, cell_count;
} sk_row;

typedef struct sk_band {
    sk_band_rows rows;
    SK_ARRAY(uint32_t) edges[2]; /* A vertex each: its owner's place << SK_KIND_BITS | kind. */
    SK_ARRAY(uint16_t) cells;    /* The cut ones: pattern, plus 256 if mirrored. */
    size_t triangle_count;
    size_t first_vertex[2], first_triangle;
    skerry_bounds bounds;
    bool out_of_memory;
} sk_band;

typedef struct sk_tets {
    sk_slab slab;
    sk_split split;
    sk_row *rows;
    sk_band *bands;
    char *survey_scratch;
    sk_case_table table;
} sk_tets;

static inline sk_row *sk_tets_row(const sk_tets *tets, size_t y, size_t z)
{
    return tets->rows + z * tets->slab.box.size[1] + y;
}

static inline const sk_band *sk_tets_band(const sk_tets *tets, size_t y, size_t z)
{
    return tets->bands + z * tets->slab.bands_per_plane + (y >> tets->slab.band_shift);
}

/* By the field's own indices, so that regions of one field agree on the split. */
static inline bool sk_tets_is_odd(const sk_tets *tets, size_t x, size_t y, size_t z)
{
    const size_t *start = tets->slab.box.start;
    return (start[0] + x + start[1] + y + start[2] + z) & 1;
}

/* The number of a row's first vertex of a kind. */
SK_INLINE uint32_t sk_tets_first_vertex(const sk_tets *tets, size_t y, size_t z, unsigned kind)
{
    unsigned list = kind / SK_KINDS_PER_LIST;
    return (uint32_t)sk_tets_band(tets, y, z)->first_vertex[list] +
           sk_tets_row(tets, y, z)->starts[list][kind % SK_KINDS_PER_LIST];
}

/* Fills a band's lists and rows. `scratch` is the worker's own: sk_survey_scratch_size bytes. */
void sk_survey_band(const sk_tets *tets, sk_band *band, void *scratch);
size_t sk_survey_scratch_size(const sk_tets *tets);

void sk_place_vertices(const sk_tets *tets, sk_band *band);
void sk_connect_cells(const sk_tets *tets, const sk_band *band);

/* The triangles that close the solid on one face of the region. Returns how many there are, and
 * with `triangles` NULL only counts them. */
size_t sk_cap_face(const sk_tets *tets, size_t face, uint32_t *triangles);

#endif
