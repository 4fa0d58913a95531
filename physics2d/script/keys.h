/* The option tables of a scene, a script, its events and a run, and reading by them. None of it
 * needs Box2D, so collision files can tell what a level places. */
#ifndef SK_SCRIPT_KEYS_H
#define SK_SCRIPT_KEYS_H

#include "support/options/json.h"

#include <skerry/simulate.h>

/* Of skerry_scene_options, skerry_script, that as a level's setup, and skerry_simulate_options. */
extern const skerry_option sk_scene_options[], sk_script_keys[], sk_setup_keys[],
    sk_simulate_options[];

/* Of a skerry_event: its type alone, and all that an event of a type has. */
extern const skerry_option sk_event_type_key[];
const skerry_option *sk_event_keys(skerry_event_type type);

/* A mistake in a script that has no name is its caller's. */
static inline sk_blame sk_blame_of_script(const skerry_script *script, skerry_error *error)
{
    return (sk_blame){script->name ? SKERRY_ERROR_INPUT : SKERRY_ERROR_ARGUMENT, script->name, "",
                      error};
}

/* As the public calls of these names. */
skerry_scene_options sk_scene_defaults(void);
skerry_event sk_event_defaults(skerry_event_type type);
void sk_script_free(skerry_script *script);

bool sk_same_settings(const skerry_scene_options *one, const skerry_scene_options *other);

/* The options stand where the script says nothing. With no path, it says nothing at all. */
skerry_status sk_script_read(const char *path, skerry_scene_options options, skerry_script **script,
                             skerry_error *error);

/* skerry_setup_parse, with the level's name for messages. */
skerry_status sk_setup_parse(const char *setup, const char *level, skerry_script **script,
                             skerry_error *error);

/* Fails for an event that does not place something, and so has no place in a setup. */
skerry_status sk_check_placing(const skerry_event *event, const sk_blame *blame);

skerry_status sk_check_event(const skerry_event *event, const sk_blame *blame);

#endif
