/* Writing a script, with an event to a line, or a level's setup. */
#include "data/materials.h"
#include "script/keys.h"
#include "support/io/output.h"

#include <stdlib.h>
#include <string.h>

static bool add_reactions(json_t *object, const skerry_script *script)
{
    json_t *list = json_array();
    bool is_whole = json_object_set_new(object, "reactions", list) == 0;
    for (size_t i = 0; is_whole && i < script->reaction_count; i++) {
        const skerry_reaction *r = &script->reactions[i];
        is_whole = json_array_append_new(list, json_pack("{s:[ss], s:[ss]}", "between",
                                                         r->between[0], r->between[1], "gives",
                                                         r->gives[0], r->gives[1])) == 0;
    }
    return is_whole;
}

/* All but the events. NULL if memory runs out. */
static json_t *describe_head(const skerry_script *script, const skerry_option *keys)
{
    json_t *head = sk_keys_to_json(keys, script);
    bool has_materials = keys == sk_script_keys && script->material_count;
    if ((!script->reactions || add_reactions(head, script)) &&
        (!has_materials ||
         json_object_set_new(head, "materials",
                             sk_materials_to_json(script->materials, script->material_count)) == 0))
        return head;
    json_decref(head);
    return NULL;
}

/* Takes the object, and leaves it open. */
static skerry_status write_keys(sk_output *output, const char *before, json_t *object,
                                skerry_error *error)
{
    char *text = object ? json_dumps(object, JSON_EMBED) : NULL;
    skerry_status status =
        text ? sk_output_print(output, error, "%s{", before) : sk_fail_memory(error, NULL);
    if (status == SKERRY_OK)
        status = sk_output_write(output, text, strlen(text), error);
    json_decref(object);
    free(text);
    return status;
}

static skerry_status write_script(sk_output *output, const skerry_script *script,
                                  skerry_error *error)
{
    sk_blame blame = {SKERRY_ERROR_ARGUMENT, .error = error};
    SK_TRY(sk_check_keys(sk_script_keys, script, &blame));
    for (size_t i = 0; i < script->material_count; i++)
        SK_TRY(sk_check_material(&script->materials[i], error));
    SK_TRY(write_keys(output, "", describe_head(script, sk_script_keys), error));
    SK_TRY(sk_output_print(output, error, ",\n \"events\": ["));
    for (size_t i = 0; i < script->event_count; i++) {
        const skerry_event *event = &script->events[i];
        SK_TRY(sk_check_event(event, &blame));
        SK_TRY(write_keys(output, i ? ",\n  " : "\n  ",
                          sk_keys_to_json(sk_event_keys(event->type), event), error));
        SK_TRY(sk_output_print(output, error, "}"));
    }
    SK_TRY(sk_output_print(output, error, "]}\n"));
    return sk_output_commit(&output, 1, error);
}

skerry_status skerry_script_write(const skerry_script *script, const char *path,
                                  skerry_error *error)
{
    sk_output *output;
    SK_TRY(sk_output_create(path, &output, error));
    skerry_status status = write_script(output, script, error);
    sk_output_free(output);
    return status;
}

static bool add_events(json_t *object, const skerry_script *script)
{
    json_t *list = json_array();
    bool is_whole = json_object_set_new(object, "events", list) == 0;
    for (size_t i = 0; is_whole && i < script->event_count; i++) {
        const skerry_event *event = &script->events[i];
        is_whole =
            json_array_append_new(list, sk_keys_to_json(sk_event_keys(event->type), event)) == 0;
    }
    return is_whole;
}

skerry_status skerry_setup_format(const skerry_script *script, char **setup, skerry_error *error)
{
    sk_blame blame = {SKERRY_ERROR_ARGUMENT, .error = error};
    *setup = NULL;
    SK_TRY(sk_check_keys(sk_setup_keys, script, &blame));
    for (size_t i = 0; i < script->event_count; i++) {
        SK_TRY(sk_check_event(&script->events[i], &blame));
        SK_TRY(sk_check_placing(&script->events[i], &blame));
    }
    skerry_scene_options defaults = skerry_scene_defaults();
    if (!script->event_count && !script->reactions && sk_same_settings(&script->options, &defaults))
        return SKERRY_OK;
    json_t *object = describe_head(script, sk_setup_keys);
    *setup = add_events(object, script) ? json_dumps(object, JSON_COMPACT) : NULL;
    json_decref(object);
    return *setup ? SKERRY_OK : sk_fail_memory(error, NULL);
}
