/* From a landscape's settings and a world's materials to the cover's own lists. */
#include "support/text.h"
#include "terrain/landscape/climates.h"

#include <stdio.h>

static const double EDGE_SHARE = 0.1; /* Of a range. */
static const double PLAIN_MOTTLE = 0.08;

skerry_cover_rule skerry_cover_rule_for(const char *material)
{
    skerry_cover_rule rule = {"",
                              {-INFINITY, INFINITY},
                              {-INFINITY, INFINITY},
                              {-INFINITY, INFINITY},
                              {-INFINITY, INFINITY}};
    snprintf(rule.material, sizeof rule.material, "%s", material);
    return rule;
}

static sk_vec3 color_of(const uint8_t color[3])
{
    return sk_scale((sk_vec3){color[0], color[1], color[2]}, 1.0 / UINT8_MAX);
}

/* A climate's colour stays unless the world has chosen its own. */
static sk_cover_material describe(const sk_materials *table, sk_cover_material material)
{
    int found = sk_materials_find(table, material.name);
    skerry_material usual;
    sk_find_cover_material(material.name, &usual);
    const uint8_t *own = found < 0 ? usual.color : table->items[found].color;
    if (material.mottle == 0 || memcmp(own, usual.color, sizeof usual.color) != 0)
        material.color = color_of(own);
    material.mottle = material.mottle > 0 ? material.mottle : PLAIN_MOTTLE;
    material.grain = sk_grain_of(material.name);
    return material;
}

static sk_cover_material as_climate_has_it(const sk_climate_material *own)
{
    return (sk_cover_material){own->name, color_of(own->color), .mottle = own->mottle};
}

sk_cover_material sk_cover_material_named(const skerry_landscape *settings,
                                          const sk_materials *table, const char *name)
{
    const sk_climate_material *own = sk_climate_of(settings->climate)->materials;
    while (own->name && !sk_span_is(sk_span_of(name), own->name))
        own++;
    return describe(table, own->name ? as_climate_has_it(own) : (sk_cover_material){.name = name});
}

/* The material's place in the list, to which it is added if it is new. With the list full, it is
 * rock. */
static uint8_t list(sk_cover *c, const sk_materials *table, sk_cover_material material)
{
    for (size_t i = 0; i < c->material_count; i++)
        if (sk_span_is(sk_span_of(material.name), c->materials[i].name))
            return (uint8_t)i;
    if (c->material_count == SK_COUNT(c->materials))
        return 0;
    c->materials[c->material_count] = describe(table, material);
    return (uint8_t)c->material_count++;
}

static uint8_t list_name(sk_cover *c, const sk_materials *table, const char *name)
{
    return list(c, table, (sk_cover_material){.name = name});
}

/* `limits` are the least and the most that the quantity is on this map, or can be. A range that
 * reaches one has no edge there, and what lies beyond does not widen its other edge. */
static void add_condition(sk_rule *rule, sk_quantity quantity, const double range[2],
                          const double limits[2])
{
    sk_condition *next = rule->conditions;
    while (next->edge > 0)
        next++;
    double width = fmin(range[1], limits[1]) - fmax(range[0], limits[0]);
    if (range[0] > limits[0] || range[1] < limits[1])
        *next = (sk_condition){quantity, range[0] > limits[0] ? range[0] : -INFINITY,
                               range[1] < limits[1] ? range[1] : INFINITY,
                               fmax(EDGE_SHARE * width, FLT_MIN)};
}

static void add_rule(sk_cover *c, const sk_materials *table, const skerry_cover_rule *given)
{
    const sk_terrain *terrain = c->terrain;
    const sk_relief *r = c->relief;
    double sea = terrain->options.has_sea_level ? terrain->options.sea_level : 0;
    sk_rule *rule = &c->rules[c->rule_count++];
    *rule = (sk_rule){given->material, 1, .index = list_name(c, table, given->material)};
    add_condition(rule, SK_HEIGHT, given->height,
                  (double[]){terrain->lowest - sea, terrain->highest - sea});
    add_condition(rule, SK_SLOPE, given->slope, (double[]){0, 90});
    add_condition(rule, SK_WETNESS, given->wetness, (double[]){0, 1});
    add_condition(rule, SK_LATITUDE, given->latitude,
                  r->wraps ? (double[]){-90, 90}
                           : (double[]){r->north - (double)(r->height - 1) * r->down, r->north});
}

static void list_paint(sk_cover *c, const sk_materials *table)
{
    bool is_used[SKERRY_MAX_MATERIALS] = {0};
    for (size_t i = 0; i < c->terrain->stored_columns * c->relief->height; i++)
        for (size_t coat = 0; coat < SK_COUNT(c->paint->coats); coat++)
            is_used[c->paint[i].coats[coat].material] |= c->paint[i].coats[coat].weight > 0;
    for (size_t i = SKERRY_ROCK; i < table->count; i++)
        if (is_used[i])
            c->index_of[i] = list_name(c, table, table->items[i].name);
}

void sk_list_cover(sk_cover *cover, const skerry_landscape *settings, const sk_materials *table)
{
    const sk_climate *climate = sk_climate_of(settings->climate);
    cover->has_climate = settings->climate != SKERRY_CLIMATE_NONE;
    for (const sk_climate_material *own = climate->materials; own->name; own++)
        list(cover, table, as_climate_has_it(own));
    list_name(cover, table, "rock");
    for (const sk_rule *rule = climate->rules; rule->material; rule++) {
        cover->rules[cover->rule_count] = *rule;
        cover->rules[cover->rule_count].is_crisp = true;
        cover->rules[cover->rule_count++].index = list_name(cover, table, rule->material);
    }
    for (size_t i = 0; i < settings->rule_count; i++)
        add_rule(cover, table, &settings->rules[i]);
    if (cover->paint)
        list_paint(cover, table);
}
