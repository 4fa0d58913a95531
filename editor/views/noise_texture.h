/* The noise in three dimensions that grain.glsl reads. It repeats along every axis. */
#ifndef EDITOR_VIEWS_NOISE_TEXTURE_H
#define EDITOR_VIEWS_NOISE_TEXTURE_H

#include "views/gl.h"

/* The smooth one and the cellular one. Makes them first, if they are 0. */
void bind_noise_textures(GLuint textures[2]);

#endif
