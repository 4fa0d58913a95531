/* Add, Remove, Paint and Pick, on a voxel model. */
#include "tools/tool.h"

#include <math.h>

/* Between two moves of the pointer, the model is tried with rays so many voxels apart. */
static const double RAY_SPACING = 0.25;
enum { MOST_RAYS = 2048 };

/* Cells that lie side by side are gathered into one edit. */
typedef struct trail {
    stroke *stroke;
    skerry_tool tool;
    GArray *points;
} trail;

static bool suits(const tool *self, const EdDocument *d)
{
    (void)self;
    return d->is_voxels;
}

static void apply(trail *t)
{
    const stroke *s = t->stroke;
    g_autofree char *color = palette_spell(s->pen->palette);
    skerry_edit edit = skerry_edit_defaults(t->tool);
    edit.points = (const double *)(void *)t->points->data;
    edit.point_count = t->points->len;
    edit.radius = s->radius;
    edit.color = t->tool == SKERRY_TOOL_DIG ? NULL : color;
    if (edit.point_count && s->document->is_stroking)
        document_edit(s->document, &edit);
    g_array_set_size(t->points, 0);
}

static void add_cell(trail *t, const int32_t cell[3])
{
    EdVoxelPen *pen = t->stroke->pen;
    int32_t reach = (int32_t)ceil(t->stroke->radius);
    voxel_box reached = {{cell[0] - reach, cell[1] - reach, cell[2] - reach},
                         {cell[0] + reach, cell[1] + reach, cell[2] + reach}};
    if (t->tool == SKERRY_TOOL_DIG && pen->memory)
        remember_voxels(pen->memory, pen->document, &reached);
    double centre[3];
    centre_of_brush(cell, t->stroke->radius, centre);
    g_array_append_vals(t->points, centre, 1);
    memcpy(pen->last_cell, cell, sizeof pen->last_cell);
    pen->has_last_cell = true;
}

/* From the last cell, in steps across faces, so that what is added hangs together. */
static void add_line(trail *t, const int32_t to[3])
{
    int32_t at[3], lengths[3], steps[3] = {0};
    memcpy(at, t->stroke->pen->last_cell, sizeof at);
    for (int axis = 0; axis < 3; axis++)
        lengths[axis] = abs(to[axis] - at[axis]);
    add_cell(t, at);
    while (memcmp(at, to, sizeof at) != 0) {
        int next = 0;
        for (int axis = 1; axis < 3; axis++)
            if (!lengths[next] ||
                (steps[axis] + 0.5) * lengths[next] < (steps[next] + 0.5) * lengths[axis])
                next = axis;
        steps[next]++;
        at[next] += to[next] > at[next] ? 1 : -1;
        add_cell(t, at);
    }
}

static int32_t cells_apart(const int32_t one[3], const int32_t other[3])
{
    return MAX(MAX(abs(one[0] - other[0]), abs(one[1] - other[1])), abs(one[2] - other[2]));
}

static void follow_ray(trail *t, const skerry_ray *ray)
{
    stroke *s = t->stroke;
    EdVoxelPen *pen = s->pen;
    bool adds = t->tool == SKERRY_TOOL_FILL;
    voxel_face face;
    if (!voxel_pen_cast(pen, ray, &face) || !(adds || face.color))
        return;
    int32_t cell[3];
    cell_at_face(&face, adds, cell);
    int32_t apart = cells_apart(cell, pen->last_cell);
    if (s->has_moved && !apart)
        return;
    if (s->has_moved ? adds : s->smooths && pen->has_last_cell) {
        add_line(t, cell);
    } else {
        if (apart > 1)
            apply(t);
        add_cell(t, cell);
    }
    s->has_moved = true;
    if (adds && !pen->has_plane)
        pen->plane = face;
    pen->has_plane = adds;
}

/* It goes by how far apart the two are at the far side of the model. */
static int count_rays(const voxel_box *box, const skerry_ray *from, const skerry_ray *to)
{
    double farthest[3], shift[3];
    for (int axis = 0; axis < 3; axis++)
        farthest[axis] =
            fmax(fabs(box->low[axis] - to->from[axis]), fabs(box->high[axis] + 1 - to->from[axis]));
    double depth = length_of(farthest), old = depth / length_of(from->way),
           now = depth / length_of(to->way);
    for (int axis = 0; axis < 3; axis++)
        shift[axis] =
            to->from[axis] + now * to->way[axis] - from->from[axis] - old * from->way[axis];
    return (int)fmax(fmin(ceil(length_of(shift) / RAY_SPACING), MOST_RAYS), 1);
}

static void pick_color(stroke *s, const double point[3])
{
    (void)point;
    if (s->pen->has_target && s->pen->target.color)
        palette_take_place(s->pen->palette, s->pen->target.color);
}

/* A stroke stays what it began as, whatever Ctrl does later. */
static void move(stroke *s, const double point[3])
{
    EdVoxelPen *pen = s->pen;
    if (!s->is_begun) {
        document_end_step(s->document);
        pen->last_ray = pen->ray;
        pen->is_inverted = s->inverts;
    }
    s->inverts = pen->is_inverted;
    if (s->inverts && s->tool->action == SKERRY_TOOL_PAINT) {
        pick_color(s, point);
        return;
    }
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(double[3]));
    trail t = {s, stroke_library_tool(s), points};
    const skerry_ray from = pen->last_ray, to = pen->last_ray = pen->ray;
    int count = count_rays(&pen->box, &from, &to);
    /* An edit that is refused ends the stroke. */
    for (int i = 1; i <= count && s->document->is_stroking; i++) {
        skerry_ray between = to;
        double left = (double)(count - i) / count;
        for (int axis = 0; axis < 3; axis++) {
            between.from[axis] += left * (from.from[axis] - to.from[axis]);
            between.way[axis] += left * (from.way[axis] - to.way[axis]);
        }
        follow_ray(&t, &between);
    }
    apply(&t);
}

const tool_interface voxel_brush = {.suits = suits, .move = move},
                     color_picker = {.suits = suits, .move = pick_color};
