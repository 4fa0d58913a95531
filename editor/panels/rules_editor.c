/* The world's cover rules as a list, with the last on top as it lies on the ground, and the
 * controls of the chosen one. */
#include "panels/landscape_parts.h"
#include "widgets/range_slider.h"
#include "widgets/swatches.h"

#include <math.h>

enum { MOST_MATERIALS = 2 * SKERRY_MAX_MATERIALS };

struct _EdRulesEditor {
    GtkBox parent;
    EdLandscape *landscape;
    GtkListBox *list;
    GtkWidget *hint, *add_button, *remove_button, *up_button, *down_button, *controls;
    EdSwatches *swatches;
    EdRangeSlider *height, *slope, *wetness, *latitude;
    GArray *materials; /* Those of the swatches. */
    bool is_showing;
};

G_DEFINE_FINAL_TYPE(EdRulesEditor, ed_rules_editor, GTK_TYPE_BOX)

static const skerry_material *material_at(const EdRulesEditor *self, guint index)
{
    return &g_array_index(self->materials, skerry_material, index);
}

/* The count of materials if it is none of them. */
static guint find_material(const EdRulesEditor *self, const char *name)
{
    guint i = 0;
    while (i < self->materials->len && g_ascii_strcasecmp(material_at(self, i)->name, name) != 0)
        i++;
    return i;
}

static void word_range(GString *text, const char *name, const double range[2], const char *unit)
{
    if (isinf(range[0]) && isinf(range[1]))
        return;
    g_string_append_printf(text, "%s%s ", text->len ? ", " : "", name);
    if (isinf(range[0]) != 0 || isinf(range[1]) != 0)
        g_string_append(text, isinf(range[0]) ? "under " : "over ");
    for (int end = 0, said = 0; end < 2; end++)
        if (isfinite(range[end]))
            g_string_append_printf(text, fabs(range[end]) < 100 ? "%s%.3g%s" : "%s%.0f%s",
                                   said++ ? " to " : "", range[end], unit);
}

static void show_row(EdRulesEditor *self, GtkListBoxRow *row, const skerry_cover_rule *rule)
{
    g_autoptr(GString) where = g_string_new(NULL);
    word_range(where, "height", rule->height, "");
    word_range(where, "slope", rule->slope, "°");
    word_range(where, "wetness", rule->wetness, "");
    word_range(where, "latitude", rule->latitude, "°");
    guint found = find_material(self, rule->material);
    const guint8 *color = material_at(self, found < self->materials->len ? found : 0)->color;
    g_autofree char *name = g_utf8_make_valid(rule->material, -1),
                    *markup = g_markup_printf_escaped(
                        "<span color='#%02x%02x%02x' size='large'>■</span> %s  "
                        "<span size='small' alpha='60%%'>%s</span>",
                        color[0], color[1], color[2], name, where->len ? where->str : "everywhere");
    GtkLabel *label = GTK_LABEL(gtk_list_box_row_get_child(row));
    if (strcmp(gtk_label_get_label(label), markup) == 0)
        return;
    gtk_label_set_markup(label, markup);
    gtk_widget_set_tooltip_text(GTK_WIDGET(row), where->len ? where->str : NULL);
}

static void show_list(EdRulesEditor *self)
{
    const skerry_landscape *shown = &self->landscape->wanted;
    int count = (int)shown->rule_count;
    GtkListBoxRow *row;
    while ((row = gtk_list_box_get_row_at_index(self->list, count)))
        gtk_list_box_remove(self->list, GTK_WIDGET(row));
    for (int i = 0; i < count; i++) {
        if (!gtk_list_box_get_row_at_index(self->list, i))
            gtk_list_box_append(self->list,
                                g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                             PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL));
        row = gtk_list_box_get_row_at_index(self->list, i);
        show_row(self, row, &shown->rules[count - 1 - i]);
        if (count - 1 - i == (int)self->landscape->chosen)
            gtk_list_box_select_row(self->list, row);
    }
}

static void show_ranges(EdRulesEditor *self, const skerry_cover_rule *rule)
{
    const EdDocument *d = self->landscape->document;
    skerry_georeference place = skerry_grid_get_georeference(skerry_world_get_grid(d->world));
    bool in_degrees = place.present && place.in_degrees && !d->info.settings.planet;
    double heights[2], south = place.north - (double)(d->layout.dims[1] - 1) * place.step[1];
    landscape_get_heights(self->landscape, heights);
    range_slider_show(self->height, heights, rule->height);
    range_slider_show(self->slope, (double[]){0, 90}, rule->slope);
    range_slider_show(self->wetness, (double[]){0, 1}, rule->wetness);
    range_slider_show(
        self->latitude,
        (double[]){in_degrees ? fmax(south, -90) : -90, in_degrees ? fmin(place.north, 90) : 90},
        rule->latitude);
    gtk_widget_set_visible(GTK_WIDGET(self->latitude), in_degrees || d->info.settings.planet ||
                                                           isfinite(rule->latitude[0]) ||
                                                           isfinite(rule->latitude[1]));
}

static void show_rules(EdRulesEditor *self)
{
    const EdLandscape *landscape = self->landscape;
    const skerry_cover_rule *rule = landscape_get_rule(landscape);
    size_t count = landscape->wanted.rule_count;
    self->is_showing = true;
    show_list(self);
    gtk_widget_set_visible(self->hint, !rule);
    gtk_widget_set_visible(GTK_WIDGET(self->list), rule != NULL);
    gtk_widget_set_visible(self->controls, rule != NULL);
    gtk_widget_set_sensitive(self->add_button, count < SKERRY_MAX_COVER_RULES);
    gtk_widget_set_sensitive(self->remove_button, rule != NULL);
    gtk_widget_set_sensitive(self->up_button, landscape->chosen + 1 < count);
    gtk_widget_set_sensitive(self->down_button, landscape->chosen > 0);
    if (rule) {
        g_object_set(self->swatches, "chosen", find_material(self, rule->material), NULL);
        show_ranges(self, rule);
    }
    self->is_showing = false;
}

/* Their colours go by the climate. */
static void list_materials(EdRulesEditor *self, const skerry_region *region)
{
    if (region && !region->materials && !region->landscape)
        return;
    swatch swatches[MOST_MATERIALS];
    g_array_set_size(self->materials, MOST_MATERIALS);
    size_t count = skerry_world_list_materials(self->landscape->document->world, true,
                                               (void *)self->materials->data, MOST_MATERIALS);
    g_array_set_size(self->materials, (guint)MIN(count, MOST_MATERIALS));
    for (guint i = 0; i < self->materials->len; i++)
        swatches[i] = (swatch){material_at(self, i)->name, .color = material_at(self, i)->color};
    self->is_showing = true;
    swatches_show(self->swatches, swatches, self->materials->len, self->swatches->chosen);
    show_rules(self);
}

static void take_row(EdRulesEditor *self, GtkListBoxRow *row)
{
    if (row && !self->is_showing)
        landscape_choose_rule(self->landscape, self->landscape->wanted.rule_count - 1 -
                                                   (size_t)gtk_list_box_row_get_index(row));
}

static void take_material(EdRulesEditor *self)
{
    if (self->is_showing || !landscape_get_rule(self->landscape) ||
        self->swatches->chosen >= self->materials->len)
        return;
    skerry_cover_rule rule = *landscape_get_rule(self->landscape);
    /* It pads with zeroes, so that equal rules are equal bytes. */
    strncpy(rule.material, material_at(self, self->swatches->chosen)->name, sizeof rule.material);
    landscape_set_rule(self->landscape, &rule, NULL);
}

static void take_range(EdRulesEditor *self, EdRangeSlider *slider)
{
    if (!landscape_get_rule(self->landscape))
        return;
    skerry_cover_rule rule = *landscape_get_rule(self->landscape);
    const EdRangeSlider *sliders[] = {self->height, self->slope, self->wetness, self->latitude};
    double *ranges[] = {rule.height, rule.slope, rule.wetness, rule.latitude};
    for (size_t i = 0; i < G_N_ELEMENTS(sliders); i++)
        if (sliders[i] == slider)
            memcpy(ranges[i], slider->range, sizeof slider->range);
    landscape_set_rule(self->landscape, &rule, slider);
}

static void add_rule(GtkWidget *self, const char *action, GVariant *start)
{
    (void)action;
    EdLandscape *landscape = ED_RULES_EDITOR(self)->landscape;
    landscape_add_rule(landscape, (rule_start)MIN(g_variant_get_uint32(start), EVERYWHERE));
}

static void remove_rule(EdRulesEditor *self)
{
    landscape_remove_rule(self->landscape);
}

static void move_up(EdRulesEditor *self)
{
    landscape_move_rule(self->landscape, self->landscape->chosen + 1);
}

static void move_down(EdRulesEditor *self)
{
    landscape_move_rule(self->landscape, self->landscape->chosen - 1);
}

static void constructed(GObject *object)
{
    EdRulesEditor *self = ED_RULES_EDITOR(object);
    G_OBJECT_CLASS(ed_rules_editor_parent_class)->constructed(object);
    EdRangeSlider *sliders[] = {self->height, self->slope, self->wetness, self->latitude};
    for (size_t i = 0; i < G_N_ELEMENTS(sliders); i++) {
        watch_slider(sliders[i]->track, self->landscape->settings);
        LISTEN(sliders[i], "changed", take_range, self);
    }
    LISTEN(self->landscape->document, "changed", list_materials, self);
    LISTEN(self->landscape, "changed", show_rules, self);
}

static void finalize(GObject *object)
{
    g_array_unref(ED_RULES_EDITOR(object)->materials);
    G_OBJECT_CLASS(ed_rules_editor_parent_class)->finalize(object);
}

static void ed_rules_editor_class_init(EdRulesEditorClass *class)
{
    g_type_ensure(ED_TYPE_SWATCHES);
    g_type_ensure(ED_TYPE_RANGE_SLIDER);
    G_OBJECT_CLASS(class)->constructed = constructed;
    G_OBJECT_CLASS(class)->finalize = finalize;
    ADD_MODEL(class, EdRulesEditor, landscape, ED_TYPE_LANDSCAPE);
    USE_TEMPLATE(class, "rules_editor");
    ADD_CHILD(class, EdRulesEditor, list);
    ADD_CHILD(class, EdRulesEditor, hint);
    ADD_CHILD(class, EdRulesEditor, add_button);
    ADD_CHILD(class, EdRulesEditor, remove_button);
    ADD_CHILD(class, EdRulesEditor, up_button);
    ADD_CHILD(class, EdRulesEditor, down_button);
    ADD_CHILD(class, EdRulesEditor, controls);
    ADD_CHILD(class, EdRulesEditor, swatches);
    ADD_CHILD(class, EdRulesEditor, height);
    ADD_CHILD(class, EdRulesEditor, slope);
    ADD_CHILD(class, EdRulesEditor, wetness);
    ADD_CHILD(class, EdRulesEditor, latitude);
    ADD_HANDLER(class, take_row);
    ADD_HANDLER(class, take_material);
    ADD_HANDLER(class, remove_rule);
    ADD_HANDLER(class, move_up);
    ADD_HANDLER(class, move_down);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(class), "rules.add", "u", add_rule);
}

static void ed_rules_editor_init(EdRulesEditor *self)
{
    /* One stands in until the world's are listed. */
    self->materials = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(skerry_material)), 1);
    gtk_widget_init_template(GTK_WIDGET(self));
}
