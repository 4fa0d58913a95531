#include "physics/figures.h"

#include "physics/levels.h"
#include "widgets.h"

#include <math.h>

struct figures {
    double rebuild_ms[2], step_ms[2]; /* The longest in an even second, and in an odd one. */
    size_t settled;
};

void figures_note_step(editor *e)
{
    struct figures *f = e->figures;
    skerry_scene_info info = skerry_scene_get_info(e->levels->run->scene);
    size_t second = info.steps / SKERRY_STEPS_PER_SECOND % 2;
    bool begins = info.steps % SKERRY_STEPS_PER_SECOND == 0;
    f->rebuild_ms[second] = fmax(begins ? 0 : f->rebuild_ms[second], info.rebuild_ms);
    f->step_ms[second] = fmax(begins ? 0 : f->step_ms[second], info.step_ms);
    if (info.settled > f->settled)
        g_debug("%zu settled", info.settled);
    f->settled = info.settled;
}

static void count_vertices(void *user, const skerry_fixture *fixture)
{
    *(size_t *)user +=
        fixture->point_count == 2 ? 1 : fixture->point_count; /* Edges share theirs. */
}

void show_figures(editor *e)
{
    const struct figures *f = e->figures;
    const skerry_scene *scene = e->levels->run->scene;
    skerry_scene_info info = skerry_scene_get_info(scene);
    skerry_physics_counts counts = skerry_physics_count(skerry_scene_get_physics(scene));
    const skerry_ledger *p = &info.pixels;
    size_t vertices = 0;
    skerry_physics_visit(skerry_scene_get_physics(scene),
                         &(skerry_physics_visitor){count_vertices, NULL, &vertices});
    set_label(e, "scene_figures", "%'zu\n%'zu\n%'zu\n%.2f ms\n%.2f ms\n%'zu, %'zu", counts.bodies,
              counts.fixtures, vertices, fmax(f->rebuild_ms[0], f->rebuild_ms[1]),
              fmax(f->step_ms[0], f->step_ms[1]), info.live, info.settled);
    set_label(e, "ledger_figures", "%'zu\n%'zu\n%'zu\n%'zu\n%'zu\n%'zu", p->initial, p->deposited,
              p->carved, p->terrain, p->fragments, p->lost);
    set_label(e, "play_time", "%.1f s", (double)info.steps / SKERRY_STEPS_PER_SECOND);
}

static void create(editor *e)
{
    e->figures = g_new0(struct figures, 1);
}

static void free_figures(editor *e)
{
    g_clear_pointer(&e->figures, g_free);
}

const editor_part figures_part = {create, NULL, free_figures};
