// The memory that one process of the program shares with the recorder.
//
// The probe makes a sealed memfd, connects to the socket that STROBO_SOCKET names and sends the
// descriptor with one byte. The recorder fills in `control` and answers with one byte. Both then
// close the socket, and everything else passes through the mapping: a Channel, and from
// CHANNEL_RING_OFFSET to the end, the ring's bytes.
//
// A ring record's type is a TableId, with one row as its payload, or a RecordType.
#pragma once

#include "wire/capture.h"
#include "wire/hud.h"
#include "wire/request.h"
#include "wire/ring.h"
#include "wire/schema.h"

#define SOCKET_VARIABLE "STROBO_SOCKET"

enum {
    CHANNEL_VERSION = 2,
    CHANNEL_RING_OFFSET = 448 << 10,
    CHANNEL_RING_CAPACITY = 64 << 20,
    CHANNEL_USUAL_ROOM = 8 << 20, // the rest of the ring is for floods
};

// A process's ids count from 1, which is the process itself, and stay below 2^40.
enum {
    OWN_PROCESS = 1,
    LOCAL_ID_BITS = 40
};

typedef enum {
    RECORD_TEXT = 0x8000, // a TextRecord
    RECORD_BLOB,          // a BlobRecord
    RECORD_MODULE,        // a ModuleRecord
    RECORD_STACK,         // a StackRecord
    RECORD_REQUEST,       // a Request
    RECORD_TILES,         // a TilesRecord
} RecordType;

// Comes before the first row that uses the text.
typedef struct {
    uint64_t hash;
    char bytes[];
} TextRecord;

// One piece of a blob. A blob's pieces come in order.
typedef struct {
    uint64_t hash;
    uint64_t total_size;
    uint64_t offset;
    unsigned char bytes[];
} BlobRecord;

// An executable or library. Comes before the first stack that passes through it.
typedef struct {
    uint64_t key;
    uint32_t build_id_size;
    uint32_t is_probe;
    unsigned char build_id[32];
    char path[]; // not terminated
} ModuleRecord;

typedef struct {
    uint64_t module;  // a ModuleRecord's key
    uint64_t address; // within the calling instruction, as the module's file numbers it
} CallSite;

typedef struct {
    Id id;
    CallSite sites[]; // innermost first
} StackRecord;

typedef struct {
    int64_t ticks;
    int64_t fragments;
} Heat;

// Rows of `tile` or of `tile_share`, for tiles that lie side by side. One by one, those of a
// heatmap would take longer to hand over than a fast frame does to render.
typedef struct {
    Id image;
    Id pipeline; // whose shares they are
    uint64_t are_shares;
    uint32_t x, y; // of the first
    Heat heats[];
} TilesRecord;

enum {
    TILES_PER_RECORD = (RING_MAX_PAYLOAD - sizeof(TilesRecord)) / sizeof(Heat)
};

typedef enum {
    DETAIL_FRAMES,
    DETAIL_PASSES,
    DETAIL_DRAWS,
    DETAIL_COUNT
} Detail;

static inline const char *detail_name(Detail detail) {
    static const char *const names[DETAIL_COUNT] = {"frames", "passes", "draws"};
    return names[detail];
}

// Asks for more of a few frames. The probe chooses which, at its next frame boundary.
typedef struct {
    alignas(8) _Atomic int64_t frame_count;
    _Atomic uint32_t choice; // a Detail, or CAPTURE_ kinds
    _Atomic uint32_t scale_percent;
    _Atomic uint32_t serial; // changes after the rest
} Demand;

// Written by the recorder. The atomic members may change while the program runs.
typedef struct {
    alignas(8) _Atomic int64_t heartbeat_ns;
    alignas(8) _Atomic int64_t first_frame; // the range that DETAIL_DRAWS is confined to
    alignas(8) _Atomic int64_t last_frame;
    _Atomic uint32_t detail;
    _Atomic uint32_t epoch;   // when it changes, texts and states are to be sent anew
    uint32_t deepest_detail;  // what is hooked for; draws beyond it are listed without their state
    uint32_t draws_on_demand; // whether buffers that are recorded once should be ready to list them
    uint32_t stacks;          // whether objects record the call stack that made them
    uint32_t performance_queries;
    char performance_picks[252]; // parts of the names of the counters that those should take
    uint32_t process_number;     // in the recording, from 0
    uint32_t unhurried;          // whether results may wait a little, as when no trace is written
    char frame_label[256];
    Capture capture;
    Demand detail_demand;
    Demand capture_demand;
} Control;

// What the probe gave up, as `loss.what` names it.
#define LOSSES(LOSS)                               \
    LOSS(TIMING, "timing records")                 \
    LOSS(LIFETIME, "lifetime records")             \
    LOSS(UNTIMED, "untimed GPU events")            \
    LOSS(NO_MEMORY, "records, for lack of memory") \
    LOSS(CAPTURES, "frames' captures, while earlier ones were being saved")

// What capture costs, as `overhead.what` names it.
#define OVERHEADS(OVERHEAD)                     \
    OVERHEAD(PROGRAM_TIME, "program_thread_ns") \
    OVERHEAD(WORKER_TIME, "worker_thread_ns")   \
    OVERHEAD(TIMESTAMPS, "timestamps")          \
    OVERHEAD(VIDEO_MEMORY, "video_memory_bytes")

#define AS_LOSS(constant, text) LOSS_##constant,
typedef enum {
    LOSSES(AS_LOSS) LOSS_COUNT
} Loss;

#define AS_OVERHEAD(constant, text) OVERHEAD_##constant,
typedef enum {
    OVERHEADS(AS_OVERHEAD) OVERHEAD_COUNT
} Overhead;

#define AS_TEXT(constant, text) text,
static inline const char *loss_name(Loss loss) {
    static const char *const names[] = {LOSSES(AS_TEXT)};
    return names[loss];
}

static inline const char *overhead_name(Overhead overhead) {
    static const char *const names[] = {OVERHEADS(AS_TEXT)};
    return names[overhead];
}

// The first two members are where every version has them, whatever padding that costs.
typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding)
    alignas(8) uint64_t version;
    uint64_t fingerprint;
    Control control;
    alignas(8) _Atomic int64_t losses[LOSS_COUNT];
    alignas(8) _Atomic int64_t overheads[OVERHEAD_COUNT];
    _Atomic int64_t in_flight; // submissions whose events are yet to be published
    HudBoard hud;
    RingPositions positions;
} Channel;

_Static_assert(sizeof(Channel) <= CHANNEL_RING_OFFSET, "the ring starts after the channel");

// Differs between builds that cannot talk to each other.
static inline uint64_t channel_fingerprint(void) {
    return schema_fingerprint() + sizeof(Control) * 65536 + sizeof(Channel);
}

// NULL if it cannot be mapped.
Channel *channel_map(int descriptor, size_t mapping_size);

static inline Ring channel_ring(Channel *channel, size_t mapping_size) {
    return (Ring){
        .positions = &channel->positions,
        .bytes = (unsigned char *)channel + CHANNEL_RING_OFFSET,
        .capacity = mapping_size - CHANNEL_RING_OFFSET,
    };
}
