#include "tools/flood_reach.h"

#include <string.h>

enum { MOST_PIXELS = 16 << 20, MOST_RUNS = 50000 };

typedef struct search {
    const skerry_level_contents *level;
    uint8_t old;
    guint8 *is_found; /* For each pixel. */
    GArray *runs;
} search;

/* Adds each run of the row that lies in part between the two. */
static void find_runs(search *s, guint y, guint from, guint end)
{
    const uint8_t *row = s->level->materials + y * s->level->width;
    guint8 *is_found = s->is_found + y * s->level->width;
    for (guint x = from; x < end; x++) {
        if (is_found[x] || row[x] != s->old)
            continue;
        pixel_run run = {y, x, x};
        while (run.x > 0 && row[run.x - 1] == s->old)
            run.x--;
        while (run.end < s->level->width && row[run.end] == s->old)
            run.end++;
        memset(is_found + run.x, true, run.end - run.x);
        g_array_append_val(s->runs, run);
        x = run.end;
    }
}

GArray *flood_reach(const skerry_level_contents *level, const double point[2],
                    const skerry_material *material)
{
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(pixel_run));
    if (!(point[0] >= 0 && point[0] < (double)level->width && point[1] >= 0 &&
          point[1] < (double)level->height) ||
        level->width * level->height > MOST_PIXELS)
        return runs;
    guint x = (guint)point[0], y = (guint)point[1];
    uint8_t old = level->materials[y * level->width + x];
    if (g_ascii_strcasecmp(level->table[old].name, material->name) == 0 ||
        (material->flow && old != SKERRY_AIR && !level->table[old].flow))
        return runs;
    search s = {level, old, g_malloc0(level->width * level->height), runs};
    guint top = material->flow && old == SKERRY_AIR ? y : 0;
    find_runs(&s, y, x, x + 1);
    for (guint i = 0; i < runs->len && runs->len <= MOST_RUNS; i++) {
        pixel_run run = g_array_index(runs, pixel_run, i);
        if (run.y > top)
            find_runs(&s, run.y - 1, run.x, run.end);
        if (run.y + 1 < level->height)
            find_runs(&s, run.y + 1, run.x, run.end);
    }
    g_free(s.is_found);
    return runs->len > MOST_RUNS ? g_array_set_size(runs, 0) : runs;
}
