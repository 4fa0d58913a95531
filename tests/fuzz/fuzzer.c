/* libFuzzer's way in. SKERRY_FUZZ_TARGET names the target. */
#include "targets.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const fuzz_target *choose_target(void)
{
    const char *name = getenv("SKERRY_FUZZ_TARGET");
    for (const fuzz_target *target = FUZZ_TARGETS; name && target->name; target++)
        if (strcmp(target->name, name) == 0)
            return target;
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const fuzz_target *target;
    skerry_error error;
    if (!target) {
        target = choose_target();
        prepare_fuzzing();
    }
    run_fuzz_target(target, bytes, size, &error);
    return 0;
}
