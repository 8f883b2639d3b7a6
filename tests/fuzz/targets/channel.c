// The memory that a broken program may have scribbled on, as fuzz/channel.h lays it out. What the
// recorder makes of it is then read as a trace.
#include "fuzz/channel.h"

#include "base/clock.h"
#include "counters/options.h"
#include "fuzz/target.h"
#include "record/counters.h"
#include "record/directory.h"
#include "record/drain.h"
#include "record/hud/feed.h"
#include "record/steer.h"

#include <sys/mman.h>

static void ignore(const char *news) {
    (void)news;
}

static RecordOptions every_reader(Arena *arena, const char *directory) {
    static char *program[] = {"program", NULL};
    static HudOptions hud;
    static CounterOptions counters = {.only_named = true, .named = 1U << SOURCE_OWN, .rate = 100};
    parse_hud_settings("", 0, &hud.settings, &(Error){0});

    RecordOptions options = {
        .program = program,
        .output = arena_format(arena, "%s/saved", directory),
        .capture.allowed = CAPTURE_FRAMEBUFFER,
        .flight.keep_ns = MILLISECOND,
        .tell_user = ignore,
    };
    array_add(&options.invitations, (Invitation){&hud_companion, &hud});
    array_add(&options.invitations, (Invitation){&counters_companion, &counters});
    return options;
}

static Peer scribbled_peer(const uint8_t *bytes, size_t size) {
    Peer peer = {.watch = -1, .mapping_size = CHANNEL_RING_OFFSET + FUZZED_RING_CAPACITY};
    peer.channel =
        mmap(NULL, peer.mapping_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    peer.reader.ring = channel_ring(peer.channel, peer.mapping_size);

    FuzzedFields fields;
    memcpy(&fields, bytes, sizeof fields);
    memcpy((void *)peer.channel->losses, fields.losses, sizeof fields.losses);
    memcpy((void *)peer.channel->overheads, fields.overheads, sizeof fields.overheads);
    peer.channel->in_flight = fields.in_flight;
    peer.channel->positions.head = fields.head;
    memcpy(peer.reader.ring.bytes, bytes + sizeof fields,
           (size_t)smaller((int64_t)(size - sizeof fields), FUZZED_RING_CAPACITY));
    return peer;
}

static void take_all(Recording *recording, Peer *peer) {
    Drain drain = {
        .writer = recording->writer, .lexicon = &recording->lexicon, .symbols = symbols_start()};
    array_add(&recording->peers, peer);
    tell_companions(recording, join, peer);

    drain_records(&drain, peer);
    tell_companions(recording, tick, SECOND);
    drain_finish(&drain, peer, true);
    array_each (request, &peer->requests) {
        steer(recording, request, &(Error){0});
    }
    tell_companions(recording, tick, 2 * SECOND);

    tell_companions(recording, leave, peer);
    recording->peers.count = 0;
    symbols_finish(drain.symbols, drain.writer);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < sizeof(FuzzedFields)) {
        return 0;
    }

    Arena arena = {0};
    Error error = {0};
    const char *directory = make_private_directory(&arena, &error);
    RecordOptions options = every_reader(&arena, directory);
    Output output = {.descriptor = memory_file(NULL, 0).descriptor};
    Recording recording = {.options = &options, .output = &output, .directory = directory};
    if (!recording_open(&recording, &error)) {
        abort();
    }

    Peer peer = scribbled_peer(bytes, size);
    take_all(&recording, &peer);
    peer_close(&peer);
    recording_close(&recording, &error);
    remove_directory(directory);
    array_free(&options.invitations);
    arena_free(&arena);

    // Whatever the program did, its trace must open.
    Model *model = model_open_descriptor(output.descriptor, "recorded", &error);
    if (!model || !trace_health(model_trace(model)).complete) {
        abort();
    }
    exercise(model, hash_bytes(bytes, size));
    return 0;
}
