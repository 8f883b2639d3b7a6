#include "probe/vulkan/batch.h"

#include "probe/core/facts.h"
#include "probe/core/frames.h"
#include "probe/core/plan.h"
#include "probe/core/stream.h"
#include "probe/vulkan/capture/around.h"
#include "probe/vulkan/capture/statistics.h"
#include "probe/vulkan/collect.h"
#include "probe/vulkan/performance/performance.h"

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

// The host is the cheaper way, as it adds no command. It cannot save results between runs that
// overlap, nor copy anything else. On lavapipe, reading a query waits for the whole device.
static bool suits_host(const Queue *queue, const Execution *execution) {
    const Device *device = queue->device;
    const Recording *recording = execution->recording;
    if (queue->family->timing != TIMING_BY_COPY) {
        return queue->family->timing == TIMING_BY_HOST;
    }

    bool has_copies =
        recording->arguments_size || recording->statistics.count || capture_needs_copies(execution);
    return device->abilities.host_query_reset && !device->is_lavapipe && !recording->simultaneous &&
           !recording->has_secondary_stamps && !has_copies;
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

static VkCommandBuffer record_before(Submission *submission, Segment segment) {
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
    }
    capture_record_prelude(submission, buffer, segment);
    return next->EndCommandBuffer(buffer) == VK_SUCCESS ? buffer : VK_NULL_HANDLE;
}

// What only a deep or a captured recording has, besides its stamps.
static void copy_details(Submission *submission, VkCommandBuffer buffer, Execution *execution) {
    const Recording *recording = execution->recording;
    execution->arguments =
        submission_copy_out(submission, buffer, recording->arguments, recording->arguments_size);

    VkDeviceSize size = recording->statistics.count * STATISTIC_COUNT * sizeof(uint64_t);
    const Room *statistics = size ? submission_borrow_readback(submission, size) : NULL;
    if (statistics) {
        statistics_copy(buffer, recording, statistics);
        execution->statistics = statistics->mapped;
    }
    capture_copy_shots(submission, buffer, execution);
}

static size_t count_stamps(Segment segment) {
    size_t count = 0;
    each_copied (execution, segment) {
        count += execution->recording->stamp_count;
    }
    return count;
}

// The wait is the GPU's, for stamps that come earlier on the same queue, after a reset that does
// too. It never covers the queries that multiview leaves unfilled.
static void copy_results(Submission *submission, VkCommandBuffer buffer, Segment segment,
                         const Room *readback) {
    const DeviceDispatch *next = &submission->queue->device->next;
    size_t copied = 0;

    each_copied (execution, segment) {
        execution->results = (const uint64_t *)readback->mapped + copied;
        copy_details(submission, buffer, execution);
        array_each (run, &execution->recording->runs) {
            next->CmdCopyQueryPoolResults(
                buffer, run->pool, run->first, run->count, readback->buffer,
                readback->offset + copied * sizeof(uint64_t), sizeof(uint64_t),
                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
            copied += run->count;
        }
    }
}

// `readback` is for the segment's stamps, if it has any to copy.
static VkCommandBuffer record_after(Submission *submission, Segment segment, const Room *readback) {
    VkCommandBuffer buffer = submission_begin_buffer(submission);
    if (!buffer) {
        return VK_NULL_HANDLE;
    }

    if (readback) {
        copy_results(submission, buffer, segment, readback);
    }
    if (!submission->trails) {
        capture_record_epilogue(submission, buffer, segment.end - 1);
    }
    return submission_finish_readback(submission, buffer);
}

typedef struct {
    VkCommandBuffer before;
    VkCommandBuffer after;
} Surroundings;

static Surroundings give_up(Submission *submission, Segment segment, Surroundings own) {
    each_copied (execution, segment) {
        execution->results = NULL;
    }
    capture_forgo_epilogue(segment.end - 1);
    submission->trails = false;
    return own;
}

static Surroundings surround(Submission *submission, Segment segment, bool is_last) {
    Surroundings own = {0};
    size_t size = count_stamps(segment) * sizeof(uint64_t);
    if (size || capture_needs_prelude(submission, segment)) {
        own.before = record_before(submission, segment);
        if (!own.before) {
            return give_up(submission, segment, own);
        }
    }

    bool has_epilogue = capture_needs_epilogue(segment.end - 1);
    submission->trails = has_epilogue && is_last && submission->may_trail;
    if (!size && (!has_epilogue || submission->trails)) {
        return own;
    }

    const Room *readback = size ? submission_borrow_readback(submission, size) : NULL;
    own.after = readback || !size ? record_after(submission, segment, readback) : VK_NULL_HANDLE;
    return own.after ? own : give_up(submission, segment, own);
}

VkCommandBuffer batch_record_trailing(Submission *submission) {
    VkCommandBuffer buffer = submission_begin_buffer(submission);
    if (!buffer) {
        return VK_NULL_HANDLE;
    }
    capture_record_epilogue(submission, buffer, array_last(&submission->executions));
    return submission_finish_readback(submission, buffer);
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

// A segment ends for an epilogue, and where a command buffer repeats. Inside a suspended pass it
// cannot do the latter, and both runs of that buffer go untimed.
static Segment next_segment(Execution *first, const Execution *end) {
    Segment segment = {first, first};
    bool suspended = false;

    while (segment.end < end) {
        Recording *recording = segment.end->recording;
        if (repeats_within(segment, recording)) {
            if (!suspended) {
                break;
            }
            recording->clashes++;
        }
        suspended = recording->has_work ? recording->ends_suspended : suspended;
        if (capture_needs_epilogue(segment.end++)) {
            break;
        }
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
        Surroundings own = surround(submission, segment, segment.end == executions + count);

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
        capture_start_execution(submission, &executions[index]);
        if (!may_insert) {
            capture_forgo_epilogue(&executions[index]);
        }
        if (suits_host(queue, &executions[index])) {
            reset_on_host(submission, &executions[index]);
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
