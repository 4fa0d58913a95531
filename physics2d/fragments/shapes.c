/* A fragment's fixtures: exact rectangles or, ever rougher until they are few enough, polygons. */
#include "fragments/fragment.h"
#include "shapes/shaper.h"

/* Past this tolerance the corners that must stay keep the count up, so the bitmap shrinks instead.
 */
enum { MOST_TOLERANCE = 4, FIRST_SHRINKING = 3 };

typedef struct builder {
    const skerry_fragment *fragment;
    size_t budget;
    double meters_per_pixel;
    sk_b2_shapes *shapes;
    sk_shaper shaper;
    skerry_error *error;
} builder;

static bool is_over_budget(const builder *b)
{
    return b->shapes->count > b->budget;
}

static sk_vec3 in_meters(const builder *b, double x, double y)
{
    return sk_scale(sk_sub((sk_vec3){x, y, 0}, b->fragment->centre), b->meters_per_pixel);
}

static bool is_all_set(const bool *flags, int count)
{
    return !memchr(flags, false, (size_t)count);
}

/* Takes the rectangle whose top left pixel is `first` out of those that are left. */
static sk_pixel_box take_rectangle(const skerry_pixels *pixels, bool *left, size_t first)
{
    int width = pixels->state.width;
    sk_pixel_box box = {(int)(first % (size_t)width), (int)(first / (size_t)width), 0, 0};
    while (box.x + box.width < width && left[first + (size_t)box.width])
        box.width++;
    for (bool *row = left + first; box.y + box.height < pixels->state.height; box.height++) {
        if (!is_all_set(row + (ptrdiff_t)box.height * width, box.width))
            break;
        memset(row + (ptrdiff_t)box.height * width, false, (size_t)box.width);
    }
    return box;
}

/* Stops at one more than the budget. */
static skerry_status add_rectangles(builder *b)
{
    const skerry_pixels *pixels = b->fragment->pixels;
    size_t count = sk_pixel_index(pixels, 0, pixels->state.height);
    bool *left = malloc(count), has_memory = left;
    for (size_t i = 0; left && i < count; i++)
        left[i] = pixels->materials[i] != SKERRY_AIR;
    for (bool *next = left; has_memory && !is_over_budget(b) &&
                            (next = memchr(next, true, count - (size_t)(next - left)));) {
        sk_pixel_box box = take_rectangle(pixels, left, (size_t)(next - left));
        sk_vec3 low = in_meters(b, box.x, box.y),
                high = in_meters(b, box.x + box.width, box.y + box.height);
        has_memory = sk_array_push(
            b->shapes, sk_box_shape(low.x, low.y, high.x, high.y, b->fragment->friction));
    }
    free(left);
    return has_memory ? SKERRY_OK : sk_fail_memory(b->error, NULL);
}

/* Replaces the shapes. A bitmap that is smaller than the fragment's is stretched over it. */
static skerry_status set_polygons(builder *b, const skerry_pixels *bitmap, double tolerance)
{
    const skerry_pixels_state *whole = &b->fragment->pixels->state;
    double stretch[] = {(double)whole->width / bitmap->state.width,
                        (double)whole->height / bitmap->state.height};
    skerry_shape_options options = skerry_shape_defaults();
    options.tolerance = tolerance;
    sk_chunk chunk;
    SK_TRY(sk_shape_chunk(&b->shaper, bitmap, 0, &options, &chunk, b->error));
    b->shapes->count = 0;
    bool has_memory = true;
    for (size_t i = 0; has_memory && !is_over_budget(b) && i < chunk.shape_count; i++) {
        const skerry_shape *piece = &chunk.shapes[i];
        sk_b2_shape polygon = {.point_count = (int)piece->point_count,
                               .friction = (float)b->fragment->friction};
        for (size_t k = 0; k < piece->point_count; k++) {
            sk_vec3 point = in_meters(b, piece->points[2 * k] * stretch[0],
                                      piece->points[2 * k + 1] * stretch[1]);
            polygon.points[k][0] = (float)point.x;
            polygon.points[k][1] = (float)point.y;
        }
        has_memory = sk_array_push(b->shapes, polygon);
    }
    free(chunk.shapes);
    return has_memory ? SKERRY_OK : sk_fail_memory(b->error, NULL);
}

static bool has_solid(const skerry_pixels *pixels, int left, int top, int right, int bottom)
{
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x += 64)
            if (sk_solid_bits(pixels, x, y) & sk_low_bits((size_t)(right - x)))
                return true;
    return false;
}

/* A pixel of the small bitmap is solid if any that it stands for is, so that nothing thin is lost.
 */
static skerry_status set_shrunken_polygons(builder *b, int factor)
{
    const skerry_pixels *pixels = b->fragment->pixels;
    int width = pixels->state.width, height = pixels->state.height;
    sk_pixel_box all = {0, 0, (width + factor - 1) / factor, (height + factor - 1) / factor};
    skerry_pixels *small;
    SK_TRY(skerry_pixels_create(all.width, all.height, 0, NULL, NULL, 0, &small, b->error));
    FOR_EACH_PLACE (x, y, all)
        if (has_solid(pixels, x * width / all.width, y * height / all.height,
                      (x + 1) * width / all.width, (y + 1) * height / all.height))
            sk_pixels_put(small, x, y, SKERRY_ROCK);
    skerry_status status = set_polygons(b, small, 1);
    skerry_pixels_free(small);
    return status;
}

/* It ends at the latest when the bitmap has shrunk to one pixel. */
static skerry_status coarsen(builder *b, double *slack)
{
    for (int tolerance = 1; is_over_budget(b) && tolerance <= MOST_TOLERANCE; tolerance *= 2) {
        b->shaper.smallest_hole = 16.0 * tolerance * tolerance;
        *slack = tolerance + 0.5;
        SK_TRY(set_polygons(b, b->fragment->pixels, tolerance));
    }
    b->shaper.smallest_hole = 16;
    for (int factor = FIRST_SHRINKING; is_over_budget(b); factor += factor / 2) {
        *slack = 1.5 * factor;
        SK_TRY(set_shrunken_polygons(b, factor));
    }
    return SKERRY_OK;
}

skerry_status sk_shape_fragment(const skerry_fragment *fragment,
                                const skerry_fragment_options *options, double pixels_per_meter,
                                sk_b2_shapes *shapes, double *slack, skerry_error *error)
{
    builder b = {fragment, options->max_fixtures, 1 / pixels_per_meter, shapes, .error = error};
    bool as_polygons = options->shape == SKERRY_FRAGMENT_POLYGONS;
    *slack = as_polygons ? 1.5 : 0;
    skerry_status status = as_polygons ? set_polygons(&b, fragment->pixels, 1) : add_rectangles(&b);
    if (status == SKERRY_OK && is_over_budget(&b))
        status = options->coarsen
                     ? coarsen(&b, slack)
                     : sk_fail_limit(error, NULL,
                                     "the fragment needs more fixtures than its budget of %zu",
                                     b.budget);
    sk_shaper_free(&b.shaper);
    return status;
}
