/* Measuring between the points of a stroke. */
#include "tools/tool.h"

#include <math.h>

void stroke_way(const EdDocument *d, const double from[2], const double to[2], double way[2])
{
    way[0] = to[0] - from[0];
    way[1] = to[1] - from[1];
    if (d->info.settings.planet)
        way[0] = remainder(way[0], (double)d->layout.dims[0] * document_cell(d, 0));
}

double stroke_distance(const stroke *s, const double from[3], const double to[3])
{
    const EdDocument *d = s->document;
    double way[2], rise = s->tool->brush == BALL ? (to[2] - from[2]) * d->info.stretch : 0;
    stroke_way(d, from, to, way);
    if (d->info.settings.planet) {
        /* In rows: columns crowd toward the poles, and heights are in the unit of the radius. */
        double cell = document_cell(d, 1), angle = G_PI / (double)d->layout.dims[1];
        way[0] *= sin(((from[1] + to[1]) / 2 / cell + 0.5) * angle);
        rise *= cell / document_row_length(d);
    }
    return hypot(hypot(way[0], way[1]), rise);
}
