// Code as numbered lines, with what a reader needs to fold it and find their way in it.
//
// Lines count from 1. A `place` is where an instruction lies in its module: its position among the
// instructions of SPIR-V, or its byte offset in native code. Texts belong to the arena that a
// listing was made with. Zero is an empty listing.
#pragma once

#include "base/arena.h"
#include "base/array.h"

#include <stdint.h>

typedef struct {
    const char *text;    // without tabs
    const char *defines; // the function or label that begins here, or NULL
    size_t fold_end;     // the last line of the block that begins here, or 0
    const char *file;    // with `source_line`, what it was compiled from, if that is known
    int64_t source_line;
} CodeLine;

// The line stands for the instructions from this place up to the next anchor's. A line of 0 is
// none.
typedef struct {
    int64_t place;
    size_t line;
} Anchor;

typedef struct {
    Array(CodeLine) lines;
    Array(Anchor) anchors;
} Listing;

// Any bytes are accepted.
Listing listing_of_text(Arena *arena, const char *text, size_t size);

const char *listing_text(Arena *arena, const Listing *listing);

// Due after the last anchor has been added.
void listing_sort_anchors(Listing *listing);

// 0 for a place before the first anchor.
size_t listing_line_of(const Listing *listing, int64_t place);

// Finds the blocks and functions of a language with braces.
void outline_source(Arena *arena, Listing *listing);

// Finds the blocks of an assembly language whose labels end with a colon.
void outline_assembly(Arena *arena, Listing *listing);

void listing_free(Listing *listing);
