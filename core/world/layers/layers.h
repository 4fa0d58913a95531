/* What tools, stored forms and other layers need of each layer. */
#ifndef SK_WORLD_LAYERS_LAYERS_H
#define SK_WORLD_LAYERS_LAYERS_H

#include "world/change.h"

/* The state of the heights is an sk_heightfield of floats or doubles, as they mean; that of the
 * voxels, their field; that of the materials, an sk_materials; and that of the export settings, a
 * JSON object or NULL. */

typedef struct sk_volume {
    sk_field *field; /* In memory. No tool writes to it. */
    skerry_range range;
} sk_volume;

/* The `close` of a state that owns only the field that it starts with. */
void sk_close_field(void *state);

/* The `build` of a ground that must be more than one sample wide. */
skerry_status sk_check_cells(skerry_world *world, const skerry_job *job, skerry_error *error);

/* Of a world of heights, from the ranges of its tiles. */
skerry_range sk_range_of_tiles(const skerry_world *world);

/* Gives the material's number. One that the world has by that name is replaced only on request. */
skerry_status sk_define_material(sk_editing *editing, const skerry_material *definition,
                                 bool replaces, uint8_t *material);

/* The edit's material, which is added if it is new. */
skerry_status sk_use_material(sk_editing *editing, uint8_t otherwise, uint8_t *material);

/* The state of the sculpting, ready for bricks to be added. */
sk_sculpt *sk_sculpting_to_write(skerry_world *world);

/* Gives the brick to write to, which is made if need be. Its place is counted in bricks. */
skerry_status sk_keep_brick(sk_editing *editing, const sk_sculpt_lattice *lattice, size_t x,
                            size_t y, int z, sk_brick **brick);

/* The heights, for a tool to write to. */
sk_plane sk_plane_of_heights(const skerry_world *world);

/* The state of the cover: a plane of sk_cover_paint, which is made if need be. NULL when memory
 * runs out. */
sk_plane *sk_paint_to_write(skerry_world *world);

/* Refuses a name that is neither the world's, a stock one nor a climate's. */
skerry_status sk_check_cover_material(const skerry_world *world, const char *name,
                                      skerry_error *error);

enum { SK_LONGEST_LEVEL_NAME = 200 };

typedef struct sk_level {
    char *name;
    size_t width, height;
    uint8_t *materials; /* Of the world's table. */
    sk_rgb *colors;     /* NULL where the materials' serve. */
    char *setup;        /* May be NULL. */
} sk_level;

/* With NULL where one was removed, so that undoing needs no memory. */
typedef SK_ARRAY(sk_level *) sk_levels;

static inline sk_levels *sk_world_levels(const skerry_world *world)
{
    return sk_layer_state(world, SK_LAYER_LEVELS);
}

/* With room for its pixels, or NULL. */
sk_level *sk_level_create(const char *name, size_t width, size_t height, bool has_colors,
                          const char *setup);
void sk_level_free(sk_level *level);

/* The slot of the level with the name, in any letter case; with NULL, of the only one. */
skerry_status sk_world_find_level(const skerry_world *world, const char *name, size_t *slot,
                                  skerry_error *error);

/* Keeps the tile that holds a pixel. */
skerry_status sk_keep_pixels(sk_editing *editing, sk_level *level, size_t x, size_t y);

/* Takes the level, which may be NULL, even if it fails. The slot may be one past the last. */
skerry_status sk_replace_level(sk_editing *editing, size_t slot, sk_level *level);

/* Takes the text, which is from malloc or NULL, even if it fails. */
skerry_status sk_replace_setup(sk_editing *editing, sk_level *level, char *setup);

/* Gives a material its new name in every level's setup. */
skerry_status sk_rename_in_setups(sk_editing *editing, const char *old_name, const char *name);

#endif
