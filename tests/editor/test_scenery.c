/* The models of the scenery and of the pointer's readout. */
#include "document/readout.h"
#include "models.h"
#include "placed.h"

static EdScenery *scenery;
static EdReadout *readout;

#define SCENERY_TEST(function) cmocka_unit_test_setup_teardown(function, make_scenery, free_scenery)

static int make_scenery(void **state)
{
    int status = make_models(state);
    scenery = g_object_new(ED_TYPE_SCENERY, "document", document, NULL);
    readout = g_object_new(ED_TYPE_READOUT, "scenery", scenery, NULL);
    return status;
}

static int free_scenery(void **state)
{
    document_close(document);
    g_object_unref(readout);
    g_object_unref(scenery);
    return free_models(state);
}

static void load(skerry_world *world, const char *script)
{
    assert_ok(skerry_world_run_script(world, write_text("s.json", script), NULL, NULL, &error));
    assert_ok(skerry_world_save(world, "s.skerry", NULL, &error));
    load_file("s.skerry");
}

/* It lasts until the next call. */
static const char *said_of(double x, double y, double height)
{
    static char text[200];
    g_autofree char *said = readout_describe(readout, (double[]){x, y, height});
    g_strlcpy(text, said, sizeof text);
    return text;
}

static bool is_under(const char *name, double x, double y)
{
    return g_strcmp0(scenery_name_at(scenery, (double[]){x, y, 100}), name) == 0;
}

static void raise_at(double x, double y, double by)
{
    skerry_edit edit = stroke_of(SKERRY_TOOL_RAISE, 8, (const double[]){x, y, 0}, 1);
    edit.strength = by;
    document_edit(document, &edit);
}

#define SNOW_OVER_10                                                                               \
    "{\"cover\": [{\"material\": \"grass\"}, {\"material\": \"snow\", \"height\": [10, 1000]}]}"

static void cover_follows_a_stroke_undoing_and_the_sea(UNUSED_STATE)
{
    load(hill_world(), SNOW_OVER_10);
    require(is_under("snow", 20, 20) && is_under("grass", 5, 5));
    document_begin_stroke(document);
    raise_at(5, 5, 30);
    require(document_is_calm(document) && is_under("grass", 5, 5));
    AWAIT(is_under("snow", 5, 5));
    document_end_step(document);
    document_undo(document);
    AWAIT(is_under("grass", 5, 5));
    g_object_set(settings, "sea-level", 15.0, NULL);
    AWAIT(is_under("grass", 20, 20));
    assert_string_equal(said_of(5, 5, 0), "x 5.0    y 5.0    height 0.00    sea");
}

static void a_large_world_is_left_alone_during_a_stroke(UNUSED_STATE)
{
    enum { SIDE = 600 };
    float *heights = test_memory(sizeof(float[SIDE][SIDE]));
    heights[0] = 40;
    load(world_of(heights, SIDE, SIDE, NAN), SNOW_OVER_10);
    AWAIT(is_under("grass", 300, 300));
    settle();
    document_begin_stroke(document);
    raise_at(300, 300, 30);
    AWAIT(!scenery->updater.timer);
    require(!scenery->updater.running && is_under("grass", 300, 300));
    document_end_stroke(document);
    AWAIT(is_under("snow", 300, 300));
}

static void a_river_is_found_in_its_valley(UNUSED_STATE)
{
    enum { COLUMNS = 60, ROWS = 31 };
    float *heights = test_memory(sizeof(float[ROWS][COLUMNS]));
    for (int i = 0; i < COLUMNS * ROWS; i++)
        heights[i] = (float)(abs(i / COLUMNS - 10) + i % COLUMNS);
    load(world_of(heights, COLUMNS, ROWS, NAN), "{\"rivers\": 0.05}");
    require(is_under("river", 5, 20) && is_under(NULL, 5, 28));
    river_texel south_of_it = scenery->shown.river_field[11 * COLUMNS + 5];
    require(south_of_it.north == 128 + RIVER_STEPS && south_of_it.east == 128);
}

static void the_readout_has_degrees_on_planets_and_placed_maps(UNUSED_STATE)
{
    load(planet_of(test_memory(sizeof(float[18][36])), 36, 18, 10, NAN), "{}");
    assert_contains(said_of(0, 17, 0), "85° N    175° W");
    load_file(write_ramp("d.asc", 11, 11, -70.0005, -30.0005, 0.001, NULL, 0));
    assert_contains(said_of(5 * document_cell(document, 0), 0, 0), "30.0000° S    69.9950° W");
}

/* In UTM, 500 km east lies on the zone's middle meridian, and 45° N is 4,982,950 m north there. */
static void the_readout_has_degrees_on_a_projected_map(UNUSED_STATE)
{
    double point[] = {500000, 0};
    if (skerry_projection_to_degrees("EPSG:32632", point, 1, NULL) != SKERRY_OK)
        skip();
    assert_near(point[0], 9, 1e-9);
    load_file(write_ramp("u.asc", 11, 11, 499450, 4982900, 100, "EPSG:32632", 0));
    settle();
    assert_contains(said_of(500, 0, 0), "45.0000° N    9.0000° E");
}

static void the_water_of_a_crater_stands_at_its_rim(UNUSED_STATE)
{
    enum { SIDE = 41, MIDDLE = 20, RIM = 12 };
    float heights[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            heights[y][x] = (float)(20 - abs(MAX(abs(x - MIDDLE), abs(y - MIDDLE)) - RIM));
    load(world_of(heights[0], SIDE, SIDE, NAN), "{\"lakes\": true}");
    assert_near(scenery_water_at(scenery, (double[]){20, 20}), 20, 0.5);
    assert_string_equal(scenery_name_at(scenery, (double[]){20, 20, 8}), "lake");
    require(scenery_water_at(scenery, (double[]){1, 1}) == NO_LAKE);
    g_object_set(settings, "has-sea", TRUE, "sea-level", 5.0, NULL);
    assert_near(scenery_water_at(scenery, (double[]){-9, 99}), 5, 0);
}

RUN_TESTS(SCENERY_TEST(cover_follows_a_stroke_undoing_and_the_sea),
          SCENERY_TEST(a_large_world_is_left_alone_during_a_stroke),
          SCENERY_TEST(the_water_of_a_crater_stands_at_its_rim),
          SCENERY_TEST(a_river_is_found_in_its_valley),
          SCENERY_TEST(the_readout_has_degrees_on_planets_and_placed_maps),
          SCENERY_TEST(the_readout_has_degrees_on_a_projected_map))
