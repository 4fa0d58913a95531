#include "files/mtl.h"

#include "formats/png_bands.h"
#include "mesh/light.h"
#include "support/io/path.h"
#include "support/io/side_file.h"
#include "support/numbers/print.h"

#include <math.h>
#include <stdio.h>

#define SIGNATURE "# Made by Skerry\n"

typedef struct library {
    sk_mesh_file *file;
    const sk_material_set *set;
    sk_output *output;
    const char **picture_names; /* Of each texture, once it is written. */
    size_t color_count, normal_count;
} library;

static skerry_status add_companion(sk_mesh_file *file, char *path, sk_output **output,
                                   skerry_error *error)
{
    skerry_status status = path && sk_array_reserve(&file->companions, 1)
                               ? sk_output_create_like(file->output, path, output, error)
                               : sk_fail_memory(error, sk_output_path(file->output));
    if (status == SKERRY_OK)
        file->companions.items[file->companions.count++] = *output;
    free(path);
    return status;
}

/* Whether `user` has the text, or else no other file of its kind has. */
static bool is_only_for(const char *user, const char *extension, char *text)
{
    bool is_so = text && (sk_file_mentions(user, text) ||
                          !sk_is_named_by_another(user, sk_span_of(""),
                                                  (const char *[]){extension, NULL}, text));
    free(text);
    return is_so;
}

static bool is_our_library(void *obj, const char *path)
{
    return sk_file_starts_with(path, SIGNATURE) &&
           is_only_for(obj, ".obj", sk_format("\nmtllib %s\n", sk_path_name(path)));
}

static bool is_our_picture(void *mtl, const char *path)
{
    return sk_is_png_of_bands(path) &&
           is_only_for(mtl, ".mtl", sk_format("%s\n", sk_path_name(path)));
}

/* Those of a kind are STEM_KIND.png, STEM_KIND1.png and so on. */
static skerry_status write_picture(library *mtl, const skerry_texture *texture, const char *kind,
                                   size_t number, const char **name, skerry_error *error)
{
    const char *path = sk_output_path(mtl->output);
    char *stem = sk_format("%.*s_%s%.0zu", SK_WHOLE(sk_path_stem(path)), kind, number);
    char *chosen =
        stem ? sk_name_side_file(sk_span_of(stem), ".png", is_our_picture, (void *)path) : NULL;
    free(stem);
    sk_output *output;
    SK_TRY(add_companion(mtl->file, chosen, &output, error));
    *name = sk_path_name(sk_output_path(output));
    return sk_png_write_bands(output, texture->pixels, texture->width, texture->height,
                              texture->channels, mtl->file->job, error);
}

static skerry_status write_map(library *mtl, const char *keyword, const skerry_texture *texture,
                               bool has_normals, skerry_error *error)
{
    if (!texture)
        return SKERRY_OK;
    const char **name = &mtl->picture_names[sk_texture_place(mtl->set, texture)];
    if (!*name)
        SK_TRY(write_picture(mtl, texture, has_normals ? "normal" : "color",
                             has_normals ? mtl->normal_count++ : mtl->color_count++, name, error));
    /* A dash would start an option. */
    return sk_output_print(mtl->output, error, "%s %s%s\n", keyword, **name == '-' ? "./" : "",
                           *name);
}

static skerry_status write_numbers(const library *mtl, const char *keyword, const float *values,
                                   size_t count, skerry_error *error)
{
    char line[4 * SK_PRINT_ROOM], *out = line;
    for (size_t i = 0; i < count; i++) {
        *out = ' ';
        out = sk_print_float(out + 1, values[i]);
    }
    return sk_output_print(mtl->output, error, "%s%.*s\n", keyword, (int)(out - line), line);
}

/* Pr and Pm are the usual extension for physically based shading. Ks and Ns say the same to
 * programs without it. */
static skerry_status write_shine(const library *mtl, const skerry_mesh_material *look,
                                 skerry_error *error)
{
    float specular[3], smoothness = 1 - look->roughness;
    float exponent = look->roughness > 0 ? roundf(1000 * smoothness * smoothness) : 20;
    for (int channel = 0; channel < 3; channel++)
        specular[channel] = 0.04F + look->metalness * (look->color[channel] - 0.04F);
    SK_TRY(write_numbers(mtl, "Ks", specular, 3, error));
    SK_TRY(write_numbers(mtl, "Ns", &exponent, 1, error));
    if (look->roughness > 0)
        SK_TRY(write_numbers(mtl, "Pr", &look->roughness, 1, error));
    if (look->metalness > 0)
        SK_TRY(write_numbers(mtl, "Pm", &look->metalness, 1, error));
    if (look->refraction > 0)
        SK_TRY(write_numbers(mtl, "Ni", &look->refraction, 1, error));
    if (look->emission[0] + look->emission[1] + look->emission[2] > 0)
        SK_TRY(write_numbers(mtl, "Ke", look->emission, 3, error));
    return SKERRY_OK;
}

static skerry_status write_material(library *mtl, const sk_file_material *material,
                                    skerry_error *error)
{
    const skerry_mesh_material *look = &material->look;
    float opacity = fminf(look->color[3], sk_opacity_in_place_of(look->transmission));
    SK_TRY(sk_output_print(mtl->output, error, "\nnewmtl %s\n", material->name));
    SK_TRY(write_numbers(mtl, "Kd", look->color, 3, error));
    SK_TRY(write_shine(mtl, look, error));
    SK_TRY(write_numbers(mtl, "d", &opacity, 1, error));
    SK_TRY(sk_output_print(mtl->output, error, "illum 2\n"));
    SK_TRY(write_map(mtl, "map_Kd", look->color_texture, false, error));
    /* The format has no word for a normal map, and programs look under one of these two. */
    SK_TRY(write_map(mtl, "map_Bump", look->normal_texture, true, error));
    return write_map(mtl, "norm", look->normal_texture, true, error);
}

/* For the caller to free, or NULL. */
static char *name_library(const char *obj)
{
    char *stem = sk_span_copy(sk_path_stem(obj));
    if (!stem)
        return NULL;
    /* In the OBJ, a line break in the name would start a statement, a space a second name, a hash a
     * comment, and a backslash a folder. */
    char *name = stem + sk_path_folder(obj).length;
    sk_make_printable(name);
    sk_blank_out(name, " #\\");
    char *path = sk_name_side_file(sk_span_of(stem), ".mtl", is_our_library, (void *)obj);
    free(stem);
    return path;
}

static skerry_status write_library(library *mtl, skerry_error *error)
{
    sk_mesh_file *file = mtl->file;
    SK_TRY(add_companion(file, name_library(sk_output_path(file->output)), &mtl->output, error));
    SK_TRY(sk_output_print(mtl->output, error, SIGNATURE));
    for (size_t i = 0; i < mtl->set->materials.count; i++)
        SK_TRY(write_material(mtl, &mtl->set->materials.items[i], error));
    return sk_output_print(file->output, error, "# %s\nmtllib %s\n", file->credit,
                           sk_path_name(sk_output_path(mtl->output)));
}

skerry_status sk_write_mtl(sk_mesh_file *file, const sk_material_set *set, skerry_error *error)
{
    library mtl = {file, set, .picture_names = calloc(set->textures.count + 1, sizeof(char *))};
    skerry_status status = mtl.picture_names ? write_library(&mtl, error)
                                             : sk_fail_memory(error, sk_output_path(file->output));
    free(mtl.picture_names);
    return status;
}
