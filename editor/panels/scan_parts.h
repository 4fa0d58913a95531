/* The parts of the volume panel and of the slice beside the surface. Each takes the model "scan".
 */
#ifndef EDITOR_PANELS_SCAN_PARTS_H
#define EDITOR_PANELS_SCAN_PARTS_H

#include "document/scan.h"
#include "document/slicing.h"
#include "widgets/widgets.h"

G_DECLARE_FINAL_TYPE(EdHistogram, ed_histogram, ED, HISTOGRAM, GtkDrawingArea)
G_DECLARE_FINAL_TYPE(EdIsovaluePanel, ed_isovalue_panel, ED, ISOVALUE_PANEL, AdwPreferencesGroup)
G_DECLARE_FINAL_TYPE(EdLabelPanel, ed_label_panel, ED, LABEL_PANEL, AdwPreferencesGroup)
G_DECLARE_FINAL_TYPE(EdSliceArea, ed_slice_area, ED, SLICE_AREA, GtkDrawingArea)

struct _EdSliceArea {
    GtkDrawingArea parent;
    /* Properties. */
    EdScan *scan;
    char *readout; /* What is under the pointer. */

    slicing slicing; /* Of no samples until a slice is shown. */
    size_t slice;
    double black, white, when_pressed[2], dragged[2];
    double zoom, shift[2]; /* 1 and 0 when it is fitted. The second is in pixels. */
    double pointer[2];     /* NaN when it is elsewhere. */
};

void slice_area_show(EdSliceArea *self, const slicing *way, size_t slice);

/* About the pointer. */
void slice_area_zoom(EdSliceArea *self, double factor);

/* Draws the slice's samples and the outlines of the surfaces, at so many pixels to a sample. */
void draw_slice(cairo_t *cr, const EdSliceArea *area, const double scale[2]);

#endif
