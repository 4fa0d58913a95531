#include "views/river_ink.h"

#include <math.h>

/* In the window's pixels. Points that are closer are skipped, and a river that is thinner is drawn
 * somewhat wider than it is. */
static const double CLOSEST = 2.5, THIN = 1.8;

typedef struct bank_point {
    double x, y;
} bank_point;

typedef struct inker {
    cairo_t *pen;
    const ink_sight *sight;
    GArray *left, *right; /* Of bank_point: the stretch that is in hand. */
} inker;

/* From the middle of one step to that of the next, with the point between them as the handle. */
static void follow_bank(cairo_t *pen, const bank_point *points, guint count, ptrdiff_t way)
{
    cairo_line_to(pen, points->x, points->y);
    for (const bank_point *p = points + way; count > 2; count--, p += way)
        cairo_curve_to(pen, (p[-way].x + 5 * p->x) / 6, (p[-way].y + 5 * p->y) / 6,
                       (p[way].x + 5 * p->x) / 6, (p[way].y + 5 * p->y) / 6, (p[way].x + p->x) / 2,
                       (p[way].y + p->y) / 2);
}

static void fill_stretch(const inker *k)
{
    guint count = k->left->len;
    if (count > 1) {
        const bank_point *left = &g_array_index(k->left, bank_point, 0),
                         *right = &g_array_index(k->right, bank_point, 0);
        follow_bank(k->pen, left, count, 1);
        cairo_line_to(k->pen, left[count - 1].x, left[count - 1].y);
        follow_bank(k->pen, right + count - 1, count, -1);
        cairo_line_to(k->pen, right->x, right->y);
        cairo_fill(k->pen);
    }
    g_array_set_size(k->left, 0);
    g_array_set_size(k->right, 0);
}

static bank_point on_canvas(const ink_sight *s, const skerry_course_point *p, double shift)
{
    return (bank_point){(p->column + shift - s->corner[0]) * s->pixels[0],
                        (p->row - s->corner[1]) * s->pixels[1]};
}

/* A spring starts from nothing, and a mouth reaches on into the water that it meets. */
static void add_banks(const inker *k, bank_point at, bank_point way, double width, double reach)
{
    double length = fmax(hypot(way.x, way.y), 1e-9), thin = THIN * k->sight->pen,
           half = (width < thin ? sqrt(width * thin) : width) / 2 / length;
    at = (bank_point){at.x + reach * way.x / length, at.y + reach * way.y / length};
    bank_point left = {at.x + half * way.y, at.y - half * way.x},
               right = {at.x - half * way.y, at.y + half * way.x};
    g_array_append_val(k->left, left);
    g_array_append_val(k->right, right);
}

static void draw_river(const inker *k, const skerry_course *river, double shift)
{
    const ink_sight *s = k->sight;
    size_t last = river->point_count - 1, skip = (size_t)ceil(CLOSEST * s->pen / s->pixels[1]);
    for (size_t i = 0; i < last + skip; i += skip) {
        const skerry_course_point *p = &river->points[MIN(i, last)];
        bank_point at = on_canvas(s, p, shift),
                   before = on_canvas(s, &river->points[i - MIN(i, skip)], shift),
                   after = on_canvas(s, &river->points[MIN(i + skip, last)], shift);
        double margin = (p->width + 4 * (double)skip) * fmax(s->pixels[0], s->pixels[1]),
               width = p->width * s->pixels[1];
        bool is_spring = i == 0 && p->width < p[1].width;
        if (at.x < -margin || at.x > s->size[0] + margin || at.y < -margin ||
            at.y > s->size[1] + margin)
            fill_stretch(k);
        else
            add_banks(k, at, (bank_point){after.x - before.x, after.y - before.y},
                      is_spring ? 0 : width, i >= last ? width / 2 : 0);
    }
    fill_stretch(k);
}

/* On a planet a river may run on past the seam, and then shows at the other side too. */
static void draw_rivers(cairo_t *pen, const EdScenery *scenery, const ink_sight *sight)
{
    size_t count;
    const skerry_course *rivers = skerry_scenery_get_rivers(scenery->shown.scenery, &count);
    int turns = scenery->document->info.settings.planet;
    g_autoptr(GArray) left = g_array_new(FALSE, FALSE, sizeof(bank_point)),
                      right = g_array_new(FALSE, FALSE, sizeof(bank_point));
    for (const skerry_course *river = rivers; river < rivers + count; river++)
        for (int turn = -turns; turn <= turns; turn++)
            draw_river(&(inker){pen, sight, left, right}, river,
                       turn * (double)scenery->shown.width);
}

static void upload(const EdScenery *scenery, const ink_sight *sight)
{
    int width = (int)sight->size[0], height = (int)sight->size[1];
    cairo_surface_t *sheet = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
    cairo_t *pen = cairo_create(sheet);
    draw_rivers(pen, scenery, sight);
    cairo_destroy(pen);
    cairo_surface_flush(sheet);
    /* Cairo pads its rows to four bytes, as OpenGL expects. */
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, width, height, 0, GL_RED, GL_UNSIGNED_BYTE,
                 cairo_image_surface_get_data(sheet));
    cairo_surface_destroy(sheet);
}

static bool is_same(const ink_sight *one, const ink_sight *other)
{
    bool is = true;
    for (int axis = 0; axis < 2; axis++)
        is &= one->size[axis] == other->size[axis] && one->corner[axis] == other->corner[axis] &&
              one->pixels[axis] == other->pixels[axis];
    return is;
}

void river_ink_use(river_ink *ink, const EdScenery *scenery, const ink_sight *sight)
{
    enum { UNIT = FIRST_SCENERY_UNIT + RIVER_PLANE };
    gl_set_integer("river_ink", UNIT);
    if (!scenery->shown.river_field)
        return;
    gl_bind_texture(&ink->texture, GL_TEXTURE0 + UNIT, GL_NEAREST);
    if (ink->survey != scenery->surveys || !is_same(&ink->sight, sight))
        upload(scenery, sight);
    ink->survey = scenery->surveys;
    ink->sight = *sight;
    glActiveTexture(GL_TEXTURE0);
}

void river_ink_free(river_ink *ink)
{
    if (ink->texture)
        glDeleteTextures(1, &ink->texture);
}
