/* What every test suite uses. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "support/common.h"

#include <math.h>
#include <skerry/skerry.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Runs the test in an empty folder of its own. */
#define TEST(function) cmocka_unit_test_setup_teardown(function, enter_empty_folder, leave_folder)
#define UNUSED_STATE void **state __attribute__((unused)) /* NOLINT(bugprone-macro-parentheses) */
#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        cmocka_set_test_filter(getenv("SKERRY_TESTS"));                                            \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

int enter_empty_folder(void **state);
int leave_folder(void **state);

/* cmocka's own failures jump away, but are not declared so, which misleads analysers. */
__attribute__((noreturn, format(printf, 3, 4))) void fail_at(const char *file, int line,
                                                             const char *format, ...);
#define require(condition)                                                                         \
    ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, "not so: %s", #condition))

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define HOST_ENDIAN "big"
#else
#define HOST_ENDIAN "little"
#endif

/* Frees all that would last until the test ends, and starts another sequence of random numbers. */
void start_case(uint64_t seed);

/* For calls to fill. The two checks below read it. */
extern skerry_error error;

#define assert_ok(call)                                                                            \
    ((call) == SKERRY_OK ? (void)0 : fail_at(__FILE__, __LINE__, "%s", error.message))
#define assert_fails(call, expected, words) check_failure(call, expected, words, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, words) check_contains(text, words, __FILE__, __LINE__)

void check_failure(skerry_status status, skerry_status expected, const char *words,
                   const char *file, int line);
void check_near(double value, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *words, const char *file, int line);

/* Memory that lasts until the test ends, zeroed. */
void *test_memory(size_t size);

/* The same sequence in every run: each test starts from one seed. */
uint64_t random_bits(void);
size_t random_below(size_t end);
double random_between(double low, double high);

typedef struct contents {
    char *bytes; /* Terminated; they last until the test ends. */
    size_t size;
} contents;

/* These return the path. */
const char *write_bytes(const char *path, const void *bytes, size_t size);
const char *write_text(const char *path, const char *text);
const char *append_bytes(const char *path, const void *bytes, size_t size);
const char *append_gzip(const char *path, const void *bytes, size_t size);

contents read_stream(FILE *file);
contents read_file(const char *path);
bool same_files(const char *a, const char *b);
size_t count_files(void);

/* Switches to a locale that writes 1,5. Returns false if none is installed. */
bool use_decimal_comma(void);
void use_plain_locale(void);

/* Grids that last until the test ends. */
skerry_grid *keep_grid(skerry_grid *grid);
skerry_grid *open_grid(const char *path, const skerry_open_options *options);
skerry_grid *wrap_volume(const void *samples, skerry_layout layout);

double sample_of(skerry_grid *grid, size_t x, size_t y, size_t z);

/* Opens a file and reads all of it. */
skerry_status try_reading(const char *path);

#endif
