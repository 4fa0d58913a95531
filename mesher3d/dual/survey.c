/* From sign bits to the list of a band's cells, and its counts. */
#include "dual/dual_slab.h"

static bool is_inside(const sk_slab *slab, const size_t at[3])
{
    const size_t *start = slab->box.start;
    double value = sk_sample_at(
        slab->layout->type,
        sk_window_at(&slab->window, start[0] + at[0], start[1] + at[1], start[2] + at[2]), 0);
    return slab->surface->below ? value < slab->level : value > slab->level;
}

/* It is rare, and the neighbour may lie in another slab, so its samples are compared anew. */
static bool is_doubled_across(const sk_dual *dual, sk_cell_index at, int face)
{
    unsigned pattern = 0;
    for (unsigned corner = 0; corner < 8; corner++) {
        size_t sample[3] = {at.x + (corner & 1), at.y + (corner >> 1 & 1), at.z + (corner >> 2)};
        sample[face / 2] += face & 1 ? 1 : SIZE_MAX;
        pattern |= (unsigned)is_inside(&dual->slab, sample) << corner;
    }
    return dual->cases[pattern].doubled_face == (face ^ 1);
}

static void count_at_walls(const sk_dual *dual, sk_dual_band *band, sk_dual_cell cell)
{
    sk_dual_point rim[SK_MOST_RIM_TRIANGLES][3];
    band->has_walls = true;
    band->vertex_count += sk_count_bits(sk_dual_wall_points(dual, cell.number, cell.walls));
    band->triangle_counts[0] += sk_dual_rim(&dual->cases[cell.number], cell.walls, rim);
    for (unsigned left = cell.walls; left; left &= left - 1)
        band->triangle_counts[1 + sk_lowest_bit(left)] +=
            sk_dual_cap(dual, cell.number, sk_lowest_bit(left))->index_count / 3U;
}

static void count_with_care(const sk_dual *dual, sk_dual_band *band, sk_dual_cell *cell)
{
    int face = (int)dual->cases[cell->number].doubled_face;
    if (face >= 0 && !(cell->walls >> face & 1) &&
        is_doubled_across(dual, sk_dual_index(dual, band, cell->place), face))
        cell->number += SK_BRIDGED;
    if (cell->walls)
        count_at_walls(dual, band, *cell);
    cell->has_entry = true;
    band->entry_count++;
    band->vertex_count += dual->cases[cell->number].patch_count;
}

SK_INLINE void count_cells(const sk_dual *dual, sk_dual_band *band)
{
    size_t quads = 0;
    for (sk_dual_cell *cell = band->cells.items, *end = cell + band->cells.count; cell < end;
         cell++) {
        const sk_dual_case *cut = &dual->cases[cell->number];
        quads += sk_count_bits(sk_quad_axes(cell->number, cell->walls));
        if (cell->walls || cut->patch_count > 1 || cut->doubled_face >= 0)
            count_with_care(dual, band, cell);
    }
    band->vertex_count += band->cells.count - band->entry_count;
    band->triangle_counts[0] += 2 * quads;
}

SK_INLINE sk_dual_cell *list_word(sk_dual_cell *out, const uint64_t corners[8], uint64_t listed,
                                  uint32_t place, uint8_t walls)
{
    for (uint64_t rest = listed & sk_low_bits(63); rest; rest &= rest - 1) {
        unsigned x = sk_lowest_bit(rest);
        *out++ = (sk_dual_cell){place + x, (uint16_t)sk_early_pattern(corners, x), walls, false};
    }
    if (listed >> 63)
        *out++ = (sk_dual_cell){place + 63, (uint16_t)sk_last_pattern(corners), walls, false};
    return out;
}

/* `walls` are those that the whole row has. */
SK_INLINE void list_row(const sk_dual *dual, sk_dual_band *band, size_t y, uint8_t walls)
{
    const sk_slab *slab = &dual->slab;
    size_t z = band->rows.z, width = slab->box.size[0] - 1, place = sk_slab_place(slab, 0, y);
    const uint64_t *const rows[4] = {sk_slab_signs(slab, y, z), sk_slab_signs(slab, y + 1, z),
                                     sk_slab_signs(slab, y, z + 1),
                                     sk_slab_signs(slab, y + 1, z + 1)};

    sk_dual_cell *first = band->cells.items + band->cells.count, *out = first;
    for (size_t word = 0; word * 64 < width; word++) {
        uint64_t c[8], cells = sk_low_bits(width - word * 64), listed = 0;
        sk_corner_words(rows, word, c);
        for (size_t corner = 1; corner < 8; corner++)
            listed |= c[0] ^ c[corner];
        if (slab->surface->capped)
            listed |= c[0] & (walls ? cells : (word == 0) | ~sk_low_bits(width - 1 - word * 64));
        if (listed & cells)
            out = list_word(out, c, listed & cells, (uint32_t)(place + word * 64), walls);
    }
    if (out == first)
        return;
    first->walls |= first->place == place;
    out[-1].walls |= out[-1].place == place + width - 1 ? 2 : 0;
    band->cells.count += (size_t)(out - first);
}

SK_INLINE void survey(const sk_dual *dual, sk_dual_band *band)
{
    enum { FACES_ACROSS_Z = 0x30 };
    size_t last_row = dual->slab.box.size[1] - 2;
    unsigned walls =
        sk_dual_walls(&dual->slab, (sk_cell_index){0, 0, band->rows.z}) & FACES_ACROSS_Z;
    for (size_t y = band->rows.first; y < band->rows.end; y++) {
        band->out_of_memory = !sk_array_reserve(&band->cells, dual->slab.box.size[0]);
        if (band->out_of_memory)
            return;
        list_row(dual, band, y, (uint8_t)(walls | (y == 0 ? 4U : 0U) | (y == last_row ? 8U : 0U)));
    }
    if (band->cells.count)
        count_cells(dual, band);
}

static SK_AVX2 void survey_avx2(const sk_dual *dual, sk_dual_band *band)
{
    survey(dual, band);
}

void sk_dual_survey(const sk_dual *dual, sk_dual_band *band)
{
    /* A copy, so that no cache line is shared with the band that another thread is filling. */
    sk_dual_band own = {.rows = band->rows, .cells = {band->cells.items, 0, band->cells.capacity}};
    if (dual->slab.job->portable)
        survey(dual, &own);
    else
        survey_avx2(dual, &own);
    *band = own;
}
