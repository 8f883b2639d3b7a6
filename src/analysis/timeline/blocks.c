#include "analysis/timeline/blocks.h"

#include "analysis/timeline/window.h"

enum {
    BLOCK_ROWS = CHUNK_MAX_ROWS / 2, // at least
    BLOCK_CELLS = 64,
};

// Rows that lie together in the file, and how each becomes a piece.
typedef struct {
    TableId table;
    Scan scan;
    void (*add_pieces)(Pieces *pieces, const void *rows, size_t count, uint32_t kinds);
} Source;

struct Block {
    const Source *source;
    ScanPosition position;
    size_t end_chunk;
    Span span;
    int shift;
    Pieces merged;
};

// Room that one block after another is read into.
typedef struct {
    Trace *trace;
    Bytes rows;
    Pieces pieces;
} Reader;

Band band_of_event(int64_t kind) {
    switch (kind) {
    case EVENT_SUBMIT:
        return BAND_SUBMITS;
    case EVENT_COMMAND_BUFFER:
        return BAND_COMMAND_BUFFERS;
    case EVENT_LABEL:
        return BAND_LABELS;
    case EVENT_PASS:
        return BAND_PASSES;
    default:
        return BAND_WORK;
    }
}

// Filled in place, in room that read_chunk() has made: this runs for every row of a trace.
static inline Piece *add_piece(Pieces *pieces, Id track, Band band, Span span) {
    Piece *piece = &pieces->items[pieces->count++];
    piece->span = span;
    piece->longest_ns = piece->total_ns = span.end - span.start;
    piece->count = 1;
    piece->track = track;
    piece->band = band;
    return piece;
}

static inline void name_piece(Piece *piece, Id id, Id call, Text name, int64_t kind) {
    piece->id = id;
    piece->call = call;
    piece->name = name;
    piece->kind = kind;
}

static void add_events(Pieces *pieces, const void *rows, size_t count, uint32_t kinds) {
    for (const EventRow *event = rows; count--; event++) {
        bool wanted = (uint64_t)event->kind < EVENT_KIND_COUNT && (kinds & KIND_BIT(event->kind));
        if (wanted && event->start_ns != MISSING) {
            Piece *piece = add_piece(pieces, event->queue, band_of_event(event->kind),
                                     span_of(event->start_ns, event->duration_ns));
            name_piece(piece, event->id, event->call, event->name, event->kind);
        }
    }
}

static void add_calls(Pieces *pieces, const void *rows, size_t count, uint32_t kinds) {
    (void)kinds;
    for (const CallRow *call = rows; count--; call++) {
        if (call->start_ns != MISSING) {
            Piece *piece = add_piece(pieces, call->thread, BAND_CALLS,
                                     span_of(call->start_ns, call->duration_ns));
            name_piece(piece, call->id, call->id, call->name, call->kind);
        }
    }
}

static void add_zones(Pieces *pieces, const void *rows, size_t count, uint32_t kinds) {
    (void)kinds;
    for (const ZoneRow *zone = rows; count--; zone++) {
        if (zone->start_ns != MISSING) {
            Piece *piece = add_piece(pieces, zone->thread, BAND_ZONES,
                                     span_of(zone->start_ns, zone->duration_ns));
            name_piece(piece, zone->id, 0, zone->name, 0);
        }
    }
}

#define DRAWN_COLUMNS                                                                           \
    (COLUMN_BIT(EventRow, id) | COLUMN_BIT(EventRow, call) | COLUMN_BIT(EventRow, queue) |      \
     COLUMN_BIT(EventRow, kind) | COLUMN_BIT(EventRow, name) | COLUMN_BIT(EventRow, start_ns) | \
     COLUMN_BIT(EventRow, duration_ns))

static const Source sources[] = {
    {TABLE_EVENT, {.columns = DRAWN_COLUMNS, .kinds = ~KIND_BIT(EVENT_DRAW)}, add_events},
    {TABLE_EVENT, {.columns = DRAWN_COLUMNS, .kinds = KIND_BIT(EVENT_DRAW)}, add_events},
    {TABLE_CALL, {0}, add_calls},
    {TABLE_ZONE, {0}, add_zones},
};

static bool read_chunk(Reader *reader, const Source *source, ScanPosition *position) {
    size_t count =
        trace_read_rows(reader->trace, source->table, &source->scan, position, &reader->rows);
    array_reserve(&reader->pieces, reader->pieces.count + count);
    source->add_pieces(&reader->pieces, reader->rows.items, count, source->scan.kinds);
    return count > 0;
}

static void reader_free(Reader *reader) {
    array_free(&reader->rows);
    array_free(&reader->pieces);
}

static void merge_all(Merger *merger, const Pieces *pieces) {
    array_each (piece, pieces) {
        merger_add(merger, piece);
    }
}

// Cells are sized by the starts alone, so that one long interval does not make them coarse.
static void summarise(Block *block, const Pieces *pieces) {
    Span starts = {INT64_MAX, INT64_MIN};
    int64_t end = INT64_MIN;
    array_each (piece, pieces) {
        starts.start = smaller(starts.start, piece->span.start);
        starts.end = larger(starts.end, piece->span.start);
        end = larger(end, piece->span.end);
    }

    Merger merger = {.span = starts, .shift = cell_shift(starts.end - starts.start, BLOCK_CELLS)};
    merge_all(&merger, pieces);
    block->span = (Span){starts.start, end};
    block->shift = merger.shift;
    block->merged = merger_finish(&merger);
}

static void add_blocks(Blocks *blocks, Reader *reader, const Source *source) {
    for (ScanPosition position = {0};;) {
        Block block = {.source = source, .position = position};
        reader->pieces.count = 0;
        while (reader->pieces.count < BLOCK_ROWS && read_chunk(reader, source, &position)) {
            block.end_chunk = position.chunks;
        }
        if (reader->pieces.count == 0) {
            return;
        }

        summarise(&block, &reader->pieces);
        array_add(blocks, block);
    }
}

Blocks blocks_build(Model *model) {
    Blocks blocks = {0};
    Reader reader = {.trace = model_trace(model)};
    for (size_t index = 0; index < COUNT_OF(sources); index++) {
        add_blocks(&blocks, &reader, &sources[index]);
    }
    reader_free(&reader);
    return blocks;
}

void blocks_free(Blocks *blocks) {
    array_each (block, blocks) {
        array_free(&block->merged);
    }
    array_free(blocks);
}

static const Pieces *read_again(Reader *reader, const Block *block) {
    ScanPosition position = block->position;
    reader->pieces.count = 0;
    while (position.chunks < block->end_chunk) {
        read_chunk(reader, block->source, &position);
    }
    return &reader->pieces;
}

void blocks_merge(const Blocks *blocks, Model *model, Merger *merger) {
    Reader reader = {.trace = model_trace(model)};
    array_each (block, blocks) {
        if (spans_meet(block->span, merger->span)) {
            bool fine_enough = block->shift <= merger->shift;
            merge_all(merger, fine_enough ? &block->merged : read_again(&reader, block));
        }
    }
    reader_free(&reader);
}
