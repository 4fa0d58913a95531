/* The part of the player that turns a play into a level. */
#include "document/player.h"

skerry_grid *player_copy_terrain(const EdPlayer *self)
{
    skerry_grid *level = NULL;
    skerry_error error = {.message = "There is no level yet"};
    if (self->run)
        playthrough_copy_result(self->run, &level, &error);
    else if (self->levels->name)
        skerry_world_copy_level(self->document->world, self->levels->name, &level, &error);
    if (!level)
        document_tell_error(self->document, &error);
    return level;
}

static void store_result(EdPlayer *self, playthrough *run)
{
    skerry_grid *level;
    skerry_error error;
    if (playthrough_copy_result(run, &level, &error) != SKERRY_OK) {
        document_tell_error(self->document, &error);
        return;
    }
    size_t fallen = skerry_scene_get_info(run->scene).pixels.fragments;
    if (fallen)
        document_tell(self->document,
                      "Kept the terrain, but not the %'zu pixels of pieces that had not settled",
                      fallen);
    run->has_work = false;
    if (run->name || !self->levels->name)
        levels_store(self->levels, run->name ? run->name : SECTION_NAME, level);
    else
        levels_add(self->levels, SECTION_NAME, level);
}

void player_keep(EdPlayer *self)
{
    document_end_stroke(self->document);
    if (self->run)
        store_result(self, self->run);
}

void player_answer(EdPlayer *self, answer given)
{
    playthrough *run = g_steal_pointer(&self->left);
    if (!run)
        return;
    bool can_go_back = run->name ? levels_has(self->levels, run->name) : !self->levels->name;
    if (given == ANSWER_PUT_OFF && can_go_back) {
        player_resume(self, run);
        return;
    }
    if (given != ANSWER_DISCARD)
        store_result(self, run);
    playthrough_free(run);
}
