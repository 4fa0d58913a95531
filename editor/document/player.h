/* Plays the shown level while the Physics view is in sight: it loads a copy, and keeps the clock.
 *
 * Signals:
 *   moved          The picture has changed.
 *   counted        The figures are due to be shown again.
 *   needs-answer   A play with work in it has been left. Call player_answer. */
#ifndef EDITOR_DOCUMENT_PLAYER_H
#define EDITOR_DOCUMENT_PLAYER_H

#include "document/levels.h"
#include "document/playthrough.h"
#include "document/setup.h"
#include "document/updater.h"

/* A rebuilt chunk flashes for so many steps. */
enum { FLASH_STEPS = 30 };

#define ED_TYPE_PLAYER ed_player_get_type()
G_DECLARE_FINAL_TYPE(EdPlayer, ed_player, ED, PLAYER, GObject)

struct _EdPlayer {
    GObject parent;
    /* Properties. */
    EdDocument *document;
    EdViewOptions *view_options;
    EdLevels *levels;
    EdSetup *setup;
    bool is_loaded, is_paused;

    playthrough *run;  /* NULL while the level is edited, or being loaded. */
    playthrough *left; /* The one that "needs-answer" asks about. */
    updater loading;
    bool has_failed;
    bool has_new_settings; /* They changed while the level was being loaded. */
    bool holds[2];         /* The left and the right arrow. */
    guint clock;
    gint64 last_tick;
    double owed;       /* Steps. */
    int steps_to_draw; /* Once all is still, flashes take a while to fade. Then the clock stops. */
};

/* Of the shown level, in pixels. It leaves `size` alone while there is none. */
void player_get_size(const EdPlayer *self, double size[2]);

/* A copy of the level as it is seen, with its setup, or NULL after a notice. */
skerry_grid *player_copy_terrain(const EdPlayer *self);

/* Between editing and playing. */
void player_switch_mode(EdPlayer *self);

/* Whether the Physics view shows a play in which something has been done. */
bool player_has_record(const EdPlayer *self);

/* Whether the play, in sight or not, has been carved or added to. */
static inline bool player_has_work(const EdPlayer *self)
{
    return self->run && self->run->has_work;
}

/* The level that the Physics view shows, or NULL in another view. */
static inline const char *player_get_level_in_sight(const EdPlayer *self)
{
    return self->view_options->view == VIEW_PHYSICS ? self->levels->name : NULL;
}

/* These two end any play, in sight or not. The first makes its result the level. */
void player_keep(EdPlayer *self);
void player_discard(EdPlayer *self);

/* Takes the run, shows its level, and goes on with it. */
void player_resume(EdPlayer *self, playthrough *run);

/* Accepting keeps the result, and putting off goes back to that play. */
void player_answer(EdPlayer *self, answer given);

/* These do nothing unless a level is being played. */
void player_apply(EdPlayer *self, skerry_event event);
void player_toggle_pause(EdPlayer *self);
void player_step_once(EdPlayer *self);
void player_reset(EdPlayer *self);
void player_keep_result(EdPlayer *self);

/* An arrow key has gone down or up. Returns whether there is a character to steer. */
typedef enum arrow { ARROW_LEFT, ARROW_RIGHT, ARROW_UP } arrow;
bool player_steer(EdPlayer *self, arrow key, bool is_down);

#endif
