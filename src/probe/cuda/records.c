#include "probe/cuda/records.h"

#include "base/clock.h"
#include "base/memory.h"
#include "probe/core/handles.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/cuda/context.h"
#include "probe/cuda/kernels.h"
#include "probe/cuda/launches.h"

// Zero means that CUPTI has no time. One in the future is on another client's clock.
static EventRow event_at(Place place, uint64_t start, uint64_t end) {
    bool timed = start && start <= end && end <= (uint64_t)(clock_now() + SECOND);
    return (EventRow){
        .queue = queue_of_place(place),
        .start_ns = timed ? (int64_t)start : MISSING,
        .duration_ns = (int64_t)(end - start),
    };
}

static void publish_kernel(const KernelRecord *record) {
    Launch launch = launches_recall(record->correlation);
    EventRow event = event_at(record->place, record->start, record->end);
    describe_kernel_run(record, &event);
    launch_publish(&launch, &event);
}

static Text direction_name(uint8_t direction) {
    static const char *const names[] = {
        "copy",
        "copy host to device",
        "copy device to host",
        "copy host to array",
        "copy array to host",
        "copy array to array",
        "copy array to device",
        "copy device to array",
        "copy device to device",
        "copy host to host",
        "copy peer to peer",
    };
    return intern_text(names[direction < COUNT_OF(names) ? direction : 0]);
}

static Text memory_name(uint8_t kind) {
    static const char *const names[] = {
        NULL, "pageable", "pinned", "device", "array", "managed", "device", "managed",
    };
    return intern_text(names[kind < COUNT_OF(names) ? kind : 0]);
}

static void publish_transfer(const CopyRecord *record, uint32_t correlation) {
    Launch launch = launches_recall(correlation);
    EventRow event = event_at(record->place, record->start, record->end);
    event.bytes = (int64_t)record->bytes;

    if (record->kind == ACTIVITY_SET) {
        event.kind = EVENT_CLEAR;
        event.name = intern_text("set memory");
    } else {
        StatePair pairs[] = {
            {"source", memory_name(record->source_kind)},
            {"target", memory_name(record->target_kind)},
        };
        event.kind = EVENT_COPY;
        event.name = direction_name(record->direction);
        event.state = intern_pairs(pairs, COUNT_OF(pairs));
    }
    launch_publish(&launch, &event);
}

// Pools are numbered from 1 as they are first used.
static unsigned pool_number(uint64_t address) {
    static HandleMap numbers;
    static unsigned last_number;

    if (!handles_get(&numbers, address + 1)) {
        handles_put(&numbers, address + 1, ++last_number);
    }
    return (unsigned)handles_get(&numbers, address + 1);
}

// The hooks know what the program took from a pool; only CUPTI knows what the pool holds.
static void publish_pool_size(const MemoryRecord *record) {
    if (record->pool_type == POOL_LOCAL && record->time) {
        publish(&(CounterRow){
            .process = OWN_PROCESS,
            .device = context_of_place(record->place)->device,
            .name = intern_format("memory pool %u reserved", pool_number(record->pool_address)),
            .unit = intern_text("bytes"),
            .time_ns = (int64_t)record->time,
            .value = (double)record->pool_size,
        });
    }
}

void publish_activity(const ActivityKind *record) {
    const CopyRecord *copy = (const CopyRecord *)record;
    switch (*record) {
    case ACTIVITY_KERNEL:
    case ACTIVITY_SERIAL_KERNEL:
        publish_kernel((const KernelRecord *)record);
        break;
    case ACTIVITY_COPY:
    case ACTIVITY_SET:
        publish_transfer(copy, copy->correlation);
        break;
    case ACTIVITY_PEER_COPY:
        publish_transfer(copy, ((const PeerCopyRecord *)record)->correlation);
        break;
    case ACTIVITY_MEMORY:
        publish_pool_size((const MemoryRecord *)record);
        break;
    }
}
