#include "record/flight/past.h"

#include "base/clock.h"

#include <zstd.h>

#define BLOCK_PERIOD (250 * MILLISECOND)

enum {
    BLOCK_WORDS = 1 << 17,
    MOST_BYTES = 256 << 20,
    COMPRESSION_LEVEL = 1,
};

static void seal(Past *past, int64_t now_ns) {
    PastBlock block = {.word_count = past->newest.count, .end_ns = now_ns};
    size_t raw_size = block.word_count * sizeof(int64_t);
    size_t bound = ZSTD_compressBound(raw_size);
    void *scratch = allocate(bound, 1);
    block.size = ZSTD_compress(scratch, bound, past->newest.items, raw_size, COMPRESSION_LEVEL);
    if (ZSTD_isError(block.size)) {
        out_of_memory();
    }
    block.compressed = memcpy(allocate(block.size, 1), scratch, block.size);
    free(scratch);

    array_add(&past->blocks, block);
    past->size += block.size;
    past->newest.count = 0;
    past->sealed_ns = now_ns;
}

static void forget_oldest(Past *past) {
    PastBlock *oldest = past->blocks.items;
    past->start_ns = oldest->end_ns;
    past->size -= oldest->size;
    free(oldest->compressed);
    memmove(oldest, oldest + 1, --past->blocks.count * sizeof *oldest);
}

void past_advance(Past *past, int64_t now_ns, int64_t oldest_ns) {
    bool is_due = past->newest.count && now_ns - past->sealed_ns >= BLOCK_PERIOD;
    if (is_due || past->newest.count >= BLOCK_WORDS) {
        seal(past, now_ns);
    }
    while (past->blocks.count &&
           (past->blocks.items->end_ns < oldest_ns || past->size > MOST_BYTES)) {
        forget_oldest(past);
    }
}

static PackedRows unseal(const PastBlock *block) {
    PackedRows rows = {0};
    array_reserve(&rows, block->word_count);
    rows.count = block->word_count;
    size_t size = rows.count * sizeof *rows.items;
    if (ZSTD_decompress(rows.items, size, block->compressed, block->size) != size) {
        out_of_memory();
    }
    return rows;
}

void past_visit(const Past *past, int64_t oldest_ns, RowVisitor *visit, void *context) {
    array_each (block, &past->blocks) {
        if (block->end_ns >= oldest_ns) {
            PackedRows rows = unseal(block);
            packed_visit(&rows, visit, context);
            array_free(&rows);
        }
    }
    packed_visit(&past->newest, visit, context);
}

void past_free(Past *past) {
    array_each (block, &past->blocks) {
        free(block->compressed);
    }
    array_free(&past->blocks);
    array_free(&past->newest);
}
