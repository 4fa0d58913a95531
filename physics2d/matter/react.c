/* Reactions between cells that touch. */
#include "matter/matter.h"

enum { NO_MATERIAL = -1 };

static skerry_status find_rule(const sk_materials *table, const skerry_reaction *reaction,
                               size_t number, sk_rule *rule, skerry_error *error)
{
    uint8_t found[4];
    for (int i = 0; i < 4; i++) {
        const char *name = i < 2 ? reaction->between[i] : reaction->gives[i - 2];
        int material = name ? sk_materials_find(table, name) : NO_MATERIAL;
        if (material < 0)
            return sk_fail_argument(error, "reaction %zu: there is no material \"%.60s\"", number,
                                    name ? name : "");
        found[i] = (uint8_t)material;
    }
    if (!table->items[found[0]].flow && !table->items[found[1]].flow)
        return sk_fail_argument(error, "reaction %zu: neither \"%s\" nor \"%s\" is loose", number,
                                reaction->between[0], reaction->between[1]);
    *rule = (sk_rule){{found[0], found[1]}, {found[2], found[3]}};
    return SKERRY_OK;
}

skerry_status sk_set_reactions(skerry_matter *m, const sk_materials *table,
                               const skerry_reaction *reactions, size_t count, skerry_error *error)
{
    static const skerry_reaction QUENCHING = {{"lava", "water"}, {"rock", "air"}};
    m->has_own_rules = reactions;
    if (!reactions) {
        m->rule_count = find_rule(table, &QUENCHING, 1, m->rules, NULL) == SKERRY_OK &&
                        table->items[m->rules->between[0]].flow &&
                        table->items[m->rules->between[1]].flow;
        return SKERRY_OK;
    }
    if (count > SKERRY_MAX_REACTIONS)
        return sk_fail_limit(error, NULL, "there are more than %d reactions", SKERRY_MAX_REACTIONS);
    for (m->rule_count = 0; m->rule_count < count; m->rule_count++)
        SK_TRY(find_rule(table, &reactions[m->rule_count], m->rule_count + 1,
                         &m->rules[m->rule_count], error));
    return SKERRY_OK;
}

typedef struct reactor {
    skerry_matter *matter;
    skerry_pixels *pixels;
    size_t changes; /* Of the terrain. */
} reactor;

/* Bodies, the level's edges and what is indestructible take no part. */
static int material_at(const reactor *r, int x, int y)
{
    const skerry_matter *m = r->matter;
    sk_kind kind = m->kinds[sk_cell_at(m, x, y)];
    if (kind < SK_BODY)
        return sk_traits_of(m, kind)->material;
    uint8_t material = skerry_pixels_material_at(r->pixels, x, y);
    const skerry_material *there = &r->pixels->table.items[material];
    return there->solid && !there->indestructible ? material : NO_MATERIAL;
}

static void turn(reactor *r, int x, int y, uint8_t from, uint8_t into)
{
    skerry_matter *m = r->matter;
    sk_kind was = m->kind_of[from], is = m->kind_of[into];
    if (from == into)
        return;
    if (sk_is_loose(was)) {
        m->ledgers[from].reacted++;
        m->ledgers[from].present--;
    }
    if (sk_is_loose(is)) {
        m->ledgers[into].reacted--;
        m->ledgers[into].present++;
    }
    m->info.carved += was == SK_WALL;
    m->info.deposited += is == SK_WALL;
    if (was == SK_WALL || is == SK_WALL) {
        sk_pixels_put(r->pixels, x, y, is == SK_WALL ? into : SKERRY_AIR);
        r->changes++;
    }
    sk_set_cell(m, x, y, is, SK_STILL);
}

/* Loose matter sets only once it has sunk as far as it can, or it would leave rock in mid-air. */
static bool can_turn(const skerry_matter *m, int x, int y, uint8_t into)
{
    const sk_kind *at = m->kinds + sk_cell_at(m, x, y), kind = *at;
    if (m->kind_of[into] != SK_WALL || kind == SK_WALL)
        return true;
    for (int way = -1; way <= 1; way += 2)
        if (sk_displaces(m, kind, at[way]) && sk_displaces(m, kind, at[way + m->stride]) &&
            !sk_traits_of(m, at[way + m->stride])->is_powder)
            return false;
    for (at += m->stride; *at != SK_WALL && !sk_is_firm(m, x, ++y); at += m->stride)
        if (*at == SK_BODY || *at == SK_EMPTY || sk_displaces(m, kind, *at))
            return false;
    return true;
}

/* The cell is of the rule's material at the index `own`. */
static void react_at(reactor *r, const sk_rule *rule, int own, int x, int y)
{
    static const int BESIDE[4][2] = {{0, 1}, {-1, 0}, {1, 0}, {0, -1}};
    for (int i = 0; i < 4; i++) {
        int column = x + BESIDE[i][0], row = y + BESIDE[i][1];
        if (material_at(r, column, row) == rule->between[!own] &&
            can_turn(r->matter, x, y, rule->gives[own]) &&
            can_turn(r->matter, column, row, rule->gives[!own])) {
            turn(r, x, y, rule->between[own], rule->gives[own]);
            turn(r, column, row, rule->between[!own], rule->gives[!own]);
            return;
        }
    }
}

static void react_in(reactor *r, const sk_rule *rule, int own, sk_pixel_box box)
{
    const skerry_matter *m = r->matter;
    sk_kind kind = m->kind_of[rule->between[own]];
    for (int y = box.y; y < box.y + box.height; y++) {
        const sk_kind *row = m->kinds + sk_cell_at(m, box.x, y), *end = row + box.width;
        for (const sk_kind *at = row; (at = memchr(at, kind, (size_t)(end - at))); at++)
            react_at(r, rule, own, box.x + (int)(at - row), y);
    }
}

/* What is not loose is taken to be everywhere. */
static size_t amount_of(const skerry_matter *m, uint8_t material)
{
    return sk_is_loose(m->kind_of[material]) ? m->ledgers[material].present : SIZE_MAX;
}

void sk_react(skerry_matter *m, skerry_pixels *pixels)
{
    reactor r = {m, pixels, 0};
    for (const sk_rule *rule = m->rules; rule < m->rules + m->rule_count; rule++) {
        int rarer = amount_of(m, rule->between[1]) < amount_of(m, rule->between[0]);
        size_t amount = amount_of(m, rule->between[rarer]);
        if (amount == 0 || amount == SIZE_MAX)
            continue;
        FOR_EACH_PLACE (column, row, m->awake)
            if (sk_tile_at(m, column, row)->is_awake)
                react_in(&r, rule, rarer, sk_tile_cells(m, column, row));
    }
    sk_pixels_end_change(pixels, r.changes, NULL);
}
