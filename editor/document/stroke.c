#include "document/stroke.h"

#include <math.h>

/* As shares of the radius: from dab to dab, and how high the strongest one lifts the ground. */
static const double SPACING = 0.25, LIFT = 0.07;

/* On a wide, flat map that would be mountains at once, so it is also at most this share of the
 * relief. */
static const double MOST_LIFT = 0.05;

/* A ball that jumps further than this many radii has left one surface for another behind it. */
static const double LONGEST_LEAP = 12;

static double strength_of(const document *d, brush b)
{
    double relief = d->info.highest - d->info.lowest,
           lift = LIFT * b.radius / d->info.settings.exaggeration;
    if (b.tool == SKERRY_TOOL_RAISE || b.tool == SKERRY_TOOL_LOWER)
        return b.strength * (relief > 0 ? fmin(lift, fmax(MOST_LIFT * relief, lift / 50)) : lift);
    return b.strength * (b.tool == SKERRY_TOOL_SMOOTH    ? 1
                         : b.tool == SKERRY_TOOL_FLATTEN ? 0.5
                                                         : 0.2);
}

static void dab(const stroke *s, document *d, brush b, const double *points, size_t count)
{
    skerry_edit edit = skerry_edit_defaults(b.tool);
    edit.points = points;
    edit.point_count = count;
    edit.radius = b.radius;
    edit.strength = strength_of(d, b);
    edit.height = s->height;
    edit.material = b.material;
    document_edit(d, &edit);
}

void stroke_to(stroke *s, document *d, brush b, const double point[3])
{
    if (!s->is_begun) {
        *s = (stroke){true, true, {point[0], point[1], point[2]}, point[2]};
        document_end_step(d);
        dab(s, d, b, point, 1);
        return;
    }
    bool is_ball = b.tool >= SKERRY_TOOL_DIG;
    double way[] = {point[0] - s->last[0], point[1] - s->last[1],
                    is_ball ? point[2] - s->last[2] : 0};
    /* Over a planet's seam, the short way. */
    if (d->info.settings.planet)
        way[0] = remainder(way[0], (double)d->layout.dims[0] * document_cell(d, 0));
    double length = hypot(hypot(way[0], way[1]), way[2] * d->info.settings.exaggeration),
           spacing = SPACING * b.radius;
    if (length < spacing)
        return;
    s->has_moved = true;
    if (is_ball) {
        double line[] = {point[0], point[1], point[2], s->last[0], s->last[1], s->last[2]};
        memcpy(s->last, point, sizeof s->last);
        dab(s, d, b, line, length < LONGEST_LEAP * b.radius ? 2 : 1);
        return;
    }
    for (int i = 0; s->is_begun && i < (int)fmin(length / spacing, 1e4); i++) {
        s->last[0] += way[0] * spacing / length;
        s->last[1] += way[1] * spacing / length;
        dab(s, d, b, s->last, 1);
    }
}

void stroke_dwell(stroke *s, document *d, brush b)
{
    if (s->is_begun && !s->has_moved && b.tool < SKERRY_TOOL_DIG && document_is_calm(d))
        dab(s, d, b, s->last, 1);
    s->has_moved = false;
}

void stroke_end(stroke *s, document *d)
{
    bool was_begun = s->is_begun;
    s->is_begun = false;
    if (was_begun)
        document_end_step(d);
}
