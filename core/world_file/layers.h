/* The NRRD and PNG files within a world's archive. */
#ifndef SK_WORLD_FILE_LAYERS_H
#define SK_WORLD_FILE_LAYERS_H

#include "field/field.h"
#include "picture/png_file.h"
#include "world_file/archive.h"

/* Into memory. The field is named after the archive. */
skerry_status sk_read_nrrd_layer(sk_archive *archive, const char *name, size_t axes,
                                 sk_field **field, skerry_error *error);

/* Of 8 bits and so many channels. Free the pixels even after a failure. */
skerry_status sk_read_png_layer(sk_archive *archive, const char *name, size_t channels,
                                sk_picture *picture, skerry_error *error);

#endif
