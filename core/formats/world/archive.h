/* Zip archives, through libzip. */
#ifndef SK_FORMATS_WORLD_ARCHIVE_H
#define SK_FORMATS_WORLD_ARCHIVE_H

#include "support/io/input.h"
#include "support/job.h"
#include "support/memory.h"

#include <zip.h>

enum { SK_LONGEST_DESCRIPTION = 16 << 20 }; /* Of world.json, in bytes. */

/* Starts zeroed. Close it even after a failure. */
typedef struct sk_archive {
    const char *path;
    const char *kind; /* What a file that is read should be, for messages: "world" or "3MF". */
    const skerry_job *job;
    zip_t *zip;
    size_t size;          /* Of the file that is read. */
    zip_source_t *memory; /* The archive that is written. */
    SK_ARRAY(void *) owned;
    sk_scratch piece;
    size_t unpacked; /* What its entries have taken in memory. */
    double done;
    bool is_cancelled;
} sk_archive;

skerry_status sk_archive_open(sk_archive *archive, const sk_input *file, const char *kind,
                              const skerry_job *job, skerry_error *error);

/* Counts memory that an entry takes, and refuses it past the limit for a whole world. */
skerry_status sk_archive_spend(sk_archive *archive, size_t bytes, skerry_error *error);

/* The start of an entry, whose header says how large all of it can be. */
skerry_status sk_archive_peek(sk_archive *archive, const char *name, sk_input *start,
                              skerry_error *error);

/* Unpacks and verifies an entry of at most so many bytes. Close the input even after a failure. */
skerry_status sk_archive_read(sk_archive *archive, const char *name, size_t most, sk_input *entry,
                              skerry_error *error);

/* Finds an entry's number by its name, in any letter case. */
bool sk_archive_find(const sk_archive *archive, const char *name, size_t *entry);

#define SK_SCENE_ENTRY "scene.json"

/* Whether it is a saved scene, which may have a world's extension. */
bool sk_holds_scene(const sk_archive *archive);

const char *sk_archive_name(const sk_archive *archive, size_t entry);

typedef skerry_status sk_piece_fn(void *context, sk_span piece, skerry_error *error);

/* Unpacks an entry of any size, a piece at a time. An empty piece ends it, once it is verified.
 * `take` gets them in order, but on any of the job's threads. */
skerry_status sk_archive_stream(sk_archive *archive, size_t entry, sk_piece_fn *take, void *context,
                                skerry_error *error);

skerry_status sk_archive_create(sk_archive *archive, const char *path, const skerry_job *job,
                                skerry_error *error);

/* Memory that is freed with the archive. Passes NULL on, and gives NULL when memory runs out. */
void *sk_archive_keep(sk_archive *archive, void *memory);

/* An entry of a text, which may be empty, and then one or more bytes. Both must last until the
 * archive is saved. NULL for either means that memory ran out. */
skerry_status sk_archive_add(sk_archive *archive, const char *name, const char *text,
                             const void *bytes, size_t count, skerry_error *error);

/* The bytes depend on the entries alone. When it returns, they are on the disk. */
skerry_status sk_archive_save(sk_archive *archive, skerry_error *error);

void sk_archive_close(sk_archive *archive);

#endif
