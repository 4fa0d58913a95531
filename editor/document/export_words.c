#include "document/export_words.h"

#include "document/messages.h"

char *word_export(const export_plan *x)
{
    g_autofree char *size = g_format_size(x->bytes),
                    *others = g_strdup_printf(" and %zu more", x->files - 1);
    return g_strdup_printf("Exported %s%s: %s, %s", x->first_file, x->files > 1 ? others : "", size,
                           x->outcome);
}

char *word_details(const export_plan *x)
{
    GString *text = g_string_new(NULL);
    if (x->import_settings)
        g_string_printf(text, "Type these into the importer:\n%s", x->import_settings);
    for (int i = 0; i < x->warnings.count; i++) {
        g_autofree char *warning = word_warning(&x->warnings, i);
        *warning = g_ascii_toupper(*warning);
        g_string_append_printf(text, "%s%s.", text->len ? "\n" : "", warning);
    }
    return g_string_free(text, !text->len);
}

static void add_if(GPtrArray *things, bool is_left_out, const char *thing)
{
    if (is_left_out)
        g_ptr_array_add(things, (char *)thing);
}

static bool has_cover(const EdDocument *d)
{
    const skerry_landscape *landscape = skerry_world_get_landscape(d->world);
    return !d->is_volume && (landscape->climate || landscape->rule_count);
}

static void add_water(GPtrArray *things, const EdDocument *d, bool with_sea)
{
    const skerry_landscape *landscape = skerry_world_get_landscape(d->world);
    add_if(things, with_sea && d->info.settings.has_sea_level, "the sea’s water");
    add_if(things, landscape->lakes, "lakes");
    add_if(things, landscape->rivers > 0, "rivers");
}

static void list_for_mesh(GPtrArray *things, const export_plan *x,
                          const skerry_mesh_options *settled, const EdDocument *d)
{
    bool is_stl = has_extension(x->path, ".stl"), is_ply = has_extension(x->path, ".ply"),
         has_colors = settled->texture || is_ply || has_extension(x->path, ".glb"),
         has_solid_water = settled->water == SKERRY_WATER_SOLID;
    add_if(things, is_stl, "all colours");
    add_if(things, !is_stl && !has_colors && has_cover(d), "the colours of the cover");
    add_if(things, settled->flat_sea > 0, "the shape of the seabed");
    /* The library itself says that solid water has no rivers. */
    if (!d->is_volume && (x->given.only || ((is_stl || is_ply) && !has_solid_water)))
        add_water(things, d, true);
    add_if(things, settled->open, "the sides and the base");
    add_if(things, settled->fill_cavities, "sealed cavities");
    add_if(things, settled->largest, "all parts but the largest");
}

char *word_left_out(const export_plan *x, const skerry_mesh_options *settled, const EdDocument *d)
{
    g_autoptr(GPtrArray) things = g_ptr_array_new();
    if (x->kind == EXPORT_MESH) {
        list_for_mesh(things, x, settled, d);
    } else if (!x->given.target) { /* With one, the library names all this in a warning. */
        add_if(things, x->kind == EXPORT_COAST && !has_extension(x->path, ".png"), "heights");
        add_if(things, d->info.bricks, "caves and other sculpting");
        add_if(things, has_cover(d), "cover");
        add_water(things, d, x->kind == EXPORT_HEIGHTMAP);
    }
    add_if(things, d->info.levels, "the 2D levels, which the Physics view exports");
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < things->len; i++)
        g_string_append_printf(text, "%s%s%s",
                               i == 0                ? "Left out: "
                               : i + 1 < things->len ? ", "
                                                     : " and ",
                               (const char *)things->pdata[i], i + 1 < things->len ? "" : ".");
    return g_string_free(text, !text->len);
}
