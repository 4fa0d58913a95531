/* Spawn points: what a level's setup places, as the files of engines need it. */
#ifndef SK_FILES_SPAWNS_H
#define SK_FILES_SPAWNS_H

#include "script/keys.h"
#include "support/io/text_writer.h"

typedef struct sk_spawn {
    const char *kind; /* "character", "ball", "box" or "spring". */
    const char *name; /* A spring has that of its material. */
    double x, y;      /* Its centre. */
    double size[2];   /* Of a ball or a box. The others are points, and have zeroes. */
    bool is_round;
    json_t *properties; /* The rest of its event's keys: texts, numbers and flags. */
} sk_spawn;

/* Starts zeroed. */
typedef struct sk_spawns {
    sk_spawn *items;
    size_t count;
    skerry_script *setup; /* It holds the names. */
} sk_spawns;

/* `level` is its name, for messages. Free the spawns even after a failure. */
skerry_status sk_read_spawns(sk_spawns *spawns, const char *setup, const char *level,
                             skerry_error *error);
void sk_spawns_free(sk_spawns *spawns);

/* A property that is no text, as JSON, XML and Godot all spell it. */
void sk_put_spawn_value(sk_text_writer *text, const json_t *value);

/* Tiled's object layer, with the id 3, as JSON or as XML. */
void sk_put_tmj_spawns(sk_text_writer *text, const sk_spawns *spawns, size_t first_id);
void sk_put_tmx_spawns(sk_text_writer *text, const sk_spawns *spawns, size_t first_id);

#endif
