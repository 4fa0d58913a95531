/* The colours of a voxel model, and the one in hand.
 *
 * Signal: changed   The colours in use, or the one in hand, may be others. */
#ifndef EDITOR_DOCUMENT_PALETTE_H
#define EDITOR_DOCUMENT_PALETTE_H

#include "document/document.h"

enum { PALETTE_PLACES = 256 }; /* The first is air. */

#define ED_TYPE_PALETTE ed_palette_get_type()
G_DECLARE_FINAL_TYPE(EdPalette, ed_palette, ED, PALETTE, GObject)

struct _EdPalette {
    GObject parent;
    EdDocument *document; /* A property. */

    size_t uses[PALETTE_PLACES]; /* How many voxels had each colour when the last stroke ended. */
    uint64_t counted_state;
    guint8 place; /* Of the colour in hand. 0 while the model's palette has no place for it. */
    skerry_voxel_color color;
};

skerry_voxel_color palette_color_at(const EdPalette *self, guint8 place);

/* The first takes the place's finish too, and the second a plain colour. */
void palette_take_place(EdPalette *self, guint8 place);
void palette_take_rgb(EdPalette *self, const guint8 rgb[3]);

/* The colour in hand, as an edit takes it. Free it with g_free. */
char *palette_spell(const EdPalette *self);

/* Such as "#80c0ff, glass". Free it with g_free. */
char *describe_voxel_color(const skerry_voxel_color *color);

#endif
