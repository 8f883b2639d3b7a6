#include "analysis/flags.h"

#include <string.h>

static size_t length_of(const char *flag) {
    return strcspn(flag, "|");
}

static const char *next_flag(const char *flag) {
    const char *bar = strchr(flag, '|');
    return bar ? bar + 1 : NULL;
}

static bool holds(const char *flags, const char *wanted) {
    for (const char *flag = flags; flag; flag = next_flag(flag)) {
        if (length_of(flag) == length_of(wanted) && strncmp(flag, wanted, length_of(flag)) == 0) {
            return true;
        }
    }
    return false;
}

bool flags_within(const char *flags, const char *others) {
    for (const char *flag = flags; flag; flag = next_flag(flag)) {
        if (!holds(others, flag)) {
            return false;
        }
    }
    return flags;
}

bool flags_all_mention(const char *flags, const char *word) {
    for (const char *flag = flags; flag; flag = next_flag(flag)) {
        if (!memmem(flag, length_of(flag), word, strlen(word))) {
            return false;
        }
    }
    return flags;
}
