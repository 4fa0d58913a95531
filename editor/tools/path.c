/* Each click adds a point, and a second one on the last point lays the path. A path that is drawn
 * in one drag is laid when the button is released. */
#include "tools/path.h"

#include "tools/materials.h"

#include <math.h>

/* In radii, between the points of a drag. The grade is even from each to the next. */
static const double POINT_SPACING = 4;

/* A hand is no steadier than this share of the map, however narrow the path. */
static const double TREMBLE = 1.0 / 250;

const double *path_point(const EdToolbox *toolbox, guint index)
{
    return &g_array_index(toolbox->path, double, 3 * (size_t)index);
}

static void keep_points(EdToolbox *toolbox, guint count)
{
    g_array_set_size(toolbox->path, count);
    g_signal_emit_by_name(toolbox, "changed");
}

void path_discard(EdToolbox *toolbox)
{
    keep_points(toolbox, 0);
}

void path_take_back(EdToolbox *toolbox)
{
    keep_points(toolbox, MAX(toolbox->path->len, 1) - 1);
}

void path_lay(EdToolbox *toolbox)
{
    if (toolbox->path->len < 2)
        return;
    skerry_material material = materials_get_chosen(toolbox);
    skerry_edit edit = skerry_edit_defaults(SKERRY_TOOL_PATH);
    edit.points = path_point(toolbox, 0);
    edit.point_count = toolbox->path->len;
    edit.radius = toolbox_get_radius(toolbox);
    edit.material = *material.name ? material.name : NULL;
    document_edit_alone(toolbox->document, &edit);
    path_discard(toolbox);
}

/* Unless it lies within so many radii of the last. Returns whether it did. */
static bool add_point(const stroke *s, const double point[3], double radii)
{
    EdToolbox *toolbox = s->toolbox;
    double added[] = {point[0], point[1], point[2]};
    if (toolbox->path->len) {
        const double *last = path_point(toolbox, toolbox->path->len - 1);
        double way[2], least = TREMBLE * document_breadth(s->document);
        stroke_way(s->document, last, point, way);
        if (hypot(way[0], way[1]) < fmax(radii * s->radius, least))
            return false;
        added[0] = last[0] + way[0];
    }
    g_array_append_vals(toolbox->path, added, 1);
    g_signal_emit_by_name(toolbox, "changed");
    return true;
}

/* The stroke counts the points that it adds. */
static void move(stroke *s, const double point[3])
{
    memcpy(s->last, point, sizeof s->last);
    s->count += add_point(s, point, s->is_begun ? POINT_SPACING : 1);
}

static void end(stroke *s)
{
    s->count += add_point(s, s->last, 1);
    if (s->count == 0 || s->count == s->toolbox->path->len)
        path_lay(s->toolbox);
}

const tool_interface path_placer = {library_tool_suits, move, NULL, end};
