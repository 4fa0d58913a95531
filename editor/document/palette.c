#include "document/palette.h"

enum { BRICK_VOXELS = SKERRY_VOXEL_BRICK_SIDE * SKERRY_VOXEL_BRICK_SIDE * SKERRY_VOXEL_BRICK_SIDE };

G_DEFINE_FINAL_TYPE(EdPalette, ed_palette, G_TYPE_OBJECT)

skerry_voxel_color palette_color_at(const EdPalette *self, guint8 place)
{
    return skerry_grid_get_voxel_color(skerry_world_get_grid(self->document->world), place);
}

static bool holds_color_in_hand(const EdPalette *self, guint8 place)
{
    skerry_voxel_color there = palette_color_at(self, place), own = self->color;
    return memcmp(there.rgb, own.rgb, sizeof own.rgb) == 0 && there.metalness == own.metalness &&
           there.transparency == own.transparency && there.emission == own.emission;
}

/* A new colour gets its place with its first voxel, and undoing takes that away again. */
static void find_place(EdPalette *self)
{
    if (self->place && !holds_color_in_hand(self, self->place))
        self->place = 0;
    for (guint place = 1; place < PALETTE_PLACES && !self->place; place++)
        if (self->uses[place] && holds_color_in_hand(self, (guint8)place))
            self->place = (guint8)place;
    g_signal_emit_by_name(self, "changed");
}

void palette_take_place(EdPalette *self, guint8 place)
{
    self->place = place;
    self->color = palette_color_at(self, place);
    g_signal_emit_by_name(self, "changed");
}

void palette_take_rgb(EdPalette *self, const guint8 rgb[3])
{
    self->color = (skerry_voxel_color){.rgb = {rgb[0], rgb[1], rgb[2]}};
    find_place(self);
}

char *palette_spell(const EdPalette *self)
{
    const guint8 *rgb = self->color.rgb;
    return self->place ? g_strdup_printf("color_%d", self->place)
                       : g_strdup_printf("#%02x%02x%02x", rgb[0], rgb[1], rgb[2]);
}

char *describe_voxel_color(const skerry_voxel_color *color)
{
    return g_strdup_printf("#%02x%02x%02x%s%s%s", color->rgb[0], color->rgb[1], color->rgb[2],
                           color->metalness > 0 ? ", metal" : "",
                           color->transparency > 0 ? ", glass" : "",
                           color->emission > 0 ? ", glowing" : "");
}

static void count_uses(EdPalette *self)
{
    const skerry_grid *grid = skerry_world_get_grid(self->document->world);
    skerry_voxel_brick brick;
    memset(self->uses, 0, sizeof self->uses);
    for (size_t i = 0; skerry_grid_get_voxel_brick(grid, i, &brick); i++)
        for (size_t j = 0; j < BRICK_VOXELS; j++)
            if (brick.colors[j])
                self->uses[brick.colors[j]]++;
    self->counted_state = self->document->info.state;
}

static void take_commonest(EdPalette *self)
{
    guint commonest = 1;
    for (guint place = 2; place < PALETTE_PLACES; place++)
        commonest = self->uses[place] > self->uses[commonest] ? place : commonest;
    palette_take_place(self, (guint8)commonest);
}

/* Counting takes a pass over the model, so it waits for the end of a stroke. */
static void follow(EdPalette *self, const skerry_region *region)
{
    const EdDocument *d = self->document;
    if (!d->is_voxels || (region && (d->is_stroking || !document_is_calm(d) ||
                                     d->info.state == self->counted_state)))
        return;
    count_uses(self);
    if (region)
        find_place(self);
    else
        take_commonest(self);
}

static void constructed(GObject *object)
{
    G_OBJECT_CLASS(ed_palette_parent_class)->constructed(object);
    LISTEN(ED_PALETTE(object)->document, "changed", follow, object);
}

static void ed_palette_class_init(EdPaletteClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdPalette, document, ED_TYPE_DOCUMENT);
    ADD_SIGNAL(class, "changed", 0);
}

static void ed_palette_init(EdPalette *self)
{
    (void)self;
}
