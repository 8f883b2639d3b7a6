#include "analysis/names.h"
#include "base/small_file.h"
#include "counters/sources/nodes.h"
#include "doctor/doctor.h"

#include <errno.h>
#include <glob.h>
#include <unistd.h>

#define SUBJECT "Counters"

// The sources find a GPU by the files that a process holds, so this process holds them all.
static void open_every_gpu(void) {
    glob_t nodes = {0};
    glob(DRM_NODES "renderD*", 0, NULL, &nodes);
    for (size_t index = 0; index < nodes.gl_pathc; index++) {
        if (open_small_file("%s", nodes.gl_pathv[index]) < 0) {
            finding(SUBJECT, nodes.gl_pathv[index], false, strerror(errno),
                    "Join the group that owns it, which is usually `render`.");
        }
    }
    globfree(&nodes);
}

static bool is_first_of_kind(const Meter *meter, const Sample *sample, bool by_name) {
    for (const Sample *other = meter->readings.samples.items; other < sample; other++) {
        if (other->gpu == sample->gpu && (!by_name || other->name == sample->name)) {
            return false;
        }
    }
    return true;
}

static void list_counters(Meter *meter, const char *gpu) {
    const char *names = NULL;
    array_each (sample, &meter->readings.samples) {
        if (sample->gpu == gpu && is_first_of_kind(meter, sample, true)) {
            names = join_words(&meter->texts, names, sample->name);
        }
    }
    finding(SUBJECT, meter->source->title, true,
            gpu ? arena_format(&meter->texts, "%s: %s", gpu, names) : names, NULL);
}

static void report_readings(Meter *meter) {
    Readings *readings = &meter->readings;
    array_each (sample, &readings->samples) {
        if (is_first_of_kind(meter, sample, false)) {
            list_counters(meter, sample->gpu);
        }
    }

    if (readings->samples.count + readings->complaints.count == 0) {
        array_add(&readings->complaints, meter->source->absence);
    }
    array_each (complaint, &readings->complaints) {
        finding(SUBJECT, meter->source->title, false, complaint->cause, complaint->cure);
    }
}

// Rates take two samples.
static void try_source(const Source *source) {
    CounterOptions options = {.named = 1U << source->id, .rate = 100};
    Subjects self = {.items = &(Subject){.process = 1, .pid = getpid()}, .count = 1};
    Meter meter = meter_make(source, &options, "");

    if (source->follow(&meter, &self)) {
        source->sample(&meter, clock_now());
        clock_sleep(source->shortest_period_ns);
        source->sample(&meter, clock_now());
    }
    source->close(&meter);
    report_readings(&meter);
    meter_free(&meter);
}

static void examine(void) {
    finding(SUBJECT, "Strobo's own", true, "gpu_busy, draws, gpu_memory, memory_budget", NULL);
    open_every_gpu();
    for (const Source *const *source = counter_sources; *source; source++) {
        try_source(*source);
    }
}

const Examination counters_examination = {"counters", examine};
