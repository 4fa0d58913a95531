#include "mesh/runs.h"

bool sk_sort_into_runs(sk_run_sorter *sorter, const uint32_t *shadings, skerry_mesh_block *block)
{
    size_t kinds = 1;
    for (size_t i = 0; i < block->triangle_count; i++)
        kinds = sk_max(kinds, shadings[i] + 1);
    uint32_t *sorted =
        sk_scratch_take(&sorter->triangles, block->triangle_count + 1, sizeof(uint32_t[3]));
    skerry_mesh_run *runs = sk_scratch_take(&sorter->runs, kinds, sizeof *runs);
    size_t *places = sk_scratch_take(&sorter->places, kinds, sizeof *places);
    if (!sorted || !runs || !places)
        return false;
    memset(places, 0, kinds * sizeof *places);
    for (size_t i = 0; i < block->triangle_count; i++)
        places[shadings[i]]++;
    block->run_count = 0;
    for (size_t kind = 0, first = 0; kind < kinds; kind++) {
        skerry_mesh_run run = sk_shading_run((uint32_t)kind);
        run.count = places[kind];
        run.first = places[kind] = first;
        first += run.count;
        if (run.count)
            runs[block->run_count++] = run;
    }
    for (size_t i = 0; i < block->triangle_count; i++)
        memcpy(sorted + 3 * places[shadings[i]]++, block->triangles + 3 * i, sizeof(uint32_t[3]));
    block->triangles = sorted;
    block->runs = runs;
    return true;
}

void sk_run_sorter_free(sk_run_sorter *sorter)
{
    free(sorter->triangles.data);
    free(sorter->runs.data);
    free(sorter->places.data);
}
