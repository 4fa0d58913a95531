/* A command: its options, its help, and the function that runs it. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <skerry/skerry.h>

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

/* Everything that a command line can say. */
typedef struct arguments {
    const char *input, *output, *script, *layer, *materials_output;
    bool json, help;
    skerry_job job;
    skerry_open_options open;
    skerry_terrain_options terrain;
    skerry_coast_options coast;
    skerry_collide_options collide;
    const char *frames;
    size_t frame_every;
    skerry_generate_options generate;
    skerry_slice_options slice;
    double at[2]; /* NaN, as the slice's ends are, until they are given. */
    skerry_mesh_options mesh;
    double levels[SKERRY_MAX_LEVELS];
    skerry_check_options check;
} arguments;

typedef struct option option;

/* Stores the text's value. Returns NULL or, if it has none, what was expected. */
typedef const char *option_parser(const option *self, const char *text, arguments *out);

struct option {
    const char *name;
    const char *value; /* Its name in the help, or its choices as "a|b"; NULL for a flag. */
    option_parser *parse;
    size_t offset; /* Of the member of `arguments` that it sets. */
    const char *help;
    int first_choice; /* The enum value of the first choice. */
};

#define MEMBER(name) offsetof(arguments, name)

typedef struct option_group {
    const char *title;
    const option *options; /* Ends with a zeroed one. */
} option_group;

typedef struct command {
    const char *name, *usage, *summary, *examples;
    bool takes_no_input, needs_output, reads_a_level;
    bool works_in_place;               /* Its output may be its input. */
    const option_group *const *groups; /* Ends with NULL. */
    /* One of these two. The second gets its input opened for it. */
    int (*run)(const arguments *given);
    int (*run_on_grid)(const arguments *given, skerry_grid *grid, double opening_ms);
} command;

extern const command new_command, edit_command, slice_command, info_command, convert_command,
    mesh_command, check_command, coast_command, collide_command, simulate_command;
extern const option_group common_options, grid_options, terrain_options, level_options;

/* Fills `out` from the words after the command's name, or reports a mistake and returns false. */
bool parse_arguments(const command *chosen, char **words, arguments *out);

void print_help(const command *chosen);

#endif
