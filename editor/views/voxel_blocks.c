#include "views/voxel_blocks.h"

#include "document/voxel_rays.h"

enum { LONGEST_UPDATE_MICROSECONDS = 150000 };

typedef struct block {
    guint64 key;
    int32_t start[3];
    bool is_stale;
    voxel_faces faces;
} block;

struct voxel_blocks {
    stage *stage;
    GPtrArray *blocks;
    GHashTable *by_key;
    GArray *revisions; /* Of each brick, as it was last seen. */
    bool has_changed;
    guint timer;
};

static void free_block(void *freed)
{
    voxel_faces_free(&((block *)freed)->faces);
    g_free(freed);
}

static block *find_block(const voxel_blocks *b, const int32_t at[3])
{
    return g_hash_table_lookup(b->by_key, &(guint64){key_of_cube(at, CUBE_SIDE)});
}

/* The blocks that touch the brick's corners are stale too, since their faces and shade depend on
 * it. */
static void note_brick(voxel_blocks *b, const int32_t start[3])
{
    if (!find_block(b, start)) {
        block *made = g_new0(block, 1);
        made->key = key_of_cube(start, CUBE_SIDE);
        for (int axis = 0; axis < 3; axis++)
            made->start[axis] = start[axis] & ~(CUBE_SIDE - 1);
        g_ptr_array_add(b->blocks, made);
        g_hash_table_add(b->by_key, made);
    }
    for (int corner = 0; corner < 8; corner++) {
        int32_t at[3];
        for (int axis = 0; axis < 3; axis++)
            at[axis] = start[axis] + (corner >> axis & 1 ? SKERRY_VOXEL_BRICK_SIDE : -1);
        block *touched = find_block(b, at);
        if (touched)
            touched->is_stale = true;
    }
}

static void find_stale_blocks(voxel_blocks *b, const skerry_grid *model)
{
    skerry_voxel_brick brick;
    for (guint i = 0; skerry_grid_get_voxel_brick(model, i, &brick); i++) {
        if (i == b->revisions->len)
            g_array_set_size(b->revisions, i + 1);
        else if (g_array_index(b->revisions, guint32, i) == brick.revision)
            continue;
        g_array_index(b->revisions, guint32, i) = brick.revision;
        note_brick(b, brick.start);
    }
}

/* The area does not hear a request that is made while it draws. */
static void draw_again(void *user)
{
    voxel_blocks *b = user;
    b->timer = 0;
    renderer_redraw(b->stage->base.renderer);
}

void voxel_blocks_update(voxel_blocks *b)
{
    if (!b->has_changed)
        return;
    const skerry_grid *model = skerry_world_get_grid(b->stage->base.document->world);
    gint64 end = g_get_monotonic_time() + LONGEST_UPDATE_MICROSECONDS;
    skerry_voxel_color palette[PALETTE_PLACES];
    for (guint place = 0; place < PALETTE_PLACES; place++)
        palette[place] = skerry_grid_get_voxel_color(model, (guint8)place);
    find_stale_blocks(b, model);
    for (guint i = 0; i < b->blocks->len; i++) {
        block *own = b->blocks->pdata[i];
        if (!own->is_stale)
            continue;
        voxel_cube cube;
        voxel_cube_read(&cube, model, own->start);
        voxel_faces_make(&own->faces, &cube, palette);
        own->is_stale = false;
        if (g_get_monotonic_time() > end) {
            b->timer = b->timer ? b->timer : g_idle_add_once(draw_again, b);
            return;
        }
    }
    b->has_changed = false;
}

void voxel_blocks_follow(voxel_blocks *b, const skerry_region *region)
{
    b->has_changed |= !region || region->sculpting;
    if (region)
        return;
    renderer_make_current(b->stage->base.renderer);
    g_hash_table_remove_all(b->by_key);
    g_ptr_array_set_size(b->blocks, 0);
    g_array_set_size(b->revisions, 0);
}

/* Counted from the scene's middle, so that floats serve however far out the model lies. */
void voxel_blocks_place(const stage *st, const int32_t start[3])
{
    const double *centre = st->scene.centre;
    gl_set_vector("origin", start[0] - centre[0], start[1] - centre[1], start[2] - centre[2], 0);
}

void voxel_blocks_draw(const voxel_blocks *b, voxel_kind kind)
{
    for (guint i = 0; i < b->blocks->len; i++) {
        const block *own = b->blocks->pdata[i];
        if (own->faces.count[kind]) {
            voxel_blocks_place(b->stage, own->start);
            voxel_faces_draw(&own->faces, kind);
        }
    }
}

voxel_blocks *voxel_blocks_new(stage *st)
{
    voxel_blocks made = {st, g_ptr_array_new_with_free_func(free_block),
                         g_hash_table_new(g_int64_hash, g_int64_equal),
                         .revisions = g_array_new(FALSE, FALSE, sizeof(guint32))};
    return g_memdup2(&made, sizeof made);
}

void voxel_blocks_free(voxel_blocks *b)
{
    g_clear_handle_id(&b->timer, g_source_remove);
    g_hash_table_unref(b->by_key);
    g_ptr_array_unref(b->blocks);
    g_array_unref(b->revisions);
    g_free(b);
}
