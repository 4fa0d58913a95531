/* How the Surface view meshes the world, which is how an export does too.
 *
 * Signal: changed   The method is another. For a scan the document tells of that. */
#ifndef EDITOR_DOCUMENT_MESHING_H
#define EDITOR_DOCUMENT_MESHING_H

#include "document/scan.h"

/* A value that a task can take with it. All else that a scan is meshed by is in its world. */
typedef struct meshing_choice {
    skerry_method method;
    bool sharp;
} meshing_choice;

#define ED_TYPE_MESHING ed_meshing_get_type()
G_DECLARE_FINAL_TYPE(EdMeshing, ed_meshing, ED, MESHING, GObject)

struct _EdMeshing {
    GObject parent;
    /* Properties. */
    EdDocument *document;
    EdWorldSettings *settings;
    guint method; /* A place in the list of meshing_list_methods. */

    bool offers_blocks;
    EdScan *scan; /* Its own. A scan keeps the method too, in its world. */
};

/* The names of those that suit the world. Free them with g_strfreev. */
char **meshing_list_methods(const EdMeshing *self);

meshing_choice meshing_get_choice(const EdMeshing *self);

skerry_mesh_options meshing_options(const meshing_choice *choice);

#endif
