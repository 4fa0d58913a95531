/* What stands behind the public skerry_state. It is held as its file has it, which
 * docs/world-format.md describes. So one check, as it is restored, serves both. */
#ifndef SK_STATE_STATE_H
#define SK_STATE_STATE_H

#include "scene/scene.h"
#include "script/keys.h"

#include <skerry/state.h>

#define SK_MOST_COUNTED 1e15 /* A double holds any such count, and no sum of a few overflows. */

typedef enum sk_part {
    SK_PART_PIXELS,
    SK_PART_COLORS,
    SK_PART_CELLS,
    SK_PART_PACES,
    SK_PART_PACKED,
    SK_PART_TILES,
    SK_PART_DROPS,
    SK_PART_COUNT
} sk_part;

extern const char *const sk_part_names[SK_PART_COUNT];

struct skerry_state {
    char *path; /* That it was read from, or NULL. */
    json_t *description;
    SK_ARRAY(uint8_t) parts[SK_PART_COUNT];
};

/* Capturing. Those that return NULL or false ran out of memory. */

/* Room for so many more bytes of a part. */
uint8_t *sk_extend_part(skerry_state *state, sk_part part, size_t count);

/* Brings the item's numbers into their ranges first: a body that has left the map falls for ever,
 * and counts only grow. */
json_t *sk_describe_item(const skerry_option *keys, void *item);

/* The list under a key of an object, which is made. */
json_t *sk_add_list(json_t *object, const char *key);

bool sk_capture_bitmap(skerry_state *state, const skerry_pixels *pixels);
bool sk_capture_matter(skerry_state *state, const skerry_scene *scene);
bool sk_capture_actors(skerry_state *state, const skerry_scene *scene);

/* Restoring. */

typedef struct sk_restorer {
    const skerry_state *state;
    skerry_scene *scene;
    size_t taken[SK_PART_COUNT];
    sk_blame blame;
} sk_restorer;

#define SK_DAMAGED "the file is damaged: "

static inline sk_blame sk_blame_of_state(const skerry_state *state, skerry_error *error)
{
    return (sk_blame){SKERRY_ERROR_INPUT, state->path, SK_DAMAGED, error};
}

/* Says where the next mistakes are, such as in "actor" 3. */
void sk_blame_item(sk_restorer *r, const char *kind, size_t index);

/* Makes what the library refused the file's fault. */
skerry_status sk_blame_state(const sk_restorer *r, skerry_status status, const skerry_error *cause);

/* The next `count` bytes of a part. */
skerry_status sk_take_bytes(sk_restorer *r, sk_part part, size_t count, const uint8_t **bytes);

skerry_status sk_take_list(const sk_restorer *r, json_t *object, const char *key, json_t **list);

/* The next bitmap of the pixels and their colours. */
skerry_status sk_restore_bitmap(sk_restorer *r, size_t width, size_t height, size_t chunk_size,
                                const sk_materials *table, skerry_pixels **pixels);
skerry_status sk_restore_matter(sk_restorer *r);
skerry_status sk_restore_actors(sk_restorer *r);

/* The settings that a restored scene would have. */
skerry_status sk_state_options(const skerry_state *state, skerry_scene_options *options,
                               skerry_error *error);

/* Fails for a file that a state must not replace. */
skerry_status sk_check_state_path(const char *path, skerry_error *error);

#endif
