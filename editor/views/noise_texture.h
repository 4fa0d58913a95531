/* The smooth noise in three dimensions that grain.glsl reads. It repeats along every axis. */
#ifndef EDITOR_VIEWS_NOISE_TEXTURE_H
#define EDITOR_VIEWS_NOISE_TEXTURE_H

#include "views/gl.h"

/* Makes it first, if it is 0. */
void bind_noise_texture(GLuint *texture, GLenum unit);

#endif
