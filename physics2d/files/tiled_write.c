/* Tiled's maps and tilesets, as JSON and as XML. A level's map has the picture in an image layer,
 * under a layer of objects. A tileset has each frame's objects as its tile's collision shapes, and
 * a sheet's map holds that tileset and lays out its tiles.
 *
 * An object lies at its first point. Chains are polylines, so that a hole does not look filled, and
 * are cut where their material changes. Tiled reads "type" as the class, in every version. */
#include "files/shape_files.h"

enum { LEVEL_TILE = 16 };

static const char XML[] = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n",
                  JSON_LAYER[] = "\"opacity\":1,\"visible\":true,\"x\":0,\"y\":0";

typedef struct object {
    size_t id;
    const skerry_shape *shape;
    sk_shape_run run;
    const float *place;
    const skerry_material *material; /* May be NULL. */
} object;

typedef void object_fn(sk_shape_file *file, const object *item);

/* Goes through a sprite's objects, and counts them. `put` may be NULL. */
static size_t for_each_object(sk_shape_file *file, const sk_sprite *sprite, object_fn *put)
{
    const sk_materials *materials = file->sheet->materials;
    object item = {0};
    for (sk_shape_cursor at = {.sprite = sprite}; sk_next_shape(file, &at);) {
        item.shape = at.shape;
        for (item.run = (sk_shape_run){0}; sk_next_run(at.shape, &item.run);) {
            item.id++;
            item.place = at.shape->points + 2 * item.run.first;
            item.material = materials ? &materials->items[item.run.material] : NULL;
            if (put)
                put(file, &item);
        }
        file->text.done += put != NULL;
    }
    return item.id;
}

static void put_object_points(sk_shape_file *file, const sk_point_style *style, const object *item)
{
    sk_put_points(&file->text, style, item->shape, item->run.first,
                  item->run.edges + sk_are_chains(file), item->place);
}

typedef struct map_size {
    int columns, rows, tile_width, tile_height;
    size_t next_object;
} map_size;

static map_size size_of_map(sk_shape_file *file)
{
    const sk_sheet *sheet = file->sheet;
    if (file->has_frames)
        return (map_size){sheet->columns, sheet->rows, sheet->info.level.width,
                          sheet->info.level.height, 1};
    return (map_size){(sheet->width + LEVEL_TILE - 1) / LEVEL_TILE,
                      (sheet->height + LEVEL_TILE - 1) / LEVEL_TILE, LEVEL_TILE, LEVEL_TILE,
                      for_each_object(file, sheet->sprites.items, NULL) + file->spawns.count + 1};
}

static int next_layer(const sk_shape_file *file)
{
    return file->spawns.count ? 4 : 3;
}

/* Every tile once, where it is on the sheet. A map numbers them from 1. */
static void put_tile_numbers(sk_shape_file *file)
{
    int columns = file->sheet->columns;
    for (int i = 0; i < columns * file->sheet->rows; i++)
        sk_text_print(&file->text, "%s%s%d", i ? "," : "", i % columns ? "" : "\n", i + 1);
}

static void put_json_object(sk_shape_file *file, const object *item)
{
    static const sk_point_style STYLE = {"{\"x\":", ",\"y\":", "}", ",", 0};
    sk_text_writer *text = &file->text;
    sk_text_print(text, "%s\n{\"id\":%zu,\"name\":\"\",\"type\":", item->id > 1 ? "," : "",
                  item->id);
    sk_put_json_string(text, item->material ? item->material->name : "");
    sk_text_put(text, ",\"visible\":true,\"rotation\":0,\"width\":0,\"height\":0");
    sk_text_float(text, ",\"x\":", item->place[0]);
    sk_text_float(text, ",\"y\":", item->place[1]);
    if (item->material) {
        sk_text_double(text, ",\"properties\":[{\"name\":\"density\",\"type\":\"float\",\"value\":",
                       item->material->density);
        sk_text_double(text, "},{\"name\":\"friction\",\"type\":\"float\",\"value\":",
                       item->material->friction);
        sk_text_put(text, "}]");
    }
    sk_text_put(text, sk_are_chains(file) ? ",\"polyline\":[" : ",\"polygon\":[");
    put_object_points(file, &STYLE, item);
    sk_text_put(text, "]}");
}

static void put_json_objects(sk_shape_file *file, const sk_sprite *sprite)
{
    sk_text_print(&file->text,
                  "{\"type\":\"objectgroup\",\"id\":2,%s,\"name\":\"collision\",\"draworder\":"
                  "\"index\",\"objects\":[",
                  JSON_LAYER);
    for_each_object(file, sprite, put_json_object);
    sk_text_put(&file->text, "\n]}");
}

/* `start` is the members that differ between a file and a map's own tileset. */
static void put_json_tileset(sk_shape_file *file, const char *start)
{
    sk_text_writer *text = &file->text;
    const sk_sheet *sheet = file->sheet;
    sk_text_print(text, "{%s,\"name\":", start);
    sk_put_json_string(text, file->name);
    if (file->picture) {
        sk_text_put(text, ",\"image\":");
        sk_put_json_string(text, file->picture);
    }
    sk_text_print(text,
                  ",\"imagewidth\":%d,\"imageheight\":%d,\"tilewidth\":%d,\"tileheight\":%d,"
                  "\"margin\":0,\"spacing\":0,\"columns\":%d,\"tilecount\":%d,\"tiles\":[",
                  sheet->width, sheet->height, sheet->info.level.width, sheet->info.level.height,
                  sheet->columns, sheet->columns * sheet->rows);
    FOR_EACH_SPRITE (sprite, sheet) {
        sk_text_print(text,
                      "%s\n{\"id\":%d,\"objectgroup\":", sprite == sheet->sprites.items ? "" : ",",
                      sprite->index);
        put_json_objects(file, sprite);
        sk_text_put(text, "}");
    }
    sk_text_put(text, "\n]}");
}

static void write_tsj(sk_shape_file *file)
{
    put_json_tileset(file, "\"type\":\"tileset\",\"version\":\"1.8\"");
    sk_text_put(&file->text, "\n");
}

static void write_tmj(sk_shape_file *file)
{
    sk_text_writer *text = &file->text;
    map_size map = size_of_map(file);
    sk_text_print(
        text,
        "{\"type\":\"map\",\"version\":\"1.8\",\"orientation\":\"orthogonal\","
        "\"renderorder\":\"right-down\",\"infinite\":false,"
        "\"width\":%d,\"height\":%d,\"tilewidth\":%d,\"tileheight\":%d,\"nextlayerid\":%d,"
        "\"nextobjectid\":%zu,\"tilesets\":[",
        map.columns, map.rows, map.tile_width, map.tile_height, next_layer(file), map.next_object);
    if (file->has_frames) {
        put_json_tileset(file, "\"firstgid\":1");
        sk_text_print(text,
                      "],\"layers\":[\n{\"type\":\"tilelayer\",\"id\":1,%s,\"name\":\"sprites\","
                      "\"width\":%d,\"height\":%d,\"data\":[",
                      JSON_LAYER, map.columns, map.rows);
        put_tile_numbers(file);
        sk_text_put(text, "\n]}]}\n");
        return;
    }
    sk_text_put(text, "],\"layers\":[\n");
    if (file->picture) {
        sk_text_print(text, "{\"type\":\"imagelayer\",\"id\":1,%s,\"name\":", JSON_LAYER);
        sk_put_json_string(text, file->name);
        sk_text_put(text, ",\"image\":");
        sk_put_json_string(text, file->picture);
        sk_text_put(text, "},\n");
    }
    put_json_objects(file, file->sheet->sprites.items);
    if (file->spawns.count) {
        sk_text_put(text, ",\n");
        sk_put_tmj_spawns(text, &file->spawns, map.next_object - file->spawns.count);
    }
    sk_text_put(text, "]}\n");
}

static void put_xml_object(sk_shape_file *file, const object *item)
{
    static const sk_point_style STYLE = {"", ",", "", " ", 0};
    sk_text_writer *text = &file->text;
    sk_text_print(text, "  <object id=\"%zu\"", item->id);
    if (item->material) {
        sk_text_put(text, " type=");
        sk_put_xml_string(text, item->material->name);
    }
    sk_text_float(text, " x=\"", item->place[0]);
    sk_text_float(text, "\" y=\"", item->place[1]);
    if (item->material) {
        sk_text_double(text, "\"><properties><property name=\"density\" type=\"float\" value=\"",
                       item->material->density);
        sk_text_double(text, "\"/><property name=\"friction\" type=\"float\" value=\"",
                       item->material->friction);
    }
    sk_text_put(text, item->material ? "\"/></properties>" : "\">");
    sk_text_put(text, sk_are_chains(file) ? "<polyline points=\"" : "<polygon points=\"");
    put_object_points(file, &STYLE, item);
    sk_text_put(text, "\"/></object>\n");
}

static void put_xml_objects(sk_shape_file *file, const sk_sprite *sprite)
{
    sk_text_put(&file->text, " <objectgroup id=\"2\" name=\"collision\" draworder=\"index\">\n");
    for_each_object(file, sprite, put_xml_object);
    sk_text_put(&file->text, " </objectgroup>\n");
}

static void put_xml_image(sk_shape_file *file)
{
    sk_text_put(&file->text, "  <image source=");
    sk_put_xml_string(&file->text, file->picture);
    sk_text_print(&file->text, " width=\"%d\" height=\"%d\"/>\n", file->sheet->width,
                  file->sheet->height);
}

static void put_xml_tileset(sk_shape_file *file, const char *start)
{
    sk_text_writer *text = &file->text;
    const sk_sheet *sheet = file->sheet;
    sk_text_print(text, "<tileset %s name=", start);
    sk_put_xml_string(text, file->name);
    sk_text_print(text, " tilewidth=\"%d\" tileheight=\"%d\" tilecount=\"%d\" columns=\"%d\">\n",
                  sheet->info.level.width, sheet->info.level.height, sheet->columns * sheet->rows,
                  sheet->columns);
    if (file->picture)
        put_xml_image(file);
    FOR_EACH_SPRITE (sprite, sheet) {
        sk_text_print(text, " <tile id=\"%d\">\n", sprite->index);
        put_xml_objects(file, sprite);
        sk_text_put(text, " </tile>\n");
    }
    sk_text_put(text, "</tileset>\n");
}

static void write_tsx(sk_shape_file *file)
{
    sk_text_put(&file->text, XML);
    put_xml_tileset(file, "version=\"1.8\"");
}

static void write_tmx(sk_shape_file *file)
{
    sk_text_writer *text = &file->text;
    map_size map = size_of_map(file);
    sk_text_print(text,
                  "%s<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" "
                  "infinite=\"0\" width=\"%d\" height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\" "
                  "nextlayerid=\"%d\" nextobjectid=\"%zu\">\n",
                  XML, map.columns, map.rows, map.tile_width, map.tile_height, next_layer(file),
                  map.next_object);
    if (file->has_frames) {
        put_xml_tileset(file, "firstgid=\"1\"");
        sk_text_print(text,
                      " <layer id=\"1\" name=\"sprites\" width=\"%d\" height=\"%d\">\n"
                      "  <data encoding=\"csv\">",
                      map.columns, map.rows);
        put_tile_numbers(file);
        sk_text_put(text, "\n  </data>\n </layer>\n</map>\n");
        return;
    }
    if (file->picture) {
        sk_text_put(text, " <imagelayer id=\"1\" name=");
        sk_put_xml_string(text, file->name);
        sk_text_put(text, ">\n");
        put_xml_image(file);
        sk_text_put(text, " </imagelayer>\n");
    }
    put_xml_objects(file, file->sheet->sprites.items);
    if (file->spawns.count)
        sk_put_tmx_spawns(text, &file->spawns, map.next_object - file->spawns.count);
    sk_text_put(text, "</map>\n");
}

const sk_shape_format sk_tmj_format = {
    .about = {"Tiled JSON map", {".tmj"}, .writes = SKERRY_HOLDS_COLLISION},
    .write = write_tmj,
    .shows_picture = true,
    .holds_spawns = true,
};

const sk_shape_format sk_tmx_format = {
    .about = {"Tiled XML map", {".tmx"}, .writes = SKERRY_HOLDS_COLLISION},
    .write = write_tmx,
    .shows_picture = true,
    .holds_spawns = true,
};

const sk_shape_format sk_tsj_format = {
    .about = {"Tiled JSON tileset", {".tsj"}, .writes = SKERRY_HOLDS_COLLISION},
    .write = write_tsj,
    .shows_picture = true,
};

const sk_shape_format sk_tsx_format = {
    .about = {"Tiled XML tileset", {".tsx"}, .writes = SKERRY_HOLDS_COLLISION},
    .write = write_tsx,
    .shows_picture = true,
};
