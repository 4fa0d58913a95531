/* What the commands that make or describe a world have in common. */
#ifndef CLI_WORLDS_H
#define CLI_WORLDS_H

#include "command.h"

#include <jansson.h>

/* Says so if it does not, before any work is done. */
bool names_a_world(const command *chosen, const char *path);

/* What a world has besides its grid. */
json_t *json_of_world(const skerry_world *world);
void print_world(const skerry_world *world);

/* Saves it, reports on it, and returns the exit status. It takes `extra`, which may be NULL. */
int save_world(const arguments *given, skerry_world *world, const char *path,
               skerry_timings timings, const skerry_warnings *warnings, json_t *extra);

#endif
