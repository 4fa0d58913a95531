#include "document/lightmap.h"
#include "models.h"

enum { SIDE = 65, WALL = 40 };

static lightmap map;

static void expect_success(task *t)
{
    assert_int_equal(t->status, SKERRY_OK);
}

/* A plain 1 high, with a wall 10 higher along one column, and the sea over the first eight. */
static void survey_wall(void)
{
    static const task_kind SURVEY = {TASK_READS, .work = lightmap_survey, .done = expect_success};
    float *heights = test_memory(sizeof(float[SIDE][SIDE]));
    for (int i = 0; i < SIDE * SIDE; i++)
        heights[i] = i % SIDE < 8 ? -5 : 1 + 10.0F * (float)(i % SIDE == WALL);
    assert_ok(skerry_world_save(world_of(heights, SIDE, SIDE, 0), "wall.skerry", NULL, &error));
    load_file("wall.skerry");
    task_start(&SURVEY, document, NULL, &map);
    settle();
    require(map.width == SIDE && map.height == SIDE);
}

static light_texel at(int column)
{
    return map.texels[SIDE / 2 * SIDE + column];
}

static void a_shadow_is_as_long_as_the_sun_is_low(UNUSED_STATE)
{
    survey_wall();
    lightmap_shine(&map, 270, 45);
    require(at(WALL - 1).sun == 255 && at(WALL).sun == 255);
    require(at(WALL + 1).sun == 0 && at(WALL + 8).sun == 0 && at(WALL + 12).sun == 255);
    assert_near(at(WALL + 10).sun, 128, 20);
    lightmap_shine(&map, 90, 30);
    require(at(WALL + 1).sun == 255 && at(WALL - 15).sun == 0 && at(WALL - 21).sun == 255);
    lightmap_shine(&map, 0, 10);
    require(at(WALL - 1).sun == 255 && at(WALL + 1).sun == 255);
    lightmap_clear(&map);
}

static void a_wall_hides_the_sky_from_its_foot(UNUSED_STATE)
{
    survey_wall();
    /* Three ways of the eight are all but closed. */
    assert_near(at(WALL + 1).sky, OPEN_SKY * 5.0 / 8, 3);
    assert_near(at(SIDE - 1).sky, OPEN_SKY, 1);
    require(at(WALL).sky > OPEN_SKY);
    lightmap_clear(&map);
}

static void the_sea_knows_its_way_to_land(UNUSED_STATE)
{
    survey_wall();
    assert_int_equal(at(8).offshore, 0);
    assert_near(at(6).offshore, 255 * sqrt(2 / (SIDE / 8.0)), 1);
    lightmap_clear(&map);
}

RUN_TESTS(MODEL_TEST(a_shadow_is_as_long_as_the_sun_is_low),
          MODEL_TEST(a_wall_hides_the_sky_from_its_foot), MODEL_TEST(the_sea_knows_its_way_to_land))
