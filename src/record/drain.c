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

static int64_t convert(const Drain *drain, const Peer *peer, ColumnType type, int64_t value) {
    if (value == null_of(type)) {
        return value;
    }

    switch (type) {
    case COLUMN_ID:
        return peer_id(peer, value);
    case COLUMN_TEXT: {
        Text text = lexicon_use(drain->lexicon, (uint64_t)value);
        return text ? text : trace_text(drain->writer, LOST_TEXT);
    }
    case COLUMN_TIME:
        return add_clamped(value, -drain->start_ns);
    default:
        return value;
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

static bool take_row(Drain *drain, const Peer *peer, RingRecord *record) {
    TableId table = record->type;
    if (record->size != row_size(table)) {
        return false;
    }

    const TableSchema *schema = &table_schemas[table];
    for (int column = 0; column < schema->column_count; column++) {
        int64_t value = row_get(record->payload, column);
        row_set(record->payload, column, convert(drain, peer, schema->columns[column].type, value));
    }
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

static bool take(Drain *drain, Peer *peer, RingRecord *record) {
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
    default:
        return record->type < TABLE_COUNT && take_row(drain, peer, record);
    }
}

static size_t take_up_to(Drain *drain, Peer *peer, size_t limit, bool writers_gone) {
    RingRecord record;
    size_t count = 0;
    drain->lexicon->now_ns = clock_now() - drain->start_ns;
    for (; count < limit && ring_read(&peer->reader, writers_gone, &record); count++) {
        peer->malformed += !take(drain, peer, &record);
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
