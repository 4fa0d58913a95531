#include "views/voxel_faces.h"

#include <math.h>

enum { BRICK = SKERRY_VOXEL_BRICK_SIDE, MOST_GLOW = 7 };

static const int STRIDES[] = {1, PADDED_SIDE, PADDED_SIDE *PADDED_SIDE};

/* Anticlockwise, along u and v. */
static const int CORNERS[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

/* As voxel.vert takes it. */
typedef struct vertex {
    guint8 place[3];
    guint8 traits; /* Its shade in two bits, the way it faces in three, and its glow in three. */
    guint8 color[4];
} vertex;

/* Its colour, 0 for no face; and how many voxels hem each corner in. */
typedef struct face {
    guint8 color, shades[4];
} face;

/* The faces of one layer that look one way. u and v are the two axes after `axis`. */
typedef struct tracer {
    const skerry_voxel_color *palette;
    guint8 kinds[PALETTE_PLACES];
    GArray *vertices[VOXEL_KINDS];
    int axis, side, layer;
    face faces[CUBE_SIDE][CUBE_SIDE];
} tracer;

static void read_row(guint8 row[PADDED_SIDE], const skerry_grid *model, int32_t at[3])
{
    for (int x = 0; x < PADDED_SIDE;) {
        int within = at[0] & (BRICK - 1), count = MIN(BRICK - within, PADDED_SIDE - x),
            offset = within + BRICK * ((at[1] & (BRICK - 1)) + BRICK * (at[2] & (BRICK - 1)));
        const guint8 *colors = skerry_grid_find_voxel_brick(model, at);
        if (colors)
            memcpy(row + x, colors + offset, (size_t)count);
        x += count;
        at[0] += count;
    }
}

void voxel_cube_read(voxel_cube *cube, const skerry_grid *model, const int32_t start[3])
{
    memset(cube, 0, sizeof *cube);
    for (int z = 0; z < PADDED_SIDE; z++)
        for (int y = 0; y < PADDED_SIDE; y++)
            read_row(cube->colors[z][y], model,
                     (int32_t[]){start[0] - 1, start[1] - 1 + y, start[2] - 1 + z});
}

static face face_of(const tracer *t, guint8 color, const guint8 *before, int along_u, int along_v)
{
    face made = {.color = color};
    for (int i = 0; i < 4; i++) {
        int u = CORNERS[i][0] ? along_u : -along_u, v = CORNERS[i][1] ? along_v : -along_v,
            sides = (t->kinds[before[u]] == OPAQUE_VOXEL) + (t->kinds[before[v]] == OPAQUE_VOXEL);
        made.shades[i] =
            (guint8)(sides == 2 ? 3 : sides + (t->kinds[before[u + v]] == OPAQUE_VOXEL));
    }
    return made;
}

/* Returns whether the layer has any. */
static bool find_faces(tracer *t, const voxel_cube *cube)
{
    int along_u = STRIDES[(t->axis + 1) % 3], along_v = STRIDES[(t->axis + 2) % 3],
        outward = t->side * STRIDES[t->axis];
    bool has_any = false;
    for (int v = 0; v < CUBE_SIDE; v++) {
        int first = (t->layer + 1) * STRIDES[t->axis] + (v + 1) * along_v + along_u;
        const guint8 *own = (const guint8 *)cube + first;
        for (int u = 0; u < CUBE_SIDE; u++, own += along_u) {
            if (t->kinds[*own] > t->kinds[own[outward]]) {
                t->faces[v][u] = face_of(t, *own, own + outward, along_u, along_v);
                has_any = true;
            }
        }
    }
    return has_any;
}

/* It is split across the diagonal that keeps a lone dark corner within one triangle. */
static void add_rectangle(tracer *t, face f, const int start[2], const int size[2])
{
    static const int ORDER[] = {0, 1, 2, 0, 2, 3};
    const skerry_voxel_color *color = &t->palette[f.color];
    int turn = f.shades[0] + f.shades[2] > f.shades[1] + f.shades[3],
        traits = (2 * t->axis + (t->side > 0)) << 2 | (int)ceilf(MOST_GLOW * color->emission) << 5;
    for (size_t i = 0; i < G_N_ELEMENTS(ORDER); i++) {
        int corner = (ORDER[t->side > 0 ? i : G_N_ELEMENTS(ORDER) - 1 - i] + turn) % 4;
        vertex made = {.traits = (guint8)(traits | f.shades[corner]),
                       .color = {color->rgb[0], color->rgb[1], color->rgb[2],
                                 (guint8)(255 - 170 * color->transparency)}};
        made.place[t->axis] = (guint8)(t->layer + (t->side > 0));
        for (int j = 0; j < 2; j++)
            made.place[(t->axis + 1 + j) % 3] = (guint8)(start[j] + size[j] * CORNERS[corner][j]);
        g_array_append_val(t->vertices[t->kinds[f.color]], made);
    }
}

static bool are_all(const face *row, int count, face wanted)
{
    for (int i = 0; i < count; i++)
        if (memcmp(&row[i], &wanted, sizeof wanted) != 0)
            return false;
    return true;
}

/* Like faces merge along a way in which their shade does not change. They are taken off the layer.
 */
static void take_rectangle(tracer *t, int u, int v)
{
    face f = t->faces[v][u];
    bool widens = f.shades[0] == f.shades[1] && f.shades[3] == f.shades[2],
         lengthens = f.shades[0] == f.shades[3] && f.shades[1] == f.shades[2];
    int width = 1, length = 1;
    while (widens && u + width < CUBE_SIDE && are_all(&t->faces[v][u + width], 1, f))
        width++;
    while (lengthens && v + length < CUBE_SIDE && are_all(&t->faces[v + length][u], width, f))
        length++;
    for (int row = v; row < v + length; row++)
        memset(&t->faces[row][u], 0, (size_t)width * sizeof f);
    add_rectangle(t, f, (int[]){u, v}, (int[]){width, length});
}

static void trace_layer(tracer *t, const voxel_cube *cube)
{
    if (!find_faces(t, cube))
        return;
    for (int v = 0; v < CUBE_SIDE; v++)
        for (int u = 0; u < CUBE_SIDE; u++)
            if (t->faces[v][u].color)
                take_rectangle(t, u, v);
}

static void upload(voxel_faces *faces, const GArray *vertices)
{
    if (!faces->array) {
        glGenVertexArrays(1, &faces->array);
        glGenBuffers(1, &faces->buffer);
    }
    glBindVertexArray(faces->array);
    glBindBuffer(GL_ARRAY_BUFFER, faces->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices->len * sizeof(vertex)), vertices->data,
                 GL_DYNAMIC_DRAW);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer. */
    const void *offset = (void *)offsetof(vertex, color);
    glVertexAttribPointer(0, 4, GL_UNSIGNED_BYTE, GL_FALSE, sizeof(vertex), NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(vertex), offset);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

void voxel_faces_make(voxel_faces *faces, const voxel_cube *cube,
                      const skerry_voxel_color palette[PALETTE_PLACES])
{
    g_autoptr(GArray) opaque = g_array_new(FALSE, FALSE, sizeof(vertex)),
                      glass = g_array_new(FALSE, FALSE, sizeof(vertex));
    tracer t = {palette, .vertices = {[GLASS_VOXEL] = glass, [OPAQUE_VOXEL] = opaque}};
    for (size_t place = 1; place < PALETTE_PLACES; place++)
        t.kinds[place] = palette[place].transparency > 0 ? GLASS_VOXEL : OPAQUE_VOXEL;
    for (t.axis = 0; t.axis < 3; t.axis++)
        for (t.side = -1; t.side <= 1; t.side += 2)
            for (t.layer = 0; t.layer < CUBE_SIDE; t.layer++)
                trace_layer(&t, cube);
    faces->first[GLASS_VOXEL] = faces->count[OPAQUE_VOXEL] = (GLint)opaque->len;
    faces->count[GLASS_VOXEL] = (GLint)glass->len;
    upload(faces, g_array_append_vals(opaque, glass->data, glass->len));
}

void voxel_faces_draw(const voxel_faces *faces, voxel_kind kind)
{
    glBindVertexArray(faces->array);
    glDrawArrays(GL_TRIANGLES, faces->first[kind], faces->count[kind]);
}

void voxel_faces_free(voxel_faces *faces)
{
    if (faces->array) {
        glDeleteBuffers(1, &faces->buffer);
        glDeleteVertexArrays(1, &faces->array);
    }
    *faces = (voxel_faces){0};
}
