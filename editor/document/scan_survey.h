/* What a volume's samples are like, for the panels that set its levels and labels. */
#ifndef EDITOR_DOCUMENT_SCAN_SURVEY_H
#define EDITOR_DOCUMENT_SCAN_SURVEY_H

#include "document/task.h"

enum { MOST_BINS = 128 };

typedef struct scan_survey {
    double water; /* Its value in a CT, or NaN. */
    /* The histogram. That of a CT leaves out the padding and any metal. */
    double low, high, counts[MOST_BINS];
    size_t bins;
    double black, white; /* The values between which a slice shows the most. */
    skerry_segment *labels;
    size_t label_count;
} scan_survey;

/* The work of a task whose data is a zeroed survey. */
skerry_status scan_survey_take(task *t);

void scan_survey_free(void *survey);

/* Its place in the list, or -1. */
int scan_survey_find_label(const scan_survey *survey, size_t layer, double value);

#endif
