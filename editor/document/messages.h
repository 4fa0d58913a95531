/* The library's errors and warnings in the editor's words: an option is named by its control,
 * and advice that only the command could follow is left out. */
#ifndef EDITOR_DOCUMENT_MESSAGES_H
#define EDITOR_DOCUMENT_MESSAGES_H

#include <skerry/error.h>
#include <stdbool.h>

/* Both return valid UTF-8, which the caller frees with g_free. */
char *word_error(const skerry_error *error);
char *word_warning(const skerry_warnings *warnings, int index);

/* Whether the option has a control, or is known to have none. A test asks it of every one. */
bool has_wording(const char *key);

#endif
