/* A change is a list of pieces of a world as they were. Reverting it swaps them with the world's,
 * and so does making it again, which is why neither needs memory.
 *
 * A tool keeps each piece before it writes to it. If it then fails, what it kept is swapped back.
 */
#ifndef SK_WORLD_CHANGE_H
#define SK_WORLD_CHANGE_H

#include "support/table.h"
#include "world/layer.h"

/* Planes of samples are kept in squares of this side. */
enum { SK_TILE_SIDE = 32 };

typedef struct sk_piece sk_piece;

typedef struct sk_piece_ops {
    void (*swap)(sk_piece *piece);
    /* Whether the world still holds what the piece kept. NULL: it always counts as changed. */
    bool (*is_unchanged)(const sk_piece *piece);
    size_t (*size)(const sk_piece *piece);
    /* Releases what the piece holds besides its own struct. The world may be gone. May be NULL. */
    void (*close)(sk_piece *piece);
} sk_piece_ops;

/* The first member of each kind of piece. Layers made of planes need no kind of their own. */
struct sk_piece {
    const sk_piece_ops *ops;
    sk_layer_id layer;
    /* Tells the piece from the layer's others, in 59 bits. A piece with 0 is kept every time. */
    uint64_t place;
    skerry_box box; /* Its samples of the ground, or pixels of a level; empty if it has no place. */
    const skerry_region *region; /* The flag by which callers learn of it. NULL: its layer's. */
};

struct skerry_change {
    uint64_t world, state, other_state; /* It can be reverted at `state`. */
    sk_pieces pieces;
    size_t bytes;
    skerry_region region;
};

/* An edit that is being applied. */
typedef struct sk_editing {
    skerry_world *world;
    const skerry_edit *edit;
    sk_layer_set writes; /* The layers that its tool says it writes. */
    skerry_change *change;
    sk_table kept; /* The places of the change's pieces. */
    skerry_error *error;
} sk_editing;

typedef struct sk_plane {
    void *samples; /* They never move, since pieces point at them. */
    size_t width, height, sample_size;
} sk_plane;

/* Keep the tile that holds a sample, or a layer's whole state, unless it is kept already. */
skerry_status sk_keep_tile(sk_editing *editing, sk_layer_id layer, const sk_plane *plane, size_t x,
                           size_t y);
skerry_status sk_keep_state(sk_editing *editing, sk_layer_id layer);

void sk_exchange_bytes(void *restrict ours, void *restrict theirs, size_t count);

bool sk_is_kept(const sk_editing *editing, sk_layer_id layer, uint64_t place);

/* Swaps what the piece holds into the world, and so keeps what was there. It takes the piece, which
 * is from malloc, even if it fails. */
skerry_status sk_swap_in(sk_editing *editing, sk_piece *piece);

/* Drops the pieces that stayed the same, and works out the region. */
void sk_change_finish(skerry_change *change, skerry_world *world);

void sk_change_swap(skerry_change *change, skerry_world *world);

/* Moves what `later` needs into `change`, whose pieces `kept` lists. Returns false, with both as
 * they were, when memory runs out. */
bool sk_change_absorb(skerry_change *change, sk_table *kept, skerry_change *later);

#endif
