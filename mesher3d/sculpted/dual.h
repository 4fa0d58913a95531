/* Dual contouring of a sculpted world. The sides of a piece are walls, so that pieces meet; and so
 * is the sea's plane, from both sides, which makes the shore exact. */
#ifndef SK_SCULPTED_DUAL_H
#define SK_SCULPTED_DUAL_H

#include "sculpted/piece.h"

void sk_add_dual_cell(sk_piece_mesher *piece, sk_cube cube);

#endif
