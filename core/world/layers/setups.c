/* Replacing a level's setup, which leaves its pixels alone. */
#include "support/io/json_file.h"
#include "support/text.h"
#include "world/layers/layers.h"

typedef struct kept_setup {
    sk_piece base;
    sk_level *level;
    char *setup; /* May be NULL. */
} kept_setup;

static void swap_setup(sk_piece *piece)
{
    kept_setup *kept = (kept_setup *)piece;
    char *other = kept->level->setup;
    kept->level->setup = kept->setup;
    kept->setup = other;
}

static bool is_setup_unchanged(const sk_piece *piece)
{
    const kept_setup *kept = (const kept_setup *)piece;
    const char *now = kept->level->setup;
    return now && kept->setup ? strcmp(now, kept->setup) == 0 : now == kept->setup;
}

static size_t size_of_setup(const sk_piece *piece)
{
    const kept_setup *kept = (const kept_setup *)piece;
    return sizeof *kept + (kept->setup ? strlen(kept->setup) : 0);
}

static void close_setup(sk_piece *piece)
{
    free(((kept_setup *)piece)->setup);
}

skerry_status sk_replace_setup(sk_editing *editing, sk_level *level, char *setup)
{
    static const sk_piece_ops OPS = {swap_setup, is_setup_unchanged, size_of_setup, close_setup};
    static const skerry_region REGION = {.setups = true};
    kept_setup *kept = malloc(sizeof *kept);
    if (!kept) {
        free(setup);
        return sk_fail_memory(editing->error, sk_world_name(editing->world));
    }
    *kept = (kept_setup){
        {&OPS, SK_LAYER_LEVELS, (uintptr_t)&level->setup, .region = &REGION}, level, setup};
    return sk_swap_in(editing, &kept->base);
}

typedef struct renaming {
    const char *old_name, *name;
    bool is_found, has_failed;
} renaming;

/* The value is a material's name or a list of them, or NULL. */
static void rename_in(renaming *r, json_t *value)
{
    for (size_t i = 0; i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
        json_t *name = json_is_array(value) ? json_array_get(value, i) : value;
        if (json_is_string(name) && sk_span_is(sk_span_of(json_string_value(name)), r->old_name)) {
            r->is_found = true;
            r->has_failed |= json_string_set(name, r->name) != 0;
        }
    }
}

static void rename_in_each(renaming *r, json_t *list, const char *key)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        rename_in(r, sk_json_member(json_array_get(list, i), key));
}

/* A setup that is no JSON names nothing, and is refused by whoever runs it. */
static skerry_status rename_in_setup(sk_editing *editing, sk_level *level, renaming r)
{
    json_error_t cause;
    json_t *root = json_loads(level->setup, JSON_REJECT_DUPLICATES, &cause);
    r.has_failed = !root && json_error_code(&cause) == json_error_out_of_memory;
    rename_in_each(&r, sk_json_member(root, "events"), "material");
    rename_in_each(&r, sk_json_member(root, "reactions"), "between");
    rename_in_each(&r, sk_json_member(root, "reactions"), "gives");
    char *text = r.is_found && !r.has_failed ? json_dumps(root, JSON_COMPACT) : NULL;
    json_decref(root);
    if (text)
        return sk_replace_setup(editing, level, text);
    return r.is_found || r.has_failed
               ? sk_fail_memory(editing->error, sk_world_name(editing->world))
               : SKERRY_OK;
}

skerry_status sk_rename_in_setups(sk_editing *editing, const char *old_name, const char *name)
{
    const sk_levels *levels = sk_world_levels(editing->world);
    if (strcmp(old_name, name) == 0)
        return SKERRY_OK;
    for (size_t i = 0; i < levels->count; i++)
        if (levels->items[i] && levels->items[i]->setup)
            SK_TRY(rename_in_setup(editing, levels->items[i], (renaming){old_name, .name = name}));
    return SKERRY_OK;
}
