/* Judging a mesh as other programs would see it: by positions alone, whatever its indices say. */
#ifndef SKERRY_CHECK_H
#define SKERRY_CHECK_H

#include <skerry/mesh.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SKERRY_LISTED_INTERSECTIONS 5

typedef struct skerry_verdict {
    char *name; /* NULL in the verdict on the whole. */

    bool closed;   /* No edge has an odd number of faces. */
    bool manifold; /* No edge has more than two faces, and each vertex's faces make one fan. */
    bool oriented; /* Faces that share an edge run along it in opposite directions. */
    bool outward;  /* Closed and oriented; every part faces out, except cavities in other parts. */
    bool passed;

    size_t vertices; /* Distinct positions. */
    size_t triangles, components;
    size_t open_edges, nonmanifold_edges, nonmanifold_vertices, misoriented_edges;
    size_t inverted_components, zero_area_triangles;
    double volume, area;
    double min[3], max[3];

    /* Pairs of an object's triangles that have more in common than shared corners and edges, by
     * exact arithmetic. Objects are not compared with each other. */
    size_t self_intersections;
    double intersection_places[SKERRY_LISTED_INTERSECTIONS][3]; /* Of the first so many pairs. */

    size_t cavities; /* Shells that are hollows within a part. The other components are pieces. */
} skerry_verdict;

/* Release it with skerry_check_report_free. After a failure it is zeroed, and holds nothing. */
typedef struct skerry_check_report {
    /* An object named "water", or in a 3MF a support or a surface, is a sheet: it need not be a
     * solid, and only its vertices, triangles, components, area, bounds and self-intersections
     * count towards the whole. */
    skerry_verdict whole;
    skerry_verdict *objects;
    size_t object_count;
} skerry_check_report;

typedef struct skerry_check_options {
    bool allow_nonmanifold; /* Pass solids that touch themselves along edges or at corners. */
    bool strict;            /* Fail an object that has self-intersections. */
} skerry_check_options;

/* Options that pass only manifold solids. */
SKERRY_API skerry_check_options skerry_check_defaults(void);

/* Judges any OBJ, STL, PLY, GLB or 3MF file. A mesh that is no solid is not an error: see
 * report->whole.passed. `options` and `job` may be NULL. The report is the caller's to release. */
SKERRY_API skerry_status skerry_check_file(const char *path, const skerry_check_options *options,
                                           const skerry_job *job, skerry_check_report *report,
                                           skerry_error *error);

/* The same for a mesh in memory, in its positions without their origin. Threads may check one mesh
 * at the same time. */
SKERRY_API skerry_status skerry_check_mesh(const skerry_mesh *mesh,
                                           const skerry_check_options *options,
                                           const skerry_job *job, skerry_check_report *report,
                                           skerry_error *error);

/* Releases what the report holds, and zeroes it. Accepts NULL. */
SKERRY_API void skerry_check_report_free(skerry_check_report *report);

#ifdef __cplusplus
}
#endif
#endif
