/* The colours of a volume's objects. */
#include "support/common.h"

#include <math.h>
#include <skerry/mesher.h>

static const float DISTINCT_COLORS[][3] = {{0.85F, 0.80F, 0.71F}, {0.80F, 0.42F, 0.34F},
                                           {0.36F, 0.56F, 0.76F}, {0.47F, 0.66F, 0.42F},
                                           {0.90F, 0.72F, 0.30F}, {0.60F, 0.48F, 0.72F}};

enum { SKIN, SOFT_TISSUE, BONE, TISSUES };

static const float TISSUE_COLORS[TISSUES][3] = {[SKIN] = {0.87F, 0.65F, 0.53F},
                                                [SOFT_TISSUE] = {0.73F, 0.33F, 0.29F},
                                                [BONE] = {0.94F, 0.91F, 0.82F}};

/* In Hounsfield units. Fat lies near -100, so a lower level takes in the whole body. */
static const double LOWEST_SOFT_TISSUE = -150, LOWEST_BONE = 100;

/* Further levels of one tissue are each darker than the last, and then start again. */
static const float SHADES[] = {1, 0.85F, 0.7F, 0.55F};

void skerry_color_levels(const double *levels, size_t count, double water,
                         skerry_mesh_material *materials)
{
    size_t uses[TISSUES] = {0};
    for (size_t i = 0; i < count; i++) {
        const float *color = DISTINCT_COLORS[i % SK_COUNT(DISTINCT_COLORS)];
        float shade = 1;
        if (!isnan(water)) {
            int tissue =
                (levels[i] - water >= LOWEST_SOFT_TISSUE) + (levels[i] - water >= LOWEST_BONE);
            color = TISSUE_COLORS[tissue];
            shade = SHADES[uses[tissue]++ % SK_COUNT(SHADES)];
        }
        for (size_t channel = 0; channel < 3; channel++)
            materials[i].color[channel] = shade * color[channel];
        materials[i].color[3] = 1;
    }
}
