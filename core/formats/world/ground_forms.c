/* The stored forms of heights and of voxels. The settings and the sea are stored with them. */
#include "data/field/statistics.h"
#include "formats/world/form.h"

static int version_of_heights(const skerry_world *world)
{
    const sk_heightfield *map = sk_world_heightfield(world);
    return map->projection[0] || map->height_unit != 1 || map->body_radius > 0 ||
                   map->nodata_choice == SKERRY_NODATA_CUT
               ? 2
               : 1;
}

static json_t *describe_heights(const skerry_world *world)
{
    const sk_heightfield *map = sk_world_heightfield(world);
    const skerry_georeference *place = &map->place;
    skerry_world_settings s = sk_world_settings(world);
    json_t *placed = !place->present
                         ? json_null()
                         : json_pack("{s:b, s:i, s:f, s:f, s:[ff]}", "degrees", place->in_degrees,
                                     "epsg", place->epsg, "west", place->west, "north",
                                     place->north, "step", place->step[0], place->step[1]);
    json_t *first =
        json_pack("{s:s, s:[ff], s:b, s:b, s:b, s:o, s:f, s:o, s:b, s:f}", "file", "heights.nrrd",
                  "cell_size", map->cell[0], map->cell[1], "cell_size_guessed",
                  map->cell_is_guessed, "cell_size_given", map->cell_was_given, "unit_guessed",
                  map->unit_is_guessed, "georeference", placed, "exaggeration", s.exaggeration,
                  "sea_level", s.has_sea_level ? json_real(s.sea_level) : json_null(), "planet",
                  s.planet, "radius", s.radius);
    if (version_of_heights(world) == 1)
        return first;
    return sk_merged(first,
                     json_pack("{s:s, s:f, s:f, s:b}", "projection", map->projection, "height_unit",
                               map->height_unit, "body_radius", map->body_radius, "cut",
                               map->nodata_choice == SKERRY_NODATA_CUT));
}

static skerry_status add_heights(const skerry_world *world, sk_archive *archive,
                                 skerry_error *error)
{
    const sk_heightfield *map = sk_world_heightfield(world);
    return sk_add_nrrd_entry(archive, "heights.nrrd", &map->field->layout, map->cell,
                             map->field->samples, error);
}

static skerry_status read_place(sk_world_reader *r, json_t *object, skerry_georeference *place)
{
    int in_degrees;
    SK_UNPACK(r, object, "georeference", "{s:b, s:i, s:F, s:F, s:[FF]}", "degrees", &in_degrees,
              "epsg", &place->epsg, "west", &place->west, "north", &place->north, "step",
              &place->step[0], &place->step[1]);
    place->present = true;
    place->in_degrees = in_degrees;
    return place->step[0] > 0 && place->step[1] > 0
               ? SKERRY_OK
               : sk_damaged(r, "world.json", "a georeference's steps must be positive");
}

static skerry_status read_units(sk_world_reader *r, json_t *object, sk_heightfield *map)
{
    const char *projection = "";
    int cuts = 0;
    SK_UNPACK(r, object, "heights", "{s?s, s?F, s?F, s?b}", "projection", &projection,
              "height_unit", &map->height_unit, "body_radius", &map->body_radius, "cut", &cuts);
    if (strlen(projection) >= sizeof map->projection ||
        !(map->height_unit >= 1e-20 && map->height_unit <= 1e20) ||
        !(map->body_radius >= 0 && map->body_radius <= 1e20))
        return sk_damaged(r, "heights", "their projection, unit or body makes no sense");
    memcpy(map->projection, projection, strlen(projection) + 1);
    map->nodata_choice = cuts ? SKERRY_NODATA_CUT : SKERRY_NODATA_AUTO;
    return SKERRY_OK;
}

static skerry_status check_heights(const sk_world_reader *r, const sk_heightfield *map)
{
    sk_field *heights = map->field;
    skerry_range range;
    sk_place_heights(map, &heights->layout);
    if (!sk_is_float(heights->layout.type) || !(map->cell[0] > 0 && map->cell[1] > 0))
        return sk_damaged(r, "heights",
                          "they must be floats or doubles, with a positive cell size");
    SK_TRY(sk_layout_check(&heights->layout, r->archive.path, r->error));
    SK_TRY(sk_field_range(heights, r->archive.job, &range, r->error));
    return range.infinite ? sk_damaged(r, "heights", "some are infinite") : SKERRY_OK;
}

static skerry_status read_heights(sk_world_reader *r, json_t *object)
{
    const char *file;
    sk_heightfield *map = sk_layer_state(r->world, SK_LAYER_HEIGHTS);
    skerry_world_settings *settings = &r->settings;
    json_t *place = NULL, *sea = NULL;
    int guessed = 0, given = 0, unit_guessed = 0, planet = 0;
    SK_UNPACK(r, object, "heights", "{s:s, s:[FF], s?b, s?b, s?b, s?o, s?F, s?o, s?b, s?F}", "file",
              &file, "cell_size", &map->cell[0], &map->cell[1], "cell_size_guessed", &guessed,
              "cell_size_given", &given, "unit_guessed", &unit_guessed, "georeference", &place,
              "exaggeration", &settings->exaggeration, "sea_level", &sea, "planet", &planet,
              "radius", &settings->radius);
    map->cell_is_guessed = guessed;
    map->cell_was_given = given;
    map->unit_is_guessed = unit_guessed;
    settings->planet = planet;
    settings->has_sea_level = sk_unless_null(sea) != NULL;
    if (settings->has_sea_level)
        SK_UNPACK(r, sea, "sea_level", "F", &settings->sea_level);
    if (sk_unless_null(place))
        SK_TRY(read_place(r, place, &map->place));
    SK_TRY(read_units(r, object, map));
    SK_TRY(sk_read_nrrd_entry(&r->archive, file, 2, &map->field, r->error));
    return check_heights(r, map);
}

const sk_stored_form sk_heights_form = {SK_LAYER_HEIGHTS, describe_heights, add_heights,
                                        read_heights, version_of_heights};

/* Says which places in the palette are in use and not plain. Returns whether any is. */
static bool find_finishes(const sk_voxels *voxels, bool is_stored[SK_PALETTE_SIZE])
{
    bool has_any = false;
    sk_voxels_find_colors(voxels, is_stored);
    for (size_t color = 0; color < SK_PALETTE_SIZE; color++) {
        is_stored[color] &= !sk_is_plain(&voxels->finishes[color]);
        has_any |= is_stored[color];
    }
    return has_any;
}

static int version_of_voxels(const skerry_world *world)
{
    const sk_voxels *voxels = sk_voxels_of(sk_world_samples(world));
    return !voxels->count || find_finishes(voxels, (bool[SK_PALETTE_SIZE]){0}) ? 2 : 1;
}

static json_t *describe_voxels(const skerry_world *world)
{
    const sk_voxels *voxels = sk_voxels_of(sk_world_samples(world));
    json_t *first = json_pack("{s:s?, s:s}", "file", voxels->count ? "voxels.nrrd" : NULL,
                              "palette", "palette.nrrd");
    bool is_stored[SK_PALETTE_SIZE], failed = false;
    if (!find_finishes(voxels, is_stored))
        return first;
    json_t *list = json_array();
    for (int color = 0; color < SK_PALETTE_SIZE; color++) {
        if (!is_stored[color])
            continue;
        json_t *finish = json_pack("{s:i}", "color", color);
        for (size_t i = 0; i < SK_FINISH_NUMBERS; i++)
            failed |= json_object_set_new(finish, SK_FINISH_RANGES[i].name,
                                          json_real(voxels->finishes[color].of[i])) != 0;
        failed |= json_array_append_new(list, finish) != 0;
    }
    json_t *more = json_pack("{s:O}", "finishes", failed ? NULL : list);
    json_decref(list);
    return sk_merged(first, more);
}

static skerry_status add_voxels(const skerry_world *world, sk_archive *archive, skerry_error *error)
{
    const sk_voxels *voxels = sk_voxels_of(sk_world_samples(world));
    skerry_layout list = skerry_layout_make(4, voxels->count, 1, SKERRY_I32),
                  palette = skerry_layout_make(3, SK_PALETTE_SIZE, 1, SKERRY_U8);
    if (voxels->count) {
        void *listed = sk_archive_keep(archive, sk_allocate_large(sk_layout_bytes(&list), 1));
        if (listed)
            sk_voxels_list(voxels, listed);
        SK_TRY(sk_add_nrrd_entry(archive, "voxels.nrrd", &list, (double[]){1, 1}, listed, error));
    }
    return sk_add_nrrd_entry(archive, "palette.nrrd", &palette, (double[]){1, 1}, voxels->palette,
                             error);
}

/* A model with no voxels has no list. */
static skerry_status collect_voxels(sk_world_reader *r, const sk_field *list,
                                    const sk_field *palette, sk_voxels *voxels)
{
    if ((list && (list->layout.type != SKERRY_I32 || list->layout.dims[0] != 4)) ||
        palette->layout.type != SKERRY_U8 || palette->layout.dims[0] != 3 ||
        palette->layout.dims[1] != SK_PALETTE_SIZE)
        return sk_damaged(r, "voxels", "its layers have the wrong size or type");
    for (size_t i = 0; list && i < list->layout.dims[1]; i++) {
        const int32_t *voxel = (const int32_t *)list->samples + 4 * i;
        if ((uint32_t)voxel[3] >= SK_PALETTE_SIZE)
            return sk_damaged(r, "voxels", "one has a colour that is not in the palette");
        SK_TRY(sk_voxels_add(voxels, (int64_t[]){voxel[0], voxel[1], voxel[2]}, (uint8_t)voxel[3],
                             r->archive.path, r->error));
    }
    /* Equal colours are not merged, since a brush may have named either place. */
    memcpy(voxels->palette, palette->samples, sizeof voxels->palette);
    return sk_voxel_field_adopt_any(voxels, r->archive.path,
                                    sk_layer_state(r->world, SK_LAYER_VOXELS), r->error);
}

static skerry_status read_finishes(sk_world_reader *r, json_t *list, sk_finish *finishes)
{
    if (list && !json_is_array(list))
        return sk_damaged(r, "voxels", "its finishes must be a list");
    for (size_t n = 0; n < json_array_size(list); n++) {
        json_int_t color;
        SK_UNPACK(r, json_array_get(list, n), "finishes", "{s:I}", "color", &color);
        for (size_t i = 0; i < SK_FINISH_NUMBERS; i++) {
            double value = 0;
            SK_UNPACK(r, json_array_get(list, n), "finishes", "{s?F}", SK_FINISH_RANGES[i].name,
                      &value);
            if (color < 1 || color >= SK_PALETTE_SIZE || value < 0 ||
                value > SK_FINISH_RANGES[i].most)
                return sk_damaged(r, "voxels", "a finish has a number that is out of range");
            finishes[color].of[i] = (float)value;
        }
    }
    return SKERRY_OK;
}

static skerry_status read_voxels(sk_world_reader *r, json_t *object)
{
    const char *list = NULL, *palette;
    sk_voxels voxels = {0};
    if (!json_is_null(json_object_get(object, "file")))
        SK_UNPACK(r, object, "voxels", "{s:s}", "file", &list);
    SK_UNPACK(r, object, "voxels", "{s:s}", "palette", &palette);
    SK_TRY(read_finishes(r, sk_unless_null(json_object_get(object, "finishes")), voxels.finishes));
    if (list)
        SK_TRY(sk_read_nrrd_entry(&r->archive, list, 2, &r->entries[0], r->error));
    SK_TRY(sk_read_nrrd_entry(&r->archive, palette, 2, &r->entries[1], r->error));
    skerry_status status = collect_voxels(r, r->entries[0], r->entries[1], &voxels);
    sk_voxels_free(&voxels);
    return status;
}

const sk_stored_form sk_voxels_form = {SK_LAYER_VOXELS, describe_voxels, add_voxels, read_voxels,
                                       version_of_voxels};
