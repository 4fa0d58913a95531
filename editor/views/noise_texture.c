#include "views/noise_texture.h"

#include <math.h>

enum { BITS = 6, SIDE = 1 << BITS, TEXELS = SIDE * SIDE * SIDE, BLURS = 2, SEED = 1 };
enum { CELLS_ACROSS = 10, CELL_REACH = 7 };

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
static void fill_smooth(uint8_t *texels)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autofree float *values = g_new(float, TEXELS), *spare = g_new(float, TEXELS);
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
}

/* Takes the texels round a point that are nearer to it than to any before. */
static void claim_texels(uint8_t *texels, float *squares, const float point[3])
{
    const int side = 2 * CELL_REACH + 1;
    for (int i = 0; i < side * side * side; i++) {
        int steps[] = {i % side, i / side % side, i / side / side}, index = 0;
        float off[3], square = 0;
        for (int axis = 0; axis < 3; axis++) {
            int at = (int)point[axis] + steps[axis] - CELL_REACH;
            off[axis] = ((float)at - point[axis]) * CELLS_ACROSS / SIDE;
            square += off[axis] * off[axis];
            index = beside(index, axis, at);
        }
        if (squares[index] > 0 && squares[index] <= square)
            continue;
        squares[index] = square;
        for (int axis = 0; axis < 3; axis++)
            texels[4 * index + axis] = byte_of(off[axis]);
        texels[4 * index + 3] = byte_of(2 * square - 1);
    }
}

/* Each cube of a lattice has one point: Worley, "A cellular texture basis function", 1996. The
 * colour is the way from the nearest, and the alpha the square of that. */
static void fill_cells(uint8_t *texels)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autofree float *squares = g_new0(float, TEXELS);
    for (int i = 0; i < CELLS_ACROSS * CELLS_ACROSS * CELLS_ACROSS; i++) {
        float point[3];
        for (int axis = 0, rest = i; axis < 3; axis++, rest /= CELLS_ACROSS)
            point[axis] =
                (float)((rest % CELLS_ACROSS + g_rand_double(random)) * SIDE / CELLS_ACROSS);
        claim_texels(texels, squares, point);
    }
}

static void bind_noise(GLuint *texture, GLenum unit, void (*fill)(uint8_t *texels))
{
    bool is_new = !*texture;
    if (is_new)
        glGenTextures(1, texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_3D, *texture);
    if (!is_new)
        return;
    g_autofree uint8_t *texels = g_malloc0_n(TEXELS, 4);
    fill(texels);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, SIDE, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texels);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void bind_noise_textures(GLuint textures[2])
{
    bind_noise(&textures[0], NOISE_UNIT, fill_smooth);
    bind_noise(&textures[1], CELLS_UNIT, fill_cells);
}
