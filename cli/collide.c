#include "console.h"
#include "report.h"
#include "values.h"

static const option_group collide_options = {
    "The shapes",
    (const option[]){
        {"-o", "FILE", parse_text, MEMBER(output),
         "Where to write them: .json, Tiled's .tmj or .tmx, Godot's .tscn, or .svg for a look.", 0},
        {"--format", "skerry|physicseditor", parse_choice, MEMBER(collide.format),
         "Which .json: Skerry's (the default), or the one that Phaser loads.",
         SKERRY_FORMAT_BY_EXTENSION},
        {"--shape", "polygons|triangles|chains", parse_choice, MEMBER(collide.shapes.shape),
         "Convex polygons of up to 8 vertices (the default), triangles, or only the boundary "
         "between solid and air.",
         SKERRY_POLYGONS},
        {"--chunk", "N", parse_chunk, 0,
         "A chunk's side in pixels. Default: 64. 0 makes the image one chunk, as for a sprite.", 0},
        {"--tolerance", "T", parse_not_negative, MEMBER(collide.shapes.tolerance),
         "How far, in pixels, outlines may stray. Default: 1. 0 follows the pixels' edges.", 0},
        {"--min-area", "A", parse_not_negative, MEMBER(collide.min_area),
         "Drop parts, and fill holes, of fewer pixels.", 0},
        {"--pixels-per-meter", "N", parse_positive, MEMBER(collide.shapes.pixels_per_meter),
         "The scale at which Box2D must accept them: under 100. Default: 32.", 0},
        {0}}};

static int run_collide(const arguments *given, skerry_grid *grid, double opening_ms)
{
    static const char *const NOUNS[] = {
        [SKERRY_POLYGONS] = "polygon", [SKERRY_TRIANGLES] = "triangle", [SKERRY_CHAINS] = "chain"};
    skerry_collide_report report;
    skerry_error error;

    if (skerry_collide_export(grid, given->output, &given->collide, &given->job, &report, &error) !=
        SKERRY_OK)
        return fail(&error);
    const skerry_collision_info *result = &report.result;
    report.timings.read += opening_ms;
    print_warnings(&report.warnings);
    if (given->json)
        return print_report(json_pack(
            "{s:o, s:o, s:o, s:o, s:o}", "chunks", json_of_size(result->chunks), "shapes",
            json_of_size(result->shapes), "vertices", json_of_size(result->vertices), "warnings",
            json_of_warnings(&report.warnings), "timings_ms", json_of_timings(&report.timings)));
    printf("%s: %s %s%s with %s vertices, in %s chunk%s\n", given->output,
           grouped(result->shapes).text, NOUNS[result->shape], plural(result->shapes),
           grouped(result->vertices).text, grouped(result->chunks).text, plural(result->chunks));
    return EXIT_DONE;
}

const command collide_command = {
    .name = "collide",
    .usage = "LEVEL.png|W.skerry -o FILE [options]",
    .summary = "Turn a level or a sprite into collision shapes that game engines load.",
    .examples = "  skerry collide level.png -o level.tscn\n"
                "  skerry collide level.png --shape chains --min-area 16 -o level.json\n"
                "  skerry collide ship.png --chunk 0 --format physicseditor -o ship.json\n",
    .needs_output = true,
    .reads_a_level = true,
    .groups =
        (const option_group *const[]){&collide_options, &level_options, &common_options, NULL},
    .run_on_grid = run_collide,
};
