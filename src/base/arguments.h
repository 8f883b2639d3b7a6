// Named options and their values, whether they came from a command line or from a web address.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/range.h"

// A list of these ends with a null name.
typedef struct {
    const char *name;  // without the dashes
    const char *value; // what the help calls its value; NULL for a switch
    const char *help;
    char letter;            // its short form, if it has one
    bool value_is_optional; // and so can only follow an equals sign
} Option;

typedef struct {
    const char *name;
    const char *value; // empty for a switch
} Argument;

// The strings belong to the caller.
typedef Array(Argument) Arguments;

const Option *find_option(const Option *options, const char *name);

// The last value given under that name, or NULL.
const char *argument_text(const Arguments *arguments, const char *name);

// These leave the result as it is if the option is absent, and fail if its value is malformed.
bool argument_count(const Arguments *arguments, const char *name, int64_t *count, Error *error);
bool argument_range(const Arguments *arguments, const char *name, Range *range, Error *error);
bool argument_duration(const Arguments *arguments, const char *name, int64_t *duration_ns,
                       Error *error);

// `choices` is a list such as "text|json|csv", and the result is a place in it.
bool argument_choice(const Arguments *arguments, const char *name, const char *choices, int *choice,
                     Error *error);

// The same for one word of an option's value.
bool choose_for_option(const char *name, const char *word, const char *choices, int *choice,
                       Error *error);
