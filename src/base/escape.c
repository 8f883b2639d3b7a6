#include "base/escape.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    uint32_t code;
    size_t length;
    bool valid;
} Character;

static Character next_character(const char *text) {
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    const Character invalid = {.code = bytes[0], .length = 1};

    if (bytes[0] < 0x80) {
        return (Character){.code = bytes[0], .length = 1, .valid = true};
    }
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return invalid;
    }

    size_t length = 2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t index = 1; index < length; index++) {
        if ((bytes[index] & 0xC0) != 0x80) {
            return invalid;
        }
        code = code << 6 | (bytes[index] & 0x3F);
    }

    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code < least_code[length] || code > 0x10FFFF || surrogate) {
        return invalid;
    }
    return (Character){.code = code, .length = length, .valid = true};
}

static bool between(uint32_t code, uint32_t first, uint32_t last) {
    return code >= first && code <= last;
}

static bool is_printable(Character character) {
    uint32_t code = character.code;
    bool reorders = between(code, 0x202A, 0x202E) || between(code, 0x2066, 0x2069);
    return character.valid && code >= 0x20 && !between(code, 0x7F, 0x9F) && !reorders;
}

uint32_t take_printable(const char **text, uint32_t otherwise) {
    Character character = next_character(*text);
    *text += character.length;
    return is_printable(character) ? character.code : otherwise;
}

char *escape_for_terminal(Arena *arena, const char *text) {
    char *escaped = arena_allocate(arena, strlen(text) + 1, 4);
    char *end = escaped;

    while (*text) {
        Character character = next_character(text);
        for (size_t index = 0; index < character.length; index++, text++) {
            if (is_printable(character)) {
                *end++ = *text;
            } else {
                end += sprintf(end, "\\x%02x", (unsigned char)*text);
            }
        }
    }
    return escaped;
}

static size_t cells_of(uint32_t code) {
    if (between(code, 0x300, 0x36F) || between(code, 0x200B, 0x200F)) {
        return 0;
    }
    bool wide = between(code, 0x2E80, 0xA4CF) || between(code, 0xAC00, 0xD7A3) ||
                between(code, 0xFF00, 0xFF60) || between(code, 0x1F300, 0x1FAFF);
    return wide ? 2 : 1;
}

size_t text_width(const char *text) {
    size_t width = 0;
    while (*text) {
        Character character = next_character(text);
        width += cells_of(character.code);
        text += character.length;
    }
    return width;
}

size_t text_fitting(const char *text, size_t width) {
    size_t length = 0;
    while (text[length]) {
        Character character = next_character(text + length);
        if (cells_of(character.code) > width) {
            break;
        }
        width -= cells_of(character.code);
        length += character.length;
    }
    return length;
}

void write_json_text(FILE *output, const char *text) {
    putc('"', output);
    while (*text) {
        Character character = next_character(text);
        if (!character.valid) {
            fputs("\\ufffd", output);
        } else if (*text == '"' || *text == '\\') {
            fprintf(output, "\\%c", *text);
        } else if (!is_printable(character)) {
            fprintf(output, "\\u%04x", character.code);
        } else if (character.length == 1) {
            putc(*text, output);
        } else {
            fwrite(text, 1, character.length, output);
        }
        text += character.length;
    }
    putc('"', output);
}

static bool looks_like_formula(const char *text) {
    char first = text[strspn(text, " ")];
    return first && strchr("=+-@\t\r\n", first);
}

void write_csv_text(FILE *output, const char *text) {
    bool quoted = !*text || strpbrk(text, ",;\"\t\r\n");
    fputs(quoted ? "\"" : "", output);
    fputs(looks_like_formula(text) ? "'" : "", output);

    while (*text) {
        Character character = next_character(text);
        bool kept = is_printable(character) || strchr("\t\r\n", *text);
        for (size_t index = 0; index < character.length; index++, text++) {
            if (*text == '"') {
                fputs("\"\"", output);
            } else if (kept) {
                putc(*text, output);
            } else {
                fprintf(output, "\\x%02x", (unsigned char)*text);
            }
        }
    }
    fputs(quoted ? "\"" : "", output);
}

char *escape_for_shell(Arena *arena, const char *text) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+=%@:,./";
    size_t length = strlen(text);
    if (length && strspn(text, plain) == length) {
        return arena_copy(arena, text, length);
    }

    char *quoted = arena_allocate(arena, length + 1, 4);
    char *end = quoted;
    *end++ = '\'';
    for (; *text; text++) {
        if (*text == '\'') {
            end = stpcpy(end, "'\\''");
        } else {
            *end++ = *text;
        }
    }
    *end = '\'';
    return quoted;
}
