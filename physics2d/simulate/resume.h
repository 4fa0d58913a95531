#ifndef SK_SIMULATE_RESUME_H
#define SK_SIMULATE_RESUME_H

#include <skerry/simulate.h>

/* Restores a scene, with the script's settings, materials and reactions. Free it even after a
 * failure. */
skerry_status sk_scene_resume(const skerry_state *state, const skerry_script *script,
                              const skerry_job *job, skerry_scene **scene, skerry_error *error);

#endif
