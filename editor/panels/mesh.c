#include "panels/mesh.h"

#include "document/chore.h"
#include "panels/volume.h"
#include "views/surface.h"
#include "widgets.h"

/* A larger mesh takes seconds and gigabytes to check, so that waits to be asked for. */
enum { MOST_CHECKED_UNASKED = 3000000, RECHECK_MS = 600 };

/* In the order of the list, which has the last only for a voxel model. */
static const meshing_choice METHODS[] = {{.method = SKERRY_METHOD_TET6},
                                         {.method = SKERRY_METHOD_TET5},
                                         {.method = SKERRY_METHOD_DUAL},
                                         {.method = SKERRY_METHOD_DUAL, .sharp = true},
                                         {.method = SKERRY_METHOD_BLOCKS}};
static const guint BLOCKS = G_N_ELEMENTS(METHODS) - 1;

typedef struct inspection {
    meshing_choice choice;
    bool was_asked_for, is_checked;
    size_t triangles;
    skerry_verdict verdict;
} inspection;

struct mesh_panel {
    chore checking;
    bool is_stale, is_asked_for;
};

meshing_choice meshing_chosen(const editor *e)
{
    const document *d = e->document;
    meshing_choice choice = {.method = SKERRY_METHOD_AUTO};
    guint chosen = choice_of(e, "method");
    if ((d->is_volume || d->info.bricks) && chosen < BLOCKS + d->is_voxels)
        choice = METHODS[chosen];
    choice.level_count = d->is_volume ? volume_levels(e, choice.levels) : 0;
    return choice;
}

static skerry_status count_block(void *user, const skerry_mesh_block *block, skerry_error *error)
{
    (void)error;
    ((inspection *)user)->triangles += block->triangle_count;
    return SKERRY_OK;
}

static skerry_status inspect(task *t)
{
    inspection *found = t->data;
    skerry_grid *grid = skerry_world_get_grid(t->world);
    skerry_mesh_options options = meshing_options(&found->choice);
    options.normals = SKERRY_NO;
    options.no_uvs = true;
    skerry_status status = skerry_mesh_stream(
        grid, &options, &t->job, &(skerry_mesh_sink){.block = count_block, .user = found}, NULL,
        &t->error);
    if (status != SKERRY_OK || (found->triangles > MOST_CHECKED_UNASKED && !found->was_asked_for))
        return status;
    skerry_mesh *mesh;
    skerry_check_report report = {0};
    skerry_check_options allowed = {.allow_nonmanifold = options.method == SKERRY_METHOD_BLOCKS};
    status = skerry_mesh_build(grid, &options, &t->job, &mesh, NULL, &t->error);
    if (status == SKERRY_OK)
        status = skerry_check_mesh(mesh, &allowed, &t->job, &report, &t->error);
    found->verdict = report.whole;
    found->is_checked = true;
    skerry_check_report_free(&report);
    skerry_mesh_free(mesh);
    return status;
}

static void show_verdict(const editor *e, const char *style, const char *text)
{
    gtk_widget_set_css_classes(widget(e, "verdict"), (const char *[]){style, NULL});
    set_label(e, "verdict", "%s", text);
    show_if(e, "check_now", false);
}

static const char *words_for(const skerry_verdict *verdict)
{
    if (!verdict->passed)
        return "Not a sound solid";
    return verdict->manifold
               ? "Watertight: closed, manifold and wound outward"
               : "Closed and wound outward; some voxels touch only at an edge or a corner";
}

static void recheck(editor *e);

static void show_inspection(task *t)
{
    editor *e = t->list->owner;
    const inspection *found = t->data;
    bool was_stopped = t->status == SKERRY_CANCELLED;
    chore_reset(&e->mesh->checking);
    if (e->mesh->is_stale) {
        recheck(e);
        return;
    }
    set_label(e, "triangle_count", "%'zu", found->triangles);
    if (t->status != SKERRY_OK || !found->is_checked)
        show_verdict(e, t->status == SKERRY_OK || was_stopped ? "dim-label" : "error",
                     t->status == SKERRY_OK || was_stopped ? "Not checked" : t->error.message);
    else
        show_verdict(e, found->verdict.passed ? "success" : "error", words_for(&found->verdict));
    show_if(e, "check_now", was_stopped || (t->status == SKERRY_OK && !found->is_checked));
}

static task *start_checking(void *owner)
{
    static const task_kind UNASKED = {TASK_COPIES, .work = inspect, .done = show_inspection,
                                      .free_data = g_free},
                           ASKED = {TASK_COPIES, "Checking the mesh", .work = inspect,
                                    .done = show_inspection, .free_data = g_free};
    editor *e = owner;
    inspection wanted = {meshing_chosen(e), .was_asked_for = e->mesh->is_asked_for};
    e->mesh->is_stale = e->mesh->is_asked_for = false;
    return editor_start(e, wanted.was_asked_for ? &ASKED : &UNASKED,
                        g_memdup2(&wanted, sizeof wanted));
}

/* It waits for a pause, and for the view to be shown. */
static void recheck(editor *e)
{
    chore *checking = &e->mesh->checking;
    e->mesh->is_stale = true;
    task_cancel(checking->running);
    if (!checking->running)
        chore_reset(checking);
    show_verdict(e, "dim-label", "Checking…");
    if (editor_view(e) == VIEW_SURFACE)
        chore_ask(checking);
}

void meshing_changed(editor *e)
{
    recheck(e);
    surface_remesh(e);
}

static void check_now(editor *e)
{
    e->mesh->is_asked_for = true;
    recheck(e);
}

static void list_methods(editor *e)
{
    GtkStringList *list = widget(e, "methods");
    bool lists_blocks = gtk_string_list_get_string(list, BLOCKS);
    if (lists_blocks == e->document->is_voxels)
        return;
    if (lists_blocks)
        gtk_string_list_remove(list, BLOCKS);
    else
        gtk_string_list_append(list, "blocks");
    choose(e, "method", lists_blocks ? 0 : BLOCKS);
}

static void follow(editor *e, const skerry_region *region)
{
    if (!region) {
        chore_reset(&e->mesh->checking);
        set_label(e, "triangle_count", "…");
        list_methods(e);
    }
    gtk_widget_set_sensitive(widget(e, "method"),
                             e->document->is_volume || e->document->info.bricks);
    bool is_waiting = e->mesh->is_stale && !e->mesh->checking.is_wanted;
    if (!region || region->heights || region->sculpting || region->settings || is_waiting)
        recheck(e);
}

static void create(editor *e)
{
    e->mesh = g_new0(struct mesh_panel, 1);
    e->mesh->checking = (chore){e, &e->document, start_checking, .delay_ms = RECHECK_MS};
    on(e, "method", "notify::selected", meshing_changed);
    on(e, "check_now", "clicked", check_now);
}

static void free_panel(editor *e)
{
    chore_reset(&e->mesh->checking);
    g_clear_pointer(&e->mesh, g_free);
}

const editor_part mesh_part = {create, follow, free_panel};
