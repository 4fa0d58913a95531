/* What a file says of its labels: their names and colours and, where they overlap, their layers. */
#ifndef SK_DATA_SEGMENTATION_H
#define SK_DATA_SEGMENTATION_H

#include "data/field/window.h"

enum { SK_MOST_LAYERS = 4096, SK_LONGEST_SEGMENT_NAME = 120 };

/* From calloc. */
typedef struct sk_segmentation {
    SK_ARRAY(skerry_segment) segments; /* It owns their names. */
    size_t layer_count;                /* 0 unless there are several. */
    sk_field **layers;

    /* The layers share these, so a file is read once if each is asked for the same box in turn. */
    sk_field *interleaved; /* NULL in a copy. */
    sk_window window;
} sk_segmentation;

/* With no segments, and so many layers that are NULL. NULL when memory runs out. */
sk_segmentation *sk_segmentation_create(size_t layer_count);

/* Copies the name. Returns false when memory runs out. */
bool sk_add_segment(sk_segmentation *segmentation, skerry_segment segment);

/* A copy whose layers are in memory. Free it even after a failure. */
skerry_status sk_segmentation_copy(sk_segmentation *source, const skerry_job *job,
                                   sk_segmentation **copy, skerry_error *error);

/* Brings the layers into memory. */
skerry_status sk_load_layers(sk_segmentation *segmentation, const skerry_job *job,
                             skerry_error *error);

/* The colour of a label whose file gives it none. */
void sk_color_label(int64_t label, size_t layer, float color[3]);

/* Takes over *field, in whose rows each sample's `count` layers follow each other. In its place it
 * puts a field of each sample's first label that is not 0, which needs the segmentation. */
skerry_status sk_split_layers(sk_segmentation *segmentation, size_t count, sk_field **field,
                              skerry_error *error);

/* Before work that reads one layer after another: decodes the file once, unless it is too large. */
skerry_status sk_cache_layers(sk_segmentation *segmentation, const skerry_job *job,
                              skerry_error *error);

/* Accepts NULL. */
void sk_segmentation_free(sk_segmentation *segmentation);

#endif
