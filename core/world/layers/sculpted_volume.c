/* A volume with its sculpting, as a field of floats. A distance becomes a value: the isovalue on
 * its surface, and the volume's least or greatest at the end of the band. So a hole is there at any
 * isovalue, and has its true size at the world's own. Labels cannot be mixed, so there a hole is
 * the background, and nothing is added. */
#include "support/numbers/samples.h"
#include "world/layers/layers.h"
#include "world/scan.h"

/* The values keep a slope even if the isovalue is at an end of the range, or the range is empty. */
static const double LEAST_SHARE_OF_RANGE = 1e-3, LEAST_SPAN = 1e-30;

typedef struct sculpted_volume {
    sk_field base;
    const sk_field *volume;
    const sk_sculpt *sculpt;
    double isovalue, span_inside, span_outside;
    bool has_labels;
} sculpted_volume;

static double value_of(const sculpted_volume *v, float distance)
{
    return v->isovalue +
           (double)distance / SK_FAR * (distance > 0 ? v->span_inside : v->span_outside);
}

static void read_row(const sculpted_volume *v, size_t left, size_t y, size_t z, size_t count,
                     float *out)
{
    const sk_field *volume = v->volume;
    for (size_t x = left; x < left + count; x++) {
        double value = sk_sample_at(volume->layout.type, volume->samples,
                                    (ptrdiff_t)sk_layout_offset(&volume->layout, x, y, z));
        sk_sculpt_sample sculpted = sk_stack_sample(sk_stack_at(v->sculpt, x, y), x, y, (int)z);
        if (v->has_labels) {
            *out++ = sculpted.keep > 0 ? (float)sk_clamp(value, -FLT_MAX, FLT_MAX) : 0;
            continue;
        }
        if (sculpted.keep < SK_FAR && value > value_of(v, sculpted.keep))
            value = value_of(v, sculpted.keep);
        if (sculpted.add > -SK_FAR)
            value = fmax(value, value_of(v, sculpted.add));
        *out++ = (float)(isnan(value) ? value : sk_clamp(value, -FLT_MAX, FLT_MAX));
    }
}

static skerry_status read_sculpted(sk_field *field, const skerry_box *box, void *samples,
                                   const skerry_job *job, skerry_error *error)
{
    (void)job;
    (void)error;
    for (size_t row = 0; row < box->size[1] * box->size[2]; row++)
        read_row((sculpted_volume *)field, box->start[0], box->start[1] + row % box->size[1],
                 box->start[2] + row / box->size[1], box->size[0],
                 (float *)samples + row * box->size[0]);
    return SKERRY_OK;
}

static void close_sculpted(sk_field *field)
{
    (void)field;
}

/* The field computes its samples as they are read, so only its scale has to follow. */
static void follow_sources(skerry_world *world, const sk_pieces *altered)
{
    (void)altered;
    sk_field **field = sk_layer_state(world, SK_LAYER_SCULPTED_VOLUME);
    sk_volume *volume = sk_layer_state(world, SK_LAYER_VOLUME);
    sculpted_volume *v = (sculpted_volume *)*field;
    double least = LEAST_SHARE_OF_RANGE * (volume->range.max - volume->range.min) + LEAST_SPAN;
    v->isovalue = sk_world_settings(world).level;
    v->has_labels = sk_world_has_labels(world);
    v->span_inside = fmax(volume->range.max - v->isovalue, least);
    v->span_outside = fmax(v->isovalue - volume->range.min, least);
    /* With no bricks the grid lends the volume itself, which keeps its type and is in memory. */
    world->grid.contents = v->sculpt->count ? field : &volume->field;
}

static skerry_status make_field(skerry_world *world, const skerry_job *job, skerry_error *error)
{
    (void)job;
    static const sk_field_ops OPS = {read_sculpted, close_sculpted};
    const sk_field *volume = sk_world_samples(world);
    sculpted_volume *made = sk_field_allocate(sizeof *made, &OPS, volume->name, &volume->layout);
    if (!made)
        return sk_fail_memory(error, volume->name);
    made->base.layout.type = SKERRY_F32;
    made->base.space = volume->space;
    made->volume = volume;
    made->sculpt = sk_world_sculpting(world);
    *(sk_field **)sk_layer_state(world, SK_LAYER_SCULPTED_VOLUME) = &made->base;
    return SKERRY_OK;
}

const sk_layer sk_sculpted_volume_layer = {"sculpted volume",
                                           sizeof(sk_field *),
                                           SK_LAYER_BIT(SK_LAYER_VOLUME),
                                           .close = sk_close_field,
                                           .build = make_field,
                                           .sources = SK_LAYER_BIT(SK_LAYER_SCULPTING) |
                                                      SK_LAYER_BIT(SK_LAYER_SETTINGS) |
                                                      SK_LAYER_BIT(SK_LAYER_SCAN),
                                           .rebuild = follow_sources};
