/* Collision shapes of pixel terrain, chunk by chunk, and the files that engines load them from.
 *
 * Points are pixels of the whole level, with y down. Polygons and outer outlines have a positive
 * shoelace area in those coordinates, holes a negative one. Box2D accepts every shape. */
#ifndef SKERRY_COLLISION_H
#define SKERRY_COLLISION_H

#include <skerry/format.h>
#include <skerry/options.h>
#include <skerry/pixels.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum skerry_shape_kind {
    SKERRY_POLYGONS,  /* Each chunk alone, in strictly convex pieces of at most 8 points. */
    SKERRY_TRIANGLES, /* The same, in triangles. */
    SKERRY_CHAINS     /* The boundary between solid and air; nothing lies on an inner seam. */
} skerry_shape_kind;

/* Start from skerry_shape_defaults: later versions add members. */
typedef struct skerry_shape_options {
    skerry_shape_kind shape;
    double tolerance;        /* In pixels. 0 follows their edges exactly. */
    double pixels_per_meter; /* Below 100. */
    size_t max_contours;     /* Budgets for each chunk: of outlines, */
    size_t max_vertices;     /* and of the points of its finished shapes. */
    bool by_material;        /* No polygon, and no edge of a chain, spans two materials. */
} skerry_shape_options;

typedef struct skerry_shape {
    const float *points; /* x, y of each. The first is not repeated. */
    size_t point_count;
    bool loop;                  /* False only for an open chain, which ends where another begins. */
    float previous[2], next[2]; /* Its ghost vertices: the points before and after it. */
    /* By material: for each point, the material of the edge that starts there, as a place in
     * skerry_collision_get_materials. A polygon's are all the same. Otherwise NULL. */
    const uint8_t *materials;
} skerry_shape;

typedef struct skerry_chunk_shapes {
    const skerry_shape *shapes;
    size_t shape_count;
    /* The terrain's, when they were last rebuilt or a neighbour last moved a ghost vertex. */
    uint64_t revision;
} skerry_chunk_shapes;

typedef struct skerry_collision_info {
    skerry_pixels_state level; /* As it was when the shapes were made. From a file, revision 0. */
    skerry_shape_kind shape;
    double pixels_per_meter;
    size_t chunks, shapes, vertices; /* The first counts those that have shapes. */
} skerry_collision_info;

/* Any number of threads may read one, but an update needs it alone. */
typedef struct skerry_collision skerry_collision;

/* Polygons that stray by up to a pixel, at 32 pixels a metre, with no budgets. */
SKERRY_API skerry_shape_options skerry_shape_defaults(void);

/* Makes every chunk's shapes. A chunk past a budget gives SKERRY_ERROR_LIMIT, and is named.
 * `options` and `job` may be NULL. Free the result with skerry_collision_free. */
SKERRY_API skerry_status skerry_collision_build(const skerry_pixels *pixels,
                                                const skerry_shape_options *options,
                                                const skerry_job *job, skerry_collision **collision,
                                                skerry_error *error);

/* Rebuilds the chunks that changes to the same terrain have touched, in memory that it keeps for
 * that. `rebuilt`, which may be NULL, gets their number. After a failure the old shapes stand. */
SKERRY_API skerry_status skerry_collision_update(skerry_collision *collision,
                                                 const skerry_pixels *pixels, const skerry_job *job,
                                                 size_t *rebuilt, skerry_error *error);

/* Frees the collision and its shapes. Accepts NULL. */
SKERRY_API void skerry_collision_free(skerry_collision *collision);

/* Counts the shapes and their vertices, which takes a look at every chunk. */
SKERRY_API skerry_collision_info skerry_collision_get_info(const skerry_collision *collision);

/* The shapes belong to the collision, and last until their chunk is rebuilt. A chunk that is not
 * there has none. */
SKERRY_API skerry_chunk_shapes skerry_collision_get_chunk(const skerry_collision *collision, int x,
                                                          int y);

/* The terrain's table of materials, which lasts until the next update. It is NULL, with a count of
 * 0, unless the shapes are by material. From a file they have no colours of their own. */
SKERRY_API const skerry_material *skerry_collision_get_materials(const skerry_collision *collision,
                                                                 size_t *count);

/* The formats that a path's extension picks among. The list is static, and ends with NULL. */
SKERRY_API const skerry_format *const *skerry_collision_formats(void);

typedef enum skerry_collision_format {
    SKERRY_FORMAT_BY_EXTENSION,  /* One of skerry_collision_formats. */
    SKERRY_FORMAT_PHYSICS_EDITOR /* The .json that Phaser loads. It has no chains. */
} skerry_collision_format;

/* Writes the shapes. `picture`, which may be NULL, is the level's PNG: Tiled's and Godot's files
 * refer to it, by its path from their own folder. `job` may be NULL. */
SKERRY_API skerry_status skerry_collision_write(const skerry_collision *collision, const char *path,
                                                skerry_collision_format format, const char *picture,
                                                const skerry_job *job, skerry_error *error);

/* Reads Skerry's own .json, and refuses one with a shape that Box2D would not accept, or
 * one of a sprite sheet. */
SKERRY_API skerry_status skerry_collision_read(const char *path, skerry_collision **collision,
                                               skerry_error *error);

/* Start from skerry_collide_defaults, whose budgets suit any bitmap. */
typedef struct skerry_collide_options {
    skerry_shape_options shapes;
    int chunk_size;
    double min_area; /* As skerry_pixels_despeckle takes it. */
    skerry_collision_format format;
    /* Unless 0, the level is a sheet of frames of this width and height, counted row after row.
     * Each gets shapes of its own, in its own coordinates. Part frames at the edges are left out.
     */
    int sprite_size[2];
} skerry_collide_options;

typedef struct skerry_collide_report {
    skerry_collision_info result; /* Of a sheet: one frame's level, and the counts of all. */
    skerry_warnings warnings;
    skerry_timings timings;
    size_t frames, sprites; /* Of a sheet: all its frames, and those that have shapes. */
    size_t spawn_points;    /* That were written. */
} skerry_collide_report;

/* Polygons in chunks of 64 pixels, with no part dropped. */
SKERRY_API skerry_collide_options skerry_collide_defaults(void);

/* The table of skerry_collide_options, with the rows of its shapes. It is static. */
SKERRY_API const skerry_option *skerry_collide_option_table(void);

/* From a level to a file, in one call. A world's level gets its picture written too, where the
 * format shows one: the path's stem and _picture.png. Tiled's maps and Godot's scenes
 * also get what its setup places, as spawn points. `options`, `job` and `report` may be NULL. */
SKERRY_API skerry_status skerry_collide_export(const skerry_grid *level, const char *path,
                                               const skerry_collide_options *options,
                                               const skerry_job *job, skerry_collide_report *report,
                                               skerry_error *error);

#ifdef __cplusplus
}
#endif
#endif
