/* What a script, a setup and the command say of loose matter. */
#include "command.h"
#include "scenes.h"

#define WITH(steps, events) "{'steps': " #steps ", 'events': [" events "]}"
#define FILL(material, y, height)                                                                  \
    "{'type': 'fill', 'x': 0, 'width': 64, 'y': " #y ", 'height': " #height                        \
    ", 'material': '" #material "'}"

static skerry_grid *tub(void)
{
    return floor_level(64, 70, 60);
}

static void events_fill_the_air_and_take_it_back(UNUSED_STATE)
{
    skerry_scene *scene = run_scene(
        tub(),
        WITH(1, FILL(water, 50, 15) "," FILL(
                    oil, 45, 10) ", {'type': 'carve', 'x': 10, 'y': 55, 'radius': 1},"
                                 "{'type': 'deposit', 'x': 30, 'y': 55, 'radius': 1}, {'type': "
                                 "'pour', 'x': 30, 'y': 10, 'radius': 1, 'material': 'lava'}"));
    skerry_matter_ledger water = ledger_of(scene, "water");
    require(water.poured == 640 && water.removed == 8 && water.present == 632);
    require(ledger_of(scene, "oil").poured == 320 && ledger_of(scene, "lava").poured == 4);
    require(skerry_scene_get_info(scene).pixels.deposited == 4 &&
            skerry_scene_get_info(scene).pixels.carved == 0);
    skerry_scene_free(scene);
}

static void a_spring_pours_for_its_steps(UNUSED_STATE)
{
    skerry_scene *scene =
        run_scene(tub(), WITH(9, "{'type': 'pour', 'x': 30.5, 'y': 9.5, 'radius': 0.5, 'material': "
                                 "'water', 'steps': 10}"));
    require(ledger_of(scene, "water").poured == 9 && skerry_scene_get_info(scene).springs == 1);
    step_scene(scene, 20);
    require(ledger_of(scene, "water").poured == 10 && skerry_scene_get_info(scene).springs == 0);
    skerry_scene_free(scene);
}

static void density_decides_what_floats(UNUSED_STATE)
{
    skerry_scene *scene = run_scene(
        tub(),
        WITH(400,
             "{'type': 'ball', 'name': 'cork', 'x': 16, 'y': 40, 'radius': 4, 'density': 0.5},"
             "{'type': 'ball', 'name': 'lead', 'x': 48, 'y': 40, 'radius': 4, 'density': 9}," FILL(
                 water, 20, 40)));
    assert_near(actor_named(scene, "cork").motion.y, 20, 1.5);
    assert_near(actor_named(scene, "lead").motion.y, 56, 1);
    skerry_scene_free(scene);
}

#define ACID                                                                                       \
    "'materials': [{'name': 'acid', 'flow': 'liquid', 'viscosity': 0.25, 'glows': true}],"         \
    "'reactions': [{'between': ['acid', 'rock'], 'gives': ['air', 'loose_sand']}]"

static void own_materials_react_as_told(UNUSED_STATE)
{
    skerry_scene *scene =
        run_scene(tub(), "{'steps': 30, " ACID ", 'events': [" FILL(acid, 59, 1) "]}");
    require(ledger_of(scene, "acid").reacted == 64 &&
            ledger_of(scene, "loose_sand").reacted == -64);
    assert_int_equal(skerry_scene_get_info(scene).pixels.carved, 64);
    skerry_scene_free(scene);
    scene = run_scene(tub(), "{'steps': 30, 'reactions': [], 'events': [" FILL(
                                 lava, 55, 5) "," FILL(water, 50, 5) "]}");
    assert_int_equal(ledger_of(scene, "lava").reacted, 0);
    skerry_scene_free(scene);
}

static void mistakes_are_named(UNUSED_STATE)
{
#define REACTING(reaction) "{'steps': 1, 'reactions': [" reaction "]}"
    const char *const cases[][2] = {
        {"{'steps': 1, 'materials': [{'name': 'fog', 'flow': 'gas'}]}", "gas"},
        {"{'steps': 1, 'materials': [{'name': 'rock', 'flow': 'liquid'}]}", "rock"},
        {REACTING("{'between': ['lava', 'snowball'], 'gives': ['air', 'air']}"),
         "reaction 1: there is no material \"snowball\""},
        {REACTING("{'between': ['rock', 'air'], 'gives': ['air', 'air']}"), "nor \"air\" is loose"},
        {REACTING("{'between': ['lava'], 'gives': ['air', 'air']}"), "reaction 1 must be such as"},
        {"{'steps': 1, 'reactions': {}}", "must be a list"},
        {WITH(1, FILL(milk, 1, 1)), "event 1: the level has no material \"milk\""},
        {WITH(1, FILL(rock, 1, 1)), "neither a powder nor a liquid"},
        {WITH(1, "{'type': 'pour', 'x': 1, 'y': 1, 'radius': 1}"), "\"material\" is missing"},
        {WITH(1, "{'type': 'pour', 'x': 1, 'y': 1, 'radius': 1, 'material': 'oil', 'steps': 0}"),
         "\"steps\" must be"},
        {WITH(1, "{'type': 'ball', 'name': 'a', 'x': 1, 'y': 1, 'radius': 1, 'density': 0}"),
         "\"density\" must be"}};
    for (size_t i = 0; i < SK_COUNT(cases); i++) {
        skerry_scene *scene;
        assert_fails(try_scene(tub(), cases[i][0], &scene), SKERRY_ERROR_INPUT, cases[i][1]);
        assert_contains(error.message, "s.json");
    }
}

#define PLACED                                                                                     \
    "{'type': 'pour', 'x': 30, 'y': 9, 'radius': 2, 'material': 'water', 'steps': 9},"             \
    "{'type': 'box', 'name': 'raft', 'x': 9, 'y': 9, 'width': 9, 'height': 3, 'density': 0.25},"   \
    "{'type': 'character', 'name': 'hero', 'x': 50, 'y': 9, 'meets_bodies': true}"

static void a_written_script_keeps_every_new_key(UNUSED_STATE)
{
    skerry_script *first, *read;
    assert_ok(skerry_script_read(write_script("{'steps': 5, 'settle_any_angle': true, " ACID
                                              ", 'events': [" PLACED "," FILL(acid, 40, 3) "]}"),
                                 &first, &error));
    assert_ok(skerry_script_write(first, "again.json", &error));
    assert_ok(skerry_script_read("again.json", &read, &error));
    const skerry_event *e = read->events;
    require(read->options.settle_any_angle && read->event_count == 4 && e[0].steps == 9 &&
            e[1].density == 0.25 && e[2].meets_bodies && e[3].type == SKERRY_EVENT_FILL &&
            e[3].height == 3);
    require(read->material_count == 1 && read->materials->flow == SKERRY_FLOW_LIQUID &&
            read->materials->viscosity == 0.25 && read->materials->glows &&
            read->reaction_count == 1);
    assert_string_equal(read->reactions->gives[1], "loose_sand");
    skerry_script_free(first);
    skerry_script_free(read);
}

static void a_setup_places_things_in_each_scene_of_its_level(UNUSED_STATE)
{
    skerry_script *script;
    char *setup;
    assert_ok(skerry_script_read(write_script("{'steps': 0, 'gravity': 2, 'events': [" PLACED "]}"),
                                 &script, &error));
    assert_ok(skerry_setup_format(script, &setup, &error));
    skerry_script_free(script);
    skerry_level_contents parts = skerry_level_get_contents(tub());
    parts.setup = setup;
    skerry_grid *level;
    assert_ok(skerry_level_create(&parts, &level, &error));
    free(setup);
    skerry_scene *scene = run_scene(
        keep_grid(level), WITH(30, "{'type': 'walk', 'name': 'hero', 'direction': -0.1}"));
    assert_near(actor_named(scene, "raft").motion.vy, 32, 0.01);
    require(actor_named(scene, "hero").motion.x < 50 && ledger_of(scene, "water").poured > 12);
    skerry_scene_free(scene);
    assert_fails(try_scene(level, WITH(1, PLACED), &scene), SKERRY_ERROR_INPUT, "a body named");
}

static void a_setup_holds_only_what_is_placed(UNUSED_STATE)
{
    skerry_script *script;
    char *setup;
    assert_ok(skerry_setup_parse(NULL, &script, &error));
    assert_ok(skerry_setup_format(script, &setup, &error));
    require(!setup);
    skerry_script_free(script);
    assert_fails(skerry_setup_parse("{", &script, &error), SKERRY_ERROR_INPUT, "no JSON");
    assert_fails(skerry_setup_parse("{\"steps\": 1}", &script, &error), SKERRY_ERROR_INPUT,
                 "unknown key");
    assert_fails(skerry_setup_parse("{\"events\": [{\"type\": \"release\"}]}", &script, &error),
                 SKERRY_ERROR_INPUT, "and no release");
}

static void the_command_reports_matter_and_writes_its_places(UNUSED_STATE)
{
    tub();
    write_script(WITH(1, FILL(oil, 30, 2)));
    json_t *report =
        report_of_command("simulate level.png --script s.json --steps 90 -o final.npy --json");
    const char *names[3];
    int poured, present, moving;
    require(json_unpack(report, "{s[sss!]s{s{sisi}}si}", "materials", &names[0], &names[1],
                        &names[2], "matter", "oil", "poured", &poured, "present", &present,
                        "moving", &moving) == 0);
    require(strcmp(names[2], "oil") == 0 && poured == 128 && present == 128 && moving == 0);
    json_decref(report);
    contents file = read_file("final.npy");
    const char *column = file.bytes + file.size - sizeof(char[70][64]);
    for (size_t y = 0; y < 70; y++)
        assert_int_equal(column[64 * y], y < 58 ? SKERRY_AIR : y < 60 ? 2 : SKERRY_ROCK);
    assert_contains(run_command("simulate level.png --steps 3").out, "3 steps");
    assert_refused("simulate level.png --steps -1", 2, "--steps");
}

RUN_TESTS(TEST(events_fill_the_air_and_take_it_back), TEST(a_spring_pours_for_its_steps),
          TEST(density_decides_what_floats), TEST(own_materials_react_as_told),
          TEST(mistakes_are_named), TEST(a_written_script_keeps_every_new_key),
          TEST(a_setup_places_things_in_each_scene_of_its_level),
          TEST(a_setup_holds_only_what_is_placed),
          TEST(the_command_reports_matter_and_writes_its_places))
