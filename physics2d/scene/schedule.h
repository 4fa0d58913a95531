/* The order of a script's events, and the mistakes that show only in the whole of it. */
#ifndef SK_SCENE_SCHEDULE_H
#define SK_SCENE_SCHEDULE_H

#include "support/error.h"
#include "support/memory.h"

#include <skerry/simulate.h>

/* The events that will happen, in order. Starts zeroed; free the items even after a failure. */
typedef SK_ARRAY(const skerry_event *) sk_schedule;

skerry_status sk_schedule_script(const skerry_script *script, const skerry_scene *scene,
                                 sk_schedule *schedule, skerry_error *error);

#endif
