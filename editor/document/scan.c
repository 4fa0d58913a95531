#include "document/scan.h"

#include <assert.h>
#include <math.h>

const tissue TISSUES[TISSUE_COUNT] = {[SKIN] = {"Skin", -500, -INFINITY},
                                      [SOFT_TISSUE] = {"Soft tissue", -30, -150},
                                      [BONE] = {"Bone", 200, 100}};

/* No sample lies above the highest, so a level stays this share of the range under it. */
static const double HEADROOM = 1e-3;

G_DEFINE_FINAL_TYPE(EdScan, ed_scan, G_TYPE_OBJECT)

bool is_meshed_whole(const skerry_scan *s)
{
    return s->labels[0] || s->blur > 0 || s->min_volume > 0 || s->smooth || s->largest ||
           s->fill_cavities;
}

double round_step(double most)
{
    double unit = pow(10, floor(log10(most)));
    return unit * (most >= 5 * unit ? 5 : most >= 2 * unit ? 2 : 1);
}

static void show_settings(EdScan *self, const skerry_scan *s)
{
    self->settings = *s;
    self->chosen = MIN(self->chosen, MAX(s->level_count, 1) - 1);
    scan_read_labels(self);
    self->is_reading = true;
    SET_FLAG(self, is_present, s->level_count > 0);
    g_object_set(self, "uses-labels", s->labels[0] != 0, "largest", s->largest, "fill-cavities",
                 s->fill_cavities, "smooth", (double)s->smooth, "blur", s->blur, "min-volume",
                 s->min_volume, NULL);
    self->is_reading = false;
    g_signal_emit_by_name(self, "changed");
}

void scan_change(EdScan *self, const skerry_scan *settings, const void *control)
{
    self->is_editing = true;
    world_settings_edit(self->steps, control, &(skerry_edit){SKERRY_TOOL_SCAN, .scan = settings});
    self->is_editing = false;
    skerry_scan own = skerry_world_get_scan(self->document->world);
    show_settings(self, document_is_calm(self->document) ? &own : settings);
}

void scan_choose_level(EdScan *self, size_t index)
{
    assert(index < self->settings.level_count);
    self->chosen = index;
    g_signal_emit_by_name(self, "changed");
}

/* `index` may be one past the last. */
static void place_level(EdScan *self, size_t index, double level, const void *control)
{
    const skerry_world_info *info = &self->document->info;
    skerry_scan s = self->settings;
    level = fmin(level, info->highest - HEADROOM * (info->highest - info->lowest)) + 0.0;
    for (size_t i = 0; i < s.level_count; i++) {
        if (s.levels[i] == level) {
            scan_choose_level(self, MIN(index, s.level_count - 1));
            return;
        }
    }
    s.levels[self->chosen = index] = level;
    s.level_count = MAX(s.level_count, index + 1);
    scan_change(self, &s, control);
}

void scan_set_level(EdScan *self, size_t index, double level)
{
    assert(index < self->settings.level_count);
    place_level(self, index, level, &self->settings.levels[index]);
}

const tissue *scan_tissue_at(const EdScan *self, double level)
{
    const tissue *found = NULL;
    for (const tissue *each = TISSUES; each < TISSUES + TISSUE_COUNT; each++)
        found = level - self->survey->water >= each->from ? each : found;
    return found;
}

/* Or else the count of the levels. */
static size_t find_tissue(const EdScan *self, const tissue *wanted)
{
    size_t i = 0;
    while (i < self->settings.level_count &&
           scan_tissue_at(self, self->settings.levels[i]) != wanted)
        i++;
    return i;
}

void scan_take_tissue(EdScan *self, const tissue *wanted)
{
    assert(!isnan(self->survey->water));
    size_t found = find_tissue(self, wanted);
    place_level(self, found < self->settings.level_count ? found : self->chosen,
                self->survey->water + wanted->level, NULL);
}

/* A CT gets the tissue that it lacks, and any other volume a level above the others. */
static double next_level(const EdScan *self)
{
    static const int WANTED[] = {BONE, SKIN, SOFT_TISSUE};
    const skerry_scan *s = &self->settings;
    for (size_t i = 0; !isnan(self->survey->water) && i < G_N_ELEMENTS(WANTED); i++)
        if (find_tissue(self, &TISSUES[WANTED[i]]) == s->level_count)
            return self->survey->water + TISSUES[WANTED[i]].level;
    double top = s->levels[0];
    for (size_t i = 1; i < s->level_count; i++)
        top = fmax(top, s->levels[i]);
    return top + (self->document->info.highest - top) / 4;
}

void scan_add_level(EdScan *self)
{
    assert(self->settings.level_count < SKERRY_MAX_SCAN_LEVELS);
    place_level(self, self->settings.level_count, next_level(self), NULL);
}

void scan_remove_level(EdScan *self, size_t index)
{
    skerry_scan s = self->settings;
    assert(s.level_count > 1 && index < s.level_count);
    memmove(s.levels + index, s.levels + index + 1, (--s.level_count - index) * sizeof *s.levels);
    scan_change(self, &s, NULL);
}

void scan_color_levels(const EdScan *self, skerry_mesh_material materials[SKERRY_MAX_SCAN_LEVELS])
{
    skerry_color_levels(self->settings.levels, self->settings.level_count, self->survey->water,
                        materials);
}

static void apply(EdScan *self, const GParamSpec *set)
{
    if (self->is_reading || !self->is_present)
        return;
    skerry_scan s = self->settings;
    s.smooth = (size_t)lround(self->smooth);
    s.blur = self->blur;
    s.min_volume = self->min_volume;
    s.largest = self->largest;
    s.fill_cavities = self->fill_cavities;
    if (self->uses_labels != (s.labels[0] != 0))
        g_strlcpy(s.labels, self->uses_labels ? "all" : "", sizeof s.labels);
    scan_change(self, &s, set->value_type == G_TYPE_DOUBLE ? set : NULL);
}

/* Takes the survey. */
static void use_survey(EdScan *self, scan_survey *survey)
{
    g_clear_pointer(&self->survey, scan_survey_free);
    self->survey = survey;
    self->is_shown = g_renew(bool, self->is_shown, survey->label_count);
    scan_read_labels(self);
    g_signal_emit_by_name(self, "surveyed");
}

static scan_survey *blank_survey(void)
{
    return g_memdup2(&(scan_survey){.water = NAN, .high = 1, .white = 1}, sizeof(scan_survey));
}

static void take_survey(task *t)
{
    if (t->status != SKERRY_OK)
        return;
    scan_survey *taken = g_memdup2(t->data, sizeof *taken);
    ((scan_survey *)t->data)->labels = NULL;
    use_survey(t->owner, taken);
    g_signal_emit_by_name(t->owner, "changed");
}

static void follow(EdScan *self, const skerry_region *region)
{
    static const task_kind SURVEYING = {TASK_READS, .work = scan_survey_take, .done = take_survey,
                                        .free_data = scan_survey_free};
    /* What waits in the queue is newer than the document. */
    if (region && (!self->is_present || self->is_editing || !document_is_calm(self->document)))
        return;
    skerry_scan settings = skerry_world_get_scan(self->document->world);
    if (!region) {
        self->settings = settings;
        self->chosen = 0;
        use_survey(self, blank_survey());
    }
    if (!region && settings.level_count)
        task_start(&SURVEYING, self->document, self, blank_survey());
    show_settings(self, &settings);
}

static void constructed(GObject *object)
{
    EdScan *self = ED_SCAN(object);
    G_OBJECT_CLASS(ed_scan_parent_class)->constructed(object);
    LISTEN(self->document, "changed", follow, self);
    LISTEN(self, "notify", apply, self);
}

static void finalize(GObject *object)
{
    EdScan *self = ED_SCAN(object);
    scan_survey_free(self->survey);
    g_free(self->is_shown);
    g_ptr_array_unref(self->surfaces);
    G_OBJECT_CLASS(ed_scan_parent_class)->finalize(object);
}

static void ed_scan_class_init(EdScanClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    G_OBJECT_CLASS(class)->finalize = finalize;
    ADD_MODEL(class, EdScan, document, ED_TYPE_DOCUMENT);
    ADD_MODEL(class, EdScan, steps, ED_TYPE_WORLD_SETTINGS);
    ADD_STATE(class, EdScan, is_present);
    ADD_SETTING(class, EdScan, uses_labels);
    ADD_SETTING(class, EdScan, largest);
    ADD_SETTING(class, EdScan, fill_cavities);
    ADD_SETTING(class, EdScan, smooth);
    ADD_SETTING(class, EdScan, blur);
    ADD_SETTING(class, EdScan, min_volume);
    ADD_SIGNAL(class, "surveyed", 0);
    ADD_SIGNAL(class, "changed", 0);
    ADD_SIGNAL(class, "meshed", 0);
    ADD_SIGNAL(class, "marked", 0);
}

static void ed_scan_init(EdScan *self)
{
    self->survey = blank_survey();
    self->surfaces = g_ptr_array_new();
}
