#include "document/export_plan.h"

#include <glib/gstdio.h>

static const char *const KINDS[] = {"mesh", "coast", "heightmap"};
static const char *const COMMANDS[] = {"mesh", "coast", "convert"};

/* The options that a form can give. A world remembers them under the same keys. */
/* clang-format off */
static const char *const KEYS[] = {
    "for", "open", "up", "fit", "map_scale", "pivot", "tiles", "largest", "fill_cavities", "only",
    "max_error", "max_triangles", "no_simplify", "lods", "collider", "texture", "labels",
    "voxel_size", "relief", "base", "flat_sea", "water"};
/* clang-format on */

enum { LONGEST_VALUE = 4096 };

export_plan *export_copy(const export_plan *x)
{
    export_plan *copy = g_memdup2(x, sizeof *x);
    copy->path = g_strdup(x->path);
    copy->first_file = copy->outcome = copy->import_settings = NULL;
    return copy;
}

void export_free(void *plan)
{
    export_plan *x = plan;
    if (!x)
        return;
    g_free(x->path);
    g_free(x->first_file);
    g_free(x->outcome);
    g_free(x->import_settings);
    g_free(x);
}

/* As the command takes it, or NULL if it is the default. The caller frees it. */
static char *text_of(const skerry_mesh_options *options, const char *key)
{
    char text[LONGEST_VALUE], usual[LONGEST_VALUE];
    skerry_mesh_options defaults = skerry_mesh_defaults();
    skerry_option_print(skerry_mesh_option_table(), options, key, text, sizeof text);
    skerry_option_print(skerry_mesh_option_table(), &defaults, key, usual, sizeof usual);
    return strcmp(text, usual) != 0 ? g_strdup(text) : NULL;
}

/* No text, or one that the option does not take, changes nothing. A flag is set by any. */
static void set_from_text(skerry_mesh_options *options, const char *key, const char *text)
{
    const skerry_option *table = skerry_mesh_option_table();
    skerry_option_type type = skerry_option_find(table, key)->type;
    if (text && type == SKERRY_OPTION_FLAG)
        skerry_option_set(table, options, key, 1, NULL);
    else if (text)
        skerry_option_parse(table, options, key,
                            type == SKERRY_OPTION_TEXT ? g_intern_string(text) : text, NULL);
}

skerry_mesh_options export_options(const export_plan *x)
{
    skerry_mesh_options options = meshing_options(&x->meshing);
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++) {
        g_autofree char *text = text_of(&x->given, KEYS[i]);
        set_from_text(&options, KEYS[i], text);
    }
    /* Labels have a method of their own. */
    if (x->given.labels) {
        options.method = SKERRY_METHOD_AUTO;
        options.sharp = false;
    }
    return options;
}

static skerry_status write_mesh(export_plan *x, task *t)
{
    skerry_mesh_options options = export_options(x);
    skerry_mesh_report report;
    skerry_status status = skerry_mesh_export(skerry_world_get_grid(t->world), x->path, &options,
                                              &t->job, &report, &t->error);
    size_t triangles = 0;
    for (size_t i = 0; i < report.object_count; i++)
        triangles += report.objects[i].triangles;
    x->outcome = g_strdup_printf("%'zu triangles", triangles);
    if (report.object_count)
        x->first_file = g_filename_display_basename(report.objects[0].path);
    x->files = report.files;
    x->bytes = report.bytes;
    x->warnings = report.warnings;
    skerry_mesh_report_free(&report);
    return status;
}

static skerry_status write_coast(export_plan *x, task *t)
{
    skerry_coast_report report = {0};
    skerry_status status = skerry_coast_export(skerry_world_get_grid(t->world), x->path, NULL,
                                               &t->job, NULL, &report, &t->error);
    size_t shores = report.continents + report.islands + report.lakes;
    x->outcome = g_strdup_printf("%'zu %s", shores, shores == 1 ? "shore" : "shores");
    x->warnings = report.warnings;
    return status;
}

static char *list_import_settings(const skerry_convert_report *report)
{
    static const char *const AXES[] = {"X ", "   Y ", "   Z "};
    GString *lines = g_string_new(NULL);
    for (size_t i = 0; i < report->setting_count; i++) {
        const skerry_import_setting *setting = &report->settings[i];
        g_string_append_printf(lines, "%s%s: %s", i ? "\n" : "", setting->label,
                               setting->choice ? setting->choice : "");
        for (size_t k = 0; !setting->choice && k < MIN(setting->count, G_N_ELEMENTS(AXES)); k++)
            g_string_append_printf(lines, "%s%.7g", setting->count > 1 ? AXES[k] : "",
                                   setting->values[k]);
    }
    return g_string_free(lines, !lines->len);
}

static skerry_status write_heights(export_plan *x, task *t)
{
    skerry_convert_options options = skerry_convert_defaults();
    skerry_convert_report report = {0};
    options.target = x->given.target;
    skerry_status status = skerry_convert_export(skerry_world_get_grid(t->world), x->path, &options,
                                                 &t->job, &report, &t->error);
    GString *outcome = g_string_new(NULL);
    g_string_printf(outcome, "%zu × %zu samples", report.dims[0], report.dims[1]);
    if (!options.target && (report.z_scale != 1 || report.z_offset != 0))
        g_string_append_printf(outcome, ", height = value × %.6g %+.6g", report.z_scale,
                               report.z_offset);
    x->outcome = g_string_free(outcome, FALSE);
    x->import_settings = list_import_settings(&report);
    x->warnings = report.warnings;
    return status;
}

skerry_status export_write(export_plan *x, task *t)
{
    if (x->kind == EXPORT_MESH)
        return write_mesh(x, t);
    skerry_status status = (x->kind == EXPORT_COAST ? write_coast : write_heights)(x, t);
    GStatBuf file;
    x->first_file = g_filename_display_basename(x->path);
    x->files = 1;
    x->bytes = g_stat(x->path, &file) == 0 ? (guint64)file.st_size : 0;
    return status;
}

static void add_word(GString *command, const char *word)
{
    g_autofree char *quoted = word[strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-,")]
                                  ? g_shell_quote(word)
                                  : g_strdup(word);
    g_string_append_printf(command, " %s", quoted);
}

/* A flag is its option's key. `value` is NULL for an option that takes none. */
static void add_flag(GString *command, const char *key, const char *value)
{
    g_autofree char *flag = g_strdelimit(g_strdup(key), "_", '-');
    g_string_append_printf(command, " --%s", flag);
    if (value)
        add_word(command, value);
}

static void add_levels(GString *command, const skerry_mesh_options *options)
{
    for (size_t i = 0; i < options->level_count; i++) {
        /* With a point, whatever the locale, and in the fewest digits that mean the same. */
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(text, sizeof text, "%.15g", options->levels[i]);
        if (g_ascii_strtod(text, NULL) != options->levels[i])
            g_ascii_dtostr(text, sizeof text, options->levels[i]);
        add_flag(command, "level", text);
    }
}

static void add_mesh_options(GString *command, const skerry_mesh_options *options)
{
    const skerry_option *row;
    for (size_t i = 0; (row = skerry_option_at(skerry_mesh_option_table(), i)); i++) {
        g_autofree char *text = row->type == SKERRY_OPTION_LIST ? NULL : text_of(options, row->key);
        if (text)
            add_flag(command, row->key, row->type == SKERRY_OPTION_FLAG ? NULL : text);
    }
    add_levels(command, options);
}

char *export_as_command(const export_plan *x, const char *world_name)
{
    GString *command = g_string_new("skerry");
    skerry_mesh_options options = x->kind == EXPORT_MESH ? export_options(x) : x->given;
    add_word(command, COMMANDS[x->kind]);
    add_word(command, world_name);
    add_mesh_options(command, &options);
    add_word(g_string_append(command, " -o"), x->path);
    return g_string_free(command, FALSE);
}

void export_remember(const export_plan *x, skerry_world *world)
{
    skerry_world_set_export(world, "kind", KINDS[x->kind], NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++) {
        g_autofree char *text = text_of(&x->given, KEYS[i]);
        skerry_world_set_export(world, KEYS[i], text, NULL);
    }
    if (skerry_world_set_export(world, "path", x->path, NULL) != SKERRY_OK)
        skerry_world_set_export(world, "path", NULL, NULL);
}

/* What the world does not remember, or holds in words that are not known, keeps its default. */
export_plan *export_recall(const skerry_world *world)
{
    export_plan x = {.path = (char *)skerry_world_get_export(world, "path"),
                     .given = skerry_mesh_defaults()};
    for (export_kind kind = 0; kind < EXPORT_KINDS; kind++)
        if (g_strcmp0(skerry_world_get_export(world, "kind"), KINDS[kind]) == 0)
            x.kind = kind;
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        set_from_text(&x.given, KEYS[i], skerry_world_get_export(world, KEYS[i]));
    return x.path ? export_copy(&x) : NULL;
}
