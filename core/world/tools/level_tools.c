/* Storing a level in a world, and painting on it. */
#include "support/text.h"
#include "world/tools/stroke.h"
#include "world/tools/tool.h"

typedef struct painter {
    sk_editing *editing;
    sk_level *level;
    uint8_t material;
    const uint8_t *color;
} painter;

static skerry_status paint_segment(void *context, sk_segment segment)
{
    const painter *p = context;
    sk_level *level = p->level;
    double radius = p->editing->edit->radius, width = (double)level->width,
           height = (double)level->height;
    sk_extent box = sk_segment_extent(&segment, radius);
    for (size_t y = (size_t)sk_clamp(box.min.y, 0, height);
         y < (size_t)sk_clamp(box.max.y + 1, 0, height); y++) {
        for (size_t x = (size_t)sk_clamp(box.min.x, 0, width), kept = SIZE_MAX;
             x < (size_t)sk_clamp(box.max.x + 1, 0, width); x++) {
            size_t index = y * level->width + x;
            if (sk_segment_distance(&segment, (sk_vec3){(double)x + 0.5, (double)y + 0.5, 0}) >
                    radius ||
                (!p->material && !level->materials[index]))
                continue;
            if (x / SK_TILE_SIDE != kept)
                SK_TRY(sk_keep_pixels(p->editing, level, x, y));
            kept = x / SK_TILE_SIDE;
            level->materials[index] = p->material;
            if (level->colors)
                memcpy(level->colors[index], p->color, sizeof(sk_rgb));
        }
    }
    return SKERRY_OK;
}

static skerry_status brush_level(sk_editing *editing, bool erases)
{
    const skerry_edit *edit = editing->edit;
    size_t slot = 0;
    SK_TRY(sk_world_find_level(editing->world, edit->layer, &slot, editing->error));
    painter p = {editing, sk_world_levels(editing->world)->items[slot], .material = SKERRY_AIR};
    if (!erases)
        SK_TRY(sk_use_material(editing, SKERRY_ROCK, &p.material));
    p.color = sk_world_materials(editing->world)->items[p.material].color;
    sk_extent all = {{0}, {(double)p.level->width, (double)p.level->height, 0}};
    sk_stroke stroke = {edit, .z_scale = 0, sk_widen(all, edit->radius),
                        fmax(2 * edit->radius, SK_TILE_SIDE)};
    return sk_for_each_segment(&stroke, paint_segment, &p);
}

skerry_status sk_paint_level(sk_editing *editing)
{
    return brush_level(editing, false);
}

static skerry_status erase(sk_editing *editing)
{
    return brush_level(editing, true);
}

static const skerry_option ERASE[] = {SK_STROKE_OPTIONS, SK_LAYER_OPTION, {0}};

const sk_tool sk_erase_tool = {{SKERRY_TOOL_ERASE, "erase", "Erase",
                                "Turn a level's pixels into air.", ERASE, 2, SKERRY_TOOL_ERASE},
                               SK_LAYER_BIT(SK_LAYER_LEVELS),
                               .apply_to_level = erase};

/* A material that the world has by that name already stays as the world has it. */
static skerry_status copy_level(sk_editing *e, const sk_bitmap *bitmap, sk_level **level)
{
    const size_t *dims = bitmap->field->layout.dims;
    uint8_t ours[SKERRY_MAX_MATERIALS] = {SKERRY_AIR};
    for (size_t i = SKERRY_ROCK; i < bitmap->materials.count; i++)
        SK_TRY(sk_define_material(e, &bitmap->materials.items[i], false, &ours[i]));
    *level = sk_level_create(e->edit->layer, dims[0], dims[1], bitmap->colors, bitmap->setup);
    if (!*level)
        return sk_fail_memory(e->error, sk_world_name(e->world));
    for (size_t i = 0; i < dims[0] * dims[1]; i++)
        (*level)->materials[i] = ours[((const uint8_t *)bitmap->field->samples)[i]];
    if (bitmap->colors)
        memcpy((*level)->colors, bitmap->colors, dims[0] * dims[1] * sizeof(sk_rgb));
    return SKERRY_OK;
}

static skerry_status store_level(sk_editing *editing)
{
    const skerry_edit *edit = editing->edit;
    size_t slot = 0;
    if (!edit->layer || !sk_is_plain_name(edit->layer, SK_LONGEST_LEVEL_NAME))
        return sk_fail_argument(editing->error,
                                "`layer` needs a name of 1 to %d bytes of printable UTF-8",
                                SK_LONGEST_LEVEL_NAME);
    skerry_status found = sk_world_find_level(editing->world, edit->layer, &slot,
                                              edit->level ? NULL : editing->error);
    if (!edit->level)
        return found == SKERRY_OK ? sk_replace_level(editing, slot, NULL) : found;
    const sk_bitmap *bitmap = sk_grid_bitmap(edit->level);
    const size_t *dims = sk_grid_field(edit->level)->layout.dims;
    if (!bitmap || sk_max(dims[0], dims[1]) > SKERRY_MAX_LEVEL_SIDE)
        return sk_fail_input(editing->error, sk_grid_field(edit->level)->name,
                             "it is no level of up to %d pixels a side", SKERRY_MAX_LEVEL_SIDE);
    sk_level *level;
    SK_TRY(copy_level(editing, bitmap, &level));
    return sk_replace_level(
        editing, found == SKERRY_OK ? slot : sk_world_levels(editing->world)->count, level);
}

const sk_tool sk_level_tool = {{SKERRY_TOOL_LEVEL, "level", "Level",
                                "Store a level in the world, or remove one.",
                                .opposite = SKERRY_TOOL_LEVEL},
                               SK_LAYER_BIT(SK_LAYER_LEVELS) | SK_LAYER_BIT(SK_LAYER_MATERIALS),
                               .apply = store_level};
