/* The sink that fills in a report's objects and bounds, and hands everything on to another. */
#ifndef SK_MESHER_COUNTING_SINK_H
#define SK_MESHER_COUNTING_SINK_H

#include <skerry/mesher.h>

typedef struct sk_counter {
    const skerry_mesh_sink *inner;
    skerry_mesh_report *report;
} sk_counter;

/* The counter must outlive the sink. */
skerry_mesh_sink sk_counting_sink(sk_counter *counter);

/* A caller's sink always gets an error value, `filled`, but need not write a message in it. */
skerry_status sk_pass_on_from_sink(skerry_status status, const skerry_error *filled,
                                   skerry_error *error);

#endif
