#include "views/map.h"

#include "panels/tools.h"
#include "views/sketch.h"
#include "widgets.h"

#include <cglm/cglm.h>

/* In pixels to a row. Below the second, triangles would be a grey smear. */
static const double CLOSEST = 200, LEAST_FOR_TRIANGLES = 7;

struct map_view {
    double middle[2]; /* A column, and a row from the south. */
    double zoom;      /* Pixels to a row. */
    bool is_moved;    /* Until it is, it fits the canvas at any size. */
    gl_mesh triangles;
    skerry_box meshed; /* The samples that those are of; none if they are stale. */
};

static double pixels_to(const editor *e, int axis)
{
    return e->canvas->map->zoom * document_cell(e->document, axis) / document_cell(e->document, 1);
}

static double zoom_to_fit(const editor *e, double columns, double rows)
{
    return fmin(canvas_width(e) /
                    (columns * document_cell(e->document, 0) / document_cell(e->document, 1)),
                canvas_height(e) / rows);
}

static double whole_zoom(const editor *e)
{
    return 0.96 * zoom_to_fit(e, (double)e->document->layout.dims[0] - 1,
                              (double)e->document->layout.dims[1] - 1);
}

static void keep_in_sight(const editor *e)
{
    struct map_view *m = e->canvas->map;
    for (int axis = 0; axis < 2; axis++) {
        double last = (double)e->document->layout.dims[axis] - 1;
        m->middle[axis] = m->is_moved ? CLAMP(m->middle[axis], 0, last) : last / 2;
    }
    m->zoom = m->is_moved ? m->zoom : whole_zoom(e);
}

static void fit(editor *e)
{
    e->canvas->map->is_moved = false;
}

void map_go_to(editor *e, const double low[2], const double high[2])
{
    struct map_view *m = e->canvas->map;
    m->middle[0] = (low[0] + high[0]) / 2;
    m->middle[1] = (low[1] + high[1]) / 2;
    m->zoom = 0.8 * zoom_to_fit(e, high[0] - low[0] + 12, high[1] - low[1] + 12);
    m->is_moved = true;
    canvas_redraw(e);
}

static void sample_at(const editor *e, double x, double y, double sample[2])
{
    keep_in_sight(e);
    sample[0] = e->canvas->map->middle[0] + (x - canvas_width(e) / 2) / pixels_to(e, 0);
    sample[1] = e->canvas->map->middle[1] - (y - canvas_height(e) / 2) / pixels_to(e, 1);
}

/* A brush may reach onto the map from beside it. */
static bool pick(editor *e, double x, double y, double point[3])
{
    const document *d = e->document;
    double within[2];
    sample_at(e, x, y, point);
    for (int axis = 0; axis < 2; axis++) {
        within[axis] =
            CLAMP(point[axis], 0, (double)d->layout.dims[axis] - 1) * document_cell(d, axis);
        point[axis] *= document_cell(d, axis);
    }
    skerry_grid_height_at(skerry_world_get_grid(d->world), within[0], within[1], &point[2], NULL);
    point[2] = !isnan(point[2])                 ? point[2]
               : d->info.settings.has_sea_level ? d->info.settings.sea_level
                                                : d->info.lowest;
    return e->canvas->pointer.drag == STROKE || (within[0] == point[0] && within[1] == point[1]);
}

static void grab(editor *e, double x, double y)
{
    (void)x;
    (void)y;
    keep_in_sight(e);
}

static void pan(editor *e, double dx, double dy)
{
    struct map_view *m = e->canvas->map;
    m->middle[0] -= dx / pixels_to(e, 0);
    m->middle[1] += dy / pixels_to(e, 1);
    m->is_moved = true;
}

static void zoom(editor *e, double x, double y, double factor)
{
    struct map_view *m = e->canvas->map;
    pan(e, canvas_width(e) / 2 - x, canvas_height(e) / 2 - y);
    m->zoom = fmax(fmin(m->zoom * factor, fmax(CLOSEST, whole_zoom(e))), whole_zoom(e) / 4);
    pan(e, x - canvas_width(e) / 2, y - canvas_height(e) / 2);
}

static skerry_box samples_in_sight(const editor *e)
{
    const size_t *dims = e->document->layout.dims;
    double low[2], high[2];
    skerry_box box = {{0}, {0, 0, 1}};
    sample_at(e, 0, canvas_height(e), low);
    sample_at(e, canvas_width(e), 0, high);
    for (int axis = 0; axis < 2; axis++) {
        box.start[axis] = (size_t)CLAMP(low[axis], 0, (double)dims[axis] - 2);
        box.size[axis] = (size_t)CLAMP(high[axis] + 2, 2, (double)dims[axis]) - box.start[axis];
    }
    box.start[1] = dims[1] - box.start[1] - box.size[1];
    return box;
}

/* The library cuts what is in sight along the shore, as it would the whole. */
static void mesh_triangles(const editor *e, skerry_box box)
{
    const document *d = e->document;
    g_autofree void *heights = g_new(double, box.size[0] * box.size[1]);
    skerry_mesh_options options = skerry_mesh_defaults();
    options.open = options.no_uvs = true;
    options.normals = SKERRY_NO;
    options.only = "rock";
    options.terrain = (skerry_terrain_options){.has_sea_level = d->info.settings.has_sea_level,
                                               .sea_level = d->info.settings.sea_level};
    skerry_grid *grid = NULL;
    skerry_mesh *mesh = NULL;
    skerry_grid_read(skerry_world_get_grid(d->world), &box, heights, NULL);
    if (skerry_grid_wrap_heightmap(heights, box.size[0], box.size[1], d->layout.type, NULL, &grid,
                                   NULL) == SKERRY_OK)
        skerry_mesh_build(grid, &options, &(skerry_job){.threads = 1}, &mesh, NULL, NULL);
    skerry_grid_free(grid);
    gl_mesh_set(&e->canvas->map->triangles, mesh);
    e->canvas->map->meshed = box;
}

static void draw_triangles(editor *e)
{
    struct map_view *m = e->canvas->map;
    skerry_box box = samples_in_sight(e);
    if (memcmp(&box, &m->meshed, sizeof box) != 0)
        mesh_triangles(e, box);
    if (!m->triangles.mesh)
        return;
    mat4 flat = GLM_MAT4_IDENTITY_INIT;
    canvas_use(e, MESH_PROGRAM);
    gl_set_matrix("camera", flat[0]);
    gl_set_vector("centre", m->middle[0] - (double)box.start[0],
                  m->middle[1] - (double)(e->document->layout.dims[1] - box.start[1] - box.size[1]),
                  0, 0);
    gl_set_vector("scale", 2 * pixels_to(e, 0) / canvas_width(e),
                  2 * pixels_to(e, 1) / canvas_height(e), 0, 0);
    gl_set_vector("origin", 0, 0, 0, 0);
    gl_set_vector("clip", 0, 0, 0, 0);
    gl_mesh_draw_edges(&m->triangles, 0);
}

/* 1, 2 or 5 times a power of ten, for some twenty lines. */
static double contour_step(const document *d)
{
    double rough = (d->info.highest - d->info.lowest) / 20, power = pow(10, floor(log10(rough)));
    return rough > 0 ? power * (rough < 1.5 * power ? 1 : rough < 3.5 * power ? 2 : 5) : 0;
}

static void draw_section_line(const editor *e)
{
    const pointer *p = &e->canvas->pointer;
    sketch s = sketch_begin(e, (double[]){0, 0}, 1);
    sketch_line(&s, p->start, (double[]){p->x, p->y}, 4, 0x23232DA0);
    sketch_line(&s, p->start, (double[]){p->x, p->y}, 2, 0xFFFFFFFF);
    sketch_dot(&s, p->start, 0xFFFFFFFF);
    sketch_end(&s);
}

static void draw(editor *e)
{
    const struct map_view *m = e->canvas->map;
    keep_in_sight(e);
    glDisable(GL_DEPTH_TEST);
    canvas_use(e, MAP_PROGRAM);
    gl_set_vector("sight", m->middle[0], m->middle[1], canvas_width(e) / 2 / pixels_to(e, 0),
                  canvas_height(e) / 2 / pixels_to(e, 1));
    gl_set_number("contour_step", is_on(e, "contours") ? contour_step(e->document) : 0);
    glBindVertexArray(e->canvas->no_attributes);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    if (is_on(e, "triangles") && fmin(pixels_to(e, 0), pixels_to(e, 1)) >= LEAST_FOR_TRIANGLES)
        draw_triangles(e);
    if (tools_are_cutting(e))
        draw_section_line(e);
}

void map_follow(editor *e, const skerry_region *region)
{
    struct map_view *m = e->canvas->map;
    m->is_moved &= region != NULL;
    if (!region || region->heights || region->settings)
        m->meshed = (skerry_box){0};
    g_autofree char *step = g_strdup_printf("Every %g", contour_step(e->document));
    adw_action_row_set_subtitle(widget(e, "contours_row"), step);
    show_if(e, "map_options", !e->document->is_volume);
}

void map_create(editor *e)
{
    e->canvas->map = g_new0(struct map_view, 1);
    on(e, "contours", "notify::active", canvas_redraw);
    on(e, "triangles", "notify::active", canvas_redraw);
}

void map_free(editor *e)
{
    gl_mesh_set(&e->canvas->map->triangles, NULL);
    g_free(e->canvas->map);
}

const view map_view = {draw, pick, grab, pan, pan, zoom, fit};
