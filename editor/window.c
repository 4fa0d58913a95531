/* The window: making its parts, telling them of changes, and showing their progress. */
#include "dialogs/chooser.h"
#include "dialogs/opening.h"
#include "views/canvas.h"
#include "widgets.h"

enum { PROGRESS_MS = 100, QUIET_MICROSECONDS = 250000 };

static const editor_part *const PARTS[] = {
    &canvas_part, &tools_part,   &settings_part, &features_part,    &volume_part,      &mesh_part,
    &files_part,  &opening_part, &recovery_part, &new_part,         &import_part,      &export_part,
    &levels_part, &figures_part, &play_part,     &level_tools_part, &level_export_part};
static const char *const LAYOUTS[] = {"level_tools",  "tools", "physics", "inspector", "window",
                                      "level_export", "new",   "import",  "export",    "shortcuts"};

/* The same world as data/island.skerry. */
static const skerry_generate_options SAMPLE = {SKERRY_PRESET_ISLAND, 256, 3};

/* The pages of the inspector's stack. */
static const char *const VIEW_NAMES[] = {
    [VIEW_MAP] = "map", [VIEW_SURFACE] = "surface", [VIEW_PHYSICS] = "physics"};

view_kind editor_view(const editor *e)
{
    const char *name = adw_view_stack_get_visible_child_name(widget(e, "views"));
    for (view_kind kind = 0; kind < G_N_ELEMENTS(VIEW_NAMES); kind++)
        if (g_strcmp0(name, VIEW_NAMES[kind]) == 0)
            return kind;
    return VIEW_MAP;
}

void editor_show_view(editor *e, view_kind shown)
{
    adw_view_stack_set_visible_child_name(widget(e, "views"), VIEW_NAMES[shown]);
}

static void enable(const editor *e, const char *action, bool is_enabled)
{
    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(e->window), action)), is_enabled);
}

static const char *stage_page(const editor *e)
{
    if (e->is_starting)
        return "opening";

    return canvas_problem(e)                                      ? "no-drawing"
           : e->document->is_volume && editor_view(e) == VIEW_MAP ? "no-map"
                                                                  : "canvas";
}

void editor_refresh(editor *e)
{
    const document *d = e->document;
    skerry_history_info history = skerry_history_get_info(d->history);
    g_autofree char *title = g_strdup_printf("%s%s – Skerry", document_is_modified(d) ? "• " : "",
                                             e->is_starting ? "Opening" : d->name);
    if (g_strcmp0(title, gtk_window_get_title(e->window)) != 0)
        gtk_window_set_title(e->window, title);
    set_label(e, "document_name", "%s%s", document_is_modified(d) ? "• " : "",
              e->is_starting ? "" : d->name);
    enable(e, "undo", history.undoable || !document_is_calm(d));
    enable(e, "redo", history.redoable || !document_is_calm(d));
    gtk_stack_set_visible_child_name(widget(e, "stage"), stage_page(e));
    adw_status_page_set_description(widget(e, "no_drawing"), canvas_problem(e));
}

void editor_follow(editor *e, const skerry_region *region)
{
    e->is_syncing = true;
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
        if (PARTS[i]->follow)
            PARTS[i]->follow(e, region);
    e->is_syncing = false;
    editor_refresh(e);
}

static void tell_parts(void *owner, const skerry_region *region)
{
    editor_follow(owner, region);
}

/* One that is refused would be at each dab, so the stroke ends. */
static void show_refusal(void *owner, const skerry_error *error)
{
    canvas_end_stroke(owner);
    show_toast(owner, "%s", error->message);
}

void editor_show_document(editor *e, document *shown)
{
    if (e->document) {
        canvas_end_stroke(e);
        dismiss_chooser(e);
        document_close(e->document);
    }
    e->document = shown;
    e->is_starting = false;
    shown->listener = (document_listener){e, tell_parts, show_refusal};
    editor_follow(e, NULL);
    editor_show_view(e, shown->is_volume                      ? VIEW_SURFACE
                        : shown->source && shown->info.levels ? VIEW_PHYSICS
                                                              : VIEW_MAP);
}

static void follow_view(editor *e)
{
    if (e->is_closing)
        return;
    canvas_end_stroke(e);
    editor_follow(e, &(skerry_region){0});
}

static task *announced_task(const editor *e)
{
    for (guint i = 0; i < e->tasks->running->len; i++) {
        task *t = e->tasks->running->pdata[i];
        if (t->kind->doing && task_goes_on(t))
            return t;
    }
    return NULL;
}

static gboolean show_progress(void *user)
{
    editor *e = user;
    task *t = announced_task(e);
    show_if(e, "progress_box", t && g_get_monotonic_time() - t->started > QUIET_MICROSECONDS);
    if (t) {
        set_label(e, "progress_label", "%s", t->kind->doing);
        gtk_progress_bar_set_fraction(widget(e, "progress"),
                                      g_atomic_int_get(&t->thousandths) / 1e3);
    }
    e->progress_timer = t ? e->progress_timer : 0;
    return t != NULL;
}

task *editor_start(editor *e, const task_kind *kind, void *data)
{
    /* The world that was asked for last is the one to show. */
    for (guint i = 0; kind->brings_a_world && i < e->tasks->running->len; i++)
        if (((task *)e->tasks->running->pdata[i])->kind->brings_a_world)
            task_cancel(e->tasks->running->pdata[i]);
    if (kind->doing && !e->progress_timer)
        e->progress_timer = g_timeout_add(PROGRESS_MS, show_progress, e);
    return task_start(e->tasks, kind, e->document, data);
}

static void cancel_announced(editor *e)
{
    task_cancel(announced_task(e));
}

static void free_if_idle(editor *e)
{
    if (!e->is_closing || e->tasks->running->len)
        return;
    g_application_release(g_application_get_default());
    g_ptr_array_unref(e->tasks->running);
    g_free(e->tasks);
    g_free(e);
}

static void end_task(void *owner, const task *t)
{
    editor *e = owner;
    if (!e->is_closing && t->kind->failed && t->status != SKERRY_OK &&
        t->status != SKERRY_CANCELLED)
        show_error(e, t->kind->failed, t->error.message);
    free_if_idle(e);
}

/* The dialogs go first, since they point to the window. */
static void destroy_widgets(editor *e)
{
    g_autoptr(GSList) objects = gtk_builder_get_objects(e->ui);
    dismiss_chooser(e);
    for (const GSList *link = objects; link; link = link->next)
        g_signal_handlers_disconnect_by_data(link->data, e);
    for (const GSList *link = objects; link; link = link->next) {
        if (GTK_IS_WINDOW(link->data) && link->data != e->window) {
            gtk_window_set_transient_for(link->data, NULL);
            gtk_window_destroy(link->data);
        }
    }
    gtk_window_destroy(e->window);
    g_object_unref(e->ui);
}

static gboolean take_down(void *user)
{
    editor *e = user;
    canvas_end_stroke(e);
    e->is_closing = e->is_syncing = e->tasks->is_closed = true;
    g_clear_handle_id(&e->progress_timer, g_source_remove);
    g_application_hold(g_application_get_default());
    for (guint i = 0; i < e->tasks->running->len; i++)
        task_cancel(e->tasks->running->pdata[i]);
    for (size_t i = G_N_ELEMENTS(PARTS); i-- > 0;)
        if (PARTS[i]->free)
            PARTS[i]->free(e);
    destroy_widgets(e);
    document_close(e->document);
    free_if_idle(e);
    return G_SOURCE_REMOVE;
}

/* Later, since whoever asks is still using the editor. */
void editor_close(editor *e)
{
    if (gtk_widget_get_sensitive(GTK_WIDGET(e->window)))
        g_idle_add_full(G_PRIORITY_HIGH, take_down, e, NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(e->window), FALSE);
}

static void load_layouts(editor *e)
{
    e->ui = gtk_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(LAYOUTS); i++) {
        g_autofree char *path = g_strdup_printf(RESOURCES "ui/%s.ui", LAYOUTS[i]);
        g_autoptr(GError) error = NULL;
        if (!gtk_builder_add_from_resource(e->ui, path, &error))
            g_error("%s", error->message);
    }
    e->window = widget(e, "window");
}

editor *editor_create(GtkApplication *application, const char *path)
{
    skerry_world *sample;
    skerry_error error;
    if (skerry_world_generate(&SAMPLE, NULL, &sample, &error) != SKERRY_OK) {
        g_printerr("skerry-editor: %s\n", error.message);
        return NULL;
    }
    editor *e = g_new0(editor, 1);
    e->tasks = g_memdup2(&(task_list){g_ptr_array_new(), e, end_task, false}, sizeof *e->tasks);
    load_layouts(e);
    gtk_window_set_application(e->window, application);
    editor_add_actions(e);
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
        PARTS[i]->create(e);
    editor_show_document(e, document_new(sample, NULL, "Sample island"));
    on(e, "views", "notify::visible-child", follow_view);
    on(e, "cancel_task", "clicked", cancel_announced);
    if (path) {
        e->is_starting = true;
        open_file(e, path, NULL);
        editor_refresh(e);
    }
    gtk_window_present(e->window);
    return e;
}
