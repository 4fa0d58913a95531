/* Saving what the canvas shows as a PNG. */
#include "document/task.h"
#include "views/canvas.h"

enum { CHANNELS = 4 };

typedef struct picture {
    char *path;
    int width, height;
    guint8 *pixels; /* From the bottom row up. */
} picture;

static void free_picture(void *data)
{
    picture *p = data;
    g_free(p->path);
    g_free(p->pixels);
    g_free(p);
}

static skerry_status write_picture(task *t)
{
    const picture *p = t->data;
    size_t stride = (size_t)p->width * CHANNELS, height = (size_t)p->height;
    guint8 *upright = g_malloc_n(height, stride);
    for (size_t row = 0; row < height; row++)
        memcpy(upright + row * stride, p->pixels + (height - 1 - row) * stride, stride);
    for (size_t alpha = CHANNELS - 1; alpha < height * stride; alpha += CHANNELS)
        upright[alpha] = UINT8_MAX;
    g_autoptr(GBytes) bytes = g_bytes_new_take(upright, height * stride);
    g_autoptr(GdkTexture) texture =
        gdk_memory_texture_new(p->width, p->height, GDK_MEMORY_R8G8B8A8, bytes, stride);
    g_autoptr(GBytes) png = gdk_texture_save_to_png_bytes(texture);
    g_autoptr(GError) error = NULL;
    if (g_file_set_contents(p->path, g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png),
                            &error))
        return SKERRY_OK;
    g_strlcpy(t->error.message, error->message, sizeof t->error.message);
    return SKERRY_ERROR_IO;
}

static void tell_of_picture(task *t)
{
    g_autofree char *name = g_filename_display_basename(((picture *)t->data)->path);
    if (t->status == SKERRY_OK)
        document_tell(t->document, "Saved the picture as “%s”", name);
}

void canvas_save_picture(EdCanvas *self, const char *path)
{
    if (self->problem || self->is_too_large) {
        document_tell(self->document, "Nothing is drawn, so there is no picture to save");
        return;
    }
    g_free(self->picture_path);
    self->picture_path = g_strdup(path);
    renderer_redraw(&self->renderer);
}

void picture_take(EdCanvas *self)
{
    static const task_kind SAVING = {
        TASK_ALONE,    "Saving the picture", "Cannot Save the Picture",
        write_picture, tell_of_picture,      .free_data = free_picture};
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    picture taken = {g_steal_pointer(&self->picture_path), viewport[2], viewport[3],
                     g_malloc_n((size_t)viewport[2] * (size_t)viewport[3], CHANNELS)};
    glReadPixels(0, 0, taken.width, taken.height, GL_RGBA, GL_UNSIGNED_BYTE, taken.pixels);
    task_start(&SAVING, self->document, self, g_memdup2(&taken, sizeof taken));
}
