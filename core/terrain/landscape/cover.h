/* What the ground is covered with: a climate's rules, then the world's, then its paint. Cover is a
 * function of the place, so a map of any size and a mesh's vertices all ask the same one. */
#ifndef SK_TERRAIN_LANDSCAPE_COVER_H
#define SK_TERRAIN_LANDSCAPE_COVER_H

#include "data/materials.h"
#include "terrain/landscape/grain.h"
#include "terrain/landscape/waters.h"

#include <skerry/landscape.h>

/* The two strongest materials that were painted on a sample. Zeroed, it is bare. */
typedef struct sk_cover_paint {
    struct {
        uint8_t material, weight; /* The weights sum to at most 255. */
    } coats[2];
} sk_cover_paint;

/* What a rule can ask of a place. Only climates ask for those after the first four. */
typedef enum sk_quantity {
    SK_HEIGHT,
    SK_SLOPE,
    SK_WETNESS,
    SK_LATITUDE,
    SK_ALTITUDE,  /* The height, as a share of the mountains'. */
    SK_COLD,      /* The same, and more toward a planet's poles and on slopes in shade. */
    SK_STEEPNESS, /* 1 on the slopes that are steep for this map. */
    SK_SEASIDE,   /* From a half at the shore to 0 a little inland. */
    SK_PATCHES,   /* Noise, from 0 to 1. */
    SK_QUANTITIES
} sk_quantity;

typedef struct sk_condition {
    sk_quantity quantity;
    double low, high;
    double edge; /* How wide its soft and ragged ends are. 0 ends a rule's list. */
} sk_condition;

typedef struct sk_rule {
    const char *material;
    double strength;
    sk_condition conditions[4];
    bool is_crisp; /* Its edges are more ragged than soft, as a climate's are. */
    uint8_t index; /* Of the material, in the cover's list. */
} sk_rule;

enum { SK_MOST_CLIMATE_RULES = 24 };

typedef struct sk_cover_material {
    const char *name;
    sk_vec3 color;
    double mottle; /* How much its colour varies from place to place. */
    sk_grain grain;
} sk_cover_material;

/* Starts zeroed. */
typedef struct sk_cover {
    const sk_relief *relief;
    const sk_terrain *terrain;
    const sk_cover_paint *paint; /* Of each stored sample. May be NULL. */
    bool has_climate;
    size_t rule_count, material_count;
    sk_rule rules[SK_MOST_CLIMATE_RULES + SKERRY_MAX_COVER_RULES];
    sk_cover_material materials[SKERRY_MAX_MATERIALS]; /* The first is rock. */
    uint8_t index_of[SKERRY_MAX_MATERIALS];            /* Of each of the world's that is painted. */
    double lowland;                       /* The height from which the altitude counts. */
    double mountains, steep;              /* The height and the gradient that count as 1. */
    float *gradients, *wetness, *seaside; /* Of each sample, if there are rules. */
} sk_cover;

/* Lists the rules and the materials. The first three members must be set, and the arguments must
 * outlive the cover. */
void sk_list_cover(sk_cover *cover, const skerry_landscape *settings, const sk_materials *table);

/* A material as sk_list_cover would list it. It borrows the name. */
sk_cover_material sk_cover_material_named(const skerry_landscape *settings,
                                          const sk_materials *table, const char *name);

/* Works out what the rules ask of each sample. `metre` is one in height units, or 0 if the map does
 * not say. Returns false when memory runs out. */
bool sk_survey_cover(sk_cover *cover, const sk_waters *waters, double metre, const skerry_job *job);

void sk_cover_free(sk_cover *cover);

/* Gives a weight for each material. They sum to 1. */
void sk_cover_weights(const sk_cover *cover, double x, double y, float *weights);

/* In sRGB, from 0 to 1. Where there are no rules, ground that is not painted has the palette's. */
sk_vec3 sk_cover_color(const sk_cover *cover, double x, double y);

/* Ground is paler and yellower where it is dry. */
sk_vec3 sk_mottled(sk_vec3 color, double mottle, double dryness, double grain);

/* What a climate's colours are multiplied by: crests are lighter, and gullies and the wet shore
 * darker. `bulge` is how much the gradient falls across the place, along both axes. */
double sk_weathering(const sk_cover *cover, double ground, double bulge);

typedef struct sk_smooth_cover {
    sk_vec3 color;
    double dryness, light; /* It is mottled by the first, and weathered by the second. */
} sk_smooth_cover;

/* A sample as a texture has it, for whoever adds a grain of their own. It gives the weights too. */
sk_smooth_cover sk_cover_without_grain(const sk_cover *cover, size_t column, size_t row,
                                       float *weights);

/* Of what is dug or cut. `cover` may be NULL. */
sk_vec3 sk_stone_color(const sk_cover *cover);

typedef struct sk_close_cover {
    sk_vec3 color;
    double stone;       /* The share that is a climate's bare rock. */
    double stone_grain; /* As sk_grain_at gives it, if that share is not 0. */
} sk_close_cover;

/* The same for a texture, with borders that are crisper than the grid, and each material's grain.
 */
sk_close_cover sk_cover_close_up(const sk_cover *cover, double x, double y,
                                 const sk_close_up *close);

#endif
