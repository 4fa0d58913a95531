#include "physics/play.h"

#include "physics/figures.h"
#include "physics/levels.h"
#include "physics/overlays.h"
#include "views/canvas.h"
#include "widgets.h"

/* A machine that falls further behind than this slows the play down instead. */
enum {
    TICK_MS = 4,
    MOST_STEPS_A_TICK = 8,
    LONGEST_TICK_MICROSECONDS = 50000,
    STEPS_PER_FIGURES = 12,
    SMALLEST_CHUNK = 16
};

struct play {
    bool is_paused;
    bool has_new_settings; /* They changed while the level was being loaded. */
    bool holds[2];         /* The left and the right arrow. */
    guint clock;
    gint64 last_tick;
    double owed;       /* Steps. */
    int steps_to_draw; /* Once all is still, flashes take a while to fade. */
};

skerry_scene_options play_options(const editor *e)
{
    static const skerry_shape_kind SHAPES[] = {SKERRY_CHAINS, SKERRY_POLYGONS, SKERRY_TRIANGLES};
    skerry_scene_options options = skerry_scene_defaults();
    options.shape = SHAPES[choice_of(e, "play_shape")];
    options.tolerance = value_of(e, "play_tolerance");
    options.chunk_size = (size_t)SMALLEST_CHUNK << choice_of(e, "play_chunk");
    options.max_vertices = (size_t)value_of(e, "play_budget");
    options.gravity = value_of(e, "play_gravity");
    options.detach = is_on(e, "play_detach");
    options.settle = is_on(e, "play_settle");
    options.fragment_shape = (skerry_fragment_shape)choice_of(e, "play_fragments");
    return options;
}

static playthrough *shown_run(const editor *e)
{
    return shows_physics(e) ? e->levels->run : NULL;
}

static void show_change(editor *e)
{
    e->play->steps_to_draw = FLASH_STEPS;
    if (e->play->is_paused)
        show_figures(e);
    canvas_redraw(e);
}

void play_event(editor *e, skerry_event event)
{
    skerry_error error;
    if (!e->levels->run)
        return;
    if (playthrough_apply(e->levels->run, event, &error) != SKERRY_OK)
        show_toast(e, "%s", error.message);
    show_change(e);
}

static void take_step(editor *e)
{
    struct play *p = e->play;
    playthrough *run = e->levels->run;
    skerry_error error;
    p->steps_to_draw =
        playthrough_is_astir(run) ? FLASH_STEPS : p->steps_to_draw - (p->steps_to_draw > 0);
    if (skerry_scene_step(run->scene, &error) != SKERRY_OK) {
        p->is_paused = true;
        show_toast(e, "%s", error.message);
    }
    figures_note_step(e);
    if (p->is_paused || skerry_scene_get_info(run->scene).steps % STEPS_PER_FIGURES == 0)
        show_figures(e);
    if (p->steps_to_draw)
        canvas_redraw(e);
}

static void show_state(editor *e);

static gboolean tick(void *user)
{
    editor *e = user;
    struct play *p = e->play;
    gint64 now = g_get_monotonic_time();
    p->owed = MIN(p->owed + (double)(now - p->last_tick) * SKERRY_STEPS_PER_SECOND / G_USEC_PER_SEC,
                  MOST_STEPS_A_TICK);
    p->last_tick = now;
    while (p->owed >= 1 && shown_run(e) && !p->is_paused &&
           g_get_monotonic_time() - now < LONGEST_TICK_MICROSECONDS) {
        take_step(e);
        p->owed--;
    }
    if (p->is_paused)
        show_state(e);
    return G_SOURCE_CONTINUE;
}

/* The clock ranks below drawing, which slow steps would otherwise starve. */
static void show_state(editor *e)
{
    struct play *p = e->play;
    if (!shown_run(e) || p->is_paused) {
        g_clear_handle_id(&p->clock, g_source_remove);
    } else if (!p->clock) {
        p->last_tick = g_get_monotonic_time();
        p->clock = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, TICK_MS, tick, e, NULL);
    }
    gtk_button_set_icon_name(widget(e, "play_pause"), p->is_paused
                                                          ? "media-playback-start-symbolic"
                                                          : "media-playback-pause-symbolic");
    show_if(e, "mode_bar", shows_physics(e));
    show_if(e, "transport", !levels_are_edited(e));
    show_if(e, "play_groups", !levels_are_edited(e));
    set_label(e, "mode_hint", "%s",
              levels_are_edited(e) ? "Strokes change the level"
                                   : "The level itself stays as it is");
    if (shown_run(e))
        show_figures(e);
}

void play_or_pause(editor *e)
{
    e->play->is_paused ^= shown_run(e) != NULL;
    show_state(e);
}

void play_one_step(editor *e)
{
    if (!shown_run(e))
        return;
    e->play->is_paused = true;
    take_step(e);
    show_state(e);
}

void play_again(editor *e)
{
    if (shown_run(e))
        levels_reset(e);
}

void play_keep_result(editor *e)
{
    skerry_grid *level = shown_run(e) ? levels_copy_shown(e) : NULL;
    if (!level)
        return;
    size_t loose = skerry_scene_get_info(e->levels->run->scene).pixels.fragments;
    if (loose)
        show_toast(e, "Kept the terrain, but not the %'zu pixels that were still loose", loose);
    levels_replace_shown(e, level);
}

static void take_settings(editor *e)
{
    skerry_event event = skerry_event_defaults(SKERRY_EVENT_SETTINGS);
    event.options = play_options(e);
    e->play->has_new_settings = !e->levels->run && e->levels->loading.running;
    if (e->levels->has_failed)
        levels_reset(e);
    else
        play_event(e, event);
}

/* Elsewhere than at the canvas, the arrows belong to whatever has the focus. */
static gboolean steer(editor *e, guint key, bool is_down)
{
    bool *holds = e->play->holds, is_left = key == GDK_KEY_Left;
    const playthrough *run = is_down ? shown_run(e) : e->levels->run;
    bool is_at_canvas =
        gtk_widget_is_focus(GTK_WIDGET(e->canvas->area)) || e->canvas->pointer.is_over;
    if ((!is_left && key != GDK_KEY_Right && key != GDK_KEY_Up) || (is_down && !is_at_canvas))
        return GDK_EVENT_PROPAGATE;
    bool is_news = key == GDK_KEY_Up ? is_down : holds[!is_left] != is_down;
    if (key != GDK_KEY_Up)
        holds[!is_left] = is_down;
    if (!run || !run->character)
        return GDK_EVENT_PROPAGATE;
    if (is_news)
        play_event(e, (skerry_event){SKERRY_EVENT_WALK, .name = run->character,
                                     .direction = holds[1] - holds[0], .jump = key == GDK_KEY_Up});
    return GDK_EVENT_STOP;
}

static gboolean press_key(editor *e, guint key)
{
    return steer(e, key, true);
}

static void release_key(editor *e, guint key)
{
    steer(e, key, false);
}

static void release_arrows(editor *e)
{
    release_key(e, GDK_KEY_Left);
    release_key(e, GDK_KEY_Right);
}

static void follow(editor *e, const skerry_region *region)
{
    e->play->is_paused &= region != NULL;
    if (e->play->has_new_settings && e->levels->run)
        take_settings(e);
    show_state(e);
}

static void create(editor *e)
{
    static const char *const SETTINGS[][2] = {
        {"play_shape", "notify::selected"},     {"play_chunk", "notify::selected"},
        {"play_fragments", "notify::selected"}, {"play_tolerance", "value-changed"},
        {"play_budget", "value-changed"},       {"play_gravity", "value-changed"},
        {"play_detach", "notify::active"},      {"play_settle", "notify::active"}};
    e->play = g_new0(struct play, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(SETTINGS); i++)
        on(e, SETTINGS[i][0], SETTINGS[i][1], take_settings);
    on(e, "keys", "key-pressed", press_key);
    on(e, "keys", "key-released", release_key);
    on(e, "window", "notify::is-active", release_arrows);
}

static void free_play(editor *e)
{
    g_clear_handle_id(&e->play->clock, g_source_remove);
    g_clear_pointer(&e->play, g_free);
}

const editor_part play_part = {create, follow, free_play};
