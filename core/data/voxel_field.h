/* Voxels as a field of bytes, sampled at their centres: 1 where there is one, else 0. */
#ifndef SK_DATA_VOXEL_FIELD_H
#define SK_DATA_VOXEL_FIELD_H

#include "data/field/field.h"
#include "data/voxels.h"

#define SK_VOXEL_LEVEL 0.5

/* Over the voxels from `low` to `high`, which stay the caller's. */
skerry_status sk_voxel_field_view(const sk_voxels *voxels, const int32_t low[3],
                                  const int32_t high[3], const char *name, sk_field **field,
                                  skerry_error *error);

/* Makes a view give each voxel's index in the palette, in place of 1. */
void sk_voxel_field_show_colors(sk_field *view);

/* Over the least box round them. The field takes them over, and leaves `voxels` zeroed. That box
 * may be past the limits of a layout. */
skerry_status sk_voxel_field_adopt(sk_voxels *voxels, const char *name, sk_field **field,
                                   skerry_error *error);

/* The same for a world's model, which may have no voxels. */
skerry_status sk_voxel_field_adopt_any(sk_voxels *voxels, const char *name, sk_field **field,
                                       skerry_error *error);

/* Of a field that has adopted its voxels. Call the second once their box may be another. */
sk_voxels *sk_voxels_to_write(sk_field *field);
void sk_voxel_field_follow_box(sk_field *field);

skerry_status sk_voxel_field_copy(const sk_field *field, sk_field **copy, skerry_error *error);

/* The voxels behind a field, or NULL for any other kind of field. */
const sk_voxels *sk_voxels_of(const sk_field *field);

/* The range of a voxel field's samples, without a pass over its box. */
skerry_range sk_voxel_range(const sk_field *field);

#endif
