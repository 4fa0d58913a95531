#include "panels/volume.h"

#include "widgets.h"

#include <math.h>

enum { BINS = 96, MOST_PROBES = 1 << 20 };

static const char *const ROW_IDS[] = {"level_row_2", "level_row_3", "level_row_4"};
static const char *const LEVEL_IDS[] = {"level_2", "level_3", "level_4"};

typedef struct histogram {
    double counts[BINS];
} histogram;

struct volume_panel {
    histogram histogram;
    size_t added;
};

size_t volume_levels(const editor *e, double levels[MOST_LEVELS])
{
    size_t count = 1;
    levels[0] = e->document->info.settings.level;
    for (size_t i = 0; i < MIN(e->volume->added, MOST_LEVELS - 1); i++) {
        size_t twin = 0;
        levels[count] = value_of(e, LEVEL_IDS[i]);
        while (levels[twin] != levels[count])
            twin++;
        count += twin == count && levels[count] < e->document->info.highest;
    }
    return count;
}

/* A million samples, spread by an odd stride, show the shape as well as all would. */
static skerry_status count_values(task *t)
{
    skerry_grid *grid = skerry_world_get_grid(t->world);
    skerry_world_info info = skerry_world_get_info(t->world);
    skerry_layout layout = skerry_grid_get_layout(grid);
    const size_t *dims = layout.dims;
    size_t count = dims[0] * dims[1] * dims[2];
    for (size_t i = 0; i < count; i += count / MOST_PROBES | 1) {
        double value = NAN;
        skerry_grid_point(grid,
                          (size_t[]){i % dims[0], i / dims[0] % dims[1], i / dims[0] / dims[1]},
                          &value, NULL);
        double share = (value - info.lowest) / (info.highest - info.lowest);
        if (share >= 0 && share <= 1)
            ((histogram *)t->data)->counts[MIN((int)(share * BINS), BINS - 1)]++;
    }
    return SKERRY_OK;
}

static void take_histogram(task *t)
{
    editor *e = t->list->owner;
    e->volume->histogram = *(histogram *)t->data;
    gtk_widget_queue_draw(widget(e, "histogram"));
}

/* The bars are logarithms, since most of a scan is air. Those that are solid are stronger. */
static void draw_histogram(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *user)
{
    const editor *e = user;
    const skerry_world_info *info = &e->document->info;
    const double *counts = e->volume->histogram.counts;
    double most = 1, levels[MOST_LEVELS], range = info->highest - info->lowest;
    GdkRGBA ink;
    gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(area)), &ink);
    for (int bin = 0; bin < BINS; bin++)
        most = fmax(most, counts[bin]);
    for (int bin = 0; bin < BINS; bin++) {
        bool is_solid = info->lowest + (bin + 0.5) / BINS * range > info->settings.level;
        cairo_set_source_rgba(cr, ink.red, ink.green, ink.blue, is_solid ? 0.55 : 0.2);
        double left = round((double)bin * width / BINS);
        cairo_rectangle(cr, left, height, round((bin + 1.0) * width / BINS) - left,
                        -height * log1p(counts[bin]) / log1p(most));
        cairo_fill(cr);
    }
    cairo_set_source_rgb(cr, 0.21, 0.52, 0.89);
    for (size_t i = 0, count = volume_levels(e, levels); range > 0 && i < count; i++)
        cairo_rectangle(cr, (levels[i] - info->lowest) / range * width - 1, 0, 2, height);
    cairo_fill(cr);
}

static void show_levels(editor *e)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ROW_IDS); i++)
        show_if(e, ROW_IDS[i], i < e->volume->added);
    gtk_widget_set_sensitive(widget(e, "add_level"), e->volume->added < G_N_ELEMENTS(ROW_IDS));
    gtk_widget_set_sensitive(widget(e, "remove_level"), e->volume->added > 0);
    gtk_widget_queue_draw(widget(e, "histogram"));
    if (!e->is_syncing)
        meshing_changed(e);
}

static void add_level(editor *e)
{
    const skerry_world_info *info = &e->document->info;
    size_t added = e->volume->added++;
    double last = added ? value_of(e, LEVEL_IDS[added - 1]) : info->settings.level;
    set_range(e, LEVEL_IDS[added], info->lowest, info->highest, last + (info->highest - last) / 4);
    show_levels(e);
}

static void remove_level(editor *e)
{
    e->volume->added--;
    show_levels(e);
}

static void follow(editor *e, const skerry_region *region)
{
    static const task_kind COUNTING = {TASK_READS, .work = count_values, .done = take_histogram,
                                       .free_data = g_free};
    bool has_levels = e->document->is_volume && !e->document->is_voxels;
    show_if(e, "levels_group", has_levels);
    show_if(e, "clip_group", e->document->is_volume);
    if (!region) {
        *e->volume = (struct volume_panel){0};
        choose(e, "clip_axis", 0);
    }
    if (!region && has_levels)
        editor_start(e, &COUNTING, g_new0(histogram, 1));
    if (!region || region->settings)
        show_levels(e);
}

static void create(editor *e)
{
    e->volume = g_new0(struct volume_panel, 1);
    gtk_drawing_area_set_draw_func(widget(e, "histogram"), draw_histogram, e, NULL);
    on(e, "add_level", "clicked", add_level);
    on(e, "remove_level", "clicked", remove_level);
    for (size_t i = 0; i < G_N_ELEMENTS(LEVEL_IDS); i++)
        on(e, LEVEL_IDS[i], "value-changed", show_levels);
}

static void free_panel(editor *e)
{
    g_clear_pointer(&e->volume, g_free);
}

const editor_part volume_part = {create, follow, free_panel};
