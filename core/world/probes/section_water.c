/* Filling a section's sea and lakes. Each body of water is all the air that joins it at or under
 * the row of its surface, which is why it is at rest. */
#include "geometry/flood.h"
#include "world/probes/section.h"

/* A lake may reach this many cells past where the survey has it. */
static const double SHORE = 1.5;

/* What the search for spills knows of a pixel. */
enum { HOLDS, SOLID, DRAINS };

/* Heights, which are -INFINITY where there is none. */
typedef struct shore {
    double ground, lake;
    double limit; /* Of the highest lake near by. Water that is in the open above it runs off. */
} shore;

typedef struct pourer {
    const sk_section *section;
    uint8_t *materials, water;
    shore *columns;
    uint8_t *spills;
    SK_ARRAY(size_t) springs; /* Pixels of lakes that hold water, from the lowest row up. */
    sk_sea_caves caves;
    skerry_error *error;
} pourer;

typedef struct filling {
    uint8_t *pixels, value;
    size_t width;
} filling;

static skerry_status fill_run(void *context, size_t y, size_t x, size_t end)
{
    const filling *f = context;
    memset(f->pixels + y * f->width + x, f->value, end - x);
    return SKERRY_OK;
}

/* It goes no higher than the row `top`. */
static skerry_status flood(const pourer *p, uint8_t *pixels, size_t start, size_t top,
                           uint8_t value)
{
    size_t width = p->section->width;
    sk_flood_area area = {pixels, width,    p->section->height,
                          top,    fill_run, &(filling){pixels, value, width}};
    return sk_flood_from(&area, start % width, start / width, p->error);
}

static double height_of_row(const sk_section *s, size_t y)
{
    return s->top - ((double)y + 0.5) * s->rise;
}

static shore shore_at(const sk_section *s, sk_vec3 at)
{
    shore found = {-INFINITY, -INFINITY, -INFINITY};
    if (!sk_is_on_map(s, at))
        return found;
    found.ground = sk_flat_height(&s->probe.terrain, at.x, at.y);
    if (s->landscape) {
        const sk_relief *relief = &s->landscape->relief;
        sk_vec3 place = sk_place_on_relief(&s->probe.terrain, at);
        sk_square square = sk_square_at(relief, place.x, place.y);
        double level = sk_still_water_in(&s->landscape->waters, relief, &square);
        found.lake = level > relief->sea_level ? level : -INFINITY;
    }
    return found;
}

static void survey_shores(pourer *p)
{
    const sk_section *s = p->section;
    const double *cell = s->probe.terrain.cell;
    size_t reach =
        (size_t)fmin(ceil(SHORE * fmax(cell[0], cell[1]) / s->pixel_size), (double)s->width);
    for (size_t x = 0; x < s->width; x++)
        p->columns[x] = shore_at(s, sk_section_place(s, x));
    for (size_t x = 0; x < s->width; x++) {
        double lake = p->columns[x].lake;
        for (size_t near = x - sk_min(x, reach);
             isfinite(lake) && near < sk_min(x + reach + 1, s->width); near++)
            p->columns[near].limit = fmax(p->columns[near].limit, lake);
    }
}

/* Caves are asked about only if the open sea has left them dry. */
static skerry_status pour_sea(pourer *p, bool into_caves)
{
    const sk_section *s = p->section;
    size_t top = 0;
    while (top < s->height && height_of_row(s, top) >= s->probe.settings.sea_level)
        top++;
    for (size_t i = top * s->width; i < s->height * s->width; i++) {
        if (p->materials[i] != SKERRY_AIR || isinf(p->columns[i % s->width].ground))
            continue;
        sk_vec3 point = sk_section_place(s, i % s->width);
        point.z = height_of_row(s, i / s->width);
        bool is_sea = point.z >= p->columns[i % s->width].ground;
        if (into_caves)
            SK_TRY(sk_is_open_to_sea(&p->caves, point, &is_sea, p->error));
        if (is_sea)
            SK_TRY(flood(p, p->materials, i, top, p->water));
    }
    return SKERRY_OK;
}

/* Marks all that would drain if water stood up to this row. The rows under it are done. */
static skerry_status drain_row(pourer *p, size_t y)
{
    const sk_section *s = p->section;
    double z = height_of_row(s, y);
    for (size_t x = 0, i = y * s->width; x < s->width; x++, i++) {
        bool runs_off = z >= p->columns[x].ground && z >= p->columns[x].limit,
             falls = y + 1 < s->height && p->spills[i + s->width] == DRAINS;
        if (p->spills[i] == HOLDS && (runs_off || falls))
            SK_TRY(flood(p, p->spills, i, y, DRAINS));
    }
    return SKERRY_OK;
}

static bool list_springs(pourer *p, size_t y)
{
    const sk_section *s = p->section;
    double z = height_of_row(s, y);
    bool was_lake = false;
    for (size_t x = 0, i = y * s->width; x < s->width; x++, i++) {
        bool is_lake = p->spills[i] == HOLDS && z >= p->columns[x].ground && z < p->columns[x].lake;
        if (is_lake && !was_lake && !sk_array_push(&p->springs, i))
            return false;
        was_lake = is_lake;
    }
    return true;
}

/* A lake stands at its own level or, if a cave or a gap lets it out, at the lip of that. */
static skerry_status pour_lakes(pourer *p)
{
    const sk_section *s = p->section;
    p->spills = sk_allocate_large(s->width * s->height, 1);
    if (!p->spills)
        return sk_fail_memory(p->error, sk_world_name(s->probe.world));
    for (size_t i = 0; i < s->width * s->height; i++)
        p->spills[i] = p->materials[i] == SKERRY_AIR ? HOLDS
                       : p->materials[i] == p->water ? DRAINS
                                                     : SOLID;
    for (size_t y = s->height; y-- > 0;) {
        SK_TRY(drain_row(p, y));
        if (!list_springs(p, y))
            return sk_fail_memory(p->error, sk_world_name(s->probe.world));
    }
    while (p->springs.count) {
        size_t spring = p->springs.items[--p->springs.count];
        if (p->materials[spring] == SKERRY_AIR)
            SK_TRY(flood(p, p->materials, spring, spring / s->width, p->water));
    }
    return SKERRY_OK;
}

static skerry_status pour(pourer *p)
{
    const sk_section *s = p->section;
    survey_shores(p);
    if (s->probe.settings.has_sea_level)
        SK_TRY(pour_sea(p, false));
    if (s->probe.settings.has_sea_level && s->probe.sculpt->count)
        SK_TRY(pour_sea(p, true));
    return s->landscape && s->landscape->waters.levels.count ? pour_lakes(p) : SKERRY_OK;
}

skerry_status sk_pour_water(const sk_section *section, uint8_t water, size_t *count,
                            skerry_error *error)
{
    sk_bitmap *bitmap = section->bitmap;
    pourer p = {section,
                sk_field_owned_samples(bitmap->field),
                water,
                calloc(section->width, sizeof(shore)),
                .caves.probe = &section->probe,
                .error = error};
    skerry_status status = p.columns ? pour(&p) : sk_fail_memory(error, bitmap->field->name);
    for (size_t i = 0; i < section->width * section->height; i++) {
        if (p.materials[i] == water) {
            memcpy(bitmap->colors[i], bitmap->materials.items[water].color, sizeof(sk_rgb));
            ++*count;
        }
    }
    sk_sea_caves_close(&p.caves);
    void *owned[] = {p.columns, p.spills, p.springs.items};
    sk_free_all(owned, SK_COUNT(owned));
    return status;
}

skerry_status sk_find_water(const sk_section *section, uint8_t *water, skerry_error *error)
{
    const sk_materials *table = &section->bitmap->materials;
    const char *name = sk_world_name(section->probe.world);
    int found = sk_section_material(section, sk_loose_material("water"));
    if (found < 0)
        return sk_fail_limit(error, name, "it has %d materials, and so no room for water",
                             SKERRY_MAX_MATERIALS);
    if (table->items[found].flow != SKERRY_FLOW_LIQUID)
        return sk_fail_input(error, name,
                             "its own material \"%s\" is %s, so it cannot fill the sea; rename it, "
                             "or make it a liquid",
                             table->items[found].name,
                             table->items[found].solid ? "solid" : "no liquid");
    *water = (uint8_t)found;
    return SKERRY_OK;
}
