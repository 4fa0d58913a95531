/* What explains a level in play: the overlays to choose from, and the live figures. */
#include "document/player.h"
#include "panels/panels.h"

#include <math.h>

struct _EdFiguresPanel {
    GtkBox parent;
    EdPlayer *player;
    GtkLabel *scene_figures, *ledger_figures;
};

G_DEFINE_FINAL_TYPE(EdFiguresPanel, ed_figures_panel, GTK_TYPE_BOX)

/* The edges of a chain share their vertices. */
static void count_vertices(void *user, const skerry_fixture *fixture)
{
    *(size_t *)user += fixture->point_count == 2 ? 1 : fixture->point_count;
}

static void show_figures(EdFiguresPanel *self)
{
    const playthrough *run = self->player->run;
    skerry_scene_info info = skerry_scene_get_info(run->scene);
    skerry_physics_counts counts = skerry_physics_count(skerry_scene_get_physics(run->scene));
    const skerry_ledger *p = &info.pixels;
    const skerry_matter *matter = skerry_scene_get_matter(run->scene);
    size_t vertices = 0;
    skerry_physics_visit(skerry_scene_get_physics(run->scene),
                         &(skerry_physics_visitor){count_vertices, NULL, &vertices});
    set_label(self->scene_figures, "%'zu\n%'zu\n%'zu\n%.2f ms\n%.2f ms\n%'zu, %'zu\n%'zu\n%'zu",
              counts.bodies, counts.fixtures, vertices,
              fmax(run->rebuild_ms[0], run->rebuild_ms[1]), fmax(run->step_ms[0], run->step_ms[1]),
              info.live, info.settled, playthrough_count_loose(run),
              matter ? skerry_matter_get_info(matter).moving : 0);
    set_label(self->ledger_figures, "%'zu\n%'zu\n%'zu\n%'zu\n%'zu\n%'zu", p->initial, p->deposited,
              p->carved, p->terrain, p->fragments, p->lost);
}

static void constructed(GObject *object)
{
    EdFiguresPanel *self = ED_FIGURES_PANEL(object);
    G_OBJECT_CLASS(ed_figures_panel_parent_class)->constructed(object);
    offer_flags(self, "show", self->player->view_options);
    g_object_bind_property(self->player->levels, "is-edited", self, "visible",
                           G_BINDING_INVERT_BOOLEAN);
    LISTEN(self->player, "counted", show_figures, self);
}

static void ed_figures_panel_class_init(EdFiguresPanelClass *class)
{
    G_OBJECT_CLASS(class)->constructed = constructed;
    ADD_MODEL(class, EdFiguresPanel, player, ED_TYPE_PLAYER);
    USE_TEMPLATE(class, "figures_panel");
    ADD_CHILD(class, EdFiguresPanel, scene_figures);
    ADD_CHILD(class, EdFiguresPanel, ledger_figures);
}

static void ed_figures_panel_init(EdFiguresPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
