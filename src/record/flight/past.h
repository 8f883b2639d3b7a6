// The flight recorder's recent rows, compressed, in the order of their coming. Zero is empty.
#pragma once

#include "record/packed_rows.h"

typedef struct {
    void *compressed;
    size_t size;
    size_t word_count;
    int64_t end_ns; // when its last row had come
} PastBlock;

typedef struct {
    Array(PastBlock) blocks;
    PackedRows newest; // where rows are added
    size_t size;
    int64_t sealed_ns;
    int64_t start_ns; // all that came since is still here
} Past;

// Due every few milliseconds. Forgets what came before `oldest_ns`, and more if memory is short.
void past_advance(Past *past, int64_t now_ns, int64_t oldest_ns);

// Visits every row that came since `oldest_ns`, and some from just before.
void past_visit(const Past *past, int64_t oldest_ns, RowVisitor *visit, void *context);

void past_free(Past *past);
