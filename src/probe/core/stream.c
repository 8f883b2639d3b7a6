#include "probe/core/stream.h"

#include "base/clock.h"
#include "base/range.h"
#include "probe/core/connect.h"
#include "probe/core/frames.h"
#include "probe/core/intern.h"
#include "probe/core/process.h"

#include <errno.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#define LONGEST_WAIT (100 * MILLISECOND)
#define LONGEST_CAPTURE_WAIT (2 * SECOND) // on our own thread, which holds up no frame
#define LONGEST_SILENCE (500 * MILLISECOND)
#define FLOOD_TIME (16 * MILLISECOND)

// So many timing records within FLOOD_TIME are a flood. They fill half of the ring's usual room.
enum {
    FLOOD_RECORDS = 16384,
    RECORDS_PER_TALLY = 1024
};

typedef enum {
    STREAM_UNTRIED,
    STREAM_OPEN,
    STREAM_ABSENT
} StreamState;

static struct {
    _Atomic StreamState state;
    pthread_mutex_t opening;
    Channel *channel;
    size_t mapping_size;
    Ring usual_ring;
    Ring whole_ring;
    atomic_bool is_flooded;
} stream = {.opening = PTHREAD_MUTEX_INITIALIZER};

static _Atomic Id last_id = OWN_PROCESS;
static _Thread_local Id own_thread;
static _Thread_local bool waits_for_room;

static void forget_parent(void) {
    if (stream.channel) {
        munmap(stream.channel, stream.mapping_size);
    }
    stream.channel = NULL;
    stream.state = STREAM_UNTRIED;
    stream.is_flooded = false;
    pthread_mutex_init(&stream.opening, NULL);
    own_thread = 0;
    intern_forget();
    frames_forget();
}

static void watch_forks(void) {
    pthread_atfork(NULL, NULL, forget_parent);
}

static void view_ring(void) {
    Ring ring = stream.whole_ring = channel_ring(stream.channel, stream.mapping_size);
    ring.unused = (uint64_t)larger((int64_t)ring.capacity - CHANNEL_USUAL_ROOM, 0);
    stream.usual_ring = ring;
}

static void connect_once(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int saved_errno = errno;
    pthread_once(&once, watch_forks);

    pthread_mutex_lock(&stream.opening);
    if (stream.state == STREAM_UNTRIED) {
        stream.channel = connect_to_recorder(&stream.mapping_size);
        if (stream.channel) {
            view_ring();
            frames_start();
            stream.state = STREAM_OPEN;
            describe_process();
        } else {
            stream.state = STREAM_ABSENT;
        }
    }
    pthread_mutex_unlock(&stream.opening);
    errno = saved_errno;
}

bool stream_open(void) {
    if (stream.state == STREAM_UNTRIED) {
        connect_once();
    }
    return stream.state == STREAM_OPEN;
}

const Control *stream_control(void) {
    static const Control unrecorded = {0};
    return stream_open() ? &stream.channel->control : &unrecorded;
}

int64_t stream_polling_period(void) {
    return stream_control()->unhurried ? SECOND : 250 * MILLISECOND;
}

Channel *stream_channel(void) {
    return stream_open() ? stream.channel : NULL;
}

// The usual room would not outlast a moment in which the recorder is not scheduled.
static void watch_for_flood(void) {
    static _Thread_local uint32_t own_count;
    static _Atomic uint32_t count;
    static _Atomic int64_t since_ns;
    if (++own_count % RECORDS_PER_TALLY ||
        atomic_fetch_add(&count, RECORDS_PER_TALLY) % FLOOD_RECORDS) {
        return;
    }

    int64_t now = clock_now();
    if (now - atomic_exchange(&since_ns, now) < FLOOD_TIME) {
        stream.is_flooded = true;
    }
}

static bool is_bulky(uint16_t type) {
    return type == RECORD_BLOB || type == RECORD_TILES ||
           (type < TABLE_COUNT && (table_schemas[type].traits & BULKY));
}

static void *claim_patiently(const Ring *ring, uint16_t type, uint32_t size, uint64_t limit) {
    int64_t patience = waits_for_room && is_bulky(type) ? LONGEST_CAPTURE_WAIT : LONGEST_WAIT;
    int64_t start = clock_now();
    for (int64_t now = start; now - start < patience; now = clock_now()) {
        if (now - stream.channel->control.heartbeat_ns > larger(patience, LONGEST_SILENCE)) {
            break;
        }

        clock_sleep(200 * MICROSECOND);
        void *payload = ring_claim(ring, type, size, limit);
        if (payload) {
            return payload;
        }
    }
    return NULL;
}

void *stream_claim(uint16_t type, size_t size, bool droppable) {
    if (!stream_open()) {
        return NULL;
    }

    if (droppable && !waits_for_room) {
        watch_for_flood();
    }
    const Ring *ring = stream.is_flooded ? &stream.whole_ring : &stream.usual_ring;

    // A quarter of the usual room is kept for records that must not be lost.
    uint64_t usual_room = ring_room(&stream.usual_ring);
    uint64_t limit = ring_room(ring) - (droppable ? usual_room / 4 : 0);

    // A capture would fill the ring, and other threads' timing records would be dropped.
    if (waits_for_room && is_bulky(type)) {
        limit = usual_room / 2;
    }
    void *payload = ring_claim(ring, type, (uint32_t)size, limit);
    if (!payload && (!droppable || waits_for_room)) {
        payload = claim_patiently(ring, type, (uint32_t)size, limit);
    }

    if (!payload) {
        count_loss(droppable ? LOSS_TIMING : LOSS_LIFETIME, 1);
    }
    return payload;
}

void publish_row(TableId table, const void *row) {
    void *payload = stream_claim(table, row_size(table), table_schemas[table].traits & DROPPABLE);
    if (payload) {
        ring_publish(memcpy(payload, row, row_size(table)));
    }
}

void stream_wait_for_room(bool waits) {
    waits_for_room = waits;
}

Id new_id(void) {
    return atomic_fetch_add_explicit(&last_id, 1, memory_order_relaxed) + 1;
}

Id current_thread(void) {
    if (!own_thread) {
        char name[16] = "";
        prctl(PR_GET_NAME, name);
        own_thread = new_id();
        publish(&(ThreadRow){
            .id = own_thread,
            .process = OWN_PROCESS,
            .tid = gettid(),
            .name = intern_text(name),
        });
    }
    return own_thread;
}

void count_loss(Loss loss, int64_t count) {
    if (count && stream_open()) {
        atomic_fetch_add_explicit(&stream.channel->losses[loss], count, memory_order_relaxed);
    }
}

void count_in_flight(int64_t change) {
    if (stream_open()) {
        atomic_fetch_add_explicit(&stream.channel->in_flight, change, memory_order_relaxed);
    }
}

void add_overhead(Overhead overhead, int64_t amount) {
    if (stream_open()) {
        atomic_fetch_add_explicit(&stream.channel->overheads[overhead], amount,
                                  memory_order_relaxed);
    }
}
