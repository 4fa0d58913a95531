/* A target for each parser: it reads a file, and then does a little with what it read. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <skerry/box2d.h>

typedef struct fuzz_target {
    const char *name; /* Also that of its folder of samples. */
    const char *path; /* Where its input is to be put, in the current folder. */
    skerry_status (*use)(const char *path, const skerry_job *job, skerry_error *error);
    bool notices_every_cut; /* Text that is cut short may still be whole. */
} fuzz_target;

/* It ends with a zeroed one. */
extern const fuzz_target FUZZ_TARGETS[];

/* Writes the other files that targets need into the current folder. They come from the source
 * tree, whose path is in SKERRY_SOURCE. */
void prepare_fuzzing(void);

/* Work that goes on for long is cancelled. It aborts where the library breaks a promise. */
skerry_status run_fuzz_target(const fuzz_target *target, const void *bytes, size_t size,
                              skerry_error *error);

#endif
