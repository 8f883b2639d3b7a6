// A failure on its way up to the command line, which alone prints it.
#pragma once

#include <stdbool.h>

typedef struct {
    char cause[1024]; // what went wrong, as a sentence
    char cure[512];   // what the user can do about it; may be empty
} Error;

__attribute__((format(printf, 2, 3))) void error_set_cause(Error *error, const char *format, ...);
__attribute__((format(printf, 2, 3))) void error_set_cure(Error *error, const char *format, ...);

// Both are false, so that a failing function can end with `return fail(...)`.
#define fail(error, ...) (error_set_cause(error, __VA_ARGS__), false)
#define suggest(error, ...) (error_set_cure(error, __VA_ARGS__), false)
