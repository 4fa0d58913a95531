#include "document/sources.h"
#include "models.h"
#include "tools/materials.h"
#include "tools/path.h"
#include "tools/stamps.h"
#include "vox.h"

/* Their labels, each followed by a space. */
static void assert_offers(guint view, const char *expected)
{
    g_autoptr(GString) labels = g_string_new(NULL);
    char keys[128] = {0};
    view_options_show(view_options, view);
    for (guint i = 0; i < TOOL_COUNT; i++) {
        if (!toolbox_offers(toolbox, i))
            continue;
        g_string_append_printf(labels, "%s ", tool_label(&TOOLS[i]));
        require(!keys[(int)TOOLS[i].key]++);
    }
    assert_string_equal(labels->str, expected);
}

static void drag(const double from[3], const double to[3], bool inverts)
{
    document_begin_stroke(document);
    toolbox_move(toolbox, from, inverts, false);
    toolbox_move(toolbox, to, inverts, false);
    document_end_stroke(document);
}

static void the_tools_suit_the_view_and_the_world(UNUSED_STATE)
{
    assert_offers(
        VIEW_MAP,
        "Move Raise Lower Smooth Flatten Erode Terrace Roughen Stamp Cover Path Section Crop ");
    assert_string_equal(tool_label(toolbox_get_tool(toolbox)), "Raise");
    assert_offers(VIEW_PHYSICS, "Carve Deposit Explode Ball Box Character Drag Pour ");
    assert_offers(
        VIEW_SURFACE,
        "Move Raise Lower Smooth Flatten Erode Terrace Roughen Stamp Cover Path Dig Fill Paint ");
    take_tool("Dig");
    g_object_set(settings, "is-planet", TRUE, NULL);
    assert_offers(
        VIEW_SURFACE,
        "Move Raise Lower Smooth Flatten Erode Terrace Roughen Stamp Cover Path Dig Fill Paint ");
    assert_string_equal(tool_label(toolbox_get_tool(toolbox)), "Dig");
    document_undo(document);
    load_file(write_sample_vox("m.vox"));
    assert_offers(VIEW_SURFACE, "Move Add Remove Paint Pick ");
}

static void a_stroke_has_no_gaps_and_is_one_step(UNUSED_STATE)
{
    contents before = saved(document->world);
    double ground[41];
    for (size_t column = 0; column < 41; column++)
        ground[column] = height_at(column, 20);
    drag((double[]){8, 20, 0}, (double[]){32, 20, 0}, false);
    for (size_t column = 8; column <= 32; column++)
        require(height_at(column, 20) > ground[column]);
    require(height_at(4, 20) == ground[4]);
    document_undo(document);
    assert_saves_as(document->world, before);
    drag((double[]){20, 20, 0}, (double[]){20, 20, 0}, true);
    require(height_at(20, 20) < 20);
}

/* The ground's height over the middle of the map, where a planet's longitude and latitude are 0. */
static double height_from_space(void)
{
    double far = 4 * document->info.radius;
    skerry_ray_hit hit;
    require(skerry_world_cast_ray(document->world, &(skerry_ray){{far, 0, 0}, {-far, 0, 0}, NAN},
                                  &hit));
    return hit.point[2];
}

static void a_ball_on_a_planet_is_as_many_rows_wide_as_on_its_map(UNUSED_STATE)
{
    view_options_show(view_options, VIEW_SURFACE);
    g_object_set(settings, "is-planet", TRUE, NULL);
    take_tool("Fill");
    double ground = height_from_space(), point[] = {20, 20, ground},
           row = G_PI * document->info.radius / 41 / document->info.stretch;
    drag(point, point, false);
    assert_near((height_from_space() - ground) / row, toolbox->ball_size, 0.3);
    document_undo(document);
    require(!document->info.bricks && height_from_space() == ground);
}

static void a_change_of_view_ends_the_stroke(UNUSED_STATE)
{
    document_begin_stroke(document);
    toolbox_move(toolbox, (double[]){8, 20, 0}, false, false);
    view_options_show(view_options, VIEW_SURFACE);
    uint64_t state_then = document->info.state;
    toolbox_move(toolbox, (double[]){32, 20, 0}, false, false);
    require(document->is_modified && !document->is_stroking && document->info.state == state_then);
}

static void a_refused_dab_ends_the_stroke_with_one_notice(UNUSED_STATE)
{
    const int *notices = count_signal(document, "notice");
    g_object_set(toolbox, "disc-size", 1e16, NULL);
    document_begin_stroke(document);
    toolbox_move(toolbox, (double[]){8, 20, 0}, false, false);
    toolbox_move(toolbox, (double[]){32, 20, 0}, false, false);
    require(*notices == 1 && !document->is_stroking && !document->is_modified);
}

static void paint_starts_with_a_material(UNUSED_STATE)
{
    view_options_show(view_options, VIEW_SURFACE);
    take_tool("Paint");
    drag((double[]){20, 20, 20}, (double[]){22, 20, 19}, false);
    size_t count;
    const skerry_material *materials = skerry_world_get_materials(document->world, &count);
    require(document->info.bricks > 0);
    assert_string_equal(materials[count - 1].name, "soil");
}

static void materials_are_added_renamed_and_undone(UNUSED_STATE)
{
    static const skerry_material RED = {.density = 1, {200, 0, 0}, true},
                                 BLUE = {.density = 1, {0, 0, 200}, true};
    take_tool("Cover");
    assert_contains(materials_define(toolbox, NULL, "", &RED), "needs a name");
    assert_contains(materials_define(toolbox, NULL, "Forest", &RED), "taken");
    assert_contains(materials_define(toolbox, "sand", "air", &RED), "taken");
    require(!document->is_modified && !materials_define(toolbox, NULL, "clay", &RED));
    drag((double[]){10, 20, 0}, (double[]){30, 20, 0}, false);
    require(!materials_define(toolbox, "clay", "slate", &BLUE));
    size_t count;
    const skerry_material *own = skerry_world_get_materials(document->world, &count);
    require(count == 3 && strcmp(own[2].name, "slate") == 0 && own[2].color[2] == 200);
    require(strcmp(materials_get_chosen(toolbox).name, "slate") == 0);
    document_undo(document);
    own = skerry_world_get_materials(document->world, &count);
    require(strcmp(own[2].name, "clay") == 0 && own[2].color[0] == 200);
    require(strcmp(materials_get_chosen(toolbox).name, "sand") == 0);
    document_undo(document);
    document_undo(document);
    require(!document->is_modified);
}

static void ones_own_stamp_is_turned_by_a_drag(UNUSED_STATE)
{
    /* Its peak lies half of the way to its east side. */
    float shape[5][5] = {[2][3] = 7};
    assert_ok(skerry_grid_write(wrap_heights(shape[0], 5, 5), "peak.npy", NULL, NULL, &error));
    take_tool("Stamp");
    stamps_add_file(toolbox, write_sample_vox("m.vox"));
    stamps_add_file(toolbox, "peak.npy");
    settle();
    assert_contains(told(), "must be a heightmap");
    assert_int_equal(toolbox->stamps->len, 7);
    assert_near(stamps_get_chosen(toolbox)->relief[64][96], 1, 1e-6);
    double north = height_at(20, 15), east = height_at(25, 20);
    g_object_set(toolbox, "stamp-size", 10.0, NULL);
    drag((double[]){20, 20, 0}, (double[]){20, 30, 0}, false);
    assert_near(height_at(20, 15), north + 4 / document->info.stretch, 1e-4);
    assert_near(height_at(25, 20), east, 1e-4);
}

static void click_at(double x, double y)
{
    drag((double[]){x, y, 0}, (double[]){x, y, 0}, false);
}

static void a_path_is_laid_by_clicks_or_by_a_drag(UNUSED_STATE)
{
    double foot = height_at(8, 20);
    take_tool("Path");
    click_at(8, 20);
    click_at(20, 5);
    path_take_back(toolbox);
    click_at(32, 20);
    require(!document->is_modified && toolbox->path->len == 2);
    click_at(32, 20);
    assert_near(height_at(20, 20), foot, 1e-4);
    contents clicked = saved(document->world);
    document_undo(document);
    require(!document->is_modified && toolbox->path->len == 0);
    drag((double[]){8, 20, 0}, (double[]){32, 20, 0}, false);
    assert_saves_as(document->world, clicked);
}

static void terraces_have_the_chosen_step(UNUSED_STATE)
{
    double relief = document->info.highest - document->info.lowest;
    take_tool("Terrace");
    g_object_set(toolbox, "terraces", relief / 4, "disc-size", 60.0, "strength", 100.0, NULL);
    for (int i = 0; i < 4; i++)
        click_at(20, 20);
    size_t on_treads = 0;
    for (size_t column = 10; column <= 30; column++)
        on_treads += fabs(remainder(height_at(column, 20), 4)) < 1e-3;
    require(on_treads >= 17);
}

static size_t solid_pixels(void)
{
    return skerry_grid_count_solid(keep_grid(player_copy_terrain(player)));
}

static void a_section_is_played_and_its_result_kept(UNUSED_STATE)
{
    take_tool("Section");
    drag((double[]){2, 20, 0}, (double[]){38, 20, 0}, false);
    AWAIT(player->is_loaded);
    require(view_options->view == VIEW_PHYSICS && strcmp(levels->name, "Section") == 0);
    player_toggle_pause(player);
    size_t whole = solid_pixels();
    double size[2];
    player_get_size(player, size);
    uint64_t state_then = document->info.state;
    drag((double[]){size[0] / 2, size[1] - 60, 0}, (double[]){size[0] / 2, size[1] - 90, 0}, false);
    size_t carved = solid_pixels();
    require(carved < whole && player_has_record(player) && document->info.state == state_then);
    player_keep_result(player);
    AWAIT(player->is_loaded);
    require(solid_pixels() == carved && !player_has_record(player));
    document_undo(document);
    require(solid_pixels() == whole);
}

static void levels_are_added_painted_renamed_and_brought_back(UNUSED_STATE)
{
    add_blank(levels);
    add_blank(levels);
    settle();
    require(levels->is_edited && strcmp(levels->name, "Level 2") == 0);
    assert_offers(VIEW_PHYSICS,
                  "Paint Erase Line Rectangle Ellipse Flood Select Spring Ball Box Character ");
    drag((double[]){100, 100, 0}, (double[]){200, 100, 0}, false);
    double radius = toolbox->pixel_size;
    assert_near((double)solid_pixels(), 200 * radius + G_PI * radius * radius, 30);
    levels_rename_shown(levels, "Level");
    assert_contains(told(), "a name of its own");
    levels_rename_shown(levels, " Cave ");
    settle();
    require(strcmp(levels->name, "Cave") == 0 && levels->names->len == 2 && solid_pixels() > 0);
    levels_replace_shown(levels, NULL);
    assert_string_equal(levels->name, "Level");
    document_undo(document);
    assert_string_equal(levels->name, "Cave");
}

RUN_TESTS(MODEL_TEST(the_tools_suit_the_view_and_the_world),
          MODEL_TEST(a_stroke_has_no_gaps_and_is_one_step),
          MODEL_TEST(a_ball_on_a_planet_is_as_many_rows_wide_as_on_its_map),
          MODEL_TEST(a_change_of_view_ends_the_stroke),
          MODEL_TEST(a_refused_dab_ends_the_stroke_with_one_notice),
          MODEL_TEST(paint_starts_with_a_material),
          MODEL_TEST(materials_are_added_renamed_and_undone),
          MODEL_TEST(ones_own_stamp_is_turned_by_a_drag),
          MODEL_TEST(a_path_is_laid_by_clicks_or_by_a_drag),
          MODEL_TEST(terraces_have_the_chosen_step),
          MODEL_TEST(a_section_is_played_and_its_result_kept),
          MODEL_TEST(levels_are_added_painted_renamed_and_brought_back))
