/* Scripts, and running a scene from one. */
#ifndef SKERRY_SIMULATE_H
#define SKERRY_SIMULATE_H

#include <skerry/scene.h>
#include <skerry/state.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Read one, or fill one in yourself. */
typedef struct skerry_script {
    const char *name; /* For messages. May be NULL. */
    size_t steps;
    skerry_scene_options options;
    const skerry_event *events; /* In any order. Those of one step happen in the order given. */
    size_t event_count;
    const skerry_material *materials; /* They join the level's, and replace any of their names. */
    size_t material_count;
    const skerry_reaction *reactions; /* NULL: the level's, or else the default. */
    size_t reaction_count;
} skerry_script;

/* Reads a JSON script, which owns all that it points to. Free it with skerry_script_free. */
SKERRY_API skerry_status skerry_script_read(const char *path, skerry_script **script,
                                            skerry_error *error);

/* The same for a script that is run on a level: the settings that it leaves out are the level's.
 * With `path` NULL it has no events and no steps. */
SKERRY_API skerry_status skerry_script_read_for(const char *path, const skerry_grid *level,
                                                skerry_script **script, skerry_error *error);

/* The same for a script that goes on from a state. */
SKERRY_API skerry_status skerry_script_read_after(const char *path, const skerry_state *state,
                                                  skerry_script **script, skerry_error *error);

/* A level's setup is a script as JSON text. It has settings, reactions, and the events that place
 * balls, boxes, characters and springs before the first step; but no steps and no materials. This
 * reads one, to be freed with skerry_script_free. NULL gives the defaults. */
SKERRY_API skerry_status skerry_setup_parse(const char *setup, skerry_script **script,
                                            skerry_error *error);

/* Makes the text, for the caller to free with free(). It is NULL if it would have nothing to say.
 */
SKERRY_API skerry_status skerry_setup_format(const skerry_script *script, char **setup,
                                             skerry_error *error);

/* Writes a JSON script, with an event to a line. It reads back to the last bit. */
SKERRY_API skerry_status skerry_script_write(const skerry_script *script, const char *path,
                                             skerry_error *error);

/* Frees a script that was read, and no other. Accepts NULL. */
SKERRY_API void skerry_script_free(skerry_script *script);

/* As skerry_scene_create, with the script's settings, materials and reactions. It applies none of
 * the script's events. With no script, the level's own settings apply. */
SKERRY_API skerry_status skerry_scene_start(const skerry_grid *level, const skerry_script *script,
                                            const skerry_job *job, skerry_scene **scene,
                                            skerry_error *error);

typedef struct skerry_simulate_options {
    /* If not NULL, a folder for frame_00000.png and so on. It is made if need be. */
    const char *frames;
    size_t frame_every; /* Steps from one picture to the next. */
    const char *save;   /* If not NULL, a file for the state after the last step. */
} skerry_simulate_options;

/* It owns all that it points to. */
typedef struct skerry_simulation {
    skerry_scene *scene;      /* As the last step left it. */
    skerry_contact *contacts; /* One for each of the script's events. */
    size_t frames_written;
    /* In milliseconds. A frame is a step with its events and rebuilds, but not its picture. */
    double frame_median, frame_p99, frame_max;
    skerry_warnings warnings;
} skerry_simulation;

/* No pictures; but given a folder, one for each step. */
SKERRY_API skerry_simulate_options skerry_simulate_defaults(void);

/* The table of skerry_simulate_options. It is static. */
SKERRY_API const skerry_option *skerry_simulate_option_table(void);

/* Checks the whole script, runs it, and writes the terrain and the loose matter that are left to a
 * PNG or, as places in the scene's materials, to a .npy file. `path`, `options` and `job` may be
 * NULL. */
SKERRY_API skerry_status skerry_simulate(const skerry_grid *level, const skerry_script *script,
                                         const char *path, const skerry_simulate_options *options,
                                         const skerry_job *job, skerry_simulation **simulation,
                                         skerry_error *error);

/* The same from a state. The script's steps count from 0 again. Its settings and any reactions
 * replace the state's, and its materials may add to the state's but not change them. */
SKERRY_API skerry_status skerry_simulate_from(const skerry_state *state,
                                              const skerry_script *script, const char *path,
                                              const skerry_simulate_options *options,
                                              const skerry_job *job, skerry_simulation **simulation,
                                              skerry_error *error);

/* Frees the result, with its scene. Accepts NULL. */
SKERRY_API void skerry_simulation_free(skerry_simulation *simulation);

#ifdef __cplusplus
}
#endif
#endif
