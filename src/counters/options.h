// Which counters a recording takes, and how often. Zero asks for the usual ones at the usual rate.
#pragma once

#include "base/clock.h"

#include <stdbool.h>

// In the order of SourceId.
#define SOURCE_NAMES "own|process|drm|sensors|nvml|cupti|vulkan"

typedef enum {
    SOURCE_OWN,
    SOURCE_PROCESS,
    SOURCE_DRM,
    SOURCE_SENSORS,
    SOURCE_NVML,
    SOURCE_CUPTI,
    SOURCE_VULKAN,
    SOURCE_COUNT,
} SourceId;

// The other two take the GPU's counters away from other profilers, and cost the program time.
enum {
    USUAL_SOURCES = (1 << SOURCE_CUPTI) - 1,
    USUAL_COUNTER_RATE = 10,
    HIGHEST_COUNTER_RATE =
        1000, // CUPTI takes too long over a sample to keep up with ten times that
};

typedef struct {
    bool only_named; // without the usual sources
    uint32_t named;  // a bit for each SourceId
    int64_t rate;    // samples a second
    bool can_wait;   // nothing shows the samples as they come

    // For a source that offers more than it can count at once: the user's choice, with commas.
    const char *picks[SOURCE_COUNT];
} CounterOptions;

static inline bool is_source_named(const CounterOptions *options, SourceId source) {
    return options->named >> source & 1;
}

static inline bool is_source_wanted(const CounterOptions *options, SourceId source) {
    return is_source_named(options, source) ||
           (!options->only_named && (USUAL_SOURCES >> source & 1));
}

static inline int64_t counter_period(const CounterOptions *options) {
    return SECOND / (options->rate ? options->rate : USUAL_COUNTER_RATE);
}
