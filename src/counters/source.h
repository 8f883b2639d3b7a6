// A source of counters outside the program, and what it has to work with.
//
// A source's functions may block, and are called by one thread.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "base/map.h"
#include "counters/options.h"
#include "wire/schema.h"

#include <sys/types.h>

// A process whose counters are wanted.
typedef struct {
    Id process;
    pid_t pid;
} Subject;

typedef Array(Subject) Subjects;

// A `counter` row, with its time on the host's clock. Texts are literals or from meter_text().
typedef struct {
    Id process;
    const char *gpu;
    const char *name;
    const char *unit;
    int64_t time_ns;
    int64_t duration_ns;
    double value;
} Sample;

// Why some counters are missing.
typedef struct {
    const char *cause;
    const char *cure;
} Complaint;

typedef struct {
    Array(Sample) samples;
    Array(Complaint) complaints;
} Readings;

typedef struct Source Source;

// A source in use. It is its owner's to take `readings` away between calls.
typedef struct {
    const Source *source;
    const CounterOptions *options;
    const char *root; // of /proc and /sys; empty for this machine's
    void *state;      // the source's, zero at first
    Readings readings;
    Arena texts;
    Map texts_by_hash;
    Map complaints_made;
} Meter;

struct Source {
    SourceId id;
    const char *title;
    size_t state_size;
    int64_t shortest_period_ns; // between calls of `sample`
    int64_t idle_period_ns;     // the same while samples can wait, for one that buffers them
    bool never_blocks;          // and so is not worth the waking of a thread
    Complaint absence;          // for when it has no counters, and has not said why

    // Comes first, with no subjects, and again whenever they change or one has made a device.
    // Returns whether there is now anything to sample.
    bool (*follow)(Meter *meter, const Subjects *subjects);
    void (*sample)(Meter *meter, int64_t now_ns);
    void (*close)(Meter *meter);
};

extern const Source process_source, drm_source, sensors_source, nvml_source, cupti_source;

// All of those. Ends with NULL.
extern const Source *const counter_sources[];

// `options` must outlive the meter.
Meter meter_make(const Source *source, const CounterOptions *options, const char *root);

// For after the source's `close`. Ends the life of the texts in its readings.
void meter_free(Meter *meter);

// The time between calls of `sample`.
int64_t meter_turn_period(const Meter *meter);

void readings_free(Readings *readings);

// For sources. Equal texts have one address, which lasts as long as the meter.
__attribute__((format(printf, 2, 3))) const char *meter_text(Meter *meter, const char *format, ...);

// Leaves out a value that is not finite.
void meter_add(Meter *meter, Sample sample);

// The same cause is passed on only once.
void meter_complain(Meter *meter, const Error *error);
