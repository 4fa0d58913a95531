/* Voxels as a MagicaVoxel scene: their own, if they have one. A model is at most 256 a side, so
 * other voxels are cut into cubes of that size, each moved to its place by a node. */
#include "data/voxel_field.h"
#include "formats/vox/vox.h"
#include "support/bytes.h"

#include <stdio.h>

enum { SIDE = 256, VERSION = 150 };

/* The first failure sticks. */
typedef struct buffer {
    SK_ARRAY(char) bytes;
    bool failed;
} buffer;

/* A voxel, with its place counted from the least corner of them all. */
typedef uint32_t placed[4];

static void put(buffer *b, const void *bytes, size_t count)
{
    b->failed = b->failed || !sk_array_append(&b->bytes, (const char *)bytes, count);
}

static void put_numbers(buffer *b, const int64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char bytes[4];
        sk_put_u32(bytes, (uint32_t)numbers[i]);
        put(b, bytes, sizeof bytes);
    }
}

#define PUT_NUMBERS(b, ...)                                                                        \
    put_numbers(b, (int64_t[]){__VA_ARGS__}, SK_COUNT(((int64_t[]){__VA_ARGS__})))

static void put_span(buffer *b, sk_span text)
{
    PUT_NUMBERS(b, (int64_t)text.length);
    put(b, text.start, text.length);
}

static void put_pair(buffer *b, const char *key, sk_span value)
{
    put_span(b, sk_span_of(key));
    put_span(b, value);
}

/* Returns where its contents start, for end_chunk. */
static size_t start_chunk(buffer *b, const char name[4])
{
    put(b, name, 4);
    PUT_NUMBERS(b, 0, 0);
    return b->bytes.count;
}

static void end_chunk(buffer *b, size_t start, bool holds_chunks)
{
    if (!b->failed)
        sk_put_u32(b->bytes.items + start - (holds_chunks ? 4 : 8),
                   (uint32_t)(b->bytes.count - start));
}

static int by_cube(const void *one, const void *other)
{
    const uint32_t *a = one, *b = other;
    for (int axis = 3; axis--;)
        if (a[axis] / SIDE != b[axis] / SIDE)
            return a[axis] < b[axis] ? -1 : 1;
    return 0;
}

static int by_cube_and_place(const void *one, const void *other)
{
    const uint32_t *a = one, *b = other;
    int order = by_cube(a, b);
    for (int axis = 3; !order && axis--;)
        order = (a[axis] > b[axis]) - (a[axis] < b[axis]);
    return order;
}

/* Sorts the voxels in the list, and makes a part of each cube's, in the scene's bytes. */
static skerry_status cut_into_cubes(const sk_voxels *voxels, placed *list, sk_voxel_scene *scene,
                                    const sk_grid_export *export, skerry_error *error)
{
    sk_voxels_list(voxels, (int32_t(*)[4])list);
    for (size_t i = 0; i < voxels->count; i++)
        for (int axis = 0; axis < 3; axis++)
            list[i][axis] -= (uint32_t)voxels->low[axis];
    qsort(list, voxels->count, sizeof *list, by_cube_and_place);
    sk_voxel_node node = {.parent = SK_ABSENT, .part = SK_ABSENT, .move = SK_UNMOVED};
    bool has_memory = sk_array_push(&scene->nodes, node);
    for (size_t first = 0, end = 0; has_memory && first < voxels->count; first = end) {
        SK_TRY(sk_progress(export->job, "writing", first, voxels->count, error));
        sk_voxel_part part = {.voxels.start = scene->bytes + 4 * first};
        for (; end < voxels->count && by_cube(list[first], list[end]) == 0; end++) {
            for (size_t i = 0; i < 4; i++)
                scene->bytes[4 * end + i] = (char)list[end][i];
            for (int axis = 0; axis < 3; axis++)
                part.size[axis] =
                    (int64_t)sk_max((size_t)part.size[axis], list[end][axis] % SIDE + 1);
        }
        part.voxels.length = 4 * (end - first);
        node.parent = 0;
        node.part = (uint32_t)scene->parts.count;
        for (int axis = 0; axis < 3; axis++)
            node.move.shift[axis] = (int64_t)voxels->low[axis] + list[first][axis] -
                                    list[first][axis] % SIDE + part.size[axis] / 2;
        has_memory = sk_array_push(&scene->parts, part) && sk_array_push(&scene->nodes, node);
    }
    return has_memory ? SKERRY_OK : sk_fail_memory(error, sk_output_path(export->output));
}

static void put_model(buffer *b, const sk_voxel_part *part)
{
    size_t chunk = start_chunk(b, "SIZE");
    put_numbers(b, part->size, 3);
    end_chunk(b, chunk, false);
    chunk = start_chunk(b, "XYZI");
    PUT_NUMBERS(b, (int64_t)part->voxels.length / 4);
    put(b, part->voxels.start, part->voxels.length);
    end_chunk(b, chunk, false);
}

/* A node of one frame, in layer 0, over the node after it. */
static void put_transform(buffer *b, int64_t id, const sk_voxel_node *node)
{
    enum { UNTURNED = 1 << 2 };
    const sk_voxel_move *move = &node->move;
    int turn = move->source[0] | move->source[1] << 2;
    for (int axis = 0; axis < 3; axis++)
        turn |= (move->sign[axis] < 0) << (4 + axis);
    bool is_shifted = id || move->shift[0] || move->shift[1] || move->shift[2];
    size_t chunk = start_chunk(b, "nTRN");
    PUT_NUMBERS(b, id, node->name.length > 0);
    if (node->name.length)
        put_pair(b, "_name", node->name);
    PUT_NUMBERS(b, id + 1, -1, id ? 0 : -1, 1, (turn != UNTURNED) + is_shifted);
    char text[72];
    snprintf(text, sizeof text, "%d", turn);
    if (turn != UNTURNED)
        put_pair(b, "_r", sk_span_of(text));
    snprintf(text, sizeof text, "%lld %lld %lld", (long long)move->shift[0],
             (long long)move->shift[1], (long long)move->shift[2]);
    if (is_shifted)
        put_pair(b, "_t", sk_span_of(text));
    end_chunk(b, chunk, false);
}

/* Node i becomes a transform, 2i, over a group or a shape. `ends` has, for each, the place of the
 * first node that does not lie under it. */
static void put_node(buffer *b, const sk_voxel_scene *scene, const size_t *ends, size_t index)
{
    const sk_voxel_node *node = &scene->nodes.items[index];
    int64_t id = 2 * (int64_t)index, children = 0;
    put_transform(b, id, node);
    for (size_t child = index + 1; child < ends[index]; child = ends[child])
        children++;
    size_t chunk = start_chunk(b, children ? "nGRP" : "nSHP");
    if (children)
        PUT_NUMBERS(b, id + 1, 0, children);
    else
        PUT_NUMBERS(b, id + 1, 0, 1, node->part, 0);
    for (size_t child = index + 1; child < ends[index]; child = ends[child])
        PUT_NUMBERS(b, 2 * (int64_t)child);
    end_chunk(b, chunk, false);
}

static void put_scene(buffer *b, const sk_voxel_scene *scene)
{
    size_t count = scene->nodes.count, *ends = calloc(count, sizeof *ends);
    b->failed |= !ends;
    for (size_t i = 0; i < scene->parts.count; i++)
        put_model(b, &scene->parts.items[i]);
    for (size_t i = count; ends && i--;) {
        uint32_t parent = scene->nodes.items[i].parent;
        ends[i] = sk_max(ends[i], i + 1);
        if (i)
            ends[parent] = sk_max(ends[parent], ends[i]);
    }
    for (size_t i = 0; ends && i < count; i++)
        put_node(b, scene, ends, i);
    free(ends);
    size_t chunk = start_chunk(b, "LAYR");
    PUT_NUMBERS(b, 0, 0, -1);
    end_chunk(b, chunk, false);
}

/* The first entry is for index 1. */
static void put_palette(buffer *b, const sk_voxels *voxels)
{
    size_t chunk = start_chunk(b, "RGBA");
    for (size_t i = 1; i <= SK_PALETTE_SIZE; i++) {
        put(b, voxels->palette[i % SK_PALETTE_SIZE], sizeof(sk_rgb));
        put(b, "\xFF", 1);
    }
    end_chunk(b, chunk, false);
}

static void put_material(buffer *b, int64_t color, const sk_finish *finish)
{
    sk_vox_pair pairs[SK_MOST_VOX_PAIRS];
    size_t count = sk_vox_list_properties(finish, pairs), chunk = start_chunk(b, "MATL");
    PUT_NUMBERS(b, color, (int64_t)count);
    for (size_t i = 0; i < count; i++)
        put_pair(b, pairs[i].key, sk_span_of(pairs[i].value));
    end_chunk(b, chunk, false);
}

static skerry_status write_scene(const sk_voxels *voxels, const sk_voxel_scene *scene,
                                 sk_output *output, skerry_error *error)
{
    buffer b = {0};
    put(&b, "VOX ", 4);
    PUT_NUMBERS(&b, VERSION);
    size_t whole = start_chunk(&b, "MAIN");
    put_scene(&b, scene);
    put_palette(&b, voxels);
    for (int color = 1; color < SK_PALETTE_SIZE; color++)
        if (!sk_is_plain(&voxels->finishes[color]))
            put_material(&b, color, &voxels->finishes[color]);
    end_chunk(&b, whole, true);
    skerry_status status = b.failed ? sk_fail_memory(error, sk_output_path(output))
                                    : sk_output_write(output, b.bytes.items, b.bytes.count, error);
    free(b.bytes.items);
    return status;
}

skerry_status sk_write_vox(const sk_grid_export *export, skerry_error *error)
{
    const sk_voxels *voxels = sk_voxels_of(export->field);
    if (!voxels->count)
        return sk_fail_input(error, export->field->name,
                             "it has no voxels, and only a .skerry world can be empty");
    if (voxels->scene) {
        if (voxels->scene->lacks_hidden)
            sk_warn(&export->report->warnings, "what it hides is left out, and so are its layers");
        SK_TRY(sk_progress(export->job, "writing", 0, 1, error));
        return write_scene(voxels, voxels->scene, export->output, error);
    }
    sk_voxel_scene *cubes = calloc(1, sizeof *cubes);
    placed *list = sk_allocate_large(voxels->count, sizeof *list);
    skerry_status status = cubes && list && (cubes->bytes = sk_allocate_large(voxels->count, 4))
                               ? cut_into_cubes(voxels, list, cubes, export, error)
                               : sk_fail_memory(error, sk_output_path(export->output));
    free(list);
    if (status == SKERRY_OK)
        status = write_scene(voxels, cubes, export->output, error);
    sk_voxel_scene_free(cubes);
    return status;
}
