#include "level/materials.h"

#include "io/json_file.h"
#include "text/text.h"

#include <stdio.h>
#include <string.h>

typedef enum key { NAME, COLOR, COLOUR, FRICTION, DENSITY, SOLID, ANCHOR, INDESTRUCTIBLE } key;

static const char *const KEYS[] = {"name",  "color",  "colour",         "friction", "density",
                                   "solid", "anchor", "indestructible", NULL};

skerry_material skerry_material_defaults(bool solid)
{
    return solid ? (skerry_material){.name = "rock",
                                     .friction = 0.6,
                                     .density = 1,
                                     .color = {140, 110, 80},
                                     .solid = true}
                 : (skerry_material){.name = "air"};
}

/* "#rgb", "#rrggbb", or that with an alpha, which is ignored. The '#' may be left out. */
static bool parse_hex(const char *text, uint8_t color[3])
{
    text += text[0] == '#';
    size_t length = strlen(text), step = length == 3 ? 1 : 2;
    if ((length != 3 && length != 6 && length != 8) ||
        strspn(text, "0123456789abcdefABCDEF") != length)
        return false;
    for (size_t i = 0; i < 3; i++)
        color[i] =
            (uint8_t)(sk_hex_digit(text[i * step]) * 16 + sk_hex_digit(text[i * step + step - 1]));
    return true;
}

static bool parse_color(const json_t *value, uint8_t color[3])
{
    if (json_is_string(value))
        return parse_hex(json_string_value(value), color);
    bool valid = json_array_size(value) == 3 || json_array_size(value) == 4;
    for (size_t i = 0; valid && i < 3; i++) {
        color[i] = (uint8_t)sk_clamp(json_number_value(json_array_get(value, i)), 0, UINT8_MAX);
        valid = json_is_number(json_array_get(value, i)) &&
                json_number_value(json_array_get(value, i)) == color[i];
    }
    return valid;
}

static bool set_name(skerry_material *material, const char *name)
{
    return name && *name &&
           (size_t)snprintf(material->name, sizeof material->name, "%s", name) <
               sizeof material->name;
}

/* Returns NULL or, if the value will not do, what was expected. */
static const char *set_member(skerry_material *material, key member, const json_t *value)
{
    double number = json_number_value(value);
    switch (member) {
    case NAME: return set_name(material, json_string_value(value)) ? NULL : "text of 1 to 63 bytes";
    case COLOR:
    case COLOUR:
        return parse_color(value, material->color) ? NULL : "such as \"#8c643c\" or [140, 100, 60]";
    case FRICTION:
        material->friction = number;
        return json_is_number(value) && number >= 0 && number <= 1e6
                   ? NULL
                   : "a number from 0 to 1e6, unquoted";
    case DENSITY:
        material->density = number;
        return number >= 1e-6 && number <= 1e6 ? NULL : "a number from 1e-6 to 1e6, unquoted";
    default:
        *(member == SOLID    ? &material->solid
          : member == ANCHOR ? &material->anchor
                             : &material->indestructible) = json_is_true(value);
        return json_is_boolean(value) ? NULL : "true or false, unquoted";
    }
}

/* `label` is the entry's key, its colour or its name; in a list it has none. */
static skerry_status add_material(sk_materials *materials, const char *label, json_t *entry,
                                  const char *path, skerry_error *error)
{
    size_t number = materials->count - SKERRY_ROCK;
    if (materials->count == SKERRY_MAX_MATERIALS)
        return sk_fail_limit(error, path, "it lists more than %d materials",
                             SKERRY_MAX_MATERIALS - 2);
    skerry_material *added = &materials->items[materials->count];
    *added = skerry_material_defaults(true);
    bool has_color = sk_json_member(entry, "color") || sk_json_member(entry, "colour");
    if (!json_is_object(entry) || (!has_color && !(label && parse_hex(label, added->color))))
        return sk_fail_input(
            error, path,
            "material %zu must be an object with a \"color\", or have its colour as its key",
            number);
    if (!set_name(added, label))
        snprintf(added->name, sizeof added->name, "material %zu", number);
    for (void *at = json_object_iter(entry); at; at = json_object_iter_next(entry, at)) {
        const char *name = json_object_iter_key(at);
        int member = sk_span_find(sk_span_of(name), KEYS);
        if (member < 0)
            return sk_fail_input(error, path,
                                 "material %zu has the unknown key \"%.60s\"; the keys are name, "
                                 "color, friction, density, solid, anchor and indestructible",
                                 number, name);
        const char *expected = set_member(added, (key)member, json_object_iter_value(at));
        if (expected)
            return sk_fail_input(error, path, "material %zu: \"%s\" must be %s", number, name,
                                 expected);
    }
    for (size_t i = SKERRY_ROCK + 1; i < materials->count; i++)
        if (memcmp(materials->items[i].color, added->color, sizeof added->color) == 0)
            return sk_fail_input(error, path, "materials %zu and %zu have one colour",
                                 i - SKERRY_ROCK, number);
    materials->count++;
    return SKERRY_OK;
}

static skerry_status add_materials(sk_materials *materials, json_t *root, const char *path,
                                   skerry_error *error)
{
    json_t *list = sk_json_member(root, "materials") ? sk_json_member(root, "materials") : root;
    for (size_t i = 0; i < json_array_size(list); i++)
        SK_TRY(add_material(materials, NULL, json_array_get(list, i), path, error));
    for (void *at = json_object_iter(list); at; at = json_object_iter_next(list, at))
        SK_TRY(add_material(materials, json_object_iter_key(at), json_object_iter_value(at), path,
                            error));
    return materials->count > SKERRY_ROCK + 1 ? SKERRY_OK
                                              : sk_fail_input(error, path, "it lists no material");
}

void sk_materials_reset(sk_materials *materials)
{
    materials->items[SKERRY_AIR] = skerry_material_defaults(false);
    materials->items[SKERRY_ROCK] = skerry_material_defaults(true);
    materials->count = SKERRY_ROCK + 1;
}

int sk_materials_find(const sk_materials *materials, const char *name)
{
    for (size_t i = 0; i < materials->count; i++)
        if (sk_span_is(sk_span_of(materials->items[i].name), name))
            return (int)i;
    return -1;
}

skerry_status sk_materials_load(sk_materials *materials, const char *path, skerry_error *error)
{
    sk_materials_reset(materials);
    if (!path)
        return SKERRY_OK;
    json_t *root;
    SK_TRY(sk_read_json(path, &root, error));
    skerry_status status = add_materials(materials, root, path, error);
    json_decref(root);
    return status;
}
