/* A file being written. It takes its name only when it is committed, so a failure, an interrupt
 * or a crash leaves the old file as it was. */
#ifndef SK_SUPPORT_IO_OUTPUT_H
#define SK_SUPPORT_IO_OUTPUT_H

#include "support/error.h"

#include <stddef.h>
#include <sys/uio.h>

typedef struct sk_output sk_output;

skerry_status sk_output_create(const char *path, sk_output **output, skerry_error *error);

/* One that only counts its bytes, and cannot be committed. It touches no file. */
skerry_status sk_output_create_dummy(const char *path, sk_output **output, skerry_error *error);

/* A dummy if `like` is one, and else a file. */
skerry_status sk_output_create_like(const sk_output *like, const char *path, sk_output **output,
                                    skerry_error *error);

/* Discards the file unless it was committed. Accepts NULL. */
void sk_output_free(sk_output *output);

/* Gives up its descriptor, after which it can only be committed or freed. Should the process be
 * killed first, a hidden file is left behind. */
skerry_status sk_output_close(sk_output *output, skerry_error *error);

/* Gives each file its name. Everything that needs disk space is done before the first rename. */
skerry_status sk_output_commit(sk_output *const *outputs, size_t count, skerry_error *error);

/* Commits a document so that it survives a power cut: its bytes reach the disk before the rename,
 * and the rename does before this returns. */
skerry_status sk_output_commit_to_disk(sk_output *output, skerry_error *error);

const char *sk_output_path(const sk_output *output);
size_t sk_output_size(const sk_output *output);

/* For a library that does its own writing. */
int sk_output_descriptor(const sk_output *output);

skerry_status sk_output_write(sk_output *output, const void *bytes, size_t count,
                              skerry_error *error);

/* Appends several pieces at once, which file systems take faster than each by itself. */
skerry_status sk_output_write_pieces(sk_output *output, const struct iovec *pieces, size_t count,
                                     skerry_error *error);

/* Appends formatted text. Print no floating-point number with it: that follows the locale. */
__attribute__((format(printf, 3, 4))) skerry_status
sk_output_print(sk_output *output, skerry_error *error, const char *format, ...);

/* Leaves a gap, for a header whose contents are known only at the end. */
void sk_output_skip(sk_output *output, size_t count);
skerry_status sk_output_patch(sk_output *output, size_t offset, const void *bytes, size_t count,
                              skerry_error *error);

/* A temporary file beside the output, for what belongs later in it. It is never committed. */
skerry_status sk_output_create_spool(const sk_output *output, sk_output **spool,
                                     skerry_error *error);

/* Moves all of the spool to the end of the output. */
skerry_status sk_output_drain(sk_output *output, sk_output *spool, skerry_error *error);

#endif
