/* The list of continents, islands and lakes, traced in the background. */
#include "document/chore.h"
#include "views/map.h"
#include "widgets.h"

#include <math.h>

enum { MOST_LISTED = 60, RETRACE_MS = 80 };

typedef struct listed {
    skerry_feature_kind kind;
    double area;
    double low[2], high[2]; /* Columns, and rows from the south. */
} listed;

typedef struct survey {
    skerry_coast_report report;
    size_t count;
    listed features[MOST_LISTED];
} survey;

struct features_panel {
    chore tracing;
    survey shown;
    GtkLabel *names[MOST_LISTED], *areas[MOST_LISTED];
};

/* Where the coast's own coordinates put the first column and the first row, and their steps. */
static skerry_georeference coordinates_of(skerry_world *world)
{
    skerry_grid *grid = skerry_world_get_grid(world);
    skerry_layout layout = skerry_grid_get_layout(grid);
    skerry_georeference place = skerry_grid_get_georeference(grid);
    double across = 360 / (double)layout.dims[0], down = 180 / (double)layout.dims[1];
    if (skerry_world_get_info(world).settings.planet)
        return (skerry_georeference){
            .west = across / 2 - 180, .north = 90 - down / 2, .step = {across, down}};
    return place.present
               ? place
               : (skerry_georeference){.north = layout.frame.origin[1],
                                       .step = {layout.frame.axes[0][0], -layout.frame.axes[1][1]}};
}

static listed describe(const skerry_feature *feature, const skerry_georeference *place,
                       double last_row)
{
    listed made = {feature->kind, feature->area, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (const skerry_ring *ring = feature->rings; ring < feature->rings + feature->ring_count;
         ring++) {
        for (size_t i = 0; i < ring->point_count && !ring->is_hole; i++) {
            double at[] = {(ring->points[2 * i] - place->west) / place->step[0],
                           last_row - (place->north - ring->points[2 * i + 1]) / place->step[1]};
            for (int axis = 0; axis < 2; axis++) {
                made.low[axis] = MIN(made.low[axis], at[axis]);
                made.high[axis] = MAX(made.high[axis], at[axis]);
            }
        }
    }
    return made;
}

static skerry_status trace(task *t)
{
    survey *s = t->data;
    skerry_grid *grid = skerry_world_get_grid(t->world);
    skerry_coast *coast;
    skerry_status status = skerry_coast_trace(grid, NULL, &t->job, &coast, &s->report, &t->error);
    if (status != SKERRY_OK)
        return status;
    const skerry_feature *features = skerry_coast_get_features(coast, &s->count);
    skerry_georeference place = coordinates_of(t->world);
    for (size_t i = 0; i < MIN(s->count, MOST_LISTED); i++)
        s->features[i] =
            describe(&features[i], &place, (double)skerry_grid_get_layout(grid).dims[1] - 1);
    skerry_coast_free(coast);
    return SKERRY_OK;
}

static char *area_text(const editor *e, double area)
{
    const skerry_world_settings *s = &e->document->info.settings;
    bool in_metres =
        s->planet ? s->radius == 0
                  : skerry_grid_get_georeference(skerry_world_get_grid(e->document->world)).present;
    double shown = in_metres && area >= 1e5 ? area / 1e6 : area;
    return g_strdup_printf("%'.*f%s", shown < 10 ? 2 : 0, shown,
                           !in_metres    ? ""
                           : area >= 1e5 ? " km²"
                                         : " m²");
}

static void show_survey(editor *e)
{
    static const char *const KINDS[] = {"Continent", "Island", "Lake"};
    struct features_panel *panel = e->features;
    const survey *s = &panel->shown;
    size_t numbers[3] = {0};
    for (size_t i = 0; i < MOST_LISTED; i++) {
        gtk_widget_set_visible(
            GTK_WIDGET(gtk_list_box_get_row_at_index(widget(e, "feature_list"), (int)i)),
            i < s->count);
        if (i >= s->count)
            continue;
        skerry_feature_kind kind = s->features[i].kind;
        g_autofree char *name = g_strdup_printf("%s %zu", KINDS[kind], ++numbers[kind]),
                        *area = area_text(e, s->features[i].area);
        gtk_label_set_text(panel->names[i], name);
        gtk_label_set_text(panel->areas[i], area);
    }
    const skerry_coast_report *r = &s->report;
    set_label(e, "feature_summary", "%.0f%% land: %'zu continent%s, %'zu island%s and %'zu lake%s",
              100 * r->land_fraction, r->continents, r->continents == 1 ? "" : "s", r->islands,
              r->islands == 1 ? "" : "s", r->lakes, r->lakes == 1 ? "" : "s");
    set_label(e, "feature_rest", "and %'zu smaller", s->count - MIN(s->count, MOST_LISTED));
    show_if(e, "feature_rest", s->count > MOST_LISTED);
    show_if(e, "feature_list", s->count);
}

static void take_survey(task *t)
{
    editor *e = t->list->owner;
    chore_done(&e->features->tracing, t);
    if (t->status == SKERRY_OK) {
        e->features->shown = *(survey *)t->data;
        show_survey(e);
    } else if (t->status != SKERRY_CANCELLED) {
        set_label(e, "feature_summary", "%s", t->error.message);
    }
}

static task *start_tracing(void *owner)
{
    static const task_kind TRACING = {TASK_YIELDS, .work = trace, .done = take_survey,
                                      .free_data = g_free};
    editor *e = owner;
    return e->document->info.settings.has_sea_level ? editor_start(e, &TRACING, g_new0(survey, 1))
                                                    : NULL;
}

static void go_to_feature(editor *e, GtkListBoxRow *row)
{
    const listed *chosen = &e->features->shown.features[gtk_list_box_row_get_index(row)];
    map_go_to(e, chosen->low, chosen->high);
}

static void follow(editor *e, const skerry_region *region)
{
    show_if(e, "features_group", e->document->info.settings.has_sea_level);
    if (!region) {
        chore_reset(&e->features->tracing);
        e->features->shown = (survey){0};
        show_survey(e);
        set_label(e, "feature_summary", "Tracing the coasts…");
    }
    if (!region || region->heights || region->settings)
        chore_ask(&e->features->tracing);
}

static void create(editor *e)
{
    struct features_panel *panel = e->features = g_new0(struct features_panel, 1);
    panel->tracing = (chore){e, &e->document, start_tracing, .delay_ms = RETRACE_MS};
    for (size_t i = 0; i < MOST_LISTED; i++) {
        GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 6, NULL);
        panel->names[i] = g_object_new(GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0, NULL);
        panel->areas[i] = g_object_new(GTK_TYPE_LABEL, "css-classes",
                                       (const char *[]){"dim-label", "numeric", NULL}, NULL);
        gtk_box_append(GTK_BOX(row), GTK_WIDGET(panel->names[i]));
        gtk_box_append(GTK_BOX(row), GTK_WIDGET(panel->areas[i]));
        gtk_list_box_append(widget(e, "feature_list"), row);
    }
    on(e, "feature_list", "row-activated", go_to_feature);
}

static void free_panel(editor *e)
{
    chore_reset(&e->features->tracing);
    g_clear_pointer(&e->features, g_free);
}

const editor_part features_part = {create, follow, free_panel};
