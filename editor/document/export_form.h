/* The form of an export: its settings, which of them matter, and the options that they come to. */
#ifndef EDITOR_DOCUMENT_EXPORT_FORM_H
#define EDITOR_DOCUMENT_EXPORT_FORM_H

#include "document/export_plan.h"
#include "document/formats.h"

/* The choices, in the order in which the dialog lists them. A heightmap has only some presets. */
enum { FOR_BLENDER, FOR_GODOT, FOR_UNITY, FOR_UNREAL, FOR_PRINTING, FOR_ANYTHING, PRESETS };
enum { BY_DEFAULT, TO_A_COUNT, TO_AN_ERROR, NOT_AT_ALL };
enum { SEA_SOLID, SEA_FLAT_AND_SOLID, SEA_FLAT, SEA_LEFT_OUT };
enum { WATER_BY_DEFAULT, WATER_SOLID, WATER_LEFT_OUT };
enum { TEXTURE_BY_DEFAULT, NO_TEXTURE, TEXTURE_512 }; /* Each further one is twice as wide. */

#define ED_TYPE_EXPORT_FORM ed_export_form_get_type()
G_DECLARE_FINAL_TYPE(EdExportForm, ed_export_form, ED, EXPORT_FORM, GObject)

/* Signal: changed   A setting is another, or the form has been filled. */
struct _EdExportForm {
    GObject parent;
    /* Properties. Setting the kind or the preset fills the form. */
    EdDocument *document;
    guint kind, preset, format;
    guint simplify, sea, water, texture, pivot, up;
    bool has_collider, has_palette, by_color, open, largest, fill_cavities;
    double fit, map_scale, voxel_size, relief, base; /* 0 leaves one to the preset. */
    double flat_sea, max_error, max_triangles, lods, collider, columns, rows, layers;

    file_format *formats; /* Those that suit the kind and the preset. NULL until it is filled. */
    bool is_filling;
};

typedef enum form_rank { UNUSED_SETTING, RARE_SETTING, MAIN_SETTING } form_rank;

/* How much a property matters to this preset and this world. One that is unused gives no option. */
form_rank export_form_rank(const EdExportForm *self, const char *name);

bool export_form_has_preset(const EdExportForm *self, guint preset);

const char *export_form_get_extension(const EdExportForm *self);

/* Of lengths in the file, or "" if it has none. */
const char *export_form_get_unit(const EdExportForm *self);

/* With NULL, as suits the world. */
void export_form_fill(EdExportForm *self, const export_plan *plan);

skerry_mesh_options export_form_get_options(const EdExportForm *self);

#endif
