#include "document/play_settings.h"

#include <assert.h>

enum { SMALLEST_CHUNK = 16, LARGEST_CHUNK = 256 };

static const skerry_shape_kind SHAPES[] = {SKERRY_CHAINS, SKERRY_POLYGONS, SKERRY_TRIANGLES};

G_DEFINE_FINAL_TYPE(EdPlaySettings, ed_play_settings, G_TYPE_OBJECT)

/* A level from elsewhere may have a size that is not in the list. */
static guint place_of_chunk(size_t size)
{
    size = size ? CLAMP(size, SMALLEST_CHUNK, LARGEST_CHUNK) : LARGEST_CHUNK;
    return g_bit_storage(size / SMALLEST_CHUNK) - 1;
}

static void apply(EdPlaySettings *self, const GParamSpec *set)
{
    if (self->is_reading)
        return;
    assert(self->shape < G_N_ELEMENTS(SHAPES));
    skerry_scene_options options = self->setup->script->options;
    options.shape = SHAPES[self->shape];
    options.tolerance = self->tolerance;
    if (self->chunk_size != place_of_chunk(options.chunk_size))
        options.chunk_size = (size_t)SMALLEST_CHUNK << self->chunk_size;
    options.max_vertices = (size_t)self->max_vertices;
    options.gravity = self->gravity;
    options.detach = self->detach;
    options.settle = self->settle;
    options.settle_any_angle = self->settle_any_angle;
    options.fragment_shape = (skerry_fragment_shape)self->fragment_shape;
    setup_set_options(self->setup, &options);
    setup_store(self->setup, set);
}

static void read_setup(EdPlaySettings *self)
{
    const skerry_scene_options *o = &self->setup->script->options;
    guint shape = G_N_ELEMENTS(SHAPES) - 1;
    while (shape > 0 && SHAPES[shape] != o->shape)
        shape--;
    self->is_reading = true;
    g_object_set(self, "shape", shape, "tolerance", o->tolerance, "chunk-size",
                 place_of_chunk(o->chunk_size), "max-vertices", (double)o->max_vertices, "gravity",
                 o->gravity, "detach", o->detach, "settle", o->settle, "settle-any-angle",
                 o->settle_any_angle, "fragment-shape", (guint)o->fragment_shape, NULL);
    self->is_reading = false;
}

static void constructed(GObject *object)
{
    EdPlaySettings *self = ED_PLAY_SETTINGS(object);
    G_OBJECT_CLASS(ed_play_settings_parent_class)->constructed(object);
    read_setup(self);
    LISTEN(self->setup, "retuned", read_setup, self);
    LISTEN(self, "notify", apply, self);
}

static void ed_play_settings_class_init(EdPlaySettingsClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdPlaySettings, setup, ED_TYPE_SETUP);
    ADD_SETTING(class, EdPlaySettings, shape);
    ADD_SETTING(class, EdPlaySettings, chunk_size);
    ADD_SETTING(class, EdPlaySettings, fragment_shape);
    ADD_SETTING(class, EdPlaySettings, tolerance);
    ADD_SETTING(class, EdPlaySettings, max_vertices);
    ADD_SETTING(class, EdPlaySettings, gravity);
    ADD_SETTING(class, EdPlaySettings, detach);
    ADD_SETTING(class, EdPlaySettings, settle);
    ADD_SETTING(class, EdPlaySettings, settle_any_angle);
}

static void ed_play_settings_init(EdPlaySettings *self)
{
    (void)self;
}
