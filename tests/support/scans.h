/* Small scans to test with. Each function writes a file, and returns its path. */
#ifndef TESTS_SCANS_H
#define TESTS_SCANS_H

#include "worlds.h"

/* A CT of 40 × 40 × 20 samples in LPS, with slices of 2 mm. A round body holds a ball of bone 16 mm
 * across, with a hollow in it. Two single samples of bone lie on the patient's left of that. */
const char *write_phantom(void);

/* 6 × 4 × 4 samples in two layers. The first has the red "liver" (1) beside the green "lung" (2),
 * and the second has the blue "body, whole" (1) over both. */
const char *write_organs(void);

#endif
