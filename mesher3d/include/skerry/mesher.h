/* Grids to meshes.
 *
 * Each solid is closed, 2-manifold and wound outward, with no zero-area triangle, no two
 * vertices in one place and no self-intersection, whatever the samples and in the 32-bit floats
 * that are handed out. Only blocks need not be manifold: voxels that touch along an edge or at a
 * corner stay so, unless they are grown. */
#ifndef SKERRY_MESHER_H
#define SKERRY_MESHER_H

#include <skerry/heightmap.h>
#include <skerry/mesh.h>
#include <skerry/method.h>
#include <skerry/target.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SKERRY_MAX_LEVELS 256
#define SKERRY_MAX_TEXTURE 16384

typedef enum skerry_inside { SKERRY_INSIDE_ABOVE, SKERRY_INSIDE_BELOW } skerry_inside;

typedef enum skerry_up {
    SKERRY_UP_AUTO,
    SKERRY_UP_Y, /* Writes (x, z, -y). The default for OBJ and GLB, but of volumes. */
    SKERRY_UP_Z  /* Writes the frame as it is. The default otherwise. */
} skerry_up;

/* What of the mesh lies at zero. */
typedef enum skerry_pivot {
    SKERRY_PIVOT_AUTO,   /* The grid's own zero. */
    SKERRY_PIVOT_CORNER, /* The least corner of the box round it. */
    SKERRY_PIVOT_CENTER, /* That box's middle. */
    SKERRY_PIVOT_BOTTOM  /* The middle of its underside. */
} skerry_pivot;

/* What a heightmap's water is made as. */
typedef enum skerry_water {
    SKERRY_WATER_AUTO,  /* Solid in a 3MF and for a printer, else a sheet. */
    SKERRY_WATER_SHEET, /* Its surface, with rivers. */
    /* The sea and each lake fill their beds, whose triangles they share with the rock. It holds the
     * whole mesh in memory. STL and PLY put it in a second file, with _water added to the stem. */
    SKERRY_WATER_SOLID
} skerry_water;

typedef enum skerry_choice { SKERRY_AUTO, SKERRY_YES, SKERRY_NO } skerry_choice;

/* Start from skerry_mesh_defaults: later versions add members. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): new members can only go last. */
typedef struct skerry_mesh_options {
    skerry_method method;
    const double *levels; /* One object for each. With none, a level is chosen from the samples. */
    size_t level_count;
    skerry_inside inside;
    bool open;         /* Leave the surface uncapped where it meets the grid's edge. */
    skerry_box region; /* Only the cells among these samples. A size of 0 means the whole axis. */
    skerry_up up;
    double fit;            /* If not 0, the length that the longer horizontal side is scaled to. */
    skerry_choice normals; /* By default on, except in STL and PLY. */
    const char *only;      /* If not NULL, the name of the one object to make. */

    /* For heightmaps: a solid "rock" and, with a sea level, "water". STL and PLY get the
     * rock alone, unless `water` is solid. A region's ranges are columns and rows. */
    skerry_terrain_options terrain;
    double exaggerate; /* If not 0, what heights are multiplied by. */
    double relief;     /* If not 0, the output's, from the lowest sample to the highest. */
    double base;      /* If not 0, how far the base lies under the lowest point, in output units. */
    double min_depth; /* Of seabed samples, in height units. Negative: 1/500 of the relief. */
    bool no_uvs;      /* Leave out texture coordinates. */

    /* These two need a closed surface, and hold the whole mesh in memory. */
    bool largest;       /* Keep only the part of each solid that encloses the most. */
    bool fill_cavities; /* Drop sealed cavities, and all that is in them. */

    bool sharp; /* Fit DUAL's vertices to edges and corners. With AUTO, it chooses DUAL. */

    /* For voxel models: an object, "voxels", with a material for each colour. In a GLB, or for a
     * target that draws, what lets light through is a second solid, "glass". */
    double voxel_size; /* If not 0, in output units. */
    skerry_pivot pivot;

    /* Either simplifies, which holds the whole mesh in memory. Parts, holes, open borders and the
     * lines between materials stay, and so does the shore, at the sea level. */
    double max_error; /* If not 0, how far the surface may move, in output units. */
    /* If not 0, of all objects together. It fails if they cannot be so few. */
    size_t max_triangles;

    /* Rounds of smoothing, for volumes and voxel models. It does not shrink, moves no vertex more
     * than a cell, comes before simplifying, and holds the whole mesh in memory. With AUTO, a voxel
     * model is meshed by TET6. */
    size_t smooth;

    /* For volumes, in place of `levels`: the solid is where the samples are above the first and not
     * above the second. */
    bool has_between;
    double between[2];
    /* If not 0, a volume is first blurred by a Gaussian of this deviation, in cells. */
    double blur;
    /* If not 0, drops the parts and cavities that enclose less, in the units of the grid's frame.
     * It needs a closed surface, and holds the whole mesh in memory. */
    double min_volume;

    /* If not 0, BLOCKS grows each voxel on all sides by this share of its side, to the nearest
     * hundredth. Voxels that touch along an edge or at a corner then fuse, so the solid is
     * manifold. */
    double grow;

    /* If not NULL, the samples are labels, 0 being the background, and each becomes an object. It
     * is "all", or values and segments' names between commas, as "1,2,40"; "1@2" is the value 1 in
     * the second layer alone. Of a voxel model, the
     * labels are the colours' places in the palette. */
    const char *labels;

    /* Chooses the up axis, the size, the pivot, the textures and the simplifying that suit that
     * program and the kind of grid, wherever the other options say nothing. */
    skerry_target target;
    double map_scale; /* If not 0, the mesh is a model at 1 to this, in millimetres. */
    /* If not 0, each solid comes in so many versions, NAME_LOD0 and so on, each with about a
     * quarter of the triangles of the one before. */
    size_t lods;
    /* If not 0, each solid gets a NAME-colonly, and those have at most so many triangles in all. */
    size_t collider;
    /* If not 0, an export cuts the grid into so many tiles along x, y and z, and writes each to a
     * file of its own. Counts of triangles are then of all tiles together. */
    size_t tiles[3];
    /* For exporting a .vox scene to GLB: keep its named nodes, and store each model once, however
     * often it is shown. `collider` is then for each model. */
    bool nodes;

    /* A heightmap's solids get a baked colour texture and a normal map, `texture` pixels along the
     * longer side, or none if that is 0. Without `has_texture` it is 2048 for a target that draws,
     * with `texture_from`, and for a world with cover in OBJ or GLB; else 0. A voxel model gets its
     * palette as a texture, of 256 for a target that draws. */
    bool has_texture;
    size_t texture;
    const char *texture_from; /* If not NULL, a PNG, JPEG or TIFF to drape over the ground. */

    /* If not 0, a flat heightmap gets few triangles, and no sample lies further above or below
     * them, in output units. The full mesh is never made. Each sample stays on its side of the
     * shore. It fails if that takes more than `max_triangles`. */
    double max_height_error;

    skerry_water water;
    /* If not 0, the seabed is flat, so many output units under the shore, and `relief` is the
     * land's. */
    double flat_sea;

    /* Leave out the blur, the smoothing and the dropping of parts that a world's skerry_scan has.
     */
    bool no_cleaning;

    bool no_simplify; /* A target chooses no error, and so keeps every triangle. */
} skerry_mesh_options;

typedef struct skerry_object_report {
    char *name;
    char *path;   /* The file that holds it, or NULL. */
    double level; /* NaN unless it is of a volume. */
    size_t vertices, triangles;
    /* Of a level of detail or a collider, the farthest that a vertex of the full mesh lies from it,
     * in output units; with `max_height_error`, the report's `height_error` is added. Else NaN. */
    double error;
} skerry_object_report;

/* Release it with skerry_mesh_report_free. After a failure it is zeroed, and holds nothing. */
typedef struct skerry_mesh_report {
    skerry_object_report *objects;
    size_t object_count;
    skerry_method method; /* AUTO for heights that are not sculpted. */
    skerry_bounds bounds; /* Of the coordinates as written. */
    double origin[3];     /* To be added to them. Not 0 only where floats would be too coarse. */
    double scale;         /* Output units for each unit of the grid's frame. */
    double exaggeration, relief, base; /* Of a heightmap, as they were settled. */
    bool relief_is_guessed; /* The file did not say how its heights compare with its width. */
    skerry_warnings warnings;
    skerry_timings timings;
    size_t triangles_before; /* Before simplifying; 0 if there was none. */
    double simplify_ms;      /* A part of timings.extract. */
    /* With `max_triangles`, the farthest that a vertex of the full mesh lies from the result, in
     * output units. */
    double simplify_error;
    double smooth_ms;  /* A part of timings.extract. */
    double texture_ms; /* Of unwrapping and baking: a part of timings.extract. */

    /* With `max_height_error`, given or chosen for a target, the farthest that a sample lies above
     * or below the mesh, in output units. Else NaN. */
    double height_error;

    /* Of an export: all that it writes, with materials and textures. Else 0. */
    size_t files;
    uint64_t bytes;
} skerry_mesh_report;

/* Options for a closed, unscaled mesh by the default method of the grid's kind. */
SKERRY_API skerry_mesh_options skerry_mesh_defaults(void);

/* Gives `count` materials the colours that a volume's levels get, and leaves the rest of each
 * alone. `water` is from skerry_grid_find_ct_water. It makes them skin, soft tissue or bone; with
 * NaN the colours only tell them apart. */
SKERRY_API void skerry_color_levels(const double *levels, size_t count, double water,
                                    skerry_mesh_material *materials);

/* In the four calls below, `options`, `job` and `report` may be NULL. A report is the caller's to
 * release. */

/* Writes .obj with its .mtl, .glb, .3mf, binary .stl or binary .ply, by the path's extension. STL
 * and PLY hold one object, so with several each gets a file, its name added to the path's stem. The
 * mesh streams, unless an option needs it whole. After a failure, old files are as they were. */
SKERRY_API skerry_status skerry_mesh_export(skerry_grid *grid, const char *path,
                                            const skerry_mesh_options *options,
                                            const skerry_job *job, skerry_mesh_report *report,
                                            skerry_error *error);

/* Gives the report that exporting to such a path would, but for the files' names. It makes the
 * whole mesh, and writes nothing. */
SKERRY_API skerry_status skerry_mesh_measure(skerry_grid *grid, const char *path,
                                             const skerry_mesh_options *options,
                                             const skerry_job *job, skerry_mesh_report *report,
                                             skerry_error *error);

/* Makes the mesh in memory. Free it with skerry_mesh_free; after a failure it is NULL. */
SKERRY_API skerry_status skerry_mesh_build(skerry_grid *grid, const skerry_mesh_options *options,
                                           const skerry_job *job, skerry_mesh **mesh,
                                           skerry_mesh_report *report, skerry_error *error);

/* Hands the mesh to a sink, block by block, on the calling thread. Memory stays that of a few
 * blocks, unless an option needs the mesh whole. */
SKERRY_API skerry_status skerry_mesh_stream(skerry_grid *grid, const skerry_mesh_options *options,
                                            const skerry_job *job, const skerry_mesh_sink *sink,
                                            skerry_mesh_report *report, skerry_error *error);

/* Releases what the report holds, and zeroes it. Accepts NULL. */
SKERRY_API void skerry_mesh_report_free(skerry_mesh_report *report);

#ifdef __cplusplus
}
#endif
#endif
