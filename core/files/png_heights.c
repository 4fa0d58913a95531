/* A PNG as a heightmap: its greys, or Mapbox's Terrain-RGB code. */
#include "files/formats.h"
#include "grid/grid.h"
#include "picture/png_file.h"

#include <stdlib.h>

/* Tenths of a metre above -10000 m, in three bytes. A transparent pixel has no height. */
static float terrain_rgb_height(const sk_picture *picture, size_t pixel)
{
    if (picture->channels == 4 && sk_picture_value(picture, pixel, 3) == 0)
        return NAN;
    unsigned code = sk_picture_value(picture, pixel, 0) << 16 |
                    sk_picture_value(picture, pixel, 1) << 8 | sk_picture_value(picture, pixel, 2);
    return (float)(((double)code - 100000) / 10);
}

/* Returns whether any pixel has a colour. */
static bool take_brightness(const sk_picture *picture, void *samples)
{
    bool coloured = false;
    for (size_t i = 0; i < picture->width * picture->height; i++) {
        unsigned brightness = sk_picture_brightness(picture, i);
        coloured |= brightness != sk_picture_value(picture, i, 0);
        if (picture->is_deep)
            ((uint16_t *)samples)[i] = (uint16_t)brightness;
        else
            ((uint8_t *)samples)[i] = (uint8_t)brightness;
    }
    return coloured;
}

static skerry_status take_heights(const sk_grid_file *file, sk_picture *picture, skerry_grid *grid,
                                  skerry_error *error)
{
    const char *path = file->input->path;
    bool coded = file->options->terrain_rgb;
    skerry_layout layout = skerry_layout_make(picture->width, picture->height, 1,
                                              coded              ? SKERRY_F32
                                              : picture->is_deep ? SKERRY_U16
                                                                 : SKERRY_U8);
    if (coded && (picture->channels < 3 || picture->is_deep))
        return sk_fail_input(error, path, "--terrain-rgb needs a PNG of 8-bit red, green and blue");
    if (picture->channels == 1)
        return sk_field_adopt(&picture->pixels, &layout, path, &grid->field, error);
    void *samples;
    SK_TRY(sk_field_create(&layout, path, &grid->field, &samples, error));
    for (size_t i = 0; coded && i < picture->width * picture->height; i++)
        ((float *)samples)[i] = terrain_rgb_height(picture, i);
    if (!coded && take_brightness(picture, samples))
        sk_warn(&grid->warnings, "this PNG is in colour, and its brightness is taken for height; "
                                 "for a Mapbox tile, give --terrain-rgb");
    return SKERRY_OK;
}

skerry_status sk_read_png(const sk_grid_file *file, skerry_grid *grid, skerry_error *error)
{
    sk_picture picture;
    skerry_status status = sk_png_read(file->input, SK_PNG_HEIGHTS, file->job, &picture, error);
    if (status == SKERRY_OK)
        status = take_heights(file, &picture, grid, error);
    free(picture.pixels);
    grid->kind = SKERRY_GRID_HEIGHTMAP;
    grid->heightmap.cell_is_guessed = true;
    grid->heightmap.unit_is_guessed = !file->options->terrain_rgb;
    grid->heightmap.meaning.nodata = picture.clear_grey >= 0 ? picture.clear_grey : (double)NAN;
    return status;
}
