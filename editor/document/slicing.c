#include "document/slicing.h"

#include "document/document.h"

#include <math.h>

/* In cells. The first and the last slice are cut so far within the caps that lie in them. */
static const double CAP_DEPTH = 0.1;

typedef struct direction {
    size_t axis;
    int sign;
} direction;

/* In a patient's LPS: seen from the feet, from the front and from the left. Any other volume is
 * seen as a drawing is, with y or z up. */
static const direction OF_PATIENT[SLICE_PLANES][3] = {[AXIAL] = {{0, 1}, {1, 1}, {2, 1}},
                                                      [CORONAL] = {{0, 1}, {2, -1}, {1, 1}},
                                                      [SAGITTAL] = {{1, 1}, {2, -1}, {0, 1}}},
                       OF_DRAWING[SLICE_PLANES][3] = {
                           [AXIAL] = {{0, 1}, {1, -1}, {2, 1}},
                           [CORONAL] = {{0, 1}, {2, -1}, {1, 1}},
                           [SAGITTAL] = {{1, 1}, {2, -1}, {0, 1}}};

/* The ends of each axis, from the low one. */
static const char *const PATIENT_SIDES[3][2] = {{"R", "L"}, {"A", "P"}, {"I", "S"}},
                         *const DRAWING_SIDES[3][2] = {{"", "x"}, {"", "y"}, {"", "z"}};

/* For each of x, y and z, the grid's axis that runs most nearly along it. No two get the same. */
static const size_t *match_axes(const skerry_frame *frame)
{
    static const size_t ORDERS[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                       {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const size_t *best = ORDERS[0];
    double best_fit = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(ORDERS); i++) {
        double fit = 0;
        for (size_t along = 0; along < 3; along++) {
            const double *step = frame->axes[ORDERS[i][along]];
            fit += fabs(step[along]) / length_of(step);
        }
        best = fit > best_fit ? ORDERS[i] : best;
        best_fit = fmax(fit, best_fit);
    }
    return best;
}

slicing slicing_of(const skerry_layout *layout, skerry_space space, slice_plane plane)
{
    slicing s = {.frame = layout->frame};
    const size_t *matched = match_axes(&layout->frame);
    for (size_t way = ACROSS; way <= THROUGH; way++) {
        direction wanted = (space ? OF_PATIENT : OF_DRAWING)[plane][way];
        const double *step = layout->frame.axes[s.axes[way] = matched[wanted.axis]];
        int turn = space == SKERRY_SPACE_RAS && wanted.axis < 2 ? -1 : 1;
        s.counts[way] = layout->dims[s.axes[way]];
        s.is_reversed[way] = step[wanted.axis] * wanted.sign * turn < 0;
        s.spacing[way] = length_of(step);
        for (size_t end = 0; way != THROUGH && end < 2; end++)
            s.sides[way][end] =
                (space ? PATIENT_SIDES : DRAWING_SIDES)[wanted.axis][end ^ (wanted.sign < 0)];
    }
    return s;
}

void slicing_find_sample(const slicing *s, const size_t place[3], size_t index[3])
{
    for (size_t way = ACROSS; way <= THROUGH; way++)
        index[s->axes[way]] = s->is_reversed[way] ? s->counts[way] - 1 - place[way] : place[way];
}

void slicing_find_corners(const slicing *s, size_t slice, double corners[4][3])
{
    for (size_t i = 0; i < 4; i++) {
        size_t index[3];
        slicing_find_sample(s,
                            (size_t[]){i == 1 || i == 2 ? s->counts[ACROSS] - 1 : 0,
                                       i >= 2 ? s->counts[DOWN] - 1 : 0, slice},
                            index);
        for (size_t axis = 0; axis < 3; axis++) {
            corners[i][axis] = s->frame.origin[axis];
            for (size_t along = 0; along < 3; along++)
                corners[i][axis] += (double)index[along] * s->frame.axes[along][axis];
        }
    }
}

/* From a position of a mesh to the count of samples along one way: a dot product, plus the last. */
static void find_ruler(const slicing *s, size_t way, const double origin[3], double ruler[4])
{
    const double *own = s->frame.axes[s->axes[way]], *a = s->frame.axes[(s->axes[way] + 1) % 3],
                 *b = s->frame.axes[(s->axes[way] + 2) % 3];
    double normal[] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                       a[0] * b[1] - a[1] * b[0]},
           scale = (s->is_reversed[way] ? -1 : 1) /
                   (normal[0] * own[0] + normal[1] * own[1] + normal[2] * own[2]);
    ruler[3] = s->is_reversed[way] ? (double)s->counts[way] - 1 : 0;
    for (size_t axis = 0; axis < 3; axis++) {
        ruler[axis] = scale * normal[axis];
        ruler[3] += ruler[axis] * (origin[axis] - s->frame.origin[axis]);
    }
}

static double measure(const double ruler[4], const float *position)
{
    return ruler[0] * position[0] + ruler[1] * position[1] + ruler[2] * position[2] + ruler[3];
}

void slicing_cut(const slicing *s, size_t slice, const skerry_mesh *mesh, size_t object,
                 GArray *lines)
{
    const skerry_mesh_block *block = skerry_mesh_get_block(mesh, object);
    double rulers[3][4];
    for (size_t way = ACROSS; way <= THROUGH; way++)
        find_ruler(s, way, skerry_mesh_get_object(mesh, object)->origin, rulers[way]);
    /* A little off the samples, among which many of the mesh's vertices lie. */
    rulers[THROUGH][3] -=
        CLAMP((double)slice + 1e-3, CAP_DEPTH, (double)s->counts[THROUGH] - 1 - CAP_DEPTH);
    float *depths = g_new(float, block->vertex_count + 1);
    for (size_t i = 0; i < block->vertex_count; i++)
        depths[i] = (float)measure(rulers[THROUGH], block->positions + 3 * i);
    for (size_t i = 0; i < block->triangle_count; i++) {
        const uint32_t *corners = block->triangles + 3 * i;
        slice_line line = {0};
        bool is_cut = false;
        for (size_t edge = 0; edge < 3; edge++) {
            size_t a = corners[edge], b = corners[(edge + 1) % 3];
            if ((depths[a] > 0) == (depths[b] > 0))
                continue;
            is_cut = true;
            double share = depths[a] / (depths[a] - depths[b]);
            for (size_t way = ACROSS; way <= DOWN; way++)
                (depths[a] > 0 ? line.from : line.to)[way] =
                    (float)(0.5 + (1 - share) * measure(rulers[way], block->positions + 3 * a) +
                            share * measure(rulers[way], block->positions + 3 * b));
        }
        if (is_cut)
            g_array_append_val(lines, line);
    }
    g_free(depths);
}
