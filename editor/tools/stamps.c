#include "tools/stamps.h"

#include "document/task.h"

#include <math.h>

/* A file says nothing of how high it should be. */
static const double FILE_PROPORTION = 0.4;

/* As a share of a planet's radius: a stamp that spans a continent is not higher for that. */
static const double HIGHEST_ON_PLANET = 0.06;

typedef struct loading {
    char *path; /* NULL for the library's own. */
    GPtrArray *stamps;
} loading;

static void clear_stamp(void *user)
{
    stamp *s = user;
    g_free(s->name);
    skerry_grid_free(s->grid);
}

stamp *stamp_keep(const stamp *s)
{
    return g_atomic_rc_box_acquire((stamp *)s);
}

void stamp_release(void *s)
{
    g_atomic_rc_box_release_full(s, clear_stamp);
}

/* It is tried on a small flat world, so the preview cannot differ from what the tool does. */
static skerry_status find_relief(stamp *s, task *t)
{
    skerry_grid *flat = NULL;
    skerry_world *world = NULL;
    skerry_edit edit = skerry_edit_defaults(SKERRY_TOOL_STAMP);
    edit.radius = (RELIEF_SIDE - 1) / 2.0;
    edit.points = (double[]){edit.radius, edit.radius, 0};
    edit.point_count = 1;
    edit.stamp = s->grid;
    edit.stamp_is_signed = s->is_built_in;
    skerry_box all = {{0}, {RELIEF_SIDE, RELIEF_SIDE, 1}};
    skerry_status status = skerry_grid_wrap_heightmap(s->relief, RELIEF_SIDE, RELIEF_SIDE,
                                                      SKERRY_F32, NULL, &flat, &t->error);
    if (status == SKERRY_OK)
        status = skerry_world_import(flat, NULL, &t->job, &world, &t->error);
    if (status == SKERRY_OK)
        status = skerry_world_apply(world, &edit, NULL, &t->error);
    if (status == SKERRY_OK)
        status = skerry_grid_read(skerry_world_get_grid(world), &all, s->relief, &t->error);
    skerry_world_free(world);
    skerry_grid_free(flat);
    return status;
}

static stamp *add_stamp(loading *l, const char *name)
{
    stamp *s = g_atomic_rc_box_new0(stamp);
    s->name = g_filename_display_basename(name);
    g_ptr_array_add(l->stamps, s);
    return s;
}

static skerry_status make_built_in(task *t)
{
    skerry_status status = SKERRY_OK;
    for (size_t i = 0; status == SKERRY_OK && skerry_stamp_name(i) && task_goes_on(t); i++) {
        stamp *s = add_stamp(t->data, skerry_stamp_name(i));
        skerry_range range = {0};
        status = skerry_stamp_create(s->name, &s->grid, &t->error);
        if (status == SKERRY_OK)
            status = skerry_grid_range(s->grid, &t->job, &range, &t->error);
        s->is_built_in = true;
        s->proportion = range.max - range.min;
        if (status == SKERRY_OK)
            status = find_relief(s, t);
    }
    return status;
}

static skerry_status read_file(task *t)
{
    loading *l = t->data;
    stamp *s = add_stamp(l, l->path);
    s->proportion = FILE_PROPORTION;
    skerry_status status = skerry_grid_open(l->path, NULL, &t->job, &s->grid, &t->error);
    if (status == SKERRY_OK && skerry_grid_get_kind(s->grid) == SKERRY_GRID_HEIGHTMAP)
        status = skerry_grid_load(s->grid, &t->job, &t->error);
    return status == SKERRY_OK ? find_relief(s, t) : status;
}

static void take_stamps(task *t)
{
    EdToolbox *toolbox = t->owner;
    loading *l = t->data;
    if (t->status != SKERRY_OK)
        return;
    /* The library's own go first. A file that was quicker than those stays the chosen one. */
    guint place = l->path ? toolbox->stamps->len : 0, chosen = place;
    if (!l->path && toolbox->stamps->len)
        chosen = toolbox->chosen_stamp + l->stamps->len;
    for (guint i = 0; i < l->stamps->len; i++)
        g_ptr_array_insert(toolbox->stamps, (int)(place + i), stamp_keep(l->stamps->pdata[i]));
    g_object_set(toolbox, "chosen-stamp", chosen, NULL);
    g_signal_emit_by_name(toolbox, "changed");
}

static void free_loading(void *user)
{
    loading *l = user;
    g_free(l->path);
    g_ptr_array_unref(l->stamps);
    g_free(l);
}

static void start(EdToolbox *toolbox, const task_kind *kind, const char *path)
{
    loading l = {g_strdup(path), g_ptr_array_new_with_free_func(stamp_release)};
    task_start(kind, toolbox->document, toolbox, g_memdup2(&l, sizeof l));
}

void stamps_prepare(EdToolbox *toolbox)
{
    static const task_kind MAKING = {TASK_ALONE, .work = make_built_in, .done = take_stamps,
                                     .free_data = free_loading};
    if (!toolbox->has_asked_for_stamps)
        start(toolbox, &MAKING, NULL);
    toolbox->has_asked_for_stamps = true;
}

void stamps_add_file(EdToolbox *toolbox, const char *path)
{
    static const task_kind READING = {TASK_ALONE, "Reading the stamp", "Could Not Use the Stamp",
                                      read_file,  take_stamps,         .free_data = free_loading};
    start(toolbox, &READING, path);
}

const stamp *stamps_get_chosen(const EdToolbox *toolbox)
{
    const GPtrArray *stamps = toolbox->stamps;
    return toolbox->chosen_stamp < stamps->len ? stamps->pdata[toolbox->chosen_stamp] : NULL;
}

double stamps_get_height(const EdToolbox *toolbox)
{
    const EdDocument *d = toolbox->document;
    double radius = toolbox_get_radius(toolbox);
    if (d->info.settings.planet)
        radius = fmin(radius / document_cell(d, 1) * document_row_length(d),
                      2 * HIGHEST_ON_PLANET * d->info.radius);
    return toolbox->stamp_height / 100 * stamps_get_chosen(toolbox)->proportion * radius /
           d->info.stretch;
}
