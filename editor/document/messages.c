#include "document/messages.h"

#include <glib.h>

/* By the option's key, or by its key and value where the value has a name of its own. */
static const struct {
    const char *term, *words;
} CONTROLS[] = {
    /* The inspector. */
    {"sea_level", "“Sea level”"},
    {"exaggerate", "“Exaggeration”"},
    {"planet", "“Planet”"},
    {"level", "“Level”"},
    {"blur", "“Blur”"},
    {"min_volume", "“Specks”"},
    {"smooth", "“Smooth”"},
    {"labels", "“Labels”"},
    {"method", "“Method”"},
    {"sharp", "“Method” dual, sharp"},
    {"layer", "“Level”"},
    {"shape", "“Shape”"},
    {"tolerance", "“Tolerance”"},
    {"chunk", "“Chunk size”"},
    /* The Section tool. */
    {"from", "the section’s start"},
    {"to", "its end"},
    /* New World. */
    {"preset", "“Kind”"},
    {"size", "“Size”"},
    {"seed", "“Seed”"},
    /* Open With Options. */
    {"dims", "“Columns”, “Rows”"},
    {"type", "“Type”"},
    {"endian", "“Big-endian”"},
    {"cell_size", "“Cell size”"},
    {"z_scale", "“Height of one step”"},
    {"z_offset", "“Height of value 0”"},
    {"terrain_rgb", "“Mapbox Terrain-RGB”"},
    {"terrarium", "“Terrarium”"},
    {"key", "“Colour of air”"},
    {"nodata", "“Missing heights”"},
    {"nodata_value", "“Value that means missing”"},
    {"spacing", "“Spacing”"},
    {"series", "“DICOM series”"},
    {"frame", "“Frame”"},
    {"space", "“Space”"},
    {"bounds", "“Bounds”"},
    {"crop", "“Crop”"},
    {"clip", "“Outline”"},
    {"resample", "“Resample”"},
    /* Export, and Export Level. */
    {"output", "the file’s name"},
    {"for", "“For”"},
    {"fit", "“Longer side”"},
    {"map_scale", "“Scale”"},
    {"relief", "“Relief”"},
    {"base", "“Base”"},
    {"flat_sea", "a flat “Sea” with a step of"},
    {"water", "“Water”"},
    {"water solid", "solid water"},
    {"tiles", "“Tiles”"},
    {"texture", "“Texture”"},
    {"lods", "“Levels of detail”"},
    {"collider", "“Collider”"},
    {"open", "“Leave the edges open”"},
    {"voxel_size", "“Voxel size”"},
    {"pivot", "“Zero is at”"},
    {"up", "“Up”"},
    {"max_error", "“Greatest error”"},
    {"max_triangles", "“Most triangles”"},
    {"largest", "“Only the largest part”"},
    {"fill_cavities", "“Fill sealed cavities”"},
    {"format physicseditor", "the Phaser format"},
};

static const char *find_control(const char *term)
{
    for (size_t i = 0; i < G_N_ELEMENTS(CONTROLS); i++)
        if (strcmp(CONTROLS[i].term, term) == 0)
            return CONTROLS[i].words;
    return NULL;
}

/* An option that has no control is still one that the skerry command takes. */
static void name_control(void *user, const char *key, const char *value, char *name, size_t size)
{
    (void)user;
    g_autofree char *term = g_strjoin(" ", key, value, NULL);
    if (find_control(term))
        g_strlcpy(name, find_control(term), size);
    else if (find_control(key))
        g_snprintf(name, size, "%s %s", find_control(key), value);
    else
        g_snprintf(name, size, "the command line’s “%s”", g_strdelimit(term, "_", ' '));
}

static char *word(const char *message, const skerry_mentions *mentions)
{
    char text[2 * sizeof(skerry_error)];
    skerry_word_message(message, mentions, name_control, NULL, text, sizeof text);
    return g_utf8_make_valid(text, -1);
}

char *word_error(const skerry_error *error)
{
    return word(error->message, &error->mentions);
}

char *word_warning(const skerry_warnings *warnings, int index)
{
    return word(warnings->messages[index], &warnings->mentions[index]);
}
