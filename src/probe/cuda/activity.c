#include "probe/cuda/activity.h"

#include "base/clock.h"
#include "base/memory.h"
#include "cupti/loader.h"
#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "probe/core/worker.h"
#include "probe/cuda/launches.h"
#include "probe/cuda/records.h"
#include "probe/cuda/sampling.h"

#include <pthread.h>
#include <stdlib.h>

#define FLUSH_PERIOD (100 * MILLISECOND)
#define DROPPED "CUDA activity records"

// A busy program's buffer comes back only when it is full, so a small one keeps the trace fresh.
enum {
    BUFFER_SIZE = 256 << 10
};

typedef struct Buffer {
    uint8_t bytes[BUFFER_SIZE];
    size_t filled;
    struct Buffer *next;
} Buffer;

static struct {
    pthread_mutex_t lock;
    Buffer *spare;
    Buffer *filled; // oldest first
    Buffer **filled_end;
} buffers = {.lock = PTHREAD_MUTEX_INITIALIZER, .filled_end = &buffers.filled};

// Without a buffer, CUPTI counts its records as dropped.
static void lend_buffer(uint8_t **bytes, size_t *size, size_t *most_records) {
    pthread_mutex_lock(&buffers.lock);
    Buffer *buffer = buffers.spare;
    buffers.spare = buffer ? buffer->next : NULL;
    pthread_mutex_unlock(&buffers.lock);

    buffer = buffer ? buffer : malloc(sizeof *buffer);
    *bytes = (uint8_t *)buffer;
    *size = buffer ? BUFFER_SIZE : 0;
    *most_records = 0;
}

// A larger one is not ours: another client of CUPTI lent it.
static void take_back_buffer(void *context, uint32_t stream, uint8_t *bytes, size_t size,
                             size_t filled) {
    (void)context, (void)stream;
    if (!bytes || size > BUFFER_SIZE) {
        return;
    }

    Buffer *buffer = (Buffer *)bytes;
    buffer->filled = filled;
    buffer->next = NULL;

    pthread_mutex_lock(&buffers.lock);
    *buffers.filled_end = buffer;
    buffers.filled_end = &buffer->next;
    pthread_mutex_unlock(&buffers.lock);
}

static void read_and_recycle(Buffer *buffer) {
    ActivityKind *record = NULL;
    while (buffer->filled &&
           cupti.cuptiActivityGetNextRecord(buffer->bytes, buffer->filled, &record) == 0) {
        publish_activity(record);
    }

    pthread_mutex_lock(&buffers.lock);
    buffer->next = buffers.spare;
    buffers.spare = buffer;
    pthread_mutex_unlock(&buffers.lock);
}

static void read_filled_buffers(void) {
    pthread_mutex_lock(&buffers.lock);
    Buffer *filled = buffers.filled;
    buffers.filled = NULL;
    buffers.filled_end = &buffers.filled;
    pthread_mutex_unlock(&buffers.lock);

    while (filled) {
        Buffer *buffer = filled;
        filled = buffer->next;
        read_and_recycle(buffer);
    }
}

// Reading the count resets it.
static void count_dropped(void) {
    static bool unknown;
    size_t count = 0;

    if (cupti.cuptiActivityGetNumDroppedRecords(NULL, 0, &count) != 0) {
        if (!unknown) {
            publish_loss(DROPPED, MISSING);
        }
        unknown = true;
    } else if (count) {
        publish_loss(DROPPED, (int64_t)count);
    }
}

// A client that ignores a refused subscription can still take the records for itself.
static void check_for_takeover(void) {
    if (launches_are_unanswered()) {
        publish_notice(NOTICE_MISSING,
                       "CUPTI stopped reporting CUDA work before the program ended. That happens "
                       "when another profiler, such as torch.profiler, takes it over.");
        publish_loss("CUDA work that CUPTI did not report", MISSING);
    }
}

static bool collect(void *context, bool exiting) {
    (void)context;
    static int64_t flushed_ns;

    if (exiting || clock_now() - flushed_ns >= FLUSH_PERIOD) {
        cupti.cuptiActivityFlushAll(exiting ? FLUSH_FORCED : 0);
        count_dropped();
        flushed_ns = clock_now();
    }

    read_filled_buffers();
    if (exiting) {
        check_for_takeover();
    }
    return false;
}

static uint64_t host_time(void) {
    return (uint64_t)clock_now();
}

static void enable_lesser_kinds(void) {
    static const struct {
        ActivityKind kind;
        const char *what;
    } kinds[] = {
        {ACTIVITY_COPY, "copies"},
        {ACTIVITY_PEER_COPY, "copies between GPUs"},
        {ACTIVITY_SET, "sets"},
        {ACTIVITY_MEMORY, "the sizes of memory pools"},
    };

    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        if (cupti.cuptiActivityEnable(kinds[index].kind) != 0) {
            publish_notice(NOTICE_MISSING, "CUPTI does not report %s here.", kinds[index].what);
        }
    }
}

// The clock has to be set before any kind is enabled.
int activity_start(void) {
    static Job job = {.run = collect};
    ActivityKind kernels = pc_sampling_is_allowed() ? ACTIVITY_SERIAL_KERNEL : ACTIVITY_KERNEL;

    int result = cupti.cuptiActivityRegisterTimestampCallback(host_time);
    result = result ? result : cupti.cuptiActivityRegisterCallbacks(lend_buffer, take_back_buffer);
    result = result ? result : cupti.cuptiActivityEnable(kernels);
    if (result == 0) {
        enable_lesser_kinds();
        worker_add(&job);
    }
    return result;
}
