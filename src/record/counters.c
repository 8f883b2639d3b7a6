#include "record/counters.h"

#include "counters/own/own.h"
#include "counters/sampler.h"
#include "record/recording.h"

#include <stdio.h>

#define COLLECTING_PERIOD (40 * MILLISECOND)

typedef struct {
    Recording *recording;
    const CounterOptions *options;
    OwnCounters own;
    int64_t own_due_ns;

    Array(Sampler *) samplers;
    Subjects subjects;
    bool has_new_subjects;
    Readings readings;
    int64_t collection_due_ns;
} Counters;

static void write_sample(const Recording *recording, const Sample *sample) {
    TraceWriter *writer = recording->writer;
    int64_t start_ns = sample->time_ns - recording->start_ns;
    trace_write(writer, &(CounterRow){
                            .process = sample->process,
                            .gpu = trace_text(writer, sample->gpu),
                            .name = trace_text(writer, sample->name),
                            .unit = trace_text(writer, sample->unit),
                            .time_ns = start_ns,
                            .duration_ns = sample->duration_ns,
                            .value = sample->value,
                        });
}

static void write_complaint(Recording *recording, Complaint complaint) {
    char message[sizeof(Error)];
    snprintf(message, sizeof message, "Some counters are missing: %s%s%s", complaint.cause,
             *complaint.cure ? " " : "", complaint.cure);
    trace_write_notice(recording->writer, recording_now(recording), "missing", message);
}

static void collect(Counters *counters, Sampler *sampler) {
    sampler_take(sampler, &counters->readings);
    array_each (sample, &counters->readings.samples) {
        write_sample(counters->recording, sample);
    }

    // Whoever names a source wants to know at once that it fails.
    array_each (complaint, &counters->readings.complaints) {
        write_complaint(counters->recording, *complaint);
        if (counters->options->named) {
            recording_announce(counters->recording, "counters: %s %s", complaint->cause,
                               complaint->cure);
        }
    }
}

static void *start(Recording *recording, const void *settings, Error *error) {
    (void)error;
    Counters *counters = allocate(1, sizeof *counters);
    *counters = (Counters){.recording = recording, .options = settings};

    for (const Source *const *source = counter_sources; *source; source++) {
        if (!is_source_wanted(settings, (*source)->id)) {
            continue;
        }

        Sampler *sampler = sampler_start(*source, settings);
        if (sampler) {
            array_add(&counters->samplers, sampler);
        } else {
            write_complaint(recording, (Complaint){"no thread could be started for them.", ""});
        }
    }
    return counters;
}

static void join(void *self, Peer *peer) {
    Counters *counters = self;
    Control *control = &peer->channel->control;
    const char *picks = counters->options->picks[SOURCE_VULKAN];
    control->performance_queries = is_source_wanted(counters->options, SOURCE_VULKAN);
    snprintf(control->performance_picks, sizeof control->performance_picks, "%s",
             picks ? picks : "");

    // A process in another pid namespace has no number here.
    if (peer->pid > 0) {
        array_add(&counters->subjects, (Subject){peer_process(peer), peer->pid});
        counters->has_new_subjects = true;
    }
}

static void leave(void *self, Peer *peer) {
    Counters *counters = self;
    own_counters_end_process(&counters->own, peer_process(peer));

    Subjects *subjects = &counters->subjects;
    for (size_t index = subjects->count; index-- > 0;) {
        if (subjects->items[index].process == peer_process(peer)) {
            subjects->items[index] = subjects->items[--subjects->count];
            counters->has_new_subjects = true;
        }
    }
}

// A process has opened a GPU's files by the time that it has a device.
static void see_row(void *self, TableId table, const void *row) {
    Counters *counters = self;
    counters->has_new_subjects |= table == TABLE_DEVICE;
    if (!is_source_wanted(counters->options, SOURCE_OWN)) {
        return;
    }

    if (table == TABLE_HEAP) {
        const HeapRow *heap = row;
        own_counters_see_heap(&counters->own, heap,
                              recording_text(counters->recording, heap->name));
    } else {
        own_counters_see(&counters->own, table, row);
    }
}

static Occasion occasion_at(const Counters *counters, int64_t now_ns) {
    return (Occasion){counters->recording->writer, counter_period(counters->options), now_ns};
}

// Samples that are neither kept nor plotted serve only the HUD's numbers.
static void tick(void *self, int64_t now_ns) {
    Counters *counters = self;
    const Recording *recording = counters->recording;
    bool are_unseen = keeps_no_rows(recording->options) && !recording->plots_counters;
    array_each (sampler, &counters->samplers) {
        sampler_set_rest(*sampler, are_unseen ? HUD_NUMBER_PERIOD : 0);
        if (counters->has_new_subjects) {
            sampler_follow(*sampler, &counters->subjects);
        }
        sampler_tick(*sampler);
    }
    counters->has_new_subjects = false;

    if (now_ns >= counters->collection_due_ns) {
        counters->collection_due_ns = now_ns + COLLECTING_PERIOD;
        array_each (sampler, &counters->samplers) {
            collect(counters, *sampler);
        }
    }

    if (now_ns >= counters->own_due_ns) {
        Occasion occasion = occasion_at(counters, now_ns);
        counters->own_due_ns = now_ns - now_ns % occasion.period_ns + occasion.period_ns;
        own_counters_write(&counters->own, &occasion);
    }
}

static void finish(void *self) {
    Counters *counters = self;
    Occasion occasion = occasion_at(counters, recording_now(counters->recording));
    own_counters_finish(&counters->own, &occasion);

    array_each (sampler, &counters->samplers) {
        bool has_stopped = sampler_stop(*sampler);
        collect(counters, *sampler);
        if (has_stopped) {
            sampler_free(*sampler);
        } else {
            write_complaint(counters->recording, (Complaint){"a driver stopped answering.", ""});
        }
    }

    array_free(&counters->samplers);
    array_free(&counters->subjects);
    readings_free(&counters->readings);
    free(counters);
}

const Companion counters_companion = {
    .start = start,
    .join = join,
    .leave = leave,
    .tick = tick,
    .see_row = see_row,
    .finish = finish,
};
