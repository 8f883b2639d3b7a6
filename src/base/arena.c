#include "base/arena.h"

#include "base/memory.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_BLOCK_SIZE = 960,
    LARGEST_BLOCK_SIZE = 1 << 20
};

struct ArenaBlock {
    ArenaBlock *older;
    size_t used;
    size_t size;
    alignas(max_align_t) char bytes[];
};

static bool add_block(Arena *arena, size_t least) {
    size_t size = arena->newest ? arena->newest->size * 2 : FIRST_BLOCK_SIZE;
    if (size > LARGEST_BLOCK_SIZE) {
        size = LARGEST_BLOCK_SIZE;
    }
    if (size < least) {
        size = least;
    }

    ArenaBlock *block = calloc(1, sizeof *block + size);
    if (!block) {
        return false;
    }
    block->older = arena->newest;
    block->size = size;
    arena->newest = block;
    return true;
}

void *arena_try_allocate(Arena *arena, size_t size) {
    if (size > SIZE_MAX / 2) {
        return NULL;
    }
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);

    bool fits = arena->newest && size <= arena->newest->size - arena->newest->used;
    if (!fits && !add_block(arena, size)) {
        return NULL;
    }

    void *memory = arena->newest->bytes + arena->newest->used;
    arena->newest->used += size;
    return memory;
}

void *arena_allocate(Arena *arena, size_t count, size_t size) {
    size_t total;
    if (__builtin_mul_overflow(count, size, &total)) {
        out_of_memory();
    }

    void *memory = arena_try_allocate(arena, total);
    if (!memory) {
        out_of_memory();
    }
    return memory;
}

char *arena_copy(Arena *arena, const char *bytes, size_t length) {
    return memcpy(arena_allocate(arena, length + 1, 1), bytes, length);
}

char *arena_format_list(Arena *arena, const char *format, va_list arguments) {
    char *formatted;
    int length = vasprintf(&formatted, format, arguments);
    if (length < 0) {
        out_of_memory();
    }

    char *copy = arena_copy(arena, formatted, (size_t)length);
    free(formatted);
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
