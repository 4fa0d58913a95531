/* A preview is an export whose files are only counted, with a sink beside them that keeps a copy.
 */
#include "mesh/memory_sink.h"
#include "mesh/terrain.h"
#include "mesher/export.h"
#include "mesher/targets.h"
#include "steps/parts.h"

#include <skerry/preview.h>

typedef struct keeper {
    SK_ARRAY(skerry_mesh *) meshes;
    size_t bytes_left;
    bool is_full; /* It has given up, and holds no mesh. */
    bool has_lods;
} keeper;

static void free_meshes(skerry_mesh **meshes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        skerry_mesh_free(meshes[i]);
}

static bool take_room(keeper *k, size_t bytes)
{
    k->is_full |= bytes > k->bytes_left;
    if (k->is_full) {
        free_meshes(k->meshes.items, k->meshes.count);
        k->meshes.count = 0;
    } else {
        k->bytes_left -= bytes;
    }
    return !k->is_full;
}

static size_t bytes_of_texture(const skerry_texture *texture)
{
    return texture ? texture->width * texture->height * texture->channels : 0;
}

static skerry_status keep_objects(void *user, const skerry_mesh_object *objects, size_t count,
                                  skerry_error *error)
{
    keeper *k = user;
    size_t bytes = 0;
    /* An object's materials share their textures. */
    for (const skerry_mesh_object *object = objects; object < objects + count; object++)
        if (object->material_count)
            bytes += bytes_of_texture(object->materials->color_texture) +
                     bytes_of_texture(object->materials->normal_texture);
    if (!take_room(k, bytes))
        return SKERRY_OK;
    if (!sk_array_reserve(&k->meshes, 1))
        return sk_fail_memory(error, NULL);
    return sk_mesh_create(objects, count, &k->meshes.items[k->meshes.count++], error);
}

static bool is_seen_first(const keeper *k, const skerry_mesh_object *object)
{
    const char *suffix = k->has_lods ? strrchr(object->name, '_') : NULL;
    return !object->is_collider &&
           !(suffix && strncmp(suffix, "_LOD", 4) == 0 && strcmp(suffix, "_LOD0") != 0);
}

static size_t bytes_of_block(const skerry_mesh_block *block)
{
    size_t floats =
        3U + (block->normals ? 3U : 0) + (block->uvs ? 2U : 0) + (block->tangents ? 4U : 0);
    return block->vertex_count * (floats * sizeof(float) + (block->colors ? 3U : 0)) +
           block->triangle_count * sizeof(uint32_t[3]);
}

static skerry_status keep_block(void *user, const skerry_mesh_block *block, skerry_error *error)
{
    keeper *k = user;
    if (k->is_full)
        return SKERRY_OK;
    skerry_mesh *mesh = k->meshes.items[k->meshes.count - 1];
    if (!is_seen_first(k, skerry_mesh_get_object(mesh, block->object)) ||
        !take_room(k, bytes_of_block(block)))
        return SKERRY_OK;
    return sk_mesh_add_block(mesh, block, error);
}

static skerry_status count_parts(skerry_preview *preview, const skerry_mesh *mesh,
                                 skerry_error *error)
{
    for (size_t i = 0; i < skerry_mesh_object_count(mesh); i++) {
        const skerry_mesh_object *object = skerry_mesh_get_object(mesh, i);
        const skerry_mesh_block *block = skerry_mesh_get_block(mesh, i);
        if (object->is_open || sk_is_solid_water(object) || !block->triangle_count)
            continue;
        preview->solids++;
        if (!sk_count_shells(object, block, &preview->parts, &preview->cavities))
            return sk_fail_memory(error, NULL);
    }
    return SKERRY_OK;
}

static skerry_mesh_options without_pointers(skerry_mesh_options options)
{
    options.levels = NULL;
    options.level_count = 0;
    options.only = options.labels = options.texture_from = NULL;
    return options;
}

static skerry_status rehearse(sk_pipeline *pipeline, const char *path, size_t most_bytes,
                              skerry_preview *preview, skerry_error *error)
{
    keeper k = {.bytes_left = most_bytes, .has_lods = pipeline->meshing.options.lods > 0};
    skerry_status status =
        sk_export_mesh(pipeline, path, &(skerry_mesh_sink){keep_objects, keep_block, &k}, error);
    preview->meshes = k.meshes.items;
    preview->mesh_count = k.meshes.count;
    for (size_t i = 0; status == SKERRY_OK && i < preview->mesh_count; i++)
        status = count_parts(preview, preview->meshes[i], error);
    return status;
}

static skerry_status make(skerry_grid *grid, const char *path, const skerry_mesh_options *options,
                          bool is_sketch, size_t most_bytes, const skerry_job *job,
                          skerry_preview *preview, skerry_error *error)
{
    sk_pipeline pipeline = {0};
    const sk_mesh_format *format;
    *preview = (skerry_preview){0};
    SK_TRY(sk_mesh_format_to_write(path, &format, error));
    skerry_status status = sk_pipeline_start(&pipeline, grid, options, format, job, error);
    preview->settled = without_pointers(pipeline.meshing.options);
    if (status == SKERRY_OK && is_sketch)
        status = sk_aim_at_sketch(&pipeline, error);
    if (status == SKERRY_OK)
        status = rehearse(&pipeline, is_sketch ? NULL : path, most_bytes, preview, error);
    preview->report = pipeline.meshing.report;
    sk_pipeline_end(&pipeline);
    if (status != SKERRY_OK)
        skerry_preview_free(preview);
    return status;
}

skerry_status skerry_mesh_preview(skerry_grid *grid, const char *path,
                                  const skerry_mesh_options *options, size_t most_bytes,
                                  const skerry_job *job, skerry_preview *preview,
                                  skerry_error *error)
{
    return make(grid, path, options, false, most_bytes, job, preview, error);
}

skerry_status skerry_mesh_sketch(skerry_grid *grid, const char *path,
                                 const skerry_mesh_options *options, size_t most_bytes,
                                 const skerry_job *job, skerry_preview *preview,
                                 skerry_error *error)
{
    return make(grid, path, options, true, most_bytes, job, preview, error);
}

void skerry_preview_free(skerry_preview *preview)
{
    if (!preview)
        return;
    skerry_mesh_report_free(&preview->report);
    free_meshes(preview->meshes, preview->mesh_count);
    free(preview->meshes);
    *preview = (skerry_preview){0};
}
