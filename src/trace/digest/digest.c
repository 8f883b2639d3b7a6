#include "trace/digest/digest.h"

// A weight is the time that reading takes, in rows.
enum {
    CHUNK_WEIGHT = 256,
    SEGMENT_WEIGHT = 16 * CHUNK_MAX_ROWS,
    LEAST_DIGESTED_WEIGHT = SEGMENT_WEIGHT / 4,
    CELL_WEIGHT = 256, // of the finest zoom level, at least

    ROWS_IN_SMALL_CHUNK = 128,
    CALLS_PER_PAUSE = 4, // or more, for the pauses to be worth listing apart
};

static size_t weight_of(const Extent *extent) {
    return extent->rows + extent->chunks * CHUNK_WEIGHT;
}

void extent_add(Extent *extent, const IndexEntry *chunk) {
    extent->offsets.first = extent->chunks++ ? extent->offsets.first : (int64_t)chunk->offset;
    extent->offsets.last = (int64_t)chunk->offset;
    extent->rows += chunk->header.count;
}

bool extent_is_full(const Extent *extent) {
    return weight_of(extent) >= SEGMENT_WEIGHT;
}

bool extent_deserves_digest(const Extent *extent) {
    return weight_of(extent) >= LEAST_DIGESTED_WEIGHT;
}

size_t digest_row_size(DigestPart part) {
    switch (part) {
    case PART_TOTALS:
        return sizeof(Total);
    case PART_SHARES:
        return sizeof(FrameShare);
    case PART_BURSTS:
        return sizeof(Burst);
    default:
        return sizeof(Piece);
    }
}

void digest_free(Digest *digest) {
    for (DigestPart part = 0; part < PART_COUNT; part++) {
        array_free(&digest->parts[part].payload);
    }
}

static bool is_drawn(TableId table) {
    return table == TABLE_EVENT || table == TABLE_CALL || table == TABLE_ZONE;
}

static bool is_copied(const Digester *digester) {
    return digester->table != TABLE_EVENT && digester->extent.rows <= MOST_COPIED_ROWS;
}

static void add_pauses(Digester *digester, const CallRow *calls, size_t count, Text submit) {
    Map *threads = &digester->submitting_threads;
    for (const CallRow *call = calls; call < calls + count; call++) {
        if (call->kind != submit) {
            array_add(&digester->pauses, *call);
        } else if (call->start_ns != MISSING && !map_get(threads, (uint64_t)call->thread)) {
            map_put(threads, (uint64_t)call->thread, true);
            array_add(&digester->pauses, *call);
        }
    }
}

// Cells are sized by the starts alone, so that one long interval does not make them coarse.
static Span find_starts(TableId table, const void *rows, size_t count) {
    int column = schema_keys(table).start;
    Span starts = {INT64_MAX, INT64_MIN};
    for (size_t index = 0; index < count; index++) {
        int64_t start = row_get((const char *)rows + index * row_size(table), column);
        if (start != MISSING) {
            start = span_of(start, 0).start;
            starts = (Span){smaller(starts.start, start), larger(starts.end, start)};
        }
    }
    return starts;
}

static int shift_for(Span times, size_t weight) {
    return cell_shift(times.end - times.start, larger((int64_t)weight / CELL_WEIGHT, 1));
}

// The segment's cells can only grow from what they would be if it ended here.
static void add_pieces(Digester *digester, const void *rows, size_t count) {
    Span starts = find_starts(digester->table, rows, count);
    if (starts.start > starts.end) {
        return;
    }
    Span *times = &digester->times;
    *times = digester->pieces.count ? span_around(*times, starts) : starts;

    Merger merger = {starts, shift_for(*times, SEGMENT_WEIGHT), .pieces = digester->pieces};
    merger_add_rows(&merger, digester->table, rows, count);
    digester->pieces = merger_finish(&merger);
}

void digester_add(Digester *digester, const IndexEntry *chunk, const void *rows, Text submit) {
    size_t count = chunk->header.count;
    extent_add(&digester->extent, chunk);

    if (is_copied(digester)) {
        array_append(&digester->copy, rows, count * row_size(digester->table));
    }
    if (digester->table == TABLE_CALL) {
        add_pauses(digester, rows, count, submit);
    }
    if (digester->table == TABLE_EVENT) {
        totaller_add(&digester->totaller, rows, count);
        bursts_add_events(&digester->bursts, rows, count);
    }
    if (is_drawn(digester->table)) {
        add_pieces(digester, rows, count);
    }
}

static ChunkHeader *put_part(Digest *digest, const Digester *digester, DigestPart part,
                             const void *rows, size_t count) {
    EncodedPart *encoded = &digest->parts[part];
    if (part < PART_TOTALS) {
        columns_encode(digester->table, rows, count, &encoded->payload);
    } else {
        columns_encode_numbers(digest_row_size(part), rows, count, &encoded->payload);
    }

    encoded->header = (ChunkHeader){
        .type = CHUNK_DIGEST,
        .table = (uint16_t)digester->table,
        .count = (uint32_t)count,
        .digest = {digester->extent.offsets, .rows = (uint32_t)digester->extent.rows, .part = part},
    };
    return &encoded->header;
}

static void put_stand_ins(Digest *digest, const Digester *digester) {
    const Extent *extent = &digester->extent;
    if (is_copied(digester) && extent->rows <= extent->chunks * ROWS_IN_SMALL_CHUNK) {
        put_part(digest, digester, PART_COPY, digester->copy.items, extent->rows);
    }

    size_t pauses = digester->pauses.count;
    if (pauses && pauses <= extent->rows / CALLS_PER_PAUSE && pauses <= MOST_COPIED_ROWS) {
        put_part(digest, digester, PART_PAUSES, digester->pauses.items, pauses);
    }
}

static void put_totals(Digest *digest, Digester *digester) {
    const Totaller *totaller = &digester->totaller;
    put_part(digest, digester, PART_TOTALS, totaller->totals.items, totaller->totals.count);
    put_part(digest, digester, PART_SHARES, totaller->shares.items, totaller->shares.count);

    bursts_condense(&digester->bursts, digester->extent.rows);
    put_part(digest, digester, PART_BURSTS, digester->bursts.items, digester->bursts.count);
}

static void put_zoom_levels(Digest *digest, Digester *digester) {
    size_t weight = (size_t)smaller((int64_t)weight_of(&digester->extent), SEGMENT_WEIGHT);
    int shift = shift_for(digester->times, weight);

    for (int level = 0; level < ZOOM_LEVELS; level++) {
        Merger merger = {.span = digester->times, .shift = shift + level * ZOOM_STEP};
        array_each (piece, &digester->pieces) {
            merger_add(&merger, piece);
        }
        array_free(&digester->pieces);
        digester->pieces = merger_finish(&merger);

        const Pieces *pieces = &digester->pieces;
        put_part(digest, digester, PART_ZOOM + level, pieces->items, pieces->count)->digest.shift =
            (uint32_t)merger.shift;
    }
}

Digest digester_finish(Digester *digester) {
    Digest digest = {0};
    put_stand_ins(&digest, digester);
    if (digester->table == TABLE_EVENT) {
        put_totals(&digest, digester);
    }
    if (is_drawn(digester->table)) {
        put_zoom_levels(&digest, digester);
    }

    digester->extent = (Extent){0};
    digester->times = (Span){0};
    digester->copy.count = digester->pauses.count = 0;
    digester->bursts.count = digester->pieces.count = 0;
    map_free(&digester->submitting_threads);
    totaller_clear(&digester->totaller);
    return digest;
}

void digester_free(Digester *digester) {
    array_free(&digester->copy);
    array_free(&digester->pauses);
    map_free(&digester->submitting_threads);
    totaller_clear(&digester->totaller);
    array_free(&digester->bursts);
    array_free(&digester->pieces);
}
