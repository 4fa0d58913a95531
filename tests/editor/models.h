/* The editor's models, joined as a window joins them, on the hill world saved as w.skerry. */
#ifndef TESTS_EDITOR_MODELS_H
#define TESTS_EDITOR_MODELS_H

#include "document/exporter.h"
#include "document/level_exporter.h"
#include "document/opening.h"
#include "document/play_settings.h"
#include "document/world_settings.h"
#include "tools/toolbox.h"
#include "worlds.h"

#define MODEL_TEST(function) cmocka_unit_test_setup_teardown(function, make_models, free_models)

extern EdDocument *document;
extern EdViewOptions *view_options;
extern EdWorldSettings *settings;
extern EdMeshing *meshing;
extern EdLevels *levels;
extern EdPlaySettings *play_settings;
extern EdPlayer *player;
extern EdToolbox *toolbox;
extern EdFiles *files;
extern EdExporter *exporter;
extern EdLevelExporter *level_exporter;

int make_models(void **state);

/* It fails if the document outlives the models. */
int free_models(void **state);

/* Runs the main loop until the condition holds. */
#define AWAIT(condition)                                                                           \
    for (gint64 since = g_get_monotonic_time(); !(condition);)                                     \
    iterate(since, #condition)
void iterate(gint64 since, const char *awaited);

/* Until no task runs and no request waits. */
void settle(void);

/* Opens the file, and waits for it. */
void load_file(const char *path);

/* The number of times that the signal comes from here on. It lasts until the test ends. */
const int *count_signal(void *object, const char *signal);

/* The texts of every notice and failure so far, a line each. */
const char *told(void);

/* The one with that label that the view offers. */
void take_tool(const char *label);

/* Lifts the ground at the hill's top by 1. */
void raise_top(void);
double height_at(size_t column, size_t row);

#endif
