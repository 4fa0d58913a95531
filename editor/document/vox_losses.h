/* What saving a voxel model as .vox would lose. */
#ifndef EDITOR_DOCUMENT_VOX_LOSSES_H
#define EDITOR_DOCUMENT_VOX_LOSSES_H

#include <skerry/skerry.h>

/* A line for each loss, to free with g_free; or NULL for none. `origin`, which may be NULL, is the
 * world's own file. That is read again, since the world never held what else it has. */
char *list_vox_losses(const skerry_world *world, const char *origin, const skerry_job *job);

#endif
