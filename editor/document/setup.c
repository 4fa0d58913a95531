#include "document/setup.h"

#include "document/things.h"

#include <stdlib.h>

G_DEFINE_FINAL_TYPE(EdSetup, ed_setup, G_TYPE_OBJECT)

/* A setup that is damaged counts as none here, and playing it says what is wrong. */
static skerry_script *parse(const char *text)
{
    skerry_script *script;
    if (skerry_setup_parse(text, &script, NULL) != SKERRY_OK &&
        skerry_setup_parse(NULL, &script, NULL) != SKERRY_OK)
        g_error("out of memory");
    return script;
}

static bool say_the_same(skerry_script a, skerry_script b)
{
    char *texts[2];
    skerry_setup_format(&a, &texts[0], NULL);
    skerry_setup_format(&b, &texts[1], NULL);
    bool are_same = g_strcmp0(texts[0], texts[1]) == 0;
    free(texts[0]);
    free(texts[1]);
    return are_same;
}

static void take_text(EdSetup *self, const char *text, guint chosen)
{
    skerry_script *old = self->script;
    g_free(self->text);
    self->text = g_strdup(text);
    self->script = parse(text);
    self->chosen = chosen < self->script->event_count ? chosen : NO_THING;
    skerry_script between = *old;
    between.options = self->script->options;
    bool is_retuned = !say_the_same(*old, between),
         is_rearranged = !say_the_same(between, *self->script);
    skerry_script_free(old);
    g_signal_emit_by_name(self, "changed");
    if (is_retuned)
        g_signal_emit_by_name(self, "retuned");
    if (is_rearranged)
        g_signal_emit_by_name(self, "rearranged");
}

static void take_script(EdSetup *self, const skerry_script *script, guint chosen)
{
    char *text;
    skerry_error error;
    if (skerry_setup_format(script, &text, &error) == SKERRY_OK)
        take_text(self, text, chosen);
    else
        document_tell_error(self->document, &error);
    free(text);
}

const skerry_event *setup_get_chosen(const EdSetup *self)
{
    return self->chosen == NO_THING ? NULL : &self->script->events[self->chosen];
}

void setup_choose(EdSetup *self, guint index)
{
    self->chosen = index;
    g_signal_emit_by_name(self, "changed");
}

static GArray *copy_things(const skerry_script *script)
{
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *script->events), script->events,
                               (guint)script->event_count);
}

void setup_put(EdSetup *self, const skerry_event *thing)
{
    skerry_script script = *self->script;
    g_autoptr(GArray) things = copy_things(&script);
    g_autofree char *name = thing && !thing->name ? things_free_name(&script, thing->type) : NULL;
    guint index = MIN(self->chosen, things->len);
    if (index < things->len)
        g_array_remove_index(things, index);
    if (thing)
        g_array_insert_vals(things, index, thing, 1);
    if (name)
        g_array_index(things, skerry_event, index).name = name;
    script.events = (const void *)things->data;
    script.event_count = things->len;
    take_script(self, &script, thing ? index : NO_THING);
}

void setup_rename_chosen(EdSetup *self, const char *name)
{
    const skerry_event *chosen = setup_get_chosen(self);
    g_autofree char *plain = g_strstrip(g_strdup(name));
    if (!chosen || !chosen->name || strcmp(chosen->name, plain) == 0)
        return;
    if (!*plain || things_have_name(self->script, plain)) {
        document_tell(self->document, "Each body needs a name of its own");
        return;
    }
    skerry_event renamed = *chosen;
    renamed.name = plain;
    setup_put(self, &renamed);
    setup_store(self, NULL);
}

void setup_set_options(EdSetup *self, const skerry_scene_options *options)
{
    skerry_script script = *self->script;
    script.options = *options;
    take_script(self, &script, self->chosen);
}

void setup_store(EdSetup *self, const void *control)
{
    skerry_edit edit = {SKERRY_TOOL_SETUP, .layer = self->levels->name, .setup = self->text};
    if (!edit.layer)
        return;
    self->is_storing = true;
    world_settings_edit(self->world_settings, control, &edit);
    self->is_storing = false;
    if (!control)
        document_end_step(self->document);
}

static void read_anew(EdSetup *self)
{
    skerry_level_contents contents = {0};
    levels_contents(self->levels, &contents);
    take_text(self, contents.setup, NO_THING);
}

/* What waits in the queue, or is being dragged, is newer than the world. */
static void follow(EdSetup *self)
{
    skerry_level_contents contents;
    if (self->is_storing || !document_is_calm(self->document) || self->document->is_stroking ||
        !levels_contents(self->levels, &contents) || g_strcmp0(contents.setup, self->text) == 0)
        return;
    skerry_script *stored = parse(contents.setup);
    bool has_same_things = stored->event_count == self->script->event_count;
    skerry_script_free(stored);
    take_text(self, contents.setup, has_same_things ? self->chosen : NO_THING);
}

static void constructed(GObject *object)
{
    EdSetup *self = ED_SETUP(object);
    G_OBJECT_CLASS(ed_setup_parent_class)->constructed(object);
    LISTEN(self->document, "changed", follow, self);
    LISTEN(self->levels, "switched", read_anew, self);
}

static void finalize(GObject *object)
{
    g_free(ED_SETUP(object)->text);
    skerry_script_free(ED_SETUP(object)->script);
    G_OBJECT_CLASS(ed_setup_parent_class)->finalize(object);
}

static void ed_setup_class_init(EdSetupClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    G_OBJECT_CLASS(class)->finalize = finalize;
    ADD_MODEL(class, EdSetup, document, ED_TYPE_DOCUMENT);
    ADD_MODEL(class, EdSetup, levels, ED_TYPE_LEVELS);
    ADD_MODEL(class, EdSetup, world_settings, ED_TYPE_WORLD_SETTINGS);
    ADD_SIGNAL(class, "changed", 0);
    ADD_SIGNAL(class, "retuned", 0);
    ADD_SIGNAL(class, "rearranged", 0);
}

static void ed_setup_init(EdSetup *self)
{
    self->script = parse(NULL);
    self->chosen = NO_THING;
}
