/* Parsers for the values of options. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include "command.h"

/* These set the member at the option's offset, of the type in the comment. */
option_parser parse_flag;                                                       /* bool */
option_parser parse_text;                                                       /* const char * */
option_parser parse_size;                                                       /* size_t, from 1 */
option_parser parse_number, parse_positive, parse_not_negative, parse_not_zero; /* double */
option_parser parse_sea_level, parse_nodata_value; /* double; they also note that it was given. */
option_parser parse_point;                         /* double[2] */
option_parser parse_seed;                          /* uint64_t */
option_parser parse_choice;                        /* An enum. For a flag, its first_choice. */

/* These know their own members. */
option_parser parse_threads, parse_level, parse_region, parse_dims, parse_type, parse_endian,
    parse_spacing, parse_cell_size, parse_refine, parse_chunk, parse_threshold, parse_as;

bool is_same_file(const char *one, const char *other);

#endif
