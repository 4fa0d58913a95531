#include "tetrahedra/cases.h"

static unsigned counter_of(sk_cut_point edge)
{
    return sk_counter_of(sk_edge_owner(edge) >> 1, sk_edge_kind(edge));
}

/* The next cell shares the edges at this one's far end. */
static bool is_far(sk_cut_point edge)
{
    return sk_edge_owner(edge) & 1;
}

static sk_case derive_case(const sk_cube_split *cube, unsigned pattern, bool flipped)
{
    sk_cut_triangle triangles[SK_MOST_CUBE_TRIANGLES];
    sk_case result = {.index_count = 3 * sk_cut_cube(cube, pattern, triangles)};
    for (size_t i = 0; i < result.index_count; i++) {
        sk_cut_point edge = triangles[i / 3].points[i % 3];
        result.steps[counter_of(edge)] |= !is_far(edge);
    }
    for (size_t i = 0; i < result.index_count; i++) {
        sk_cut_point edge = triangles[i / 3].points[flipped ? 2 - i % 3 : i % 3];
        unsigned counter = counter_of(edge);
        result.picks[i] =
            (uint8_t)(counter + (is_far(edge) && result.steps[counter] ? SK_COUNTERS : 0));
    }
    return result;
}

void sk_derive_cases(sk_case_table *table, sk_split split, bool flipped)
{
    for (unsigned odd = 0; odd <= (split == SK_SPLIT_FIVE); odd++) {
        sk_cube_split cube = sk_split_cube(split, odd);
        for (unsigned pattern = 0; pattern < SK_MIRRORED_CASE; pattern++)
            table->cases[odd * SK_MIRRORED_CASE + pattern] = derive_case(&cube, pattern, flipped);
    }
}
