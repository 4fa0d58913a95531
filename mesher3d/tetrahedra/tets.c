/* Shares out the steps of a tetrahedral slab, and adds up its counts. */
#include "tetrahedra/tets.h"

#include "mesh/bounds.h"

static bool start(sk_slab *slab)
{
    sk_tets *tets = (sk_tets *)slab;
    size_t bands = slab->most_planes * slab->bands_per_plane;
    tets->split = slab->surface->method == SKERRY_METHOD_TET5 ? SK_SPLIT_FIVE : SK_SPLIT_SIX;
    sk_derive_cases(&tets->table, tets->split, sk_frame_is_mirrored(&slab->surface->frame));
    tets->rows =
        sk_allocate_large(slab->most_planes * slab->surface->region.size[1], sizeof *tets->rows);
    tets->bands = calloc(bands, sizeof *tets->bands);
    tets->survey_scratch =
        sk_allocate_large((size_t)slab->job->threads, sk_survey_scratch_size(tets));
    for (size_t i = 0; tets->bands && i < bands; i++)
        tets->bands[i].rows = sk_slab_band_rows(slab, i);
    return tets->rows && tets->bands && tets->survey_scratch;
}

static void release(sk_slab *slab)
{
    sk_tets *tets = (sk_tets *)slab;
    for (size_t i = 0; tets->bands && i < slab->most_planes * slab->bands_per_plane; i++) {
        free(tets->bands[i].edges[0].items);
        free(tets->bands[i].edges[1].items);
        free(tets->bands[i].cells.items);
    }
    free(tets->bands);
    free(tets->rows);
    free(tets->survey_scratch);
}

static size_t band_count(const sk_slab *slab)
{
    return slab->box.size[2] * slab->bands_per_plane;
}

/* The caps come first among the tasks, since each is longer than a band. */
static void survey_task(void *context, size_t task, size_t worker)
{
    sk_tets *tets = context;
    if (task < SK_REGION_FACES)
        tets->slab.runs[1 + task].count = sk_cap_face(tets, task, NULL);
    else
        sk_survey_band(tets, &tets->bands[task - SK_REGION_FACES],
                       tets->survey_scratch + worker * sk_survey_scratch_size(tets));
}

static void number_vertices(sk_tets *tets, skerry_mesh_block *block)
{
    const sk_slab *slab = &tets->slab;
    for (size_t z = 0; z < slab->box.size[2]; z++) {
        for (size_t list = 0; list < 2; list++) {
            for (size_t i = z * slab->bands_per_plane; i < (z + 1) * slab->bands_per_plane; i++) {
                tets->bands[i].first_vertex[list] = block->vertex_count;
                block->vertex_count += tets->bands[i].edges[list].count;
            }
            if (z == 0 && list == SK_IN_PLANE && !sk_slab_on_face(slab, 2, false, 0))
                block->shared_count = block->vertex_count;
        }
    }
}

static bool count(sk_slab *slab, skerry_mesh_block *block)
{
    sk_tets *tets = (sk_tets *)slab;
    sk_parallel_stretches(slab->job, SK_REGION_FACES + band_count(slab), survey_task, tets);
    for (sk_band *band = tets->bands; band < tets->bands + band_count(slab); band++) {
        if (band->out_of_memory)
            return false;
        band->first_triangle = slab->runs[0].count;
        slab->runs[0].count += band->triangle_count;
    }
    number_vertices(tets, block);
    return true;
}

static void fill_task(void *context, size_t task, size_t worker)
{
    (void)worker;
    sk_tets *tets = context;
    if (task >= SK_REGION_FACES) {
        sk_band *band = &tets->bands[task - SK_REGION_FACES];
        sk_place_vertices(tets, band);
        sk_connect_cells(tets, band);
    } else if (tets->slab.runs[1 + task].count) {
        sk_cap_face(tets, task, tets->slab.triangles + 3 * tets->slab.runs[1 + task].first);
    }
}

static void fill(sk_slab *slab, skerry_bounds *bounds)
{
    sk_tets *tets = (sk_tets *)slab;
    sk_parallel_stretches(slab->job, SK_REGION_FACES + band_count(slab), fill_task, tets);
    for (size_t i = 0; i < band_count(slab); i++)
        sk_bounds_merge(bounds, &tets->bands[i].bounds);
}

const sk_slab_method sk_tetrahedral_slabs = {.state_size = sizeof(sk_tets),
                                             .start = start,
                                             .count = count,
                                             .fill = fill,
                                             .release = release};
