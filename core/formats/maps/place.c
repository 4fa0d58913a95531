#include "formats/maps/place.h"

#include "data/field/view.h"

#include <stdio.h>
#include <string.h>

static const double NOTICEABLE_STRETCH = 0.05;
static const double NOTICEABLE_TURN = 0.01; /* In cells, over the whole map. */

const sk_crs SK_WGS_84_CRS = {SK_CRS_GEOGRAPHIC, SK_WGS_84, .unit = 1, .radius = 6378137,
                              .flattening = 1 / 298.257223563};

sk_crs_text sk_crs_text_of(const sk_heightfield *map)
{
    sk_crs_text crs = {""};
    if (map->projection[0])
        memcpy(crs.text, map->projection, sizeof crs.text);
    else if (map->place.epsg)
        snprintf(crs.text, sizeof crs.text, "EPSG:%d", map->place.epsg);
    else if (map->place.in_degrees)
        snprintf(
            crs.text, sizeof crs.text,
            "GEOGCS[\"Unknown\",DATUM[\"Unknown\",SPHEROID[\"WGS_1984\",6378137.0,298.257223563]],"
            "PRIMEM[\"Greenwich\",0.0],UNIT[\"Degree\",0.0174532925199433]]");
    return crs;
}

sk_crs_text sk_crs_text_to_write(const sk_heightfield *map)
{
    sk_crs_text crs = map->place.present ? sk_crs_text_of(map) : (sk_crs_text){""};
    if (map->place.present && !crs.text[0] &&
        sk_looks_like_degrees(&map->place, map->field->layout.dims))
        snprintf(crs.text, sizeof crs.text, "LOCAL_CS[\"Unknown\",UNIT[\"Meter\",1.0]]");
    return crs;
}

skerry_status sk_crs_of(const sk_heightfield *map, sk_crs *crs, skerry_error *error)
{
    const sk_gdal *gdal;
    *crs = map->place.in_degrees ? SK_WGS_84_CRS : (sk_crs){SK_CRS_LOCAL, .unit = 1};
    if (!map->projection[0] && (!map->place.epsg || map->place.epsg == SK_WGS_84))
        return SKERRY_OK;
    SK_TRY(sk_load_gdal(map->field->name, &gdal, error));
    gdal->read_crs(sk_crs_text_of(map).text, crs);
    return SKERRY_OK;
}

double sk_frame_unit(const sk_crs *crs)
{
    return crs->kind == SK_CRS_PROJECTED ? crs->unit : 1;
}

skerry_status sk_metres_in_frame(const sk_heightfield *map, double *metres, skerry_error *error)
{
    sk_crs crs;
    *metres = 1;
    if (!map->place.present || map->place.in_degrees || map->cell_was_given)
        return SKERRY_OK;
    SK_TRY(sk_crs_of(map, &crs, error));
    *metres = sk_frame_unit(&crs);
    return SKERRY_OK;
}

double sk_usual_height_unit(const sk_crs *crs)
{
    if (crs->height_unit > 0)
        return crs->height_unit;
    bool is_in_feet = fabs(sk_frame_unit(crs) - 0.3048) < 1e-4;
    return is_in_feet ? crs->unit : 1;
}

/* The metres in a degree eastward and northward: the ellipsoid's two radii of curvature. */
static void measure_degree(const sk_crs *crs, double latitude, double metres[2])
{
    double eccentricity2 = crs->flattening * (2 - crs->flattening),
           sine = sin(latitude * M_PI / 180), w2 = 1 - eccentricity2 * sine * sine,
           across = crs->radius / sqrt(w2) * M_PI / 180;
    metres[0] = across * fabs(cos(latitude * M_PI / 180));
    metres[1] = across * (1 - eccentricity2) / w2;
}

/* How much ground a projection's unit covers along each axis, in that unit. NaN off the globe. */
static skerry_status measure_projection(const sk_heightfield *map, const sk_crs *crs,
                                        const double at[2], const char *name, double scale[2],
                                        skerry_error *error)
{
    const sk_gdal *gdal;
    double step = 1 / crs->unit,
           points[3][2] = {{at[0], at[1]}, {at[0] + step, at[1]}, {at[0], at[1] + step}};
    scale[0] = scale[1] = NAN;
    SK_TRY(sk_load_gdal(name, &gdal, error));
    /* A projection that PROJ cannot undo is no reason to refuse the map. Next to a pole, a step of
     * a metre spans too many degrees to measure. */
    if (gdal->project(sk_crs_text_of(map).text, true, points, 3, name, NULL) != SKERRY_OK ||
        fabs(points[0][1]) > 89.99)
        return SKERRY_OK;
    double degree[2];
    measure_degree(crs, points[0][1], degree);
    for (int axis = 0; axis < 2; axis++)
        scale[axis] = hypot(remainder(points[axis + 1][0] - points[0][0], 360) * degree[0],
                            (points[axis + 1][1] - points[0][1]) * degree[1]);
    return SKERRY_OK;
}

static skerry_status measure_cells(sk_heightfield *map, const sk_crs *crs, const sk_field *field,
                                   skerry_warnings *warnings, skerry_error *error)
{
    const skerry_georeference *place = &map->place;
    const size_t *dims = field->layout.dims;
    double middle[2] = {place->west + place->step[0] * (double)(dims[0] - 1) / 2,
                        place->north - place->step[1] * (double)(dims[1] - 1) / 2},
           scale[2] = {1, 1}, found[2];
    if (crs->kind == SK_CRS_GEOGRAPHIC)
        measure_degree(crs, middle[1], scale);
    if (crs->kind == SK_CRS_PROJECTED) {
        SK_TRY(measure_projection(map, crs, middle, field->name, found, error));
        if (crs->is_cylindrical && found[0] > 0 && found[1] > 0)
            memcpy(scale, found, sizeof scale);
        else if (fmax(fabs(found[0] - 1), fabs(found[1] - 1)) > NOTICEABLE_STRETCH)
            sk_warn(warnings,
                    "its projection stretches the ground here; for true proportions give "
                    "`cell_size` %.6g,%.6g",
                    place->step[0] * found[0], place->step[1] * found[1]);
    }
    for (int axis = 0; axis < 2; axis++)
        map->cell[axis] = place->step[axis] * scale[axis];
    return SKERRY_OK;
}

skerry_status sk_measure_again(sk_heightfield *map, skerry_error *error)
{
    sk_crs crs;
    if (map->place.present && !map->cell_was_given) {
        SK_TRY(sk_crs_of(map, &crs, error));
        if (crs.kind != SK_CRS_UNKNOWN)
            SK_TRY(measure_cells(map, &crs, map->field, &(skerry_warnings){0}, error));
    }
    sk_place_heights(map, &map->field->layout);
    return sk_layout_check(&map->field->layout, map->field->name, error);
}

/* Some files say that they are in degrees, and count in seconds of arc. */
static void mend_degrees(skerry_georeference *place, const size_t dims[2], double unit,
                         skerry_warnings *warnings)
{
    double middle = (place->north - place->step[1] * (double)(dims[1] - 1) / 2) * unit;
    if (fabs(middle) > 90 && fabs(middle) <= 90 * 3600 && fabs(place->west) <= 360 * 3600) {
        sk_warn(
            warnings,
            "its latitudes are past 90, so they are taken for seconds of arc; check `cell_size`");
        unit /= 3600;
    } else if (fabs(middle) > 90) {
        sk_warn(warnings,
                "its latitudes are past 90, so they are taken for lengths; check `cell_size`");
        place->in_degrees = false;
        return;
    }
    place->west *= unit;
    place->north *= unit;
    place->step[0] *= unit;
    place->step[1] *= unit;
}

skerry_status sk_apply_crs(sk_grid_file *file, const sk_crs *crs, double height_unit,
                           sk_heightfield *map, skerry_error *error)
{
    static const sk_crs LOCAL = {SK_CRS_LOCAL, .unit = 1};
    skerry_georeference *place = &map->place;
    const size_t *dims = file->field->layout.dims;
    skerry_warnings unneeded = {0},
                    *warnings = file->options->cell_size[0] > 0 ? &unneeded : &file->warnings;
    place->in_degrees = crs->kind == SK_CRS_GEOGRAPHIC;
    if (place->in_degrees)
        mend_degrees(place, dims, crs->unit, warnings);
    crs = crs->kind == SK_CRS_GEOGRAPHIC && !place->in_degrees ? &LOCAL : crs;
    place->epsg = crs->epsg;
    memcpy(map->projection, crs->wkt, sizeof map->projection);
    if (crs->kind == SK_CRS_UNKNOWN && sk_looks_like_degrees(place, dims)) {
        sk_warn(warnings, "no .prj says what its coordinates are, and they look like degrees; if "
                          "they are not, give `cell_size`");
        place->in_degrees = true;
        crs = &SK_WGS_84_CRS;
    }
    if (crs->kind >= SK_CRS_GEOGRAPHIC) {
        map->height_unit =
            (height_unit > 0 ? height_unit : sk_usual_height_unit(crs)) / sk_frame_unit(crs);
        /* The two feet differ by two in a million, and files mean either by "ft". */
        map->height_unit = fabs(map->height_unit - 1) < 1e-5 ? 1 : map->height_unit;
        map->body_radius =
            sk_is_the_earth(crs->radius) ? 0 : crs->radius * (1 - crs->flattening / 3);
    }
    return measure_cells(map, crs, file->field, warnings, error);
}

skerry_status sk_apply_placement(sk_grid_file *file, const sk_placement *placement,
                                 sk_heightfield *map, skerry_error *error)
{
    const double *t = placement->transform;
    const skerry_layout *layout = &file->field->layout;
    double columns = (double)layout->dims[0], rows = (double)layout->dims[1],
           step[2] = {hypot(t[1], t[4]), hypot(t[2], t[5])};
    if (!placement->is_placed || !(step[0] > 0 && step[1] > 0) ||
        !isfinite(t[0] + t[3] + step[0] + step[1]))
        return SKERRY_OK;
    bool is_turned = fabs(t[2]) * rows > NOTICEABLE_TURN * step[0] ||
                     fabs(t[4]) * columns > NOTICEABLE_TURN * step[1];
    sk_view view = {sk_layout_box(layout), .flips = {t[1]<0, t[5]> 0}};
    map->place = (skerry_georeference){.present = true,
                                       .west = t[0] + t[1] * (t[1] < 0 ? columns - 0.5 : 0.5),
                                       .north = t[3] + t[5] * (t[5] > 0 ? rows - 0.5 : 0.5),
                                       .step = {step[0], step[1]}};
    if (is_turned) {
        /* It is measured as if it were upright about its middle, and must only not be mirrored. */
        map->place.west = t[0] + (t[1] * columns + t[2] * rows - step[0] * (columns - 1)) / 2;
        map->place.north = t[3] + (t[4] * columns + t[5] * rows + step[1] * (rows - 1)) / 2;
        view.flips[0] = false;
        view.flips[1] = t[1] * t[5] > t[2] * t[4];
    }
    if (view.flips[0] || view.flips[1])
        SK_TRY(sk_field_view(&file->field, view, error));
    SK_TRY(sk_apply_crs(file, &placement->crs, placement->height_unit, map, error));
    map->cell_is_guessed = false;
    if (is_turned) {
        sk_warn(&file->warnings, "its rows do not run from west to east, so its place on Earth is "
                                 "left out; check `cell_size`");
        map->place = (skerry_georeference){0};
        map->projection[0] = '\0';
    }
    return SKERRY_OK;
}

skerry_status sk_locate_on_map(const sk_heightfield *map, double (*points)[2], size_t count,
                               const char *key, skerry_error *error)
{
    const skerry_georeference *place = &map->place;
    const char *name = map->field->name;
    sk_crs_text crs = sk_crs_text_of(map);
    const sk_gdal *gdal;
    if (!place->present || !crs.text[0])
        return sk_fail(error, SKERRY_ERROR_ARGUMENT, name,
                       "it does not say where on Earth it lies, so it takes no `%s`; try `crop`",
                       key);
    if (!place->in_degrees) {
        SK_TRY(sk_load_gdal(name, &gdal, error));
        SK_TRY(gdal->project(crs.text, false, points, count, name, error));
    }
    for (size_t i = 0; i < count; i++) {
        points[i][0] = (points[i][0] - place->west) / place->step[0];
        points[i][1] = (place->north - points[i][1]) / place->step[1];
    }
    return SKERRY_OK;
}

skerry_status skerry_projection_to_degrees(const char *projection, double *points, size_t count,
                                           skerry_error *error)
{
    static const char NAME[] = "the projection";
    double(*pairs)[2] = (void *)points;
    const sk_gdal *gdal;
    sk_crs crs;
    SK_TRY(sk_load_gdal(NAME, &gdal, error));
    gdal->read_crs(projection, &crs);
    if (crs.kind < SK_CRS_GEOGRAPHIC)
        return sk_fail_argument(error, "the projection has no longitudes and latitudes");
    return sk_is_the_earth(crs.radius)
               ? gdal->reproject(projection, "EPSG:4326", pairs, count, NAME, error)
               : gdal->project(projection, true, pairs, count, NAME, error);
}
