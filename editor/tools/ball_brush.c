/* The library's tools in the rock, as a ball that is swept from point to point. */
#include "tools/tool.h"

/* In radii. A nearer point may lie on what the last ball dug or heaped up, and to follow such
 * points would be to burrow, or to climb toward the eye. */
static const double CLEAR_OF_LAST_BALL = 1.2;

/* On a planet, a length of the flat map is as many rows of the globe. */
static double length_in_edit(const EdDocument *d, double length)
{
    if (!d->info.settings.planet)
        return length;
    return length / document_cell(d, 1) * document_row_length(d);
}

static void move(stroke *s, const double point[3])
{
    const EdDocument *d = s->document;
    skerry_edit edit = skerry_edit_defaults(stroke_library_tool(s));
    double line[6], spacing = edit.tool == SKERRY_TOOL_PAINT ? DAB_SPACING : CLEAR_OF_LAST_BALL;
    skerry_world_place_on_globe(d->world, point, line);
    skerry_world_place_on_globe(d->world, s->last, line + 3);
    if (!s->is_begun)
        document_end_step(s->document);
    else if (s->is_down && stroke_distance(s, s->last, point) < spacing * s->radius)
        return;
    memcpy(s->last, point, sizeof s->last);
    edit.points = line;
    edit.point_count = s->is_down ? 2 : 1;
    edit.radius = length_in_edit(d, s->radius);
    /* The opposite of painting is to paint plain ground. */
    if (!d->is_volume && !(s->inverts && edit.tool == SKERRY_TOOL_PAINT))
        edit.material = s->material;
    document_edit(s->document, &edit);
}

const tool_interface ball_brush = {library_tool_suits, move, NULL, NULL};
