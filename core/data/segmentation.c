#include "data/segmentation.h"

#include "support/numbers/samples.h"
#include "support/text.h"

#include <math.h>

enum { MOST_CACHED_BYTES = 1 << 30 };

/* The first label that is not 0 among some of the layers. */
typedef struct layer_field {
    sk_field base;
    sk_segmentation *whole;
    size_t first, last;
} layer_field;

SK_INLINE void pick_row(skerry_sample_type type, const layer_field *field, const char *from,
                        size_t width, char *to)
{
    size_t size = field->whole->window.sample_size, stride = field->whole->layer_count * size;
    for (size_t x = 0; x < width; x++, from += stride) {
        size_t layer = field->first;
        while (layer < field->last && sk_sample_at(type, from, (ptrdiff_t)layer) == 0)
            layer++;
#define COPY(tag, c_type)                                                                          \
    case tag: memcpy(to + x * sizeof(c_type), from + layer * sizeof(c_type), sizeof(c_type)); break;
        switch (type) {
            SK_SAMPLE_TYPES(COPY)
        }
#undef COPY
    }
}

static skerry_status read_layer(sk_field *base, const skerry_box *box, void *samples,
                                const skerry_job *job, skerry_error *error)
{
    const layer_field *field = (layer_field *)base;
    sk_window *window = &field->whole->window;
    skerry_box wide = *box;
    wide.start[0] *= field->whole->layer_count;
    wide.size[0] *= field->whole->layer_count;
    SK_TRY(sk_window_show(window, field->whole->interleaved, &wide, job, error));
    char *to = samples;
    for (size_t z = box->start[2]; z < box->start[2] + box->size[2]; z++) {
        for (size_t y = box->start[1]; y < box->start[1] + box->size[1]; y++) {
            SK_FOR_TYPE(base->layout.type, pick_row, field,
                        sk_window_at(window, wide.start[0], y, z), box->size[0], to);
            to += box->size[0] * window->sample_size;
        }
    }
    return SKERRY_OK;
}

static void close_layer(sk_field *base)
{
    (void)base;
}

static sk_field *make_layer(sk_segmentation *whole, size_t first, size_t last)
{
    static const sk_field_ops OPS = {read_layer, close_layer};
    layer_field *made = sk_field_derive(sizeof *made, &OPS, whole->interleaved);
    if (!made)
        return NULL;
    made->base.layout.dims[0] /= whole->layer_count;
    made->whole = whole;
    made->first = first;
    made->last = last;
    return &made->base;
}

skerry_status sk_split_layers(sk_segmentation *segmentation, size_t count, sk_field **field,
                              skerry_error *error)
{
    assert(count > 1 && (*field)->layout.dims[0] % count == 0);
    segmentation->layers = calloc(count, sizeof(sk_field *));
    if (!segmentation->layers)
        return sk_fail_memory(error, (*field)->name);
    segmentation->layer_count = count;
    segmentation->interleaved = *field;
    *field = make_layer(segmentation, 0, count - 1);
    bool is_made = *field;
    for (size_t i = 0; is_made && i < count; i++)
        is_made = (segmentation->layers[i] = make_layer(segmentation, i, i)) != NULL;
    return is_made ? SKERRY_OK : sk_fail_memory(error, segmentation->interleaved->name);
}

skerry_status sk_cache_layers(sk_segmentation *segmentation, const skerry_job *job,
                              skerry_error *error)
{
    sk_field **all = &segmentation->interleaved;
    if (!*all || !(*all)->costly || sk_layout_bytes(&(*all)->layout) > MOST_CACHED_BYTES)
        return SKERRY_OK;
    return sk_field_load(all, job, error);
}

skerry_status sk_load_layers(sk_segmentation *segmentation, const skerry_job *job,
                             skerry_error *error)
{
    SK_TRY(sk_cache_layers(segmentation, job, error));
    for (size_t i = 0; i < segmentation->layer_count; i++)
        SK_TRY(sk_field_load(&segmentation->layers[i], job, error));
    return SKERRY_OK;
}

sk_segmentation *sk_segmentation_create(size_t layer_count)
{
    sk_segmentation *made = calloc(1, sizeof *made);
    if (made && layer_count && !(made->layers = calloc(layer_count, sizeof(sk_field *)))) {
        free(made);
        return NULL;
    }
    if (made)
        made->layer_count = layer_count;
    return made;
}

bool sk_add_segment(sk_segmentation *segmentation, skerry_segment segment)
{
    if (!sk_array_reserve(&segmentation->segments, 1) ||
        !(segment.name = sk_span_copy(sk_span_of(segment.name))))
        return false;
    segmentation->segments.items[segmentation->segments.count++] = segment;
    return true;
}

skerry_status sk_segmentation_copy(sk_segmentation *source, const skerry_job *job,
                                   sk_segmentation **copy, skerry_error *error)
{
    bool has_memory = (*copy = sk_segmentation_create(source->layer_count)) != NULL;
    for (size_t i = 0; has_memory && i < source->segments.count; i++)
        has_memory = sk_add_segment(*copy, source->segments.items[i]);
    if (!has_memory)
        return sk_fail_memory(error, NULL);
    SK_TRY(sk_cache_layers(source, job, error));
    for (size_t i = 0; i < source->layer_count; i++)
        SK_TRY(sk_field_copy(source->layers[i], job, &(*copy)->layers[i], error));
    return SKERRY_OK;
}

/* Hues a golden angle apart, so that any few in a row are far from each other. Three shades take
 * turns, for the hues that come close in the end. A label keeps its colour whatever others there
 * are, so that regions and files agree. */
void sk_color_label(int64_t label, size_t layer, float color[3])
{
    static const struct {
        double saturation, value;
    } SHADES[] = {{0.58, 0.88}, {0.62, 0.72}, {0.42, 0.93}};
    const double first_hue = 0.02, turns_per_layer = sqrt(2);
    uint64_t rank = (uint64_t)label - 1;
    double hue =
        first_hue - (double)(rank * SK_GOLDEN_RATIO) * 0x1p-64 + (double)layer * turns_per_layer;
    double saturation = SHADES[rank % SK_COUNT(SHADES)].saturation,
           value = SHADES[rank % SK_COUNT(SHADES)].value;
    for (int channel = 0; channel < 3; channel++) {
        /* A channel is full within a sixth of a turn of its own hue, and least beyond a third. */
        double turns = fabs(remainder(hue - channel / 3.0, 1));
        color[channel] = (float)(value * (1 - saturation * sk_clamp(6 * turns - 1, 0, 1)));
    }
}

void sk_segmentation_free(sk_segmentation *segmentation)
{
    if (!segmentation)
        return;
    for (size_t i = 0; i < segmentation->segments.count; i++)
        free((char *)segmentation->segments.items[i].name);
    for (size_t i = 0; i < segmentation->layer_count; i++)
        sk_field_free(segmentation->layers[i]);
    sk_field_free(segmentation->interleaved);
    sk_window_close(&segmentation->window);
    free(segmentation->segments.items);
    free(segmentation->layers);
    free(segmentation);
}
