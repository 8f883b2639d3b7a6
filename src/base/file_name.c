#include "base/file_name.h"

#include <ctype.h>

enum {
    LONGEST_NAME = 48
};

char *as_file_name(Arena *arena, const char *text) {
    char *word = arena_format(arena, "%.*s", LONGEST_NAME, text && *text ? text : "unnamed");
    for (char *next = word; *next; next++) {
        *next = isalnum((unsigned char)*next) ? *next : '_';
    }
    return word;
}
