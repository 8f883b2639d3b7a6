#include "record/drain.h"

#include "base/clock.h"
#include "record/row_keys.h"
#include "trace/format.h"

// Two years, and three days: beyond any run and any frame, and far from overflow in their sums.
#define LATEST_TIME (INT64_C(1) << 56)
#define LONGEST_DURATION (INT64_C(1) << 48)

enum {
    RECORDS_PER_TURN = 16384,
    MAX_PARTIAL_BLOBS = 64
};

// A table's columns of each type that is converted, as COLUMN_BITs.
typedef struct {
    uint64_t ids;
    uint64_t texts;
    uint64_t times;
    bool known;
} Conversions;

// The taking of one process's records, during which no text is weeded out and no time passes.
typedef struct {
    Drain *drain;
    Peer *peer;

    // For each place in a row, the last text that was there. It is mostly the next one too.
    int64_t recent_hashes[MAX_COLUMNS];
    Text recent_texts[MAX_COLUMNS];
} Turn;

static const Conversions *conversions_of(TableId table) {
    static Conversions all[TABLE_COUNT];
    Conversions *own = &all[table];
    for (int column = 0; !own->known && column < table_schemas[table].column_count; column++) {
        ColumnType type = table_schemas[table].columns[column].type;
        own->ids |= (uint64_t)(type == COLUMN_ID) << column;
        own->texts |= (uint64_t)(type == COLUMN_TEXT) << column;
        own->times |= (uint64_t)(type == COLUMN_TIME) << column;
    }
    own->known = true;
    return own;
}

static Text text_for(Turn *turn, int column, int64_t hash) {
    if (turn->recent_hashes[column] != hash) {
        Text text = lexicon_use(turn->drain->lexicon, (uint64_t)hash);
        if (!text) {
            return trace_text(turn->drain->writer, LOST_TEXT);
        }
        turn->recent_hashes[column] = hash;
        turn->recent_texts[column] = text;
    }
    return turn->recent_texts[column];
}

static void convert(Turn *turn, TableId table, void *row) {
    const Conversions *conversions = conversions_of(table);
    for (uint64_t left = conversions->ids; left;) {
        int column = take_column(&left);
        Id local = row_get(row, column);
        row_set(row, column, local ? peer_id(turn->peer, local) : 0);
    }
    for (uint64_t left = conversions->texts; left;) {
        int column = take_column(&left);
        int64_t hash = row_get(row, column);
        row_set(row, column, hash ? text_for(turn, column, hash) : 0);
    }
    for (uint64_t left = conversions->times; left;) {
        int column = take_column(&left);
        int64_t time = row_get(row, column);
        row_set(row, column, time == MISSING ? time : add_clamped(time, -turn->drain->start_ns));
    }
}

static bool is_within(const void *row, int column, Range range, bool may_be_missing) {
    return column == NO_COLUMN || range_holds(range, row_get(row, column)) ||
           (may_be_missing && row_get(row, column) == MISSING);
}

// The companions compute with a row's times as they come.
static bool has_sound_times(TableId table, const void *row) {
    const KeyColumns *keys = row_keys(table);
    bool is_frame = table == TABLE_FRAME;
    Range durations = range_of(is_frame ? 0 : -LONGEST_DURATION, LONGEST_DURATION);
    return is_within(row, keys->start, range_of(-LATEST_TIME, LATEST_TIME), !is_frame) &&
           is_within(row, keys->duration, durations, !is_frame);
}

static bool take_row(Turn *turn, RingRecord *record) {
    Drain *drain = turn->drain;
    TableId table = record->type;
    if (record->size != row_size(table)) {
        return false;
    }

    convert(turn, table, record->payload);
    if (!has_sound_times(table, record->payload)) {
        return false;
    }

    trace_write_row(drain->writer, table, record->payload);
    drain->row_counts[table]++;
    return true;
}

static bool take_text(Drain *drain, const RingRecord *record) {
    TextRecord text;
    if (record->size < sizeof text) {
        return false;
    }

    memcpy(&text, record->payload, sizeof text);
    const char *bytes = (const char *)record->payload + sizeof text;
    lexicon_define(drain->lexicon, drain->writer, text.hash, bytes, record->size - sizeof text);
    return true;
}

static void forget_blob(Peer *peer, PartialBlob *blob) {
    array_free(&blob->bytes);
    *blob = peer->blobs.items[--peer->blobs.count];
}

// Threads may send blobs at the same time, even the same one, whose pieces are then alike.
static PartialBlob *blob_for(Peer *peer, const BlobRecord *piece) {
    array_each (blob, &peer->blobs) {
        if (blob->hash == piece->hash && blob->bytes.count == piece->offset) {
            return blob;
        }
    }
    if (piece->offset != 0) {
        return NULL;
    }

    if (peer->blobs.count == MAX_PARTIAL_BLOBS) {
        forget_blob(peer, peer->blobs.items);
    }
    array_add(&peer->blobs, (PartialBlob){.hash = piece->hash, .total_size = piece->total_size});
    return array_last(&peer->blobs);
}

static bool take_blob_piece(Drain *drain, Peer *peer, const RingRecord *record) {
    BlobRecord piece;
    if (record->size <= sizeof piece) {
        return false;
    }
    memcpy(&piece, record->payload, sizeof piece);
    size_t size = record->size - sizeof piece;

    PartialBlob *blob = piece.total_size <= CHUNK_MAX_SIZE ? blob_for(peer, &piece) : NULL;
    if (!blob) {
        return false;
    }
    array_append(&blob->bytes, record->payload + sizeof piece, size);

    if (blob->bytes.count >= blob->total_size) {
        trace_write_blob(drain->writer, blob->hash, blob->bytes.items, blob->bytes.count);
        forget_blob(peer, blob);
    }
    return true;
}

static void write_tiles(Drain *drain, const Peer *peer, const TilesRecord *tiles, size_t count) {
    TileRow rows[TILES_PER_RECORD];
    Id image = peer_id(peer, tiles->image);
    for (size_t index = 0; index < count; index++) {
        rows[index] = (TileRow){.image = image,
                                .x = tiles->x + (int64_t)index,
                                .y = tiles->y,
                                .ticks = tiles->heats[index].ticks,
                                .fragments = tiles->heats[index].fragments};
    }
    trace_write_bulk(drain->writer, TABLE_TILE, rows, count);
}

static void write_shares(Drain *drain, const Peer *peer, const TilesRecord *tiles, size_t count) {
    TileShareRow rows[TILES_PER_RECORD];
    Id image = peer_id(peer, tiles->image);
    Id pipeline = tiles->pipeline ? peer_id(peer, tiles->pipeline) : 0;
    for (size_t index = 0; index < count; index++) {
        rows[index] = (TileShareRow){.image = image,
                                     .x = tiles->x + (int64_t)index,
                                     .y = tiles->y,
                                     .pipeline = pipeline,
                                     .ticks = tiles->heats[index].ticks};
    }
    trace_write_bulk(drain->writer, TABLE_TILE_SHARE, rows, count);
}

static bool take_tiles(Drain *drain, const Peer *peer, const RingRecord *record) {
    const TilesRecord *tiles = (const TilesRecord *)record->payload;
    if (record->size < sizeof *tiles || (record->size - sizeof *tiles) % sizeof(Heat)) {
        return false;
    }

    size_t count = (record->size - sizeof *tiles) / sizeof(Heat);
    (tiles->are_shares ? write_shares : write_tiles)(drain, peer, tiles, count);
    return true;
}

static bool take_request(Peer *peer, const RingRecord *record) {
    Request request;
    if (record->size != sizeof request) {
        return false;
    }

    memcpy(&request, record->payload, sizeof request);
    request.pid = peer->pid;
    array_add(&peer->requests, request);
    return true;
}

static bool take(Turn *turn, RingRecord *record) {
    Drain *drain = turn->drain;
    Peer *peer = turn->peer;
    switch (record->type) {
    case RECORD_TEXT:
        return take_text(drain, record);
    case RECORD_BLOB:
        return take_blob_piece(drain, peer, record);
    case RECORD_MODULE:
        return drain->symbols && symbols_take_module(drain->symbols, peer, record);
    case RECORD_STACK:
        return drain->symbols && symbols_take_stack(drain->symbols, peer, record);
    case RECORD_REQUEST:
        return take_request(peer, record);
    case RECORD_TILES:
        return take_tiles(drain, peer, record);
    default:
        return record->type < TABLE_COUNT && take_row(turn, record);
    }
}

static size_t take_up_to(Drain *drain, Peer *peer, size_t limit, bool writers_gone) {
    Turn turn = {.drain = drain, .peer = peer};
    RingRecord record;
    size_t count = 0;
    drain->lexicon->now_ns = clock_now() - drain->start_ns;
    for (; count < limit && ring_read(&peer->reader, writers_gone, &record); count++) {
        peer->malformed += !take(&turn, &record);
    }
    return count;
}

size_t drain_records(Drain *drain, Peer *peer) {
    // A probe stops waiting for room when the heartbeat stops, as it should if nobody will read.
    if (!peer->reader.corrupt) {
        peer->channel->control.heartbeat_ns = clock_now();
    }
    return take_up_to(drain, peer, RECORDS_PER_TURN, false);
}

static void write_loss(Drain *drain, const Peer *peer, const char *what, int64_t count) {
    if (count) {
        Text text = trace_text(drain->writer, what);
        trace_write(drain->writer,
                    &(LossRow){.process = peer_process(peer), .what = text, .count = count});
    }
}

void drain_counters(Drain *drain, Peer *peer) {
    for (Loss loss = 0; loss < LOSS_COUNT; loss++) {
        int64_t total = larger(peer->channel->losses[loss], peer->written_losses[loss]);
        write_loss(drain, peer, loss_name(loss), total - peer->written_losses[loss]);
        peer->written_losses[loss] = total;
    }

    for (Overhead overhead = 0; overhead < OVERHEAD_COUNT; overhead++) {
        int64_t total = peer->channel->overheads[overhead];
        if (total > peer->written_overheads[overhead]) {
            trace_write(drain->writer,
                        &(OverheadRow){
                            .process = peer_process(peer),
                            .time_ns = clock_now() - drain->start_ns,
                            .what = trace_text(drain->writer, overhead_name(overhead)),
                            .value = total - peer->written_overheads[overhead],
                        });
            peer->written_overheads[overhead] = total;
        }
    }
}

void drain_finish(Drain *drain, Peer *peer, bool gone) {
    take_up_to(drain, peer, peer->reader.ring.capacity / sizeof(uint64_t), gone);
    drain_counters(drain, peer);

    write_loss(drain, peer, "records cut off as the process ended",
               (int64_t)peer->reader.unfinished);
    write_loss(drain, peer, "submissions in flight as the process ended", peer->channel->in_flight);
    write_loss(drain, peer, "malformed records", peer->malformed);
    write_loss(drain, peer, "records after the program overwrote the probe's memory",
               peer->reader.corrupt ? MISSING : 0);
    if (gone) {
        RetireRow end = {.object = peer_process(peer), .time_ns = clock_now() - drain->start_ns};
        trace_write(drain->writer, &end);
    }
}
