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
    {"water sheet", "water as a surface"},
    {"labels all", "“A part for each colour”"},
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
    {"format", "“Format”"},
    {"format physicseditor", "the Phaser format"},
};

/* The options that the editor has no control for. Advice to use one is left out. */
static const char *const UNOFFERED[] = {
    "as",       "at",          "between",          "grow",         "inside",
    "invert",   "keep_colors", "material_map",     "materials",    "max_height_error",
    "min_area", "min_depth",   "no_simplify",      "no_uvs",       "nodes",
    "only",     "pixel_size",  "pixels_per_meter", "radius",       "refine",
    "region",   "roughness",   "sprites",          "texture_from", "threshold",
    NULL};

/* So is advice to run one of these. */
static const char *const COMMANDS[] = {"skerry mesh", "skerry map", "skerry slice",
                                       "skerry simulate"};

/* While a message is worded, this stands before each option that is not offered. */
#define UNOFFERED_MARK "\x01"

static const char *find_control(const char *term)
{
    for (size_t i = 0; i < G_N_ELEMENTS(CONTROLS); i++)
        if (strcmp(CONTROLS[i].term, term) == 0)
            return CONTROLS[i].words;
    return NULL;
}

bool has_wording(const char *key)
{
    return find_control(key) || g_strv_contains(UNOFFERED, key);
}

static void name_control(void *user, const char *key, const char *value, char *name, size_t size)
{
    (void)user;
    g_autofree char *term = g_strjoin(" ", key, value, NULL);
    if (find_control(term))
        g_strlcpy(name, find_control(term), size);
    else if (find_control(key))
        g_snprintf(name, size, "%s %s", find_control(key), value);
    else
        g_snprintf(name, size, UNOFFERED_MARK "%s", g_strdelimit(term, "_", ' '));
}

static const char *find_unoffered(const char *text)
{
    const char *first = strstr(text, UNOFFERED_MARK);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        const char *command = strstr(text, COMMANDS[i]);
        first = command && (!first || command < first) ? command : first;
    }
    return first;
}

/* Of advice, it keeps the ways before the first that the editor cannot go. */
static void trim_advice(char *clause)
{
    const char *unoffered = find_unoffered(clause);
    char *last_way = unoffered ? g_strrstr_len(clause, unoffered - clause, ", ") : NULL;
    if (last_way && g_strstr_len(clause, last_way - clause, "“"))
        *last_way = '\0';
    else if (unoffered)
        *clause = '\0';
}

/* A message is a file and a cause, and then advice after each semicolon. The file's name may have
 * those too, but ends in a colon. */
static char *without_unoffered(const char *text)
{
    const char *cause = strstr(text, ": "), *advice = strstr(cause ? cause : text, "; ");
    GString *kept = g_string_new_len(text, advice ? advice - text : -1);
    g_auto(GStrv) clauses = g_strsplit(advice ? advice : "", "; ", -1);
    for (char **clause = clauses; *clause; clause++) {
        trim_advice(*clause);
        if (**clause)
            g_string_append_printf(kept, "; %s", *clause);
    }
    g_string_replace(kept, UNOFFERED_MARK, "", 0);
    return g_string_free(kept, FALSE);
}

static char *word(const char *message, const skerry_mentions *mentions)
{
    char text[2 * sizeof(skerry_error)];
    skerry_word_message(message, mentions, name_control, NULL, text, sizeof text);
    g_autofree char *useful = without_unoffered(text);
    return g_utf8_make_valid(useful, -1);
}

char *word_error(const skerry_error *error)
{
    return word(error->message, &error->mentions);
}

char *word_warning(const skerry_warnings *warnings, int index)
{
    return word(warnings->messages[index], &warnings->mentions[index]);
}
