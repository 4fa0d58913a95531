#include "document/survey.h"

#include <math.h>

/* A map of the whole globe, which may repeat its first column, keeps its place on a planet. */
skerry_georeference coordinates_of(skerry_world *world)
{
    skerry_grid *grid = skerry_world_get_grid(world);
    skerry_layout layout = skerry_grid_get_layout(grid);
    skerry_georeference place = skerry_grid_get_georeference(grid);
    double across = 360 / (double)layout.dims[0], down = 180 / (double)layout.dims[1];
    bool is_global = place.present && place.in_degrees &&
                     fabs((double)layout.dims[0] - 360 / place.step[0] - 0.5) < 1;
    if (skerry_world_get_info(world).settings.planet && !is_global)
        return (skerry_georeference){.in_degrees = true,
                                     .west = across / 2 - 180,
                                     .north = 90 - down / 2,
                                     .step = {across, down}};
    return place.present
               ? place
               : (skerry_georeference){.north = layout.frame.origin[1],
                                       .step = {layout.frame.axes[0][0], -layout.frame.axes[1][1]}};
}

/* Longitudes come within ±180, wherever the map starts. */
static double column_of(const skerry_georeference *place, double x)
{
    double east = x - place->west;
    return (place->in_degrees && east < -place->step[0] ? east + 360 : east) / place->step[0];
}

static listed describe(const skerry_feature *feature, const skerry_georeference *place,
                       double last_row)
{
    listed made = {feature->kind, feature->area, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (const skerry_ring *ring = feature->rings; ring < feature->rings + feature->ring_count;
         ring++) {
        for (size_t i = 0; i < ring->point_count && !ring->is_hole; i++) {
            double at[] = {column_of(place, ring->points[2 * i]),
                           last_row - (place->north - ring->points[2 * i + 1]) / place->step[1]};
            for (int axis = 0; axis < 2; axis++) {
                made.low[axis] = MIN(made.low[axis], at[axis]);
                made.high[axis] = MAX(made.high[axis], at[axis]);
            }
        }
    }
    return made;
}

/* The coast lists the lakes above the sea apart. */
static int larger_first(const void *one, const void *other)
{
    const skerry_feature *a = one, *b = other;
    return (a->area < b->area) - (a->area > b->area);
}

skerry_status survey_trace(task *t)
{
    survey *s = t->data;
    skerry_grid *grid = skerry_world_get_grid(t->world);
    skerry_coast *coast;
    skerry_status status = skerry_coast_trace(grid, NULL, &t->job, &coast, &s->report, &t->error);
    if (status != SKERRY_OK)
        return status;
    const skerry_feature *features = skerry_coast_get_features(coast, &s->count);
    skerry_georeference place = coordinates_of(t->world);
    g_autofree skerry_feature *sorted = g_memdup2(features, s->count * sizeof *features);
    if (sorted)
        qsort(sorted, s->count, sizeof *sorted, larger_first);
    for (size_t i = 0; sorted && i < s->count && s->listed_count < MOST_LISTED; i++) {
        listed *next = &s->features[s->listed_count];
        *next = describe(&sorted[i], &place, (double)skerry_grid_get_layout(grid).dims[1] - 1);
        s->listed_count += fmax(next->high[0] - next->low[0], next->high[1] - next->low[1]) >= 1;
    }
    skerry_coast_free(coast);
    return SKERRY_OK;
}

char *area_text(const EdDocument *d, double area)
{
    const skerry_world_settings *s = &d->info.settings;
    bool in_metres = s->planet
                         ? s->radius == 0
                         : skerry_grid_get_georeference(skerry_world_get_grid(d->world)).present;
    const char *unit = in_metres ? " m²" : "";
    if (in_metres && area >= 1e5) {
        area /= 1e6;
        unit = " km²";
    }
    return g_strdup_printf("%'.*f%s", area < 10 ? 2 : 0, area, unit);
}
