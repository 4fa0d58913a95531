/* Shares out the steps of a dual slab, and adds up its counts. */
#include "dual/dual_slab.h"

#include "mesh/bounds.h"

/* A point on a near face is the cell's own only if no cell lies behind that face. */
static uint32_t find_owned_points(unsigned walls, bool capped)
{
    enum { NEAR_FACES = 0x15 };
    uint32_t owned = 0;
    for (unsigned i = 0; i < SK_CUBE_EDGES + (capped ? 8U : 0U); i++) {
        uint8_t corner = (uint8_t)(i - SK_CUBE_EDGES);
        unsigned faces = sk_faces_round(i < SK_CUBE_EDGES ? sk_cube_edge_ends(i)
                                                          : (sk_cut_point){corner, corner});
        owned |= (uint32_t)(faces & walls && !(faces & NEAR_FACES & ~walls)) << i;
    }
    return owned;
}

static void derive_tables(sk_dual *dual)
{
    bool capped = dual->slab.surface->capped;
    sk_frame_duals(&dual->slab.surface->frame, dual->duals);
    sk_derive_dual_cases(dual->cases);

    for (unsigned walls = 0; walls < SK_COUNT(dual->owned_points); walls++)
        dual->owned_points[walls] = find_owned_points(walls, capped);
    for (unsigned face = 0; capped && face < SK_CUBE_FACES; face++)
        for (unsigned pattern = 0; pattern < 256; pattern++)
            if (sk_dual_cap(dual, pattern, face) == &dual->caps[face][pattern])
                dual->caps[face][pattern] = sk_cut_square(pattern, face, false);
}

static bool start(sk_slab *slab)
{
    sk_dual *dual = (sk_dual *)slab;
    size_t bands = slab->most_planes * slab->bands_per_plane,
           height = slab->surface->region.size[1];
    derive_tables(dual);
    dual->map = sk_allocate_large((slab->most_planes - 1) * height * slab->surface->region.size[0],
                                  sizeof *dual->map);
    dual->bands = calloc(bands, sizeof *dual->bands);
    for (size_t i = 0; dual->bands && i < bands; i++) {
        dual->bands[i].rows = sk_slab_band_rows(slab, i);
        dual->bands[i].rows.end = sk_min(dual->bands[i].rows.end, height - 1);
    }
    return dual->map && dual->bands;
}

static void release(sk_slab *slab)
{
    sk_dual *dual = (sk_dual *)slab;
    for (size_t i = 0; dual->bands && i < slab->most_planes * slab->bands_per_plane; i++)
        free(dual->bands[i].cells.items);
    free(dual->bands);
    free(dual->map);
    free(dual->entry_memory.data);
}

static size_t band_count(const sk_slab *slab)
{
    return (slab->box.size[2] - 1) * slab->bands_per_plane;
}

static void survey_task(void *context, size_t task, size_t worker)
{
    (void)worker;
    sk_dual_survey(context, &((sk_dual *)context)->bands[task]);
}

static void place_task(void *context, size_t task, size_t worker)
{
    (void)worker;
    sk_dual_place(context, &((sk_dual *)context)->bands[task]);
}

static void connect_task(void *context, size_t task, size_t worker)
{
    (void)worker;
    const sk_dual *dual = context;
    if (dual->bands[task].cells.count && !sk_dual_repeats(dual, &dual->bands[task]))
        sk_dual_connect(dual, &dual->bands[task]);
}

static bool count(sk_slab *slab, skerry_mesh_block *block)
{
    sk_dual *dual = (sk_dual *)slab;
    size_t entries = 0;
    sk_parallel_stretches(slab->job, band_count(slab), survey_task, dual);
    for (sk_dual_band *band = dual->bands; band < dual->bands + band_count(slab); band++) {
        if (band->out_of_memory)
            return false;
        band->first_entry = entries;
        entries += band->entry_count;
        band->first_vertex = block->vertex_count;
        block->vertex_count += band->vertex_count;
        if (sk_dual_repeats(dual, band)) {
            block->shared_count = block->vertex_count;
            continue;
        }
        for (size_t run = 0; run <= SK_REGION_FACES; run++) {
            band->first_triangles[run] = slab->runs[run].count;
            slab->runs[run].count += band->triangle_counts[run];
        }
    }
    dual->entries = sk_scratch_take(&dual->entry_memory, entries + 1, sizeof *dual->entries);
    return dual->entries;
}

static void fill(sk_slab *slab, skerry_bounds *bounds)
{
    sk_dual *dual = (sk_dual *)slab;
    sk_parallel_stretches(slab->job, band_count(slab), place_task, dual);
    sk_parallel_stretches(slab->job, band_count(slab), connect_task, dual);
    for (size_t i = 0; i < band_count(slab); i++)
        sk_bounds_merge(bounds, &dual->bands[i].bounds);
}

const sk_slab_method sk_dual_slabs = {.state_size = sizeof(sk_dual),
                                      .repeated_layers = 1,
                                      .reach = 1,
                                      .start = start,
                                      .count = count,
                                      .fill = fill,
                                      .release = release};
