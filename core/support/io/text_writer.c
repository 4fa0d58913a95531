#include "support/io/text_writer.h"

#include "support/numbers/print.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_PIECE = 1024 };

void sk_text_start(sk_text_writer *text, sk_output *output, const skerry_job *job,
                   skerry_error *error)
{
    text->output = output;
    text->job = job;
    text->error = error;
    text->status = SKERRY_OK;
    text->done = text->total = text->used = 0;
}

skerry_status sk_text_finish(sk_text_writer *text)
{
    if (text->status == SKERRY_OK)
        text->status = sk_progress(text->job, "writing", text->done, text->total, text->error);
    if (text->status == SKERRY_OK)
        text->status = sk_output_write(text->output, text->buffer, text->used, text->error);
    text->used = 0;
    return text->status;
}

static char *room_for_a_piece(sk_text_writer *text)
{
    assert(text->used <= SK_TEXT_BUFFER);
    if (text->used + LONGEST_PIECE > SK_TEXT_BUFFER)
        sk_text_finish(text);
    return text->buffer + text->used;
}

void sk_text_put(sk_text_writer *text, const char *string)
{
    while (*string) {
        char *start = room_for_a_piece(text), *out = start;
        while (*string && out < start + LONGEST_PIECE)
            *out++ = *string++;
        text->used += (size_t)(out - start);
    }
}

void sk_text_print(sk_text_writer *text, const char *format, ...)
{
    char *out = room_for_a_piece(text);
    va_list values;
    va_start(values, format);
    text->used += sk_min((size_t)vsnprintf(out, LONGEST_PIECE, format, values), LONGEST_PIECE - 1);
    va_end(values);
}

void sk_text_float(sk_text_writer *text, const char *before, float value)
{
    sk_text_put(text, before);
    text->used = (size_t)(sk_print_float(room_for_a_piece(text), value) - text->buffer);
}

void sk_text_fixed(sk_text_writer *text, const char *before, double value, int decimals)
{
    sk_text_put(text, before);
    text->used = (size_t)(sk_print_fixed(room_for_a_piece(text), value, decimals) - text->buffer);
}

void sk_text_double(sk_text_writer *text, const char *before, double value)
{
    sk_text_put(text, before);
    sk_text_put(text, sk_double_text(value).text);
}

/* A control character that is not among `controls`, unless that is NULL, becomes '?'. */
static void put_escaped(sk_text_writer *text, const char *string, const char *special,
                        const char *controls, const char *format)
{
    sk_text_put(text, "\"");
    for (; *string; string++) {
        bool is_control = (unsigned char)*string < ' ';
        if (is_control && controls && !strchr(controls, *string))
            sk_text_put(text, "?");
        else
            sk_text_print(text, strchr(special, *string) || is_control ? format : "%c", *string);
    }
    sk_text_put(text, "\"");
}

void sk_put_json_string(sk_text_writer *text, const char *string)
{
    put_escaped(text, string, "\"\\", NULL, "\\u%04x");
}

void sk_put_xml_string(sk_text_writer *text, const char *string)
{
    put_escaped(text, string, "\"&<>", "\t\n\r", "&#%d;");
}
