#include "views/volume_mesh.h"

#include "document/updater.h"

static const double VEIL = 0.3; /* The opacity of an isosurface that has another within it. */

/* In samples. Normals reach one beyond a piece, and a piece has one more than its cells. */
enum { COLUMN_SIDE = 64, REACH = 2, FACES = 6 };

/* The surface is in open columns. Each of the grid's faces is a closed piece, one cell thick, of
 * which only the outer cap is drawn. */
typedef struct piece {
    skerry_box region;
    int cap; /* SKERRY_SMOOTH for a column. */
    bool is_stale;
    gl_mesh shown;
} piece;

typedef struct extraction {
    meshing_choice choice;
    GArray *pieces; /* Copies, of which the stale ones get a mesh. */
} extraction;

struct volume_mesh {
    stage *stage;
    EdDocument *document;
    updater meshing;
    GArray *pieces;
    meshing_choice shown;
};

static piece *piece_at(GArray *pieces, guint index)
{
    return &g_array_index(pieces, piece, index);
}

static void clear_piece(void *cleared)
{
    gl_mesh_set(&((piece *)cleared)->shown, NULL);
}

static GArray *new_pieces(void)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(piece));
    g_array_set_clear_func(pieces, clear_piece);
    return pieces;
}

static void divide(GArray *pieces, const size_t dims[3])
{
    for (size_t y = 0; y + 1 < dims[1]; y += COLUMN_SIDE) {
        for (size_t x = 0; x + 1 < dims[0]; x += COLUMN_SIDE) {
            piece column = {
                {{x, y, 0},
                 {MIN(COLUMN_SIDE + 1, dims[0] - x), MIN(COLUMN_SIDE + 1, dims[1] - y), dims[2]}},
                .cap = SKERRY_SMOOTH};
            g_array_append_val(pieces, column);
        }
    }
    for (size_t face = 0; face < FACES; face++) {
        piece side = {{{0}, {dims[0], dims[1], dims[2]}}, .cap = (int)face};
        side.region.start[face / 2] = face % 2 ? dims[face / 2] - 2 : 0;
        side.region.size[face / 2] = 2;
        g_array_append_val(pieces, side);
    }
}

/* An isovalue that nothing exceeds shows nothing, and the verdict says why. */
static skerry_status extract(task *t)
{
    extraction *x = t->data;
    skerry_mesh_options options = meshing_options(&x->choice);
    for (guint i = 0; i < x->pieces->len && task_goes_on(t); i++) {
        piece *p = piece_at(x->pieces, i);
        options.region = p->region;
        options.open = p->cap == SKERRY_SMOOTH && p->region.size[0];
        if (p->is_stale)
            skerry_mesh_build(skerry_world_get_grid(t->world), &options, NULL, &p->shown.mesh, NULL,
                              NULL);
        g_atomic_int_set(&t->thousandths, (int)(1000 * i / x->pieces->len));
    }
    return task_goes_on(t) ? SKERRY_OK : SKERRY_CANCELLED;
}

static void take_meshes(task *t)
{
    volume_mesh *v = t->owner;
    extraction *x = t->data;
    bool is_wanted = v->meshing.is_wanted;
    updater_reset(&v->meshing);
    if (is_wanted)
        updater_ask(&v->meshing);
    renderer_make_current(v->stage->base.renderer);
    for (guint i = 0; i < x->pieces->len; i++) {
        piece *made = piece_at(x->pieces, i), *own = piece_at(v->pieces, i);
        if (made->is_stale && t->status == SKERRY_OK)
            gl_mesh_set(&own->shown, g_steal_pointer(&made->shown.mesh));
        own->is_stale |= made->is_stale && t->status != SKERRY_OK;
    }
    v->shown = t->status == SKERRY_OK ? x->choice : v->shown;
    renderer_redraw(v->stage->base.renderer);
}

static void free_extraction(void *data)
{
    g_array_unref(((extraction *)data)->pieces);
    g_free(data);
}

static task *start_meshing(void *owner)
{
    static const task_kind MESHING = {TASK_READS, "Meshing", .work = extract, .done = take_meshes,
                                      .free_data = free_extraction};
    volume_mesh *v = owner;
    GArray *pieces = v->pieces;
    extraction x = {meshing_get_choice(v->stage->meshing), new_pieces()};
    for (guint i = 0; i < pieces->len; i++) {
        piece *own = piece_at(pieces, i), copy = {own->region, own->cap, .is_stale = own->is_stale};
        g_array_append_val(x.pieces, copy);
        own->is_stale = false;
    }
    return task_start(&MESHING, v->document, v, g_memdup2(&x, sizeof x));
}

static bool is_touched(const piece *p, const skerry_region *region)
{
    const skerry_box *own = &p->region, *edited = &region->samples;
    bool overlaps = region->sculpting;
    for (int axis = 0; axis < 2; axis++)
        overlaps &= edited->start[axis] < own->start[axis] + own->size[axis] + REACH &&
                    own->start[axis] < edited->start[axis] + edited->size[axis] + REACH;
    return overlaps || region->settings;
}

void volume_mesh_follow(volume_mesh *v, const skerry_region *region)
{
    if (!region) {
        updater_reset(&v->meshing);
        renderer_make_current(v->stage->base.renderer);
        g_array_set_size(v->pieces, 0);
        if (v->document->is_volume && !v->document->is_voxels)
            divide(v->pieces, v->document->layout.dims);
    }
    for (guint i = 0; i < v->pieces->len; i++) {
        if (!region || is_touched(piece_at(v->pieces, i), region)) {
            piece_at(v->pieces, i)->is_stale = true;
            updater_ask(&v->meshing);
        }
    }
}

static void draw_isosurface(const volume_mesh *v, size_t object, double opacity)
{
    GArray *pieces = v->pieces;
    for (guint i = 0; i < pieces->len; i++) {
        piece *p = piece_at(pieces, i);
        if (p->shown.mesh && object < skerry_mesh_object_count(p->shown.mesh))
            stage_draw_object(v->stage, &p->shown, object, p->cap, opacity);
    }
}

/* The highest isovalue is the innermost, and is solid. The others are veils over it. */
void volume_mesh_draw(volume_mesh *v)
{
    size_t innermost = 0;
    for (size_t i = 1; i < v->shown.isovalue_count; i++)
        innermost = v->shown.isovalues[i] > v->shown.isovalues[innermost] ? i : innermost;
    stage_use(v->stage, MESH_PROGRAM);
    draw_isosurface(v, innermost, 1);
    glDepthMask(GL_FALSE);
    glEnable(GL_CULL_FACE);
    for (size_t i = 0; i < v->shown.isovalue_count; i++)
        if (i != innermost)
            draw_isosurface(v, i, VEIL);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_TRUE);
}

volume_mesh *volume_mesh_new(stage *st)
{
    volume_mesh *v = g_new(volume_mesh, 1);
    *v = (volume_mesh){st, st->base.document, .pieces = new_pieces()};
    updater_init(&v->meshing, v->document, v, start_meshing, 0);
    return v;
}

void volume_mesh_free(volume_mesh *v)
{
    g_array_unref(v->pieces);
    g_free(v);
}
