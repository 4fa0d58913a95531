/* The library's tools on the heights, as evenly spaced dabs that are one step of the history. */
#include "tools/toolbox.h"

#include <math.h>

/* The strongest dab lifts the ground by the first share of its radius. On a wide, flat map that
 * would be mountains at once, so it lifts by at most the second share of the relief; but never by
 * less than the third share of the first. */
static const double LIFT = 0.07, MOST_LIFT = 0.05, LEAST_LIFT = 0.02;

enum { MOST_DABS_A_MOVE = 100000 };

/* A shorter pause is only the wait for a frame, and a dab then would leave a bead on the line. */
enum { DWELLS_BEFORE_BUILDING = 4 };

/* Ground that is made from scratch is only flat so far, and has room for this share of its breadth.
 */
static const double ROOM = 1.0 / 16;

/* It is the same all along a stroke, or the line would thicken as it went. */
static double relief_to_suit(const stroke *s)
{
    const EdDocument *d = s->document;
    bool is_real = skerry_grid_get_georeference(skerry_world_get_grid(d->world)).present;
    return is_real ? s->relief : fmax(s->relief, ROOM * document_breadth(d) / d->info.stretch);
}

static double strength_of(const stroke *s, skerry_tool used)
{
    const skerry_world_info *info = &s->document->info;
    double relief = relief_to_suit(s), lift = LIFT * s->radius / info->stretch;
    if (relief > 0)
        lift = fmin(lift, fmax(MOST_LIFT * relief, LEAST_LIFT * lift));
    switch (used) {
    case SKERRY_TOOL_RAISE:
    case SKERRY_TOOL_LOWER: return s->strength * lift;
    case SKERRY_TOOL_FLATTEN: return s->strength * 0.5;
    case SKERRY_TOOL_ERODE: return s->strength * 0.2;
    case SKERRY_TOOL_ROUGHEN: return s->strength * 0.4;
    default: return s->strength;
    }
}

/* It is rounded to a sixth of an octave, so that strokes agree although they alter the relief. */
static double terrace_step(const stroke *s)
{
    return s->relief > 0 ? exp2(round(6 * log2(s->relief / s->toolbox->terraces)) / 6) : 0;
}

static void dab(const stroke *s)
{
    bool smooths = s->smooths && !s->tool->takes_material;
    skerry_edit edit = skerry_edit_defaults(smooths ? SKERRY_TOOL_SMOOTH : stroke_library_tool(s));
    edit.points = s->last;
    edit.point_count = 1;
    edit.radius = s->radius;
    edit.strength = strength_of(s, edit.tool);
    edit.height = s->first[2];
    edit.step = terrace_step(s);
    edit.material = s->inverts ? NULL : s->material;
    document_edit(s->document, &edit);
}

/* A stroke may go round a planet again and again. */
static void keep_on_map(stroke *s)
{
    double width = (double)s->document->layout.dims[0] * document_cell(s->document, 0);
    s->last[0] -= width * floor(s->last[0] / width);
}

static void move(stroke *s, const double point[3])
{
    if (!s->is_begun)
        document_end_step(s->document);
    if (!s->is_down) {
        memcpy(s->last, point, sizeof s->last);
        s->count = 0;
        dab(s);
        return;
    }
    double way[2];
    stroke_way(s->document, s->last, point, way);
    double length = hypot(way[0], way[1]), spacing = DAB_SPACING * s->radius;
    /* A dab that is refused ends the stroke. */
    for (int i = 0; s->document->is_stroking && i < (int)fmin(length / spacing, MOST_DABS_A_MOVE);
         i++) {
        s->count = 0;
        s->last[0] += way[0] * spacing / length;
        s->last[1] += way[1] * spacing / length;
        if (s->document->info.settings.planet)
            keep_on_map(s);
        dab(s);
    }
}

/* A brush that is held still builds up, as fast as the document can take it. The stroke counts the
 * dwells since it moved. */
static void dwell(stroke *s)
{
    if (s->is_down && document_is_calm(s->document) && ++s->count > DWELLS_BEFORE_BUILDING)
        dab(s);
}

const tool_interface height_brush = {library_tool_suits, move, dwell, NULL};
