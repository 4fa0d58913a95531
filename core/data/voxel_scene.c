#include "data/voxel_scene.h"

void sk_voxel_scene_free(sk_voxel_scene *scene)
{
    if (!scene)
        return;
    free(scene->bytes);
    free(scene->parts.items);
    free(scene->nodes.items);
    free(scene);
}

bool sk_is_arranged(const sk_voxel_scene *scene)
{
    size_t shown = 0;
    for (size_t i = 0; i < scene->nodes.count; i++) {
        if (scene->nodes.items[i].name.length)
            return true;
        shown += scene->nodes.items[i].part != SK_ABSENT;
    }
    return shown > scene->parts.count;
}

unsigned sk_voxel_scene_extras(const sk_voxel_scene *scene)
{
    unsigned extras = scene->lacks_hidden ? SKERRY_VOX_HIDDEN : 0;
    size_t shown = 0;
    bool is_turned = false;
    for (size_t i = 0; i < scene->nodes.count; i++) {
        const sk_voxel_node *node = &scene->nodes.items[i];
        extras |= node->name.length ? SKERRY_VOX_NAMES : 0;
        shown += node->part != SK_ABSENT;
        for (int axis = 0; axis < 3; axis++)
            is_turned |= node->move.source[axis] != axis || node->move.sign[axis] < 0;
    }
    return extras | (shown > 1 || is_turned ? SKERRY_VOX_OBJECTS : 0);
}

sk_voxel_move sk_combine_moves(const sk_voxel_move *outer, const sk_voxel_move *inner)
{
    sk_voxel_move both;
    for (int axis = 0; axis < 3; axis++) {
        int source = outer->source[axis];
        both.source[axis] = inner->source[source];
        both.sign[axis] = outer->sign[axis] * inner->sign[source];
        both.shift[axis] = outer->sign[axis] * inner->shift[source] + outer->shift[axis];
    }
    return both;
}

skerry_status sk_add_voxel_part(sk_voxels *voxels, const sk_voxel_part *part,
                                const sk_voxel_move *move, const char *name, skerry_error *error)
{
    const uint8_t *voxel = (const uint8_t *)part->voxels.start;
    for (size_t i = 0; i < part->voxels.length / 4; i++, voxel += 4) {
        int64_t at[3];
        /* A cube that is mirrored starts at what was its far side. */
        for (int axis = 0; axis < 3; axis++) {
            int source = move->source[axis];
            at[axis] = move->sign[axis] * (voxel[source] - part->size[source] / 2) +
                       move->shift[axis] - (move->sign[axis] < 0);
        }
        SK_TRY(sk_voxels_add(voxels, at, voxel[3], name, error));
    }
    return SKERRY_OK;
}
