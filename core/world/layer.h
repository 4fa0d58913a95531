/* A world is a set of layers. Copying, freeing, undoing and saving loop over them, and know no
 * layer by name.
 *
 * A stored layer is written by tools, through the pieces of change.h. A derived layer is worked out
 * from others, and is never copied, kept for undoing, or saved. */
#ifndef SK_WORLD_LAYER_H
#define SK_WORLD_LAYER_H

#include "world/world.h"

#include <assert.h>
#include <skerry/edit.h>

/* Each is defined in layers/, and may depend on earlier rows. A world has one of the first three,
 * which is its ground. */
#define SK_LAYER_ROWS(ROW)                                                                         \
    ROW(SK_LAYER_HEIGHTS, sk_heights_layer)                                                        \
    ROW(SK_LAYER_VOLUME, sk_volume_layer)                                                          \
    ROW(SK_LAYER_VOXELS, sk_voxels_layer)                                                          \
    ROW(SK_LAYER_SETTINGS, sk_settings_layer)                                                      \
    ROW(SK_LAYER_SEA, sk_sea_layer)                                                                \
    ROW(SK_LAYER_SCAN, sk_scan_layer)                                                              \
    ROW(SK_LAYER_MATERIALS, sk_materials_layer)                                                    \
    ROW(SK_LAYER_SCULPTING, sk_sculpting_layer)                                                    \
    ROW(SK_LAYER_LANDSCAPE, sk_landscape_layer)                                                    \
    ROW(SK_LAYER_COVER, sk_cover_layer)                                                            \
    ROW(SK_LAYER_LEVELS, sk_levels_layer)                                                          \
    ROW(SK_LAYER_EXPORT, sk_export_layer)                                                          \
    ROW(SK_LAYER_OPENING, sk_opening_layer)                                                        \
    ROW(SK_LAYER_HEIGHT_RANGES, sk_height_ranges_layer)                                            \
    ROW(SK_LAYER_SCULPTED_VOLUME, sk_sculpted_volume_layer)

#define SK_LAYER_ID(id, layer) id,
typedef enum sk_layer_id { SK_LAYER_ROWS(SK_LAYER_ID) SK_LAYER_COUNT } sk_layer_id;

typedef uint32_t sk_layer_set;
#define SK_LAYER_BIT(id) ((sk_layer_set)1 << (id))
#define SK_EVERY_LAYER UINT32_MAX
#define SK_ANY_GROUND SK_EVERY_LAYER
_Static_assert(SK_LAYER_COUNT <= 32, "a set of layers is one word");

typedef SK_ARRAY(struct sk_piece *) sk_pieces;

/* Where the samples of sculpting lie over a ground. */
typedef struct sk_sculpt_lattice {
    skerry_frame frame; /* From indices to the space in which a brush is round. */
    sk_extent indices;  /* The least and the greatest. */
    double spacing;     /* As sk_world_sculpt_spacing gives it. */
    bool flips_rows;    /* Its rows count from the other end than the ground's. */
    bool is_round;      /* It lies round a planet, and has no frame. */
    size_t added_rows;  /* For a pole, before the ground's first row and after its last. */
} sk_sculpt_lattice;

/* What differs between heights, a volume and voxels. A ground's state starts as the contents of a
 * grid of its kind do, and so with its field. */
typedef struct sk_ground_ops {
    skerry_grid_kind kind;
    /* Fills the state from the contents of a grid that is no world. */
    skerry_status (*import)(void *state, const void *contents, const skerry_job *job,
                            skerry_error *error);
    /* Checks the settings, and fills in those that are left to the world. */
    skerry_status (*settle)(const skerry_world *world, skerry_world_settings *settings,
                            const skerry_job *job, skerry_error *error);
    skerry_range (*range)(const skerry_world *world);
    sk_sculpt_lattice (*lattice)(const skerry_world *world); /* If it takes sculpting. */
} sk_ground_ops;

/* A layer leaves out the functions that it does not need. */
typedef struct sk_layer {
    const char *name;
    size_t size;                 /* Of its state, which starts zeroed. */
    sk_layer_set grounds;        /* A world has the layer if its ground is among these. */
    const sk_ground_ops *ground; /* If it is a ground itself. */
    void (*init)(void *state);
    void (*close)(void *state);
    /* Runs once, when the stored layers of a new world are filled and those above it are built. */
    skerry_status (*build)(skerry_world *world, const skerry_job *job, skerry_error *error);

    /* Of a stored layer. Without `copy`, the state is copied as bytes. */
    skerry_status (*copy)(void *state, const void *source, const skerry_job *job,
                          skerry_error *error);
    skerry_region region; /* The flag by which callers learn that it changed. */

    /* Of a derived layer. `rebuild` runs after each edit, undo and redo that alters a source, with
     * all the pieces that it altered. It cannot fail, so `build` takes the memory for it. */
    sk_layer_set sources;
    void (*rebuild)(skerry_world *world, const sk_pieces *altered);
} sk_layer;

#define SK_LAYER_DECLARATION(id, layer) extern const sk_layer layer;
SK_LAYER_ROWS(SK_LAYER_DECLARATION)
extern const sk_layer *const SK_LAYERS[SK_LAYER_COUNT];

struct skerry_world {
    skerry_grid grid;
    sk_layer_id ground;
    void *layers[SK_LAYER_COUNT]; /* The state of each, or NULL if the world lacks it. */
    uint64_t identity, state, last_state;
    bool starts_untouched; /* In state 0 it is as it was generated or imported. */
};

static inline void *sk_layer_state(const skerry_world *world, sk_layer_id id)
{
    assert(world->layers[id]);
    return world->layers[id];
}

static inline const sk_ground_ops *sk_ground_of(const skerry_world *world)
{
    return SK_LAYERS[world->ground]->ground;
}

/* For messages. */
static inline const char *sk_world_name(const skerry_world *world)
{
    return sk_world_samples(world)->name;
}

/* To make a world: create it, fill its ground and any other stored layers, and finish it. Pass the
 * last status to sk_world_keep_if, which after a failure frees the world and sets it to NULL. */
skerry_status sk_world_create(sk_layer_id ground, skerry_world **world, skerry_error *error);
skerry_status sk_world_finish(skerry_world *world, skerry_world_settings settings,
                              const skerry_job *job, skerry_error *error);
skerry_status sk_world_keep_if(skerry_status status, skerry_world **world);

/* Fills those of a new world's stored layers that are in the set. */
skerry_status sk_world_copy_layers(skerry_world *world, const skerry_world *source,
                                   sk_layer_set layers, const skerry_job *job, skerry_error *error);

/* Spreads settings that are settled over the layers that hold them. */
void sk_store_settings(skerry_world *world, const skerry_world_settings *settings);

/* Rebuilds every layer that derives from the altered ones, directly or by way of another. */
void sk_world_rebuild(skerry_world *world, sk_layer_set altered, const sk_pieces *pieces);

#endif
