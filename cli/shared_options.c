/* The options that several commands take. */
#include "values.h"

const option_group common_options = {
    "Options of every command",
    (const option[]){
        {"--json", NULL, parse_flag, MEMBER(json), "Print one JSON report in place of the summary.",
         0},
        {"--threads", "N", parse_threads, 0, "How many to use. Default: one for each core.", 0},
        {"--help", NULL, parse_flag, MEMBER(help), "Show this text.", 0},
        {0}}};

const option_group grid_options = {
    "Reading the input",
    (const option[]){
        {"--dims", "XxY[xZ]", parse_dims, 0,
         "The size of a raw file, x varying fastest. Default: a square heightmap.", 0},
        {"--type", "TYPE", parse_type, 0,
         "Its samples: u8, i8, u16, i16, u32, i32, u64, i64, f32 or f64. Default for a heightmap: "
         "u16.",
         0},
        {"--endian", "little|big", parse_endian, 0, "Its byte order. Default: little.", 0},
        {"--spacing", "X,Y,Z", parse_spacing, 0,
         "The distance between a volume's samples, in place of the file's.", 0},
        {"--cell-size", "X[,Y]", parse_cell_size, 0, "The same for a heightmap.", 0},
        {"--z-scale", "F", parse_not_zero, MEMBER(open.z_scale),
         "Height is the stored value times this...", 0},
        {"--z-offset", "H", parse_number, MEMBER(open.z_offset), "...plus this.", 0},
        {"--terrain-rgb", NULL, parse_flag, MEMBER(open.terrain_rgb),
         "The PNG is a Mapbox Terrain-RGB tile.", 0},
        {"--nodata", "sea|fill", parse_choice, MEMBER(open.nodata),
         "Put missing heights at the sea level, or interpolate them. Default: fill for .hgt, else "
         "sea.",
         SKERRY_NODATA_SEA},
        {"--nodata-value", "V", parse_nodata_value, MEMBER(open.nodata_value),
         "The stored value that means missing, in place of the file's.", 0},
        {0}}};

const option_group terrain_options = {
    "Land and sea",
    (const option[]){{"--sea-level", "S", parse_sea_level, MEMBER(terrain.sea_level),
                      "Land is what lies strictly above it.", 0},
                     {"--refine", "N", parse_refine, 0,
                      "Split each triangle in four, N times: at the shore, or midway.", 0},
                     {"--roughness", "R", parse_not_negative, MEMBER(terrain.roughness),
                      "Move the new vertices by up to R times their edge's length, for fractal "
                      "coasts. From 0 to 1.",
                      0},
                     {"--seed", "N", parse_seed, MEMBER(terrain.seed), "Which way they move.", 0},
                     {"--planet", NULL, parse_flag, MEMBER(terrain.planet),
                      "Wrap the map, as longitude by latitude, round a sphere.", 0},
                     {"--radius", "R", parse_positive, MEMBER(terrain.radius),
                      "The sphere's, in height units. Default: 6371000.", 0},
                     {0}}};

const option_group level_options = {
    "Reading a level",
    (const option[]){{"--layer", "NAME", parse_text, MEMBER(open.layer),
                      "Which level of a world, if it has several.", 0},
                     {"--threshold", "N", parse_threshold, 0,
                      "A pixel is solid from this alpha up or, if all are opaque, from this "
                      "brightness. Default: 128.",
                      0},
                     {"--invert", NULL, parse_flag, MEMBER(open.invert),
                      "Swap solid and air, before --materials applies.", 0},
                     {"--materials", "M.json", parse_text, MEMBER(open.materials),
                      "Gives colours their materials, such as [{\"color\": \"#3060ff\", \"solid\": "
                      "false}]. Other keys: name, friction, density, anchor, indestructible.",
                      0},
                     {"--material-map", "M.png", parse_text, MEMBER(open.material_map),
                      "Takes those colours from a second image.", 0},
                     {0}}};
