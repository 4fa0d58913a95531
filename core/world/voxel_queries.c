/* What a program needs to draw a voxel model, and to follow its edits. */
#include "world/grid.h"

static const sk_voxels *voxels_of(const skerry_grid *grid)
{
    assert(grid->kind == SKERRY_GRID_VOXELS);
    return sk_voxels_of(sk_grid_field(grid));
}

bool skerry_grid_get_voxel_brick(const skerry_grid *grid, size_t index, skerry_voxel_brick *brick)
{
    const sk_voxels *voxels = voxels_of(grid);
    if (index >= voxels->bricks.count)
        return false;
    const sk_voxel_brick *own = &voxels->bricks.items[index];
    *brick = (skerry_voxel_brick){
        {own->start[0], own->start[1], own->start[2]}, own->revision, own->colors};
    return true;
}

const uint8_t *skerry_grid_find_voxel_brick(const skerry_grid *grid, const int32_t at[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (llabs(at[axis]) > SKERRY_MAX_VOXEL_COORDINATE + SKERRY_VOXEL_BRICK_SIDE)
            return NULL;
    const sk_voxel_brick *brick = sk_voxel_brick_at(voxels_of(grid), at);
    return brick ? brick->colors : NULL;
}

skerry_voxel_color skerry_grid_get_voxel_color(const skerry_grid *grid, uint8_t place)
{
    const uint8_t *rgb = voxels_of(grid)->palette[place];
    const float *of = voxels_of(grid)->finishes[place].of;
    return (skerry_voxel_color){
        {rgb[0], rgb[1], rgb[2]}, of[SK_METALNESS], of[SK_TRANSPARENCY], of[SK_EMISSION]};
}

unsigned skerry_grid_get_vox_extras(const skerry_grid *grid)
{
    return voxels_of(grid)->extras;
}
