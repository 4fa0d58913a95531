/* Which caves the sea fills. Their mouths may lie far from the section, so the search runs in three
 * dimensions, over the samples of the sculpting. A sample is its column, row and plane. */
#include "world/probes/section.h"

static sk_vec3 cell_of(const sk_probe *probe)
{
    return (sk_vec3){probe->terrain.cell[0], probe->terrain.cell[1], probe->sculpt->spacing};
}

static sk_vec3 point_of(const sk_probe *probe, sk_vec3 sample)
{
    sk_vec3 cell = cell_of(probe);
    return (sk_vec3){sample.x * cell.x, sample.y * cell.y, sample.z * cell.z};
}

static bool can_hold_sea(const sk_probe *probe, sk_vec3 sample)
{
    sk_vec3 point = point_of(probe, sample);
    return sample.x >= 0 && sample.x < (double)probe->terrain.columns && sample.y >= 0 &&
           sample.y < (double)probe->terrain.rows && point.z < probe->settings.sea_level &&
           !probe->ops->is_solid(probe, point);
}

static uint64_t key_of(const sk_probe *probe, sk_vec3 sample)
{
    return ((uint64_t)(int64_t)sample.z * probe->terrain.rows + (uint64_t)sample.y) *
               probe->terrain.columns +
           (uint64_t)sample.x;
}

/* Comes to a sample in the latest search. Returns false when memory runs out. */
static bool visit(sk_sea_caves *caves, sk_vec3 sample)
{
    const sk_probe *probe = caves->probe;
    size_t search = caves->found_sea.count - 1;
    if (!can_hold_sea(probe, sample))
        return true;
    if (!sk_table_reserve(&caves->searches, 1))
        return false;
    sk_slot *slot = sk_table_find(&caves->searches, key_of(probe, sample));
    if (slot->value != SK_ABSENT) {
        caves->found_sea.items[search] |= caves->found_sea.items[slot->value];
        return true;
    }
    sk_table_fill(&caves->searches, slot, key_of(probe, sample), (uint32_t)search);
    sk_vec3 point = point_of(probe, sample);
    caves->found_sea.items[search] |= point.z >= sk_flat_height(&probe->terrain, point.x, point.y);
    return sk_array_push(&caves->pending, sample);
}

skerry_status sk_is_open_to_sea(sk_sea_caves *caves, sk_vec3 point, bool *is_open,
                                skerry_error *error)
{
    static const sk_vec3 WAYS[] = {{0, 0, -1}, {-1, 0, 0}, {1, 0, 0},
                                   {0, -1, 0}, {0, 1, 0},  {0, 0, 1}};
    sk_vec3 cell = cell_of(caves->probe);
    size_t search = caves->found_sea.count;
    caves->pending.count = 0;
    bool has_room = sk_array_push(&caves->found_sea, false) &&
                    visit(caves, (sk_vec3){round(point.x / cell.x), round(point.y / cell.y),
                                           round(point.z / cell.z)});
    for (size_t next = 0;
         has_room && !caves->found_sea.items[search] && next < caves->pending.count; next++)
        for (size_t i = 0; has_room && i < SK_COUNT(WAYS); i++)
            has_room = visit(caves, sk_add(caves->pending.items[next], WAYS[i]));
    if (!has_room)
        return sk_fail_memory(error, sk_world_name(caves->probe->world));
    *is_open = caves->found_sea.items[search];
    /* A search that came to no new sample need not be remembered. */
    caves->found_sea.count -= !caves->pending.count;
    return SKERRY_OK;
}

void sk_sea_caves_close(sk_sea_caves *caves)
{
    free(caves->searches.slots);
    free(caves->found_sea.items);
    free(caves->pending.items);
}
