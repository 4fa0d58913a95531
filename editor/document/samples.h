/* The sample files that come with Skerry. */
#ifndef EDITOR_DOCUMENT_SAMPLES_H
#define EDITOR_DOCUMENT_SAMPLES_H

#include "document/files.h"

/* It lists those that can be found. Each item activates "win.open-sample" with the file's name. */
void list_samples(GMenu *menu);

void open_sample(EdFiles *files, const char *file);

#endif
