#include "listing/listing.h"

enum {
    TAB_WIDTH = 4
};

static const char *plain_line(Arena *arena, const char *text, size_t length) {
    size_t tabs = 0;
    for (size_t index = 0; index < length; index++) {
        tabs += text[index] == '\t';
    }

    char *line = arena_new(arena, char, length + tabs * TAB_WIDTH + 1);
    size_t width = 0;
    for (size_t index = 0; index < length; index++) {
        if (text[index] == '\t') {
            size_t spaces = TAB_WIDTH - width % TAB_WIDTH;
            memset(line + width, ' ', spaces);
            width += spaces;
        } else if (text[index] != '\r' && text[index] != '\0') {
            line[width++] = text[index];
        }
    }
    return line;
}

Listing listing_of_text(Arena *arena, const char *text, size_t size) {
    Listing listing = {0};
    for (size_t at = 0; at < size;) {
        const char *end = memchr(text + at, '\n', size - at);
        size_t length = end ? (size_t)(end - text) - at : size - at;
        array_add(&listing.lines, (CodeLine){.text = plain_line(arena, text + at, length)});
        at += length + 1;
    }
    return listing;
}

const char *listing_text(Arena *arena, const Listing *listing) {
    size_t size = 1;
    array_each (line, &listing->lines) {
        size += strlen(line->text) + 1;
    }

    char *text = arena_new(arena, char, size);
    char *end = text;
    array_each (line, &listing->lines) {
        end = stpcpy(stpcpy(end, line->text), "\n");
    }
    return text;
}

static int by_place(const void *left, const void *right) {
    const Anchor *one = left;
    const Anchor *other = right;
    return one->place != other->place ? ORDER(one->place, other->place)
                                      : ORDER(one->line, other->line);
}

void listing_sort_anchors(Listing *listing) {
    array_sort(&listing->anchors, by_place);
}

size_t listing_line_of(const Listing *listing, int64_t place) {
    size_t low = 0;
    size_t high = listing->anchors.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (listing->anchors.items[middle].place <= place) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? listing->anchors.items[low - 1].line : 0;
}

void listing_free(Listing *listing) {
    array_free(&listing->lines);
    array_free(&listing->anchors);
}
