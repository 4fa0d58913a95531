#include "tools/voxel_pen.h"

#include <math.h>

/* In voxels. Seen from the side, a plane runs to the horizon within a few pixels. */
enum { FLOOR_MARGIN = 6, FARTHEST_ON_PLANE = 256 };

G_DEFINE_FINAL_TYPE(EdVoxelPen, ed_voxel_pen, G_TYPE_OBJECT)

void cell_at_face(const voxel_face *face, bool adds, int32_t cell[3])
{
    memcpy(cell, face->cell, sizeof face->cell);
    cell[face->axis] += adds ? face->side : 0;
}

void centre_of_brush(const int32_t cell[3], double radius, double centre[3])
{
    for (int axis = 0; axis < 3; axis++)
        centre[axis] = cell[axis] + (lround(2 * radius) % 2 ? 0.5 : 1);
}

static bool cast_on_floor(const voxel_box *floor, const skerry_ray *ray, voxel_face *hit)
{
    return cast_on_plane(&(voxel_face){{0, 0, floor->low[2]}, .axis = 2, .side = 1}, ray, hit) &&
           hit->cell[0] >= floor->low[0] && hit->cell[0] <= floor->high[0] &&
           hit->cell[1] >= floor->low[1] && hit->cell[1] <= floor->high[1];
}

bool voxel_pen_cast(const EdVoxelPen *self, const skerry_ray *ray, voxel_face *hit)
{
    if (!self->has_plane) {
        voxel_box box = self->memory ? self->box : box_of_model(self->document);
        return cast_on_voxels(self->document, self->memory, &box, ray, hit) ||
               cast_on_floor(&self->floor, ray, hit);
    }
    /* What starts on a wall over the floor does not sink through that. */
    int32_t ground = self->floor.low[2];
    bool is_near = cast_on_plane(&self->plane, ray, hit) &&
                   (hit->cell[2] > ground || self->plane.cell[2] <= ground);
    for (int axis = 0; is_near && axis < 3; axis++)
        is_near = abs(hit->cell[axis] - self->plane.cell[axis]) <= FARTHEST_ON_PLANE;
    return is_near;
}

/* A stroke hears of every move, since the model may lie between two that miss it. */
bool voxel_pen_aim(EdVoxelPen *self, const skerry_ray *ray, double point[3])
{
    self->ray = *ray;
    self->has_target = voxel_pen_cast(self, ray, &self->target);
    for (int axis = 0; self->has_target && axis < 3; axis++)
        point[axis] = self->target.cell[axis];
    return self->has_target || self->memory;
}

static void begin_or_end_stroke(EdVoxelPen *self)
{
    const EdDocument *d = self->document;
    g_clear_pointer(&self->memory, g_hash_table_unref);
    self->has_plane = false;
    if (d->is_stroking && d->is_voxels) {
        self->memory = new_voxel_memory();
        self->box = box_of_model(d);
    }
}

/* The floor keeps the height that it had when the model was opened, and only ever spreads. */
static void follow(EdVoxelPen *self, const skerry_region *region)
{
    if (!self->document->is_voxels)
        return;
    voxel_box box = box_of_model(self->document), *floor = &self->floor;
    if (!region) {
        *floor = box;
        floor->high[2] = --floor->low[2];
        self->has_target = self->has_last_cell = false;
    }
    for (int axis = 0; axis < 2; axis++) {
        floor->low[axis] = MIN(floor->low[axis], box.low[axis] - FLOOR_MARGIN);
        floor->high[axis] = MAX(floor->high[axis], box.high[axis] + FLOOR_MARGIN);
    }
}

static void constructed(GObject *object)
{
    EdVoxelPen *self = ED_VOXEL_PEN(object);
    G_OBJECT_CLASS(ed_voxel_pen_parent_class)->constructed(object);
    self->palette = g_object_new(ED_TYPE_PALETTE, "document", self->document, NULL);
    LISTEN(self->document, "changed", follow, self);
    LISTEN(self->document, "notify::is-stroking", begin_or_end_stroke, self);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&ED_VOXEL_PEN(object)->memory, g_hash_table_unref);
    g_object_unref(ED_VOXEL_PEN(object)->palette);
    G_OBJECT_CLASS(ed_voxel_pen_parent_class)->finalize(object);
}

static void ed_voxel_pen_class_init(EdVoxelPenClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    G_OBJECT_CLASS(class)->finalize = finalize;
    ADD_MODEL(class, EdVoxelPen, document, ED_TYPE_DOCUMENT);
}

static void ed_voxel_pen_init(EdVoxelPen *self)
{
    (void)self;
}
