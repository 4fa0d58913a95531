/* The tool in hand, its settings, and the stroke that it is making.
 *
 * Signal: changed   The tool in hand, the tools that suit, or the materials are others. */
#ifndef EDITOR_TOOLS_TOOLBOX_H
#define EDITOR_TOOLS_TOOLBOX_H

#include "tools/tool.h"

typedef struct material_list {
    GPtrArray *names;
    guint chosen;
} material_list;

#define ED_TYPE_TOOLBOX ed_toolbox_get_type()
G_DECLARE_FINAL_TYPE(EdToolbox, ed_toolbox, ED, TOOLBOX, GObject)

struct _EdToolbox {
    GObject parent;
    /* Properties. */
    EdDocument *document;
    EdPlayer *player;
    double disc_size, ball_size; /* Radii, in cells. */
    double pixel_size;           /* A radius, in a level's pixels. */
    double voxel_size;           /* A width, in voxels. */
    double strength;             /* In percent. */

    guint in_hand[TOOL_PLACES]; /* Places in TOOLS. */
    material_list world_materials, level_materials;
    double sized_for; /* The width of the level that `pixel_size` was last made to suit. */
    EdVoxelPen *pen;
    stroke stroke;
    guint dwell_timer;
};

const tool *toolbox_get_tool(const EdToolbox *self);

/* Whether the tool at that place in TOOLS suits the view and the world. */
bool toolbox_offers(const EdToolbox *self, guint index);

/* It ends any stroke. A tool that is not offered is not taken. */
void toolbox_take(EdToolbox *self, guint index);

/* As a stroke has it. 0 for a tool that has no brush. */
double toolbox_get_radius(const EdToolbox *self);

/* Those of the view. In the world's, the first is plain ground. */
material_list *toolbox_get_materials(EdToolbox *self);

/* The pointer has come to a point of the stroke that document_begin_stroke began. With no point, it
 * is beside the world. */
void toolbox_move(EdToolbox *self, const double point[3], bool inverts, bool smooths);

#endif
