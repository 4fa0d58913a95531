/* The public calls: check the options, choose a sink, run the mesher, and report. */
#include "mesher/meshing.h"

#include "files/file_sink.h"

#include "mesh/bounds.h"
#include "mesh/memory_sink.h"
#include "mesh/parts.h"
#include "text/text.h"
#include "world/world.h"

#include <stdlib.h>

/* Blender's and Unity's cameras draw nothing farther away than this, unless they are told to. */
static const double CAMERA_REACH = 1000;

/* With less relief than this share of its width, a print looks flat. */
static const double FLATTEST_PRINT = 1.0 / 40;

typedef struct counting_sink {
    const skerry_mesh_sink *inner;
    skerry_mesh_report *report;
} counting_sink;

void skerry_mesh_report_free(skerry_mesh_report *report)
{
    if (!report)
        return;
    for (size_t i = 0; i < report->object_count; i++) {
        free(report->objects[i].name);
        free(report->objects[i].path);
    }
    free(report->objects);
    *report = (skerry_mesh_report){0};
}

/* A caller's sink always gets an error value, and need not fill it. */
static skerry_status pass_on(skerry_status status, const skerry_error *filled, skerry_error *error)
{
    if (status == SKERRY_OK)
        return SKERRY_OK;
    return sk_fail(error, status, NULL, "%s",
                   filled->message[0] ? filled->message : "the sink stopped the work");
}

static skerry_status count_objects(void *user, const skerry_mesh_object *objects, size_t count,
                                   skerry_error *error)
{
    const counting_sink *sink = user;
    skerry_mesh_report *report = sink->report;
    report->objects = calloc(count, sizeof *report->objects);
    if (!report->objects)
        return sk_fail_memory(error, NULL);
    report->object_count = count;
    for (size_t i = 0; i < count; i++) {
        report->objects[i] =
            (skerry_object_report){.name = sk_format("%s", objects[i].name), .level = NAN};
        if (!report->objects[i].name)
            return sk_fail_memory(error, NULL);
    }
    skerry_error filled = {0};
    return sink->inner->begin
               ? pass_on(sink->inner->begin(sink->inner->user, objects, count, &filled), &filled,
                         error)
               : SKERRY_OK;
}

static skerry_status count_block(void *user, const skerry_mesh_block *block, skerry_error *error)
{
    const counting_sink *sink = user;
    skerry_object_report *object = &sink->report->objects[block->object];
    object->vertices += block->vertex_count - block->shared_count;
    object->triangles += block->triangle_count;
    sk_bounds_merge(&sink->report->bounds, &block->bounds);
    skerry_error filled = {0};
    return pass_on(sink->inner->block(sink->inner->user, block, &filled), &filled, error);
}

static sk_meshing start_meshing(skerry_grid *grid, const skerry_mesh_options *options,
                                const skerry_job *job)
{
    return (sk_meshing){
        .grid = grid,
        .options = options ? *options : skerry_mesh_defaults(),
        .job = sk_job_resolve(job),
        .report = {.bounds = sk_bounds_empty(), .scale = 1, .warnings = grid->warnings}};
}

static skerry_status stream(sk_meshing *meshing, const skerry_mesh_sink *sink, skerry_error *error)
{
    skerry_grid_kind kind = meshing->grid->kind;
    counting_sink counter = {sink, &meshing->report};
    meshing->sink = (skerry_mesh_sink){count_objects, count_block, &counter};
    skerry_status status = kind == SKERRY_GRID_VOLUME   ? sk_mesh_volume(meshing, error)
                           : kind == SKERRY_GRID_VOXELS ? sk_mesh_voxels(meshing, error)
                                                        : sk_mesh_heightmap(meshing, error);
    meshing->sink = (skerry_mesh_sink){0};
    return status;
}

static double width_of(const sk_meshing *meshing)
{
    const skerry_bounds *bounds = &meshing->report.bounds;
    return fmax(sk_bounds_size(bounds, 0), sk_bounds_size(bounds, meshing->y_up ? 2 : 1));
}

/* `shrinking` gets the width of what is kept, as a share of the whole's. Free the mesh even after a
 * failure. */
static skerry_status build_parts(sk_meshing *meshing, skerry_mesh **mesh, double *shrinking,
                                 skerry_error *error)
{
    skerry_mesh_report *report = &meshing->report;
    skerry_mesh_sink memory;
    *mesh = sk_memory_sink(&memory);
    SK_TRY(*mesh ? stream(meshing, &memory, error) : sk_fail_memory(error, NULL));
    double clock = sk_now_ms(), width = width_of(meshing);
    if (!sk_drop_parts(*mesh, meshing->options.largest, meshing->options.fill_cavities))
        return sk_fail_memory(error, meshing->grid->field->name);
    report->bounds = sk_bounds_empty();
    for (size_t i = 0; i < report->object_count; i++) {
        const skerry_mesh_block *block = skerry_mesh_get_block(*mesh, i);
        report->objects[i].vertices = block->vertex_count;
        report->objects[i].triangles = block->triangle_count;
        sk_bounds_merge(&report->bounds, &block->bounds);
    }
    report->timings.extract += sk_lap_ms(&clock);
    *shrinking = width > 0 ? width_of(meshing) / width : 1;
    return SKERRY_OK;
}

/* What is kept is fitted by meshing again, since scaling floats could make two vertices one. */
static skerry_status stream_parts(sk_meshing *meshing, const skerry_mesh_sink *sink,
                                  skerry_error *error)
{
    skerry_mesh_report fresh = meshing->report;
    skerry_mesh *mesh;
    double shrinking = 1;
    skerry_status status = build_parts(meshing, &mesh, &shrinking, error);
    if (status == SKERRY_OK && meshing->options.fit > 0 && shrinking < 1) {
        skerry_mesh_free(mesh);
        fresh.timings = meshing->report.timings;
        skerry_mesh_report_free(&meshing->report);
        meshing->report = fresh;
        meshing->options.fit /= shrinking;
        status = build_parts(meshing, &mesh, &shrinking, error);
    }
    double clock = sk_now_ms();
    skerry_error filled = {0};
    if (status == SKERRY_OK)
        status = pass_on(sk_mesh_replay(mesh, sink, &filled), &filled, error);
    meshing->report.timings.write += sk_lap_ms(&clock);
    skerry_mesh_free(mesh);
    return status;
}

static skerry_status run_mesher(sk_meshing *meshing, const skerry_mesh_sink *sink,
                                skerry_error *error)
{
    SK_TRY(sk_settle_options(meshing, error));
    return meshing->options.largest || meshing->options.fill_cavities
               ? stream_parts(meshing, sink, error)
               : stream(meshing, sink, error);
}

static skerry_status end_meshing(sk_meshing *meshing, skerry_status status,
                                 skerry_mesh_report *report)
{
    if (status != SKERRY_OK || !report)
        skerry_mesh_report_free(&meshing->report);
    if (report)
        *report = meshing->report;
    return status;
}

skerry_status skerry_mesh_stream(skerry_grid *grid, const skerry_mesh_options *options,
                                 const skerry_job *job, const skerry_mesh_sink *sink,
                                 skerry_mesh_report *report, skerry_error *error)
{
    sk_meshing meshing = start_meshing(grid, options, job);
    return end_meshing(&meshing, run_mesher(&meshing, sink, error), report);
}

skerry_status skerry_mesh_build(skerry_grid *grid, const skerry_mesh_options *options,
                                const skerry_job *job, skerry_mesh **mesh,
                                skerry_mesh_report *report, skerry_error *error)
{
    sk_meshing meshing = start_meshing(grid, options, job);
    skerry_mesh_sink sink;
    *mesh = sk_memory_sink(&sink);
    skerry_status status =
        *mesh ? run_mesher(&meshing, &sink, error) : sk_fail_memory(error, grid->field->name);
    if (status != SKERRY_OK) {
        skerry_mesh_free(*mesh);
        *mesh = NULL;
    }
    return end_meshing(&meshing, status, report);
}

static void warn_of_size(sk_meshing *meshing)
{
    skerry_mesh_report *report = &meshing->report;
    int up = meshing->y_up ? 1 : 2;
    double height = sk_bounds_size(&report->bounds, up);
    double width = width_of(meshing);
    if (meshing->format->for_viewing && fmax(width, height) > CAMERA_REACH)
        sk_warn(&report->warnings,
                "the model is %.0f units across, and many viewers draw nothing beyond %.0f; try "
                "--fit 100",
                fmax(width, height), CAMERA_REACH);
    const skerry_mesh_options *options = &meshing->options;
    bool unscaled = options->exaggerate == 0 && options->relief == 0;
    if (!meshing->format->for_viewing && options->fit > 0 && unscaled && report->relief > 0 &&
        report->relief < FLATTEST_PRINT * width)
        sk_warn(&report->warnings, "the print's relief is only %.2g; try --exaggerate %.0f",
                report->relief, ceil(2 * FLATTEST_PRINT * width / report->relief));
    if (height <= width * 1.001 || meshing->options.terrain.planet)
        return;
    if (meshing->grid->kind == SKERRY_GRID_HEIGHTMAP)
        sk_warn(&report->warnings,
                "the model is taller (%.4g) than it is wide (%.4g); try --relief %.3g, a lower "
                "--exaggerate, or --cell-size",
                height, width, width / 8);
    else if (!meshing->format->for_viewing && meshing->options.fit > 0)
        sk_warn(&report->warnings,
                "the print is taller (%.4g) than it is wide (%.4g); --fit %.4g makes it %.4g tall",
                height, width, width * width / height, width);
}

static skerry_status write_files(sk_meshing *meshing, const char *path, sk_file_sink **files,
                                 skerry_error *error)
{
    skerry_mesh_sink sink;
    SK_TRY(sk_file_sink_create(path, &meshing->job, files, &sink, error));
    meshing->format = sk_file_sink_format(*files);
    SK_TRY(run_mesher(meshing, &sink, error));
    skerry_mesh_report *report = &meshing->report;
    for (size_t i = 0; i < report->object_count; i++) {
        report->objects[i].path = sk_format("%s", sk_file_sink_path(*files, i));
        if (!report->objects[i].path)
            return sk_fail_memory(error, path);
    }
    warn_of_size(meshing);
    double clock = sk_now_ms();
    SK_TRY(sk_file_sink_commit(*files, error));
    report->timings.write += sk_lap_ms(&clock);
    return SKERRY_OK;
}

skerry_status skerry_mesh_export(skerry_grid *grid, const char *path,
                                 const skerry_mesh_options *options, const skerry_job *job,
                                 skerry_mesh_report *report, skerry_error *error)
{
    sk_meshing meshing = start_meshing(grid, options, job);
    sk_file_sink *files = NULL;
    skerry_status status = write_files(&meshing, path, &files, error);
    sk_file_sink_free(files);
    return end_meshing(&meshing, status, report);
}

static skerry_status drop_block(void *user, const skerry_mesh_block *block, skerry_error *error)
{
    (void)user;
    (void)block;
    (void)error;
    return SKERRY_OK;
}

skerry_status skerry_mesh_measure(skerry_grid *grid, const char *path,
                                  const skerry_mesh_options *options, const skerry_job *job,
                                  skerry_mesh_report *report, skerry_error *error)
{
    sk_meshing meshing = start_meshing(grid, options, job);
    sk_file_sink *files = NULL;
    skerry_mesh_sink unused;
    skerry_status status = sk_file_sink_create(path, &meshing.job, &files, &unused, error);
    if (status == SKERRY_OK) {
        meshing.format = sk_file_sink_format(files);
        status = run_mesher(&meshing, &(skerry_mesh_sink){.block = drop_block}, error);
    }
    if (status == SKERRY_OK)
        warn_of_size(&meshing);
    sk_file_sink_free(files);
    return end_meshing(&meshing, status, report);
}
