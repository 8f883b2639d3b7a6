#include "probe/vulkan/capture/around.h"

#include "probe/vulkan/capture/heat_shots.h"
#include "probe/vulkan/capture/profile_run.h"

static uint32_t captures_of(const Submission *submission) {
    return array_last(&submission->batches)->captures;
}

// Only another run could overwrite a shot before it is collected.
static bool is_read_in_place(const Recording *recording, const Shot *shot) {
    return recording->runs_once && shot->kind == SHOT_HEAT && !shot->is_borrowed;
}

static bool needs_copy(const Recording *recording, const Shot *shot) {
    return shot->staging && !is_read_in_place(recording, shot);
}

void capture_start_execution(Submission *submission, Execution *execution) {
    const Recording *recording = execution->recording;
    if (recording->shots.count && captures_of(submission) && !recording->lists_are_spoilt) {
        execution->shots = arena_try_allocate(&submission->arena,
                                              recording->shots.count * sizeof *execution->shots);
        submission->weight += PICTURE_WEIGHT;
    }
    if (!execution->shots) {
        capture_forgo_epilogue(execution);
        return;
    }

    for (size_t index = 0; index < recording->shots.count; index++) {
        const Shot *shot = &recording->shots.items[index];
        if (shot->staging && is_read_in_place(recording, shot)) {
            execution->shots[index] = shot->staging->mapped;
        }
    }
}

bool capture_needs_copies(const Execution *execution) {
    const Recording *recording = execution->recording;
    for (size_t index = 0; execution->shots && index < recording->shots.count; index++) {
        if (needs_copy(recording, &recording->shots.items[index])) {
            return true;
        }
    }
    return false;
}

void capture_copy_shots(Submission *submission, VkCommandBuffer commands, Execution *execution) {
    const Recording *recording = execution->recording;
    for (size_t index = 0; execution->shots && index < recording->shots.count; index++) {
        const Shot *shot = &recording->shots.items[index];
        if (needs_copy(recording, shot)) {
            execution->shots[index] =
                submission_copy_out(submission, commands, shot->staging, shot->size);
        }
    }
}

bool capture_needs_prelude(const Submission *submission, Segment segment) {
    uint32_t kinds = captures_of(submission);
    for (const Execution *each = segment.first; kinds && each < segment.end; each++) {
        const Recording *recording = each->recording;
        if (heat_needs_clearing(recording) ||
            (recording->gauges.count && (kinds & CAPTURE_SHADERS))) {
            return true;
        }
    }
    return false;
}

void capture_record_prelude(Submission *submission, VkCommandBuffer commands, Segment segment) {
    uint32_t kinds = captures_of(submission);
    for (const Execution *each = segment.first; kinds && each < segment.end; each++) {
        heat_clear_planes(commands, each->recording);
    }
    if (kinds & CAPTURE_SHADERS) {
        segment.end[-1].profile =
            profile_run_begin(submission, commands, segment.first, segment.end);
    }
}

static bool leaves_wanted_planes(const Execution *execution) {
    return execution->shots && execution->recording->shots_in_planes;
}

bool capture_needs_epilogue(const Execution *last) {
    return last->profile || leaves_wanted_planes(last);
}

void capture_record_epilogue(Submission *submission, VkCommandBuffer commands, Execution *last) {
    if (leaves_wanted_planes(last)) {
        heat_take_planes(submission, commands, last);
    }
    if (last->profile) {
        profile_run_end(submission->queue->device, commands, last->profile);
    }
}

void capture_forgo_epilogue(Execution *last) {
    const Recording *recording = last->recording;
    last->profile = NULL;
    if (recording->shots_in_planes) {
        last->shots = NULL;
        recording->device->planes.may_hold_leftovers = true;
    }
}
