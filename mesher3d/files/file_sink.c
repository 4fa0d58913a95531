#include "files/file_sink.h"

#include "files/recolor.h"
#include "mesh/memory_sink.h"
#include "mesh/terrain.h"
#include "support/io/path.h"
#include "support/io/side_file.h"
#include "support/memory.h"
#include "support/numbers/print.h"

#include <assert.h>
#include <stdio.h>

#define CREDIT "Made by Skerry"

/* Files after this many are closed as they are finished, since a process has few descriptors. */
enum { MOST_OPEN_FILES = 16 };

struct sk_file_sink {
    char *path;
    const skerry_job *job;
    const sk_mesh_format *format;
    sk_emitter *emitter;
    SK_ARRAY(void *) paths; /* Of each file. */
    size_t started_count;
    sk_mesh_file *file; /* The last that was started, until it is finished. */
    SK_ARRAY(sk_output *) finished;
    size_t object_count;
    const skerry_mesh_object *given;
    skerry_mesh_object *objects; /* As they are written. */
    const sk_mesh_node *nodes;
    size_t node_count;
    sk_recolorer recolorer;
    bool only_counts;
};

static void write_credit(sk_mesh_file *file)
{
    /* 3D Slicer looks for these words. */
    static const char *const SPACES[] = {[SKERRY_SPACE_NONE] = "",
                                         [SKERRY_SPACE_LPS] = "; SPACE=LPS",
                                         [SKERRY_SPACE_RAS] = "; SPACE=RAS"};
    const char *space =
        (size_t)file->objects->space < SK_COUNT(SPACES) ? SPACES[file->objects->space] : "";
    const double *origin = file->objects->origin;
    if (origin[0] == 0 && origin[1] == 0 && origin[2] == 0)
        snprintf(file->credit, sizeof file->credit, CREDIT "%s", space);
    else
        snprintf(file->credit, sizeof file->credit, CREDIT "; origin %s %s %s%s",
                 sk_double_text(origin[0]).text, sk_double_text(origin[1]).text,
                 sk_double_text(origin[2]).text, space);
}

static void release_file(sk_file_sink *sink)
{
    sk_mesh_file *file = sink->file;
    if (!file)
        return;
    if (sink->format->release)
        sink->format->release(file);
    sk_output_free(file->output);
    for (size_t i = 0; i < file->companions.count; i++)
        sk_output_free(file->companions.items[i]);
    free(file->companions.items);
    free(file);
    sink->file = NULL;
}

static skerry_status finish_file(sk_file_sink *sink, skerry_error *error)
{
    sk_mesh_file *file = sink->file;
    SK_TRY(sk_emitter_flush(sink->emitter, error));
    if (sink->format->finish)
        SK_TRY(sink->format->finish(file, error));
    if (sink->finished.count > MOST_OPEN_FILES) {
        SK_TRY(sk_output_close(file->output, error));
        for (size_t i = 0; i < file->companions.count; i++)
            SK_TRY(sk_output_close(file->companions.items[i], error));
    }
    if (!sk_array_reserve(&sink->finished, file->companions.count + 1))
        return sk_fail_memory(error, sink->path);
    while (file->companions.count)
        sink->finished.items[sink->finished.count++] =
            file->companions.items[--file->companions.count];
    sink->finished.items[sink->finished.count++] = file->output;
    file->output = NULL;
    release_file(sink);
    return SKERRY_OK;
}

/* Objects come in order, so the files before this one are complete. */
static skerry_status go_to_file(sk_file_sink *sink, size_t index, skerry_error *error)
{
    assert(index + 1 >= sink->started_count && index < sink->paths.count);
    while (sink->started_count <= index) {
        if (sink->file)
            SK_TRY(finish_file(sink, error));
        sk_mesh_file *file = sink->file = calloc(1, sink->format->state_size);
        if (!file)
            return sk_fail_memory(error, sink->path);
        *file = (sk_mesh_file){.emitter = sink->emitter,
                               .job = sink->job,
                               .nodes = sink->nodes,
                               .node_count = sink->node_count,
                               .objects = &sink->objects[sink->started_count],
                               .object_count = sink->object_count / sink->paths.count};
        write_credit(file);
        SK_TRY((sink->only_counts ? sk_output_create_dummy : sk_output_create)(
            sink->paths.items[sink->started_count++], &file->output, error));
        SK_TRY(sink->format->begin(file, error));
    }
    return SKERRY_OK;
}

/* For the caller to free, or NULL. */
static char *path_with_name(const char *path, const char *name)
{
    sk_span stem = sk_path_stem(path);
    char *made = sk_format("%.*s_%s%.*s", SK_WHOLE(stem), name, SK_WHOLE(sk_path_extension(path)));
    if (made)
        sk_blank_out(made + stem.length, SK_UNFIT_FOR_WORDS);
    return made;
}

static bool is_ours(void *context, const char *path)
{
    (void)context;
    return sk_file_mentions(path, CREDIT);
}

/* Rock keeps the name that it has without solid water, whose file is then one beside it. */
static char *path_of_file(const sk_file_sink *sink, size_t index)
{
    const skerry_mesh_object *given = sink->given;
    bool has_solid_water = sink->object_count == 2 && sk_is_solid_water(&given[1]);
    if (sink->format->holds_many_objects || sink->object_count == 1 || (has_solid_water && !index))
        return sk_format("%s", sink->path);
    char *path = path_with_name(sink->path, given[index].name);
    if (!path || !has_solid_water)
        return path;
    char *spared =
        sk_name_side_file(sk_path_stem(path), sk_path_extension(path).start, is_ours, NULL);
    free(path);
    return spared;
}

static skerry_status start_files(void *user, const skerry_mesh_object *given, size_t count,
                                 skerry_error *error)
{
    sk_file_sink *sink = user;
    size_t file_count = sink->format->holds_many_objects ? 1 : count;
    sink->objects = calloc(count, sizeof *sink->objects);
    if (!sink->objects || !sk_array_reserve(&sink->paths, file_count))
        return sk_fail_memory(error, sink->path);
    sink->given = given;
    sink->object_count = count;
    memcpy(sink->objects, given, count * sizeof *given);
    if (sink->format->has_colors && !sk_recolor_objects(&sink->recolorer, sink->objects, count))
        return sk_fail_memory(error, sink->path);
    for (size_t i = 0; i < file_count; i++) {
        char *path = path_of_file(sink, i);
        if (!path)
            return sk_fail_memory(error, sink->path);
        sink->paths.items[sink->paths.count++] = path;
    }
    return go_to_file(sink, 0, error);
}

static size_t file_of(const sk_file_sink *sink, size_t object)
{
    return sink->format->holds_many_objects ? 0 : object;
}

static skerry_status write_block(void *user, const skerry_mesh_block *given, skerry_error *error)
{
    sk_file_sink *sink = user;
    assert(given->shared_count <= given->vertex_count);
    skerry_mesh_block block = *given;
    SK_TRY(go_to_file(sink, file_of(sink, block.object), error));
    sk_mesh_file *file = sink->file;
    if (sink->format->has_colors &&
        !sk_recolor_block(&sink->recolorer, &sink->given[block.object], &block))
        return sk_fail_memory(error, sink->path);
    SK_TRY(sink->format->write(file, sink->format->holds_many_objects ? block.object : 0, &block,
                               error));
    file->vertex_count += sk_new_vertices(&block);
    file->triangle_count += block.triangle_count;
    return SKERRY_OK;
}

skerry_status sk_file_sink_create(const char *path, const skerry_job *job, sk_file_sink **files,
                                  skerry_mesh_sink *sink, skerry_error *error)
{
    *files = calloc(1, sizeof **files);
    if (!*files)
        return sk_fail_memory(error, path);
    **files = (sk_file_sink){
        .path = sk_format("%s", path), .job = job, .emitter = sk_emitter_create(job)};
    *sink = (skerry_mesh_sink){start_files, write_block, *files};
    SK_TRY(sk_mesh_format_to_write(path, &(*files)->format, error));
    return (*files)->emitter && (*files)->path ? SKERRY_OK : sk_fail_memory(error, path);
}

static skerry_status finish_files(sk_file_sink *sink, skerry_error *error)
{
    if (!sink->paths.count)
        return SKERRY_OK;
    /* Objects that gave no block get their files only now, when what they pointed to has gone. */
    for (size_t i = sink->started_count; i < sink->paths.count; i++) {
        skerry_mesh_object *empty = &sink->objects[i];
        empty->name = "";
        empty->materials = NULL;
        empty->flat_normals = NULL;
        empty->material_count = empty->flat_normal_count = 0;
    }
    SK_TRY(go_to_file(sink, sink->paths.count - 1, error));
    return finish_file(sink, error);
}

skerry_status sk_file_sink_move_on(sk_file_sink *files, const char *path, skerry_error *error)
{
    SK_TRY(finish_files(files, error));
    sk_free_all(files->paths.items, files->paths.count);
    files->paths.count = files->started_count = 0;
    free(files->objects);
    files->objects = NULL;
    free(files->path);
    files->path = sk_format("%s", path);
    return files->path ? SKERRY_OK : sk_fail_memory(error, path);
}

void sk_file_sink_set_nodes(sk_file_sink *files, const sk_mesh_node *nodes, size_t count)
{
    assert(files->format->holds_scenes);
    files->nodes = nodes;
    files->node_count = count;
}

skerry_status sk_file_sink_commit(sk_file_sink *files, skerry_error *error)
{
    SK_TRY(finish_files(files, error));
    SK_TRY(sk_progress(files->job, "writing", 1, 1, error));
    return files->only_counts
               ? SKERRY_OK
               : sk_output_commit(files->finished.items, files->finished.count, error);
}

void sk_file_sink_only_count(sk_file_sink *files)
{
    files->only_counts = true;
}

void sk_file_sink_count(const sk_file_sink *files, skerry_mesh_report *report)
{
    report->files = files->finished.count;
    report->bytes = 0;
    for (size_t i = 0; i < files->finished.count; i++)
        report->bytes += sk_output_size(files->finished.items[i]);
}

void sk_file_sink_free(sk_file_sink *files)
{
    if (!files)
        return;
    release_file(files);
    for (size_t i = 0; i < files->finished.count; i++)
        sk_output_free(files->finished.items[i]);
    sk_free_all(files->paths.items, files->paths.count);
    free(files->paths.items);
    free(files->finished.items);
    free(files->path);
    free(files->objects);
    sk_recolorer_free(&files->recolorer);
    sk_emitter_free(files->emitter);
    free(files);
}

const char *sk_file_sink_path(const sk_file_sink *files, size_t object)
{
    return files->paths.items[file_of(files, object)];
}

skerry_status skerry_mesh_write(const skerry_mesh *mesh, const char *path, const skerry_job *job,
                                skerry_error *error)
{
    skerry_job resolved = sk_job_resolve(job);
    sk_file_sink *files;
    skerry_mesh_sink sink;
    skerry_status status = sk_file_sink_create(path, &resolved, &files, &sink, error);
    if (status == SKERRY_OK)
        status = sk_mesh_replay(mesh, &sink, error);
    if (status == SKERRY_OK)
        status = sk_file_sink_commit(files, error);
    sk_file_sink_free(files);
    return status;
}
