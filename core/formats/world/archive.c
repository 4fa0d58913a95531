#include "formats/world/archive.h"

#include "support/io/output.h"
#include "support/io/unpacker.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

/* A piece that is streamed is parsed while it is still in the cache. */
enum { STREAMED_PIECE = 256 << 10 };
enum { PIECE = 4 << 20, TRIAL = 32 << 10, QUICK = 1, FIRST_OF_JANUARY_1980 = 1 << 5 | 1 };

static const size_t MOST_UNPACKED = (size_t)8 << 30, LONGEST_HEADER = 64 << 10;

skerry_status sk_archive_spend(sk_archive *archive, size_t bytes, skerry_error *error)
{
    if (bytes > MOST_UNPACKED - archive->unpacked)
        return sk_fail_limit(error, archive->path, "a world's layers take at most 8 GB together");
    archive->unpacked += bytes;
    return SKERRY_OK;
}

static skerry_status fail_reading(const sk_archive *archive, const char *name, zip_error_t *cause,
                                  skerry_error *error)
{
    if (zip_error_code_zip(cause) == ZIP_ER_MEMORY)
        return sk_fail_memory(error, archive->path);
    return sk_fail_input(error, archive->path, "the file is damaged, or no %s: %.60s%s%s",
                         archive->kind, name, *name ? ": " : "", zip_error_strerror(cause));
}

skerry_status sk_archive_open(sk_archive *archive, const sk_input *file, const char *kind,
                              const skerry_job *job, skerry_error *error)
{
    *archive = (sk_archive){.path = file->path, .kind = kind, .job = job, .size = file->size};
    int code = ZIP_ER_OPEN, descriptor = fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0);
    archive->zip = descriptor >= 0 ? zip_fdopen(descriptor, 0, &code) : NULL;
    if (archive->zip)
        return SKERRY_OK;
    if (descriptor >= 0)
        close(descriptor);
    zip_error_t cause;
    zip_error_init_with_code(&cause, code);
    skerry_status status = fail_reading(archive, "", &cause, error);
    zip_error_fini(&cause);
    return status;
}

/* libzip checks the sum when it is asked for more than there is. */
static skerry_status unpack(sk_archive *archive, const char *name, zip_file_t *file,
                            sk_input *entry, skerry_error *error)
{
    for (size_t done = 0;;) {
        SK_TRY(sk_progress(archive->job, "reading", sk_min(done, entry->size), entry->size, error));
        zip_int64_t got =
            zip_fread(file, entry->buffer + done, sk_min(PIECE, entry->size + 1 - done));
        if (got < 0)
            return fail_reading(archive, name, zip_file_get_error(file), error);
        done += (size_t)got;
        if (got == 0 && done == entry->size)
            return SKERRY_OK;
        if (got == 0 || done > entry->size)
            return sk_fail_input(error, archive->path,
                                 "the file is damaged: %.60s is not of the size that it states",
                                 name);
    }
}

static skerry_status read_entry(sk_archive *archive, const char *name, size_t most, bool is_peek,
                                sk_input *entry, skerry_error *error)
{
    zip_stat_t facts;
    *entry = (sk_input){0};
    if (zip_stat(archive->zip, name, 0, &facts) != 0)
        return fail_reading(archive, name, zip_get_error(archive->zip), error);
    size_t size = is_peek ? sk_min(facts.size, most) : facts.size;
    if (size > most || facts.size / SK_DEFLATE_BEST_RATIO > sk_min(facts.comp_size, archive->size))
        return sk_fail_input(error, archive->path,
                             "the file is damaged: %.60s is larger than it can be", name);
    SK_TRY(sk_archive_spend(archive, is_peek ? 0 : size, error));
    if (!sk_input_create(entry, sk_format("%s: %.60s", archive->path, name), size))
        return sk_fail_memory(error, archive->path);
    zip_file_t *file = zip_fopen_index(archive->zip, facts.index, 0);
    if (!file)
        return fail_reading(archive, name, zip_get_error(archive->zip), error);
    skerry_status status = SKERRY_OK;
    if (size == facts.size)
        status = unpack(archive, name, file, entry, error);
    else if (zip_fread(file, entry->buffer, size) != (zip_int64_t)size)
        status = fail_reading(archive, name, zip_file_get_error(file), error);
    zip_fclose(file);
    return status;
}

skerry_status sk_archive_peek(sk_archive *archive, const char *name, sk_input *start,
                              skerry_error *error)
{
    return read_entry(archive, name, LONGEST_HEADER, true, start, error);
}

skerry_status sk_archive_read(sk_archive *archive, const char *name, size_t most, sk_input *entry,
                              skerry_error *error)
{
    return read_entry(archive, name, most, false, entry, error);
}

bool sk_archive_find(const sk_archive *archive, const char *name, size_t *entry)
{
    /* The exact name is found by a hash, and any other only by a search. */
    zip_int64_t index = zip_name_locate(archive->zip, name, 0);
    if (index < 0)
        index = zip_name_locate(archive->zip, name, ZIP_FL_NOCASE);
    *entry = (size_t)index;
    return index >= 0;
}

bool sk_holds_scene(const sk_archive *archive)
{
    size_t entry;
    return sk_archive_find(archive, SK_SCENE_ENTRY, &entry) &&
           !sk_archive_find(archive, "world.json", &entry);
}

const char *sk_archive_name(const sk_archive *archive, size_t entry)
{
    const char *name = zip_get_name(archive->zip, entry, 0);
    return name ? name : "";
}

/* One piece is taken while the next is unpacked. */
typedef struct relay {
    zip_file_t *file;
    char *next;
    zip_int64_t next_length;
    sk_span piece;
    sk_piece_fn *take;
    void *context;
    skerry_error *error;
    skerry_status status;
} relay;

static void relay_task(void *context, size_t task, size_t worker)
{
    (void)worker;
    relay *r = context;
    if (task)
        r->next_length = zip_fread(r->file, r->next, STREAMED_PIECE);
    else if (r->piece.length)
        r->status = r->take(r->context, r->piece, r->error);
}

static skerry_status stream_pieces(sk_archive *archive, const zip_stat_t *facts, zip_file_t *file,
                                   sk_piece_fn *take, void *context, skerry_error *error)
{
    char *pieces = sk_scratch_take(&archive->piece, 2, STREAMED_PIECE);
    if (!pieces)
        return sk_fail_memory(error, archive->path);
    relay r = {file, pieces, .take = take, .context = context, .error = error};
    size_t done = 0;
    do {
        SK_TRY(sk_progress(archive->job, "reading", sk_min(done, facts->size), facts->size, error));
        sk_parallel_for(archive->job, 2, relay_task, &r);
        SK_TRY(r.status);
        if (r.next_length < 0)
            return fail_reading(archive, facts->name, zip_file_get_error(file), error);
        r.piece = (sk_span){r.next, (size_t)r.next_length};
        r.next = r.next == pieces ? pieces + STREAMED_PIECE : pieces;
        done += r.piece.length;
    } while (r.piece.length);
    return take(context, r.piece, error);
}

skerry_status sk_archive_stream(sk_archive *archive, size_t entry, sk_piece_fn *take, void *context,
                                skerry_error *error)
{
    zip_stat_t facts;
    zip_file_t *file = zip_stat_index(archive->zip, entry, 0, &facts) == 0
                           ? zip_fopen_index(archive->zip, entry, 0)
                           : NULL;
    if (!file)
        return fail_reading(archive, sk_archive_name(archive, entry), zip_get_error(archive->zip),
                            error);
    skerry_status status = stream_pieces(archive, &facts, file, take, context, error);
    zip_fclose(file);
    return status;
}

skerry_status sk_archive_create(sk_archive *archive, const char *path, const skerry_job *job,
                                skerry_error *error)
{
    *archive = (sk_archive){
        .path = path, .job = job, .memory = zip_source_buffer_create(NULL, 0, 0, NULL)};
    archive->zip =
        archive->memory ? zip_open_from_source(archive->memory, ZIP_TRUNCATE, NULL) : NULL;
    if (!archive->zip)
        return sk_fail_memory(error, path);
    zip_source_keep(archive->memory);
    return SKERRY_OK;
}

void *sk_archive_keep(sk_archive *archive, void *memory)
{
    if (memory && sk_array_push(&archive->owned, memory))
        return memory;
    free(memory);
    return NULL;
}

/* Deflating noisy floats takes long and saves little, so three samples of them are tried first. */
static bool is_worth_packing(const uint8_t *bytes, size_t count)
{
    uint8_t packed[TRIAL];
    size_t total = 0;
    for (size_t quarter = 1; count >= 4 * TRIAL && quarter < 4; quarter++) {
        uLongf size = sizeof packed;
        total += compress2(packed, &size, bytes + count / 4 * quarter, TRIAL, QUICK) == Z_OK
                     ? size
                     : TRIAL;
    }
    return total < 3 * TRIAL * 7 / 8; /* They save over an eighth. A small entry always packs. */
}

skerry_status sk_archive_add(sk_archive *archive, const char *name, const char *text,
                             const void *bytes, size_t count, skerry_error *error)
{
    zip_buffer_fragment_t parts[] = {{(zip_uint8_t *)text, text ? strlen(text) : 0},
                                     {(zip_uint8_t *)bytes, count}};
    SK_TRY(sk_archive_spend(archive, parts[0].length + count, error));
    /* libzip 1.7 reads past an empty fragment. */
    size_t first = !parts[0].length;
    zip_source_t *source = text && bytes ? zip_source_buffer_fragment(archive->zip, parts + first,
                                                                      SK_COUNT(parts) - first, 0)
                                         : NULL;
    zip_int64_t index = source ? zip_file_add(archive->zip, name, source, 0) : -1;
    if (index < 0)
        zip_source_free(source);
    bool packs = index >= 0 && is_worth_packing(bytes, count);
    if (index < 0 ||
        zip_set_file_compression(archive->zip, (zip_uint64_t)index,
                                 packs ? ZIP_CM_DEFLATE : ZIP_CM_STORE, packs ? QUICK : 0) != 0 ||
        zip_file_set_dostime(archive->zip, (zip_uint64_t)index, 0, FIRST_OF_JANUARY_1980, 0) != 0)
        return sk_fail_memory(error, archive->path);
    return SKERRY_OK;
}

static void note_progress(zip_t *zip, double done, void *archive)
{
    (void)zip;
    ((sk_archive *)archive)->done = done;
}

static int should_cancel(zip_t *zip, void *context)
{
    (void)zip;
    sk_archive *archive = context;
    archive->is_cancelled =
        archive->is_cancelled ||
        sk_progress(archive->job, "saving", (size_t)(archive->done * 1e3), 1000, NULL) != SKERRY_OK;
    return archive->is_cancelled;
}

static skerry_status copy_out(sk_archive *archive, sk_output *output, skerry_error *error)
{
    zip_register_progress_callback_with_state(archive->zip, 0.01, note_progress, NULL, archive);
    zip_register_cancel_callback_with_state(archive->zip, should_cancel, NULL, archive);
    if (zip_close(archive->zip) == 0)
        archive->zip = NULL;
    if (archive->is_cancelled)
        return sk_fail(error, SKERRY_CANCELLED, NULL, "cancelled");
    char *piece = sk_archive_keep(archive, malloc(PIECE));
    if (archive->zip || !piece || zip_source_open(archive->memory) != 0)
        return sk_fail_memory(error, archive->path);
    for (zip_int64_t got; (got = zip_source_read(archive->memory, piece, PIECE));)
        SK_TRY(got > 0 ? sk_output_write(output, piece, (size_t)got, error)
                       : sk_fail_memory(error, archive->path));
    return sk_output_commit_to_disk(output, error);
}

skerry_status sk_archive_save(sk_archive *archive, skerry_error *error)
{
    sk_output *output;
    SK_TRY(sk_output_create(archive->path, &output, error));
    skerry_status status = copy_out(archive, output, error);
    sk_output_free(output);
    return status;
}

void sk_archive_close(sk_archive *archive)
{
    if (archive->zip)
        zip_discard(archive->zip);
    zip_source_free(archive->memory);
    sk_free_all(archive->owned.items, archive->owned.count);
    free(archive->owned.items);
    free(archive->piece.data);
    *archive = (sk_archive){0};
}
