/* Every row of the table of tools. */
#include "worlds.h"

static void each_tool_describes_itself(UNUSED_STATE)
{
    const skerry_tool_info *info;
    skerry_tool tool = 0;
    for (; (info = skerry_tool_get_info(tool)); tool++) {
        skerry_edit edit = skerry_edit_defaults(tool);
        require(info->tool == tool && *info->name && *info->label && *info->help);
        require(skerry_tool_get_info(info->opposite)->opposite == tool);
        require(!info->coordinates == !info->parameters);
        require(edit.tool == tool && edit.strength == 1 && isnan(edit.height) && !edit.points);
        const skerry_option *radius =
            info->parameters ? skerry_option_find(info->parameters, "radius") : NULL;
        require(radius ? radius->is_required : !info->parameters || tool >= SKERRY_TOOL_RECTANGLE);
    }
    require(tool > SKERRY_TOOL_LEVEL);
    info = skerry_tool_get_info(SKERRY_TOOL_DIG);
    require(strcmp(info->name, "dig") == 0 && info->coordinates == 3 &&
            info->opposite == SKERRY_TOOL_FILL);
    require(!skerry_tool_suits(tool, hill_world()));
    assert_fails(skerry_world_apply(hill_world(), &(skerry_edit){.tool = tool}, NULL, &error),
                 SKERRY_ERROR_ARGUMENT, "none of its enum");
}

static skerry_world *planet_world(void)
{
    skerry_world *world = hill_world();
    assert_ok(skerry_world_apply(
        world, &(skerry_edit){SKERRY_TOOL_SETTINGS, .settings.planet = true}, NULL, &error));
    return world;
}

/* With a voxel where the strokes are. */
static skerry_world *voxels_in_reach(void)
{
    skerry_world *world = voxel_world();
    use_tool(world, SKERRY_TOOL_FILL, 1, (double[]){18, 17, 16}, (double[]){18, 17, 16});
    return world;
}

static skerry_world *world_with_a_level(void)
{
    skerry_world *world = hill_world();
    skerry_grid *level;
    assert_ok(skerry_world_slice(world, &(skerry_slice_options){{0, 20}, {40, 20}, .pixel_size = 1},
                                 NULL, &level, NULL, &error));
    assert_ok(skerry_world_apply(
        world, &(skerry_edit){SKERRY_TOOL_LEVEL, .layer = "a", .level = keep_grid(level)}, NULL,
        &error));
    return world;
}

#define ON_HEIGHTS                                                                                 \
    "raise lower smooth flatten erode cover stamp path terrace roughen landscape replace "

static void a_stroke_works_where_its_tool_suits_and_its_script_does_the_same(UNUSED_STATE)
{
    const struct {
        skerry_world *(*make)(void);
        const char *suited;
    } cases[] = {
        {hill_world, ON_HEIGHTS "dig fill paint"},
        {world_with_a_level, ON_HEIGHTS "dig fill paint erase line rectangle ellipse flood setup"},
        {planet_world, ON_HEIGHTS "dig fill paint"},
        {ball_world, "dig fill paint scan"},
        {voxels_in_reach, "dig fill paint"}};
    const skerry_tool_info *info;
    assert_ok(skerry_grid_write(drawn_map("#./.#"), "stamp.npy", NULL, NULL, &error));
    for (size_t i = 0; i < SK_COUNT(cases); i++) {
        for (skerry_tool tool = 0; (info = skerry_tool_get_info(tool)); tool++) {
            skerry_world *world = cases[i].make(), *scripted = cases[i].make();
            bool suits = skerry_tool_suits(tool, world), is_solid = info->coordinates == 3;
            require(suits == ((!info->coordinates && tool < SKERRY_TOOL_LANDSCAPE) ||
                              strstr(cases[i].suited, info->name)));
            if (!info->coordinates || !skerry_option_find(info->parameters, "radius"))
                continue;
            skerry_edit edit = stroke_of(tool, 4, (double[]){18, 17, is_solid ? 16 : 0}, 1);
            bool has_material = skerry_option_find(info->parameters, "material");
            edit.material = has_material ? "sand" : NULL;
            edit.stamp = open_grid("stamp.npy", NULL);
            char script[200];
            snprintf(
                script, sizeof script,
                "{\"strokes\": [{\"tool\": \"%s\", \"radius\": 4, \"points\": [[18, 17%s]]%s%s}]}",
                info->name, is_solid ? ", 16" : "", has_material ? ", \"material\": \"sand\"" : "",
                tool == SKERRY_TOOL_STAMP ? ", \"file\": \"stamp.npy\"" : "");
            uint64_t before = skerry_world_get_info(world).state;
            require(suits == (skerry_world_apply(world, &edit, NULL, NULL) == SKERRY_OK));
            require(suits == (skerry_world_get_info(world).state != before));
            require(suits == (skerry_world_run_script(scripted, write_text("s.json", script), NULL,
                                                      NULL, NULL) == SKERRY_OK));
            assert_saves_as(scripted, saved(world));
        }
    }
}

static void a_callers_edit_is_checked_by_its_tools_parameters(UNUSED_STATE)
{
    skerry_world *world = hill_world();
    skerry_edit edit = stroke_of(SKERRY_TOOL_RAISE, 4, (double[]){18, 17, 0}, 1);
    edit.strength = 2;
    assert_ok(skerry_world_apply(world, &edit, NULL, &error));
    edit.tool = SKERRY_TOOL_FLATTEN;
    assert_fails(skerry_world_apply(world, &edit, NULL, &error), SKERRY_ERROR_ARGUMENT,
                 "\"strength\" must be a number from 0 to 1");
    edit.strength = 1;
    edit.height = INFINITY;
    assert_fails(skerry_world_apply(world, &edit, NULL, &error), SKERRY_ERROR_ARGUMENT,
                 "\"height\"");
    assert_fails(
        skerry_world_apply(world, &(skerry_edit){.tool = SKERRY_TOOL_MATERIAL}, NULL, &error),
        SKERRY_ERROR_ARGUMENT, "no definition");
}

RUN_TESTS(TEST(each_tool_describes_itself),
          TEST(a_stroke_works_where_its_tool_suits_and_its_script_does_the_same),
          TEST(a_callers_edit_is_checked_by_its_tools_parameters))
