/* Playing a level: the clock, the settings and the arrow keys. */
#ifndef EDITOR_PHYSICS_PLAY_H
#define EDITOR_PHYSICS_PLAY_H

#include "editor.h"

#include <skerry/scene.h>

/* As the inspector has them. */
skerry_scene_options play_options(const editor *e);

/* These do nothing unless a level is being played. */
void play_event(editor *e, skerry_event event);
void play_or_pause(editor *e);
void play_one_step(editor *e);
void play_again(editor *e);
void play_keep_result(editor *e);

#endif
