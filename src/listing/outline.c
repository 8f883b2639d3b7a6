#include "base/parse.h"
#include "listing/listing.h"

#include <ctype.h>

typedef struct {
    const char *text;
    size_t length;
    size_t line;
} Word;

typedef struct {
    Arena *arena;
    Listing *listing;
    Array(size_t) open_blocks; // the line at which each begins
    bool in_comment;
    int parentheses;
    size_t last_code_line;
    Word last_word;
    Word callee; // before the last parenthesis of this statement: a function's name, if `{` follows
    char last_sign; // 0 after a word
} Reader;

static bool is_word_character(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '$';
}

// A brace that starts its line belongs to the line before.
static void open_block(Reader *reader, size_t line) {
    bool is_function = reader->callee.line && reader->last_sign == ')';
    if (is_function && reader->open_blocks.count == 0) {
        reader->listing->lines.items[reader->callee.line - 1].defines =
            arena_copy(reader->arena, reader->callee.text, reader->callee.length);
    }
    array_add(&reader->open_blocks, reader->last_code_line ? reader->last_code_line : line);
}

// In `} else {`, the line stays in view to begin the next block.
static void close_block(Reader *reader, size_t line, const char *rest) {
    if (reader->open_blocks.count) {
        size_t first = reader->open_blocks.items[--reader->open_blocks.count];
        size_t last = strchr(rest, '{') ? line - 1 : line;
        reader->listing->lines.items[first - 1].fold_end = last > first ? last : 0;
    }
}

static void read_sign(Reader *reader, size_t line, const char *sign) {
    if (*sign == '(' && reader->parentheses++ == 0) {
        reader->callee = reader->last_word;
    } else if (*sign == ')') {
        reader->parentheses -= reader->parentheses > 0;
    } else if (*sign == '{') {
        open_block(reader, line);
    } else if (*sign == '}') {
        close_block(reader, line, sign);
    }

    if (strchr(";{}", *sign)) {
        reader->callee = (Word){0};
    }
    reader->last_sign = *sign;
}

static size_t quoted_length(const char *text) {
    size_t length = 1;
    while (text[length] && text[length] != *text) {
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    }
    return length + (text[length] != '\0');
}

// Returns how many characters it took.
static size_t read_token(Reader *reader, size_t line, const char *text) {
    size_t length = 0;
    while (is_word_character(text[length])) {
        length++;
    }

    if (length) {
        // HLSL has a semantic after the parameters: `) : SV_Target {`.
        reader->last_sign = reader->last_sign == ':' ? ')' : 0;
        reader->last_word = (Word){text, length, line};
    } else if (*text == '"') {
        length = quoted_length(text);
    } else {
        read_sign(reader, line, text);
    }
    reader->last_code_line = *text == ';' || *text == '}' ? 0 : line;
    return length ? length : 1;
}

static void read_line(Reader *reader, size_t line, const char *text) {
    if (!reader->in_comment && text[strspn(text, " ")] == '#') {
        return;
    }

    while (*text && (reader->in_comment || !starts_with(text, "//"))) {
        if (starts_with(text, reader->in_comment ? "*/" : "/*")) {
            reader->in_comment = !reader->in_comment;
            text += 2;
        } else {
            text += reader->in_comment || *text == ' ' ? 1 : read_token(reader, line, text);
        }
    }
}

void outline_source(Arena *arena, Listing *listing) {
    Reader reader = {.arena = arena, .listing = listing};
    for (size_t line = 1; line <= listing->lines.count; line++) {
        read_line(&reader, line, listing->lines.items[line - 1].text);
    }
    array_free(&reader.open_blocks);
}

static const char *label_of(Arena *arena, const char *text) {
    text += strspn(text, " ");
    size_t length = *text == '.';
    while (is_word_character(text[length])) {
        length++;
    }

    bool stands_alone =
        text[length] == ':' && text[length + 1 + strspn(text + length + 1, " ")] == 0;
    return length && stands_alone ? arena_copy(arena, text, length) : NULL;
}

void outline_assembly(Arena *arena, Listing *listing) {
    CodeLine *block = NULL;
    for (size_t line = 1; line <= listing->lines.count; line++) {
        CodeLine *code = &listing->lines.items[line - 1];
        code->defines = label_of(arena, code->text);
        if (code->defines) {
            block = code;
        } else if (block) {
            block->fold_end = line;
        }
    }
}
