/* The public calls that ask what a volume's samples stand for. */
#include "data/field/census.h"
#include "data/field/ct.h"
#include "data/field/sampling.h"
#include "world/grid.h"

#include <math.h>
#include <skerry/scan.h>

typedef SK_ARRAY(skerry_segment) label_list;

skerry_status skerry_grid_find_ct_water(skerry_grid *grid, const skerry_job *job, double *water,
                                        skerry_error *error)
{
    skerry_job resolved = sk_job_resolve(job);
    *water = NAN;
    return grid->kind == SKERRY_GRID_VOLUME
               ? sk_field_ct_water(sk_grid_field(grid), &resolved, water, error)
               : SKERRY_OK;
}

static size_t count_layers(const skerry_grid *grid)
{
    return sk_max(sk_grid_layer_count(grid), 1);
}

static sk_field *layer_of(const skerry_grid *grid, size_t layer)
{
    return sk_grid_layer_count(grid) ? grid->segmentation->layers[layer] : sk_grid_field(grid);
}

skerry_status skerry_grid_point_in_layer(skerry_grid *grid, size_t layer, const size_t index[3],
                                         double *value, skerry_error *error)
{
    if (layer >= count_layers(grid))
        return sk_fail_argument(error, "the grid has no layer %zu", layer);
    return sk_grid_layer_count(grid) ? sk_field_point(layer_of(grid, layer), index, value, error)
                                     : skerry_grid_point(grid, index, value, error);
}

static skerry_segment describe(const skerry_grid *grid, size_t layer, int64_t value)
{
    skerry_segment label = {"", value, layer, .has_color = true};
    sk_color_label(value, layer, label.color);
    size_t count;
    const skerry_segment *segments = skerry_grid_get_segments(grid, &count);
    for (size_t i = 0; i < count; i++) {
        if (segments[i].layer != layer || segments[i].label != value)
            continue;
        label.name = segments[i].name;
        if (segments[i].has_color)
            memcpy(label.color, segments[i].color, sizeof label.color);
        break;
    }
    return label;
}

static skerry_status list_layer(const skerry_grid *grid, size_t layer, const skerry_job *job,
                                label_list *list, skerry_error *error)
{
    sk_census census = {0};
    skerry_status status = sk_take_census(layer_of(grid, layer), job, &census, error);
    const sk_table *values = &census.values;
    for (size_t i = 0; status == SKERRY_OK && sk_census_finds_labels(&census) && i < values->size;
         i++)
        if (values->slots[i].value != SK_ABSENT && values->slots[i].key &&
            !sk_array_push(list, describe(grid, layer, (int64_t)values->slots[i].key)))
            status = sk_fail_memory(error, sk_grid_field(grid)->name);
    sk_census_free(&census);
    return status;
}

static int compare_labels(const void *one, const void *other)
{
    const skerry_segment *a = one, *b = other;
    if (a->layer != b->layer)
        return a->layer > b->layer ? 1 : -1;
    return (a->label > b->label) - (a->label < b->label);
}

skerry_status skerry_grid_list_labels(skerry_grid *grid, const skerry_job *job,
                                      skerry_segment **labels, size_t *count, skerry_error *error)
{
    skerry_job resolved = sk_job_resolve(job);
    label_list list = {0};
    *labels = NULL;
    *count = 0;
    if (sk_grid_layer_count(grid))
        SK_TRY(sk_cache_layers(grid->segmentation, &resolved, error));
    for (size_t layer = 0; grid->kind == SKERRY_GRID_VOLUME && layer < count_layers(grid);
         layer++) {
        skerry_status status = list_layer(grid, layer, &resolved, &list, error);
        if (status != SKERRY_OK) {
            free(list.items);
            return status;
        }
    }
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, compare_labels);
    *labels = list.items;
    *count = list.count;
    return SKERRY_OK;
}

void skerry_labels_free(skerry_segment *labels)
{
    free(labels);
}
