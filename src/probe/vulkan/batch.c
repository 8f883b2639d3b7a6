#include "probe/vulkan/batch.h"

#include "probe/core/facts.h"
#include "probe/core/frames.h"
#include "probe/core/stream.h"
#include "probe/vulkan/capture/heat_shots.h"
#include "probe/vulkan/capture/profile_run.h"
#include "probe/vulkan/capture/statistics.h"
#include "probe/vulkan/collect.h"
#include "probe/vulkan/performance/performance.h"

enum {
    LONGEST_RECORDING_LEAD = 3
};

// A stretch of executions that share no queries.
typedef struct {
    Execution *first;
    Execution *end;
} Segment;

static void learn_recording_lead(Device *device, const Recording *recording) {
    int64_t lead = frame_number() - recording->frame_number;
    if (recording->one_time && lead > device->recording_lead && lead <= LONGEST_RECORDING_LEAD) {
        device->recording_lead = lead;
    }
}

static Execution start_execution(Submission *submission, const CommandBuffer *buffer) {
    Recording *recording = recording_hold(buffer->recording);
    Execution execution = {
        .recording = recording, .name = buffer->name, .clashes = recording->clashes};

    bool was_pending = recording->in_flight++ > 0;
    bool changes_queue =
        atomic_exchange(&recording->last_queue, submission->queue) != submission->queue;
    if (recording->simultaneous && was_pending && changes_queue) {
        recording->clashes++;
    }

    recording->uses++;
    learn_recording_lead(buffer->device, recording);
    submission->weight += recording->weight;
    return execution;
}

// Only another run could overwrite a shot before it is collected.
static bool is_read_in_place(const Recording *recording, const Shot *shot) {
    return recording->runs_once && shot->kind == SHOT_HEAT && !shot->is_borrowed;
}

static bool needs_commands_to_capture(const Recording *recording, uint32_t kinds) {
    bool needs =
        heat_needs_clearing(recording) || (recording->gauges.count && (kinds & CAPTURE_SHADERS));
    array_each (shot, &recording->shots) {
        needs = needs || (kinds && !is_read_in_place(recording, shot));
    }
    return needs;
}

// The host is the cheaper way, as it adds no command. It cannot save results between runs that
// overlap, nor copy anything else. On lavapipe, reading a query waits for the whole device.
static bool suits_host(const Queue *queue, const Recording *recording, uint32_t kinds) {
    const Device *device = queue->device;
    if (queue->family->timing != TIMING_BY_COPY) {
        return queue->family->timing == TIMING_BY_HOST;
    }

    bool has_copies = recording->arguments_size || recording->statistics.count ||
                      needs_commands_to_capture(recording, kinds);
    return device->abilities.host_query_reset && !device->stamps_twice &&
           !recording->simultaneous && !recording->has_secondary_stamps && !has_copies;
}

static void reset_on_host(Submission *submission, Execution *execution) {
    Device *device = submission->queue->device;
    const Recording *recording = execution->recording;
    if (recording->in_flight > 1) {
        collect_host_results(device, recording);
    }

    array_each (run, &recording->runs) {
        device->next.ResetQueryPool(device->handle, run->pool, run->first,
                                    run->count + run->unread);
    }
    execution->is_host_timed = true;
    execution->results =
        arena_try_allocate(&submission->arena, recording->stamp_count * sizeof(uint64_t));
    execution->needs_host_read = execution->results;
}

// Loops over the executions of a segment that our command buffers serve.
#define each_copied(execution, segment)                                                  \
    for (Execution *execution = (segment).first; execution < (segment).end; execution++) \
        if (!execution->is_host_timed)

static VkCommandBuffer record_resets(Submission *submission, Segment segment) {
    const DeviceDispatch *next = &submission->queue->device->next;
    VkCommandBuffer buffer = submission_begin_buffer(submission);
    if (!buffer) {
        return VK_NULL_HANDLE;
    }

    each_copied (execution, segment) {
        array_each (run, &execution->recording->runs) {
            next->CmdResetQueryPool(buffer, run->pool, run->first, run->count + run->unread);
        }
        statistics_reset(buffer, execution->recording);
        heat_clear_planes(buffer, execution->recording);
    }
    if (array_last(&submission->batches)->captures & CAPTURE_SHADERS) {
        segment.end[-1].profile = profile_run_begin(submission, buffer, segment.first, segment.end);
    }
    return next->EndCommandBuffer(buffer) == VK_SUCCESS ? buffer : VK_NULL_HANDLE;
}

// Returns where the submission's own copy will be, or NULL.
static const void *copy_out(Submission *submission, VkCommandBuffer buffer, const Readback *source,
                            VkDeviceSize size) {
    const Readback *copy = source && size ? submission_borrow_readback(submission, size) : NULL;
    if (!copy) {
        return NULL;
    }

    VkBufferCopy region = {source->offset, copy->offset, size};
    submission->queue->device->next.CmdCopyBuffer(buffer, source->buffer, copy->buffer, 1, &region);
    return copy->mapped;
}

// `buffer` may be null if all are read in place.
static void keep_shots(Submission *submission, VkCommandBuffer buffer, Execution *execution) {
    const Recording *recording = execution->recording;
    if (recording->shots.count && array_last(&submission->batches)->captures &&
        !recording->lists_are_spoilt) {
        execution->shots = arena_try_allocate(&submission->arena,
                                              recording->shots.count * sizeof *execution->shots);
        submission->weight += PICTURE_WEIGHT;
    }

    for (size_t index = 0; execution->shots && index < recording->shots.count; index++) {
        const Shot *shot = &recording->shots.items[index];
        execution->shots[index] = is_read_in_place(recording, shot)
                                      ? shot->staging->mapped
                                      : copy_out(submission, buffer, shot->staging, shot->size);
    }
}

// What only a deep or a captured recording has, besides its stamps.
static void copy_details(Submission *submission, VkCommandBuffer buffer, Execution *execution) {
    const Recording *recording = execution->recording;
    execution->arguments =
        copy_out(submission, buffer, recording->arguments, recording->arguments_size);

    VkDeviceSize size = recording->statistics.count * STATISTIC_COUNT * sizeof(uint64_t);
    const Readback *statistics = size ? submission_borrow_readback(submission, size) : NULL;
    if (statistics) {
        statistics_copy(buffer, recording, statistics);
        execution->statistics = statistics->mapped;
    }
    keep_shots(submission, buffer, execution);
}

// The wait is the GPU's, for stamps that come earlier on the same queue, after a reset that does
// too. It never covers the queries that multiview leaves unfilled.
static VkCommandBuffer record_copies(Submission *submission, Segment segment,
                                     const Readback *readback) {
    const DeviceDispatch *next = &submission->queue->device->next;
    VkCommandBuffer buffer = submission_begin_buffer(submission);
    if (!buffer) {
        return VK_NULL_HANDLE;
    }

    VkDeviceSize offset = readback->offset;
    each_copied (execution, segment) {
        copy_details(submission, buffer, execution);
        array_each (run, &execution->recording->runs) {
            next->CmdCopyQueryPoolResults(buffer, run->pool, run->first, run->count,
                                          readback->buffer, offset, sizeof(uint64_t),
                                          VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
            offset += run->count * sizeof(uint64_t);
        }
    }
    if (segment.end[-1].profile) {
        profile_run_end(submission->queue->device, buffer, segment.end[-1].profile);
    }
    return submission_finish_readback(submission, buffer);
}

static size_t count_stamps(Segment segment) {
    size_t count = 0;
    each_copied (execution, segment) {
        count += execution->recording->stamp_count;
    }
    return count;
}

typedef struct {
    VkCommandBuffer before;
    VkCommandBuffer after;
} Surroundings;

static Surroundings surround(Submission *submission, Segment segment) {
    size_t stamp_count = count_stamps(segment);
    Surroundings own = {.before =
                            stamp_count ? record_resets(submission, segment) : VK_NULL_HANDLE};
    const Readback *readback =
        own.before ? submission_borrow_readback(submission, stamp_count * sizeof(uint64_t)) : NULL;
    own.after = readback ? record_copies(submission, segment, readback) : VK_NULL_HANDLE;
    if (!own.after) {
        segment.end[-1].profile = NULL;
        return own;
    }

    const uint64_t *results = readback->mapped;
    each_copied (execution, segment) {
        execution->results = results;
        results += execution->recording->stamp_count;
    }
    return own;
}

static bool repeats_within(Segment segment, const Recording *recording) {
    for (const Execution *earlier = segment.first;
         recording->simultaneous && recording->stamp_count && earlier < segment.end; earlier++) {
        if (earlier->recording == recording) {
            return true;
        }
    }
    return false;
}

// A segment ends where a command buffer repeats. Inside a suspended pass it cannot, and both runs
// of that buffer go untimed.
static Segment next_segment(Execution *first, const Execution *end) {
    Segment segment = {first, first};
    bool suspended = false;

    for (; segment.end < end; segment.end++) {
        Recording *recording = segment.end->recording;
        if (repeats_within(segment, recording)) {
            if (!suspended) {
                break;
            }
            recording->clashes++;
        }
        suspended = recording->has_work ? recording->ends_suspended : suspended;
    }
    return segment;
}

static VkCommandBuffer handle_at(const VkCommandBuffer *handles, size_t stride, uint32_t index) {
    return *(const VkCommandBuffer *)((const char *)handles + index * stride);
}

static void add_step(Steps *steps, VkCommandBuffer handle, uint32_t original) {
    if (handle) {
        steps->items[steps->count++] = (Step){handle, original};
    }
}

static Steps plan_steps(Submission *submission, Execution *executions,
                        const VkCommandBuffer *handles, size_t stride, uint32_t count) {
    Steps steps = {.items = arena_try_allocate(&submission->arena, 3 * count * sizeof(Step))};

    for (uint32_t index = 0; steps.items && index < count;) {
        Segment segment = next_segment(executions + index, executions + count);
        Surroundings own = surround(submission, segment);

        add_step(&steps, own.before, index);
        for (; executions + index < segment.end; index++) {
            add_step(&steps, handle_at(handles, stride, index), index);
        }
        add_step(&steps, own.after, index - 1);
    }
    return steps;
}

static bool all_are_logged(const VkCommandBuffer *handles, size_t stride, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        const CommandBuffer *buffer = command_buffer_of(handle_at(handles, stride, index));
        if (!buffer || !buffer->recording) {
            return false;
        }
    }
    return true;
}

Steps batch_add(Submission *submission, const VkCommandBuffer *handles, size_t stride,
                uint32_t count, bool may_insert) {
    size_t first = submission->executions.count;
    if (!all_are_logged(handles, stride, count) ||
        !array_try_reserve(&submission->executions, first + count)) {
        count_loss(LOSS_NO_MEMORY, count);
        count = 0;
    }
    submission->batches.items[submission->batches.count++] = (Batch){
        .first_execution = first,
        .execution_count = count,
        .captures = captures_of_frame(frame_number()),
    };
    if (count == 0) {
        return (Steps){0};
    }

    const Queue *queue = submission->queue;
    Execution *executions = submission->executions.items + first;
    submission->executions.count += count;
    for (uint32_t index = 0; index < count; index++) {
        executions[index] =
            start_execution(submission, command_buffer_of(handle_at(handles, stride, index)));
        if (suits_host(queue, executions[index].recording,
                       array_last(&submission->batches)->captures)) {
            reset_on_host(submission, &executions[index]);
            keep_shots(submission, VK_NULL_HANDLE, &executions[index]);
        }
        if (executions[index].recording->performance.stamps.count) {
            performance_reset(submission, &executions[index]);
        }
    }

    if (queue->family->timing == TIMING_NONE && queue->last_serial == 0) {
        publish_notice(NOTICE_MISSING, "Queue family %u of %s gives no usable timestamps.",
                       queue->family_index, queue->device->properties.deviceName);
    }
    bool inserts = may_insert && queue->family->timing == TIMING_BY_COPY;
    return inserts ? plan_steps(submission, executions, handles, stride, count) : (Steps){0};
}
