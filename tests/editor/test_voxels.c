/* The voxel tools, the palette, and saving as .vox. */
#include "document/sources.h"
#include "models.h"
#include "vox.h"

enum { SIDE = 12, RED = 1, GLASS = 2 };

static const skerry_grid *model(void)
{
    return skerry_world_get_grid(document->world);
}

static int color_in(const skerry_grid *grid, int32_t x, int32_t y, int32_t z)
{
    const uint8_t *colors = skerry_grid_find_voxel_brick(grid, (int32_t[]){x, y, z});
    return colors ? colors[(x & 7) + 8 * (y & 7) + 64 * (z & 7)] : 0;
}

/* Two red layers from the origin, whose last voxel is of glass. */
static void load_slab(void)
{
    uint8_t voxels[2 * SIDE * SIDE][4];
    for (size_t i = 0; i < G_N_ELEMENTS(voxels); i++)
        memcpy(voxels[i],
               (uint8_t[]){(uint8_t)(i % SIDE), (uint8_t)(i / SIDE % SIDE),
                           (uint8_t)(i / SIDE / SIDE), i + 1 < G_N_ELEMENTS(voxels) ? RED : GLASS},
               sizeof *voxels);
    vox_file *file = vox_start(150);
    vox_model(file, (uint32_t[]){SIDE, SIDE, 2}, *voxels, G_N_ELEMENTS(voxels));
    vox_palette(file, (uint32_t[]){0xFF0000FF, 0xFFFF8000, 0xFF123456}, 3);
    vox_material(file, GLASS, "_type=_glass,_trans=0.5");
    vox_material(file, 3, "_type=_metal,_metal=0.25");
    load_file(vox_write(file, "slab.vox"));
}

/* From high above the slab's middle, through the middle of a column at the height of its top. */
static void point_at(int x, int y, bool holds_shift)
{
    skerry_ray ray = {.from = {6, 6, 202}, .way = {2 * (x - 5.5), 2 * (y - 5.5), -400}};
    double point[3] = {0};
    bool is_on_model = voxel_pen_aim(toolbox->pen, &ray, point);
    toolbox_move(toolbox, is_on_model ? point : NULL, false, holds_shift);
}

/* The pointer comes to its end twice, as a hand that rests does. */
static void drag(const char *label, int from_x, int from_y, int to_x, int to_y)
{
    take_tool(label);
    document_begin_stroke(document);
    point_at(from_x, from_y, false);
    point_at(to_x, to_y, false);
    point_at(to_x, to_y, false);
    document_end_stroke(document);
}

static size_t count(void)
{
    return skerry_grid_count_voxels(model());
}

static void adding_keeps_to_the_plane_and_goes_past_the_box(UNUSED_STATE)
{
    load_slab();
    contents before = saved(document->world);
    drag("Add", 3, 4, 3, 4);
    require(count() == 289 && color_in(model(), 3, 4, 2) == RED);
    document_undo(document);
    drag("Add", 2, 2, 30, 9);
    assert_int_equal(count(), 288 + 1 + 28 + 7);
    require(color_in(model(), 30, 9, 2) && document->layout.dims[0] == 31);
    assert_int_equal(document->layout.dims[2], 3);
    document_undo(document);
    assert_saves_as(document->world, before);
}

static void shift_joins_two_clicks(UNUSED_STATE)
{
    load_slab();
    drag("Add", 1, 4, 1, 4);
    document_begin_stroke(document);
    point_at(9, 4, true);
    document_end_stroke(document);
    require(count() == 288 + 9 && color_in(model(), 5, 4, 2));
}

static void a_quick_stroke_across_the_model_takes_off_one_layer(UNUSED_STATE)
{
    load_slab();
    drag("Remove", -20, 5, 40, 5);
    assert_int_equal(count(), 288 - SIDE);
    for (int x = 0; x < SIDE; x++)
        require(!color_in(model(), x, 5, 1) && color_in(model(), x, 5, 0));
    g_object_set(toolbox, "voxel-size", 3.0, NULL);
    drag("Remove", 5, 9, 5, 9);
    assert_int_equal(count(), 288 - SIDE - 9 - 5);
}

static void a_picked_colour_keeps_its_finish_and_a_new_one_gets_a_place(UNUSED_STATE)
{
    load_slab();
    EdPalette *palette = toolbox->pen->palette;
    drag("Pick", 11, 11, 11, 11);
    require(palette->place == GLASS && !document->is_modified);
    drag("Paint", 0, 0, 5, 0);
    require(palette->uses[GLASS] == 7 && color_in(model(), 3, 0, 1) == GLASS);
    palette_take_rgb(palette, (guint8[]){1, 2, 3});
    drag("Paint", 4, 4, 4, 4);
    require(palette->place && color_in(model(), 4, 4, 1) == palette->place);
    assert_int_equal(palette_color_at(palette, palette->place).rgb[2], 3);
    document_undo(document);
    require(!palette->place && palette->color.rgb[2] == 3);
}

static void the_last_voxel_can_go_and_another_stand_on_the_floor(UNUSED_STATE)
{
    load_slab();
    g_object_set(toolbox, "voxel-size", 31.0, NULL);
    drag("Remove", 5, 5, 5, 5);
    assert_int_equal(count(), 0);
    g_object_set(toolbox, "voxel-size", 1.0, NULL);
    drag("Add", 7, 8, 7, 8);
    require(count() == 1 && color_in(model(), 7, 8, 0) == RED);
    assert_string_equal(told(), "");
}

static void a_vox_is_saved_back_with_its_palette_and_finishes(UNUSED_STATE)
{
    load_slab();
    const int *questions = count_signal(files, "would-lose");
    drag("Add", 2, 2, -9, 2);
    files_save(files);
    settle();
    require(!*questions && !document->is_modified);
    const skerry_grid *read = open_grid("slab.vox", NULL);
    assert_int_equal(skerry_grid_count_voxels(read), 300);
    require(color_in(read, -9, 2, 2) == RED && color_in(read, 11, 11, 1) == GLASS);
    assert_near(skerry_grid_get_voxel_color(read, GLASS).transparency, 0.5, 0);
    assert_near(skerry_grid_get_voxel_color(read, 3).metalness, 0.25, 0);
    assert_int_equal(skerry_grid_get_voxel_color(read, 3).rgb[0], 0x56);
}

static void it_is_said_once_that_a_vox_keeps_no_export_settings(UNUSED_STATE)
{
    load_slab();
    const int *notices = count_signal(document, "notice");
    for (int saves = 0; saves < 3; saves++) {
        files_save(files);
        settle();
        assert_int_equal(*notices, saves > 0);
        assert_ok(skerry_world_set_export(document->world, "kind", "mesh", &error));
    }
    assert_contains(told(), "export settings");
}

static void keep_text(char **kept, const char *text)
{
    g_free(*kept);
    *kept = g_strdup(text);
}

static void what_a_vox_would_lose_is_said_before_it_is_written(UNUSED_STATE)
{
    g_autofree char *losses = NULL, *extension = NULL;
    g_signal_connect_swapped(files, "would-lose", G_CALLBACK(keep_text), &losses);
    g_signal_connect_swapped(files, "needs-path", G_CALLBACK(keep_text), &extension);
    vox_file *file = vox_start(200);
    vox_model(file, (uint32_t[]){1, 1, 1}, (uint8_t[]){0, 0, 0, 1}, 1);
    vox_transform(file, 0, 1, 0, "_name=door", "");
    vox_shape(file, 1, 0, "");
    load_file(vox_write(file, "door.vox"));
    add_blank(levels);
    files_save(files);
    settle();
    assert_contains(losses, "The names of objects and groups\nThe level “");
    files_answer_losses(files, ANSWER_ACCEPT);
    assert_string_equal(extension, ".skerry");
    files_save_to(files, NULL);
    require(document->is_modified);
    assert_int_equal(skerry_grid_get_vox_extras(open_grid("door.vox", NULL)), SKERRY_VOX_NAMES);

    files_save(files);
    settle();
    files_answer_losses(files, ANSWER_DISCARD);
    settle();
    require(!document->is_modified);
    assert_int_equal(skerry_grid_get_vox_extras(open_grid("door.vox", NULL)), 0);
}

RUN_TESTS(MODEL_TEST(adding_keeps_to_the_plane_and_goes_past_the_box),
          MODEL_TEST(shift_joins_two_clicks),
          MODEL_TEST(a_quick_stroke_across_the_model_takes_off_one_layer),
          MODEL_TEST(a_picked_colour_keeps_its_finish_and_a_new_one_gets_a_place),
          MODEL_TEST(the_last_voxel_can_go_and_another_stand_on_the_floor),
          MODEL_TEST(a_vox_is_saved_back_with_its_palette_and_finishes),
          MODEL_TEST(it_is_said_once_that_a_vox_keeps_no_export_settings),
          MODEL_TEST(what_a_vox_would_lose_is_said_before_it_is_written))
