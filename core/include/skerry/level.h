/* Levels: bitmaps of materials. Pixel (x, y) fills the unit square from (x, y), and y runs down.
 *
 * Open a PNG with skerry_open_options.as_level. The grid's samples are bytes that index its
 * materials. */
#ifndef SKERRY_LEVEL_H
#define SKERRY_LEVEL_H

#include <skerry/grid.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SKERRY_MAX_MATERIALS 256
#define SKERRY_MAX_LEVEL_SIDE 32768

/* Every level has these two materials first. */
enum { SKERRY_AIR, SKERRY_ROCK };

/* A material that flows is loose matter, and is not solid. */
typedef enum skerry_flow { SKERRY_FLOW_NONE, SKERRY_FLOW_POWDER, SKERRY_FLOW_LIQUID } skerry_flow;

typedef struct skerry_material {
    char name[64];
    double friction;
    double density;   /* In kg/m². */
    uint8_t color[3]; /* sRGB. */
    bool solid;
    bool anchor; /* It holds up the part that it is in. */
    bool indestructible;
    bool glows; /* It is drawn as if it gave light. */
    skerry_flow flow;
    double viscosity; /* Of loose matter: from 0, as water, to 1, which creeps. */
} skerry_material;

/* Rock, or with `solid` false, air. */
SKERRY_API skerry_material skerry_material_defaults(bool solid);

/* The materials that a world's edits know by name: soil, grass, sand and so on. A material with
 * an empty name ends the list, which is static. */
SKERRY_API const skerry_material *skerry_stock_materials(void);

/* The loose materials that scripts and edits know by name: water, oil, lava and loose_sand. A
 * material with an empty name ends the list, which is static. */
SKERRY_API const skerry_material *skerry_loose_materials(void);

/* What a level is made of. It owns nothing. */
typedef struct skerry_level_contents {
    const char *name; /* May be NULL. */
    size_t width, height;
    const uint8_t *materials;     /* A byte for each pixel, row after row. NULL: air. */
    const uint8_t *colors;        /* Three for each. NULL: those of the materials. */
    const skerry_material *table; /* NULL: air and rock. */
    size_t table_size;
    /* Its physics settings and what is placed in it, as text: see skerry_setup_parse. May be NULL.
     */
    const char *setup;
} skerry_level_contents;

/* Makes a level from a copy of the contents. Free it with skerry_grid_free. */
SKERRY_API skerry_status skerry_level_create(const skerry_level_contents *contents,
                                             skerry_grid **level, skerry_error *error);

/* Lends what a level is made of. A grid that is no level gives zeroes. */
SKERRY_API skerry_level_contents skerry_level_get_contents(const skerry_grid *level);

/* Draws a box of pixels into `rgba`, four bytes each. The contents must have materials and a table.
 * Air is transparent, and other materials that are not solid are half transparent. */
SKERRY_API void skerry_level_draw(const skerry_level_contents *contents, const skerry_box *box,
                                  uint8_t *rgba);

/* Whether the level was read from a PNG that is not opaque everywhere. */
SKERRY_API bool skerry_level_had_transparency(const skerry_grid *level);

/* A level's materials, which belong to the grid. Other grids have none. */
SKERRY_API const skerry_material *skerry_grid_get_materials(const skerry_grid *grid, size_t *count);

/* Writes a level's materials, but for air and rock, as the file that skerry_open_options.materials
 * takes. */
SKERRY_API skerry_status skerry_grid_write_materials(const skerry_grid *grid, const char *path,
                                                     skerry_error *error);

/* How many of a level's pixels are solid. */
SKERRY_API size_t skerry_grid_count_solid(const skerry_grid *grid);

#ifdef __cplusplus
}
#endif
#endif
