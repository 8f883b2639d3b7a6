#include "counters/own/device.h"

#include "base/clock.h"
#include "base/range.h"

// Work is reported when it is over, and each queue's in its own time. So a period gets its sample
// only when work that ended this much later has come in, or none has for this long.
#define SETTLING_TIME (250 * MILLISECOND)

// A level that stays the same is still written so often, for readers of a part of the trace.
#define REPEAT_PERIOD SECOND

void busy_tally_add(BusyTally *busy, Span work) {
    array_add(&busy->work, work);
    busy->latest_ns = larger(busy->latest_ns, work.end);
    busy->has_news = true;
}

// Periods in which the GPU does nothing, or works throughout, share one sample.
static int64_t end_of_sample(int64_t start_ns, Span next_work, int64_t period_ns) {
    int64_t change_ns = next_work.start > start_ns ? next_work.start : next_work.end;
    return start_ns + larger((change_ns - start_ns) / period_ns, 1) * period_ns;
}

static int64_t covered_time(const Span *work, const Span *end, Span window) {
    int64_t total = 0;
    for (; work < end && work->start < window.end; work++) {
        total += span_length(span_within(*work, window));
    }
    return total;
}

static void write_busy_until(DeviceTally *device, const Occasion *occasion, int64_t limit_ns) {
    BusyTally *busy = &device->busy;
    const Span *work = busy->work.items;
    const Span *end = work + merge_spans(busy->work.items, busy->work.count);
    busy->written_ns = busy->written_ns == MISSING ? work->start : busy->written_ns;

    while (work < end) {
        Span window = {busy->written_ns,
                       end_of_sample(busy->written_ns, *work, occasion->period_ns)};
        window.end = device->has_ended ? smaller(window.end, limit_ns) : window.end;
        if (work->end <= window.start) {
            work++;
            continue;
        }
        if (window.end > limit_ns) {
            break;
        }

        int64_t length = window.end - window.start;
        CounterRow row = {
            .process = device->process,
            .device = device->id,
            .time_ns = window.start,
            .duration_ns = length,
            .value = 100 * (double)covered_time(work, end, window) / (double)length,
        };
        write_own_counter(occasion, row, "gpu_busy", "%");
        busy->written_ns = window.end;
    }

    busy->work.count = (size_t)(end - work);
    memmove(busy->work.items, work, busy->work.count * sizeof *work);
}

void write_busy_samples(DeviceTally *device, const Occasion *occasion) {
    BusyTally *busy = &device->busy;
    busy->heard_ns = busy->has_news ? occasion->now_ns : busy->heard_ns;
    busy->has_news = false;

    bool is_quiet = device->has_ended || occasion->now_ns - busy->heard_ns >= SETTLING_TIME;
    if (busy->work.count) {
        write_busy_until(device, occasion, busy->latest_ns - (is_quiet ? 0 : SETTLING_TIME));
    }
}

static int64_t add_known(int64_t sum, int64_t bytes) {
    return bytes == MISSING ? sum : add_clamped(larger(sum, 0), bytes);
}

static void write_level(const DeviceTally *device, const Occasion *occasion, const char *name,
                        int64_t bytes) {
    CounterRow row = {.process = device->process,
                      .device = device->id,
                      .time_ns = occasion->now_ns,
                      .value = (double)bytes};
    if (bytes != MISSING) {
        write_own_counter(occasion, row, name, "bytes");
    }
}

void write_memory_samples(DeviceTally *device, const Occasion *occasion) {
    MemoryTally *memory = &device->memory;
    if (memory->heaps.count == 0 ||
        !(memory->has_news || occasion->now_ns - memory->written_ns >= REPEAT_PERIOD)) {
        return;
    }
    memory->has_news = false;
    memory->written_ns = occasion->now_ns;

    int64_t budget = MISSING;
    int64_t usage = MISSING;
    array_each (heap, &memory->heaps) {
        budget = add_known(budget, heap->budget);
        usage = add_known(usage, heap->usage);
    }
    write_level(device, occasion, "gpu_memory", memory->allocated);
    write_level(device, occasion, "memory_budget", budget);
    write_level(device, occasion, "memory_usage", usage);
}
