/* Scenes of random events, in levels of awkward sizes. */
#include "scenes.h"

enum { CASES = 40, BUSY_STEPS = 120, MOST_STEPS = 6000 };
enum { WIDE = 1001 }; /* Enough for the threads to share a step. */

static const char *const LOOSE[] = {"water", "oil", "lava", "loose_sand"};

#define ONE_OF(list) (list)[random_below(SK_COUNT(list))]

static skerry_scene_options random_settings(void)
{
    static const size_t CHUNKS[] = {0, 7, 16, 64};
    skerry_scene_options options = skerry_scene_defaults();
    options.chunk_size = ONE_OF(CHUNKS);
    options.shape = random_below(2) ? SKERRY_CHAINS : SKERRY_POLYGONS;
    options.gravity = random_between(3, 30);
    options.max_rebuilds = random_below(3);
    options.detach = random_below(4);
    options.settle_any_angle = random_below(2);
    return options;
}

static void apply_random_event(skerry_scene *scene, int width, int height, int number)
{
    static const skerry_event_type TYPES[] = {
        SKERRY_EVENT_POUR,  SKERRY_EVENT_POUR,      SKERRY_EVENT_FILL,    SKERRY_EVENT_FILL,
        SKERRY_EVENT_CARVE, SKERRY_EVENT_DEPOSIT,   SKERRY_EVENT_EXPLODE, SKERRY_EVENT_BALL,
        SKERRY_EVENT_BOX,   SKERRY_EVENT_CHARACTER, SKERRY_EVENT_SETTINGS};
    char name[16];
    snprintf(name, sizeof name, "%d", number);
    skerry_event e = skerry_event_defaults(ONE_OF(TYPES));
    e.name = name;
    e.x = random_between(-5, width + 5);
    e.y = random_between(-10, height + 5);
    e.radius = random_between(1, 14);
    e.width = random_between(1, 60);
    e.height = random_between(1, 40);
    e.vx = random_between(-200, 200);
    e.vy = random_between(-200, 200);
    e.speed = random_between(0, 500);
    e.density = random_between(0.1, 3);
    e.steps = 1 + random_below(40);
    e.meets_bodies = random_below(2);
    e.material = e.type == SKERRY_EVENT_DEPOSIT && random_below(4) ? NULL : ONE_OF(LOOSE);
    e.options = random_settings();
    assert_ok(skerry_scene_apply(scene, &e, NULL, &error));
}

static bool is_at_rest(const skerry_scene *scene)
{
    const skerry_matter *matter = skerry_scene_get_matter(scene);
    return !skerry_scene_get_info(scene).springs &&
           (!matter || skerry_matter_get_info(matter).is_at_rest);
}

static skerry_scene *random_scene(int width, int height, int threads)
{
    static const skerry_reaction REACTIONS[] = {{{"oil", "rock"}, {"air", "loose_sand"}},
                                                {{"lava", "loose_sand"}, {"oil", "rock"}},
                                                {{"water", "lava"}, {"air", "rock"}}};
    skerry_pixels *pixels = height > 1 && width < WIDE && random_below(2)
                                ? random_level(width, height, 64)
                                : blank_level(width, height, 64);
    fill_box(pixels, 0, height - height / 8, width, height / 8, SKERRY_ROCK);
    skerry_script script = {.options = random_settings()};
    script.reaction_count = random_below(2) * (1 + random_below(SK_COUNT(REACTIONS)));
    script.reactions = script.reaction_count ? REACTIONS : NULL;
    skerry_scene *scene;
    assert_ok(skerry_scene_start(painted_level(pixels), &script, &(skerry_job){.threads = threads},
                                 &scene, &error));
    return scene;
}

static void stir_up(skerry_scene *scene, int width, int height)
{
    for (int step = 0, events = 0; step < BUSY_STEPS; step++) {
        while (!random_below(5))
            apply_random_event(scene, width, height, events++);
        step_scene(scene, 1);
        assert_ledgers_hold(scene);
    }
}

static void play_case(uint64_t seed)
{
    static const int WIDTHS[] = {1, 2, 31, 33, 64, 100, 129}, HEIGHTS[] = {1, 3, 32, 47, 70};
    start_case(seed);
    int width = ONE_OF(WIDTHS), height = ONE_OF(HEIGHTS);
    skerry_scene *scene = random_scene(width, height, 1);
    stir_up(scene, width, height);
    for (int step = 0; !is_at_rest(scene); step++) {
        if (step == MOST_STEPS)
            fail_at(__FILE__, __LINE__, "case %d never comes to rest", (int)seed);
        step_scene(scene, 1);
    }
    assert_ledgers_hold(scene);
    skerry_scene_free(scene);
}

static void any_scene_keeps_its_ledgers_and_comes_to_rest(UNUSED_STATE)
{
    for (uint64_t seed = 1; seed <= CASES; seed++)
        play_case(seed);
}

static uint64_t hash_of_wide_scene(int threads)
{
    start_case(1);
    skerry_scene *scene = random_scene(WIDE, 130, threads);
    skerry_event rain = {SKERRY_EVENT_POUR, .material = "water", .y = 9,
                         .dx = WIDE,        .radius = 0.6,       .steps = 99};
    assert_ok(skerry_scene_apply(scene, &rain, NULL, &error));
    stir_up(scene, WIDE, 130);
    uint64_t hash = skerry_scene_hash(scene);
    skerry_scene_free(scene);
    return hash;
}

static void a_wide_scene_is_the_same_on_any_threads(UNUSED_STATE)
{
    require(hash_of_wide_scene(1) == hash_of_wide_scene(3));
}

RUN_TESTS(TEST(any_scene_keeps_its_ledgers_and_comes_to_rest),
          TEST(a_wide_scene_is_the_same_on_any_threads))
