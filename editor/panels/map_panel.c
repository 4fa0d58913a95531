/* The Map's list of continents, islands and lakes, traced in the background. */
#include "document/messages.h"
#include "document/survey.h"
#include "document/updater.h"
#include "panels/panels.h"

enum { RETRACE_MS = 80 };

struct _EdMapPanel {
    GtkBox parent;
    EdDocument *document;
    GtkWidget *features;
    GtkListBox *list;
    GtkLabel *summary, *rest;
    GtkLabel *names[MOST_LISTED], *areas[MOST_LISTED];
    updater tracing;
    survey shown;
};

G_DEFINE_FINAL_TYPE(EdMapPanel, ed_map_panel, GTK_TYPE_BOX)

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void show_survey(EdMapPanel *self)
{
    static const char *const KINDS[] = {"Continent", "Island", "Lake"};
    const survey *s = &self->shown;
    size_t numbers[G_N_ELEMENTS(KINDS)] = {0};
    for (size_t i = 0; i < MOST_LISTED; i++) {
        gtk_widget_set_visible(GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, (int)i)),
                               i < s->listed_count);
        if (i >= s->listed_count)
            continue;
        skerry_feature_kind kind = s->features[i].kind;
        g_autofree char *area = area_text(self->document, s->features[i].area);
        set_label(self->names[i], "%s %zu", KINDS[kind], ++numbers[kind]);
        set_label(self->areas[i], "%s", area);
    }
    const skerry_coast_report *r = &s->report;
    set_label(self->summary, "%.0f%% land: %'zu continent%s, %'zu island%s and %'zu lake%s",
              100 * r->land_fraction, r->continents, plural(r->continents), r->islands,
              plural(r->islands), r->lakes, plural(r->lakes));
    set_label(self->rest, "and %'zu smaller", s->count - s->listed_count);
    gtk_widget_set_visible(GTK_WIDGET(self->rest), s->count > s->listed_count);
    gtk_widget_set_visible(GTK_WIDGET(self->list), s->listed_count > 0);
}

static void take_survey(task *t)
{
    EdMapPanel *self = t->owner;
    updater_done(&self->tracing, t);
    if (t->status == SKERRY_OK) {
        self->shown = *(survey *)t->data;
        show_survey(self);
    } else if (t->status != SKERRY_CANCELLED) {
        g_autofree char *reason = word_error(&t->error);
        set_label(self->summary, "%s", reason);
    }
}

static task *start_tracing(void *owner)
{
    static const task_kind TRACING = {TASK_COPIES_OR_YIELDS, .work = survey_trace,
                                      .done = take_survey, .free_data = g_free};
    EdDocument *d = ED_MAP_PANEL(owner)->document;
    return d->info.settings.has_sea_level ? task_start(&TRACING, d, owner, g_new0(survey, 1))
                                          : NULL;
}

static void choose_feature(EdMapPanel *self, GtkListBoxRow *row)
{
    const listed *chosen = &self->shown.features[gtk_list_box_row_get_index(row)];
    g_signal_emit_by_name(self, "feature-chosen", chosen->low, chosen->high);
}

static void follow(EdMapPanel *self, const skerry_region *region)
{
    gtk_widget_set_visible(self->features, self->document->info.settings.has_sea_level);
    if (!region) {
        updater_reset(&self->tracing);
        self->shown = (survey){0};
        show_survey(self);
        set_label(self->summary, "Tracing the coasts…");
    }
    if (!region || region->heights || region->settings || region->landscape)
        updater_ask(&self->tracing);
}

static void constructed(GObject *object)
{
    EdMapPanel *self = ED_MAP_PANEL(object);
    G_OBJECT_CLASS(ed_map_panel_parent_class)->constructed(object);
    updater_init(&self->tracing, self->document, self, start_tracing, RETRACE_MS);
    self->tracing.spares_strokes = true;
    LISTEN(self->document, "changed", follow, self);
}

static void ed_map_panel_class_init(EdMapPanelClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdMapPanel, document, ED_TYPE_DOCUMENT);
    ADD_SIGNAL(class, "feature-chosen", 2, G_TYPE_POINTER, G_TYPE_POINTER);
    USE_TEMPLATE(class, "map_panel");
    ADD_CHILD(class, EdMapPanel, features);
    ADD_CHILD(class, EdMapPanel, list);
    ADD_CHILD(class, EdMapPanel, summary);
    ADD_CHILD(class, EdMapPanel, rest);
    ADD_HANDLER(class, choose_feature);
}

static void ed_map_panel_init(EdMapPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (size_t i = 0; i < MOST_LISTED; i++) {
        GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 6, NULL);
        self->names[i] = g_object_new(GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0, NULL);
        self->areas[i] = g_object_new(GTK_TYPE_LABEL, "css-classes",
                                      (const char *[]){"dim-label", "numeric", NULL}, NULL);
        gtk_box_append(GTK_BOX(row), GTK_WIDGET(self->names[i]));
        gtk_box_append(GTK_BOX(row), GTK_WIDGET(self->areas[i]));
        gtk_list_box_append(self->list, row);
    }
}
