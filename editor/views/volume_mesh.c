#include "views/volume_mesh.h"

#include "document/chore.h"
#include "panels/mesh.h"
#include "views/surface.h"
#include "widgets.h"

static const double VEIL = 0.3; /* The opacity of a level that has another within it. */

typedef struct extraction {
    meshing_choice choice;
    skerry_mesh *mesh;
} extraction;

struct volume_mesh {
    chore meshing;
    gl_mesh mesh;
    meshing_choice shown;
};

static skerry_status extract(task *t)
{
    extraction *x = t->data;
    skerry_mesh_options options = meshing_options(&x->choice);
    return skerry_mesh_build(skerry_world_get_grid(t->world), &options, &t->job, &x->mesh, NULL,
                             &t->error);
}

/* A level that nothing exceeds shows nothing, and the verdict says why. */
static void take_mesh(task *t)
{
    editor *e = t->list->owner;
    struct volume_mesh *v = e->canvas->surface->volume;
    extraction *x = t->data;
    bool is_wanted = v->meshing.is_wanted;
    chore_reset(&v->meshing);
    if (is_wanted)
        chore_ask(&v->meshing);
    if (t->status == SKERRY_CANCELLED)
        return;
    canvas_make_current(e);
    gl_mesh_set(&v->mesh, g_steal_pointer(&x->mesh));
    v->shown = x->choice;
    canvas_redraw(e);
}

static void free_extraction(void *data)
{
    skerry_mesh_free(((extraction *)data)->mesh);
    g_free(data);
}

static task *start_meshing(void *owner)
{
    static const task_kind MESHING = {TASK_READS, "Meshing", .work = extract, .done = take_mesh,
                                      .free_data = free_extraction};
    return editor_start(owner, &MESHING,
                        g_memdup2(&(extraction){meshing_chosen(owner), NULL}, sizeof(extraction)));
}

void volume_mesh_follow(editor *e, const skerry_region *region)
{
    struct volume_mesh *v = e->canvas->surface->volume;
    if (!region) {
        chore_reset(&v->meshing);
        canvas_make_current(e);
        gl_mesh_set(&v->mesh, NULL);
    }
    if (e->document->is_volume && (!region || region->settings || region->sculpting))
        chore_ask(&v->meshing);
}

/* The highest level is the innermost, and is solid. The others are veils over it. */
void volume_mesh_draw(editor *e)
{
    struct volume_mesh *v = e->canvas->surface->volume;
    size_t innermost = 0;
    if (!v->mesh.mesh)
        return;
    for (size_t i = 1; i < v->shown.level_count; i++)
        innermost = v->shown.levels[i] > v->shown.levels[innermost] ? i : innermost;
    surface_use(e, MESH_PROGRAM);
    surface_draw_object(e, &v->mesh, innermost, 1);
    glDepthMask(GL_FALSE);
    glEnable(GL_CULL_FACE);
    for (size_t i = 0; i < v->shown.level_count; i++)
        if (i != innermost)
            surface_draw_object(e, &v->mesh, i, VEIL);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_TRUE);
}

void volume_mesh_create(editor *e)
{
    e->canvas->surface->volume = g_new0(struct volume_mesh, 1);
    e->canvas->surface->volume->meshing = (chore){e, &e->document, .start = start_meshing};
}

void volume_mesh_free(editor *e)
{
    struct volume_mesh *v = e->canvas->surface->volume;
    chore_reset(&v->meshing);
    gl_mesh_set(&v->mesh, NULL);
    g_free(v);
}
