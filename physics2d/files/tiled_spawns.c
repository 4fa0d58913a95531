/* Spawn points as Tiled's objects. A ball is an ellipse and a box a rectangle, which lie at their
 * top left corners. The others are points. */
#include "files/spawns.h"

/* Tiled's integers have 32 bits. */
static const char *type_of(const json_t *value)
{
    if (json_is_string(value))
        return "string";
    if (json_is_boolean(value))
        return "bool";
    return json_is_integer(value) && json_integer_value(value) <= INT32_MAX ? "int" : "float";
}

/* NULL for a rectangle, which objects are unless they say otherwise. */
static const char *shape_of(const sk_spawn *spawn)
{
    if (spawn->size[0] == 0)
        return "point";
    return spawn->is_round ? "ellipse" : NULL;
}

/* x, y, width and height, each after its own text. */
static void put_bounds(sk_text_writer *text, const sk_spawn *spawn, const char *const before[4])
{
    double bounds[] = {spawn->x - spawn->size[0] / 2, spawn->y - spawn->size[1] / 2, spawn->size[0],
                       spawn->size[1]};
    for (size_t i = 0; i < SK_COUNT(bounds); i++)
        sk_text_double(text, before[i], bounds[i]);
}

static void put_json_spawn(sk_text_writer *text, const sk_spawn *spawn, size_t id)
{
    sk_text_print(text, "\n{\"id\":%zu,\"name\":", id);
    sk_put_json_string(text, spawn->name);
    sk_text_print(text, ",\"type\":\"%s\",\"visible\":true,\"rotation\":0", spawn->kind);
    put_bounds(text, spawn, (const char *[]){",\"x\":", ",\"y\":", ",\"width\":", ",\"height\":"});
    if (shape_of(spawn))
        sk_text_print(text, ",\"%s\":true", shape_of(spawn));
    sk_text_put(text, ",\"properties\":[");
    const char *key, *separator = "";
    json_t *value;
    json_object_foreach (spawn->properties, key, value) {
        sk_text_print(text, "%s{\"name\":\"%s\",\"type\":\"%s\",\"value\":", separator, key,
                      type_of(value));
        if (json_is_string(value))
            sk_put_json_string(text, json_string_value(value));
        else
            sk_put_spawn_value(text, value);
        sk_text_put(text, "}");
        separator = ",";
    }
    sk_text_put(text, "]}");
}

void sk_put_tmj_spawns(sk_text_writer *text, const sk_spawns *spawns, size_t first_id)
{
    sk_text_put(text,
                "{\"type\":\"objectgroup\",\"id\":3,\"opacity\":1,\"visible\":true,\"x\":0,\"y\":0,"
                "\"name\":\"spawns\",\"draworder\":\"index\",\"objects\":[");
    for (size_t i = 0; i < spawns->count; i++) {
        sk_text_put(text, i ? "," : "");
        put_json_spawn(text, &spawns->items[i], first_id + i);
    }
    sk_text_put(text, "\n]}");
}

static void put_xml_spawn(sk_text_writer *text, const sk_spawn *spawn, size_t id)
{
    sk_text_print(text, "  <object id=\"%zu\" name=", id);
    sk_put_xml_string(text, spawn->name);
    sk_text_print(text, " type=\"%s", spawn->kind);
    put_bounds(text, spawn, (const char *[]){"\" x=\"", "\" y=\"", "\" width=\"", "\" height=\""});
    sk_text_put(text, "\"><properties>");
    const char *key;
    json_t *value;
    json_object_foreach (spawn->properties, key, value) {
        sk_text_print(text, "<property name=\"%s\" type=\"%s\" value=", key, type_of(value));
        if (json_is_string(value)) {
            sk_put_xml_string(text, json_string_value(value));
        } else {
            sk_text_put(text, "\"");
            sk_put_spawn_value(text, value);
            sk_text_put(text, "\"");
        }
        sk_text_put(text, "/>");
    }
    sk_text_put(text, "</properties>");
    if (shape_of(spawn))
        sk_text_print(text, "<%s/>", shape_of(spawn));
    sk_text_put(text, "</object>\n");
}

void sk_put_tmx_spawns(sk_text_writer *text, const sk_spawns *spawns, size_t first_id)
{
    sk_text_put(text, " <objectgroup id=\"3\" name=\"spawns\" draworder=\"index\">\n");
    for (size_t i = 0; i < spawns->count; i++)
        put_xml_spawn(text, &spawns->items[i], first_id + i);
    sk_text_put(text, " </objectgroup>\n");
}
