/* A world's mesh in chunks: each is one piece of rock, and one of water. */
#include "mesh/memory_sink.h"
#include "sources/sculpted/piece.h"
#include "world/world.h"

#include <skerry/chunks.h>

/* A sample decides whether the tiles that it lies on are sculpted, and so how the cells beside
 * those meet them. Normals and colours reach less far. */
enum { REACH = SK_TILE_CELLS + 1 };

typedef struct chunk {
    sk_terrain terrain;
    sk_terrain_plan plan;
    sk_lattice lattice;
    sk_terrain_objects objects;
    sk_piece piece;
} chunk;

skerry_chunk_options skerry_chunk_defaults(const skerry_world *world)
{
    if (!sk_world_heightfield(world))
        return (skerry_chunk_options){0};
    sk_terrain terrain = sk_world_terrain(world);
    sk_terrain_plan plan = {.terrain = &terrain};
    sk_plan_sculpting(&plan, world);
    sk_plan_depths(&plan, -1);
    return (skerry_chunk_options){.base = plan.floor -
                                          sk_world_base(world, terrain.highest - terrain.lowest),
                                  .min_depth = plan.min_depth,
                                  .lowest = terrain.lowest,
                                  .highest = terrain.highest};
}

skerry_box skerry_world_chunks_in(const skerry_world *world, const skerry_region *region)
{
    const skerry_layout *layout = &sk_world_samples(world)->layout;
    const size_t *dims = layout->dims;
    skerry_box box = {{0}, {0, 0, 1}}, samples = sk_layout_box(layout);
    if (region && !region->settings && !region->materials && !region->resized)
        samples = region->samples;
    /* A region counts its rows from the north. */
    samples.start[1] = dims[1] - samples.start[1] - samples.size[1];
    for (int axis = 0; axis < 2 && samples.size[0]; axis++) {
        size_t end = sk_min(samples.start[axis] + samples.size[axis] + REACH - 1, dims[axis] - 1);
        box.start[axis] =
            (samples.start[axis] - sk_min(samples.start[axis], REACH)) / SKERRY_CHUNK_CELLS;
        box.size[axis] = sk_divide_up(end, SKERRY_CHUNK_CELLS) - box.start[axis];
    }
    return box;
}

bool skerry_world_chunk_is_sculpted(const skerry_world *world, size_t x, size_t y)
{
    const size_t *dims = sk_world_samples(world)->layout.dims;
    if (sk_world_settings(world).planet)
        return false;
    for (size_t row = y * SKERRY_CHUNK_CELLS; row <= (y + 1) * SKERRY_CHUNK_CELLS && row < dims[1];
         row += SK_BRICK_SIDE) {
        for (size_t column = x * SKERRY_CHUNK_CELLS;
             column <= (x + 1) * SKERRY_CHUNK_CELLS && column < dims[0]; column += SK_BRICK_SIDE) {
            const sk_stack *stack = sk_stack_at(sk_world_sculpting(world), column, row);
            for (size_t i = 0; stack && i < stack->count; i++)
                if (stack->items[i].brick)
                    return true;
        }
    }
    return false;
}

static skerry_status set_up(chunk *c, const skerry_world *world,
                            const skerry_chunk_options *options, skerry_error *error)
{
    const sk_kernel *kernel = sk_kernel_of(sk_method_or_default(options->method));
    if (!kernel || !(options->min_depth >= 0) ||
        !isfinite(options->base + options->min_depth + options->lowest + options->highest))
        return sk_fail_argument(
            error,
            "a chunk's options need a method, finite heights and a depth that is not negative");
    skerry_world_settings settings = sk_world_settings(world);
    skerry_terrain_options sea = {0};
    if (!options->no_sea)
        sea = (skerry_terrain_options){.has_sea_level = settings.has_sea_level,
                                       .sea_level = settings.sea_level};
    c->terrain = sk_terrain_over(sk_world_heightfield(world), &sea,
                                 (skerry_range){options->lowest, options->highest, 0, 0});
    c->plan = (sk_terrain_plan){.terrain = &c->terrain,
                                .columns = {0, c->terrain.columns - 1},
                                .rows = {0, c->terrain.rows - 1},
                                .min_depth = options->min_depth,
                                .ceiling = fmax(options->highest, sk_world_range(world).max),
                                .exaggeration = 1,
                                .scale = 1,
                                .has_walls = !options->open};
    sk_plan_sculpting(&c->plan, world);
    /* A sea that lies closer over the base than this would leave no room for a seabed. */
    c->plan.floor = options->base + c->plan.spacing / 2;
    sk_describe_terrain(&c->objects, &c->plan,
                        (skerry_mesh_object){.has_normals = true, .has_uvs = options->paint_apart, .has_colors = true}, true,
                        sea.has_sea_level);
    c->objects.items[0].is_open = true;
    SK_TRY(sk_lay_lattice(&c->lattice, &c->plan, options->base, error));
    sk_piece_start(&c->piece, &c->lattice, kernel, options->sharp,
                   sk_job_resolve(&(skerry_job){.threads = 1}).portable);
    c->piece.keeps_paint_apart = options->paint_apart;
    return SKERRY_OK;
}

static skerry_status fill(chunk *c, size_t x, size_t y, const skerry_mesh_sink *sink,
                          skerry_error *error)
{
    sk_piece *piece = &c->piece;
    size_t west = x * SKERRY_CHUNK_CELLS, south = y * SKERRY_CHUNK_CELLS;
    piece->columns.cells =
        (sk_cells){west, south, sk_min(SKERRY_CHUNK_CELLS, c->terrain.columns - 1 - west),
                   sk_min(SKERRY_CHUNK_CELLS, c->terrain.rows - 1 - south)};
    SK_TRY(sink->begin(sink->user, c->objects.items, c->objects.count, error));
    for (size_t object = 0; object < c->objects.count; object++) {
        piece->object = &c->objects.items[object];
        if (!sk_mesh_piece(piece))
            return sk_fail_memory(error, c->terrain.name);
        piece->block.object = object;
        SK_TRY(sink->block(sink->user, &piece->block, error));
    }
    return SKERRY_OK;
}

skerry_status skerry_world_mesh_chunk(const skerry_world *world, size_t x, size_t y,
                                      const skerry_chunk_options *options, skerry_mesh **mesh,
                                      skerry_error *error)
{
    skerry_box all = skerry_world_chunks_in(world, NULL);
    *mesh = NULL;
    if (!sk_world_heightfield(world) || sk_world_settings(world).planet || x >= all.size[0] ||
        y >= all.size[1] || !options)
        return sk_fail_argument(error,
                                "a chunk needs options, and a place on a world of flat heights");
    skerry_mesh_sink sink;
    skerry_mesh *made = sk_memory_sink(&sink);
    chunk *c = calloc(1, sizeof *c);
    skerry_status status = made && c ? set_up(c, world, options, error)
                                     : sk_fail_memory(error, sk_world_samples(world)->name);
    if (status == SKERRY_OK)
        status = fill(c, x, y, &sink, error);
    if (c)
        sk_piece_free(&c->piece);
    free(c);
    if (status == SKERRY_OK)
        *mesh = made;
    else
        skerry_mesh_free(made);
    return status;
}
