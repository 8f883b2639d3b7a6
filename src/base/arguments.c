#include "base/arguments.h"

#include "base/parse.h"

#include <string.h>

const Option *find_option(const Option *options, const char *name) {
    for (const Option *option = options; option && option->name; option++) {
        if (strcmp(option->name, name) == 0) {
            return option;
        }
    }
    return NULL;
}

const char *argument_text(const Arguments *arguments, const char *name) {
    const char *value = NULL;
    array_each (argument, arguments) {
        if (strcmp(argument->name, name) == 0) {
            value = argument->value;
        }
    }
    return value;
}

bool argument_count(const Arguments *arguments, const char *name, int64_t *count, Error *error) {
    const char *text = argument_text(arguments, name);
    return !text || parse_count(text, count) ||
           fail(error, "--%s takes a whole number, not '%s'.", name, text);
}

bool argument_range(const Arguments *arguments, const char *name, Range *range, Error *error) {
    const char *text = argument_text(arguments, name);
    return !text || parse_range(text, range) ||
           fail(error, "--%s takes a range from low to high, such as 100-110, not '%s'.", name,
                text);
}

bool argument_duration(const Arguments *arguments, const char *name, int64_t *duration_ns,
                       Error *error) {
    const char *text = argument_text(arguments, name);
    return !text || parse_duration(text, duration_ns) ||
           fail(error, "--%s takes a time with its unit, such as 2.5s or 33ms, not '%s'.", name,
                text);
}

bool choose_for_option(const char *name, const char *word, const char *choices, int *choice,
                       Error *error) {
    return parse_choice(word, choices, choice) ||
           fail(error, "--%s takes one of %s, not '%s'.", name, choices, word);
}

bool argument_choice(const Arguments *arguments, const char *name, const char *choices, int *choice,
                     Error *error) {
    const char *text = argument_text(arguments, name);
    return !text || choose_for_option(name, text, choices, choice, error);
}
