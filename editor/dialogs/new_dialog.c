/* A new world, with a preview of it at a small size. */
#include "dialogs/dialogs.h"
#include "document/option_names.h"

#include <glib/gstdio.h>
#include <unistd.h>

enum { PREVIEW_SIZE = 256, PREVIEW_PIXELS = 640, SMALLEST_OFFERED = 128, PREVIEW_MS = 30 };

static const char *const KINDS[] = {
    [SKERRY_PRESET_ISLAND] = "One mountainous island.",
    [SKERRY_PRESET_ARCHIPELAGO] = "Many islands, with deeps between them.",
    [SKERRY_PRESET_CONTINENT] = "Plains and mountain ranges.",
    [SKERRY_PRESET_CAVES] = "A high island, with tunnels through it.",
    [SKERRY_PRESET_PLANET] = "A whole globe.",
    [SKERRY_PRESET_FLAT] = "Level ground just above the sea, to build on."};
static const char *const CLIMATES[] = {
    [SKERRY_CLIMATE_NONE] = "Bare rock, coloured by its height.",
    [SKERRY_CLIMATE_TEMPERATE] = "Grass and forest, snow on the peaks, lakes and rivers.",
    [SKERRY_CLIMATE_TROPICAL] = "Dense forest, pale beaches and many rivers.",
    [SKERRY_CLIMATE_DESERT] = "Sand, gravel and dry valleys.",
    [SKERRY_CLIMATE_ARCTIC] = "Snow and ice over tundra."};

typedef struct making {
    skerry_generate_options options;
    skerry_climate climate;
    skerry_world *world;
    GdkTexture *picture;
} making;

struct _EdNewDialog {
    AdwWindow parent;
    EdFiles *files;
    GtkWidget *preset, *climate, *size;
    GtkLabel *description;
    GtkAdjustment *seed;
    GtkPicture *picture;
    updater previewing;
};

G_DEFINE_FINAL_TYPE(EdNewDialog, ed_new_dialog, ADW_TYPE_WINDOW)

static making *making_chosen(const EdNewDialog *self)
{
    making chosen = {.options = {.preset = (skerry_preset)selected_in(self->preset),
                                 .size = (size_t)SMALLEST_OFFERED << selected_in(self->size),
                                 .seed = (uint64_t)gtk_adjustment_get_value(self->seed)},
                     .climate = (skerry_climate)selected_in(self->climate)};
    return g_memdup2(&chosen, sizeof chosen);
}

static void free_making(void *data)
{
    making *m = data;
    skerry_world_free(m->world);
    if (m->picture)
        g_object_unref(m->picture);
    g_free(m);
}

static skerry_status generate(task *t)
{
    making *m = t->data;
    skerry_landscape landscape = skerry_landscape_for(m->climate);
    skerry_generate_options options = m->options;
    options.landscape = &landscape;
    /* Level ground is to stay level. */
    if (options.preset == SKERRY_PRESET_FLAT)
        landscape.erode = 0;
    return skerry_world_generate(&options, &t->job, &m->world, &t->error);
}

/* It is the map that `skerry coast` draws. */
static skerry_status draw_preview(task *t)
{
    making *m = t->data;
    g_autofree char *path = NULL;
    skerry_coast_options options = skerry_coast_defaults();
    options.picture_width = PREVIEW_PIXELS;
    m->options.size = MIN(m->options.size, PREVIEW_SIZE);
    int descriptor = g_file_open_tmp("skerry-XXXXXX.png", &path, NULL);
    if (descriptor < 0)
        return SKERRY_ERROR_IO;
    close(descriptor);
    skerry_status status = generate(t);
    if (status == SKERRY_OK)
        status = skerry_coast_export(skerry_world_get_grid(m->world), path, &options, &t->job, NULL,
                                     NULL, &t->error);
    m->picture = status == SKERRY_OK ? gdk_texture_new_from_filename(path, NULL) : NULL;
    g_unlink(path);
    return status;
}

static void show_preview(task *t)
{
    EdNewDialog *self = t->owner;
    updater_done(&self->previewing, t);
    gtk_picture_set_paintable(self->picture, GDK_PAINTABLE(((making *)t->data)->picture));
}

static task *start_preview(void *owner)
{
    static const task_kind PREVIEWING = {TASK_ALONE, .work = draw_preview, .done = show_preview,
                                         .free_data = free_making};
    EdNewDialog *self = owner;
    return task_start(&PREVIEWING, self->files->document, self, making_chosen(self));
}

static void preview(EdNewDialog *self)
{
    set_label(self->description, "%s %s", KINDS[selected_in(self->preset)],
              CLIMATES[selected_in(self->climate)]);
    if (gtk_widget_get_visible(GTK_WIDGET(self)))
        updater_ask(&self->previewing);
}

static void take_world(task *t)
{
    making *m = t->data;
    g_autofree char *name =
        g_strdup(choice_name(skerry_generate_option_table(), "preset", m->options.preset));
    *name = g_ascii_toupper(*name);
    if (t->status == SKERRY_OK)
        files_replace(t->owner, incoming_world_new(g_steal_pointer(&m->world), NULL, name));
}

static void create_world(EdNewDialog *self)
{
    static const task_kind GENERATING = {
        TASK_ALONE, "Generating", "Cannot Make the World", generate,
        take_world, free_making,  .brings_a_world = true};
    gtk_window_close(GTK_WINDOW(self));
    task_start(&GENERATING, self->files->document, self->files, making_chosen(self));
}

static void shuffle(EdNewDialog *self)
{
    gtk_adjustment_set_value(self->seed, g_random_int_range(1, 100000));
}

static void constructed(GObject *object)
{
    EdNewDialog *self = ED_NEW_DIALOG(object);
    G_OBJECT_CLASS(ed_new_dialog_parent_class)->constructed(object);
    updater_init(&self->previewing, self->files->document, self, start_preview, PREVIEW_MS);
    LISTEN(self, "notify::visible", preview, self);
}

static void ed_new_dialog_class_init(EdNewDialogClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdNewDialog, files, ED_TYPE_FILES);
    USE_TEMPLATE(class, "new_dialog");
    ADD_CHILD(class, EdNewDialog, preset);
    ADD_CHILD(class, EdNewDialog, climate);
    ADD_CHILD(class, EdNewDialog, size);
    ADD_CHILD(class, EdNewDialog, description);
    ADD_CHILD(class, EdNewDialog, seed);
    ADD_CHILD(class, EdNewDialog, picture);
    ADD_HANDLER(class, preview);
    ADD_HANDLER(class, shuffle);
    ADD_HANDLER(class, create_world);
}

static void ed_new_dialog_init(EdNewDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    set_up_dialog(self);
    offer_choices(self->preset, skerry_generate_option_table(), "preset");
    offer_choices(self->climate, skerry_landscape_option_table(), "climate");
    g_object_set(self->climate, "selected", SKERRY_CLIMATE_TEMPERATE, NULL);
}
