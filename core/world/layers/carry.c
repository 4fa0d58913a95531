#include "world/layers/carry.h"

#include "terrain/landscape/cover.h"
#include "world/layers/layers.h"

/* Where the new samples along one axis lie among the old. */
typedef struct axis_map {
    size_t start, old_count, count;
    size_t period; /* If not 0, the old ones repeat after so many. */
    double step;
} axis_map;

static axis_map map_axis(size_t start, size_t old_count, size_t count, size_t period)
{
    return (axis_map){start, old_count, count, period,
                      (double)(old_count - 1) / (double)(count - 1)};
}

/* Counted from the part's first sample. */
static double place_of(const axis_map *axis, size_t index)
{
    return fmin((double)index * axis->step, (double)axis->old_count - 1);
}

static size_t old_index(const axis_map *axis, size_t within)
{
    size_t index = axis->start + sk_min(within, axis->old_count - 1);
    return axis->period ? index % axis->period : index;
}

/* The old samples under a tent round a new one. It is as wide as the larger of the two cells. */
typedef struct tent {
    size_t first, last;
    double middle, reach;
} tent;

static tent tent_at(const axis_map *axis, size_t index)
{
    double middle = place_of(axis, index), reach = fmax(axis->step, 1);
    return (tent){(size_t)fmax(floor(middle - reach) + 1, 0),
                  sk_min((size_t)ceil(middle + reach) - 1, axis->old_count - 1), middle, reach};
}

static double weight_under(const tent *t, size_t within)
{
    return 1 - fabs((double)within - t->middle) / t->reach;
}

/* The two strongest materials under the tents. `sums` is zeroed, and is left so. */
static sk_cover_paint blend_paint(const sk_plane *old, const axis_map axes[2], tent across,
                                  tent down, double sums[SKERRY_MAX_MATERIALS])
{
    uint8_t found[SKERRY_MAX_MATERIALS];
    size_t count = 0;
    double total = 0;
    for (size_t y = down.first; y <= down.last; y++) {
        const sk_cover_paint *row =
            (const sk_cover_paint *)old->samples + old_index(&axes[1], y) * old->width;
        for (size_t x = across.first; x <= across.last; x++) {
            const sk_cover_paint *paint = &row[old_index(&axes[0], x)];
            double weight = weight_under(&across, x) * weight_under(&down, y);
            total += weight;
            for (size_t i = 0; i < SK_COUNT(paint->coats); i++) {
                double share = weight * paint->coats[i].weight;
                if (share > 0 && sums[paint->coats[i].material] == 0)
                    found[count++] = paint->coats[i].material;
                sums[paint->coats[i].material] += fmax(share, 0);
            }
        }
    }
    sk_cover_paint blend = {0};
    for (size_t i = 0; i < count; i++) {
        uint8_t weight = (uint8_t)lround(sums[found[i]] / total);
        size_t weaker = blend.coats[1].weight < blend.coats[0].weight;
        if (weight > blend.coats[weaker].weight) {
            blend.coats[weaker].material = found[i];
            blend.coats[weaker].weight = weight;
        }
        sums[found[i]] = 0;
    }
    /* Both may have been rounded up. */
    blend.coats[1].weight =
        (uint8_t)sk_min(blend.coats[1].weight, (size_t)(UINT8_MAX - blend.coats[0].weight));
    return blend;
}

static skerry_status carry_paint(skerry_world *world, const sk_plane *old, const axis_map axes[2],
                                 const skerry_job *job, skerry_error *error)
{
    sk_plane *plane = sk_paint_to_write(world);
    if (!plane)
        return sk_fail_memory(error, sk_world_name(world));
    sk_cover_paint *paint = plane->samples;
    double sums[SKERRY_MAX_MATERIALS] = {0};
    for (size_t y = 0; y < plane->height; y++) {
        SK_TRY(sk_progress(job, "carrying the paint", y, plane->height, error));
        tent down = tent_at(&axes[1], y);
        for (size_t x = 0; x < plane->width; x++)
            *paint++ = blend_paint(old, axes, tent_at(&axes[0], x), down, sums);
    }
    return SKERRY_OK;
}

/* A new column of the sculpting, and the four old ones round it. */
typedef struct column {
    size_t x, y;
    double growth; /* Of the planes' spacing, and of the unit of distances. */
    struct {
        const sk_stack *stack; /* NULL where it has no weight, too. */
        size_t x, y;
        double weight;
    } corners[4];
} column;

static column column_at(const sk_sculpt *old, const axis_map axes[2], size_t x, size_t y)
{
    column made = {x, y, .growth = sqrt(axes[0].step * axes[1].step)};
    double u = place_of(&axes[0], x), v = place_of(&axes[1], y);
    for (size_t i = 0; i < SK_COUNT(made.corners); i++) {
        size_t east = i % 2, north = i / 2;
        made.corners[i].x = old_index(&axes[0], (size_t)u + east);
        made.corners[i].y = old_index(&axes[1], (size_t)v + north);
        made.corners[i].weight = (east ? u - floor(u) : 1 - (u - floor(u))) *
                                 (north ? v - floor(v) : 1 - (v - floor(v)));
        if (made.corners[i].weight > 0)
            made.corners[i].stack = sk_stack_at(old, made.corners[i].x, made.corners[i].y);
    }
    return made;
}

/* A distance at the end of the band stands for any beyond it, and so stays there. */
static int16_t rescale(double distance, double growth)
{
    bool is_far = fabs(distance) > SK_FAR - 1;
    return (int16_t)lround(is_far ? copysign(SK_FAR, distance)
                                  : sk_clamp(distance / growth, -SK_FAR, SK_FAR));
}

/* Returns false when memory runs out. */
static bool carry_sample(sk_sculpt *sculpt, const column *c, int z)
{
    double keep = 0, add = 0, heaviest = 0;
    uint8_t material = SKERRY_AIR;
    for (size_t i = 0; i < SK_COUNT(c->corners); i++) {
        sk_sculpt_sample old =
            sk_stack_blend(c->corners[i].stack, c->corners[i].x, c->corners[i].y, z * c->growth);
        keep += c->corners[i].weight * old.keep;
        add += c->corners[i].weight * old.add;
        if (c->corners[i].weight > heaviest) {
            heaviest = c->corners[i].weight;
            material = old.material;
        }
    }
    int16_t kept = rescale(keep, c->growth), added = rescale(add, c->growth);
    if (kept == SK_FAR && added == -SK_FAR && material == SKERRY_AIR)
        return true;
    sk_brick_slot *slot =
        sk_sculpt_slot(sculpt, c->x >> SK_BRICK_BITS, c->y >> SK_BRICK_BITS, z >> SK_BRICK_BITS);
    if (slot && !slot->brick && (slot->brick = malloc(sizeof *slot->brick))) {
        sk_brick_clear(slot->brick);
        sculpt->count++;
    }
    if (!slot || !slot->brick)
        return false;
    size_t index = sk_brick_index(c->x, c->y, z);
    slot->brick->keep[index] = kept;
    slot->brick->add[index] = added;
    slot->brick->materials[index] = material;
    return true;
}

/* The new samples that lie in the stack's bricks, or within a plane of them. */
static bool carry_stack(sk_sculpt *sculpt, const column *c, const sk_stack *stack)
{
    for (size_t i = 0; i < stack->count; i++) {
        double bottom = stack->items[i].z * (double)SK_BRICK_SIDE;
        int low = (int)fmax(ceil((bottom - 1) / c->growth), -SK_MOST_PLANES),
            high = (int)fmin(floor((bottom + SK_BRICK_SIDE) / c->growth), SK_MOST_PLANES - 1);
        for (int z = low; stack->items[i].brick && z <= high; z++)
            if (!carry_sample(sculpt, c, z))
                return false;
    }
    return true;
}

static bool carry_column(sk_sculpt *sculpt, const column *c)
{
    for (size_t i = 0; i < SK_COUNT(c->corners); i++) {
        bool is_new = c->corners[i].stack;
        for (size_t earlier = 0; earlier < i; earlier++)
            is_new &= c->corners[earlier].stack != c->corners[i].stack;
        if (is_new && !carry_stack(sculpt, c, c->corners[i].stack))
            return false;
    }
    return true;
}

static skerry_status carry_sculpting(skerry_world *world, const sk_sculpt *old,
                                     const axis_map axes[2], const skerry_job *job,
                                     skerry_error *error)
{
    assert(!old->is_round);
    sk_sculpt *sculpt = sk_sculpting_to_write(world);
    sculpt->spacing = old->spacing * column_at(old, axes, 0, 0).growth;
    for (size_t y = 0; y < axes[1].count; y++) {
        SK_TRY(sk_progress(job, "carrying the sculpting", y, axes[1].count, error));
        for (size_t x = 0; x < axes[0].count; x++) {
            column c = column_at(old, axes, x, y);
            if (!carry_column(sculpt, &c))
                return sk_fail_memory(error, sk_world_name(world));
            if (sculpt->count > SK_MOST_BRICKS)
                return sk_fail_limit(
                    error, sk_world_name(world),
                    "its sculpting would take over %d bricks; give `resample` fewer samples",
                    SK_MOST_BRICKS);
        }
    }
    return SKERRY_OK;
}

skerry_status sk_carry_layers(skerry_world *world, const sk_view *taken, size_t old_rows,
                              const skerry_job *job, skerry_error *error)
{
    SK_TRY(sk_check_cells(world, job, error));
    const size_t *dims = sk_world_samples(world)->layout.dims, *start = taken->box.start,
                 *size = taken->box.size;
    axis_map axes[] = {map_axis(start[0], size[0], dims[0], taken->period),
                       map_axis(start[1], size[1], dims[1], 0)};
    sk_plane *paint = sk_layer_state(world, SK_LAYER_COVER), old_paint = *paint;
    sk_sculpt *sculpt = sk_layer_state(world, SK_LAYER_SCULPTING), old_sculpt = *sculpt;
    *paint = (sk_plane){0};
    *sculpt = (sk_sculpt){0};
    skerry_status status =
        old_paint.samples ? carry_paint(world, &old_paint, axes, job, error) : SKERRY_OK;
    /* Sculpting counts its rows from the south. */
    axes[1].start = old_rows - start[1] - size[1];
    if (status == SKERRY_OK && old_sculpt.count)
        status = carry_sculpting(world, &old_sculpt, axes, job, error);
    free(old_paint.samples);
    sk_sculpt_free(&old_sculpt);
    return status;
}
