/* The steps on a whole mesh, as the pipeline takes them. Each changes or replaces the mesh, and
 * keeps the report true to it. */
#ifndef SK_MESHER_STEPS_H
#define SK_MESHER_STEPS_H

#include "mesher/pipeline.h"

/* Runs the source into a mesh in memory. Free that even after a failure. */
skerry_status sk_build_unchanged(sk_pipeline *pipeline, skerry_mesh **mesh, skerry_error *error);

/* The two halves of a run through memory: up to where tiles are cut, and on to the sink. */
skerry_status sk_pipeline_shape(sk_pipeline *pipeline, skerry_mesh **mesh, skerry_error *error);
skerry_status sk_pipeline_deliver(sk_pipeline *pipeline, skerry_mesh **mesh,
                                  const skerry_mesh_sink *sink, skerry_error *error);

/* Gives the report these objects in place of its own, with nothing counted yet. Returns false when
 * memory runs out. */
bool sk_report_objects(skerry_mesh_report *report, const skerry_mesh_object *objects, size_t count);

/* Brings the report's counts and bounds up to date. It must have the mesh's objects. */
void sk_recount(skerry_mesh_report *report, const skerry_mesh *mesh);

/* Adds the work on a tile or a model to that on the whole: its times, errors and warnings. */
void sk_add_to_report(skerry_mesh_report *whole, const skerry_mesh_report *own);

/* Dropping parts and smoothing, which change the box round the mesh. */
bool sk_reshapes(const skerry_mesh_options *options);
skerry_status sk_reshape(sk_pipeline *pipeline, skerry_mesh **mesh, skerry_error *error);

/* Makes the mesh and its report again, as far as sk_reshape takes them. */
skerry_status sk_mesh_again(sk_pipeline *pipeline, skerry_mesh **mesh, skerry_error *error);

/* It comes before simplifying, which then changes the rock and the water alike. */
skerry_status sk_make_water_solid(sk_pipeline *pipeline, skerry_mesh **mesh, skerry_error *error);

skerry_status sk_make_simpler(sk_pipeline *pipeline, skerry_mesh **mesh, skerry_error *error);

/* Whether the mesh is open, and its borders are simplified with it. Its tiles are then cut from one
 * mesh. Otherwise a border keeps every vertex, so that it meets that of any other region. */
bool sk_simplifies_borders(const sk_pipeline *pipeline);

enum { SK_USUAL_TEXTURE = 2048 };

/* Checks the options for textures, gives `texture` its default, and opens the picture to drape. */
skerry_status sk_settle_texture(sk_pipeline *pipeline, skerry_error *error);
bool sk_is_textured(const skerry_mesh_options *options);
bool sk_allows_normal_maps(const skerry_mesh_options *options);
skerry_status sk_add_textures(sk_pipeline *pipeline, skerry_mesh **mesh, skerry_error *error);

#endif
