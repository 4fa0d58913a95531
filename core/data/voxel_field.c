#include "data/voxel_field.h"

#include <assert.h>

typedef struct voxel_field {
    sk_field base;
    const sk_voxels *voxels;
    sk_voxels owned;
    int32_t low[3];
    bool shows_colors;
} voxel_field;

static void read_brick(const sk_voxel_brick *brick, const int32_t low[3], const size_t size[3],
                       bool shows_colors, uint8_t *samples)
{
    for (int32_t slice = 0; slice < 8; slice++) {
        for (uint64_t left = brick->slices[2][slice]; left; left &= left - 1) {
            int32_t bit = (int32_t)sk_lowest_bit(left);
            size_t x = (uint32_t)(brick->start[0] + bit % 8 - low[0]),
                   y = (uint32_t)(brick->start[1] + bit / 8 - low[1]),
                   z = (uint32_t)(brick->start[2] + slice - low[2]);
            if (x < size[0] && y < size[1] && z < size[2])
                samples[(z * size[1] + y) * size[0] + x] =
                    shows_colors ? brick->colors[64 * slice + bit] : 1;
        }
    }
}

static skerry_status read_voxels(sk_field *field, const skerry_box *box, void *samples,
                                 const skerry_job *job, skerry_error *error)
{
    (void)job;
    (void)error;
    const voxel_field *own = (voxel_field *)field;
    int32_t low[3], end[3], at[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = own->low[axis] + (int32_t)box->start[axis];
        end[axis] = low[axis] + (int32_t)box->size[axis];
    }
    memset(samples, 0, sk_box_count(box));
    for (at[2] = low[2] & ~7; at[2] < end[2]; at[2] += 8) {
        for (at[1] = low[1] & ~7; at[1] < end[1]; at[1] += 8) {
            for (at[0] = low[0] & ~7; at[0] < end[0]; at[0] += 8) {
                const sk_voxel_brick *brick = sk_voxel_brick_at(own->voxels, at);
                if (brick)
                    read_brick(brick, low, box->size, own->shows_colors, samples);
            }
        }
    }
    return SKERRY_OK;
}

static void close_voxels(sk_field *field)
{
    sk_voxels_free(&((voxel_field *)field)->owned);
}

static const sk_field_ops VOXEL_OPS = {read_voxels, close_voxels};

static skerry_layout layout_of(const int32_t low[3], const int32_t high[3])
{
    skerry_layout layout = skerry_layout_make(1, 1, 1, SKERRY_U8);
    for (int axis = 0; axis < 3; axis++) {
        layout.dims[axis] += (size_t)(high[axis] - low[axis]);
        layout.frame.origin[axis] = low[axis] + 0.5;
    }
    return layout;
}

skerry_status sk_voxel_field_view(const sk_voxels *voxels, const int32_t low[3],
                                  const int32_t high[3], const char *name, sk_field **field,
                                  skerry_error *error)
{
    skerry_layout layout = layout_of(low, high);
    voxel_field *made = sk_field_allocate(sizeof *made, &VOXEL_OPS, name, &layout);
    *field = (sk_field *)made;
    if (!made)
        return sk_fail_memory(error, name);
    made->voxels = voxels;
    memcpy(made->low, low, sizeof made->low);
    return SKERRY_OK;
}

void sk_voxel_field_show_colors(sk_field *view)
{
    assert(view->ops == &VOXEL_OPS);
    ((voxel_field *)view)->shows_colors = true;
}

skerry_status sk_voxel_field_adopt(sk_voxels *voxels, const char *name, sk_field **field,
                                   skerry_error *error)
{
    *field = NULL;
    if (!voxels->count)
        return sk_fail_input(error, name, "it has no voxels, or all of them are hidden");
    return sk_voxel_field_adopt_any(voxels, name, field, error);
}

skerry_status sk_voxel_field_adopt_any(sk_voxels *voxels, const char *name, sk_field **field,
                                       skerry_error *error)
{
    SK_TRY(sk_voxel_field_view(NULL, voxels->low, voxels->high, name, field, error));
    voxel_field *made = (voxel_field *)*field;
    made->owned = *voxels;
    made->voxels = &made->owned;
    *voxels = (sk_voxels){0};
    return SKERRY_OK;
}

skerry_status sk_voxel_field_copy(const sk_field *field, sk_field **copy, skerry_error *error)
{
    sk_voxels voxels;
    skerry_status status = sk_voxels_copy(((const voxel_field *)field)->voxels, &voxels)
                               ? sk_voxel_field_adopt_any(&voxels, field->name, copy, error)
                               : sk_fail_memory(error, field->name);
    sk_voxels_free(&voxels);
    return status;
}

const sk_voxels *sk_voxels_of(const sk_field *field)
{
    return field->ops == &VOXEL_OPS ? ((const voxel_field *)field)->voxels : NULL;
}

sk_voxels *sk_voxels_to_write(sk_field *field)
{
    assert(sk_voxels_of(field) == &((voxel_field *)field)->owned);
    return &((voxel_field *)field)->owned;
}

void sk_voxel_field_follow_box(sk_field *field)
{
    const sk_voxels *voxels = sk_voxels_to_write(field);
    field->layout = layout_of(voxels->low, voxels->high);
    memcpy(((voxel_field *)field)->low, voxels->low, sizeof voxels->low);
}

skerry_range sk_voxel_range(const sk_field *field)
{
    assert(sk_voxels_of(field));
    const size_t *dims = field->layout.dims;
    double cells = (double)dims[0] * (double)dims[1] * (double)dims[2];
    size_t count = sk_voxels_of(field)->count;
    return (skerry_range){.min = (double)count == cells, .max = count > 0};
}
