/* Scenes that are run from a script, which is written with ' for ". */
#ifndef TESTS_SCENES_H
#define TESTS_SCENES_H

#include "bodies.h"

/* Writes s.json, and returns that name. */
const char *write_script(const char *text);

/* Takes the terrain, and writes it as level.png with many colours. It lasts until the test ends. */
skerry_grid *painted_level(skerry_pixels *pixels);

/* The same for rock from the row `floor` down. */
skerry_grid *floor_level(int width, int height, int floor);

/* The scene is the caller's to free, and NULL after a failure. */
skerry_status try_scene(const skerry_grid *level, const char *script, skerry_scene **scene);
skerry_scene *run_scene(const skerry_grid *level, const char *script);

void step_scene(skerry_scene *scene, int steps);
skerry_actor actor_named(const skerry_scene *scene, const char *name);
skerry_matter_ledger ledger_of(const skerry_scene *scene, const char *material);

/* Counts the pixels and the loose cells, and checks the ledgers against them. */
void assert_ledgers_hold(const skerry_scene *scene);

#endif
