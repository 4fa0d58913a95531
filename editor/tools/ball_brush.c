/* The library's tools in the rock, as a ball that is swept from point to point. */
#include "tools/tool.h"

#include <math.h>

/* A ball that jumps further than this many radii has left one surface for another behind it. */
static const double LONGEST_LEAP = 12;

/* On a planet, a length of the flat map is as many rows of the globe. */
static double length_in_edit(const EdDocument *d, double length)
{
    if (!d->info.settings.planet)
        return length;
    return length / document_cell(d, 1) * G_PI * d->info.radius / (double)d->layout.dims[1];
}

/* Between two points of an edit, in the unit of its radius. */
static double distance_between(const EdDocument *d, const double a[3], const double b[3])
{
    double way[] = {a[0] - b[0], a[1] - b[1], (a[2] - b[2]) * d->info.stretch}, degree = G_PI / 180;
    if (d->info.settings.planet) {
        way[0] = 2 * sin(way[0] * degree / 2) * d->info.radius *
                 sqrt(fabs(cos(a[1] * degree) * cos(b[1] * degree)));
        way[1] = 2 * sin(way[1] * degree / 2) * d->info.radius;
    }
    return hypot(hypot(way[0], way[1]), way[2]);
}

static void move(stroke *s, const double point[3])
{
    const EdDocument *d = s->document;
    double line[6];
    skerry_world_place_on_globe(d->world, point, line);
    skerry_world_place_on_globe(d->world, s->last, line + 3);
    double length = distance_between(d, line, line + 3), radius = length_in_edit(d, s->radius);
    if (!s->is_begun)
        document_end_step(s->document);
    else if (length < DAB_SPACING * radius)
        return;
    memcpy(s->last, point, sizeof s->last);
    skerry_edit edit = skerry_edit_defaults(stroke_library_tool(s));
    edit.points = line;
    edit.point_count = s->is_begun && length < LONGEST_LEAP * radius ? 2 : 1;
    edit.radius = radius;
    /* The opposite of painting is to paint plain ground. */
    if (!d->is_volume && !(s->inverts && edit.tool == SKERRY_TOOL_PAINT))
        edit.material = s->material;
    document_edit(s->document, &edit);
}

const tool_interface ball_brush = {library_tool_suits, move, NULL, NULL};
