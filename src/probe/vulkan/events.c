#include "probe/vulkan/events.h"

#include "base/clock.h"
#include "base/range.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/vulkan/capture/develop.h"
#include "probe/vulkan/capture/statistics.h"
#include "probe/vulkan/capture/waves.h"
#include "probe/vulkan/indirect.h"
#include "probe/vulkan/outline.h"
#include "probe/vulkan/performance/performance.h"

// The stamps of one recording within an execution.
typedef struct {
    const uint64_t *results; // NULL if it is untimed
    uint32_t count;
} Stamps;

typedef struct {
    const Submission *submission;
    Detail detail;
    GpuClock clock;
    uint32_t valid_bits;
    Outline outline;

    const Execution *execution;
    uint32_t captures; // of the batch
    size_t first_shot; // of the recording being walked, among the execution's
    ProfiledBatch profiled;
    size_t statistics_count; // this and the next: met so far in the execution
    size_t indirect_count;
    EventRow action; // the last one, for its parts

    const char *last_command;
    Text last_command_text;
} Walk;

static int64_t time_of(const Walk *walk, Stamps stamps, Stamp stamp) {
    if (!stamps.results || stamp >= stamps.count) {
        return MISSING;
    }
    return gpu_clock_to_host(&walk->clock, stamps.results[stamp], walk->valid_bits);
}

// One draw of a multi-draw or an indirect draw, which has no time of its own.
static void add_part(const Walk *walk, int64_t elements, int64_t instances) {
    EventRow part = event_under(&walk->action, walk->action.kind, walk->action.name, MISSING);
    part.duration_ns = MISSING;
    part.pipeline = walk->action.pipeline;
    part.state = walk->action.state;
    part.elements = elements;
    part.instances = instances;
    publish(&part);
}

static int64_t elements_in(const uint32_t *words, bool is_grid) {
    return is_grid ? (int64_t)((uint64_t)words[0] * words[1] * words[2]) : words[0];
}

// A single indirect command takes its arguments itself. Several become its parts.
static void add_arguments(Walk *walk, EventRow *event) {
    const Execution *execution = walk->execution;
    IndirectArguments all =
        indirect_arguments(execution->recording, execution->results ? execution->arguments : NULL,
                           walk->indirect_count);
    if (all.count == 1) {
        event->elements = elements_in(all.words, all.is_grid);
        event->instances = all.is_grid ? 0 : all.words[1];
    }
    for (uint32_t index = 0; all.count > 1 && index < all.count; index++) {
        const uint32_t *words = all.words + index * all.stride;
        add_part(walk, elements_in(words, all.is_grid), all.is_grid ? 0 : words[1]);
    }
}

static void add_action(Walk *walk, const Entry *entry, Stamps stamps) {
    Outline *outline = &walk->outline;
    if (entry->command != walk->last_command) {
        walk->last_command = entry->command;
        walk->last_command_text = intern_text(entry->command);
    }

    EventRow event = outline_begin(outline, entry->kind, walk->last_command_text,
                                   time_of(walk, stamps, entry->stamp));
    event.pipeline = entry->pipeline;
    event.state = entry->state;
    *(entry->kind == EVENT_COPY || entry->kind == EVENT_CLEAR ? &event.bytes : &event.elements) =
        (int64_t)entry->amount;
    event.instances = entry->instances;
    event.changed = entry->any_changed ? changed_text(entry->changes) : 0;
    event.redundant = entry->any_redundant ? redundant_text(entry->changes) : 0;

    walk->action = event;
    outline->pass_has_draw_events |= entry->kind == EVENT_DRAW;
    if (entry->is_indirect) {
        add_arguments(walk, &event);
    }
    const Execution *execution = walk->execution;
    if (entry->has_statistics && execution->results && execution->statistics &&
        !execution->recording->lists_are_spoilt) {
        statistics_publish(&event,
                           execution->statistics + walk->statistics_count * STATISTIC_COUNT);
    }
    outline_end(outline, &event, time_of(walk, stamps, entry->end));
}

static void add_pictures(const Walk *walk, const Entry *entry) {
    const Execution *execution = walk->execution;
    size_t first = walk->first_shot + entry->stamp;
    if (execution->shots) {
        const EventRow *pass = &walk->outline.last_pass;
        ShotContext context = {
            .frame = pass->frame,
            .event = pass->id,
            .name = pass->label ? pass->label : pass->name,
            .kinds = walk->captures,
        };
        develop_shots(execution->recording->device, &context,
                      execution->recording->shots.items + first,
                      execution->results ? execution->shots + first : NULL, entry->amount);
    }
}

static Stamps stamps_of_secondary(Stamps stamps, const Entry *entry) {
    const uint64_t *results = stamps.results ? stamps.results + entry->stamp : NULL;
    return (Stamps){results, entry->secondary->stamp_count};
}

// A deep recording that runs outside the chosen frames lists only what a shallow one would.
static void walk_log(Walk *walk, const Recording *recording, Stamps stamps) {
    Outline *outline = &walk->outline;
    Detail detail = (Detail)smaller(walk->detail, recording->detail);

    array_each (entry, &recording->entries) {
        bool listed = detail >= (entry->in_pass ? DETAIL_DRAWS : DETAIL_PASSES);

        if (entry->type == ENTRY_SECONDARY) {
            bool counted = outline->counts_untimed;
            outline->counts_untimed = entry->secondary->has_work;
            walk->first_shot += entry->amount;
            walk_log(walk, entry->secondary, stamps_of_secondary(stamps, entry));
            walk->first_shot -= entry->amount;
            outline->counts_untimed = counted;
        } else if (entry->type == ENTRY_LABEL_BEGIN) {
            outline_begin_label(outline, entry->name, listed, time_of(walk, stamps, entry->stamp));
        } else if (entry->type == ENTRY_LABEL_END) {
            outline_end_label(outline, time_of(walk, stamps, entry->stamp));
        } else if (entry->type == ENTRY_SHOTS) {
            add_pictures(walk, entry);
        } else if (listed && entry->type == ENTRY_ACTION) {
            add_action(walk, entry, stamps);
        } else if (listed && entry->type == ENTRY_PART) {
            add_part(walk, (int64_t)entry->amount, entry->instances);
        } else if (listed && entry->type == ENTRY_PASS_BEGIN) {
            outline_begin_pass(outline, entry, time_of(walk, stamps, entry->stamp));
        } else if (listed) {
            outline_end_part_of_pass(outline, entry, time_of(walk, stamps, entry->stamp));
        }
        walk->indirect_count += entry->is_indirect;
        walk->statistics_count += entry->has_statistics;
    }
}

static void add_counts(const Walk *walk, const Execution *execution, Stamps stamps) {
    const PerformanceQueries *queries = &execution->recording->performance;
    for (size_t query = 0; execution->counts && query < queries->stamps.count; query++) {
        StampPair pair = queries->stamps.items[query];
        performance_publish(execution, query, time_of(walk, stamps, pair.begin),
                            time_of(walk, stamps, pair.end));
    }
}

static void walk_execution(Walk *walk, const EventRow *parent, const Execution *execution) {
    Outline *outline = &walk->outline;
    const Recording *recording = execution->recording;
    Stamps stamps = {execution->results, recording->stamp_count};
    int64_t end = time_of(walk, stamps, recording->end);

    walk->execution = execution;
    walk->indirect_count = walk->statistics_count = 0;
    outline->counts_untimed = recording->has_work;
    outline->buffer = event_under(parent, EVENT_COMMAND_BUFFER, execution->name,
                                  time_of(walk, stamps, recording->begin));
    outline->buffer.draws = recording->draws;
    outline_continue_labels(outline, recording->has_work && walk->detail >= DETAIL_PASSES);
    walk_log(walk, recording, stamps);
    add_counts(walk, execution, stamps);

    outline_end_buffer(outline, end);
}

// The first and last stamps of a batch. False if it has none.
static bool observe(const Execution *executions, size_t count, ObservedWork *work) {
    bool any = false;
    for (const Execution *execution = executions; execution < executions + count; execution++) {
        const Recording *recording = execution->recording;
        if (execution->results && recording->stamp_count) {
            Stamp last = recording->end != NO_STAMP ? recording->end : recording->stamp_count - 1;
            work->first_ticks = any ? work->first_ticks : execution->results[0];
            work->last_ticks = execution->results[last];
            any = true;
        }
    }
    return any;
}

static void add_profile(Walk *walk, const ObservedWork *work, const ProfileRun *run) {
    ProfiledBatch *batch = &walk->profiled;
    batch->frame = walk->outline.submit.frame;
    batch->clock = walk->clock;
    batch->work = *work;
    develop_profile_run(walk->submission->queue->device, batch, run);
    batch->holders.count = 0;
}

static void walk_batch(Walk *walk, const Batch *batch) {
    Outline *outline = &walk->outline;
    const Submission *submission = walk->submission;
    const Execution *executions = submission->executions.items + batch->first_execution;
    ObservedWork work = {
        .valid_bits = walk->valid_bits,
        .submitted_ns = submission->submitted_ns,
        .seen_ns = clock_now(),
    };

    int64_t start = MISSING;
    int64_t end = MISSING;
    if (observe(executions, batch->execution_count, &work)) {
        walk->clock = calibration_for(submission->queue->device, &work);
        start = gpu_clock_to_host(&walk->clock, work.first_ticks, work.valid_bits);
        end = gpu_clock_to_host(&walk->clock, work.last_ticks, work.valid_bits);
    }

    EventRow root = {
        .call = submission->call, .queue = submission->queue->id, .frame = batch->frame};
    walk->detail = batch->detail;
    walk->captures = batch->captures;
    outline->profiled = batch->captures & CAPTURE_SHADERS ? &walk->profiled : NULL;
    outline->submit = event_under(&root, EVENT_SUBMIT, 0, start);

    EventRow queue_labels[MAX_QUEUE_LABELS];
    const EventRow *parent = &outline->submit;
    size_t label_count = 0;
    for (uint32_t index = 0; index < smaller(submission->labels.depth, MAX_QUEUE_LABELS); index++) {
        if (submission->labels.names[index] && batch->detail >= DETAIL_PASSES) {
            queue_labels[label_count] =
                event_under(parent, EVENT_LABEL, submission->labels.names[index], start);
            parent = &queue_labels[label_count++];
        }
    }

    for (size_t index = 0; index < batch->execution_count; index++) {
        walk_execution(walk, parent, &executions[index]);
        outline->submit.draws += executions[index].recording->draws;
        if (executions[index].profile) {
            add_profile(walk, &work, executions[index].profile);
        }
    }

    outline_end(outline, &outline->pass, MISSING);
    while (label_count > 0) {
        outline_end(outline, &queue_labels[--label_count], end);
    }
    outline_end(outline, &outline->submit, end);
}

void publish_events(const Submission *submission) {
    Queue *queue = submission->queue;
    Walk walk = {
        .submission = submission,
        .valid_bits = queue->family->properties.timestampValidBits,
        .outline.open_labels = &queue->open_labels,
    };

    array_each (batch, &submission->batches) {
        if (batch->execution_count) {
            walk_batch(&walk, batch);
        }
    }
    array_free(&walk.profiled.holders);
    count_loss(LOSS_UNTIMED, walk.outline.untimed);
}
