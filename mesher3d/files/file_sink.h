/* The sink that writes blocks to mesh files. */
#ifndef SK_FILES_FILE_SINK_H
#define SK_FILES_FILE_SINK_H

#include "files/format.h"

#include <skerry/mesher.h>

typedef struct sk_file_sink sk_file_sink;

/* The job must outlive it. Free it even after a failure. */
skerry_status sk_file_sink_create(const char *path, const skerry_job *job, sk_file_sink **files,
                                  skerry_mesh_sink *sink, skerry_error *error);

/* Makes it count its files and their bytes, and write none. Call it before the first mesh. */
void sk_file_sink_only_count(sk_file_sink *files);

/* Sends the next mesh to another path. The files of all are committed together. */
skerry_status sk_file_sink_move_on(sk_file_sink *files, const char *path, skerry_error *error);

/* Places the next mesh's objects, in a format that holds scenes. The nodes must last until then. */
void sk_file_sink_set_nodes(sk_file_sink *files, const sk_mesh_node *nodes, size_t count);

/* Finishes the files and gives them their names. Without this, none of them appears. */
skerry_status sk_file_sink_commit(sk_file_sink *files, skerry_error *error);

/* Gives the report the files that are committed, and their bytes. */
void sk_file_sink_count(const sk_file_sink *files, skerry_mesh_report *report);

/* Accepts NULL. */
void sk_file_sink_free(sk_file_sink *files);

/* The file that holds an object. */
const char *sk_file_sink_path(const sk_file_sink *files, size_t object);

#endif
