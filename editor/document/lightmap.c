#include "document/lightmap.h"

#include <math.h>

enum { LONGEST_SIDE = 1024, FARTHEST_HORIZON = 81 };

/* Half the sun's width, in degrees. It is far more than the real one's, for soft shadows. */
static const double SUN_RADIUS = 3.5;

static size_t index_of(const lightmap *map, int x, int y)
{
    return (size_t)y * (size_t)map->width + (size_t)x;
}

static uint8_t byte_of(float share)
{
    return (uint8_t)(CLAMP(share, 0, 1) * UINT8_MAX + 0.5F);
}

/* It marks the sea as lying far offshore. */
static void read_heights(lightmap *map, task *t, const skerry_layout *layout)
{
    skerry_world_info info = skerry_world_get_info(t->world);
    double floor = info.settings.has_sea_level ? info.settings.sea_level : info.lowest;
    void *row = g_new(double, layout->dims[0]);
    for (int y = 0; y < map->height && task_goes_on(t); y++) {
        skerry_box box = {{0, layout->dims[1] - 1 - (size_t)y * (size_t)map->stride, 0},
                          {layout->dims[0], 1, 1}};
        skerry_grid_read(skerry_world_get_grid(t->world), &box, row, NULL);
        for (int x = 0, column = 0; x < map->width; x++, column += map->stride) {
            double height =
                layout->type == SKERRY_F32 ? ((float *)row)[column] : ((double *)row)[column];
            bool is_dry = height > floor && isfinite(height);
            map->heights[index_of(map, x, y)] =
                is_dry ? (float)((height - floor) * info.stretch) : 0;
            map->texels[index_of(map, x, y)] =
                (light_texel){UINT8_MAX, .offshore = is_dry ? 0 : UINT8_MAX};
        }
    }
    g_free(row);
}

/* Adds the sine of the horizon's height one way to a row's sums. Opposite ways cancel on a plane.
 */
static void add_horizons(const lightmap *map, int y, const int way[2], float *steepest, float *sums)
{
    float run = hypotf((float)way[0] * map->cell[0], (float)way[1] * map->cell[1]);
    const float *own = map->heights + index_of(map, 0, y);
    for (int steps = 1; steps <= FARTHEST_HORIZON; steps *= 3) {
        const float *far =
            map->heights + index_of(map, 0, CLAMP(y + steps * way[1], 0, map->height - 1));
        float per_run = 1 / (run * (float)steps);
        for (int x = 0; x < map->width; x++) {
            float slope = (far[CLAMP(x + steps * way[0], 0, map->width - 1)] - own[x]) * per_run;
            steepest[x] = steps == 1 ? slope : MAX(steepest[x], slope);
        }
    }
    for (int x = 0; x < map->width; x++)
        sums[x] += steepest[x] / sqrtf(1 + steepest[x] * steepest[x]);
}

static void find_sky(lightmap *map, task *t)
{
    static const int WAYS[][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                  {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const size_t ways = G_N_ELEMENTS(WAYS);
    for (int y = 0; y < map->height && task_goes_on(t); y++) {
        float steepest[LONGEST_SIDE], sums[LONGEST_SIDE] = {0};
        for (size_t i = 0; i < ways; i++)
            add_horizons(map, y, WAYS[i], steepest, sums);
        for (int x = 0; x < map->width; x++)
            map->texels[index_of(map, x, y)].sky =
                byte_of((1 - sums[x] / (float)ways) * OPEN_SKY / UINT8_MAX);
    }
}

/* One of the two passes of a chamfer distance: from the south-west with a step of 1, and from the
 * north-east with -1. */
static void spread_distances(const lightmap *map, task *t, float *distances, int step)
{
    static const struct {
        int x, y;
        float length;
    } BEHIND[] = {{-1, 0, 1}, {0, -1, 1}, {-1, -1, (float)G_SQRT2}, {1, -1, (float)G_SQRT2}};
    for (int row = 0; row < map->height && task_goes_on(t); row++) {
        for (int column = 0; column < map->width; column++) {
            int x = step > 0 ? column : map->width - 1 - column,
                y = step > 0 ? row : map->height - 1 - row;
            float *own = &distances[index_of(map, x, y)];
            for (size_t i = 0; *own > 0 && i < G_N_ELEMENTS(BEHIND); i++) {
                size_t other = index_of(map, CLAMP(x + step * BEHIND[i].x, 0, map->width - 1),
                                        CLAMP(y + step * BEHIND[i].y, 0, map->height - 1));
                *own = MIN(*own, distances[other] + BEHIND[i].length);
            }
        }
    }
}

static void find_offshore(lightmap *map, task *t)
{
    size_t count = index_of(map, 0, map->height);
    float farthest = (float)MAX(map->width, map->height) / 8;
    float *distances = g_new0(float, count);
    for (size_t i = 0; i < count; i++)
        distances[i] = map->texels[i].offshore ? farthest : 0;
    spread_distances(map, t, distances, 1);
    spread_distances(map, t, distances, -1);
    for (size_t i = 0; i < count; i++)
        map->texels[i].offshore = byte_of(sqrtf(distances[i] / farthest));
    g_free(distances);
}

skerry_status lightmap_survey(task *t)
{
    lightmap *map = t->data;
    skerry_layout layout = skerry_grid_get_layout(skerry_world_get_grid(t->world));
    skerry_world_info info = skerry_world_get_info(t->world);
    int columns = (int)layout.dims[0], rows = (int)layout.dims[1];
    map->stride = (MAX(columns, rows) - 1) / LONGEST_SIDE + 1;
    map->width = (columns - 1) / map->stride + 1;
    map->height = (rows - 1) / map->stride + 1;
    for (int axis = 0; axis < 2; axis++) {
        const double *along = layout.frame.axes[axis];
        double cell = info.settings.planet ? G_PI * info.radius / rows : hypot(along[0], along[1]);
        map->cell[axis] = (float)(cell * map->stride);
    }
    map->heights = g_new0(float, index_of(map, 0, map->height));
    map->texels = g_new0(light_texel, index_of(map, 0, map->height));
    read_heights(map, t, &layout);
    find_sky(map, t);
    if (task_goes_on(t))
        find_offshore(map, t);
    return task_goes_on(t) ? SKERRY_OK : SKERRY_CANCELLED;
}

/* The heights of the shadows that the sun's lower and upper rims cast. */
typedef struct shadow {
    float tops[2];
} shadow;

/* Sweeps the map line by line away from the sun. Each line's shadows are those of the line before,
 * moved sideways and lowered. */
void lightmap_shine(lightmap *map, double bearing, double height)
{
    const double radians = G_PI / 180;
    double toward[] = {sin(bearing * radians) / map->cell[0],
                       cos(bearing * radians) / map->cell[1]};
    int along = fabs(toward[1]) > fabs(toward[0]), sizes[] = {map->width, map->height},
        lines = sizes[along], length = sizes[!along];
    double run = 1 / fabs(toward[along]);
    float aside = (float)fabs(toward[!along] * run),
          drops[] = {(float)(run * tan(fmax(height - SUN_RADIUS, 0) * radians)),
                     (float)(run * tan(fmin(height + SUN_RADIUS, 89.9) * radians))};
    shadow shadows[2][LONGEST_SIDE] = {0};
    for (int line = 0; line < lines; line++) {
        const shadow *before = shadows[line % 2];
        int at = toward[along] > 0 ? lines - 1 - line : line;
        for (int i = 0; i < length; i++) {
            size_t index = along ? index_of(map, i, at) : index_of(map, at, i);
            int beside = CLAMP(toward[!along] > 0 ? i + 1 : i - 1, 0, length - 1);
            float ground = map->heights[index], tops[2];
            for (int rim = 0; rim < 2; rim++) {
                tops[rim] = before[i].tops[rim] * (1 - aside) + before[beside].tops[rim] * aside -
                            drops[rim];
                shadows[!(line % 2)][i].tops[rim] = MAX(tops[rim], ground);
            }
            map->texels[index].sun =
                ground >= tops[0] ? UINT8_MAX
                                  : byte_of((ground - tops[1]) / MAX(tops[0] - tops[1], FLT_MIN));
        }
    }
}

void lightmap_clear(lightmap *map)
{
    g_free(map->heights);
    g_free(map->texels);
    *map = (lightmap){0};
}
