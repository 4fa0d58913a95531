/* What a printer needs, and what would surprise someone who prints. */
#ifndef SK_MESHER_PRINTING_H
#define SK_MESHER_PRINTING_H

#include "mesher/pipeline.h"

/* In millimetres, the longest side of a print that has no size of its own. */
enum { SK_PRINT_SIDE = 150 };

/* Makes the water a solid where the options leave it open, and the format or the target calls for
 * that. Refuses open surfaces for a 3MF, since PrusaSlicer loads no file that has one. */
skerry_status sk_settle_water(sk_pipeline *pipeline, skerry_error *error);

/* After an export, warns of an odd size, and of water and colours that will not be printed. */
void sk_warn_of_export(sk_pipeline *pipeline);

#endif
