#include "document/export_form.h"

enum { USUAL_COUNT = 50000, USUAL_COLLIDER = 5000, SMALLEST_TEXTURE = 512, TEXTURE_CHOICES = 7 };
static const double USUAL_STEP = 1, USUAL_ERROR = 0.02;

static const file_format MESH_FORMATS[] = {{".glb", "glTF (.glb)"}, {".obj", "Wavefront (.obj)"},
                                           {".3mf", "3MF"},         {".stl", "STL"},
                                           {".ply", "PLY"},         {0}};
static const file_format COAST_FORMATS[] = {
    {".geojson", "GeoJSON"}, {".svg", "SVG"}, {".png", "Shaded map (.png)"}, {0}};
static const file_format HEIGHTMAP_FORMATS[] = {
    {".tif", "TIFF, exact"},  {".png", "PNG, 16 bits"},
    {".r16", "Raw, 16 bits"}, {".asc", "Esri grid (.asc)"},
    {".npy", "NumPy (.npy)"}, {".nrrd", NULL},
    {".skerry", NULL},        {0}};

/* A preset is one of the library's targets, which chooses all that the form leaves open. */
static const struct {
    skerry_target target;
    size_t first_format, format_count; /* Among those for meshes. */
    file_format heightmap;
} TARGETS[PRESETS] = {[FOR_BLENDER] = {SKERRY_FOR_BLENDER, 0, 2, {0}},
                      [FOR_GODOT] = {SKERRY_FOR_GODOT, 0, 2, {".exr", "OpenEXR, for Terrain3D"}},
                      [FOR_UNITY] = {SKERRY_FOR_UNITY, 0, 2, {".raw", "Raw, 16 bits"}},
                      [FOR_UNREAL] = {SKERRY_FOR_UNREAL, 0, 2, {".png", "PNG, 16 bits"}},
                      [FOR_PRINTING] = {SKERRY_FOR_PRINT, 2, 3, {0}},
                      [FOR_ANYTHING] = {SKERRY_FOR_ANYTHING, 0, 0, {0}}};

G_DEFINE_FINAL_TYPE(EdExportForm, ed_export_form, G_TYPE_OBJECT)

bool export_form_has_preset(const EdExportForm *self, guint preset)
{
    return preset == FOR_ANYTHING || self->kind == EXPORT_MESH ||
           (self->kind == EXPORT_HEIGHTMAP && TARGETS[preset].heightmap.extension);
}

static file_format *suitable_formats(guint kind, guint preset)
{
    if (kind == EXPORT_COAST)
        return list_formats(skerry_coast_formats(), SKERRY_HOLDS_COAST, COAST_FORMATS);
    if (preset == FOR_ANYTHING && kind == EXPORT_HEIGHTMAP)
        return list_formats(skerry_grid_formats(), SKERRY_HOLDS_HEIGHTMAP, HEIGHTMAP_FORMATS);
    if (preset == FOR_ANYTHING)
        return list_formats(skerry_mesh_formats(), SKERRY_HOLDS_MESH, MESH_FORMATS);
    size_t count = kind == EXPORT_MESH ? TARGETS[preset].format_count : 1;
    return memcpy(g_new0(file_format, count + 1),
                  kind == EXPORT_MESH ? &MESH_FORMATS[TARGETS[preset].first_format]
                                      : &TARGETS[preset].heightmap,
                  count * sizeof(file_format));
}

const char *export_form_get_extension(const EdExportForm *self)
{
    return self->formats[self->format].extension;
}

static bool writes(const EdExportForm *self, const char *extension)
{
    return strcmp(export_form_get_extension(self), extension) == 0;
}

const char *export_form_get_unit(const EdExportForm *self)
{
    if (self->preset == FOR_PRINTING || writes(self, ".3mf") || self->map_scale > 0)
        return "mm";
    if (self->preset == FOR_ANYTHING)
        return "";
    return self->preset == FOR_UNREAL && writes(self, ".obj") ? "cm" : "m";
}

static bool is_tiled(const EdExportForm *self)
{
    return self->columns * self->rows * (self->document->is_volume ? self->layers : 1) > 1;
}

form_rank export_form_rank(const EdExportForm *self, const char *name)
{
    const EdDocument *d = self->document;
    const skerry_landscape *landscape = skerry_world_get_landscape(d->world);
    skerry_scan scan = skerry_world_get_scan(d->world); /* What it cleans is no longer a choice. */
    bool prints = self->preset == FOR_PRINTING,
         draws = writes(self, ".glb") || writes(self, ".obj"), is_terrain = !d->is_volume,
         is_scan = d->is_volume && !d->is_voxels, is_flat = is_terrain && !d->info.settings.planet,
         prints_sea = prints && is_terrain && d->info.settings.has_sea_level,
         has_water = d->info.settings.has_sea_level || landscape->lakes || landscape->rivers > 0,
         is_open = self->open && !prints && (is_flat || is_scan),
         has_parts = (d->is_volume || d->info.bricks) && !is_open &&
                     !((is_flat || is_scan) && is_tiled(self));
    const struct {
        const char *name;
        bool is_used, is_main;
    } settings[] = {{"fit", true, prints},
                    {"map-scale", prints && !d->is_voxels, false},
                    {"voxel-size", d->is_voxels && self->fit == 0, !prints},
                    {"relief", is_terrain, prints},
                    {"base", is_flat && !is_open, prints},
                    {"sea", prints_sea, true},
                    {"flat-sea",
                     prints_sea && (self->sea == SEA_FLAT || self->sea == SEA_FLAT_AND_SOLID),
                     true},
                    {"water", is_terrain && has_water && !prints_sea, prints},
                    {"by-color", prints && d->is_voxels, true},
                    {"columns", is_flat || is_scan, prints && is_flat},
                    {"layers", is_scan, false},
                    {"simplify", true, !prints && !d->is_voxels},
                    {"max-triangles", self->simplify == TO_A_COUNT, !prints && !d->is_voxels},
                    {"max-error", self->simplify == TO_AN_ERROR, !prints && !d->is_voxels},
                    {"texture", draws && is_terrain, true},
                    {"has-palette", draws && d->is_voxels && self->preset != FOR_ANYTHING, true},
                    {"lods", draws, !d->is_voxels},
                    {"has-collider", draws, true},
                    {"collider", draws && self->has_collider, true},
                    {"pivot", true, !prints},
                    {"up", true, false},
                    {"open", !prints && (is_flat || is_scan), false},
                    {"largest", has_parts && !scan.largest, prints && d->is_volume},
                    {"fill-cavities", has_parts && !scan.fill_cavities, prints && d->is_volume}};
    for (size_t i = 0; self->kind == EXPORT_MESH && i < G_N_ELEMENTS(settings); i++)
        if (strcmp(settings[i].name, name) == 0 && settings[i].is_used)
            return settings[i].is_main ? MAIN_SETTING : RARE_SETTING;
    return UNUSED_SETTING;
}

static void give_water(const EdExportForm *self, skerry_mesh_options *options)
{
    bool by_sea = export_form_rank(self, "sea"), by_water = export_form_rank(self, "water");
    if ((by_sea && self->sea == SEA_FLAT_AND_SOLID) || (by_water && self->water == WATER_SOLID))
        options->water = SKERRY_WATER_SOLID;
    if ((by_sea && self->sea >= SEA_FLAT) || (by_water && self->water == WATER_LEFT_OUT))
        options->only = "rock";
}

#define IF_USED(name, value) (export_form_rank(self, name) ? (value) : 0)

skerry_mesh_options export_form_get_options(const EdExportForm *self)
{
    skerry_mesh_options options = skerry_mesh_defaults();
    options.target = TARGETS[self->preset].target;
    options.fit = IF_USED("fit", self->fit);
    options.map_scale = IF_USED("map-scale", self->map_scale);
    options.voxel_size = IF_USED("voxel-size", self->voxel_size);
    options.relief = IF_USED("relief", self->relief);
    options.base = IF_USED("base", self->base);
    options.flat_sea = IF_USED("flat-sea", self->flat_sea);
    options.labels = IF_USED("by-color", self->by_color) ? "all" : NULL;
    options.no_simplify = IF_USED("simplify", self->simplify == NOT_AT_ALL && options.target);
    options.max_triangles = (size_t)IF_USED("max-triangles", self->max_triangles);
    options.max_error = IF_USED("max-error", self->max_error);
    options.lods = self->lods > 1 ? (size_t)IF_USED("lods", self->lods) : 0;
    options.collider = (size_t)IF_USED("collider", self->collider);
    options.pivot = (skerry_pivot)IF_USED("pivot", self->pivot);
    options.up = (skerry_up)IF_USED("up", self->up);
    options.open = IF_USED("open", self->open);
    options.largest = IF_USED("largest", self->largest);
    options.fill_cavities = IF_USED("fill-cavities", self->fill_cavities);
    options.has_texture = IF_USED("texture", self->texture != TEXTURE_BY_DEFAULT) ||
                          IF_USED("has-palette", !self->has_palette);
    if (IF_USED("texture", self->texture >= TEXTURE_512))
        options.texture = (size_t)SMALLEST_TEXTURE << (self->texture - TEXTURE_512);
    if (IF_USED("columns", is_tiled(self))) {
        options.tiles[0] = (size_t)self->columns;
        options.tiles[1] = (size_t)self->rows;
        options.tiles[2] = (size_t)IF_USED("layers", self->layers);
    }
    give_water(self, &options);
    return options;
}

static guint simplify_of(const skerry_mesh_options *given)
{
    if (given->max_triangles || given->max_error > 0)
        return given->max_triangles ? TO_A_COUNT : TO_AN_ERROR;
    return given->no_simplify ? NOT_AT_ALL : BY_DEFAULT;
}

static guint sea_of(const skerry_mesh_options *given)
{
    if (given->flat_sea > 0)
        return given->water == SKERRY_WATER_SOLID ? SEA_FLAT_AND_SOLID : SEA_FLAT;
    return given->only ? SEA_LEFT_OUT : SEA_SOLID;
}

static guint texture_of(const skerry_mesh_options *given)
{
    if (!given->has_texture || !given->texture)
        return given->has_texture ? NO_TEXTURE : TEXTURE_BY_DEFAULT;
    guint choice = TEXTURE_512;
    while (choice + 1 < TEXTURE_CHOICES &&
           (size_t)SMALLEST_TEXTURE << (choice - TEXTURE_512) < given->texture)
        choice++;
    return choice;
}

static double or_else(double given, double usual)
{
    return given > 0 ? given : usual;
}

static void fill(EdExportForm *self, guint kind, guint preset, const char *path,
                 const skerry_mesh_options *given)
{
    guint water = given->water == SKERRY_WATER_SOLID ? WATER_SOLID : WATER_BY_DEFAULT;
    self->is_filling = true;
    g_object_set(self, "kind", kind, NULL);
    preset = export_form_has_preset(self, preset) ? preset : FOR_ANYTHING;
    g_free(self->formats);
    self->formats = suitable_formats(kind, preset);
    /* clang-format off */
    g_object_set(self, "preset", preset, "format", MAX(find_format(self->formats, path), 0),
                 "simplify", simplify_of(given), "sea", sea_of(given), "texture", texture_of(given),
                 "water", given->only ? WATER_LEFT_OUT : water,
                 "pivot", given->pivot, "up", given->up, "open", given->open,
                 "has-collider", given->collider > 0, "by-color", given->labels != NULL,
                 "has-palette", texture_of(given) != NO_TEXTURE,
                 "largest", given->largest, "fill-cavities", given->fill_cavities,
                 "fit", given->fit, "map-scale", given->map_scale, "voxel-size", given->voxel_size,
                 "relief", given->relief, "base", given->base,
                 "flat-sea", or_else(given->flat_sea, USUAL_STEP),
                 "max-error", or_else(given->max_error, USUAL_ERROR),
                 "max-triangles", or_else((double)given->max_triangles, USUAL_COUNT),
                 "collider", or_else((double)given->collider, USUAL_COLLIDER),
                 "lods", or_else((double)given->lods, 1),
                 "columns", or_else((double)given->tiles[0], 1),
                 "rows", or_else((double)given->tiles[1], 1),
                 "layers", or_else((double)given->tiles[2], 1), NULL);
    /* clang-format on */
    self->is_filling = false;
}

/* Which parts to keep is no matter of the target, and stays. */
static void use_preset(EdExportForm *self, guint kind, guint preset)
{
    skerry_mesh_options given = skerry_mesh_defaults();
    given.largest = self->largest;
    given.fill_cavities = self->fill_cavities;
    fill(self, kind, preset, "", &given);
}

void export_form_fill(EdExportForm *self, const export_plan *plan)
{
    const EdDocument *d = self->document;
    skerry_mesh_options none = skerry_mesh_defaults();
    guint preset = 0;
    while (plan && TARGETS[preset].target != plan->given.target)
        preset++;
    if (plan && (plan->kind == EXPORT_MESH || !d->is_volume))
        fill(self, plan->kind, preset, plan->path, &plan->given);
    else if (d->is_volume && !d->is_voxels)
        fill(self, EXPORT_MESH, FOR_PRINTING, ".stl", &none);
    else
        fill(self, EXPORT_MESH, FOR_BLENDER, "", &none);
    g_signal_emit_by_name(self, "changed");
}

static void take_change(EdExportForm *self, const GParamSpec *set)
{
    if (self->is_filling || !self->formats)
        return;
    if (strcmp(set->name, "kind") == 0)
        use_preset(self, self->kind, FOR_BLENDER);
    else if (strcmp(set->name, "preset") == 0)
        use_preset(self, self->kind, self->preset);
    else if (strcmp(set->name, "fit") == 0 && self->fit > 0) /* Only one can give the size. */
        g_object_set(self, "map-scale", 0.0, NULL);
    else if (strcmp(set->name, "map-scale") == 0 && self->map_scale > 0)
        g_object_set(self, "fit", 0.0, NULL);
    g_signal_emit_by_name(self, "changed");
}

static void finalize(GObject *object)
{
    g_free(ED_EXPORT_FORM(object)->formats);
    G_OBJECT_CLASS(ed_export_form_parent_class)->finalize(object);
}

static void ed_export_form_class_init(EdExportFormClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    ADD_MODEL(class, EdExportForm, document, ED_TYPE_DOCUMENT);
    ADD_SETTING(class, EdExportForm, kind);
    ADD_SETTING(class, EdExportForm, preset);
    ADD_SETTING(class, EdExportForm, format);
    ADD_SETTING(class, EdExportForm, simplify);
    ADD_SETTING(class, EdExportForm, sea);
    ADD_SETTING(class, EdExportForm, water);
    ADD_SETTING(class, EdExportForm, texture);
    ADD_SETTING(class, EdExportForm, pivot);
    ADD_SETTING(class, EdExportForm, up);
    ADD_SETTING(class, EdExportForm, has_collider);
    ADD_SETTING(class, EdExportForm, has_palette);
    ADD_SETTING(class, EdExportForm, by_color);
    ADD_SETTING(class, EdExportForm, open);
    ADD_SETTING(class, EdExportForm, largest);
    ADD_SETTING(class, EdExportForm, fill_cavities);
    ADD_SETTING(class, EdExportForm, fit);
    ADD_SETTING(class, EdExportForm, map_scale);
    ADD_SETTING(class, EdExportForm, voxel_size);
    ADD_SETTING(class, EdExportForm, relief);
    ADD_SETTING(class, EdExportForm, base);
    ADD_SETTING(class, EdExportForm, flat_sea);
    ADD_SETTING(class, EdExportForm, max_error);
    ADD_SETTING(class, EdExportForm, max_triangles);
    ADD_SETTING(class, EdExportForm, lods);
    ADD_SETTING(class, EdExportForm, collider);
    ADD_SETTING(class, EdExportForm, columns);
    ADD_SETTING(class, EdExportForm, rows);
    ADD_SETTING(class, EdExportForm, layers);
    ADD_SIGNAL(class, "changed", 0);
}

static void ed_export_form_init(EdExportForm *self)
{
    LISTEN(self, "notify", take_change, self);
}
