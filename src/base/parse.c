#include "base/parse.h"

#include "base/memory.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Returns where the digits end, or NULL.
static const char *read_count(const char *text, int64_t *count) {
    if (!isdigit((unsigned char)*text)) {
        return NULL;
    }

    char *end;
    errno = 0;
    *count = strtoll(text, &end, 10);
    return errno ? NULL : end;
}

bool parse_count(const char *text, int64_t *count) {
    const char *end = read_count(text, count);
    return end && !*end;
}

bool parse_range(const char *text, Range *range) {
    int64_t first;
    const char *end = read_count(text, &first);
    if (!end) {
        return false;
    }

    int64_t last = first;
    if (*end && (*end != '-' || !parse_count(end + 1, &last))) {
        return false;
    }
    *range = range_of(first, last);
    return first <= last;
}

bool parse_duration(const char *text, int64_t *duration_ns) {
    static const struct {
        const char *name;
        double ns;
    } units[] = {{"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", 1e9}, {"m", 60e9}, {"h", 3600e9}};

    char *unit;
    double number = strtod(text, &unit);
    if (unit == text || unit != text + strspn(text, "0123456789.")) {
        return false;
    }

    for (size_t index = 0; index < COUNT_OF(units); index++) {
        double rounded = number * units[index].ns + 0.5;
        if (strcmp(unit, units[index].name) == 0 && rounded < 9e18) {
            *duration_ns = (int64_t)rounded;
            return true;
        }
    }
    return false;
}

bool parse_choice(const char *text, const char *choices, int *choice) {
    const char *next = choices;
    for (int index = 0; *next; index++) {
        size_t length = strcspn(next, "|");
        if (length == strlen(text) && strncmp(next, text, length) == 0) {
            *choice = index;
            return true;
        }
        next += length + (next[length] == '|');
    }
    return false;
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

const char *last_part_of_path(const char *path) {
    const char *slash = path ? strrchr(path, '/') : NULL;
    return slash ? slash + 1 : path;
}
