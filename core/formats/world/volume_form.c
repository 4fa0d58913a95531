/* The stored form of a volume. Its level, how it is meshed and its segments are stored with it. */
#include "formats/world/form.h"
#include "world/scan.h"

#include <stdio.h>

static const char *const SPACES[] = {"none", "lps", "ras", NULL};

typedef struct entry_name {
    char text[40];
} entry_name;

static entry_name name_of_layer(size_t layer)
{
    entry_name name;
    snprintf(name.text, sizeof name.text, "labels_%zu.nrrd", layer + 1);
    return name;
}

static int version_of_volume(const skerry_world *world)
{
    return sk_world_samples(world)->space || world->grid.segmentation || !sk_scan_is_plain(world)
               ? 2
               : 1;
}

static json_t *describe_segment(const skerry_segment *s)
{
    return json_pack("{s:s, s:I, s:I, s:o}", "name", s->name, "label", (json_int_t)s->label,
                     "layer", (json_int_t)s->layer, "color",
                     s->has_color ? json_pack("[fff]", s->color[0], s->color[1], s->color[2])
                                  : json_null());
}

static json_t *describe_segmentation(const sk_segmentation *segmentation)
{
    json_t *segments = json_array(), *layers = json_array();
    bool failed = false;
    for (size_t i = 0; i < segmentation->segments.count; i++)
        failed |= json_array_append_new(segments,
                                        describe_segment(&segmentation->segments.items[i])) != 0;
    for (size_t i = 0; i < segmentation->layer_count; i++)
        failed |= json_array_append_new(layers, json_string(name_of_layer(i).text)) != 0;
    json_t *object =
        json_pack("{s:O, s:O}", "segments", failed ? NULL : segments, "layers", layers);
    json_decref(segments);
    json_decref(layers);
    return object;
}

static json_t *describe_volume(const skerry_world *world)
{
    skerry_space space = sk_world_samples(world)->space;
    json_t *object =
        json_pack("{s:s, s:f, s:s*}", "file", "volume.nrrd", "level",
                  sk_world_settings(world).level, "space", space ? SPACES[space] : NULL);
    if (!sk_scan_is_plain(world))
        object = sk_merged(object, json_pack("{s:o}", "scan", sk_describe_scan(world)));
    if (world->grid.segmentation)
        object = sk_merged(object, describe_segmentation(world->grid.segmentation));
    return object;
}

static skerry_status add_volume(const skerry_world *world, sk_archive *archive, skerry_error *error)
{
    const sk_field *volume = sk_world_samples(world);
    SK_TRY(
        sk_add_nrrd_entry(archive, "volume.nrrd", &volume->layout, NULL, volume->samples, error));
    for (size_t i = 0; i < sk_grid_layer_count(&world->grid); i++)
        SK_TRY(sk_add_nrrd_entry(archive, name_of_layer(i).text, &volume->layout, NULL,
                                 world->grid.segmentation->layers[i]->samples, error));
    return SKERRY_OK;
}

static skerry_status read_segment(sk_world_reader *r, json_t *object, sk_segmentation *segmentation)
{
    const char *name;
    json_int_t label, layer;
    json_t *color = NULL;
    double shares[3] = {0};
    SK_UNPACK(r, object, "segments", "{s:s, s:I, s:I, s?o}", "name", &name, "label", &label,
              "layer", &layer, "color", &color);
    skerry_segment segment = {name, label, (size_t)layer, .has_color = sk_unless_null(color)};
    if (segment.has_color)
        SK_UNPACK(r, color, "color", "[FFF]", &shares[0], &shares[1], &shares[2]);
    for (size_t channel = 0; channel < 3; channel++)
        segment.color[channel] = (float)sk_clamp(shares[channel], 0, 1);
    if (layer < 0 || (name[0] && !sk_is_plain_name(name, SK_LONGEST_SEGMENT_NAME)))
        return sk_damaged(r, "segments", "one has a name or a layer that makes no sense");
    return sk_add_segment(segmentation, segment) ? SKERRY_OK
                                                 : sk_fail_memory(r->error, r->archive.path);
}

static skerry_status read_layer(sk_world_reader *r, json_t *name, sk_field **layer)
{
    const skerry_layout *whole = &sk_world_samples(r->world)->layout;
    const char *file;
    SK_UNPACK(r, name, "layers", "s", &file);
    SK_TRY(sk_read_nrrd_entry(&r->archive, file, 3, layer, r->error));
    if ((*layer)->layout.type != whole->type ||
        memcmp((*layer)->layout.dims, whole->dims, sizeof whole->dims) != 0)
        return sk_damaged(r, "layers", "they must have the volume's size and type");
    (*layer)->layout = *whole;
    return SKERRY_OK;
}

static skerry_status read_segmentation(sk_world_reader *r, json_t *segments, json_t *layers)
{
    size_t count = json_array_size(layers);
    if (!json_is_array(segments) || (layers && !json_is_array(layers)) || count == 1 ||
        count > SK_MOST_LAYERS)
        return sk_damaged(r, "volume", "its segments or their layers make no sense");
    sk_segmentation *made = r->world->grid.segmentation = sk_segmentation_create(count);
    if (!made)
        return sk_fail_memory(r->error, r->archive.path);
    for (size_t i = 0; i < json_array_size(segments); i++)
        SK_TRY(read_segment(r, json_array_get(segments, i), made));
    for (size_t i = 0; i < count; i++)
        SK_TRY(read_layer(r, json_array_get(layers, i), &made->layers[i]));
    return SKERRY_OK;
}

static skerry_status read_scan(sk_world_reader *r, json_t *object)
{
    skerry_error cause;
    skerry_scan scan = {{r->settings.level}, .level_count = 1};
    if (sk_read_scan(object, false, &scan, &(sk_blame){SKERRY_ERROR_INPUT, .error = &cause}) !=
            SKERRY_OK ||
        sk_store_scan(r->world, &scan, &cause) != SKERRY_OK)
        return sk_damaged(r, "scan", cause.message);
    r->settings.level = scan.levels[0];
    return SKERRY_OK;
}

static skerry_status read_volume(sk_world_reader *r, json_t *object)
{
    const char *file, *space = SPACES[SKERRY_SPACE_NONE];
    json_t *scan = NULL, *segments = NULL, *layers = NULL;
    sk_volume *volume = sk_layer_state(r->world, SK_LAYER_VOLUME);
    SK_UNPACK(r, object, "volume", "{s:s, s?F, s?s, s?o, s?o, s?o}", "file", &file, "level",
              &r->settings.level, "space", &space, "scan", &scan, "segments", &segments, "layers",
              &layers);
    int found = sk_span_find(sk_span_of(space), SPACES);
    if (found < 0)
        return sk_damaged(r, "volume", "its space must be lps or ras");
    SK_TRY(sk_read_nrrd_entry(&r->archive, file, 3, &volume->field, r->error));
    volume->field->space = (skerry_space)found;
    if (sk_unless_null(scan))
        SK_TRY(read_scan(r, scan));
    return sk_unless_null(segments) ? read_segmentation(r, segments, sk_unless_null(layers))
                                    : SKERRY_OK;
}

const sk_stored_form sk_volume_form = {SK_LAYER_VOLUME, describe_volume, add_volume, read_volume,
                                       version_of_volume};
