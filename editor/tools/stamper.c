/* Presses the chosen stamp in where a stroke began, once it ends. A drag turns the stamp. */
#include "tools/stamps.h"

#include <math.h>

/* In radii. Nearer its middle, the pointer has no direction to speak of. */
static const double LEAST_LEVER = 0.25;

static void move(stroke *s, const double point[3])
{
    double way[2];
    stroke_way(s->document, s->first, point, way);
    if (hypot(way[0], way[1]) > LEAST_LEVER * s->radius)
        g_object_set(s->toolbox, "stamp-angle",
                     fmod(round(atan2(way[1], way[0]) * 180 / G_PI) + 360, 360), NULL);
}

static void end(stroke *s)
{
    const stamp *chosen = stamps_get_chosen(s->toolbox);
    if (!chosen)
        return;
    skerry_edit edit = skerry_edit_defaults(SKERRY_TOOL_STAMP);
    edit.points = s->first;
    edit.point_count = 1;
    edit.radius = s->radius;
    edit.strength = (s->inverts ? -1 : 1) * stamps_get_height(s->toolbox);
    edit.angle = s->toolbox->stamp_angle;
    edit.stamp = chosen->grid;
    edit.stamp_is_signed = chosen->is_built_in;
    document_end_step(s->document);
    document_edit_keeping(s->document, &edit, stamp_keep(chosen), stamp_release);
}

const tool_interface stamper = {library_tool_suits, move, NULL, end};
