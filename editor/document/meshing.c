#include "document/meshing.h"

/* The last is only for a voxel model. */
static const meshing_choice METHODS[] = {{.method = SKERRY_METHOD_TET6},
                                         {.method = SKERRY_METHOD_TET5},
                                         {.method = SKERRY_METHOD_DUAL},
                                         {.method = SKERRY_METHOD_DUAL, .sharp = true},
                                         {.method = SKERRY_METHOD_BLOCKS}};
static const char *const NAMES[G_N_ELEMENTS(METHODS)] = {"Fine (tet6)", "Lighter (tet5)",
                                                         "Lean (dual)", "Sharp (dual)", "Blocks"};
static const guint BLOCKS = G_N_ELEMENTS(METHODS) - 1;

G_DEFINE_FINAL_TYPE(EdMeshing, ed_meshing, G_TYPE_OBJECT)

char **meshing_list_methods(const EdMeshing *self)
{
    char **names = g_new0(char *, G_N_ELEMENTS(METHODS) + 1);
    for (guint i = 0; i < BLOCKS + self->offers_blocks; i++)
        names[i] = g_strdup(NAMES[i]);
    return names;
}

meshing_choice meshing_get_choice(const EdMeshing *self)
{
    const EdDocument *d = self->document;
    bool has_choice = (d->is_volume || d->info.bricks) && !self->scan->uses_labels;
    return has_choice && self->method < BLOCKS + d->is_voxels
               ? METHODS[self->method]
               : (meshing_choice){.method = SKERRY_METHOD_AUTO};
}

skerry_mesh_options meshing_options(const meshing_choice *choice)
{
    skerry_mesh_options options = skerry_mesh_defaults();
    options.method = choice->method;
    options.sharp = choice->sharp;
    return options;
}

/* The usual method is stored as none, so that a world does not need a newer version for it. */
static meshing_choice as_stored(guint method)
{
    return method ? METHODS[method] : (meshing_choice){.method = SKERRY_METHOD_AUTO};
}

static guint method_of(const skerry_scan *settings)
{
    for (guint i = 0; i < BLOCKS; i++)
        if (METHODS[i].method == settings->method && METHODS[i].sharp == settings->sharp)
            return i;
    return 0;
}

static void take_method(EdMeshing *self)
{
    skerry_scan settings = self->scan->settings;
    if (!self->scan->is_present) {
        g_signal_emit_by_name(self, "changed");
    } else if (self->method < BLOCKS && self->method != method_of(&settings)) {
        settings.method = as_stored(self->method).method;
        settings.sharp = as_stored(self->method).sharp;
        scan_change(self->scan, &settings, NULL);
    }
}

static void follow_scan(EdMeshing *self)
{
    if (self->scan->is_present)
        g_object_set(self, "method", method_of(&self->scan->settings), NULL);
}

/* It emits no "changed": whoever meshes is about to hear that the world is another. */
static void follow(EdMeshing *self, const skerry_region *region)
{
    if (region)
        return;
    if (self->offers_blocks != self->document->is_voxels)
        self->method = self->document->is_voxels ? BLOCKS : 0;
    self->offers_blocks = self->document->is_voxels;
}

static void constructed(GObject *object)
{
    EdMeshing *self = ED_MESHING(object);
    G_OBJECT_CLASS(ed_meshing_parent_class)->constructed(object);
    LISTEN(self->document, "changed", follow, self);
    self->scan =
        g_object_new(ED_TYPE_SCAN, "document", self->document, "steps", self->settings, NULL);
    g_object_set_data_full(object, "scan", self->scan, g_object_unref);
    LISTEN(self->scan, "changed", follow_scan, self);
    LISTEN(self, "notify::method", take_method, self);
}

static void ed_meshing_class_init(EdMeshingClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdMeshing, document, ED_TYPE_DOCUMENT);
    ADD_MODEL(class, EdMeshing, settings, ED_TYPE_WORLD_SETTINGS);
    ADD_SETTING(class, EdMeshing, method);
    ADD_SIGNAL(class, "changed", 0);
}

static void ed_meshing_init(EdMeshing *self)
{
    (void)self;
}
