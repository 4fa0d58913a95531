/* Probing a volume with its sculpting, or a voxel model. */
#include "data/field/sampling.h"
#include "world/probes/probe.h"
#include "world/scan.h"

/* In cells: a point this near to the volume counts as within it, whatever the rounding. */
static const double SLACK = 1e-6;

static bool is_solid_in_volume(const sk_probe *probe, sk_vec3 point)
{
    sk_field *field = sk_grid_field(&probe->world->grid);
    const skerry_layout *layout = &field->layout;
    sk_vec3 duals[3];
    sk_frame_duals(&layout->frame, duals);
    for (int axis = 0; axis < 3; axis++) {
        double index = sk_dot(sk_sub(point, sk_vec3_of(layout->frame.origin)), duals[axis]);
        if (!(index > -SLACK && index < (double)layout->dims[axis] - 1 + SLACK))
            return false;
    }
    double value = NAN;
    sk_field_sample(field, (double[]){point.x, point.y, point.z}, &value, NULL, NULL);
    return sk_world_has_labels(probe->world) ? fabs(value) > 0.5 : value > probe->settings.level;
}

static sk_interval bounds(const sk_probe *probe, double cell_height)
{
    (void)cell_height;
    return (sk_interval){probe->extent.min.z, probe->extent.max.z};
}

static sk_interval section(const sk_probe *probe, double rise)
{
    sk_interval all = bounds(probe, rise);
    return (sk_interval){all.low, all.high + SK_HEADROOM * (all.high - all.low)};
}

static void cut_volume(const sk_probe *probe, const sk_pixel_column *column)
{
    for (size_t row = 0; row < column->count; row++)
        if (is_solid_in_volume(probe, sk_pixel_centre(column, row)))
            column->materials[row * column->stride] = SKERRY_ROCK;
}

const sk_probe_ops sk_volume_probe = {NULL, is_solid_in_volume, bounds, section, .cut = cut_volume};

/* A voxel reaches half a cell beyond its sample. */
static void prepare_voxels(sk_probe *probe)
{
    probe->voxels = sk_voxels_of(sk_world_samples(probe->world));
    probe->extent = sk_widen(probe->extent, 0.5);
}

static bool is_solid_in_voxels(const sk_probe *probe, sk_vec3 point)
{
    double value = sk_voxel_color_near(probe->voxels, point.x, point.y, point.z) != 0;
    return value > probe->settings.level;
}

static void cut_voxels(const sk_probe *probe, const sk_pixel_column *column)
{
    for (size_t row = 0, pixel = 0; row < column->count; row++, pixel += column->stride) {
        sk_vec3 point = sk_pixel_centre(column, row);
        uint8_t color = sk_voxel_color_near(probe->voxels, point.x, point.y, point.z);
        if (color) {
            column->materials[pixel] = SKERRY_ROCK;
            memcpy(column->colors[pixel], probe->voxels->palette[color], sizeof(sk_rgb));
        }
    }
}

const sk_probe_ops sk_voxels_probe = {prepare_voxels, is_solid_in_voxels, bounds,
                                      section,        cut_voxels,         .has_colors = true};
