#include "data/voxels.h"

#include "data/voxel_scene.h"

#include <assert.h>
#include <math.h>
#include <string.h>

const struct sk_finish_range SK_FINISH_RANGES[SK_FINISH_NUMBERS] = {
    [SK_ROUGHNESS] = {"roughness", 1},
    [SK_METALNESS] = {"metalness", 1},
    [SK_TRANSPARENCY] = {"transparency", 1},
    [SK_REFRACTION] = {"refraction", 2},
    [SK_EMISSION] = {"emission", 1},
    [SK_POWER] = {"power", 4},
    [SK_DENSITY] = {"density", 1}};

static bool same_finish(const sk_finish *a, const sk_finish *b)
{
    for (size_t i = 0; i < SK_FINISH_NUMBERS; i++)
        if (a->of[i] != b->of[i])
            return false;
    return true;
}

bool sk_is_plain(const sk_finish *finish)
{
    return same_finish(finish, &(sk_finish){0});
}

/* A brick's place in 21 bits an axis, which is enough for SKERRY_MAX_VOXEL_COORDINATE. */
static uint64_t key_of(const int32_t at[3])
{
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++)
        key = key << 21 | ((uint32_t)at[axis] >> 3 & sk_low_bits(21));
    return key;
}

const sk_voxel_brick *sk_voxel_brick_at(const sk_voxels *voxels, const int32_t at[3])
{
    uint32_t index = voxels->count ? sk_table_find(&voxels->places, key_of(at))->value : SK_ABSENT;
    return index == SK_ABSENT ? NULL : &voxels->bricks.items[index];
}

uint8_t sk_voxel_color(const sk_voxels *voxels, const int32_t at[3])
{
    const sk_voxel_brick *brick = sk_voxel_brick_at(voxels, at);
    return brick ? brick->colors[sk_voxel_offset(at)] : 0;
}

uint8_t sk_voxel_color_near(const sk_voxels *voxels, double x, double y, double z)
{
    if (!(fabs(x) + fabs(y) + fabs(z) < INFINITY) ||
        fmax(fmax(fabs(x), fabs(y)), fabs(z)) > SKERRY_MAX_VOXEL_COORDINATE + 1)
        return 0;
    return sk_voxel_color(voxels,
                          (int32_t[]){(int32_t)floor(x), (int32_t)floor(y), (int32_t)floor(z)});
}

sk_voxel_brick *sk_voxel_brick_for(sk_voxels *voxels, const int32_t at[3])
{
    if (!sk_table_reserve(&voxels->places, 1) || !sk_array_reserve(&voxels->bricks, 1))
        return NULL;
    sk_slot *slot = sk_table_find(&voxels->places, key_of(at));
    if (slot->value == SK_ABSENT) {
        sk_table_fill(&voxels->places, slot, key_of(at), voxels->bricks.count);
        voxels->bricks.items[voxels->bricks.count++] =
            (sk_voxel_brick){.start = {at[0] & ~7, at[1] & ~7, at[2] & ~7}};
    }
    return &voxels->bricks.items[slot->value];
}

static void mark(sk_voxel_brick *brick, const int32_t at[3])
{
    for (int axis = 0; axis < 3; axis++) {
        int bit = (at[(axis + 1) % 3] & 7) + 8 * (at[(axis + 2) % 3] & 7);
        brick->slices[axis][at[axis] & 7] |= UINT64_C(1) << bit;
    }
}

void sk_voxel_brick_mask(sk_voxel_brick *brick)
{
    memset(brick->slices, 0, sizeof brick->slices);
    for (int32_t i = 0; i < (int32_t)sizeof brick->colors; i++)
        if (brick->colors[i])
            mark(brick, (int32_t[]){i % 8, i / 8 % 8, i / 64});
}

/* A bit for each slice across the axis that has a voxel. */
static uint64_t filled_slices(const sk_voxel_brick *brick, int axis)
{
    uint64_t filled = 0;
    for (int slice = 0; slice < 8; slice++)
        filled |= (uint64_t)(brick->slices[axis][slice] != 0) << slice;
    return filled;
}

void sk_voxels_fit_box(sk_voxels *voxels)
{
    bool is_first = true;
    memcpy(voxels->high, voxels->low, sizeof voxels->high);
    for (size_t i = 0; i < voxels->bricks.count; i++) {
        const sk_voxel_brick *brick = &voxels->bricks.items[i];
        if (!filled_slices(brick, 0))
            continue;
        for (int axis = 0; axis < 3; axis++) {
            uint64_t filled = filled_slices(brick, axis);
            int32_t low = brick->start[axis] + (int32_t)sk_lowest_bit(filled),
                    high = brick->start[axis] + (int32_t)sk_highest_bit(filled);
            if (is_first || low < voxels->low[axis])
                voxels->low[axis] = low;
            if (is_first || high > voxels->high[axis])
                voxels->high[axis] = high;
        }
        is_first = false;
    }
}

bool sk_voxels_have_empty_bricks(const sk_voxels *voxels)
{
    for (size_t i = 0; i < voxels->bricks.count; i++)
        if (!filled_slices(&voxels->bricks.items[i], 0))
            return true;
    return false;
}

bool sk_voxels_set(sk_voxels *voxels, const int32_t at[3], uint8_t color)
{
    assert(color != 0);
    sk_voxel_brick *brick = sk_voxel_brick_for(voxels, at);
    if (!brick)
        return false;
    mark(brick, at);
    for (int axis = 0; axis < 3; axis++) {
        if (!voxels->count || at[axis] < voxels->low[axis])
            voxels->low[axis] = at[axis];
        if (!voxels->count || at[axis] > voxels->high[axis])
            voxels->high[axis] = at[axis];
    }
    voxels->count += !brick->colors[sk_voxel_offset(at)];
    brick->colors[sk_voxel_offset(at)] = color;
    return true;
}

skerry_status sk_voxels_add(sk_voxels *voxels, const int64_t at[3], uint8_t color, const char *name,
                            skerry_error *error)
{
    for (int axis = 0; axis < 3; axis++)
        if (llabs(at[axis]) > SKERRY_MAX_VOXEL_COORDINATE)
            return sk_fail_limit(error, name, "a voxel lies at %c = %lld, and the limit is %d",
                                 "xyz"[axis], (long long)at[axis], SKERRY_MAX_VOXEL_COORDINATE);
    if (color &&
        !sk_voxels_set(voxels, (int32_t[]){(int32_t)at[0], (int32_t)at[1], (int32_t)at[2]}, color))
        return sk_fail_memory(error, name);
    if (voxels->bricks.count > SK_MOST_VOXEL_BRICKS || voxels->count > SK_MOST_VOXELS)
        return sk_fail_limit(error, name, "a model holds at most %d voxels, in %d bricks of 8x8x8",
                             SK_MOST_VOXELS, SK_MOST_VOXEL_BRICKS);
    return SKERRY_OK;
}

/* A cube of six steps a side, without black; then ramps of red, green, blue and grey through the
 * ten shades that the cube leaves out. */
static void fill_default_palette(sk_rgb palette[SK_PALETTE_SIZE])
{
    static const uint8_t SHADES[] = {0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    enum { CUBE_COLORS = 215, STEP = 0x33, GREY = 3 };
    memset(palette, 0, sizeof(sk_rgb));
    for (int channel = 0, stride = 36; channel < 3; channel++, stride /= 6) {
        for (int i = 0; i < CUBE_COLORS; i++)
            palette[1 + i][channel] = (uint8_t)(UINT8_MAX - STEP * (i / stride % 6));
        for (int i = 0; i < 40; i++)
            palette[1 + CUBE_COLORS + i][channel] =
                i / 10 == channel || i / 10 == GREY ? SHADES[i % 10] : 0;
    }
}

void sk_voxels_set_palette(sk_voxels *voxels, const uint8_t *palette)
{
    uint8_t first_equal[SK_PALETTE_SIZE] = {0};
    if (palette)
        memcpy(voxels->palette, palette, sizeof voxels->palette);
    else
        fill_default_palette(voxels->palette);
    for (size_t i = 1; i < SK_PALETTE_SIZE; i++) {
        first_equal[i] = 1;
        while (memcmp(voxels->palette[first_equal[i]], voxels->palette[i], sizeof(sk_rgb)) != 0 ||
               !same_finish(&voxels->finishes[first_equal[i]], &voxels->finishes[i]))
            first_equal[i]++;
    }
    for (size_t i = 0; i < voxels->bricks.count; i++) {
        sk_voxel_brick *brick = &voxels->bricks.items[i];
        for (size_t j = 0; j < sizeof brick->colors; j++)
            brick->colors[j] = first_equal[brick->colors[j]];
    }
}

void sk_voxels_list(const sk_voxels *voxels, int32_t (*list)[4])
{
    for (size_t i = 0; i < voxels->bricks.count; i++) {
        const sk_voxel_brick *brick = &voxels->bricks.items[i];
        const int32_t *start = brick->start;
        for (int32_t j = 0; j < (int32_t)sizeof brick->colors; j++)
            if (brick->colors[j])
                memcpy(list++,
                       (int32_t[]){start[0] + j % 8, start[1] + j / 8 % 8, start[2] + j / 64,
                                   brick->colors[j]},
                       sizeof *list);
    }
}

void sk_voxels_find_colors(const sk_voxels *voxels, bool is_used[SK_PALETTE_SIZE])
{
    memset(is_used, 0, SK_PALETTE_SIZE * sizeof *is_used);
    for (size_t i = 0; i < voxels->bricks.count; i++)
        for (size_t j = 0; j < sizeof voxels->bricks.items->colors; j++)
            is_used[voxels->bricks.items[i].colors[j]] = true;
    is_used[0] = false;
}

bool sk_voxels_pick(const sk_voxels *voxels, const bool *is_kept, sk_voxels *copy)
{
    memcpy(copy->palette, voxels->palette, sizeof copy->palette);
    memcpy(copy->finishes, voxels->finishes, sizeof copy->finishes);
    for (size_t i = 0; i < voxels->bricks.count; i++) {
        const sk_voxel_brick *brick = &voxels->bricks.items[i];
        const int32_t *start = brick->start;
        for (int32_t j = 0; j < (int32_t)sizeof brick->colors; j++) {
            const int32_t at[3] = {start[0] + j % 8, start[1] + j / 8 % 8, start[2] + j / 64};
            uint8_t color = brick->colors[j];
            if (color && (!is_kept || is_kept[color]) && !sk_voxels_set(copy, at, color))
                return false;
        }
    }
    return true;
}

bool sk_voxels_copy(const sk_voxels *voxels, sk_voxels *copy)
{
    size_t brick_bytes = voxels->bricks.count * sizeof *voxels->bricks.items,
           slot_bytes = voxels->places.size * sizeof *voxels->places.slots;
    *copy = *voxels;
    copy->scene = NULL;
    copy->extras = 0;
    if (!brick_bytes) {
        copy->bricks.items = NULL;
        copy->bricks.capacity = 0;
        copy->places = (sk_table){0};
        return true;
    }
    copy->bricks.capacity = voxels->bricks.count;
    copy->bricks.items = malloc(brick_bytes);
    copy->places.slots = malloc(slot_bytes);
    if (!copy->bricks.items || !copy->places.slots)
        return false;
    memcpy(copy->bricks.items, voxels->bricks.items, brick_bytes);
    memcpy(copy->places.slots, voxels->places.slots, slot_bytes);
    return true;
}

void sk_voxels_free(sk_voxels *voxels)
{
    free(voxels->bricks.items);
    free(voxels->places.slots);
    sk_voxel_scene_free(voxels->scene);
    *voxels = (sk_voxels){0};
}
