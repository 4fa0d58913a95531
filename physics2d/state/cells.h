/* The cells, tiles and drops of a state's loose matter. */
#ifndef SK_STATE_CELLS_H
#define SK_STATE_CELLS_H

#include "matter/matter.h"
#include "state/state.h"

/* Returns false if memory runs out. */
bool sk_capture_cells(skerry_state *state, const skerry_matter *m);

/* It counts what is present into the ledgers, which must be zero. */
skerry_status sk_restore_cells(sk_restorer *r, skerry_matter *m);

#endif
