/* The right half of the export dialog: the picture, the figures and the notes of a preview. */
#ifndef EDITOR_DIALOGS_EXPORT_RESULT_H
#define EDITOR_DIALOGS_EXPORT_RESULT_H

#include "document/exporter.h"
#include "widgets/widgets.h"

G_DECLARE_FINAL_TYPE(EdExportResult, ed_export_result, ED, EXPORT_RESULT, GtkBox)

void export_result_follow(EdExportResult *self, EdExporter *exporter);

#endif
