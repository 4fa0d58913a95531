/* The picture of a slice: its samples, and where the Surface view's meshes pass through it. So what
 * is tinted but has no outline was dropped from the mesh. */
#include "panels/scan_parts.h"

#include <math.h>

enum { MOST_PIXELS = 1024 }; /* A side. A larger slice shows every few samples. */

static const double LEVEL_TINT = 0.3, LABEL_TINT = 0.6, HIDDEN_GREY = 0.16;

/* Bone is almost white, which would not show on a CT. */
static void make_vivid(const float color[3], double vivid[3])
{
    double most = MAX(MAX(color[0], color[1]), color[2]),
           spread = most - MIN(MIN(color[0], color[1]), color[2]),
           gain = spread > 0 ? fmax(0.55 * most / spread, 1) : 1;
    for (int channel = 0; channel < 3; channel++)
        vivid[channel] = most - gain * (most - color[channel]);
}

typedef struct painter {
    const EdSliceArea *area;
    const EdScan *scan;
    skerry_grid *grid;
    double tints[SKERRY_MAX_SCAN_LEVELS][3];
} painter;

static void paint_value(const painter *p, const size_t index[3], double color[3])
{
    const skerry_scan *s = &p->scan->settings;
    double value = NAN;
    skerry_grid_point(p->grid, index, &value, NULL);
    double grey = fmin(fmax((value - p->area->black) / (p->area->white - p->area->black), 0), 1);
    int innermost = -1;
    for (int i = 0; i < (int)s->level_count; i++)
        if (value > s->levels[i] && (innermost < 0 || s->levels[i] > s->levels[innermost]))
            innermost = i;
    for (int channel = 0; channel < 3; channel++)
        color[channel] =
            innermost < 0 ? grey : grey + LEVEL_TINT * (p->tints[innermost][channel] - 1) * grey;
}

static void paint_label(const painter *p, const size_t index[3], double color[3])
{
    const scan_survey *s = p->scan->survey;
    for (size_t layer = 0; s->label_count && layer <= s->labels[s->label_count - 1].layer;
         layer++) {
        double value = 0;
        skerry_grid_point_in_layer(p->grid, layer, index, &value, NULL);
        int found = scan_survey_find_label(s, layer, value);
        for (int channel = 0; found >= 0 && channel < 3; channel++)
            color[channel] = fmax(color[channel], p->scan->is_shown[found]
                                                      ? LABEL_TINT * s->labels[found].color[channel]
                                                      : HIDDEN_GREY);
    }
}

static cairo_surface_t *paint_samples(const EdSliceArea *area, int width, int height)
{
    const slicing *s = &area->slicing;
    painter p = {area, area->scan, .grid = skerry_world_get_grid(area->scan->document->world)};
    skerry_mesh_material looks[SKERRY_MAX_SCAN_LEVELS];
    scan_color_levels(p.scan, looks);
    for (size_t i = 0; i < p.scan->settings.level_count; i++)
        make_vivid(looks[i].color, p.tints[i]);
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    guint32 *pixel = (void *)cairo_image_surface_get_data(picture);
    for (size_t y = 0; pixel && y < (size_t)height; y++) {
        for (size_t x = 0; x < (size_t)width; x++, pixel++) {
            size_t index[3];
            double color[3] = {0};
            slicing_find_sample(s,
                                (size_t[]){x * s->counts[ACROSS] / (size_t)width,
                                           y * s->counts[DOWN] / (size_t)height, area->slice},
                                index);
            (p.scan->uses_labels ? paint_label : paint_value)(&p, index, color);
            for (int channel = 0; channel < 3; channel++)
                *pixel = *pixel << 8 | (guint32)(255 * color[channel] + 0.5);
        }
    }
    cairo_surface_mark_dirty(picture);
    return picture;
}

static void draw_samples(cairo_t *cr, const EdSliceArea *area, const double scale[2])
{
    const size_t *counts = area->slicing.counts;
    int width = (int)MIN(counts[ACROSS], MOST_PIXELS), height = (int)MIN(counts[DOWN], MOST_PIXELS);
    cairo_surface_t *picture = paint_samples(area, width, height);
    cairo_save(cr);
    cairo_scale(cr, scale[ACROSS] * (double)counts[ACROSS] / width,
                scale[DOWN] * (double)counts[DOWN] / height);
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cr),
                             area->scan->uses_labels ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
    cairo_rectangle(cr, 0, 0, width, height);
    cairo_fill(cr);
    cairo_restore(cr);
    cairo_surface_destroy(picture);
}

static void draw_outline(cairo_t *cr, const EdSliceArea *area, const skerry_mesh *mesh,
                         size_t object, const double scale[2])
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(slice_line));
    slicing_cut(&area->slicing, area->slice, mesh, object, lines);
    for (guint i = 0; i < lines->len; i++) {
        const slice_line *line = &g_array_index(lines, slice_line, i);
        cairo_move_to(cr, scale[ACROSS] * line->from[ACROSS], scale[DOWN] * line->from[DOWN]);
        cairo_line_to(cr, scale[ACROSS] * line->to[ACROSS], scale[DOWN] * line->to[DOWN]);
    }
    const float *own = skerry_mesh_get_object(mesh, object)->materials->color;
    double color[] = {own[0], own[1], own[2]};
    if (!area->scan->uses_labels)
        make_vivid(own, color);
    cairo_set_source_rgb(cr, color[0], color[1], color[2]);
    cairo_stroke(cr);
}

void draw_slice(cairo_t *cr, const EdSliceArea *area, const double scale[2])
{
    const GPtrArray *meshes = area->scan->surfaces;
    draw_samples(cr, area, scale);
    cairo_set_line_width(cr, 1.3);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_SQUARE);
    for (guint i = 0; i < meshes->len; i++)
        for (size_t object = 0; object < skerry_mesh_object_count(meshes->pdata[i]); object++)
            draw_outline(cr, area, meshes->pdata[i], object, scale);
}
