/* The public calls for scripts. Their work is in script/, which needs no Box2D. */
#include "script/keys.h"

const skerry_option *skerry_scene_option_table(void)
{
    return sk_scene_options;
}

const skerry_option *skerry_simulate_option_table(void)
{
    return sk_simulate_options;
}

skerry_scene_options skerry_scene_defaults(void)
{
    return sk_scene_defaults();
}

skerry_simulate_options skerry_simulate_defaults(void)
{
    skerry_simulate_options options = {0};
    sk_set_defaults(sk_simulate_options, &options);
    return options;
}

skerry_event skerry_event_defaults(skerry_event_type type)
{
    return sk_event_defaults(type);
}

skerry_status skerry_script_read(const char *path, skerry_script **script, skerry_error *error)
{
    return sk_script_read(path, skerry_scene_defaults(), script, error);
}

skerry_status skerry_setup_parse(const char *setup, skerry_script **script, skerry_error *error)
{
    return sk_setup_parse(setup, NULL, script, error);
}

skerry_status skerry_script_read_for(const char *path, const skerry_grid *level,
                                     skerry_script **script, skerry_error *error)
{
    skerry_level_contents contents = skerry_level_get_contents(level);
    SK_TRY(sk_setup_parse(contents.setup, contents.name, script, error));
    skerry_scene_options options = (*script)->options;
    skerry_script_free(*script);
    return sk_script_read(path, options, script, error);
}

void skerry_script_free(skerry_script *script)
{
    sk_script_free(script);
}
