#include "document/readout.h"

#include "document/survey.h"

#include <math.h>

/* Projecting is too slow to follow the pointer. So a lattice of points is projected in the
 * background, and a place is blended from the four round it. */
enum { KNOTS = 129 };

typedef struct graticule {
    char *projection;
    double points[KNOTS * KNOTS][2]; /* From the north-west, row by row. */
} graticule;

struct _EdReadout {
    GObject parent;
    EdScenery *scenery; /* A property. */
    graticule *known;   /* NULL unless the map is projected, and until it is done. */
    task *projecting;
};

G_DEFINE_FINAL_TYPE(EdReadout, ed_readout, G_TYPE_OBJECT)

static void free_graticule(void *user)
{
    g_free(((graticule *)user)->projection);
    g_free(user);
}

static skerry_status project(task *t)
{
    graticule *g = t->data;
    return skerry_projection_to_degrees(g->projection, g->points[0], G_N_ELEMENTS(g->points),
                                        &t->error);
}

/* A map that cannot be placed keeps its x and y, which is no cause for a message. */
static void take_graticule(task *t)
{
    EdReadout *self = t->owner;
    self->projecting = NULL;
    if (t->status != SKERRY_OK)
        return;
    self->known = g_memdup2(t->data, sizeof(graticule));
    self->known->projection = NULL;
}

static void follow(EdReadout *self, const skerry_region *region)
{
    static const task_kind PROJECTING = {TASK_ALONE, .work = project, take_graticule,
                                         free_graticule};
    if (region)
        return;
    EdDocument *d = self->scenery->document;
    const skerry_grid *grid = skerry_world_get_grid(d->world);
    skerry_georeference place = skerry_grid_get_georeference(grid);
    double outline[] = {place.west, place.north, place.step[0] * (double)(d->layout.dims[0] - 1),
                        place.step[1] * (double)(d->layout.dims[1] - 1)};
    g_clear_pointer(&self->known, free_graticule);
    g_clear_pointer(&self->projecting, task_forget);
    const char *text = skerry_grid_get_projection(grid);
    if (!place.present || place.in_degrees || !(text || place.epsg))
        return;
    graticule *g = g_new(graticule, 1);
    g->projection = text ? g_strdup(text) : g_strdup_printf("EPSG:%d", place.epsg);
    for (int row = 0, i = 0; row < KNOTS; row++) {
        for (int column = 0; column < KNOTS; column++, i++) {
            g->points[i][0] = outline[0] + outline[2] * column / (KNOTS - 1);
            g->points[i][1] = outline[1] - outline[3] * row / (KNOTS - 1);
        }
    }
    self->projecting = task_start(&PROJECTING, d, self, g);
}

/* Directions are blended, and not degrees, which leap at 180° and at the poles. `shares` are of the
 * map's width and height. */
static void blend_knots(const graticule *g, const double shares[2], double degrees[2])
{
    double x = CLAMP(shares[0], 0, 1) * (KNOTS - 1), y = CLAMP(shares[1], 0, 1) * (KNOTS - 1),
           sum[3] = {0};
    int left = MIN((int)x, KNOTS - 2), top = MIN((int)y, KNOTS - 2);
    for (int corner = 0; corner < 4; corner++) {
        int column = left + corner % 2, row = top + corner / 2;
        const double *knot = g->points[row * KNOTS + column];
        double weight = (1 - fabs(x - column)) * (1 - fabs(y - row)),
               longitude = knot[0] * G_PI / 180, latitude = knot[1] * G_PI / 180;
        sum[0] += weight * cos(latitude) * cos(longitude);
        sum[1] += weight * cos(latitude) * sin(longitude);
        sum[2] += weight * sin(latitude);
    }
    degrees[0] = atan2(sum[1], sum[0]) * 180 / G_PI;
    degrees[1] = atan2(sum[2], hypot(sum[0], sum[1])) * 180 / G_PI;
}

/* Gives the longitude and the latitude, and about how many degrees a row is. False if it has none.
 */
static bool locate(const EdReadout *self, const double point[3], double degrees[2], double *step)
{
    const EdDocument *d = self->scenery->document;
    skerry_georeference place = coordinates_of(d->world);
    double last[] = {(double)d->layout.dims[0] - 1, (double)d->layout.dims[1] - 1},
           column = document_index_at(d, point, 0), row = document_index_at(d, point, 1);
    if (place.in_degrees) {
        degrees[0] = remainder(place.west + column * place.step[0], 360);
        degrees[1] = place.north - row * place.step[1];
        *step = place.step[1];
        return true;
    }
    if (!self->known)
        return false;
    blend_knots(self->known, (double[]){column / last[0], row / last[1]}, degrees);
    *step = document_cell(d, 1) / SKERRY_EARTH_RADIUS * 180 / G_PI;
    return isfinite(degrees[0]);
}

char *number_text(double value, double unit)
{
    return g_strdup_printf("%'.*f", (int)CLAMP(ceil(-log10(unit)), 0, 9), value);
}

static char *describe_place(const EdReadout *self, const double point[3])
{
    double degrees[2], step, cell = document_cell(self->scenery->document, 1);
    if (!locate(self, point, degrees, &step)) {
        g_autofree char *x = number_text(point[0], cell / 10),
                        *y = number_text(point[1], cell / 10);
        return g_strdup_printf("x %s    y %s", x, y);
    }
    g_autofree char *longitude = number_text(fabs(degrees[0]), step / 2),
                    *latitude = number_text(fabs(degrees[1]), step / 2);
    return g_strdup_printf("%s° %s    %s° %s", latitude, degrees[1] < 0 ? "S" : "N", longitude,
                           degrees[0] < 0 ? "W" : "E");
}

char *readout_describe(const EdReadout *self, const double point[3])
{
    const skerry_world_info *info = &self->scenery->document->info;
    const char *cover = scenery_name_at(self->scenery, point);
    g_autofree char *place = describe_place(self, point),
                    *height = number_text(point[2], (info->highest - info->lowest) / 1000 + 1e-3);
    return g_strdup_printf("%s    height %s%s%s", place, height, cover ? "    " : "",
                           cover ? cover : "");
}

static void constructed(GObject *object)
{
    G_OBJECT_CLASS(ed_readout_parent_class)->constructed(object);
    LISTEN(ED_READOUT(object)->scenery->document, "changed", follow, object);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&ED_READOUT(object)->known, free_graticule);
    G_OBJECT_CLASS(ed_readout_parent_class)->finalize(object);
}

static void ed_readout_class_init(EdReadoutClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    G_OBJECT_CLASS(class)->finalize = finalize;
    ADD_MODEL(class, EdReadout, scenery, ED_TYPE_SCENERY);
}

static void ed_readout_init(EdReadout *self)
{
    (void)self;
}
