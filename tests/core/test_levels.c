#include "levels.h"
#include "maps.h"

static void assert_level(sk_picture picture, skerry_open_options options, const char *expected)
{
    skerry_pixels *pixels;
    options.as_level = true;
    assert_ok(skerry_pixels_from_level(open_grid(write_picture("a.png", picture), &options), 0,
                                       &pixels, &error));
    assert_string_equal(drawing_of(pixels), expected);
    skerry_pixels_free(pixels);
}

static void alpha_decides_unless_all_is_opaque(UNUSED_STATE)
{
    sk_picture faded = {3, 1, 2, false, -1, (uint8_t[]){255, 127, 0, 128, 0, 255}};
    assert_level(faded, (skerry_open_options){0}, ".##");
    assert_level(faded, (skerry_open_options){.threshold = 200, .invert = true}, "##.");
    assert_level((sk_picture){2, 1, 2, false, -1, (uint8_t[]){127, 255, 128, 255}},
                 (skerry_open_options){0}, ".#");
    assert_level((sk_picture){2, 1, 1, true, -1, (uint16_t[]){32767, 32768}},
                 (skerry_open_options){0}, ".#");
}

static void colours_pick_materials(UNUSED_STATE)
{
    static const char *const FILES[] = {
        "[{\"name\": \"steel\", \"color\": \"#ff0000\", \"friction\": 0.25, \"anchor\": true}, "
        "{\"name\": \"water\", \"color\": [0, 0, 255.0], \"solid\": false}]",
        "\xEF\xBB\xBF{\"materials\": {\r\n\"#F00\": {\"name\": \"steel\", \"friction\": 0.25, "
        "\"anchor\": True},\r\n\"water\": {\"colour\": \"0000FF\", \"solid\": false}}}"};
    sk_picture level = {
        4,     1,  4,
        false, -1, (uint8_t[]){255, 0, 0, 255, 0, 0, 255, 255, 9, 9, 9, 255, 255, 0, 0, 0}};
    skerry_open_options options = {.as_level = true};
    for (size_t i = 0; i < SK_COUNT(FILES); i++) {
        options.materials = write_text("m.json", FILES[i]);
        assert_level(level, options, "23#.");
        skerry_grid *grid = open_grid("a.png", &options);
        size_t count;
        const skerry_material *steel = skerry_grid_get_materials(grid, &count) + 2;
        require(count == 4 && steel->friction == 0.25 && steel->anchor && !steel->indestructible);
        assert_int_equal(skerry_grid_count_solid(grid), 2);
    }
    assert_level((sk_picture){3, 1, 3, false, -1, (uint8_t[]){0, 0, 0, 0, 0, 255, 0, 0, 254}},
                 options, ".3.");
    assert_contains(skerry_grid_get_warnings(open_grid("a.png", &options))->messages[0],
                    "#0000fe at 2,0; they are air");
    options.material_map = write_picture("map.png", level);
    assert_level((sk_picture){4, 1, 1, false, -1, (uint8_t[]){0, 255, 255, 255}}, options, ".3##");
    skerry_grid *none;
    write_picture("a.png", (sk_picture){1, 1, 1, false, -1, (uint8_t[]){0}});
    assert_fails(skerry_grid_open("a.png", &options, NULL, &none, &error), SKERRY_ERROR_INPUT,
                 "map.png: it is 4 x 1");
}

static void a_fault_in_the_materials_is_named(UNUSED_STATE)
{
    static const char *const BAD[][2] = {
        {"[{\"name\": \"a\", \"color\": \"#12\"}]", "color"},
        {"[{\"name\": \"a\", \"color\": \"#123\", \"fricton\": 1}]", "fricton"},
        {"[{\"name\": \"a\", \"color\": \"#123\", \"density\": -1}]", "density"},
        {"[{\"color\": \"#123\"},]", "comma"},
        {"[{\"density\": 1,5}]", "decimal comma"},
        {"[{\"name\": \"\xE9\"}]", "UTF-8"},
        {"// Ice\n[]", "comments"}};
    write_picture("a.png", (sk_picture){1, 1, 1, false, -1, (uint8_t[]){0}});
    for (size_t i = 0; i < SK_COUNT(BAD); i++) {
        skerry_open_options options = {.as_level = true,
                                       .materials = write_text("m.json", BAD[i][0])};
        skerry_grid *none;
        assert_fails(skerry_grid_open("a.png", &options, NULL, &none, &error), SKERRY_ERROR_INPUT,
                     BAD[i][1]);
    }
}

static void a_level_from_memory_is_checked_counted_and_drawn(UNUSED_STATE)
{
    skerry_material table[] = {skerry_material_defaults(false),
                               skerry_material_defaults(true),
                               {"mist", 0, 0, .color = {1, 2, 3}}};
    skerry_level_contents pixels = {NULL, 3, 1, (uint8_t[]){0, 1, 2}, .table = table, 2};
    skerry_grid *level;
    assert_fails(skerry_level_create(&pixels, &level, &error), SKERRY_ERROR_ARGUMENT,
                 "every pixel's material");
    assert_null(level);
    pixels.table_size = 3;
    assert_ok(skerry_level_create(&pixels, &level, &error));
    assert_int_equal(skerry_grid_count_solid(keep_grid(level)), 1);
    assert_false(skerry_level_had_transparency(level));
    uint8_t rgba[4][4];
    skerry_level_draw(&pixels, &(skerry_box){{0, 0, 0}, {4, 1, 1}}, rgba[0]);
    assert_memory_equal(rgba, ((uint8_t[][4]){{0}, {140, 110, 80, 255}, {1, 2, 3, 127}, {0}}),
                        sizeof rgba);
}

static void written_materials_are_read_back_with_a_picture(UNUSED_STATE)
{
    skerry_material table[16] = {skerry_material_defaults(false), skerry_material_defaults(true)};
    size_t count = 2, read;
    for (const skerry_material *stock = skerry_stock_materials(); stock->name[0]; stock++)
        table[count++] = *stock;
    assert_int_equal(count, 8);
    skerry_grid *level;
    assert_ok(skerry_level_create(
        &(skerry_level_contents){.width = 1, .height = 1, .table = table, .table_size = count},
        &level, &error));
    assert_ok(skerry_grid_write_materials(keep_grid(level), "m.json", &error));
    write_picture("a.png",
                  (sk_picture){2, 1, 4, false, -1, (uint8_t[]){122, 88, 58, 255, 0, 0, 0, 0}});
    level = open_grid("a.png", &(skerry_open_options){.as_level = true, .materials = "m.json"});
    const skerry_material *back = skerry_grid_get_materials(level, &read);
    assert_int_equal(read, count);
    for (size_t i = 0; i < count; i++)
        require(strcmp(back[i].name, table[i].name) == 0 && back[i].friction == table[i].friction &&
                back[i].anchor == table[i].anchor);
    assert_string_equal(back[(size_t)sample_of(level, 0, 0, 0)].name, "soil");
    assert_true(skerry_level_had_transparency(level));
}

static skerry_status open_with_materials(const char *materials, skerry_grid **level)
{
    const char *picture = write_picture("a.png", (sk_picture){1, 1, 1, false, -1, (uint8_t[]){0}});
    return skerry_grid_open(picture,
                            &(skerry_open_options){.as_level = true, .materials = materials}, NULL,
                            level, &error);
}

static void materials_that_flow_are_read_and_written(UNUSED_STATE)
{
    skerry_grid *level;
    size_t count;
    write_text("m.json",
               "[\"lava\", {\"name\": \"tar\", \"flow\": \"liquid\", \"viscosity\": 0.9}, "
               "{\"name\": \"ash\", \"color\": \"#999\", \"flow\": \"powder\", \"glows\": true}]");
    for (int pass = 0; pass < 2; pass++) {
        assert_ok(open_with_materials("m.json", &level));
        const skerry_material *m = skerry_grid_get_materials(keep_grid(level), &count);
        require(count == 5 && !m[2].solid && !m[3].solid && !m[4].solid);
        require(m[2].flow == SKERRY_FLOW_LIQUID && m[2].glows && m[2].density == 2.6);
        require(m[3].flow == SKERRY_FLOW_LIQUID && !m[3].glows && m[3].viscosity == 0.9);
        require(m[4].flow == SKERRY_FLOW_POWDER && m[4].glows && m[4].viscosity == 0);
        assert_ok(skerry_grid_write_materials(level, "m.json", &error));
    }
    static const char *const BAD[][2] = {
        {"[{\"flow\": \"gas\"}]", "\"powder\" or \"liquid\", not \"gas\""},
        {"[{\"flow\": \"liquid\", \"solid\": true}]", "cannot be \"solid\""},
        {"[{\"flow\": \"liquid\", \"viscosity\": 2}]", "from 0 to 1"},
        {"[\"tar\"]", "\"tar\" is not built in"}};
    for (size_t i = 0; i < SK_COUNT(BAD); i++)
        assert_fails(open_with_materials(write_text("m.json", BAD[i][0]), &level),
                     SKERRY_ERROR_INPUT, BAD[i][1]);
}

RUN_TESTS(TEST(materials_that_flow_are_read_and_written), TEST(alpha_decides_unless_all_is_opaque),
          TEST(colours_pick_materials), TEST(a_fault_in_the_materials_is_named),
          TEST(a_level_from_memory_is_checked_counted_and_drawn),
          TEST(written_materials_are_read_back_with_a_picture))
