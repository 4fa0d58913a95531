#include "tools/trace.h"

#include <math.h>

/* In pixels. The way is looked along in steps of the first, which are halved down to the second. */
static const double COARSEST = 6, FINEST = 0.5;

/* The longest hidden way that a stroke is carried over: in radii or, where there is ground to
 * follow, as a share of the map. So a line stays whole behind a knoll, but does not run on from a
 * ridge to the far shore. */
static const double LONGEST_LEAP = 6, LONGEST_DETOUR = 0.125;

typedef struct sighting {
    double place[2], point[3];
    bool is_on_world;
} sighting;

typedef struct tracer {
    const pointer_way *way;
    stroke stroke;     /* With the radius of this moment. */
    GArray *sightings; /* One that is not on the world lifts the brush. */
} tracer;

static sighting sight(const tracer *t, const double from[2], const double to[2], double share)
{
    sighting s = {
        .place = {from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])}};
    s.is_on_world = t->way->pick(t->way->view, s.place[0], s.place[1], s.point);
    return s;
}

/* NaN beside a missing sample. */
static double ground_under(const EdDocument *d, const double point[2])
{
    double height = NAN;
    skerry_grid_height_at(skerry_world_get_grid(d->world), point[0], point[1], &height, NULL);
    return height;
}

/* The points between two, as far over or under the ground as those are. */
static void follow_ground(tracer *t, const double from[3], const double to[3], double length)
{
    const EdDocument *d = t->stroke.document;
    double start = from[2] - ground_under(d, from), end = to[2] - ground_under(d, to);
    double way[2];
    stroke_way(d, from, to, way);
    int steps = (int)ceil(length / t->stroke.radius);
    for (int i = 1; i < steps; i++) {
        double share = (double)i / steps;
        sighting s = {.point = {from[0] + share * way[0], from[1] + share * way[1]},
                      .is_on_world = true};
        s.point[2] = ground_under(d, s.point) + start + share * (end - start);
        if (!isnan(s.point[2]))
            g_array_append_val(t->sightings, s);
    }
}

/* Two points lie side by side on the canvas, but not in the world. */
static void cross_skyline(tracer *t, const double from[3], const double to[3], double length)
{
    const EdDocument *d = t->stroke.document;
    bool has_ground = !d->is_volume;
    if (length > fmax(LONGEST_LEAP * t->stroke.radius,
                      has_ground ? LONGEST_DETOUR * document_breadth(d) : 0))
        g_array_append_val(t->sightings, (sighting){0});
    else if (has_ground && t->stroke.tool->brush == BALL)
        follow_ground(t, from, to, length);
}

/* Adds what lies after `from`, up to `to`. */
/* NOLINTNEXTLINE(misc-no-recursion): it goes from COARSEST to FINEST by halves. */
static void trace(tracer *t, const sighting *from, const sighting *to)
{
    if (!from->is_on_world && !to->is_on_world)
        return;
    bool are_both = from->is_on_world && to->is_on_world;
    double length = are_both ? stroke_distance(&t->stroke, from->point, to->point) : INFINITY;
    if (length > t->stroke.radius &&
        hypot(to->place[0] - from->place[0], to->place[1] - from->place[1]) > FINEST) {
        sighting middle = sight(t, from->place, to->place, 0.5);
        trace(t, from, &middle);
        trace(t, &middle, to);
        return;
    }
    if (are_both && length > t->stroke.radius)
        cross_skyline(t, from->point, to->point, length);
    g_array_append_vals(t->sightings, to, 1);
}

static void trace_line(tracer *t, const double from[2], const double to[2])
{
    int steps = (int)ceil(hypot(to[0] - from[0], to[1] - from[1]) / COARSEST);
    sighting last = sight(t, from, to, 0);
    for (int i = 1; i <= steps; i++) {
        sighting next = sight(t, from, to, (double)i / steps);
        trace(t, &last, &next);
        last = next;
    }
}

/* Every point is found before the first is used, or a brush would meet its own work. */
void trace_pointer(EdToolbox *toolbox, const pointer_way *way)
{
    g_autoptr(GArray) sightings = g_array_new(FALSE, FALSE, sizeof(sighting));
    tracer t = {way, toolbox->stroke, sightings};
    if (!t.stroke.tool)
        return;
    t.stroke.radius = toolbox_get_radius(toolbox);
    /* In a flat view, a straight way on the canvas is one in the world too. */
    bool may_bend = toolbox->player->view_options->view == VIEW_SURFACE && t.stroke.radius > 0 &&
                    (t.stroke.tool->brush == DISC || t.stroke.tool->brush == BALL);
    for (size_t i = way->count > 1; i < way->count; i++) {
        const double *place = way->places + 2 * i;
        if (may_bend && i > 0) {
            trace_line(&t, place - 2, place);
        } else {
            sighting s = sight(&t, place, place, 0);
            g_array_append_val(sightings, s);
        }
    }
    for (guint i = 0; i < sightings->len; i++) {
        const sighting *s = &g_array_index(sightings, sighting, i);
        toolbox_move(toolbox, s->is_on_world ? s->point : NULL, way->inverts, way->smooths);
    }
}
