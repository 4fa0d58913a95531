/* The tools that draw on the level itself: by hand, as a shape, or by flooding. */
#include "tools/tool.h"

#include <math.h>

bool stroke_erases(const stroke *s)
{
    return (s->tool->action == SKERRY_TOOL_ERASE) != s->inverts;
}

/* A flood takes only the first of the points. */
static void draw(const stroke *s, skerry_tool action, const double from[2], const double to[2])
{
    const double points[] = {from[0], from[1], 0, to[0], to[1], 0};
    skerry_edit edit = skerry_edit_defaults(action);
    edit.points = points;
    edit.point_count = action == SKERRY_TOOL_FLOOD ? 1 : 2;
    edit.radius = s->radius;
    edit.material = stroke_erases(s) ? "air" : s->material;
    edit.layer = s->player->levels->name;
    if (edit.layer)
        document_edit(s->document, &edit);
}

/* A setting that has just been changed may have left its step open. */
static void begin_step(const stroke *s)
{
    if (s->is_begun)
        return;
    document_end_step(s->document);
    setup_choose(s->player->setup, NO_THING);
}

static void paint(stroke *s, const double point[3])
{
    const double from[] = {s->last[0], s->last[1]};
    begin_step(s);
    memcpy(s->last, point, sizeof s->last);
    draw(s, SKERRY_TOOL_LINE, from, point);
}

/* With Shift, a line runs in one of eight directions, and a shape is as high as it is wide. */
static void stretch(stroke *s, const double point[3])
{
    double dx = point[0] - s->first[0], dy = point[1] - s->first[1],
           longer = fmax(fabs(dx), fabs(dy));
    begin_step(s);
    if (s->smooths) {
        double least = s->tool->action == SKERRY_TOOL_LINE ? tan(G_PI / 8) * longer : 0;
        dx = fabs(dx) < least ? 0 : copysign(longer, dx);
        dy = fabs(dy) < least ? 0 : copysign(longer, dy);
    }
    s->last[0] = s->first[0] + dx;
    s->last[1] = s->first[1] + dy;
}

static void draw_shape(stroke *s)
{
    draw(s, (skerry_tool)s->tool->action, s->first, s->last);
}

static void aim(stroke *s, const double point[3])
{
    begin_step(s);
    memcpy(s->last, point, sizeof s->last);
}

static void flood(stroke *s)
{
    draw(s, SKERRY_TOOL_FLOOD, s->last, s->last);
}

const tool_interface level_brush = {.move = paint}, shaper = {.move = stretch, .end = draw_shape},
                     flooder = {.move = aim, .end = flood};
