#include "dialogs/chooser.h"

#include "widgets.h"

static const char *const READABLE[] = {"skerry", "tif",  "tiff", "png", "asc", "hgt", "r16",
                                       "raw",    "nrrd", "nhdr", "npy", "vox", NULL};

typedef struct choosing {
    editor *editor;
    chosen_fn *chosen;
    const char *extension;
    const file_format *formats;
} choosing;

/* A name that the chooser did not see must not replace a file unasked. */
static char *with_extension(const choosing *c, const char *path)
{
    bool has_one = !c->extension || has_extension(path, c->extension);
    for (const file_format *f = c->formats; f && f->name; f++)
        has_one |= has_extension(path, f->extension);
    if (has_one)
        return g_strdup(path);
    g_autofree char *longer = g_strconcat(path, c->extension, NULL);
    if (!g_file_test(longer, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&longer);
    g_autofree char *message =
        g_strdup_printf("%s exists already. To replace it, choose it by its full name.", longer);
    show_error(c->editor, "Nothing Was Written", message);
    return NULL;
}

static void respond(GtkNativeDialog *dialog, int response, void *user)
{
    choosing c = *(choosing *)user;
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT
                                ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog))
                                : NULL;
    g_autofree char *path = file ? g_file_get_path(file) : NULL,
                    *full = path ? with_extension(&c, path) : NULL;
    g_clear_object(&c.editor->chooser);
    c.chosen(c.editor, full);
}

static void add_filter(GtkFileChooser *chooser, const char *name, const char *const *suffixes)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, name);
    if (!suffixes)
        gtk_file_filter_add_pattern(filter, "*");
    for (; suffixes && *suffixes; suffixes++)
        gtk_file_filter_add_suffix(filter, *suffixes);
    gtk_file_chooser_add_filter(chooser, filter);
}

void dismiss_chooser(editor *e)
{
    if (e->chooser)
        gtk_native_dialog_hide(GTK_NATIVE_DIALOG(e->chooser));
    g_clear_object(&e->chooser);
}

static void run(GtkFileChooserNative *dialog, choosing c, const char *beside)
{
    g_autofree char *folder = beside ? g_path_get_dirname(beside) : g_get_current_dir();
    g_autoptr(GFile) file = g_file_new_for_path(folder);
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), file, NULL);
    dismiss_chooser(c.editor);
    c.editor->chooser = dialog;
    choosing *kept = g_memdup2(&c, sizeof c);
    g_object_set_data_full(G_OBJECT(dialog), "choosing", kept, g_free);
    g_signal_connect(dialog, "response", G_CALLBACK(respond), kept);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

void choose_file_to_open(editor *e, chosen_fn *chosen)
{
    GtkFileChooserNative *dialog =
        gtk_file_chooser_native_new("Open", e->window, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    add_filter(GTK_FILE_CHOOSER(dialog), "Worlds, heightmaps, volumes, voxels and levels",
               READABLE);
    add_filter(GTK_FILE_CHOOSER(dialog), "All files", NULL);
    run(dialog, (choosing){e, chosen, NULL, NULL}, document_file(e->document));
}

void choose_picture(editor *e, chosen_fn *chosen)
{
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
        "Add a Level", e->window, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    add_filter(GTK_FILE_CHOOSER(dialog), "PNG pictures", (const char *const[]){"png", NULL});
    run(dialog, (choosing){e, chosen, NULL, NULL}, document_file(e->document));
}

void choose_file_to_write(editor *e, const char *title, const char *like, const char *extension,
                          const file_format *others, chosen_fn *chosen)
{
    GtkFileChooserNative *dialog =
        gtk_file_chooser_native_new(title, e->window, GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
    like = like ? like : document_file(e->document);
    g_autofree char *stem = like ? g_filename_display_basename(like) : g_strdup(e->document->name);
    char *dot = like ? strrchr(stem, '.') : NULL;
    if (dot)
        *dot = '\0';
    g_autofree char *name = g_strconcat(stem, extension, NULL);
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), name);
    add_filter(GTK_FILE_CHOOSER(dialog), extension, (const char *const[]){extension + 1, NULL});
    run(dialog, (choosing){e, chosen, extension, others}, like);
}
