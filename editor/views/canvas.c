#include "views/canvas.h"

#include "panels/tools.h"
#include "physics/level_view.h"
#include "views/map.h"
#include "views/surface.h"
#include "widgets.h"

static const char *const PROGRAM_NAMES[PROGRAMS] = {"map", "ground", "mesh", "sprite", "sketch"};

const view *canvas_view(const editor *e)
{
    if (shows_physics(e))
        return &level_view;
    return editor_view(e) == VIEW_MAP && !e->document->is_volume ? &map_view : &surface_view;
}

const char *canvas_problem(const editor *e)
{
    return e->canvas->is_too_large ? "This map is larger than the graphics driver’s largest "
                                     "texture. It can still be saved and exported."
                                   : e->canvas->problem;
}

void canvas_redraw(editor *e)
{
    gtk_gl_area_queue_render(e->canvas->area);
}

void canvas_fit(editor *e)
{
    canvas_view(e)->fit(e);
    canvas_redraw(e);
}

void canvas_make_current(const editor *e)
{
    if (e->canvas->no_attributes)
        gtk_gl_area_make_current(e->canvas->area);
}

void canvas_use(const editor *e, program chosen)
{
    const pointer *p = &e->canvas->pointer;
    bool has_ring = p->is_on_world && tools_have_brush(e) && !p->holds_space && p->drag <= STROKE;
    glUseProgram(e->canvas->programs[chosen]);
    heights_set_uniforms(&e->canvas->heights, e->document);
    gl_set_vector("brush", p->point[0], p->point[1], p->point[2], has_ring ? tools_radius(e) : 0);
    gl_set_flag("brush_is_ball", tools_are_solid(e));
    gl_set_number("pixel", gtk_widget_get_scale_factor(GTK_WIDGET(e->canvas->area)));
}

static gboolean refresh(void *user)
{
    editor_refresh(user);
    return G_SOURCE_REMOVE;
}

/* Pages cannot be switched in the middle of a frame. */
static void refresh_soon(editor *e)
{
    g_idle_add(refresh, e);
}

/* Left to itself, the area asks for desktop OpenGL even where there is only OpenGL ES. */
static GdkGLContext *create_context(editor *e)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkGLContext) context =
        gdk_surface_create_gl_context(gtk_native_get_surface(GTK_NATIVE(e->window)), &error);
    if (context && gdk_gl_context_realize(context, &error))
        return g_steal_pointer(&context);
    gtk_gl_area_set_error(e->canvas->area, error);
    return NULL;
}

static void set_up_gl(editor *e)
{
    struct canvas *c = e->canvas;
    g_autoptr(GError) error = NULL;
    gtk_gl_area_make_current(c->area);
    if (gtk_gl_area_get_error(c->area))
        error = g_error_copy(gtk_gl_area_get_error(c->area));
    for (size_t i = 0; !error && i < PROGRAMS; i++)
        c->programs[i] = gl_program(PROGRAM_NAMES[i], &error);
    if (error) {
        g_autofree char *reason = g_utf8_make_valid(error->message, -1);
        g_free(c->problem);
        c->problem =
            g_markup_printf_escaped("Skerry draws with OpenGL 3.2 or OpenGL ES 3.0. Worlds can "
                                    "still be opened, saved and exported.\n\n%s",
                                    reason);
        g_debug("cannot draw: %s", error->message);
        refresh_soon(e);
        return;
    }
    g_debug("drawing with %s", (const char *)glGetString(GL_VERSION));
    glGenVertexArrays(1, &c->no_attributes);
}

static gboolean render(editor *e)
{
    struct canvas *c = e->canvas;
    bool is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    glClearColor(is_dark ? 0.11F : 0.89F, is_dark ? 0.12F : 0.90F, is_dark ? 0.14F : 0.92F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (c->problem)
        return TRUE;
    c->is_too_large = !heights_upload(&c->heights, e->document);
    if (c->is_too_large) {
        refresh_soon(e);
        return TRUE;
    }
    /* The picture itself stays opaque, whatever is blended into it. */
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    canvas_view(e)->draw(e);
    return TRUE;
}

static void follow(editor *e, const skerry_region *region)
{
    e->canvas->is_too_large &= region != NULL;
    heights_follow(&e->canvas->heights, region);
    map_follow(e, region);
    surface_follow(e, region);
    level_view_follow(e, region);
    if (e->canvas->pointer.drag != STROKE)
        canvas_look_under_pointer(e);
    canvas_redraw(e);
}

static void create(editor *e)
{
    e->canvas = g_new0(struct canvas, 1);
    e->canvas->area = widget(e, "canvas");
    map_create(e);
    surface_create(e);
    level_view_create(e);
    canvas_watch_input(e);
    on(e, "canvas", "create-context", create_context);
    on(e, "canvas", "realize", set_up_gl);
    on(e, "canvas", "render", render);
    g_signal_connect_swapped(adw_style_manager_get_default(), "notify::dark",
                             G_CALLBACK(canvas_redraw), e);
}

static void free_canvas(editor *e)
{
    struct canvas *c = e->canvas;
    g_signal_handlers_disconnect_by_data(adw_style_manager_get_default(), e);
    while (g_idle_remove_by_data(e))
        continue;
    canvas_make_current(e);
    map_free(e);
    surface_free(e);
    level_view_free(e);
    if (c->no_attributes) {
        heights_free(&c->heights);
        glDeleteVertexArrays(1, &c->no_attributes);
        for (size_t i = 0; i < PROGRAMS; i++)
            glDeleteProgram(c->programs[i]);
    }
    g_free(c->problem);
    g_clear_pointer(&e->canvas, g_free);
}

const editor_part canvas_part = {create, follow, free_canvas};
