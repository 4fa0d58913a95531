/* Words for a point of a world of heights: where it is, how high, and what covers it. */
#ifndef EDITOR_DOCUMENT_READOUT_H
#define EDITOR_DOCUMENT_READOUT_H

#include "document/scenery.h"

#define ED_TYPE_READOUT ed_readout_get_type()
G_DECLARE_FINAL_TYPE(EdReadout, ed_readout, ED, READOUT, GObject)

/* The point is in the frame. Free the text with g_free. */
char *readout_describe(const EdReadout *self, const double point[3]);

/* With enough decimals to tell one `unit` from the next. Free it with g_free. */
char *number_text(double value, double unit);

#endif
