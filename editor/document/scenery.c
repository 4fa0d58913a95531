#include "document/scenery.h"

#include <assert.h>
#include <math.h>

typedef struct survey_work {
    skerry_world *copy; /* Of a small world. */
    surveyed found;
} survey_work;

G_DEFINE_FINAL_TYPE(EdScenery, ed_scenery, G_TYPE_OBJECT)

static void clear(surveyed *s)
{
    skerry_scenery_free(s->scenery);
    g_free(s->lake_cells);
    g_free(s->river_field);
    *s = (surveyed){0};
}

static void free_work(void *user)
{
    survey_work *work = user;
    skerry_world_free(work->copy);
    clear(&work->found);
    g_free(work);
}

/* A lake at any of a cell's corners stands in all of it, so a shader needs only one look. */
static float *spread_lakes(const float *lakes, size_t width, size_t height, bool wraps)
{
    float *cells = lakes ? g_try_new(float, width *height) : NULL;
    for (size_t row = 0; cells && row < height; row++) {
        const float *own = lakes + row * width, *north = row ? own - width : own;
        for (size_t column = 0; column < width; column++) {
            size_t east = column + 1 < width ? column + 1 : (wraps ? 0 : column);
            const float corners[] = {own[column], own[east], north[column], north[east]};
            float level = NO_LAKE;
            for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
                level = corners[i] > level ? corners[i] : level;
            cells[row * width + column] = level;
        }
    }
    return cells;
}

static skerry_status survey_world(skerry_world *world, const skerry_job *job, surveyed *found,
                                  skerry_error *error)
{
    skerry_status status = skerry_scenery_survey(world, job, &found->scenery, error);
    if (status != SKERRY_OK)
        return status;
    skerry_layout layout = skerry_grid_get_layout(skerry_world_get_grid(world));
    bool is_planet = skerry_world_get_info(world).settings.planet;
    found->width = layout.dims[0];
    found->height = layout.dims[1];
    found->lake_cells = spread_lakes(skerry_scenery_get_lakes(found->scenery), found->width,
                                     found->height, is_planet);
    found->river_field = river_field_new(found->scenery, &layout, is_planet);
    return SKERRY_OK;
}

static void show(EdScenery *self, surveyed *found)
{
    clear(&self->shown);
    self->shown = *found;
    *found = (surveyed){0};
    self->surveys++;
    g_signal_emit_by_name(self, "changed");
}

/* Half of the cores are left to the window. */
static skerry_status survey(task *t)
{
    survey_work *work = t->data;
    t->job.threads = MAX((int)g_get_num_processors() / 2, 1);
    return survey_world(work->copy ? work->copy : t->world, &t->job, &work->found, &t->error);
}

static void take_survey(task *t)
{
    EdScenery *self = t->owner;
    surveyed *found = &((survey_work *)t->data)->found;
    updater_done(&self->updater, t);
    if (t->status == SKERRY_OK && self->document->is_stroking &&
        document_is_large(self->document)) {
        clear(&self->held);
        self->held = *found;
        *found = (surveyed){0};
    } else if (t->status == SKERRY_OK) {
        show(self, found);
    } else if (t->status != SKERRY_CANCELLED) {
        document_tell_error(self->document, &t->error);
    }
}

/* A small world is copied here and now, so that no edit ever waits for another thread. */
static task *start(void *owner)
{
    static const task_kind SMALL = {TASK_ALONE, .work = survey, take_survey, free_work},
                           LARGE = {TASK_COPIES_OR_YIELDS, .work = survey, take_survey, free_work};
    EdScenery *self = owner;
    EdDocument *d = self->document;
    survey_work *work = g_new0(survey_work, 1);
    if (!document_is_large(d))
        skerry_world_import(skerry_world_get_grid(d->world), NULL, &(skerry_job){.threads = 1},
                            &work->copy, NULL);
    return task_start(work->copy ? &SMALL : &LARGE, d, self, work);
}

static void follow_stroke(EdScenery *self)
{
    if (!self->document->is_stroking && self->held.scenery)
        show(self, &self->held);
}

static bool needs_survey(const EdDocument *d)
{
    const skerry_landscape *own = skerry_world_get_landscape(d->world);
    return own->climate || own->rule_count || own->lakes || own->rivers > 0;
}

/* A small world that is new is surveyed before its first frame, so it is never seen bare. */
static void start_over(EdScenery *self)
{
    const EdDocument *d = self->document;
    surveyed found = {0};
    updater_reset(&self->updater);
    clear(&self->held);
    if (needs_survey(d) &&
        (document_is_large(d) || survey_world(d->world, NULL, &found, NULL) != SKERRY_OK))
        updater_ask(&self->updater);
    show(self, &found);
}

static void follow(EdScenery *self, const skerry_region *region)
{
    const EdDocument *d = self->document;
    if (!region || (region->landscape && !needs_survey(d)))
        start_over(self);
    else if (needs_survey(d) &&
             (region->heights || region->settings || region->materials || region->landscape))
        updater_ask(&self->updater);
}

static bool is_on_map(const EdDocument *d, const double point[2])
{
    double x = document_index_at(d, point, 0), y = document_index_at(d, point, 1);
    return !d->is_volume && x >= 0 && x <= (double)d->layout.dims[0] - 1 && y >= 0 &&
           y <= (double)d->layout.dims[1] - 1;
}

double scenery_water_at(const EdScenery *self, const double point[2])
{
    const EdDocument *d = self->document;
    const surveyed *s = &self->shown;
    double sea = d->info.settings.has_sea_level ? d->info.settings.sea_level : NO_LAKE;
    if (!s->lake_cells || !is_on_map(d, point))
        return sea;
    size_t column = (size_t)document_index_at(d, point, 0),
           row = (size_t)ceil(document_index_at(d, point, 1));
    assert(column < s->width && row < s->height);
    return fmax(sea, s->lake_cells[row * s->width + column]);
}

const char *scenery_name_at(const EdScenery *self, const double point[3])
{
    const EdDocument *d = self->document;
    const surveyed *s = &self->shown;
    if (!is_on_map(d, point))
        return NULL;
    size_t column = (size_t)round(document_index_at(d, point, 0)),
           row = (size_t)round(document_index_at(d, point, 1));
    if (d->info.settings.has_sea_level && point[2] <= d->info.settings.sea_level)
        return "sea";
    if (point[2] < scenery_water_at(self, point))
        return "lake";
    if (s->river_field && river_texel_is_wet(s->river_field[row * s->width + column]))
        return "river";
    return skerry_scenery_cover_name(s->scenery, d->world, column, row);
}

static void constructed(GObject *object)
{
    EdScenery *self = ED_SCENERY(object);
    G_OBJECT_CLASS(ed_scenery_parent_class)->constructed(object);
    updater_init(&self->updater, self->document, self, start, 0);
    self->updater.spares_strokes = true;
    LISTEN(self->document, "changed", follow, self);
    LISTEN(self->document, "notify::is-stroking", follow_stroke, self);
}

static void finalize(GObject *object)
{
    clear(&ED_SCENERY(object)->shown);
    clear(&ED_SCENERY(object)->held);
    G_OBJECT_CLASS(ed_scenery_parent_class)->finalize(object);
}

static void ed_scenery_class_init(EdSceneryClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    G_OBJECT_CLASS(class)->finalize = finalize;
    ADD_MODEL(class, EdScenery, document, ED_TYPE_DOCUMENT);
    ADD_SIGNAL(class, "changed", 0);
}

static void ed_scenery_init(EdScenery *self)
{
    (void)self;
}
