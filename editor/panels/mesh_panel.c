/* How the Surface view meshes the world, and what the checker makes of that mesh. */
#include "document/meshing.h"
#include "document/messages.h"
#include "document/updater.h"
#include "document/view_options.h"
#include "panels/panels.h"

/* A larger mesh takes seconds and gigabytes to check, so that waits to be asked for. */
enum { MOST_CHECKED_UNASKED = 3000000, RECHECK_MS = 600 };

typedef struct inspection {
    meshing_choice choice;
    bool was_asked_for, is_checked;
    size_t triangles;
    skerry_verdict verdict;
} inspection;

struct _EdMeshPanel {
    AdwPreferencesGroup parent;
    EdDocument *document;
    EdViewOptions *view_options;
    EdMeshing *meshing;
    GtkWidget *method, *check_button;
    GtkLabel *triangle_count, *verdict;
    updater checking;
    bool is_stale, is_asked_for;
};

G_DEFINE_FINAL_TYPE(EdMeshPanel, ed_mesh_panel, ADW_TYPE_PREFERENCES_GROUP)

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

static void show_verdict(EdMeshPanel *self, const char *style, const char *text)
{
    gtk_widget_set_css_classes(GTK_WIDGET(self->verdict), (const char *[]){style, NULL});
    set_label(self->verdict, "%s", text);
    gtk_widget_hide(self->check_button);
}

static const char *words_for(const skerry_verdict *verdict)
{
    if (!verdict->passed)
        return "Not a sound solid";
    return verdict->manifold
               ? "Watertight: closed, manifold and wound outward"
               : "Closed and wound outward; some voxels touch only at an edge or a corner";
}

/* The check waits for a pause, and for the view to be shown. */
static void recheck(EdMeshPanel *self)
{
    self->is_stale = true;
    if (self->checking.running)
        task_cancel(self->checking.running);
    else
        updater_reset(&self->checking);
    show_verdict(self, "dim-label", "Checking…");
    if (self->view_options->view == VIEW_SURFACE)
        updater_ask(&self->checking);
}

static void show_inspection(task *t)
{
    EdMeshPanel *self = t->owner;
    const inspection *found = t->data;
    updater_reset(&self->checking);
    if (self->is_stale) {
        recheck(self);
        return;
    }
    set_label(self->triangle_count, "%'zu", found->triangles);
    if (t->status == SKERRY_OK && found->is_checked) {
        show_verdict(self, found->verdict.passed ? "success" : "error", words_for(&found->verdict));
    } else if (t->status == SKERRY_OK || t->status == SKERRY_CANCELLED) {
        show_verdict(self, "dim-label", "Not checked");
        gtk_widget_show(self->check_button);
    } else {
        g_autofree char *reason = word_error(&t->error);
        show_verdict(self, "error", reason);
    }
}

static task *start_checking(void *owner)
{
    static const task_kind UNASKED = {TASK_COPIES, .work = inspect, .done = show_inspection,
                                      .free_data = g_free},
                           ASKED = {TASK_COPIES, "Checking the mesh", .work = inspect,
                                    .done = show_inspection, .free_data = g_free};
    EdMeshPanel *self = owner;
    inspection wanted = {meshing_get_choice(self->meshing), .was_asked_for = self->is_asked_for};
    self->is_stale = self->is_asked_for = false;
    return task_start(wanted.was_asked_for ? &ASKED : &UNASKED, self->document, self,
                      g_memdup2(&wanted, sizeof wanted));
}

static void check_now(EdMeshPanel *self)
{
    self->is_asked_for = true;
    recheck(self);
}

static void follow_view(EdMeshPanel *self)
{
    if (self->is_stale && !self->checking.is_wanted)
        recheck(self);
}

static void follow(EdMeshPanel *self, const skerry_region *region)
{
    if (!region) {
        g_auto(GStrv) methods = meshing_list_methods(self->meshing);
        updater_reset(&self->checking);
        set_label(self->triangle_count, "…");
        show_choices(self->method, (const char **)methods, -1, self->meshing->method);
    }
    gtk_widget_set_sensitive(self->method,
                             self->document->is_volume || self->document->info.bricks);
    if (!region || region->heights || region->sculpting || region->settings)
        recheck(self);
}

static void constructed(GObject *object)
{
    EdMeshPanel *self = ED_MESH_PANEL(object);
    G_OBJECT_CLASS(ed_mesh_panel_parent_class)->constructed(object);
    updater_init(&self->checking, self->document, self, start_checking, RECHECK_MS);
    self->checking.spares_strokes = true;
    offer_flags(self, "show", self->view_options);
    bind_control(self->meshing, "method", self->method, "selected");
    LISTEN(self->document, "changed", follow, self);
    LISTEN(self->meshing, "changed", recheck, self);
    LISTEN(self->view_options, "notify::view", follow_view, self);
}

static void ed_mesh_panel_class_init(EdMeshPanelClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdMeshPanel, document, ED_TYPE_DOCUMENT);
    ADD_MODEL(class, EdMeshPanel, view_options, ED_TYPE_VIEW_OPTIONS);
    ADD_MODEL(class, EdMeshPanel, meshing, ED_TYPE_MESHING);
    USE_TEMPLATE(class, "mesh_panel");
    ADD_CHILD(class, EdMeshPanel, method);
    ADD_CHILD(class, EdMeshPanel, check_button);
    ADD_CHILD(class, EdMeshPanel, triangle_count);
    ADD_CHILD(class, EdMeshPanel, verdict);
    ADD_HANDLER(class, check_now);
}

static void ed_mesh_panel_init(EdMeshPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
