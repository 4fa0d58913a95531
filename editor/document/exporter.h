/* The export of the world: its form, what that would give, and the writing.
 *
 * Signal: exported (summary, details)   In place of a notice, where there is more to say. */
#ifndef EDITOR_DOCUMENT_EXPORTER_H
#define EDITOR_DOCUMENT_EXPORTER_H

#include "document/export_form.h"
#include "document/export_preview.h"
#include "document/files.h"

#define ED_TYPE_EXPORTER ed_exporter_get_type()
G_DECLARE_FINAL_TYPE(EdExporter, ed_exporter, ED, EXPORTER, GObject)

struct _EdExporter {
    GObject parent;
    /* Properties. */
    EdDocument *document;
    EdFiles *files;
    EdMeshing *meshing;
    bool is_previewed; /* While it is, the preview follows the form. */
    char *command;

    EdExportForm *form;
    EdExportPreview *preview;
    bool path_is_chosen; /* In this window. One that came with the file is not written unasked. */
};

/* Fills the form as the world remembers its last export, or else as suits the world. */
void exporter_recall(EdExporter *self);

/* In the background, once the edits before it are made. */
void exporter_write(EdExporter *self, const char *path);

/* As the last time. Returns false if there has been none since the world was loaded. */
bool exporter_repeat(EdExporter *self);

#endif
