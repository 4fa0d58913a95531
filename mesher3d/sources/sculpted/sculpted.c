/* A whole sculpted world, or a tile of it, as pieces that span its width. */
#include "sources/sculpted/piece.h"

/* A piece has to look at a ring of tiles round it. With patches, the rims between two pieces also
 * have as many triangles as a row of cells. */
enum { PIECE_CELLS = 1 << 12, FEWEST_ROWS = 16, FEWEST_PATCH_ROWS = 32 };

static skerry_mesh_block *mesh_rows(void *context, size_t slot, size_t first, size_t end)
{
    sk_piece *piece = (sk_piece *)context + slot;
    const sk_terrain_plan *plan = piece->lattice->plan;
    piece->follows = first > plan->terrain->rows - 1 - plan->rows.last;
    piece->columns.cells = (sk_cells){plan->columns.first, first,
                                      plan->columns.last - plan->columns.first, end - first};
    return sk_mesh_piece(piece) ? &piece->block : NULL;
}

static void choose_method(sk_meshing *meshing, const sk_lattice *lattice, bool warns)
{
    skerry_method method = sk_method_or_default(meshing->options.method);
    bool is_odd = method == SKERRY_METHOD_TET5 && !sk_lattice_suits(lattice, method),
         is_coarse = method == SKERRY_METHOD_DUAL && !sk_lattice_suits(lattice, method);
    /* Its vertices lie within cells, and so none on the shore. */
    bool misses_shore = method == SKERRY_METHOD_DUAL && lattice->plan->has_solid_water;
    if (misses_shore && warns)
        sk_warn(&meshing->report.warnings,
                "`method dual` has no exact shore for solid water to meet, so tet6 is used");
    meshing->report.method = is_odd || is_coarse || misses_shore ? SKERRY_METHOD_TET6 : method;
    if (is_odd && warns)
        sk_warn(&meshing->report.warnings,
                "`method tet5` needs a planet with an even number of columns, so tet6 is used");
    if (is_coarse && warns)
        sk_warn(&meshing->report.warnings,
                "`method dual` needs a planet with more samples round it, so tet6 is used");
}

skerry_status sk_mesh_sculpted(sk_meshing *meshing, const sk_terrain_plan *plan,
                               const sk_terrain_objects *objects, size_t object,
                               skerry_error *error)
{
    sk_lattice lattice;
    double bottom = plan->has_walls ? plan->base_z / (plan->exaggeration * plan->scale)
                                    : plan->floor - 2 * plan->spacing;
    /* Cells that reached past a planet's centre would be inside out. */
    if (plan->terrain->options.planet)
        bottom =
            fmax(bottom, (plan->floor - plan->terrain->options.radius / plan->exaggeration) / 2);
    SK_TRY(sk_lay_lattice(&lattice, plan, bottom, error));
    choose_method(meshing, &lattice, object == 0);
    const sk_kernel *kernel = sk_kernel_of(meshing->report.method);
    size_t count = sk_band_slots(meshing), last_row = plan->terrain->rows - 1,
           rows = sk_max(PIECE_CELLS / (plan->columns.last - plan->columns.first),
                         kernel->has_patches ? FEWEST_PATCH_ROWS : FEWEST_ROWS);
    sk_piece *pieces = calloc(count, sizeof *pieces);
    if (!pieces)
        return sk_fail_memory(error, meshing->name);
    for (size_t i = 0; i < count; i++) {
        sk_piece_start(&pieces[i], &lattice, kernel, meshing->options.sharp && kernel->has_patches,
                       meshing->job.portable);
        pieces[i].object = &objects->items[object];
    }
    sk_bands bands = {
        "meshing", object, last_row - plan->rows.last, last_row - plan->rows.first, rows,
        mesh_rows, pieces};
    skerry_status status = sk_stream_bands(meshing, &bands, error);
    for (size_t i = 0; i < count; i++)
        sk_piece_free(&pieces[i]);
    free(pieces);
    return status;
}
