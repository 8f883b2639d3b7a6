#include "analysis/folding.h"

#include <ctype.h>
#include <string.h>

// Fewer hexadecimal digits than this are more likely a word, as in "face2".
enum {
    SHORTEST_BARE_HEX = 8
};

static size_t count_while(const char *text, int (*test)(int)) {
    size_t count = 0;
    while (test((unsigned char)text[count])) {
        count++;
    }
    return count;
}

// The length of the number that `text` starts with: decimal, 0x..., or a hash or bare address.
static size_t number_length(const char *text) {
    size_t hex = count_while(text, isxdigit);
    if (hex == 1 && text[0] == '0' && text[1] == 'x' && isxdigit((unsigned char)text[2])) {
        return 2 + count_while(text + 2, isxdigit);
    }
    return hex >= SHORTEST_BARE_HEX ? hex : count_while(text, isdigit);
}

static void fold(const char *name, char *folded, size_t room) {
    size_t length = 0;
    while (name && *name && length < room - 1) {
        size_t number = number_length(name);
        folded[length++] = number ? '#' : *name;
        name += number ? number : 1;
    }
    folded[length] = '\0';
}

void fold_name(const char *name, FoldedName *folded) {
    fold(name, folded->text, sizeof folded->text);
}

const char *folded_copy(Arena *arena, const char *name) {
    size_t room = strlen(name) + 1;
    char *folded = arena_new(arena, char, room);
    fold(name, folded, room);
    return folded;
}
