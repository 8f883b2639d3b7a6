#include "analysis/memory/allocator.h"

#include "analysis/names.h"
#include "model/cursor.h"
#include "wire/training.h"

#include <math.h>

typedef enum {
    LEVEL_RESERVED,
    LEVEL_IN_USE,
    LEVEL_PEAK_USE,
    LEVEL_COUNT
} AllocatorLevel;

// Its counters are taken at one time.
typedef struct {
    Id process;
    Id device;
    int64_t time_ns;
    double bytes[LEVEL_COUNT]; // NAN where there is no counter
} Reading;

typedef Array(Reading) Readings;

static bool is_nearer(int64_t time_ns, int64_t other_ns, int64_t wanted_ns) {
    return other_ns < wanted_ns ? time_ns > other_ns : time_ns >= wanted_ns && time_ns < other_ns;
}

static Reading reading_at(const CounterRow *counter, int64_t time_ns) {
    return (Reading){counter->process, counter->device, time_ns, {NAN, NAN, NAN}};
}

static Reading *reading_for(Readings *readings, const CounterRow *counter) {
    array_each (reading, readings) {
        if (reading->process == counter->process && reading->device == counter->device) {
            return reading;
        }
    }
    array_add(readings, reading_at(counter, MISSING));
    return array_last(readings);
}

static Readings read_counters(const Scope *scope, int64_t time_ns) {
    const Text names[LEVEL_COUNT] = {model_find_text(scope->model, COUNTER_RESERVED),
                                     model_find_text(scope->model, COUNTER_IN_USE),
                                     model_find_text(scope->model, COUNTER_PEAK_USE)};
    Readings readings = {0};
    each_scanned (CounterRow, counter, scope->model, NULL) {
        for (AllocatorLevel level = 0; level < LEVEL_COUNT; level++) {
            if (counter->name != names[level] || !scope_has(scope, counter->device)) {
                continue;
            }

            Reading *reading = reading_for(&readings, counter);
            if (is_nearer(counter->time_ns, reading->time_ns, time_ns)) {
                *reading = reading_at(counter, counter->time_ns);
            }
            if (reading->time_ns == counter->time_ns) {
                reading->bytes[level] = counter->value;
            }
        }
    }
    return readings;
}

void add_allocators(const Scope *scope, int64_t time_ns) {
    static const Column columns[] = {
        {"process", NULL, UNIT_PLAIN},
        {"name", "Process", UNIT_TEXT},
        {"device", "Device", UNIT_PLAIN},
        {"time_ns", "Read at", UNIT_TIME},
        {"reserved_bytes", "Reserved", UNIT_BYTES},
        {"in_use_bytes", "In tensors", UNIT_BYTES},
        {"cached_bytes", "Cached", UNIT_BYTES},
        {"peak_use_bytes", "Most in tensors so far", UNIT_BYTES},
        {0},
    };
    if (model_find_text(scope->model, COUNTER_RESERVED) < 0) {
        return;
    }

    Table *table =
        report_add_table(scope->report, &(Table){.key = "allocators",
                                                 .title = "The program's caching allocator",
                                                 .columns = columns});
    Readings readings = read_counters(scope, time_ns);
    array_each (reading, &readings) {
        const ProcessRow *process = model_find(scope->model, ProcessRow, reading->process);
        const double *bytes = reading->bytes;
        table_add(table, id_cell(reading->process),
                  name_cell(scope->model, process ? process->name : 0), id_cell(reading->device),
                  integer_cell(reading->time_ns), rounded_cell(bytes[LEVEL_RESERVED]),
                  rounded_cell(bytes[LEVEL_IN_USE]),
                  rounded_cell(bytes[LEVEL_RESERVED] - bytes[LEVEL_IN_USE]),
                  rounded_cell(bytes[LEVEL_PEAK_USE]));
    }
    array_free(&readings);
}
