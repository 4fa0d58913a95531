/* The materials that a world's edits can name, for a program to offer. */
#include "support/text.h"
#include "terrain/landscape/climates.h"
#include "world/landscape.h"

#include <skerry/edit.h>

typedef struct listing {
    const sk_materials *own;
    const sk_climate *climate; /* Whose colours count. */
    skerry_material *materials;
    size_t count, room;
} listing;

static void list(listing *l, const char *name)
{
    for (size_t i = 0; i < l->count; i++)
        if (sk_span_is(sk_span_of(name), l->materials[i].name))
            return;
    if (l->count == l->room)
        return;
    skerry_material usual, *listed = &l->materials[l->count++];
    int found = sk_materials_find(l->own, name);
    sk_find_cover_material(name, &usual);
    *listed = found < 0 ? usual : l->own->items[found];
    /* A climate's colour stays unless the world has chosen its own. */
    bool is_usual = memcmp(listed->color, usual.color, sizeof usual.color) == 0;
    for (const sk_climate_material *m = l->climate->materials; is_usual && m->name; m++)
        if (sk_span_is(sk_span_of(name), m->name))
            memcpy(listed->color, m->color, sizeof m->color);
}

size_t skerry_world_list_materials(const skerry_world *world, bool as_cover,
                                   skerry_material *materials, size_t room)
{
    listing l = {sk_world_materials(world),
                 sk_climate_of(as_cover ? sk_world_landscape(world)->climate : SKERRY_CLIMATE_NONE),
                 materials, .room = room};
    list(&l, "rock");
    for (const skerry_material *stock = skerry_stock_materials(); stock->name[0]; stock++)
        list(&l, stock->name);
    /* Past the last climate comes the one with no materials. */
    for (int i = SKERRY_CLIMATE_TEMPERATE; sk_climate_of((skerry_climate)i)->materials->name; i++)
        for (const sk_climate_material *m = sk_climate_of((skerry_climate)i)->materials; m->name;
             m++)
            list(&l, m->name);
    for (size_t i = SKERRY_ROCK; i < l.own->count; i++)
        list(&l, l.own->items[i].name);
    return l.count;
}
