/* What a file does not say of itself: its scale and, for bare samples, their number and type. */
#include "dialogs/dialogs.h"
#include "dialogs/opening.h"
#include "widgets.h"

/* In the order of the form's list. */
static const skerry_sample_type TYPES[] = {SKERRY_U16, SKERRY_I16, SKERRY_U8,  SKERRY_I8,
                                           SKERRY_U32, SKERRY_I32, SKERRY_F32, SKERRY_F64};

static bool is_shown(const editor *e, const char *id)
{
    return gtk_widget_get_visible(widget(e, id));
}

static void import(editor *e)
{
    skerry_open_options options = skerry_open_defaults();
    size_t planes = (size_t)value_of(e, "import_planes");
    bool is_bare = is_shown(e, "import_bare");
    if (is_bare) {
        options.raw_dims[0] = (size_t)value_of(e, "import_columns");
        options.raw_dims[1] = (size_t)value_of(e, "import_rows");
        options.raw_dims[2] = planes > 1 ? planes : 0;
        options.raw_type = TYPES[choice_of(e, "import_type")];
        options.raw_type_given = true;
        options.raw_big_endian = is_on(e, "import_big_endian");
    }
    if (is_bare && planes > 1) {
        options.spacing[0] = options.spacing[1] = value_of(e, "import_cell");
        options.spacing[2] = value_of(e, "import_scale");
    } else {
        options.cell_size[0] = value_of(e, "import_cell");
        options.z_scale = value_of(e, "import_scale");
        options.z_offset = value_of(e, "import_offset");
        options.terrain_rgb = is_shown(e, "import_rgb_row") && is_on(e, "import_rgb");
    }
    gtk_window_close(widget(e, "import_dialog"));
    open_file(e, g_object_get_data(widget(e, "import_dialog"), "path"), &options);
}

void show_import_dialog(editor *e, const char *path, const char *reason)
{
    static const char *const WITH_HEADERS[] = {".png",  ".tif",  ".tiff", ".asc", ".hgt",
                                               ".nrrd", ".nhdr", ".npy",  ".vox", ".skerry"};
    g_autofree char *name = g_filename_display_basename(path);
    bool is_bare = true;
    for (size_t i = 0; i < G_N_ELEMENTS(WITH_HEADERS); i++)
        is_bare &= !has_extension(path, WITH_HEADERS[i]);
    show_if(e, "import_bare", is_bare);
    show_if(e, "import_rgb_row", has_extension(path, ".png"));
    show_if(e, "import_reason", reason);
    set_label(e, "import_reason", "%s", reason ? reason : "");
    adw_window_title_set_subtitle(widget(e, "import_title"), name);
    g_object_set_data_full(widget(e, "import_dialog"), "path", g_strdup(path), g_free);
    gtk_window_present(widget(e, "import_dialog"));
}

void import_again(editor *e)
{
    if (e->document->source)
        show_import_dialog(e, e->document->source, NULL);
}

static void create(editor *e)
{
    set_up_dialog(e, "import_dialog");
    on(e, "import_open", "clicked", import);
}

const editor_part import_part = {create, NULL, NULL};
