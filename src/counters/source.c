#include "counters/source.h"

#include "base/hash.h"
#include "base/range.h"

#include <math.h>
#include <stdio.h>

const Source *const counter_sources[] = {
    &process_source, &drm_source, &sensors_source, &nvml_source, &cupti_source, NULL,
};

Meter meter_make(const Source *source, const CounterOptions *options, const char *root) {
    return (Meter){
        .source = source,
        .options = options,
        .root = root,
        .state = allocate(1, source->state_size),
    };
}

int64_t meter_turn_period(const Meter *meter) {
    const Source *source = meter->source;
    int64_t period_ns = larger(counter_period(meter->options), source->shortest_period_ns);
    return larger(period_ns, meter->options->can_wait ? source->idle_period_ns : 0);
}

void readings_free(Readings *readings) {
    array_free(&readings->samples);
    array_free(&readings->complaints);
}

void meter_free(Meter *meter) {
    free(meter->state);
    readings_free(&meter->readings);
    arena_free(&meter->texts);
    map_free(&meter->texts_by_hash);
    map_free(&meter->complaints_made);
}

const char *meter_text(Meter *meter, const char *format, ...) {
    char text[sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    uint64_t hash = hash_bytes(text, strlen(text));
    if (!map_get(&meter->texts_by_hash, hash)) {
        const char *copy = arena_copy(&meter->texts, text, strlen(text));
        map_put(&meter->texts_by_hash, hash, (uintptr_t)copy);
    }
    return (const char *)(uintptr_t)map_get(&meter->texts_by_hash, hash);
}

void meter_add(Meter *meter, Sample sample) {
    if (isfinite(sample.value)) {
        array_add(&meter->readings.samples, sample);
    }
}

void meter_complain(Meter *meter, const Error *error) {
    Complaint complaint = {meter_text(meter, "%s", error->cause),
                           meter_text(meter, "%s", error->cure)};
    if (!map_get(&meter->complaints_made, (uintptr_t)complaint.cause)) {
        map_put(&meter->complaints_made, (uintptr_t)complaint.cause, true);
        array_add(&meter->readings.complaints, complaint);
    }
}
