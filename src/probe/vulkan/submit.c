// vkQueueSubmit, in both its forms.
#include "base/clock.h"
#include "probe/core/call.h"
#include "probe/core/frames.h"
#include "probe/core/stream.h"
#include "probe/vulkan/batch.h"
#include "probe/vulkan/capture/around.h"
#include "probe/vulkan/collect.h"
#include "probe/vulkan/frame_boundary.h"
#include "probe/vulkan/hooks.h"

// What tells VkSubmitInfo from VkSubmitInfo2.
typedef struct {
    const char *command;
    size_t info_size;
    void (*rewrite)(Submission *submission, void *own_info);
    bool (*uses_timelines)(const void *info);
    VkResult (*submit)(const Queue *queue, uint32_t count, const void *infos, VkFence fence);
} SubmitForm;

static void rewrite_info(Submission *submission, void *own_info) {
    VkSubmitInfo *info = own_info;
    Arena *arena = &submission->arena;
    size_t most_steps = 3 * (size_t)info->commandBufferCount;

    // A device group structure has a mask for each command buffer.
    bool has_group = chain_find(info, VK_STRUCTURE_TYPE_DEVICE_GROUP_SUBMIT_INFO);
    VkDeviceGroupSubmitInfo *group =
        chain_edit(arena, info, VK_STRUCTURE_TYPE_DEVICE_GROUP_SUBMIT_INFO);
    uint32_t *masks = group ? arena_try_allocate(arena, most_steps * sizeof *masks) : NULL;
    VkCommandBuffer *handles = arena_try_allocate(arena, most_steps * sizeof *handles);

    Steps steps = batch_add(submission, info->pCommandBuffers, sizeof *info->pCommandBuffers,
                            info->commandBufferCount, handles && (!has_group || masks));
    if (!steps.items || !handles) {
        return;
    }

    for (uint32_t index = 0; index < steps.count; index++) {
        handles[index] = steps.items[index].handle;
        if (masks) {
            masks[index] = group->pCommandBufferDeviceMasks[steps.items[index].original];
        }
    }
    info->pCommandBuffers = handles;
    info->commandBufferCount = steps.count;
    if (masks) {
        group->pCommandBufferDeviceMasks = masks;
        group->commandBufferCount = steps.count;
    }
}

static void rewrite_info2(Submission *submission, void *own_info) {
    VkSubmitInfo2 *info = own_info;
    const VkCommandBufferSubmitInfo *originals = info->pCommandBufferInfos;
    uint32_t count = info->commandBufferInfoCount;
    VkCommandBufferSubmitInfo *buffers =
        arena_try_allocate(&submission->arena, 3 * count * sizeof *buffers);

    Steps steps = batch_add(submission, count ? &originals->commandBuffer : NULL, sizeof *originals,
                            count, buffers);
    if (!steps.items || !buffers) {
        return;
    }

    for (uint32_t index = 0; index < steps.count; index++) {
        buffers[index] = originals[steps.items[index].original];
        if (buffers[index].commandBuffer != steps.items[index].handle) {
            buffers[index].commandBuffer = steps.items[index].handle;
            buffers[index].pNext = NULL;
        }
    }
    info->pCommandBufferInfos = buffers;
    info->commandBufferInfoCount = steps.count;
}

static bool uses_timelines(const void *info) {
    return chain_find(info, VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
}

static bool has_values(const VkSemaphoreSubmitInfo *semaphores, uint32_t count) {
    bool found = false;
    for (uint32_t index = 0; index < count; index++) {
        found |= semaphores[index].value != 0;
    }
    return found;
}

static bool uses_timelines2(const void *given) {
    const VkSubmitInfo2 *info = given;
    return has_values(info->pWaitSemaphoreInfos, info->waitSemaphoreInfoCount) ||
           has_values(info->pSignalSemaphoreInfos, info->signalSemaphoreInfoCount);
}

static VkResult submit_beneath(const Queue *queue, uint32_t count, const void *infos,
                               VkFence fence) {
    return queue->device->next.QueueSubmit(queue->handle, count, infos, fence);
}

static VkResult submit_beneath2(const Queue *queue, uint32_t count, const void *infos,
                                VkFence fence) {
    return queue->device->next.QueueSubmit2(queue->handle, count, infos, fence);
}

// Another queue could use our planes and gauges as soon as the program's own work is over.
static bool may_trail(const Submission *submission, VkFence fence) {
    const Queue *queue = submission->queue;
    return fence && queue->device->abilities.captures && queue_is_alone(queue);
}

// Our copies of the infos, or NULL if memory ran out.
static void *rewrite_all(Submission *submission, const SubmitForm *form, uint32_t count,
                         const void *infos, VkFence fence) {
    char *copies = arena_try_allocate(&submission->arena, count * form->info_size);
    if (!copies || !array_try_reserve(&submission->batches, count)) {
        return NULL;
    }

    memcpy(copies, infos, count * form->info_size);
    for (char *info = copies; info < copies + count * form->info_size; info += form->info_size) {
        if (submission->queue->device->abilities.own_frame_boundary) {
            chain_remove(&submission->arena, info, FRAME_BOUNDARY_TYPE);
        }
        submission->may_trail =
            submission->batches.count + 1 == count && may_trail(submission, fence);
        form->rewrite(submission, info);
    }
    return copies;
}

static void assign_to_frame(Submission *submission, Batch *batch) {
    int64_t draws = 0;
    int64_t stamps = 0;
    bool disturbs = false;
    for (size_t index = 0; index < batch->execution_count; index++) {
        const Recording *recording =
            submission->executions.items[batch->first_execution + index].recording;
        draws += recording->draws;
        stamps += recording->stamp_count;
        disturbs |= recording->disturbs;
    }

    batch->detail = detail_of_frame(frame_number());

    // An API that this device runs inside has counted the draws itself.
    batch->frame = frame_add_work(submission->queue->device->parent ? 0 : draws, disturbs);
    add_overhead(OVERHEAD_TIMESTAMPS, stamps);
}

static void assign_to_frames(Submission *submission, const SubmitForm *form, const char *infos) {
    array_each (batch, &submission->batches) {
        assign_to_frame(submission, batch);
        note_frame_boundary(submission->queue->device, infos);
        infos += form->info_size;
    }
}

// We cannot poll the program's fence, which it may reset or destroy at any time. If it gave one,
// ours follows in a submission of its own.
static bool submit_own_fence(Submission *submission, const SubmitForm *form) {
    const Queue *queue = submission->queue;
    VkCommandBuffer epilogue = submission->trails ? batch_record_trailing(submission) : NULL;
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &epilogue};
    VkResult result = epilogue ? submit_beneath(queue, 1, &info, submission->fence)
                               : form->submit(queue, 0, NULL, submission->fence);

    if (submission->trails && (!epilogue || result != VK_SUCCESS)) {
        capture_forgo_epilogue(array_last(&submission->executions));
        submission->trails = false;
    }
    return device_check(queue->device, result) == VK_SUCCESS;
}

// A submission costs as much as all else in timing one. Where results may wait, the program's own
// waits or a later fence can speak for it.
static bool may_go_unfenced(const Submission *submission) {
    Queue *queue = submission->queue;
    if (!stream_control()->unhurried || submission->trails) {
        return false;
    }
    if (submission->submitted_ns < queue->fence_due_ns) {
        return true;
    }
    queue->fence_due_ns = submission->submitted_ns + HUD_PLOT_PERIOD;
    return false;
}

// The GPU has work now, which makes it the best time to get ready for the next submission.
static void set_running(Submission *submission, const SubmitForm *form) {
    Queue *queue = submission->queue;
    submission->fence_is_pending =
        !submission->program_fence ||
        (!may_go_unfenced(submission) && submit_own_fence(submission, form));
    submission_set_running(submission);
    collect_spare(queue);
    submission_prepare_next(queue);
}

// Lavapipe 22.3 signals a fence before it has finished with the submission's timeline semaphores,
// which the program may then destroy. Our timing makes that likelier.
static bool signals_too_soon(const Device *device, const SubmitForm *form, uint32_t count,
                             const char *infos) {
    bool found = false;
    for (uint32_t index = 0; device->is_lavapipe && index < count; index++) {
        found |= form->uses_timelines(infos + index * form->info_size);
    }
    return found;
}

static VkResult submit_work(const Submission *submission, const SubmitForm *form, uint32_t count,
                            const void *infos, VkFence fence) {
    const Queue *queue = submission->queue;
    if (!fence || !signals_too_soon(queue->device, form, count, infos)) {
        return form->submit(queue, count, infos, fence ? fence : submission->fence);
    }

    VkResult result = form->submit(queue, count, infos, VK_NULL_HANDLE);
    if (result == VK_SUCCESS && form->submit(queue, 0, NULL, fence) != VK_SUCCESS) {
        return VK_ERROR_DEVICE_LOST; // any other error would mean that nothing was submitted
    }
    return result;
}

static VkResult submit(VkQueue handle, const SubmitForm *form, uint32_t count, const void *infos,
                       VkFence fence) {
    int64_t entered = clock_now();
    Queue *queue = queue_of(handle);
    Submission *submission = count ? submission_start(queue) : NULL;
    const void *rewritten = submission ? rewrite_all(submission, form, count, infos, fence) : NULL;
    bool has_work = rewritten && submission->executions.count;

    CallRow call = call_begin(CALL_SUBMIT, form->command, queue->id);
    VkResult result = has_work ? submit_work(submission, form, count, rewritten, fence)
                               : form->submit(queue, count, rewritten ? rewritten : infos, fence);
    call_end(&call);

    if (rewritten && result == VK_SUCCESS) {
        assign_to_frames(submission, form, infos);
    }
    if (has_work && result == VK_SUCCESS) {
        submission->call = call.id;
        submission->submitted_ns = call.start_ns;
        submission->program_fence = fence;
        submission->labels = queue->labels;
        set_running(submission, form);
    } else if (submission) {
        device_check(queue->device, result);
        submission_recycle(submission);
    }

    add_overhead(OVERHEAD_PROGRAM_TIME, clock_now() - entered - call.duration_ns);
    return device_check(queue->device, result);
}

static VKAPI_ATTR VkResult VKAPI_CALL queue_submit(VkQueue handle, uint32_t count,
                                                   const VkSubmitInfo *infos, VkFence fence) {
    static const SubmitForm form = {"vkQueueSubmit", sizeof *infos, rewrite_info, uses_timelines,
                                    submit_beneath};
    return submit(handle, &form, count, infos, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL queue_submit2(VkQueue handle, uint32_t count,
                                                    const VkSubmitInfo2 *infos, VkFence fence) {
    static const SubmitForm form = {"vkQueueSubmit2", sizeof *infos, rewrite_info2, uses_timelines2,
                                    submit_beneath2};
    return submit(handle, &form, count, infos, fence);
}

const Hook submit_hooks[] = {
    HOOK(QueueSubmit, queue_submit),
    HOOK(QueueSubmit2, queue_submit2),
    {0},
};
