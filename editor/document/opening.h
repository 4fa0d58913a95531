/* Reading a file into the document. */
#ifndef EDITOR_DOCUMENT_OPENING_H
#define EDITOR_DOCUMENT_OPENING_H

#include "document/files.h"

/* In the background. `options` may be NULL. Of its texts, only `key` and `clip` may be set. */
void files_open(EdFiles *files, const char *path, const skerry_open_options *options);

/* The same for one or more paths, which end with NULL. Several make one map. */
void files_open_all(EdFiles *files, const char *const *paths, const skerry_open_options *options);

/* As a world that has no file yet, so that saving asks where. */
void files_open_sample(EdFiles *files, const char *path);

/* Whether it may be bare samples, since no format with a header has its extension. */
bool is_bare_file(const char *path);

/* Whether its format holds heightmaps, and no worlds. */
bool may_be_tile(const char *path);

bool is_picture_file(const char *path);

#endif
