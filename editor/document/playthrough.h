/* A scene in play, and the record of all that was done in it. */
#ifndef EDITOR_DOCUMENT_PLAYTHROUGH_H
#define EDITOR_DOCUMENT_PLAYTHROUGH_H

#include <glib.h>
#include <skerry/simulate.h>
#include <skerry/skerry.h>

typedef struct playthrough {
    skerry_grid *level; /* As it began. */
    char *name;         /* That it has in the world. NULL for a section that is not there. */
    char *setup;        /* As it is now. */
    skerry_scene_options first_options;
    skerry_scene *scene;
    GArray *events;
    GStringChunk *texts;
    const char *character; /* The name of the newest, or NULL. */
    bool has_deeds;        /* There are events besides changes of settings. */
    bool has_work;         /* Some of them have altered the terrain or the loose matter, */
    bool is_work_spared;   /* and the user has chosen to save the world without that. */
    double rebuild_ms[2], step_ms[2]; /* The longest in an even second, and in an odd one. */
} playthrough;

/* The caller gives it a level, which it then owns, before starting it. */
playthrough *playthrough_new(const char *name, const skerry_scene_options *options);

/* Builds the scene, on any thread. */
skerry_status playthrough_start(playthrough *run, const skerry_job *job, skerry_error *error);

/* Accepts NULL. */
void playthrough_free(void *run);

/* It names a new body, and records the event. */
skerry_status playthrough_apply(playthrough *run, skerry_event event, skerry_error *error);

skerry_status playthrough_step(playthrough *run, skerry_error *error);

/* These make a level with the run's setup, for the caller to free: as it began, and as it is now.
 */
skerry_status playthrough_copy_start(const playthrough *run, skerry_grid **level,
                                     skerry_error *error);
skerry_status playthrough_copy_result(const playthrough *run, skerry_grid **level,
                                      skerry_error *error);

size_t playthrough_count_loose(const playthrough *run);

/* It grows when the user acts, and when the terrain changes, but not for matter that only flows. */
uint64_t playthrough_get_progress(const playthrough *run);

/* Whether a step could change what is seen. */
bool playthrough_is_moving(const playthrough *run);

/* A script ends with a step, so this takes one if anything has happened since the last. */
skerry_status playthrough_round_off(playthrough *run, skerry_error *error);

/* Its events last until the next is applied. */
skerry_script playthrough_script(const playthrough *run);

#endif
