// One connected process, and the recorder's half of the handshake in wire/channel.h.
#pragma once

#include "base/array.h"
#include "record/record.h"

#include <sys/types.h>

typedef struct {
    uint64_t hash;
    uint64_t total_size;
    Array(unsigned char) bytes;
} PartialBlob;

struct Peer {
    pid_t pid;
    int watch; // a pidfd, or -1 where the kernel has none
    Channel *channel;
    size_t mapping_size;
    RingReader reader;

    Id id_base; // added to its ids to make them trace-wide
    Array(PartialBlob) blobs;
    Array(Request) requests; // yet to be carried out
    int64_t malformed;
    int64_t written_losses[LOSS_COUNT];
    int64_t written_overheads[OVERHEAD_COUNT];
};

typedef enum {
    PEER_ACCEPTED,
    PEER_REFUSED,
    PEER_MISMATCHED
} Admission;

// Takes the channel from a connection that has something to read, and sets its control block.
Admission peer_admit(Peer *peer, int connection, const RecordOptions *options);

// Lets the probe go on.
void peer_welcome(int connection);

bool peer_is_gone(const Peer *peer);
void peer_close(Peer *peer);

// The trace-wide form of one of its ids.
static inline Id peer_id(const Peer *peer, Id local) {
    return peer->id_base + (local & ((INT64_C(1) << LOCAL_ID_BITS) - 1));
}

static inline Id peer_process(const Peer *peer) {
    return peer_id(peer, OWN_PROCESS);
}
