/* The things that are placed in a level: events of the types ball, box, character and pour. */
#ifndef EDITOR_DOCUMENT_THINGS_H
#define EDITOR_DOCUMENT_THINGS_H

#include <glib.h>
#include <skerry/simulate.h>

/* In pixels: the bounds of a radius, or of half a box's side. */
#define SMALLEST_THING 1.0
#define LARGEST_THING 1000.0

/* Such as "ball" or "spring". NULL for any other type of event. */
const char *thing_noun(skerry_event_type type);

/* A thing as the tools make it, with no name. A spring takes no density, and has no material yet.
 */
skerry_event thing_at(skerry_event_type type, const double point[2], double radius, double density);

/* From its middle to the corner at its lower right. */
void thing_get_half(const skerry_event *thing, double half[2]);

/* The place of the topmost thing within `reach` of the point, or the count of things. */
size_t things_find(const skerry_script *setup, const double point[2], double reach);

/* The place of the last thing of the type, or the count of things. */
size_t things_find_last(const skerry_script *setup, skerry_event_type type);

/* A name that no thing has, for the caller to free. NULL for a spring, which takes none. */
char *things_free_name(const skerry_script *setup, skerry_event_type type);

bool things_have_name(const skerry_script *setup, const char *name);

#endif
