/* Cropping and resampling a world of heights. Each is a task, and then one step of the history. */
#ifndef EDITOR_DOCUMENT_RESHAPING_H
#define EDITOR_DOCUMENT_RESHAPING_H

#include "document/document.h"

/* The box is of the map as it is now. Nothing is done if that has another size by the crop's turn.
 */
void crop_world(EdDocument *d, skerry_box box);

/* To so many samples along the longer side. */
void resample_world(EdDocument *d, size_t samples);

/* The columns and rows that resample_world would give. */
void resampled_size(const EdDocument *d, size_t samples, size_t size[2]);

#endif
