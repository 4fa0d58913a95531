/* Reading a script, or a level's setup. */
#include "data/materials.h"
#include "script/keys.h"
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One block: the script, the JSON that holds its texts, its lists, and then its name. */
typedef struct read_script {
    skerry_script script;
    json_t *root;
    sk_materials materials;
    skerry_reaction reactions[SKERRY_MAX_REACTIONS];
    skerry_event events[];
} read_script;

static skerry_status read_events(read_script *read, json_t *list, bool is_setup, sk_blame blame)
{
    if (list && !json_is_array(list))
        return sk_blame_for(&blame, "\"%s\" must be a list, in [ ]", "events");
    size_t start = strlen(blame.place);
    for (size_t i = 0; i < read->script.event_count; i++) {
        skerry_event *event = &read->events[i];
        snprintf(blame.place + start, sizeof blame.place - start, "event %zu: ", i + 1);
        SK_TRY(sk_read_key(json_array_get(list, i), sk_event_type_key, event, &blame));
        *event = sk_event_defaults(event->type);
        event->options = read->script.options;
        SK_TRY(sk_read_keys(json_array_get(list, i), sk_event_keys(event->type), event, &blame));
        if (is_setup)
            SK_TRY(sk_check_placing(event, &blame));
    }
    return SKERRY_OK;
}

static bool read_pair(json_t *reaction, const char *key, const char *names[2])
{
    return json_unpack(sk_json_member(reaction, key), "[ss!]", &names[0], &names[1]) == 0;
}

static skerry_status read_reactions(read_script *read, json_t *list, const sk_blame *blame)
{
    if (!json_is_array(list) || json_array_size(list) > SKERRY_MAX_REACTIONS)
        return sk_blame_for(blame, "\"reactions\" must be a list of up to %d, in [ ]",
                            SKERRY_MAX_REACTIONS);
    read->script.reactions = read->reactions;
    read->script.reaction_count = json_array_size(list);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        if (json_object_size(entry) != 2 ||
            !read_pair(entry, "between", read->reactions[i].between) ||
            !read_pair(entry, "gives", read->reactions[i].gives))
            return sk_blame_for(blame,
                                "reaction %zu must be such as {\"between\": [\"lava\", \"water\"], "
                                "\"gives\": [\"rock\", \"air\"]}",
                                i + 1);
    }
    return SKERRY_OK;
}

static skerry_status read_materials(read_script *read, json_t *list, const sk_blame *blame)
{
    sk_materials_reset(&read->materials);
    size_t first = read->materials.count;
    if (!json_is_array(list) || json_array_size(list))
        SK_TRY(sk_materials_from_json(&read->materials, list, blame->subject, blame->error));
    read->script.materials = read->materials.items + first;
    read->script.material_count = read->materials.count - first;
    return SKERRY_OK;
}

static skerry_status read_contents(read_script *read, bool is_setup, const sk_blame *blame)
{
    json_t *root = read->root, *materials = sk_json_member(root, "materials"),
           *reactions = sk_json_member(root, "reactions");
    SK_TRY(sk_read_keys(root, is_setup ? sk_setup_keys : sk_script_keys, &read->script, blame));
    if (materials)
        SK_TRY(read_materials(read, materials, blame));
    if (reactions)
        SK_TRY(read_reactions(read, reactions, blame));
    return read_events(read, sk_json_member(root, "events"), is_setup, *blame);
}

/* Takes the JSON, which may be NULL for a script that says nothing. */
static skerry_status make_script(json_t *root, skerry_scene_options options, bool is_setup,
                                 const sk_blame *blame, skerry_script **script)
{
    const char *name = blame->subject;
    size_t count = json_array_size(sk_json_member(root, "events")),
           name_size = name ? strlen(name) + 1 : 0;
    read_script *read = malloc(sizeof *read + count * sizeof *read->events + name_size);
    if (!read) {
        json_decref(root);
        return sk_fail_memory(blame->error, name);
    }
    read->root = root;
    read->script = (skerry_script){name ? memcpy(read->events + count, name, name_size) : NULL,
                                   .options = options, read->events, count};
    skerry_status status = root ? read_contents(read, is_setup, blame) : SKERRY_OK;
    if (status == SKERRY_OK)
        *script = &read->script;
    else
        sk_script_free(&read->script);
    return status;
}

skerry_status sk_script_read(const char *path, skerry_scene_options options, skerry_script **script,
                             skerry_error *error)
{
    json_t *root = NULL;
    *script = NULL;
    if (path)
        SK_TRY(sk_read_json(path, &root, error));
    return make_script(root, options, false, &(sk_blame){SKERRY_ERROR_INPUT, path, "", error},
                       script);
}

skerry_status sk_setup_parse(const char *setup, const char *level, skerry_script **script,
                             skerry_error *error)
{
    sk_blame blame = {SKERRY_ERROR_INPUT, level, "the level's setup: ", error};
    json_error_t cause;
    json_t *root = setup ? json_loads(setup, JSON_REJECT_DUPLICATES, &cause) : NULL;
    *script = NULL;
    if (setup && !root)
        return sk_blame_for(&blame, "it is no JSON: %s", cause.text);
    return make_script(root, sk_scene_defaults(), true, &blame, script);
}

void sk_script_free(skerry_script *script)
{
    if (script)
        json_decref(((read_script *)script)->root);
    free(script);
}
