/* The planes that touch the surface where it crosses a cell's edges. */
#ifndef SK_DUAL_TANGENTS_H
#define SK_DUAL_TANGENTS_H

#include "dual/dual_slab.h"

typedef struct sk_cell_tangents {
    const sk_dual *dual;
    /* By edge, in the cell's own coordinates. The normals are 0 unless the surface needs them. */
    sk_tangent_plane planes[SK_CUBE_EDGES];
} sk_cell_tangents;

void sk_find_tangents(const sk_dual *dual, sk_cell_index at, unsigned number,
                      sk_cell_tangents *tangents);

/* In these three, `edges` are crossed ones, as bits. The first gives a normal of the output. */
sk_vec3 sk_tangents_normal(const sk_cell_tangents *tangents, unsigned edges);
sk_vec3 sk_mean_crossing(const sk_cell_tangents *tangents, unsigned edges);
sk_vec3 sk_fit_tangents(const sk_cell_tangents *tangents, unsigned edges, sk_vec3 mean);

/* In the output's coordinates: the crossing on an edge from a cell's corner 0. */
sk_vec3 sk_dual_crossing(const sk_dual *dual, sk_cell_index at, unsigned axis);

#endif
