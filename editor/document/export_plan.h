/* An export as a value: what the dialog shows, the world remembers, and a task carries out. Each is
 * the one library call that the command makes, with the same defaults. */
#ifndef EDITOR_DOCUMENT_EXPORT_PLAN_H
#define EDITOR_DOCUMENT_EXPORT_PLAN_H

#include "document/meshing.h"
#include "document/task.h"

typedef enum export_kind { EXPORT_MESH, EXPORT_COAST, EXPORT_HEIGHTMAP, EXPORT_KINDS } export_kind;

typedef struct export_plan {
    export_kind kind;
    char *path;
    meshing_choice meshing;
    /* Only what the form gives, with texts that last for good. A heightmap takes its target. */
    skerry_mesh_options given;

    /* Once it has been carried out. */
    char *first_file; /* Its name, which for a tile is not that in the path. */
    char *outcome;
    char *import_settings; /* What to type into an engine's importer, a line each, or NULL. */
    size_t files;
    guint64 bytes;
    skerry_warnings warnings;
} export_plan;

export_plan *export_copy(const export_plan *x);
void export_free(void *plan);

/* Of a mesh. They point into the plan. */
skerry_mesh_options export_options(const export_plan *x);

/* Part of a task's work. */
skerry_status export_write(export_plan *x, task *t);

/* The command that writes the same bytes from the saved world. */
char *export_as_command(const export_plan *x, const char *world_name);

/* The way of meshing is not remembered: that is as the Surface view shows it. No task may be
 * reading. */
void export_remember(const export_plan *x, skerry_world *world);

/* NULL if the world remembers none. */
export_plan *export_recall(const skerry_world *world);

#endif
