/* The drawing area that the views share. Places on it are in its own pixels. */
#ifndef EDITOR_VIEWS_CANVAS_H
#define EDITOR_VIEWS_CANVAS_H

#include "editor.h"
#include "views/heights.h"

typedef enum program {
    MAP_PROGRAM,
    GROUND_PROGRAM,
    MESH_PROGRAM,
    SPRITE_PROGRAM,
    SKETCH_PROGRAM,
    PROGRAMS
} program;

typedef struct view {
    void (*draw)(editor *e);
    /* The point of the world that is there, as an edit takes it. */
    bool (*pick)(editor *e, double x, double y, double point[3]);
    /* What is there stays under the pointer during the moves that follow. */
    void (*grab)(editor *e, double x, double y);
    void (*pan)(editor *e, double dx, double dy);
    void (*orbit)(editor *e, double dx, double dy);
    void (*zoom)(editor *e, double x, double y, double factor);
    void (*fit)(editor *e);
} view;

typedef enum drag_kind { NO_DRAG, STROKE, PAN, ORBIT } drag_kind;

typedef struct pointer {
    double x, y, start[2];
    bool is_over, is_on_world, holds_space;
    double point[3];
    drag_kind drag;
    GdkModifierType modifiers;
    double pinch;
    guint dwell_timer;
} pointer;

struct canvas {
    GtkGLArea *area;
    char *problem; /* Why nothing can be drawn, or NULL. */
    bool is_too_large;
    GLuint programs[PROGRAMS];
    GLuint no_attributes; /* An empty vertex array, for shaders that make their own vertices. */
    heights_texture heights;
    pointer pointer;
    struct map_view *map;
    struct surface_view *surface;
    struct level_view *level;
};

const view *canvas_view(const editor *e);

/* As markup, or NULL if it can draw. */
const char *canvas_problem(const editor *e);

void canvas_redraw(editor *e);
void canvas_fit(editor *e);
void canvas_end_stroke(editor *e);

static inline double canvas_width(const editor *e)
{
    return MAX(gtk_widget_get_width(GTK_WIDGET(e->canvas->area)), 1);
}

static inline double canvas_height(const editor *e)
{
    return MAX(gtk_widget_get_height(GTK_WIDGET(e->canvas->area)), 1);
}

/* With the uniforms of the world and of the brush set. */
void canvas_use(const editor *e, program chosen);

/* Call it before freeing what was drawn, outside of drawing. */
void canvas_make_current(const editor *e);

void canvas_watch_input(editor *e);

/* Finds what is under the pointer again, and says so in the status line. */
void canvas_look_under_pointer(editor *e);

#endif
