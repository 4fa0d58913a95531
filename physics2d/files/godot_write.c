/* A Godot 4 scene. A level is a StaticBody2D with the picture and the shapes as its children, or,
 * by material, a node with a body for each. A sheet has one such node for each frame. A chunk's
 * chains are one ConcavePolygonShape2D, which is a list of segments.
 *
 * Godot takes a shape's position for its centre of mass, so each lies at its centroid. */
#include "files/shape_files.h"
#include "support/text.h"

#include <stdio.h>
#include <string.h>

/* Centroids are rounded to 1/256 of a pixel. Then floats hold them and the points about them, eight
 * decimals print both, and Godot's sum of the two is the very point that was traced. */
static const double CENTROID_STEPS = 256;
static const sk_point_style STYLE = {"", ", ", "", ", ", 8};

enum { LONGEST_BODY_NAME = sizeof((skerry_material *)0)->name + 16 };

typedef struct scene {
    sk_shape_file *file;
    sk_text_writer *text;
    size_t material_count; /* Shapes that have no materials count as being of material 0. */
    bool is_used[SKERRY_MAX_MATERIALS];
    char bodies[SKERRY_MAX_MATERIALS][LONGEST_BODY_NAME];
    const sk_sprite *sprite;    /* The one being written, */
    char path[SK_LONGEST_NAME]; /* and its node. */
} scene;

/* A weighted sum of points. */
typedef struct moment {
    double sum[2], weight;
} moment;

static void find_centroid(moment m, float centroid[2])
{
    assert(m.weight > 0);
    for (size_t axis = 0; axis < 2; axis++)
        centroid[axis] = (float)(round(m.sum[axis] / m.weight * CENTROID_STEPS) / CENTROID_STEPS);
}

static moment moment_of_polygon(const skerry_shape *polygon)
{
    moment m = {0};
    const float *a = polygon->points;
    for (size_t i = 2; i < polygon->point_count; i++) {
        const float *c = a + 2 * i, *b = c - 2;
        double area = sk_turn_of_floats(a, b, c);
        for (size_t axis = 0; axis < 2; axis++)
            m.sum[axis] += area * ((double)a[axis] + b[axis] + c[axis]) / 3;
        m.weight += area;
    }
    return m;
}

/* Of a chunk's edges of one material. */
static moment moment_of_chains(const sk_chunk *chunk, size_t material)
{
    moment m = {0};
    for (const skerry_shape *chain = chunk->shapes; chain < chunk->shapes + chunk->shape_count;
         chain++) {
        for (size_t i = 0; i < sk_edge_count(chain); i++) {
            if (sk_material_of(chain, i) != material)
                continue;
            const float *a = chain->points + 2 * i,
                        *b = chain->points + 2 * ((i + 1) % chain->point_count);
            double length = hypot((double)b[0] - a[0], (double)b[1] - a[1]);
            for (size_t axis = 0; axis < 2; axis++)
                m.sum[axis] += length * ((double)a[axis] + b[axis]) / 2;
            m.weight += length;
        }
    }
    return m;
}

static void mark_materials(const sk_chunk *chunk, bool is_used[SKERRY_MAX_MATERIALS])
{
    for (size_t i = 0; i < chunk->shape_count; i++)
        for (sk_shape_run run = {0}; sk_next_run(&chunk->shapes[i], &run);)
            is_used[run.material] = true;
}

static void mark_materials_of_sprite(const scene *s, const sk_sprite *sprite,
                                     bool is_used[SKERRY_MAX_MATERIALS])
{
    for (size_t i = 0; i < sk_chunk_count(&s->file->sheet->info.level); i++)
        mark_materials(&sprite->chunks[i], is_used);
}

/* Godot allows none of these in a node's name. */
static void make_node_name(char *name)
{
    sk_blank_out(name, ".:@/\"%");
}

static bool is_body_name_taken(const scene *s, size_t material)
{
    for (size_t other = 0; other < material; other++)
        if (strcmp(s->bodies[other], s->bodies[material]) == 0)
            return true;
    return strcmp(s->bodies[material], "Picture") == 0 ||
           (s->file->spawns.count && strcmp(s->bodies[material], "Spawns") == 0);
}

static void name_bodies(scene *s)
{
    for (size_t i = 0; i < s->material_count; i++) {
        char *name = s->bodies[i];
        snprintf(name, LONGEST_BODY_NAME, "%s", s->file->sheet->materials->items[i].name);
        make_node_name(name);
        size_t length = strlen(name);
        for (int number = 2; is_body_name_taken(s, i); number++)
            snprintf(name + length, LONGEST_BODY_NAME - length, "_%d", number);
    }
}

/* `parent` is NULL for the root. */
static void start_node(const scene *s, const char *name, const char *type, const char *parent)
{
    sk_text_put(s->text, "\n[node name=");
    sk_put_json_string(s->text, name);
    sk_text_print(s->text, " type=\"%s\"", type);
    if (parent) {
        sk_text_put(s->text, " parent=");
        sk_put_json_string(s->text, parent);
    }
    sk_text_put(s->text, "]\n");
}

static void start_shape_node(const scene *s, const char *name, const char *type, size_t material,
                             const float centroid[2])
{
    char parent[SK_LONGEST_NAME + LONGEST_BODY_NAME];
    if (!s->file->sheet->materials)
        snprintf(parent, sizeof parent, "%s", s->path);
    else if (s->file->has_frames)
        snprintf(parent, sizeof parent, "%s/%s", s->path, s->bodies[material]);
    else
        snprintf(parent, sizeof parent, "%s", s->bodies[material]);
    start_node(s, name, type, parent);
    sk_text_put(s->text, "position = Vector2(");
    sk_put_points(s->text, &STYLE, &(skerry_shape){.points = centroid, .point_count = 1}, 0, 1,
                  NULL);
    sk_text_put(s->text, ")\n");
}

static void put_polygon(const scene *s, const sk_shape_cursor *at)
{
    char name[64];
    float centroid[2];
    snprintf(name, sizeof name, "Chunk_%d_%d_%zu", at->x, at->y, at->in_chunk);
    find_centroid(moment_of_polygon(at->shape), centroid);
    start_shape_node(s, name, "CollisionPolygon2D", sk_material_of(at->shape, 0), centroid);
    sk_text_put(s->text, "polygon = PackedVector2Array(");
    sk_put_points(s->text, &STYLE, at->shape, 0, at->shape->point_count, centroid);
    sk_text_put(s->text, ")\n");
}

/* The edges of one material in one chunk. */
typedef struct segments {
    const sk_chunk *chunk;
    size_t material;
    float centroid[2];
    char name[32], id[64];
} segments;

typedef void segments_fn(const scene *s, const segments *group);

static void put_segments_resource(const scene *s, const segments *group)
{
    const char *separator = "";
    sk_text_print(s->text,
                  "\n[sub_resource type=\"ConcavePolygonShape2D\" id=\"%s\"]\n"
                  "segments = PackedVector2Array(",
                  group->id);
    for (size_t i = 0; i < group->chunk->shape_count; i++) {
        const skerry_shape *chain = &group->chunk->shapes[i];
        for (size_t edge = 0; edge < sk_edge_count(chain); edge++) {
            if (sk_material_of(chain, edge) != group->material)
                continue;
            sk_text_put(s->text, separator);
            sk_put_points(s->text, &STYLE, chain, edge, 2, group->centroid);
            separator = ", ";
        }
    }
    sk_text_put(s->text, ")\n");
}

static void put_segments_node(const scene *s, const segments *group)
{
    start_shape_node(s, group->name, "CollisionShape2D", group->material, group->centroid);
    sk_text_print(s->text, "shape = SubResource(\"%s\")\n", group->id);
}

/* Goes through the current sprite's groups of segments, and counts them. `put` may be NULL. */
static size_t for_each_group(const scene *s, segments_fn *put)
{
    size_t count = 0;
    for (sk_shape_cursor at = {.sprite = s->sprite}; sk_next_shape(s->file, &at);) {
        s->text->done += put == put_segments_resource;
        if (!at.ends_chunk)
            continue;
        bool is_used[SKERRY_MAX_MATERIALS] = {false};
        segments group = {.chunk = &s->sprite->chunks[at.chunk]};
        mark_materials(group.chunk, is_used);
        for (; group.material < s->material_count; group.material++) {
            count += is_used[group.material];
            if (!put || !is_used[group.material])
                continue;
            snprintf(group.name, sizeof group.name, "Chunk_%d_%d", at.x, at.y);
            snprintf(group.id, sizeof group.id, "chunk_%d_%d_%d_%zu", s->sprite->index, at.x, at.y,
                     group.material);
            find_centroid(moment_of_chains(group.chunk, group.material), group.centroid);
            put(s, &group);
        }
    }
    return count;
}

static size_t for_each_group_of_sheet(scene *s, segments_fn *put)
{
    size_t count = 0;
    FOR_EACH_SPRITE (sprite, s->file->sheet) {
        s->sprite = sprite;
        count += sk_are_chains(s->file) ? for_each_group(s, put) : 0;
    }
    return count;
}

static void put_resources(scene *s)
{
    const sk_materials *materials = s->file->sheet->materials;
    size_t count = for_each_group_of_sheet(s, NULL) + (s->file->picture != NULL);
    for (size_t i = 0; i < s->material_count; i++)
        count += s->is_used[i];
    sk_text_print(s->text, "[gd_scene load_steps=%zu format=3]\n", count + 1);
    if (s->file->picture) {
        sk_text_put(s->text, "\n[ext_resource type=\"Texture2D\" path=");
        sk_put_json_string(s->text, s->file->picture);
        sk_text_put(s->text, " id=\"picture\"]\n");
    }
    for (size_t i = 0; materials && i < materials->count; i++) {
        if (!s->is_used[i])
            continue;
        sk_text_print(s->text, "\n[sub_resource type=\"PhysicsMaterial\" id=\"material_%zu\"]\n",
                      i);
        sk_text_double(s->text, "friction = ", materials->items[i].friction);
        sk_text_put(s->text, "\n");
    }
    for_each_group_of_sheet(s, put_segments_resource);
}

static void put_picture(const scene *s)
{
    const skerry_pixels_state *frame = &s->file->sheet->info.level;
    start_node(s, "Picture", "Sprite2D", s->path);
    sk_text_put(s->text, "texture = ExtResource(\"picture\")\ncentered = false\n");
    if (s->file->has_frames)
        sk_text_print(s->text, "region_enabled = true\nregion_rect = Rect2(%d, %d, %d, %d)\n",
                      s->sprite->x, s->sprite->y, frame->width, frame->height);
}

static void put_bodies(const scene *s, const sk_materials *materials)
{
    bool is_used[SKERRY_MAX_MATERIALS] = {false};
    mark_materials_of_sprite(s, s->sprite, is_used);
    for (size_t i = 0; i < materials->count; i++) {
        if (!is_used[i])
            continue;
        start_node(s, s->bodies[i], "StaticBody2D", s->path);
        sk_text_print(s->text, "physics_material_override = SubResource(\"material_%zu\")\n", i);
        sk_text_double(s->text, "metadata/density = ", materials->items[i].density);
        sk_text_put(s->text, "\n");
    }
}

static void put_sprite(scene *s)
{
    sk_shape_file *file = s->file;
    const sk_materials *materials = file->sheet->materials;
    sk_name_sprite(file, s->sprite, s->path);
    make_node_name(s->path);
    start_node(s, s->path, materials ? "Node2D" : "StaticBody2D", file->has_frames ? "." : NULL);
    if (file->has_frames)
        sk_text_print(s->text, "position = Vector2(%d, %d)\n", s->sprite->x, s->sprite->y);
    else
        snprintf(s->path, sizeof s->path, ".");
    if (file->picture)
        put_picture(s);
    if (materials)
        put_bodies(s, materials);
    if (sk_are_chains(file)) {
        for_each_group(s, put_segments_node);
        return;
    }
    for (sk_shape_cursor at = {.sprite = s->sprite}; sk_next_shape(file, &at); s->text->done++)
        put_polygon(s, &at);
}

/* Its name as Godot allows it, with its number if that is taken. NULL when memory runs out. */
static char *name_marker(const sk_spawn *spawn, size_t number, json_t *taken)
{
    char *name = sk_span_copy(sk_span_of(*spawn->name ? spawn->name : spawn->kind));
    if (name) {
        sk_make_printable(name);
        make_node_name(name);
    }
    while (name && json_object_get(taken, name)) {
        char *longer = sk_format("%s_%zu", name, number);
        free(name);
        name = longer;
    }
    if (name && json_object_set_new(taken, name, json_null()) == 0)
        return name;
    free(name);
    return NULL;
}

static void put_marker(const scene *s, const sk_spawn *spawn, const char *name)
{
    start_node(s, name, "Marker2D", "Spawns");
    sk_text_double(s->text, "position = Vector2(", spawn->x);
    sk_text_double(s->text, ", ", spawn->y);
    sk_text_print(s->text, ")\nmetadata/kind = \"%s\"\nmetadata/name = ", spawn->kind);
    sk_put_json_string(s->text, spawn->name);
    const char *key;
    json_t *value;
    json_object_foreach (spawn->properties, key, value) {
        sk_text_print(s->text, "\nmetadata/%s = ", key);
        if (json_is_string(value))
            sk_put_json_string(s->text, json_string_value(value));
        else
            sk_put_spawn_value(s->text, value);
    }
    sk_text_put(s->text, "\n");
}

static void put_spawns(const scene *s)
{
    const sk_spawns *spawns = &s->file->spawns;
    json_t *taken = json_object();
    start_node(s, "Spawns", "Node2D", ".");
    for (size_t i = 0; i < spawns->count && s->text->status == SKERRY_OK; i++) {
        char *name = name_marker(&spawns->items[i], i + 1, taken);
        if (name)
            put_marker(s, &spawns->items[i], name);
        else
            s->text->status = sk_fail_memory(s->text->error, NULL);
        free(name);
    }
    json_decref(taken);
}

static void write_tscn(sk_shape_file *file)
{
    scene s = {.file = file, .text = &file->text, .material_count = 1};
    if (file->sheet->materials) {
        s.material_count = file->sheet->materials->count;
        name_bodies(&s);
        FOR_EACH_SPRITE (sprite, file->sheet)
            mark_materials_of_sprite(&s, sprite, s.is_used);
    }
    put_resources(&s);
    if (file->has_frames) {
        snprintf(s.path, sizeof s.path, "%s", file->name);
        make_node_name(s.path);
        start_node(&s, s.path, "Node2D", NULL);
    }
    FOR_EACH_SPRITE (sprite, file->sheet) {
        s.sprite = sprite;
        put_sprite(&s);
    }
    if (file->spawns.count)
        put_spawns(&s);
}

const sk_shape_format sk_tscn_format = {
    .about = {"Godot scene", {".tscn"}, .writes = SKERRY_HOLDS_COLLISION},
    .write = write_tscn,
    .shows_picture = true,
    .holds_spawns = true,
};
