/* What a section of heights has besides its rock: cover along the top, and water. */
#ifndef SK_WORLD_PROBES_SECTION_H
#define SK_WORLD_PROBES_SECTION_H

#include "support/table.h"
#include "world/landscape.h"
#include "world/probes/probe.h"

typedef struct sk_section {
    sk_probe probe;
    sk_vec3 from, to;
    size_t width, height;
    double pixel_size;
    double top, rise;        /* The height at its top edge, and that of a pixel. */
    sk_landscape *landscape; /* NULL if it needs neither cover nor lakes. */
    sk_bitmap *bitmap;
} sk_section;

/* Where a column lies in the frame. */
static inline sk_vec3 sk_section_place(const sk_section *s, size_t x)
{
    return sk_between(s->from, s->to, ((double)x + 0.5) / (double)s->width);
}

static inline bool sk_is_on_map(const sk_section *s, sk_vec3 at)
{
    sk_extent map = sk_widen(s->probe.extent, s->pixel_size / 2);
    return at.x >= map.min.x && at.x <= map.max.x && at.y >= map.min.y && at.y <= map.max.y;
}

/* The layers at the top of one column. Thicknesses are in pixels. */
typedef struct sk_topsoil {
    size_t x, last_x;               /* All columns are in one array. */
    double ground;                  /* In pixels, from the section's top. */
    double cover, soil;             /* As on level ground. */
    double cover_depth, soil_depth; /* Of their undersides, straight down. */
    sk_vec3 cover_color, stone_color;
    uint8_t cover_material, soil_material;
} sk_topsoil;

/* Fills one for each column, and adds the cover's materials to the level's. */
void sk_survey_topsoil(const sk_section *section, sk_topsoil *columns);

/* The material and the colour of plain ground, so many pixels under the heights. */
uint8_t sk_covered_pixel(const sk_topsoil *topsoil, size_t row, double depth, sk_rgb color);

/* The material's place in the level's table, to which it is added if it is new; or -1 if that is
 * full. */
int sk_section_material(const sk_section *section, const skerry_material *material);

/* Finds or adds the level's liquid "water". */
skerry_status sk_find_water(const sk_section *section, uint8_t *water, skerry_error *error);

/* Fills the sea and the lakes of a section that is cut, and counts their pixels. */
skerry_status sk_pour_water(const sk_section *section, uint8_t water, size_t *count,
                            skerry_error *error);

/* What is known of the caves under the sea's level. Starts zeroed, but for the probe. */
typedef struct sk_sea_caves {
    const sk_probe *probe;
    sk_table searches; /* Which of them came to each sample of the sculpting. */
    SK_ARRAY(bool) found_sea;
    SK_ARRAY(sk_vec3) pending;
} sk_sea_caves;

/* Whether the sea can reach a point of a cave, by any way that stays under its level. */
skerry_status sk_is_open_to_sea(sk_sea_caves *caves, sk_vec3 point, bool *is_open,
                                skerry_error *error);
void sk_sea_caves_close(sk_sea_caves *caves);

#endif
