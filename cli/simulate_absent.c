/* What a build without Box2D has in place of simulate.c. */
#include "command.h"

const command simulate_command = {
    .name = "simulate",
    .summary = "Not in this build, which has no Box2D.",
};
