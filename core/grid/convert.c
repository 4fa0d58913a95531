/* Picks a grid's writer, and gives it heights in place of stored values. */
#include "field/window.h"
#include "files/writers.h"
#include "io/path.h"
#include "world/world.h"

static const struct {
    const char *extension;
    sk_grid_writer *write;
    bool takes_volumes;
} WRITERS[] = {
    {".nrrd", sk_write_nrrd, true},  {".npy", sk_write_npy, true},  {".tif", sk_write_tiff, false},
    {".tiff", sk_write_tiff, false}, {".asc", sk_write_asc, false}, {".png", sk_write_png, false},
    {".r16", sk_write_r16, false},
};

typedef struct conversion {
    sk_grid_export export;
    sk_heightmap map;
    sk_output *companion;
    sk_heights mended;
    sk_field *converted;
} conversion;

typedef struct row_feed {
    sk_rows_fn *take;
    void *context;
    size_t next_sample;
} row_feed;

static skerry_status feed_rows(void *context, const sk_window *part, skerry_error *error)
{
    row_feed *feed = context;
    size_t first = feed->next_sample, count = sk_box_count(&part->box);
    feed->next_sample += count;
    return feed->take(feed->context, part->samples, first, count, error);
}

skerry_status sk_export_rows(const sk_grid_export *export, sk_rows_fn *take, void *context,
                             skerry_error *error)
{
    return sk_for_each_part(export->field, "writing", feed_rows, &(row_feed){take, context, 0},
                            export->job, error);
}

static skerry_status prepare_heights(conversion *c, skerry_grid *grid, skerry_error *error)
{
    sk_grid_export *export = &c->export;
    skerry_nodata choice = grid->heightmap.nodata_choice;
    sk_meaning meaning = grid->heightmap.meaning;
    c->map = grid->heightmap;
    export->map = &c->map;
    if (c->map.cell_was_given && c->map.place.present) {
        sk_warn(&export->report->warnings,
                "--cell-size rescales the map, so its place on Earth is left out");
        c->map.place.present = false;
    }
    if (choice != SKERRY_NODATA_AUTO) {
        SK_TRY(sk_heights_load(
            &c->mended, grid, choice == SKERRY_NODATA_FILL ? SK_FILL_SMOOTHLY : SK_FILL_WITH_LOWEST,
            export->job, error));
        export->field = c->mended.field;
    }
    SK_TRY(sk_range_without(export->field, meaning.nodata, export->job, &export->range, error));
    if (isnan(export->range.min))
        return sk_fail_input(error, export->field->name, "every sample is missing");
    export->range = sk_range_of_heights(export->range, &meaning);
    meaning.nodata = export->range.missing ? meaning.nodata : NAN;
    if (!sk_is_as_stored(&meaning)) {
        SK_TRY(sk_field_convert(export->field, false, meaning, &c->converted, error));
        export->field = c->converted;
    }
    return SKERRY_OK;
}

static skerry_status convert(conversion *c, skerry_grid *grid, const char *path,
                             skerry_error *error)
{
    sk_grid_export *export = &c->export;
    bool is_volume = sk_has_three_axes(grid->kind);
    if (grid->kind == SKERRY_GRID_LEVEL)
        return sk_fail_input(error, grid->field->name, "a level cannot be converted");
    sk_grid_writer *write = NULL;
    for (size_t i = 0; i < SK_COUNT(WRITERS); i++)
        if (sk_span_is(sk_path_extension(path), WRITERS[i].extension) &&
            (WRITERS[i].takes_volumes || !is_volume))
            write = WRITERS[i].write;
    if (!write)
        return sk_fail(error, SKERRY_ERROR_ARGUMENT, path, "for a %s, -o must end in %s",
                       sk_kind_name(grid->kind),
                       is_volume ? ".skerry, .nrrd or .npy"
                                 : ".skerry, .nrrd, .npy, .tif, .asc, .png or .r16");
    if (!is_volume && sk_grid_is_sculpted(grid))
        sk_warn(&export->report->warnings,
                "a heightmap cannot hold the world's sculpting; skerry mesh keeps it");
    if (grid->kind == SKERRY_GRID_VOXELS)
        sk_warn(&export->report->warnings,
                "a volume holds the voxels as 1 and 0; .skerry keeps their colours too");
    SK_TRY(sk_layout_check(&grid->field->layout, grid->field->name, error));
    double clock = sk_now_ms();
    SK_TRY(sk_output_create(path, &export->output, error));
    if (!is_volume)
        SK_TRY(prepare_heights(c, grid, error));
    export->report->timings.read = sk_lap_ms(&clock);
    export->report->type = export->field->layout.type;
    export->companion = &c->companion;
    SK_TRY(write(export, error));
    SK_TRY(sk_output_commit((sk_output *[]){export->output, c->companion}, c->companion ? 2 : 1,
                            error));
    export->report->timings.write = sk_lap_ms(&clock);
    return SKERRY_OK;
}

static skerry_status write_world(skerry_grid *grid, const char *path, const skerry_job *job,
                                 skerry_convert_report *report, skerry_error *error)
{
    skerry_world *world;
    double clock = sk_now_ms();
    SK_TRY(skerry_world_import(grid, NULL, job, &world, error));
    report->timings.read = sk_lap_ms(&clock);
    report->type = world->base->layout.type;
    skerry_status status = skerry_world_save(world, path, job, error);
    report->timings.write = sk_lap_ms(&clock);
    skerry_world_free(world);
    return status;
}

skerry_status skerry_grid_write(skerry_grid *grid, const char *path, const skerry_job *job,
                                skerry_convert_report *report, skerry_error *error)
{
    skerry_job resolved = sk_job_resolve(job);
    skerry_convert_report own = {.z_scale = 1, .warnings = grid->warnings};
    conversion c = {.export = {.field = grid->field, .job = &resolved, .report = &own}};
    skerry_status status = sk_is_world_path(path) ? write_world(grid, path, &resolved, &own, error)
                                                  : convert(&c, grid, path, error);
    sk_output_free(c.export.output);
    sk_output_free(c.companion);
    sk_field_free(c.converted);
    sk_heights_free(&c.mended);
    if (report)
        *report = own;
    return status;
}
