#include "files/spawns.h"

#include "support/numbers/print.h"

#include <string.h>

static sk_spawn spawn_of(const skerry_event *event)
{
    sk_spawn made = {"character", event->name, event->x, event->y,
                     .properties = sk_keys_to_json(sk_event_keys(event->type), event)};
    if (event->type == SKERRY_EVENT_POUR) {
        made.kind = "spring";
        made.name = event->material;
    } else if (event->type != SKERRY_EVENT_CHARACTER) {
        made.is_round = event->type == SKERRY_EVENT_BALL;
        made.kind = made.is_round ? "ball" : "box";
        made.size[0] = made.is_round ? 2 * event->radius : event->width;
        made.size[1] = made.is_round ? 2 * event->radius : event->height;
    }
    static const char *const TOLD[] = {"type", "step", "name", "x", "y"};
    for (size_t i = 0; i < SK_COUNT(TOLD); i++)
        json_object_del(made.properties, TOLD[i]);
    return made;
}

skerry_status sk_read_spawns(sk_spawns *spawns, const char *setup, const char *level,
                             skerry_error *error)
{
    SK_TRY(sk_setup_parse(setup, level, &spawns->setup, error));
    size_t count = spawns->setup->event_count;
    spawns->items = calloc(count + 1, sizeof *spawns->items);
    if (!spawns->items)
        return sk_fail_memory(error, level);
    for (; spawns->count < count; spawns->count++) {
        spawns->items[spawns->count] = spawn_of(&spawns->setup->events[spawns->count]);
        if (!spawns->items[spawns->count].properties)
            return sk_fail_memory(error, level);
    }
    return SKERRY_OK;
}

void sk_spawns_free(sk_spawns *spawns)
{
    for (size_t i = 0; i < spawns->count; i++)
        json_decref(spawns->items[i].properties);
    free(spawns->items);
    sk_script_free(spawns->setup);
}

/* Godot takes a number with no point for an integer. */
void sk_put_spawn_value(sk_text_writer *text, const json_t *value)
{
    if (json_is_boolean(value)) {
        sk_text_put(text, json_is_true(value) ? "true" : "false");
    } else if (json_is_integer(value)) {
        sk_text_print(text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else {
        sk_text_double(text, "", json_real_value(value));
        sk_text_put(text, strpbrk(sk_double_text(json_real_value(value)).text, ".e") ? "" : ".0");
    }
}
