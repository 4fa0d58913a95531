#include "document/scan_survey.h"

#include <math.h>

enum { MOST_PROBES = 1 << 20 };

/* In Hounsfield units. */
static const double UNDER_AIR = -1100, OVER_BONE = 1900, GREY_REACH = 1000;

/* So many of the samples may be white in a slice. */
static const double BRIGHTEST_SHARE = 0.002;

/* Each bin of whole numbers holds equally many of them, or the bars would be a comb. */
static void choose_bins(scan_survey *s, const skerry_world_info *info, bool are_whole)
{
    s->low = fmax(info->lowest, s->water + UNDER_AIR);
    s->high = fmin(info->highest, s->water + OVER_BONE);
    s->bins = MOST_BINS;
    if (are_whole) {
        double values = s->high - s->low + 1, each = ceil(values / MOST_BINS);
        s->bins = (size_t)CLAMP(ceil(values / each), 1, MOST_BINS);
        s->low -= 0.5;
        s->high = s->low + each * (double)s->bins;
    }
}

/* A million samples, spread by an odd stride, show the shape as well as all would. */
static void count_values(scan_survey *s, skerry_grid *grid, const size_t dims[3])
{
    size_t count = dims[0] * dims[1] * dims[2];
    for (size_t i = 0; i < count; i += count / MOST_PROBES | 1) {
        double value = NAN;
        skerry_grid_point(grid,
                          (size_t[]){i % dims[0], i / dims[0] % dims[1], i / dims[0] / dims[1]},
                          &value, NULL);
        double share = (value - s->low) / (s->high - s->low);
        if (share >= 0 && share <= 1)
            s->counts[MIN((size_t)(share * (double)s->bins), s->bins - 1)]++;
    }
}

static void choose_greys(scan_survey *s)
{
    double all = 0, brighter = 0;
    size_t end = s->bins;
    for (size_t bin = 0; bin < s->bins; bin++)
        all += s->counts[bin];
    while (end > 2 && (brighter += s->counts[end - 1]) < BRIGHTEST_SHARE * all)
        end--;
    bool is_ct = !isnan(s->water);
    s->black = is_ct ? s->water - GREY_REACH : s->low;
    s->white =
        is_ct ? s->water + GREY_REACH : s->low + (s->high - s->low) * (double)end / (double)s->bins;
}

skerry_status scan_survey_take(task *t)
{
    scan_survey *s = t->data;
    skerry_grid *grid = skerry_world_get_grid(t->world);
    skerry_world_info info = skerry_world_get_info(t->world);
    skerry_layout layout = skerry_grid_get_layout(grid);
    skerry_status status = skerry_grid_find_ct_water(grid, &t->job, &s->water, &t->error);
    if (status != SKERRY_OK)
        return status;
    choose_bins(s, &info, layout.type != SKERRY_F32 && layout.type != SKERRY_F64);
    count_values(s, grid, layout.dims);
    choose_greys(s);
    return skerry_grid_list_labels(grid, &t->job, &s->labels, &s->label_count, &t->error);
}

void scan_survey_free(void *survey)
{
    skerry_labels_free(((scan_survey *)survey)->labels);
    g_free(survey);
}

int scan_survey_find_label(const scan_survey *survey, size_t layer, double value)
{
    for (size_t low = 0, high = survey->label_count; low < high;) {
        size_t middle = (low + high) / 2;
        const skerry_segment *label = &survey->labels[middle];
        if (label->layer == layer && (double)label->label == value)
            return (int)middle;
        if (label->layer < layer || (label->layer == layer && (double)label->label < value))
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}
