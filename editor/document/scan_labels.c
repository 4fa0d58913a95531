/* Which of a scan's labels are shown, to and from the text that the world keeps. */
#include "document/scan.h"

#include <assert.h>

char *name_of_label(const skerry_segment *label)
{
    return label->name[0] ? g_strdup(label->name)
                          : g_strdup_printf("Label %" G_GINT64_FORMAT, label->label);
}

/* Unlike its name, it belongs to no other label, and holds no comma. */
static char *word_for(const skerry_segment *label, bool with_layer)
{
    return with_layer ? g_strdup_printf("%" G_GINT64_FORMAT "@%zu", label->label, label->layer + 1)
                      : g_strdup_printf("%" G_GINT64_FORMAT, label->label);
}

/* A script may have named it in any of the ways that the library takes. */
static bool is_among(const skerry_segment *label, GHashTable *words)
{
    g_autofree char *value = word_for(label, false), *in_layer = word_for(label, true),
                    *name = label->name[0] ? g_ascii_strdown(label->name, -1)
                                           : g_strconcat("label_", value, NULL);
    return g_hash_table_contains(words, value) || g_hash_table_contains(words, in_layer) ||
           g_hash_table_contains(words, name) ||
           g_hash_table_contains(words, g_strdelimit(name, " ", '_'));
}

void scan_read_labels(EdScan *self)
{
    g_autofree char *text = g_strstrip(g_ascii_strdown(self->settings.labels, -1));
    g_auto(GStrv) list = g_strsplit(text, ",", -1);
    g_autoptr(GHashTable) words = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(words, text);
    for (char **word = list; *word; word++)
        g_hash_table_add(words, g_strstrip(*word));
    for (size_t i = 0; i < self->survey->label_count; i++)
        self->is_shown[i] = strcmp(text, "all") == 0 || is_among(&self->survey->labels[i], words);
}

/* If `is_shown` cannot be stored, it goes back to what it was. */
static void write_labels(EdScan *self)
{
    const skerry_segment *labels = self->survey->labels;
    size_t count = self->survey->label_count, shown = 0;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *word = word_for(&labels[i], labels[count - 1].layer > 0);
        if (self->is_shown[i])
            g_string_append_printf(text, "%s%s", shown++ ? "," : "", word);
    }
    skerry_scan s = self->settings;
    if (!shown)
        document_tell(self->document, "At least one label has to be shown");
    else if (shown < count && text->len >= sizeof s.labels)
        document_tell(self->document, "Too many labels to list; start with Only, and add to that");
    else
        g_strlcpy(s.labels, shown == count ? "all" : text->str, sizeof s.labels);
    scan_change(self, &s, NULL);
}

void scan_show_label(EdScan *self, size_t index, bool is_shown)
{
    assert(index < self->survey->label_count);
    if (self->is_shown[index] == is_shown)
        return;
    self->is_shown[index] = is_shown;
    write_labels(self);
}

void scan_show_only_label(EdScan *self, size_t index)
{
    for (size_t i = 0; i < self->survey->label_count; i++)
        self->is_shown[i] = i == index;
    write_labels(self);
}

void scan_show_all_labels(EdScan *self)
{
    for (size_t i = 0; i < self->survey->label_count; i++)
        self->is_shown[i] = true;
    write_labels(self);
}

/* A mask that has no name is better off with a level, since that can be blurred. */
skerry_status start_with_labels(skerry_world *world, const skerry_job *job, skerry_error *error)
{
    size_t labels, segments;
    skerry_grid *grid = skerry_world_get_grid(world);
    skerry_grid_get_segments(grid, &segments);
    skerry_status status = skerry_grid_count_labels(grid, job, &labels, error);
    if (status != SKERRY_OK || labels < (segments ? 1 : 2))
        return status;
    skerry_scan scan = skerry_world_get_scan(world);
    g_strlcpy(scan.labels, "all", sizeof scan.labels);
    return skerry_world_apply(world, &(skerry_edit){SKERRY_TOOL_SCAN, .scan = &scan}, NULL, error);
}
