#include "tools/crop.h"

#include "tools/toolbox.h"

#include <math.h>

G_DEFINE_FINAL_TYPE(EdCrop, ed_crop, G_TYPE_OBJECT)

void crop_set_box(EdCrop *self, skerry_box box)
{
    const size_t *dims = self->document->layout.dims;
    self->box = (skerry_box){.size[2] = 1};
    for (int axis = 0; axis < 2; axis++) {
        size_t count = MAX(dims[axis], 2);
        self->box.start[axis] = MIN(box.start[axis], count - 2);
        self->box.size[axis] = CLAMP(box.size[axis], 2, count - self->box.start[axis]);
    }
    g_signal_emit_by_name(self, "changed");
}

void crop_reset(EdCrop *self)
{
    crop_set_box(self, (skerry_box){.size = {SIZE_MAX, SIZE_MAX}});
}

bool crop_is_whole(const EdCrop *self)
{
    return memcmp(self->box.size, self->document->layout.dims, 2 * sizeof *self->box.size) == 0;
}

void crop_find_grips(const EdCrop *self, const double point[2], crop_grip grips[2])
{
    bool is_beside = false;
    for (int axis = 0; axis < 2; axis++) {
        double span = (double)self->box.size[axis] - 1,
               within =
                   document_index_at(self->document, point, axis) - (double)self->box.start[axis],
               reach = self->reach / document_cell(self->document, axis),
               inward = fmin(reach, span / 3); /* A small rectangle can still be moved. */
        is_beside |= within < -reach || within > span + reach;
        if (within < inward)
            grips[axis] = FIRST_EDGE;
        else
            grips[axis] = within > span - inward ? LAST_EDGE : NO_EDGE;
    }
    if (is_beside)
        grips[0] = grips[1] = NO_EDGE;
    else if (!grips[0] && !grips[1] && !crop_is_whole(self))
        grips[0] = grips[1] = BOTH_EDGES;
}

static void drag_along(const EdCrop *self, int axis, double from, double to, skerry_box *box)
{
    double end = (double)self->document->layout.dims[axis] - 1, way = round(to - from),
           first = (double)self->before.start[axis],
           last = first + (double)self->before.size[axis] - 1;
    if (!self->grips[0] && !self->grips[1]) {
        first = round(from);
        last = round(to);
    }
    if (self->grips[axis] == BOTH_EDGES)
        way = CLAMP(way, -first, end - last);
    first += self->grips[axis] & FIRST_EDGE ? way : 0;
    last += self->grips[axis] & LAST_EDGE ? way : 0;
    /* An edge may be dragged past the other. */
    box->start[axis] = (size_t)CLAMP(fmin(first, last), 0, end);
    box->size[axis] = (size_t)CLAMP(fmax(first, last), 0, end) - box->start[axis] + 1;
}

static void move(stroke *s, const double point[3])
{
    EdCrop *self = s->toolbox->crop;
    if (!s->is_begun) {
        self->before = self->box;
        crop_find_grips(self, point, self->grips);
    }
    /* A click draws nothing. */
    s->has_moved |= self->grips[0] || self->grips[1] ||
                    hypot(point[0] - s->first[0], point[1] - s->first[1]) > self->reach / 2;
    if (!s->has_moved)
        return;
    skerry_box box = {0};
    for (int axis = 0; axis < 2; axis++)
        drag_along(self, axis, document_index_at(s->document, s->first, axis),
                   document_index_at(s->document, point, axis), &box);
    crop_set_box(self, box);
}

static bool suits(const tool *self, const EdDocument *d)
{
    (void)self;
    return !d->is_volume && !d->info.settings.planet;
}

const tool_interface cropper = {.suits = suits, .move = move};

static void follow(EdCrop *self, const skerry_region *region)
{
    if (!region)
        crop_reset(self);
}

static void constructed(GObject *object)
{
    G_OBJECT_CLASS(ed_crop_parent_class)->constructed(object);
    LISTEN(ED_CROP(object)->document, "changed", follow, object);
}

static void ed_crop_class_init(EdCropClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdCrop, document, ED_TYPE_DOCUMENT);
    ADD_SIGNAL(class, "changed", 0);
}

static void ed_crop_init(EdCrop *self)
{
    (void)self;
}
