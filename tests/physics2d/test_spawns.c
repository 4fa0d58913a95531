/* What a level places, in the files of Tiled and Godot. */
#include "command.h"
#include "worlds.h"

static const char SETUP[] =
    "{\"events\": ["
    "{\"type\": \"character\", \"name\": \"<a> \\\"b\\\"/\\u0001\", \"x\": 5, \"y\": 6.5},"
    "{\"type\": \"ball\", \"name\": \"water\", \"x\": 10, \"y\": 20, \"radius\": 4, \"density\": "
    "2},"
    "{\"type\": \"box\", \"name\": \"crate\", \"x\": 30, \"y\": 20, \"width\": 6, \"height\": 3},"
    "{\"type\": \"pour\", \"x\": 1, \"y\": 2, \"radius\": 3, \"material\": \"water\", \"steps\": "
    "1e12}]}";

/* Air, rock and water. */
static skerry_grid *level_with(const char *setup)
{
    skerry_material table[] = {skerry_material_defaults(false), skerry_material_defaults(true),
                               *skerry_loose_materials()};
    skerry_grid *level;
    assert_ok(skerry_level_create(
        &(skerry_level_contents){"level", 3, 1, (uint8_t[]){0, 1, 2}, NULL, table, 3, setup},
        &level, &error));
    return keep_grid(level);
}

static const char *written(const char *setup, const char *path, size_t spawn_points)
{
    skerry_collide_report report;
    assert_ok(skerry_collide_export(level_with(setup), path, NULL, NULL, &report, &error));
    require(report.spawn_points == spawn_points && report.result.shapes == 1);
    return read_file(path).bytes;
}

static void tiled_gets_a_layer_of_objects(UNUSED_STATE)
{
    use_decimal_comma();
    const char *json = written(SETUP, "a.tmj", 4), *xml = written(SETUP, "a.tmx", 4), *name;
    use_plain_locale();
    json_t *map = json_loads(json, 0, NULL);
    int next_layer, next_object, id, is_point, is_round;
    double x, y, width, height;
    require(json_unpack(
                map,
                "{s:i, s:i, s:[{}, {}, {s:[{s:s, s:b}, {s:b, s:F, s:F}, {s:F, s:F}, {s:i}!]}!]}",
                "nextlayerid", &next_layer, "nextobjectid", &next_object, "layers", "objects",
                "name", &name, "point", &is_point, "ellipse", &is_round, "x", &x, "width", &width,
                "y", &y, "height", &height, "id", &id) == 0);
    assert_string_equal(name, "<a> \"b\"/\1");
    require(next_layer == 4 && next_object == 6 && id == 5 && is_point && is_round);
    require(x == 6 && width == 8 && y == 18.5 && height == 3);
    json_decref(map);
    assert_contains(json, "{\"name\":\"steps\",\"type\":\"float\",\"value\":1000000000000}");
    assert_contains(
        xml,
        "<object id=\"2\" name=\"&#60;a&#62; &#34;b&#34;/?\" type=\"character\" x=\"5\" y=\"6.5\"");
    assert_contains(xml, "type=\"ball\" x=\"6\" y=\"16\" width=\"8\" height=\"8\"");
    assert_contains(xml, "<property name=\"material\" type=\"string\" value=\"water\"/>");
}

static void godot_gets_markers_with_names_of_their_own(UNUSED_STATE)
{
    const char *scene = written(SETUP, "a.tscn", 4);
    assert_contains(scene, "[node name=\"Spawns\" type=\"Node2D\" parent=\".\"]");
    assert_contains(
        scene, "[node name=\"<a> _b__?\" type=\"Marker2D\" parent=\"Spawns\"]\nposition = "
               "Vector2(5, 6.5)\n"
               "metadata/kind = \"character\"\nmetadata/name = \"<a> \\u0022b\\u0022/\\u0001\"\n");
    assert_contains(scene, "[node name=\"water\" ");
    assert_contains(scene, "[node name=\"water_4\" ");
    assert_contains(scene, "metadata/width = 6.0\nmetadata/height = 3.0\n");
}

static void a_setup_that_places_nothing_changes_no_file(UNUSED_STATE)
{
    static const char *const PATHS[] = {"a.tmj", "a.tmx", "a.tscn", "a.tsx", "a.json"};
    for (size_t i = 0; i < SK_COUNT(PATHS); i++) {
        const char *plain = written(NULL, PATHS[i], 0);
        assert_string_equal(written(i < 3 ? "{\"gravity\": 2}" : SETUP, PATHS[i], 0), plain);
    }
    assert_fails(skerry_collide_export(level_with("{\"events\": [{\"type\": \"ball\"}]}"), "b.tmx",
                                       NULL, NULL, NULL, &error),
                 SKERRY_ERROR_INPUT, "setup: event 1");
}

static void the_command_places_and_writes_them(UNUSED_STATE)
{
    assert_ok(skerry_world_save(hill_world(), "w.skerry", NULL, &error));
    json_t *report = report_of_command("slice w.skerry --from 0,20 --to 40,20 --pixel-size 0.25 "
                                       "--water -o w.skerry --layer a --json");
    require(json_integer_value(json_object_get(report, "water")) > 0);
    json_decref(report);
    write_text("s.json", "{\"setups\": {\"a\": {\"gravitty\": 1}}}");
    assert_refused("edit w.skerry --script s.json", 1, "gravitty");
    char script[sizeof SETUP + 32];
    snprintf(script, sizeof script, "{\"setups\": {\"a\": %s}}", SETUP);
    write_text("s.json", script);
    require(run_command("edit w.skerry --script s.json").status == 0);
    assert_contains(run_command("collide w.skerry -o a.tmx").out, "4 spawn points");
}

RUN_TESTS(TEST(tiled_gets_a_layer_of_objects), TEST(godot_gets_markers_with_names_of_their_own),
          TEST(a_setup_that_places_nothing_changes_no_file),
          TEST(the_command_places_and_writes_them))
