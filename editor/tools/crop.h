/* The rectangle that the Crop tool drags about on the Map.
 *
 * Signal: changed */
#ifndef EDITOR_TOOLS_CROP_H
#define EDITOR_TOOLS_CROP_H

#include "document/document.h"

#define ED_TYPE_CROP ed_crop_get_type()
G_DECLARE_FINAL_TYPE(EdCrop, ed_crop, ED, CROP, GObject)

/* What a press takes along one axis. With both edges of both, the rectangle moves. */
typedef enum crop_grip { NO_EDGE, FIRST_EDGE, LAST_EDGE, BOTH_EDGES } crop_grip;

struct _EdCrop {
    GObject parent;
    EdDocument *document; /* A property. */
    skerry_box box;       /* Columns, and rows from the north. */
    double reach;         /* In the frame: how near an edge a press takes it. The Map sets it. */

    /* Of the drag under way. */
    skerry_box before;
    crop_grip grips[2];
};

extern const struct tool_interface cropper;

/* It is kept on the map, and at least two samples a side. */
void crop_set_box(EdCrop *self, skerry_box box);

/* To the whole map. */
void crop_reset(EdCrop *self);
bool crop_is_whole(const EdCrop *self);

/* What a press at that point of the frame takes. With no edge of either axis it draws anew. */
void crop_find_grips(const EdCrop *self, const double point[2], crop_grip grips[2]);

#endif
