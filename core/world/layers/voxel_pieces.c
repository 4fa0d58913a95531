/* A brick never leaves a world's model, so undoing finds it by its index, and needs no memory. */
#include "world/layers/voxel_pieces.h"

enum { BOX_PLACE = 1, FIRST_COLOR_PLACE, FIRST_BRICK_PLACE = FIRST_COLOR_PLACE + SK_PALETTE_SIZE };

#define SWAP(one, other) sk_exchange_bytes(&(one), &(other), sizeof(one))

typedef struct kept_part {
    sk_piece base;
    sk_field *field;
    union {
        struct {
            size_t count;
            int32_t low[3], high[3];
        };
        struct {
            sk_rgb color;
            sk_finish finish;
        };
        uint8_t colors[SK_BRICK_VOXELS];
    };
} kept_part;

static void swap_part(sk_piece *piece)
{
    kept_part *kept = (kept_part *)piece;
    sk_voxels *voxels = sk_voxels_to_write(kept->field);
    if (piece->place >= FIRST_BRICK_PLACE) {
        sk_voxel_brick *brick = &voxels->bricks.items[piece->place - FIRST_BRICK_PLACE];
        SWAP(kept->colors, brick->colors);
        sk_voxel_brick_mask(brick);
        brick->revision++;
    } else if (piece->place >= FIRST_COLOR_PLACE) {
        SWAP(kept->color, voxels->palette[piece->place - FIRST_COLOR_PLACE]);
        SWAP(kept->finish, voxels->finishes[piece->place - FIRST_COLOR_PLACE]);
    } else {
        SWAP(kept->count, voxels->count);
        SWAP(kept->low, voxels->low);
        SWAP(kept->high, voxels->high);
        sk_voxel_field_follow_box(kept->field);
    }
}

static size_t size_of_part(const sk_piece *piece)
{
    (void)piece;
    return sizeof(kept_part);
}

static skerry_status swap_in(sk_editing *editing, uint64_t place, const kept_part *contents)
{
    static const sk_piece_ops OPS = {swap_part, NULL, size_of_part, NULL};
    kept_part *kept = malloc(sizeof *kept);
    if (!kept)
        return sk_fail_memory(editing->error, sk_world_name(editing->world));
    *kept = *contents;
    kept->field = sk_world_voxel_field(editing->world);
    kept->base =
        (sk_piece){&OPS, SK_LAYER_VOXELS, place, .box = sk_layout_box(&kept->field->layout)};
    return sk_swap_in(editing, &kept->base);
}

static skerry_status keep_box(sk_editing *editing, const sk_voxels *voxels)
{
    kept_part kept = {.count = voxels->count};
    memcpy(kept.low, voxels->low, sizeof kept.low);
    memcpy(kept.high, voxels->high, sizeof kept.high);
    return swap_in(editing, BOX_PLACE, &kept);
}

skerry_status sk_keep_voxel_brick(sk_editing *editing, const sk_voxel_brick *brick)
{
    const sk_voxels *voxels = sk_voxels_of(sk_world_voxel_field(editing->world));
    uint64_t place = FIRST_BRICK_PLACE + (uint64_t)(brick - voxels->bricks.items);
    if (sk_is_kept(editing, SK_LAYER_VOXELS, place))
        return SKERRY_OK;
    if (!sk_is_kept(editing, SK_LAYER_VOXELS, BOX_PLACE))
        SK_TRY(keep_box(editing, voxels));
    kept_part kept = {0};
    memcpy(kept.colors, brick->colors, sizeof kept.colors);
    return swap_in(editing, place, &kept);
}

skerry_status sk_replace_voxel_color(sk_editing *editing, uint8_t place, const sk_rgb color)
{
    return swap_in(editing, FIRST_COLOR_PLACE + (uint64_t)place,
                   &(kept_part){.color = {color[0], color[1], color[2]}});
}

void sk_finish_voxel_edit(sk_editing *editing)
{
    sk_field *field = sk_world_voxel_field(editing->world);
    skerry_region *region = &editing->change->region;
    sk_voxel_field_follow_box(field);
    if (editing->change->pieces.count)
        region->samples = skerry_box_union(region->samples, sk_layout_box(&field->layout));
}
