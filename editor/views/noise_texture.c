#include "views/noise_texture.h"

#include <math.h>

enum { BITS = 6, SIDE = 1 << BITS, TEXELS = SIDE * SIDE * SIDE, BLURS = 2, SEED = 1 };

/* The standard deviation of the values, which is about that of the library's noise. */
static const float SPREAD = 0.3F;

static int beside(int index, int axis, int steps)
{
    int mask = (SIDE - 1) << BITS * axis;
    return (index & ~mask) | ((index + ((SIDE + steps) << BITS * axis)) & mask);
}

static void blur(const float *from, float *to, int axis)
{
    for (int i = 0; i < TEXELS; i++)
        to[i] = 6 * from[i] + 4 * (from[beside(i, axis, -1)] + from[beside(i, axis, 1)]) +
                from[beside(i, axis, -2)] + from[beside(i, axis, 2)];
}

static uint8_t byte_of(float value)
{
    return (uint8_t)(128 + 127.5F * CLAMP(value, -1, 1) - 0.25F);
}

/* Blurred white noise is the alpha, and its rise over two texels along each axis the colour. */
static void upload_noise(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autofree float *values = g_new(float, TEXELS), *spare = g_new(float, TEXELS);
    g_autofree uint8_t *texels = g_malloc_n(TEXELS, 4);
    for (int i = 0; i < TEXELS; i++)
        values[i] = (float)g_rand_int(random) / (float)G_MAXUINT32 - 0.5F;
    for (int pass = 0; pass < 3 * BLURS; pass += 2) {
        blur(values, spare, pass % 3);
        blur(spare, values, (pass + 1) % 3);
    }
    double squares = 0;
    for (int i = 0; i < TEXELS; i++)
        squares += (double)values[i] * values[i];
    float scale = SPREAD / (float)sqrt(squares / TEXELS);
    for (int i = 0; i < TEXELS; i++) {
        for (int axis = 0; axis < 3; axis++)
            texels[4 * i + axis] =
                byte_of(scale * (values[beside(i, axis, 1)] - values[beside(i, axis, -1)]));
        texels[4 * i + 3] = byte_of(scale * values[i]);
    }
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, SIDE, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void bind_noise_texture(GLuint *texture, GLenum unit)
{
    bool is_new = !*texture;
    if (is_new)
        glGenTextures(1, texture);
    glActiveTexture(unit);
    glBindTexture(GL_TEXTURE_3D, *texture);
    if (is_new)
        upload_noise();
}
