/* Meshing a grid into files, whole or as tiles. */
#ifndef SK_MESHER_EXPORT_H
#define SK_MESHER_EXPORT_H

#include "mesher/pipeline.h"

/* Runs the pipeline to the files for that path, of which there are several with `tiles`, and
 * commits them together. With no path, it only reports. With a watcher, that gets the mesh too, and
 * the files are only counted. */
skerry_status sk_export_mesh(sk_pipeline *pipeline, const char *path,
                             const skerry_mesh_sink *watcher, skerry_error *error);

#endif
