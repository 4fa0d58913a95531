/* Levels from memory, and what any level says of itself. */
#include "base/memory.h"
#include "grid/grid.h"

static skerry_status fill(skerry_grid *level, const skerry_level_contents *contents,
                          skerry_error *error)
{
    skerry_layout layout = skerry_layout_make(contents->width, contents->height, 1, SKERRY_U8);
    size_t count = contents->width * contents->height;
    void *pixels;
    level->kind = SKERRY_GRID_LEVEL;
    level->has_no_file = true;
    level->materials = malloc(sizeof *level->materials);
    level->colors = contents->colors ? sk_allocate_large(count, sizeof(sk_rgb)) : NULL;
    if (!level->materials || (contents->colors && !level->colors))
        return sk_fail_memory(error, contents->name);
    sk_materials_reset(level->materials);
    if (contents->table) {
        level->materials->count = contents->table_size;
        memcpy(level->materials->items, contents->table,
               contents->table_size * sizeof *contents->table);
    }
    SK_TRY(sk_field_create(&layout, contents->name ? contents->name : "the level", &level->field,
                           &pixels, error));
    if (contents->materials)
        memcpy(pixels, contents->materials, count);
    else
        memset(pixels, SKERRY_AIR, count);
    if (contents->colors)
        memcpy(level->colors, contents->colors, count * sizeof(sk_rgb));
    return SKERRY_OK;
}

static skerry_status check(const skerry_level_contents *contents, skerry_error *error)
{
    size_t listed = contents->table ? contents->table_size : SKERRY_ROCK + 1;
    uint8_t highest = SKERRY_ROCK;
    if (!contents->width || !contents->height ||
        sk_max(contents->width, contents->height) > SKERRY_MAX_LEVEL_SIDE)
        return sk_fail_argument(error, "a level has 1 to %d pixels a side", SKERRY_MAX_LEVEL_SIDE);
    for (size_t i = 0; contents->materials && i < contents->width * contents->height; i++)
        highest = contents->materials[i] > highest ? contents->materials[i] : highest;
    if (listed <= highest || listed > SKERRY_MAX_MATERIALS)
        return sk_fail_argument(error,
                                "the table needs air, rock and every pixel's material, up to %d",
                                SKERRY_MAX_MATERIALS);
    for (size_t i = 0; contents->table && i < listed; i++)
        SK_TRY(sk_check_material(&contents->table[i], error));
    return SKERRY_OK;
}

skerry_status skerry_level_create(const skerry_level_contents *contents, skerry_grid **level,
                                  skerry_error *error)
{
    *level = NULL;
    SK_TRY(check(contents, error));
    *level = sk_grid_create();
    if (!*level)
        return sk_fail_memory(error, contents->name);
    return sk_grid_keep_if(fill(*level, contents, error), level);
}

void skerry_level_draw(const skerry_level_contents *contents, const skerry_box *box, uint8_t *rgba)
{
    for (size_t y = box->start[1]; y < box->start[1] + box->size[1]; y++) {
        for (size_t x = box->start[0]; x < box->start[0] + box->size[0]; x++, rgba += 4) {
            size_t index = y * contents->width + x;
            bool is_within = x < contents->width && y < contents->height;
            sk_draw_material(contents->table, is_within ? contents->materials[index] : SKERRY_AIR,
                             is_within && contents->colors ? contents->colors + 3 * index : NULL,
                             rgba);
        }
    }
}

bool skerry_level_had_transparency(const skerry_grid *level)
{
    return level->had_transparency;
}

const skerry_material *skerry_grid_get_materials(const skerry_grid *grid, size_t *count)
{
    *count = grid->materials ? grid->materials->count : 0;
    return grid->materials ? grid->materials->items : NULL;
}

size_t skerry_grid_count_solid(const skerry_grid *grid)
{
    const uint8_t *pixels = grid->field->samples;
    size_t solid = 0, count = grid->materials ? sk_layout_bytes(&grid->field->layout) : 0;
    for (size_t i = 0; i < count; i++)
        solid += grid->materials->items[pixels[i]].solid;
    return solid;
}
