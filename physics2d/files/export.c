/* The list of collision formats, and the calls that pick one and write it. */
#include "files/shape_files.h"
#include "support/io/path.h"
#include "support/options/options.h"
#include "world/grid.h"

static const skerry_format *const FORMATS[] = {&sk_shape_json_format.about, &sk_tmj_format.about,
                                               &sk_tmx_format.about,        &sk_tsj_format.about,
                                               &sk_tsx_format.about,        &sk_tscn_format.about,
                                               &sk_shape_svg_format.about,  NULL};

const skerry_format *const *skerry_collision_formats(void)
{
    return FORMATS;
}

static skerry_status pick_format(const char *path, skerry_collision_format wanted,
                                 skerry_shape_kind shape, const sk_shape_format **format,
                                 skerry_error *error)
{
    *format = (const sk_shape_format *)skerry_format_find(FORMATS, path, 0, SK_ANYTHING);
    if (!*format)
        return sk_fail(error, SKERRY_ERROR_ARGUMENT, path,
                       "unknown collision format: `output` must end in %s",
                       sk_list_extensions(FORMATS, 0, SK_ANYTHING, "or").text);
    if (wanted == SKERRY_FORMAT_BY_EXTENSION)
        return SKERRY_OK;
    if (*format != &sk_shape_json_format || shape == SKERRY_CHAINS)
        return sk_fail(error, SKERRY_ERROR_ARGUMENT, path,
                       "`format physicseditor` needs a .json, and `shape` polygons or triangles");
    *format = &sk_physics_editor_format;
    return SKERRY_OK;
}

/* A file of shapes to be written. */
typedef struct destination {
    const char *path;
    const sk_shape_format *format;
    bool has_frames;
    const char *picture;    /* May be NULL. */
    sk_output *new_picture; /* If not NULL, it is committed along with the shapes. */
    sk_spawns spawns;
    skerry_job job;
} destination;

static skerry_status write_file(sk_shape_file *file, const destination *to, sk_output *output,
                                skerry_error *error)
{
    sk_text_start(&file->text, output, &to->job, error);
    file->text.total = file->sheet->info.shapes;
    to->format->write(file);
    SK_TRY(sk_text_finish(&file->text));
    return sk_output_commit((sk_output *[]){output, to->new_picture}, to->new_picture ? 2 : 1,
                            error);
}

static skerry_status write_shapes(const sk_sheet *sheet, const destination *to, skerry_error *error)
{
    const char *path = to->path, *picture = to->picture;
    sk_output *output;
    SK_TRY(sk_output_create(path, &output, error));
    char *name = sk_span_copy(sk_path_stem(sk_path_name(picture ? picture : path))),
         *relative = picture ? sk_path_between(path, picture) : NULL;
    skerry_status status;
    if (!name) {
        status = sk_fail_memory(error, path);
    } else if (picture && !relative) {
        status = sk_fail_errno(error, picture, "find");
    } else {
        sk_make_printable(name);
        if (relative)
            sk_make_printable(relative);
        sk_shape_file file = {.sheet = sheet,
                              .has_frames = to->has_frames,
                              .name = *name ? name : "level",
                              .picture = relative,
                              .spawns = to->spawns};
        status = write_file(&file, to, output, error);
    }
    free(name);
    free(relative);
    sk_output_free(output);
    return status;
}

skerry_status skerry_collision_write(const skerry_collision *collision, const char *path,
                                     skerry_collision_format format, const char *picture,
                                     const skerry_job *job, skerry_error *error)
{
    destination to = {.path = path, .picture = picture, .job = sk_job_resolve(job)};
    SK_TRY(pick_format(path, format, collision->options.shape, &to.format, error));
    sk_sprite only;
    sk_sheet sheet = sk_sheet_of_level(collision, &only);
    return write_shapes(&sheet, &to, error);
}

/* Where the format shows a picture, a level that has no file gets one beside the shapes. */
static skerry_status write_with_picture(const sk_bitmap *bitmap, const sk_sheet *sheet,
                                        destination to, skerry_error *error)
{
    to.picture = bitmap->has_file ? bitmap->field->name : NULL;
    if (bitmap->has_file || !to.format->shows_picture)
        return write_shapes(sheet, &to, error);
    skerry_status status =
        sk_write_picture_beside(bitmap, to.path, &to.job, &to.new_picture, error);
    if (status == SKERRY_OK) {
        to.picture = sk_output_path(to.new_picture);
        status = write_shapes(sheet, &to, error);
    }
    sk_output_free(to.new_picture);
    return status;
}

static void warn_of_losses(const sk_bitmap *bitmap, const sk_sheet *sheet,
                           skerry_warnings *warnings)
{
    const skerry_pixels_state *frame = &sheet->info.level;
    if (sheet->solid > sheet->solid_in_frames)
        sk_warn(warnings,
                "%d x %d pixels are no whole number of %d x %d frames, so %zu solid pixels at the "
                "right or the bottom have no shapes",
                sheet->width, sheet->height, frame->width, frame->height,
                sheet->solid - sheet->solid_in_frames);
    if (!sk_warn_if_uniform(warnings, sheet->solid, bitmap) && sheet->solid_in_frames &&
        !sheet->info.shapes)
        sk_warn(warnings, "no part is as large as `min_area`");
    if (sheet->materials && sheet->materials->count <= SKERRY_ROCK + 1)
        sk_warn(warnings, "all of the level is %s; `materials` gives its colours other materials",
                sheet->materials->items[sheet->materials->count - 1].name);
}

skerry_status skerry_collide_export(const skerry_grid *level, const char *path,
                                    const skerry_collide_options *options, const skerry_job *job,
                                    skerry_collide_report *report, skerry_error *error)
{
    skerry_collide_options chosen = options ? *options : skerry_collide_defaults();
    skerry_collide_report own = {.warnings = level->warnings};
    destination to = {
        .path = path, .has_frames = sk_has_frames(&chosen), .job = sk_job_resolve(job)};
    const sk_bitmap *bitmap;
    SK_TRY(pick_format(path, chosen.format, chosen.shapes.shape, &to.format, error));
    SK_TRY(sk_bitmap_of_level(level, &bitmap, error));
    SK_TRY(sk_check_options(sk_collide_options, &chosen, error));
    double clock = sk_now_ms();
    sk_sheet sheet;
    skerry_status status = sk_shape_sheet(bitmap, &chosen, &to.job, &sheet, error);
    own.timings.extract = sk_lap_ms(&clock);
    if (status == SKERRY_OK && bitmap->setup && to.format->holds_spawns && !to.has_frames)
        status = sk_read_spawns(&to.spawns, bitmap->setup, bitmap->field->name, error);
    if (status == SKERRY_OK) {
        status = write_with_picture(bitmap, &sheet, to, error);
        own.timings.write = sk_lap_ms(&clock);
        own.result = sheet.info;
        own.frames = to.has_frames ? (size_t)sheet.columns * (size_t)sheet.rows : 0;
        own.sprites = to.has_frames ? sheet.sprites.count : 0;
        own.spawn_points = to.spawns.count;
        warn_of_losses(bitmap, &sheet, &own.warnings);
        if (report)
            *report = own;
    }
    sk_spawns_free(&to.spawns);
    sk_sheet_free(&sheet);
    return status;
}
