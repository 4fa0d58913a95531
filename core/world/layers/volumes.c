/* A volume, or a voxel model, as a world's ground. */
#include "data/field/statistics.h"
#include "world/layers/layers.h"

void sk_close_field(void *state)
{
    sk_field_free(*(sk_field **)state);
}

skerry_status sk_check_cells(skerry_world *world, const skerry_job *job, skerry_error *error)
{
    (void)job;
    const size_t *dims = sk_world_samples(world)->layout.dims;
    if (dims[0] < 2 || dims[1] < 2)
        return sk_fail_input(error, sk_world_name(world),
                             "it is one sample wide, so it has no cells");
    return SKERRY_OK;
}

static skerry_status copy_volume(void *state, const void *source, const skerry_job *job,
                                 skerry_error *error)
{
    return sk_field_copy(*(sk_field *const *)source, job, state, error);
}

static skerry_status measure_volume(skerry_world *world, const skerry_job *job, skerry_error *error)
{
    sk_volume *volume = sk_layer_state(world, SK_LAYER_VOLUME);
    SK_TRY(sk_check_cells(world, job, error));
    return sk_field_range(volume->field, job, &volume->range, error);
}

static skerry_status settle_volume(const skerry_world *world, skerry_world_settings *settings,
                                   const skerry_job *job, skerry_error *error)
{
    sk_field *field = *(sk_field **)sk_layer_state(world, world->ground);
    if (settings->has_sea_level || settings->planet ||
        (settings->exaggeration != 0 && settings->exaggeration != 1))
        return sk_fail(error, SKERRY_ERROR_ARGUMENT, field->name,
                       "it is a %s, which has no sea, exaggeration or planet",
                       sk_kind_name(sk_ground_of(world)->kind));
    if (isnan(settings->level))
        SK_TRY(sk_field_default_level(field, false, job, &settings->level, error));
    if (!isfinite(settings->level))
        return sk_fail_argument(error, "the level must be a finite number");
    *settings = (skerry_world_settings){.exaggeration = 1, .level = settings->level};
    return SKERRY_OK;
}

static skerry_range range_of_volume(const skerry_world *world)
{
    return ((const sk_volume *)sk_layer_state(world, SK_LAYER_VOLUME))->range;
}

static sk_sculpt_lattice lattice_of_volume(const skerry_world *world)
{
    const skerry_layout *layout = &sk_world_samples(world)->layout;
    sk_vec3 last = {(double)layout->dims[0] - 1, (double)layout->dims[1] - 1,
                    fmin((double)layout->dims[2], SK_MOST_PLANES) - 1};
    return (sk_sculpt_lattice){layout->frame, {{0, 0, 0}, last}, .spacing = 1};
}

static const sk_ground_ops VOLUME = {SKERRY_GRID_VOLUME, copy_volume, settle_volume,
                                     range_of_volume, .lattice = lattice_of_volume};

const sk_layer sk_volume_layer = {"volume",
                                  sizeof(sk_volume),
                                  SK_LAYER_BIT(SK_LAYER_VOLUME),
                                  &VOLUME,
                                  .close = sk_close_field,
                                  .build = measure_volume,
                                  .copy = copy_volume};

static skerry_status copy_voxels(void *state, const void *source, const skerry_job *job,
                                 skerry_error *error)
{
    (void)job;
    return sk_voxel_field_copy(*(sk_field *const *)source, state, error);
}

static skerry_status settle_voxels(const skerry_world *world, skerry_world_settings *settings,
                                   const skerry_job *job, skerry_error *error)
{
    settings->level = SK_VOXEL_LEVEL;
    return settle_volume(world, settings, job, error);
}

static skerry_range range_of_voxels(const skerry_world *world)
{
    return sk_voxel_range(sk_world_samples(world));
}

static const sk_ground_ops VOXELS = {SKERRY_GRID_VOXELS, copy_voxels, settle_voxels,
                                     .range = range_of_voxels};

const sk_layer sk_voxels_layer = {"voxels",
                                  sizeof(sk_field *),
                                  SK_LAYER_BIT(SK_LAYER_VOXELS),
                                  &VOXELS,
                                  .close = sk_close_field,
                                  .copy = copy_voxels,
                                  .region = {.sculpting = true}};
