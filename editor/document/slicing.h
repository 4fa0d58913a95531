/* A plane of a volume's samples, turned as a radiologist would have it. A place in a slice counts
 * in samples, to the right and down from the top left corner of its first. */
#ifndef EDITOR_DOCUMENT_SLICING_H
#define EDITOR_DOCUMENT_SLICING_H

#include <glib.h>
#include <skerry/skerry.h>

typedef enum slice_plane { AXIAL, CORONAL, SAGITTAL, SLICE_PLANES } slice_plane;

enum { ACROSS, DOWN, THROUGH };

/* Each array has a member for ACROSS, DOWN and THROUGH. */
typedef struct slicing {
    size_t axes[3], counts[3]; /* The grid's axis that runs most nearly that way. */
    bool is_reversed[3];
    double spacing[3];
    const char *sides[2][2]; /* What lies left and right, and above and below. May be empty. */
    skerry_frame frame;
} slicing;

slicing slicing_of(const skerry_layout *layout, skerry_space space, slice_plane plane);

/* The sample at a column and a row of a slice. */
void slicing_find_sample(const slicing *s, const size_t place[3], size_t index[3]);

/* Round the slice, in the frame. */
void slicing_find_corners(const slicing *s, size_t slice, double corners[4][3]);

typedef struct slice_line {
    float from[2], to[2];
} slice_line;

/* Appends the slice_lines in which an object of the volume's mesh meets a slice. */
void slicing_cut(const slicing *s, size_t slice, const skerry_mesh *mesh, size_t object,
                 GArray *lines);

#endif
