/* One window: its document, its widgets, and the parts that show and change the document. */
#ifndef EDITOR_EDITOR_H
#define EDITOR_EDITOR_H

#include "document/document.h"

#include <adwaita.h>

#define APPLICATION_ID "org.skerry.Editor"
#define RESOURCES "/org/skerry/Editor/"

typedef struct editor {
    GtkWindow *window;
    GtkBuilder *ui;
    document *document;
    task_list *tasks;

    struct canvas *canvas;
    struct tools *tools;
    struct settings_panel *settings;
    struct features_panel *features;
    struct mesh_panel *mesh;
    struct volume_panel *volume;
    struct files *files;
    struct recovery *recovery;
    struct new_dialog *new_dialog;
    struct export_dialog *export_dialog;
    struct levels *levels;
    struct play *play;
    struct figures *figures;
    struct level_tools *level_tools;
    struct level_export *level_export;

    GtkFileChooserNative *chooser;
    guint progress_timer;
    bool is_syncing;  /* Widgets are being set from the document, so their signals mean nothing. */
    bool is_starting; /* The first file is still being read. */
    bool is_closing;
} editor;

/* A part of the window. The last two functions may be NULL. */
typedef struct editor_part {
    void (*create)(editor *e);
    /* With no region, the document is a new one. */
    void (*follow)(editor *e, const skerry_region *region);
    void (*free)(editor *e);
} editor_part;

extern const editor_part canvas_part, tools_part, settings_part, features_part, mesh_part,
    volume_part, files_part, opening_part, recovery_part, new_part, import_part, export_part,
    levels_part, play_part, figures_part, level_tools_part, level_export_part;

/* It shows the sample island or, unless `path` is NULL, goes on to open that. NULL if it cannot. */
editor *editor_create(GtkApplication *application, const char *path);

/* Takes the document. */
void editor_show_document(editor *e, document *shown);

/* With no question asked. The editor is freed once its tasks have ended. */
void editor_close(editor *e);

typedef enum view_kind { VIEW_MAP, VIEW_SURFACE, VIEW_PHYSICS } view_kind;

view_kind editor_view(const editor *e);
void editor_show_view(editor *e, view_kind shown);

static inline bool shows_physics(const editor *e)
{
    return editor_view(e) == VIEW_PHYSICS;
}

/* Tells every part of a change. */
void editor_follow(editor *e, const skerry_region *region);

/* The title, and which actions and pages there are. */
void editor_refresh(editor *e);

/* On the document, if the kind reads one. */
task *editor_start(editor *e, const task_kind *kind, void *data);

void editor_add_actions(editor *e);

#endif
