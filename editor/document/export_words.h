/* What the editor says of an export. The caller frees each text. */
#ifndef EDITOR_DOCUMENT_EXPORT_WORDS_H
#define EDITOR_DOCUMENT_EXPORT_WORDS_H

#include "document/export_plan.h"

/* These two are of a plan that has been carried out. */
char *word_export(const export_plan *x);

/* Its warnings as sentences, and what to type into an importer. NULL if it has neither. */
char *word_details(const export_plan *x);

/* What the world has and the files will lack, as a sentence, or NULL. `settled` are the options
 * with the choices of the target and the format. */
char *word_left_out(const export_plan *x, const skerry_mesh_options *settled, const EdDocument *d);

#endif
