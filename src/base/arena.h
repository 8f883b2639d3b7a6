// Many allocations that are freed together. Zero is an empty arena. One thread at a time.
#pragma once

#include <stdarg.h>
#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *newest;
} Arena;

// Zeroed memory, aligned for any type. NULL if memory ran out.
void *arena_try_allocate(Arena *arena, size_t size);

// The forms below end the process when memory runs out.
__attribute__((returns_nonnull)) void *arena_allocate(Arena *arena, size_t count, size_t size);
#define arena_new(arena, Type, count) ((Type *)arena_allocate(arena, count, sizeof(Type)))

// A terminated copy of `length` bytes.
char *arena_copy(Arena *arena, const char *bytes, size_t length);
__attribute__((format(printf, 2, 3))) char *arena_format(Arena *arena, const char *format, ...);
char *arena_format_list(Arena *arena, const char *format, va_list arguments);

void arena_free(Arena *arena);
