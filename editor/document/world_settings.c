#include "document/world_settings.h"

#include <math.h>

enum { PAUSE_MS = 500 };

G_DEFINE_FINAL_TYPE(EdWorldSettings, ed_world_settings, G_TYPE_OBJECT)

void world_settings_hold(EdWorldSettings *self, bool is_held)
{
    self->is_held = is_held;
    if (is_held)
        self->last_set = NULL;
}

static gboolean end_step(void *user)
{
    EdWorldSettings *self = user;
    if (self->is_held)
        return G_SOURCE_CONTINUE;
    self->pause_timer = 0;
    self->last_set = NULL;
    if (!self->document->is_stroking)
        document_end_step(self->document);
    return G_SOURCE_REMOVE;
}

static skerry_world_settings wanted_settings(const EdWorldSettings *self)
{
    const EdDocument *d = self->document;
    skerry_world_settings s = d->info.settings;
    s.has_sea_level = self->has_sea;
    s.sea_level = self->sea_level;
    s.planet = self->is_planet;
    /* A map in metres is a piece of the Earth, but any other keeps the size of its cells. */
    if (!s.planet)
        s.radius = 0;
    else if (s.radius == 0 &&
             !skerry_grid_get_georeference(skerry_world_get_grid(d->world)).present)
        s.radius = (double)d->layout.dims[1] * document_cell(d, 1) / G_PI;
    /* The power of a logarithm is not always the number itself. */
    if (self->log_exaggeration != log10(s.exaggeration))
        s.exaggeration = pow(10, self->log_exaggeration);
    return s;
}

void world_settings_edit(EdWorldSettings *self, const void *control, const skerry_edit *edit)
{
    bool begins = !control || control != self->last_set;
    self->last_set = control;
    g_clear_handle_id(&self->pause_timer, g_source_remove);
    self->pause_timer = g_timeout_add(PAUSE_MS, end_step, self);
    if (begins)
        document_end_step(self->document);
    document_edit(self->document, edit);
}

static void apply(EdWorldSettings *self, const GParamSpec *set)
{
    if (self->is_reading)
        return;
    skerry_edit edit = skerry_edit_defaults(SKERRY_TOOL_SETTINGS);
    edit.settings = wanted_settings(self);
    world_settings_edit(self, set, &edit);
}

static void follow(EdWorldSettings *self, const skerry_region *region)
{
    const EdDocument *d = self->document;
    const skerry_world_settings *s = &d->info.settings;
    /* What waits in the queue is newer than the document. */
    if (region && (!document_is_calm(d) || self->is_held || (self->last_set && !region->settings)))
        return;
    /* With no sea, the level is where one would come. */
    double sea_level = self->sea_level;
    if (s->has_sea_level)
        sea_level = s->sea_level;
    else if (!region)
        sea_level = d->info.lowest + (d->info.highest - d->info.lowest) / 5;
    self->is_reading = true;
    if (!d->is_volume)
        g_object_set(self, "has-sea", s->has_sea_level, "sea-level", sea_level, "is-planet",
                     s->planet, "log-exaggeration", log10(s->exaggeration), NULL);
    g_signal_emit_by_name(self, "read");
    self->is_reading = false;
}

static void constructed(GObject *object)
{
    G_OBJECT_CLASS(ed_world_settings_parent_class)->constructed(object);
    LISTEN(ED_WORLD_SETTINGS(object)->document, "changed", follow, object);
    LISTEN(object, "notify", apply, object);
}

static void dispose(GObject *object)
{
    g_clear_handle_id(&ED_WORLD_SETTINGS(object)->pause_timer, g_source_remove);
    G_OBJECT_CLASS(ed_world_settings_parent_class)->dispose(object);
}

static void ed_world_settings_class_init(EdWorldSettingsClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    G_OBJECT_CLASS(class)->dispose = dispose;
    ADD_MODEL(class, EdWorldSettings, document, ED_TYPE_DOCUMENT);
    ADD_SETTING(class, EdWorldSettings, has_sea);
    ADD_SETTING(class, EdWorldSettings, is_planet);
    ADD_SETTING(class, EdWorldSettings, sea_level);
    ADD_SETTING(class, EdWorldSettings, log_exaggeration);
    ADD_SIGNAL(class, "read", 0);
}

static void ed_world_settings_init(EdWorldSettings *self)
{
    (void)self;
}
