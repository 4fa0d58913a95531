/* A part of a world, with all that lies on it. */
#include "data/open_options.h"
#include "formats/open/open.h"
#include "world/layer.h"
#include "world/layers/carry.h"

static skerry_status check_sculpting(const skerry_world *world, const skerry_open_options *options,
                                     skerry_error *error)
{
    const sk_sculpt *sculpt = sk_world_sculpting(world);
    if (sculpt->count && (sculpt->is_round || !sk_world_heightfield(world)))
        return sk_fail(
            error, SKERRY_ERROR_ARGUMENT, sk_world_name(world),
            "it is a sculpted %s, so it cannot be cropped or resampled; mesh a part with `region`",
            sculpt->is_round ? "planet" : "volume");
    if (sculpt->count && options->clip)
        return sk_fail(error, SKERRY_ERROR_ARGUMENT, sk_world_name(world),
                       "it is sculpted, so it takes no `clip`; try `bounds` or `crop`");
    return SKERRY_OK;
}

skerry_status sk_take_part_of_world(skerry_world *world, const skerry_open_options *options,
                                    const skerry_job *job, skerry_error *error)
{
    skerry_grid *ground = &world->grid;
    sk_heightfield *map = sk_grid_heightfield(ground);
    size_t old_rows = sk_world_samples(world)->layout.dims[1];
    sk_view taken;
    if (sk_asks_for_part(options))
        SK_TRY(check_sculpting(world, options, error));
    SK_TRY(sk_take_part(ground, options, &taken, job, error));
    if (map && map->nodata_choice != SKERRY_NODATA_CUT)
        map->nodata_choice = SKERRY_NODATA_AUTO;
    if (ground->segmentation)
        SK_TRY(sk_load_layers(ground->segmentation, job, error));
    if (ground->kind != SKERRY_GRID_VOXELS)
        SK_TRY(sk_field_load(ground->contents, job, error));
    return map && sk_asks_for_part(options) ? sk_carry_layers(world, &taken, old_rows, job, error)
                                            : SKERRY_OK;
}

static skerry_status copy_part(const skerry_world *world, const skerry_open_options *options,
                               const skerry_job *job, skerry_world **part, skerry_error *error)
{
    SK_TRY(sk_check_open_options(options, error));
    SK_TRY(sk_world_create(world->ground, part, error));
    SK_TRY(sk_world_copy_layers(*part, world, SK_EVERY_LAYER, job, error));
    if (world->grid.segmentation)
        SK_TRY(sk_segmentation_copy(world->grid.segmentation, job, &(*part)->grid.segmentation,
                                    error));
    (*part)->starts_untouched = sk_world_is_untouched(world);
    SK_TRY(sk_take_part_of_world(*part, options, job, error));
    return sk_world_finish(*part, sk_world_settings(world), job, error);
}

skerry_status skerry_world_copy_part(const skerry_world *world, const skerry_open_options *options,
                                     const skerry_job *job, skerry_world **part,
                                     skerry_error *error)
{
    skerry_open_options chosen = options ? *options : skerry_open_defaults();
    skerry_job resolved = sk_job_resolve(job);
    *part = NULL;
    return sk_world_keep_if(copy_part(world, &chosen, &resolved, part, error), part);
}
