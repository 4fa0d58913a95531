/* From a piece's vertices and triangles to a block. The south side's vertices come first and the
 * north side's last, each in the order of their keys, since the blocks before and after share them.
 * The others are numbered as the cells use them, which keeps neighbours near each other. */
#include "mesh/bounds.h"
#include "sources/sculpted/piece.h"
#include "support/sort.h"

#include <assert.h>

static void number_sides(sk_piece *p, uint32_t *numbers)
{
    size_t starts[] = {0, p->vertices.count - p->sides[1].count};
    memset(numbers, 0xFF, p->vertices.count * sizeof *numbers);
    for (size_t side = 0; side < 2; side++) {
        sk_sort_keys(p->sides[side].items, p->sides[side].count);
        for (size_t i = 0; i < p->sides[side].count; i++)
            numbers[sk_table_find(&p->welded, p->sides[side].items[i])->value] =
                (uint32_t)(starts[side] + i);
    }
}

static bool unwrap(const sk_piece *p, const sk_piece_triangle *triangle, float uvs[3][2])
{
    size_t pole = 3;
    for (size_t i = 0; i < 3; i++) {
        const sk_piece_vertex *vertex = &p->vertices.items[triangle->vertices[i]];
        memcpy(uvs[i], vertex->uv, sizeof uvs[i]);
        pole = vertex->is_pole ? i : pole;
    }
    return sk_unwrap_uvs(uvs, pole);
}

/* Moves a planet's triangles that need texture coordinates of their own to runs of their own, and
 * makes room for those. Returns false when memory runs out. */
static bool set_seam_apart(sk_piece *p)
{
    size_t count = 0;
    bool has_seam = sk_is_round(p->lattice) && !p->lattice->unrolled && p->object->has_uvs;
    for (size_t i = 0; has_seam && i < p->triangles.count; i++) {
        float uvs[3][2];
        if (unwrap(p, &p->triangles.items[i], uvs)) {
            p->triangles.items[i].run += SK_FIRST_SEAM_RUN;
            count++;
        }
    }
    p->block.corner_uvs =
        count ? sk_scratch_take(&p->corner_uvs, count, sizeof(float[3][2])) : NULL;
    return !count || p->block.corner_uvs;
}

/* Unlike sk_sort_into_runs, it puts flat faces after all materials. `starts` gets each run's first
 * triangle. */
static void lay_out_runs(sk_piece *p, size_t starts[SK_MOST_RUNS])
{
    for (size_t i = 0; i < p->triangles.count; i++)
        starts[p->triangles.items[i].run]++;
    for (size_t run = 0, first = 0; run < SK_MOST_RUNS; run++) {
        size_t count = starts[run];
        bool is_flat = run >= SK_FIRST_FLAT_RUN;
        if (count)
            p->runs[p->block.run_count++] = (skerry_mesh_run){
                first, count, is_flat ? SK_SIDE_MATERIAL : (int)(run % SK_FIRST_SEAM_RUN),
                is_flat ? (int)run - SK_FIRST_FLAT_RUN : SKERRY_SMOOTH,
                !is_flat && run >= SK_FIRST_SEAM_RUN};
        starts[run] = first;
        first += count;
    }
}

/* Links all cells into one list, column by column and each from the bottom up. Returns the first.
 */
static uint32_t chain_cells(sk_piece *p)
{
    const uint32_t *tops = p->tops.data;
    uint32_t first = SK_ABSENT;
    for (size_t column = p->columns.cells.width * p->columns.cells.depth + 1; column--;) {
        for (uint32_t cell = tops[column], under; cell != SK_ABSENT; cell = under) {
            under = p->cells.items[cell].link;
            p->cells.items[cell].link = first;
            first = cell;
        }
    }
    return first;
}

SK_INLINE uint32_t number_of(uint32_t *numbers, uint32_t vertex, uint32_t *next)
{
    if (numbers[vertex] == SK_ABSENT)
        numbers[vertex] = (*next)++;
    return numbers[vertex];
}

static void write_triangles(sk_piece *p, uint32_t *numbers, uint32_t *indices)
{
    size_t starts[SK_MOST_RUNS] = {0};
    lay_out_runs(p, starts);
    size_t first_on_seam = starts[SK_FIRST_SEAM_RUN];
    float(*corner_uvs)[3][2] = p->corner_uvs.data;
    uint32_t next = (uint32_t)p->sides[0].count;
    for (uint32_t cell = chain_cells(p); cell != SK_ABSENT; cell = p->cells.items[cell].link) {
        for (size_t i = p->cells.items[cell].first, end = p->cells.items[cell].end; i < end; i++) {
            const sk_piece_triangle *t = &p->triangles.items[i];
            if (t->run >= SK_FIRST_SEAM_RUN && t->run < SK_FIRST_FLAT_RUN)
                unwrap(p, t, corner_uvs[starts[t->run] - first_on_seam]);
            uint32_t *out = indices + 3 * starts[t->run]++, last = t->vertices[2];
            out[0] = number_of(numbers, t->vertices[0], &next);
            out[1] = number_of(numbers, t->vertices[1], &next);
            /* A quad of patches is numbered in its order, whichever diagonal halves it. */
            if (numbers[last] == SK_ABSENT && p->vertices.items[last].is_patch && i + 1 < end &&
                t[1].vertices[0] == t->vertices[1] && t[1].vertices[2] == last)
                number_of(numbers, t[1].vertices[1], &next);
            out[2] = number_of(numbers, last, &next);
        }
    }
    assert(next == p->vertices.count - p->sides[1].count);
}

bool sk_pack_piece(sk_piece *piece)
{
    /* In floats for each vertex: position, normal, texture coordinates, colour and number. */
    size_t count = piece->vertices.count;
    float *positions =
        sk_scratch_take(&piece->packed, 10 * count + 3 * piece->triangles.count + 1, sizeof(float));
    if (!positions)
        return false;
    float *normals = positions + 3 * count, *uvs = normals + 3 * count;
    uint8_t *colors = (uint8_t *)(uvs + 2 * count);
    uint32_t *numbers = (uint32_t *)(void *)(positions + 9 * count), *indices = numbers + count;
    const skerry_mesh_object *object = piece->object;
    piece->block = (skerry_mesh_block){.vertex_count = count,
                                       .shared_count = piece->follows ? piece->sides[0].count : 0,
                                       .positions = positions,
                                       .normals = object->has_normals ? normals : NULL,
                                       .uvs = object->has_uvs ? uvs : NULL,
                                       .colors = object->has_colors ? colors : NULL,
                                       .triangle_count = piece->triangles.count,
                                       .triangles = indices,
                                       .runs = piece->runs,
                                       .bounds = sk_bounds_empty()};
    if (!set_seam_apart(piece))
        return false;
    number_sides(piece, numbers);
    write_triangles(piece, numbers, indices);
    for (size_t i = 0; i < count; i++) {
        const sk_piece_vertex *vertex = &piece->vertices.items[i];
        size_t at = numbers[i];
        memcpy(positions + 3 * at, vertex->position, sizeof vertex->position);
        memcpy(normals + 3 * at, vertex->normal, sizeof vertex->normal);
        memcpy(uvs + 2 * at, vertex->uv, sizeof vertex->uv);
        memcpy(colors + 3 * at, vertex->color, sizeof vertex->color);
    }
    sk_bounds_add(&piece->block.bounds, positions, count);
    return true;
}
