#include "command.h"
#include "document/export_words.h"
#include "document/sources.h"
#include "models.h"
#include "vox.h"

/* The command that the dialog shows writes out.EXTENSION. */
static void assert_writes_as(const char *command, const char *own, const char *commands)
{
    g_autofree char *words = g_strconcat(command + strlen("skerry "), " --json", NULL);
    settle();
    json_decref(report_of_command(words));
    if (!same_files(own, commands))
        fail_at(__FILE__, __LINE__, "%s differs from what this writes: %s", own, command);
}

static void use_format(const char *extension)
{
    g_object_set(exporter->form, "format", find_format(exporter->form->formats, extension), NULL);
}

static void use_small_texture(void)
{
    g_object_set(exporter->form, "texture", TEXTURE_512, NULL);
}

static const EdExportPreview *await_preview(void)
{
    g_object_set(exporter, "is-previewed", TRUE, NULL);
    AWAIT(exporter->preview->stage == PREVIEWED);
    return exporter->preview;
}

static void presets_are_targets_and_details_win_over_them(UNUSED_STATE)
{
    exporter_recall(exporter);
    assert_string_equal(exporter->command, "skerry mesh w.skerry --for blender -o out.glb");
    g_object_set(exporter->form, "preset", FOR_PRINTING, NULL);
    g_object_set(exporter->form, "relief", 12.5, "fit", 80.0, "up", SKERRY_UP_Y, NULL);
    assert_string_equal(
        exporter->command,
        "skerry mesh w.skerry --for print --up y --fit 80 --relief 12.5 -o out.3mf");
    g_object_set(exporter->form, "preset", FOR_UNREAL, NULL);
    assert_string_equal(exporter->command, "skerry mesh w.skerry --for unreal -o out.glb");
    require(find_format(exporter->form->formats, ".ply") < 0);
    g_object_set(exporter->form, "preset", FOR_ANYTHING, NULL);
    use_format(".ply");
    assert_string_equal(exporter->command, "skerry mesh w.skerry -o out.ply");
    g_object_set(exporter->form, "kind", EXPORT_COAST, NULL);
    assert_string_equal(exporter->command, "skerry coast w.skerry -o out.geojson");
}

static void the_last_of_a_scale_and_a_side_gives_the_size(UNUSED_STATE)
{
    exporter_recall(exporter);
    g_object_set(exporter->form, "preset", FOR_PRINTING, NULL);
    g_object_set(exporter->form, "fit", 80.0, NULL);
    g_object_set(exporter->form, "map-scale", 500.0, NULL);
    assert_contains(exporter->command, "print --map-scale 500 -o");
    g_object_set(exporter->form, "fit", 80.0, NULL);
    assert_contains(exporter->command, "print --fit 80 -o");
}

static void an_export_that_was_stored_with_no_target_stays_as_it_was(UNUSED_STATE)
{
    static const char *const STORED[][2] = {{"kind", "mesh"},      {"up", "z"},
                                            {"fit", "150"},        {"voxel_size", "0"},
                                            {"max_error", "0.02"}, {"path", "old.stl"}};
    for (size_t i = 0; i < G_N_ELEMENTS(STORED); i++)
        assert_ok(
            skerry_world_set_export(exporter->document->world, STORED[i][0], STORED[i][1], &error));
    exporter_recall(exporter);
    assert_string_equal(exporter->command,
                        "skerry mesh w.skerry --up z --fit 150 --max-error 0.02 -o out.stl");
}

static void every_format_is_written_as_its_command_writes_it(UNUSED_STATE)
{
    guint count = 0;
    exporter_recall(exporter);
    for (guint kind = 0; kind < EXPORT_KINDS; kind++) {
        g_object_set(exporter->form, "kind", kind, NULL);
        g_object_set(exporter->form, "preset", FOR_ANYTHING, NULL);
        for (guint format = 0; exporter->form->formats[format].extension; format++, count++) {
            g_object_set(exporter->form, "format", format, NULL);
            g_autofree char *name =
                                g_strconcat("out", export_form_get_extension(exporter->form), NULL),
                            *kept = g_strconcat(name, ".own", NULL);
            exporter_write(exporter, name);
            settle();
            assert_int_equal(rename(name, kept), 0);
            assert_writes_as(exporter->command, kept, name);
        }
    }
    assert_int_equal(count, 14);
}

static void a_format_that_the_library_gains_is_offered(UNUSED_STATE)
{
    g_autofree file_format *listed =
        list_formats(skerry_mesh_formats(), SKERRY_HOLDS_MESH,
                     (file_format[]){{".stl", "Print"}, {".obj", NULL}, {0}});
    require(strcmp(listed[0].name, "Print") == 0 && find_format(listed, "A.OBJ") < 0);
    assert_string_equal(listed[find_format(listed, "A.GLB")].name, "Binary glTF");
}

static void a_voxel_model_takes_its_own_method_and_pivot(UNUSED_STATE)
{
    load_file(write_sample_vox("m.vox"));
    files_save_to(files, "m.skerry");
    settle();
    exporter_recall(exporter);
    assert_string_equal(exporter->command,
                        "skerry mesh m.skerry --for blender --method blocks -o out.glb");
    g_object_set(exporter->form, "voxel-size", 0.5, "pivot", SKERRY_PIVOT_CORNER, NULL);
    assert_string_equal(exporter->command,
                        "skerry mesh m.skerry --for blender --pivot corner --method blocks "
                        "--voxel-size 0.5 -o out.glb");
    exporter_write(exporter, "own.glb");
    assert_writes_as(exporter->command, "own.glb", "out.glb");
}

static void the_world_remembers_its_export_but_repeats_only_a_chosen_one(UNUSED_STATE)
{
    exporter_recall(exporter);
    g_object_set(exporter->form, "preset", FOR_PRINTING, NULL);
    g_object_set(exporter->form, "simplify", TO_A_COUNT, "max-triangles", 400.0, NULL);
    g_autofree char *command = g_strdup(exporter->command);
    exporter_write(exporter, "own.3mf");
    settle();
    require(remove("own.3mf") == 0 && exporter_repeat(exporter));
    assert_writes_as(command, "own.3mf", "out.3mf");
    files_save(files);
    settle();
    g_object_set(exporter->form, "preset", FOR_UNITY, NULL);
    load_file("w.skerry");
    exporter_recall(exporter);
    assert_string_equal(exporter->command, command);
    require(!exporter_repeat(exporter));
}

static void closing_waits_for_an_export(UNUSED_STATE)
{
    const int *closes = count_signal(files, "may-close");
    exporter_recall(exporter);
    exporter_write(exporter, "own.glb");
    files_close(files);
    require(!*closes);
    settle();
    require(*closes == 1 && read_file("own.glb").size > 0);
    assert_contains(told(), "Exported own.glb: ");
}

static void a_level_is_written_as_its_command_writes_it(UNUSED_STATE)
{
    add_section(levels, (double[]){2, 20}, (double[]){38, 20});
    AWAIT(player->is_loaded);
    files_save(files);
    g_object_set(play_settings, "shape", 1, "tolerance", 2.5, NULL);
    require(!level_exporter_repeat(level_exporter));
    level_exporter_write(level_exporter, AS_PHASER, "out.json");
    g_autofree char *command = level_exporter_get_command(level_exporter, AS_PHASER);
    assert_string_equal(command, "skerry collide 'w.skerry' --layer 'Section' --shape polygons "
                                 "--tolerance 2.5 --chunk 64 --format physicseditor -o out.json");
    settle();
    assert_int_equal(rename("out.json", "own.json"), 0);
    g_autoptr(GString) unquoted = g_string_new(command);
    g_string_replace(unquoted, "'", "", 0);
    assert_writes_as(unquoted->str, "own.json", "out.json");
}

static void a_warning_names_the_editors_controls(UNUSED_STATE)
{
    g_object_set(settings, "log-exaggeration", 1.0, NULL);
    exporter_recall(exporter);
    use_small_texture();
    g_autofree char *details = word_details(await_preview()->plan);
    assert_contains(details, "a lower “Exaggeration”, or “Cell size”");
    assert_contains(details, "try “Relief”");
}

static void assert_size_is_foretold(void)
{
    g_autofree char *name = g_strconcat("out", export_form_get_extension(exporter->form), NULL);
    guint64 bytes = await_preview()->plan->bytes;
    exporter_write(exporter, name);
    settle();
    assert_int_equal(bytes, read_file(name).size);
}

static void the_preview_gives_the_size_of_the_file(UNUSED_STATE)
{
    exporter_recall(exporter);
    use_small_texture();
    g_object_set(exporter->form, "lods", 2.0, "has-collider", TRUE, NULL);
    assert_size_is_foretold();
    g_autofree char *size = g_format_size(read_file("out.glb").size);
    assert_contains(told(), size);
    g_object_set(exporter->form, "preset", FOR_PRINTING, NULL);
    assert_size_is_foretold();
    assert_near(exporter->preview->figures->size[0], 150, 1e-3);
    g_object_set(exporter->form, "kind", EXPORT_COAST, NULL);
    assert_size_is_foretold();
    g_object_set(exporter->form, "kind", EXPORT_HEIGHTMAP, NULL);
    g_object_set(exporter->form, "preset", FOR_UNITY, NULL);
    assert_size_is_foretold();
    require(exporter->preview->plan->import_settings);
    assert_string_equal(exporter->command, "skerry convert w.skerry --for unity -o out.raw");
}

static void each_choice_for_the_sea_is_written_and_remembered(UNUSED_STATE)
{
    static const struct {
        const char *flags, *left_out;
        size_t files;
    } CHOICES[] = {
        [SEA_SOLID] = {"print -o", "Left out: all colours.", 2},
        [SEA_FLAT_AND_SOLID] = {"--flat-sea 1 --water solid -o", "and the shape of the seabed.", 2},
        [SEA_FLAT] = {"--only rock --flat-sea 1 -o", "the seabed and the sea’s water.", 1},
        [SEA_LEFT_OUT] = {"--only rock -o", "all colours and the sea’s water.", 1}};
    for (guint sea = 0; sea < G_N_ELEMENTS(CHOICES); sea++) {
        exporter_recall(exporter);
        g_object_set(exporter->form, "preset", FOR_PRINTING, NULL);
        use_format(".stl");
        g_object_set(exporter->form, "sea", sea, NULL);
        assert_contains(exporter->command, CHOICES[sea].flags);
        const EdExportPreview *p = await_preview();
        g_autofree char *left_out = word_left_out(p->plan, &p->figures->made.settled, document);
        assert_contains(left_out, CHOICES[sea].left_out);
        assert_int_equal(p->plan->files, CHOICES[sea].files);
        exporter_write(exporter, "own.stl");
        assert_writes_as(exporter->command, "own.stl", "out.stl");
        g_object_set(exporter->form, "preset", FOR_UNITY, NULL);
        exporter_recall(exporter);
        assert_int_equal(exporter->form->sea, sea);
    }
}

static void every_setting_for_an_engine_is_remembered(UNUSED_STATE)
{
    static const char COMMAND[] =
        "skerry mesh w.skerry --for blender --open --pivot center --tiles 2,1 "
        "--no-simplify --lods 2 --collider 5000 --texture 512 -o out.glb";
    exporter_recall(exporter);
    use_small_texture();
    g_object_set(exporter->form, "open", TRUE, "pivot", SKERRY_PIVOT_CENTER, "columns", 2.0,
                 "simplify", NOT_AT_ALL, "lods", 2.0, "has-collider", TRUE, "base", 3.0, NULL);
    assert_string_equal(exporter->command, COMMAND);
    exporter_write(exporter, "own.glb");
    assert_writes_as(COMMAND, "own_x1_y0.glb", "out_x1_y0.glb");
    g_object_set(exporter->form, "preset", FOR_PRINTING, NULL);
    require(!export_form_rank(exporter->form, "lods") && !strstr(exporter->command, "lods"));
    exporter_recall(exporter);
    assert_string_equal(exporter->command, COMMAND);
}

static void an_export_that_would_fail_says_so_beforehand(UNUSED_STATE)
{
    exporter_recall(exporter);
    g_object_set(exporter->form, "columns", 50.0, NULL);
    assert_contains(await_preview()->failure, "“Tiles” asks for 50");
    require(!exporter->preview->picture);
}

static void keep_reason(char **kept, const char *path, const char *reason)
{
    (void)path;
    *kept = g_strdup(reason);
}

static void an_error_names_the_controls_and_leaves_a_files_name_alone(UNUSED_STATE)
{
    g_autofree char *reason = NULL;
    g_signal_connect_swapped(files, "needs-options", G_CALLBACK(keep_reason), &reason);
    files_open(files, write_text("`fit`\xff.raw", "odd"), NULL);
    settle();
    require(reason);
    require(g_str_has_prefix(reason, "`fit`") && g_utf8_validate(reason, -1, NULL));
    assert_contains(reason, "give “Columns”, “Rows” and “Type”");
}

RUN_TESTS(MODEL_TEST(presets_are_targets_and_details_win_over_them),
          MODEL_TEST(the_last_of_a_scale_and_a_side_gives_the_size),
          MODEL_TEST(an_export_that_was_stored_with_no_target_stays_as_it_was),
          MODEL_TEST(every_format_is_written_as_its_command_writes_it),
          MODEL_TEST(a_format_that_the_library_gains_is_offered),
          MODEL_TEST(a_voxel_model_takes_its_own_method_and_pivot),
          MODEL_TEST(the_world_remembers_its_export_but_repeats_only_a_chosen_one),
          MODEL_TEST(closing_waits_for_an_export),
          MODEL_TEST(a_level_is_written_as_its_command_writes_it),
          MODEL_TEST(the_preview_gives_the_size_of_the_file),
          MODEL_TEST(each_choice_for_the_sea_is_written_and_remembered),
          MODEL_TEST(every_setting_for_an_engine_is_remembered),
          MODEL_TEST(an_export_that_would_fail_says_so_beforehand),
          MODEL_TEST(a_warning_names_the_editors_controls),
          MODEL_TEST(an_error_names_the_controls_and_leaves_a_files_name_alone))
