#include "tools/toolbox.h"

#include <assert.h>
#include <math.h>

enum { DWELL_MS = 70 };

/* In the world's list, after plain ground and rock. */
enum { FIRST_STOCK_MATERIAL = 2 };

G_DEFINE_FINAL_TYPE(EdToolbox, ed_toolbox, G_TYPE_OBJECT)

static tool_place place_of(const EdToolbox *self)
{
    switch (self->player->view_options->view) {
    case VIEW_MAP: return ON_MAP;
    case VIEW_SURFACE: return ON_SURFACE;
    default: return self->player->levels->is_edited ? IN_EDIT : IN_PLAY;
    }
}

const tool *toolbox_get_tool(const EdToolbox *self)
{
    return &TOOLS[self->in_hand[place_of(self)]];
}

bool toolbox_offers(const EdToolbox *self, guint index)
{
    assert(index < TOOL_COUNT);
    const tool *t = &TOOLS[index];
    return t->places & 1U << place_of(self) &&
           (!t->does || !t->does->suits || t->does->suits(t, self->document));
}

void toolbox_take(EdToolbox *self, guint index)
{
    if (!toolbox_offers(self, index) || self->in_hand[place_of(self)] == index)
        return;
    document_end_stroke(self->document);
    self->in_hand[place_of(self)] = index;
    if (TOOLS[index].needs_material && !self->world_materials.chosen)
        self->world_materials.chosen = FIRST_STOCK_MATERIAL;
    g_signal_emit_by_name(self, "changed");
}

double toolbox_get_radius(const EdToolbox *self)
{
    const tool *t = toolbox_get_tool(self);
    double cell = document_cell(self->document, 1);
    const double radii[] = {[DISC] = self->disc_size * cell,
                            [BALL] = self->ball_size * cell,
                            [PIXELS] = self->pixel_size,
                            [VOXELS] = round(self->voxel_size) / 2};
    return t->largest_radius > 0 ? fmin(radii[t->brush], t->largest_radius) : radii[t->brush];
}

material_list *toolbox_get_materials(EdToolbox *self)
{
    return place_of(self) >= IN_PLAY ? &self->level_materials : &self->world_materials;
}

static void read_settings(EdToolbox *self)
{
    const material_list *materials = toolbox_get_materials(self);
    bool is_plain = materials == &self->world_materials && !materials->chosen;
    self->stroke.radius = toolbox_get_radius(self);
    self->stroke.strength = self->strength / 100;
    self->stroke.material = is_plain ? NULL : materials->names->pdata[materials->chosen];
}

void toolbox_move(EdToolbox *self, const double point[3], bool inverts, bool smooths)
{
    stroke *s = &self->stroke;
    s->inverts = inverts;
    s->smooths = smooths;
    if (!point || !s->tool || !s->tool->does)
        return;
    if (!s->is_begun) {
        memcpy(s->first, point, sizeof s->first);
        memcpy(s->last, point, sizeof s->last);
    }
    read_settings(self);
    s->tool->does->move(s, point);
    s->is_begun = self->document->is_stroking; /* A refusal may have ended it. */
}

static gboolean dwell(void *user)
{
    EdToolbox *self = user;
    read_settings(self);
    if (self->stroke.is_begun)
        self->stroke.tool->does->dwell(&self->stroke);
    return G_SOURCE_CONTINUE;
}

static void begin_or_end_stroke(EdToolbox *self)
{
    stroke ended = self->stroke;
    g_clear_handle_id(&self->dwell_timer, g_source_remove);
    self->stroke = (stroke){.document = self->document, .player = self->player, .pen = self->pen};
    if (self->document->is_stroking) {
        const tool *t = self->stroke.tool = toolbox_get_tool(self);
        if (t->does && t->does->dwell)
            self->dwell_timer = g_timeout_add(DWELL_MS, dwell, self);
    } else if (ended.is_begun) {
        if (ended.tool->does->end)
            ended.tool->does->end(&ended);
        document_end_step(self->document);
    }
}

static gboolean is_same_name(const void *one, const void *other)
{
    return g_ascii_strcasecmp(one, other) == 0;
}

static void offer_material(material_list *list, const char *name)
{
    if (!g_ptr_array_find_with_equal_func(list->names, name, is_same_name, NULL))
        g_ptr_array_add(list->names, g_strdup(name));
}

static void offer_materials(material_list *list, const EdDocument *d, bool with_stock)
{
    size_t count;
    const skerry_material *own = skerry_world_get_materials(d->world, &count);
    offer_material(list, own[SKERRY_ROCK].name);
    for (const skerry_material *stock = skerry_stock_materials(); with_stock && stock->name[0];
         stock++)
        offer_material(list, stock->name);
    for (size_t i = SKERRY_ROCK; i < count; i++)
        offer_material(list, own[i].name);
}

/* A level in play has only the world's materials, but painting may add one. */
static void list_level_materials(EdToolbox *self)
{
    material_list *list = &self->level_materials;
    g_autofree char *chosen = g_strdup(list->names->len ? list->names->pdata[list->chosen] : "");
    g_ptr_array_set_size(list->names, 0);
    offer_materials(list, self->document, self->player->levels->is_edited);
    if (!g_ptr_array_find_with_equal_func(list->names, chosen, g_str_equal, &list->chosen))
        list->chosen = 0;
    g_signal_emit_by_name(self, "changed");
}

static void suit_size_to_level(EdToolbox *self)
{
    double size[] = {self->sized_for, 0};
    player_get_size(self->player, size);
    if (size[0] != self->sized_for)
        g_object_set(self, "pixel-size", round(CLAMP(size[0] / 80, 2, 64)), NULL);
    self->sized_for = size[0];
}

/* A tool that no longer suits gives way to the first that does. */
static void keep_tool_usable(EdToolbox *self)
{
    guint *index = &self->in_hand[place_of(self)];
    if (!toolbox_offers(self, *index))
        for (*index = 0; !toolbox_offers(self, *index);)
            ++*index;
    g_signal_emit_by_name(self, "changed");
}

static void start_afresh(EdToolbox *self)
{
    const size_t *dims = self->document->layout.dims;
    double side = (double)MIN(dims[0], dims[1]);
    g_object_set(self, "disc-size", CLAMP(round(side / 16), 3, 64), "ball-size",
                 CLAMP(round(side / 40), 2, 12), NULL);
    g_ptr_array_set_size(self->world_materials.names, 1);
    self->world_materials.chosen = 0;
    offer_materials(&self->world_materials, self->document, true);
    memset(self->in_hand, 0, sizeof self->in_hand);
    self->in_hand[ON_MAP] = find_tool("Raise");
    self->sized_for = 0;
}

static void follow(EdToolbox *self, const skerry_region *region)
{
    if (!region)
        start_afresh(self);
    keep_tool_usable(self);
    if (!region || region->materials)
        list_level_materials(self);
    if (!region || region->levels)
        suit_size_to_level(self);
}

static void constructed(GObject *object)
{
    EdToolbox *self = ED_TOOLBOX(object);
    G_OBJECT_CLASS(ed_toolbox_parent_class)->constructed(object);
    self->pen = g_object_new(ED_TYPE_VOXEL_PEN, "document", self->document, NULL);
    LISTEN(self->document, "changed", follow, self);
    LISTEN(self->document, "notify::is-stroking", begin_or_end_stroke, self);
    LISTEN(self->player->view_options, "notify::view", keep_tool_usable, self);
    LISTEN(self->player->levels, "notify::is-edited", keep_tool_usable, self);
    LISTEN(self->player->levels, "notify::is-edited", list_level_materials, self);
    LISTEN(self->player->levels, "switched", suit_size_to_level, self);
    LISTEN(self->player, "notify::is-loaded", suit_size_to_level, self);
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(ED_TOOLBOX(object)->world_materials.names);
    g_ptr_array_unref(ED_TOOLBOX(object)->level_materials.names);
    g_object_unref(ED_TOOLBOX(object)->pen);
    G_OBJECT_CLASS(ed_toolbox_parent_class)->finalize(object);
}

static void ed_toolbox_class_init(EdToolboxClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    G_OBJECT_CLASS(class)->finalize = finalize;
    ADD_MODEL(class, EdToolbox, document, ED_TYPE_DOCUMENT);
    ADD_MODEL(class, EdToolbox, player, ED_TYPE_PLAYER);
    ADD_SETTING(class, EdToolbox, disc_size);
    ADD_SETTING(class, EdToolbox, ball_size);
    ADD_SETTING(class, EdToolbox, pixel_size);
    ADD_SETTING(class, EdToolbox, voxel_size);
    ADD_SETTING(class, EdToolbox, strength);
    ADD_SIGNAL(class, "changed", 0);
}

static void ed_toolbox_init(EdToolbox *self)
{
    self->world_materials.names = g_ptr_array_new_with_free_func(g_free);
    self->level_materials.names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(self->world_materials.names, g_strdup("plain ground"));
    self->disc_size = self->ball_size = self->pixel_size = 16;
    self->voxel_size = 1;
    self->strength = 50;
}
