#include "dialogs/chooser.h"
#include "dialogs/dialogs.h"
#include "dialogs/files.h"
#include "document/chore.h"
#include "panels/mesh.h"
#include "widgets.h"

enum { MEASURE_MS = 120, MOST_FORMATS = 5 };

static const file_format FORMATS[EXPORT_KINDS][MOST_FORMATS + 1] = {
    {{".glb", "glTF (.glb)"}, {".obj", "Wavefront (.obj)"}, {".stl", "STL"}, {".ply", "PLY"}},
    {{".geojson", "GeoJSON"}, {".svg", "SVG"}, {".png", "Shaded map (.png)"}},
    {{".tif", "TIFF, exact"},
     {".png", "PNG, 16 bits"},
     {".r16", "Raw, 16 bits"},
     {".asc", "Esri grid (.asc)"},
     {".npy", "NumPy (.npy)"}}};

enum { AS_IT_IS, TO_AN_ERROR, TO_A_COUNT };

/* What a preset decides. */
typedef struct preset {
    guint format;
    skerry_up up;
    double fit, max_error;
} preset;

/* In the order of the form's list, which ends with Custom. Viewers draw nothing beyond 1000 units,
 * and a printer shows nothing as fine as 0.02 mm. */
static const preset PRESETS[] = {{0, SKERRY_UP_Y, 10, 0},
                                 {0, SKERRY_UP_Y, 500, 0},
                                 {1, SKERRY_UP_Y, 500, 0},
                                 {2, SKERRY_UP_Z, 150, 0.02}};

struct export_dialog {
    chore measuring;
    bool is_filling; /* The form is being set, so its signals mean nothing. */
    /* In this window. One that came with the file is not written to unasked. */
    bool path_is_chosen;
};

static const char *extension_chosen(const editor *e)
{
    return FORMATS[choice_of(e, "export_kind")][choice_of(e, "export_format")].extension;
}

static export_plan *export_chosen(const editor *e, const char *path)
{
    guint lean = choice_of(e, "export_lean");
    export_plan x = {(export_kind)choice_of(e, "export_kind"),
                     (char *)path,
                     meshing_chosen(e),
                     choice_of(e, "export_up") ? SKERRY_UP_Z : SKERRY_UP_Y,
                     .fit = is_on(e, "export_fits") ? value_of(e, "export_fit") : 0,
                     .largest = is_on(e, "export_largest"),
                     .fill_cavities = is_on(e, "export_filled"),
                     .max_error = lean == TO_AN_ERROR ? value_of(e, "export_error") : 0,
                     .max_triangles = lean == TO_A_COUNT ? value_of(e, "export_count") : 0};
    if (e->document->is_voxels) {
        x.voxel_size = x.fit > 0 ? 0 : value_of(e, "export_voxel");
        x.pivot = (skerry_pivot)choice_of(e, "export_pivot");
    }
    return export_copy(&x);
}

static void show_size(task *t)
{
    editor *e = t->list->owner;
    const export_plan *x = t->data;
    chore_done(&e->export_dialog->measuring, t);
    if (e->export_dialog->measuring.is_wanted)
        return;
    set_label(e, "export_size", "%s", t->status == SKERRY_OK ? x->outcome : t->error.message);
    set_label(e, "export_warning", "%s",
              x->warnings.count ? x->warnings.messages[x->warnings.count - 1] : "");
    show_if(e, "export_warning", x->warnings.count);
}

static export_plan *example(const editor *e)
{
    g_autofree char *name = g_strconcat("out", extension_chosen(e), NULL);
    return export_chosen(e, name);
}

static task *start_measuring(void *owner)
{
    static const task_kind MEASURING = {TASK_YIELDS, .work = export_measure, .done = show_size,
                                        .free_data = export_free};
    return gtk_widget_get_visible(widget(owner, "export_dialog"))
               ? editor_start(owner, &MEASURING, example(owner))
               : NULL;
}

static void show_choice(editor *e)
{
    export_plan *x = example(e);
    g_autofree char *command =
        export_as_command(x, e->document->path ? e->document->name : "world.skerry");
    show_if(e, "export_mesh_group", x->kind == EXPORT_MESH);
    show_if(e, "export_parts_group",
            x->kind == EXPORT_MESH && (e->document->is_volume || e->document->info.bricks));
    show_if(e, "export_preset", x->kind == EXPORT_MESH);
    show_if(e, "export_voxel_row", x->voxel_size > 0);
    show_if(e, "export_pivot", e->document->is_voxels);
    show_if(e, "export_error_row", x->max_error > 0);
    show_if(e, "export_count_row", x->max_triangles > 0);
    gtk_widget_set_sensitive(widget(e, "export_fit_entry"), is_on(e, "export_fits"));
    set_label(e, "export_command", "%s%s", command,
              e->document->path ? "" : "  # once it is saved");
    set_label(e, "export_size", "Measuring…");
    task_cancel(e->export_dialog->measuring.running);
    chore_ask(&e->export_dialog->measuring);
    export_free(x);
}

static void set_if_positive(const editor *e, const char *adjustment_id, double value)
{
    if (value > 0)
        gtk_adjustment_set_value(widget(e, adjustment_id), value);
}

static guint find_preset(const preset *p)
{
    guint i = 0;
    while (i < G_N_ELEMENTS(PRESETS) &&
           (PRESETS[i].format != p->format || PRESETS[i].up != p->up || PRESETS[i].fit != p->fit ||
            PRESETS[i].max_error != p->max_error))
        i++;
    return i;
}

static void fill_form(editor *e, export_kind kind, const preset *p)
{
    GtkStringList *list = widget(e, "export_formats");
    e->export_dialog->is_filling = true;
    choose(e, "export_kind", kind);
    shorten_list(list, 0);
    for (const file_format *f = FORMATS[kind]; f->name; f++)
        gtk_string_list_append(list, f->name);
    choose(e, "export_format", p->format);
    choose(e, "export_up", p->up == SKERRY_UP_Z);
    gtk_switch_set_active(widget(e, "export_fits"), p->fit > 0);
    set_if_positive(e, "export_fit", p->fit);
    choose(e, "export_lean", p->max_error > 0 ? TO_AN_ERROR : AS_IT_IS);
    set_if_positive(e, "export_error", p->max_error);
    choose(e, "export_preset", find_preset(p));
    e->export_dialog->is_filling = false;
    show_choice(e);
}

static void take_preset(editor *e)
{
    guint chosen = choice_of(e, "export_preset");
    if (!e->export_dialog->is_filling && chosen < G_N_ELEMENTS(PRESETS))
        fill_form(e, EXPORT_MESH, &PRESETS[chosen]);
}

static void take_kind(editor *e)
{
    if (!e->export_dialog->is_filling)
        fill_form(e, (export_kind)choice_of(e, "export_kind"), &PRESETS[0]);
}

static void take_detail(editor *e)
{
    if (e->export_dialog->is_filling)
        return;
    choose(e, "export_preset", G_N_ELEMENTS(PRESETS));
    show_choice(e);
}

static void tell_of_export(task *t)
{
    editor *e = t->list->owner;
    const export_plan *x = t->data;
    g_autofree char *name = g_filename_display_basename(x->path);
    if (t->status == SKERRY_OK)
        show_toast(e, "Exported %s: %s", name, x->outcome);
    if (t->status == SKERRY_CANCELLED)
        show_toast(e, "%s was not written", name);
    end_stay_for_export(e, t->status == SKERRY_OK);
}

static void start_exporting(void *owner, void *x)
{
    static const task_kind EXPORTING = {TASK_COPIES,  "Exporting",    "Cannot Export",
                                        export_write, tell_of_export, .free_data = export_free};
    editor *e = owner;
    export_remember(x, e->document->world);
    e->export_dialog->path_is_chosen = true;
    editor_start(e, &EXPORTING, export_copy(x));
}

static void queue_export(editor *e, export_plan *x)
{
    stay_for_export(e);
    document_then(e->document, start_exporting, x, export_free);
}

static void export_to(editor *e, const char *path)
{
    if (path)
        queue_export(e, export_chosen(e, path));
}

static void choose_path(editor *e)
{
    gtk_window_close(widget(e, "export_dialog"));
    choose_file_to_write(e, "Export To", skerry_world_get_export(e->document->world, "path"),
                         extension_chosen(e), FORMATS[choice_of(e, "export_kind")], export_to);
}

static void restore_form(editor *e, const export_plan *last)
{
    preset used = {0, last->up, last->fit, last->max_error};
    for (guint i = 0; FORMATS[last->kind][i].name; i++)
        used.format = has_extension(last->path, FORMATS[last->kind][i].extension) ? i : used.format;
    set_if_positive(e, "export_voxel", last->voxel_size);
    set_if_positive(e, "export_count", last->max_triangles);
    choose(e, "export_pivot", last->pivot);
    fill_form(e, last->kind, &used);
    if (last->max_triangles > 0)
        choose(e, "export_lean", TO_A_COUNT);
}

void show_export_dialog(editor *e)
{
    export_plan *last = export_recall(e->document->world);
    show_if(e, "export_kind", !e->document->is_volume);
    gtk_window_present(widget(e, "export_dialog"));
    gtk_switch_set_active(widget(e, "export_largest"), last && last->largest);
    gtk_switch_set_active(widget(e, "export_filled"), last && last->fill_cavities);
    if (last && (last->kind == EXPORT_MESH || !e->document->is_volume))
        restore_form(e, last);
    else
        fill_form(e, EXPORT_MESH, &PRESETS[0]);
    export_free(last);
}

void export_again(editor *e)
{
    export_plan *last = e->export_dialog->path_is_chosen ? export_recall(e->document->world) : NULL;
    if (!last) {
        show_export_dialog(e);
        return;
    }
    last->meshing = meshing_chosen(e);
    queue_export(e, last);
}

static void follow(editor *e, const skerry_region *region)
{
    if (region)
        return;
    chore_reset(&e->export_dialog->measuring);
    e->export_dialog->path_is_chosen = false;
    show_if(e, "export_dialog", false);
}

static void create(editor *e)
{
    e->export_dialog = g_new0(struct export_dialog, 1);
    e->export_dialog->measuring = (chore){e, &e->document, start_measuring, .delay_ms = MEASURE_MS};
    set_up_dialog(e, "export_dialog");
    on(e, "export_kind", "notify::selected", take_kind);
    on(e, "export_preset", "notify::selected", take_preset);
    on(e, "export_format", "notify::selected", take_detail);
    on(e, "export_up", "notify::selected", take_detail);
    on(e, "export_fits", "notify::active", take_detail);
    on(e, "export_fit", "value-changed", take_detail);
    on(e, "export_lean", "notify::selected", take_detail);
    on(e, "export_error", "value-changed", take_detail);
    on(e, "export_count", "value-changed", take_detail);
    on(e, "export_voxel", "value-changed", take_detail);
    on(e, "export_pivot", "notify::selected", show_choice);
    on(e, "export_largest", "notify::active", show_choice);
    on(e, "export_filled", "notify::active", show_choice);
    on(e, "export_go", "clicked", choose_path);
}

static void free_dialog(editor *e)
{
    chore_reset(&e->export_dialog->measuring);
    g_clear_pointer(&e->export_dialog, g_free);
}

const editor_part export_part = {create, follow, free_dialog};
