/* The continents, islands and lakes of a world, for the Map's list. */
#ifndef EDITOR_DOCUMENT_SURVEY_H
#define EDITOR_DOCUMENT_SURVEY_H

#include "document/task.h"

enum { MOST_LISTED = 30 };

typedef struct listed {
    skerry_feature_kind kind;
    double area;
    double low[2], high[2]; /* Columns, and rows from the south. */
} listed;

typedef struct survey {
    skerry_coast_report report;
    size_t count, listed_count; /* Those that are smaller than a cell are never listed. */
    listed features[MOST_LISTED];
} survey;

/* Where the coast's own coordinates put the first column and the first row, and their steps. */
skerry_georeference coordinates_of(skerry_world *world);

/* The work of a task whose data is a zeroed survey. */
skerry_status survey_trace(task *t);

/* With its unit, if the world has one. Free it with g_free. */
char *area_text(const EdDocument *d, double area);

#endif
