/* What suits each program that a mesh may go to, and how large things really are. */
#ifndef SK_MESHER_TARGETS_H
#define SK_MESHER_TARGETS_H

#include "mesher/pipeline.h"

/* Settles the scale that `map_scale` or the target asks for, and fills in the options that the
 * caller left open. They must be in range. */
skerry_status sk_aim_at_target(sk_pipeline *pipeline, skerry_error *error);

/* Takes the slow steps out of a pipeline that is started. */
skerry_status sk_aim_at_sketch(sk_pipeline *pipeline, skerry_error *error);

#endif
