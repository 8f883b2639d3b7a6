#include "probe/vulkan/submission.h"

#include "probe/core/backlog.h"
#include "probe/core/stream.h"
#include "probe/vulkan/own_commands.h"

enum {
    MAX_SPARES = 128
};

void submissions_append(SubmissionList *list, Submission *submission) {
    submission->next = NULL;
    *(list->first ? &list->last->next : &list->first) = submission;
    list->last = submission;
}

Submission *submissions_take(SubmissionList *list) {
    Submission *submission = list->first;
    if (submission) {
        list->first = submission->next;
    }
    return submission;
}

static bool reset(Submission *submission) {
    const Device *device = submission->queue->device;
    bool fence_reset =
        !submission->fence_is_pending ||
        device->next.ResetFences(device->handle, 1, &submission->fence) == VK_SUCCESS;
    bool pool_reset =
        !submission->own_buffers_used ||
        device->next.ResetCommandPool(device->handle, submission->pool, 0) == VK_SUCCESS;

    submission->fence_is_pending = false;
    submission->own_buffers_used = 0;
    return fence_reset && pool_reset;
}

#define MOVE(member) (heir->member = donor->member, memset(&donor->member, 0, sizeof donor->member))

static void move_objects(Submission *heir, Submission *donor) {
    MOVE(fence);
    MOVE(fence_is_pending);
    MOVE(pool);
    MOVE(own_buffers);
    MOVE(own_buffers_used);
}

// The oldest is left alone, since its fence may be being polled.
static Submission *find_waiting_capture(const Queue *queue) {
    Submission *each = queue->running.first ? queue->running.first->next : NULL;
    while (each &&
           !(each->fence_is_pending && each->weight >= PICTURE_WEIGHT && !each->presented_frame)) {
        each = each->next;
    }
    return each;
}

// Captures take longer to publish than to run. One that has finished and waits its turn can spare
// its fence and its pool, which some drivers are slow to create.
static bool take_over_objects(Submission *heir) {
    Queue *queue = heir->queue;
    const Device *device = queue->device;
    pthread_mutex_lock(&queue->lock);

    Submission *donor = find_waiting_capture(queue);
    bool is_over = donor && device->next.GetFenceStatus(device->handle, donor->fence) == VK_SUCCESS;
    if (is_over) {
        queue->finished_serial =
            donor->serial > queue->finished_serial ? donor->serial : queue->finished_serial;
        donor->trails = false;
        move_objects(heir, donor);
    }

    pthread_mutex_unlock(&queue->lock);
    return is_over;
}

static Submission *create(Queue *queue) {
    const Device *device = queue->device;
    VkFenceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    Submission *submission = calloc(1, sizeof *submission);
    if (!submission) {
        return NULL;
    }

    submission->queue = queue;
    bool is_ready =
        take_over_objects(submission)
            ? reset(submission)
            : device->next.CreateFence(device->handle, &info, NULL, &submission->fence) >= 0;
    if (!is_ready) {
        submission_free(submission);
        return NULL;
    }
    return submission;
}

Submission *submission_start(Queue *queue) {
    pthread_mutex_lock(&queue->lock);
    Submission *submission = submissions_take(&queue->spare);
    queue->spare_count -= submission != NULL;
    pthread_mutex_unlock(&queue->lock);

    return submission ? submission : create(queue);
}

static void keep_spare(Submission *submission) {
    Queue *queue = submission->queue;
    pthread_mutex_lock(&queue->lock);
    bool is_kept = queue->spare_count < MAX_SPARES;
    if (is_kept) {
        submissions_append(&queue->spare, submission);
        queue->spare_count++;
    }
    pthread_mutex_unlock(&queue->lock);

    if (!is_kept) {
        submission_free(submission);
    }
}

void submission_prepare_next(Queue *queue) {
    Submission *submission = queue->spare_count ? NULL : create(queue);
    if (submission) {
        keep_spare(submission);
    }
}

static bool create_pool(Submission *submission) {
    const Device *device = submission->queue->device;
    VkCommandPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
        .queueFamilyIndex = submission->queue->family_index,
    };

    VkCommandPool pool;
    if (device->next.CreateCommandPool(device->handle, &info, NULL, &pool) != VK_SUCCESS) {
        return false;
    }
    submission->pool = pool;
    return true;
}

static bool allocate_buffer(Submission *submission) {
    const Device *device = submission->queue->device;
    if (!submission->pool && !create_pool(submission)) {
        return false;
    }

    VkCommandBuffer buffer = own_command_buffer(device, submission->pool);
    return buffer && array_try_add(&submission->own_buffers, buffer);
}

VkCommandBuffer submission_begin_buffer(Submission *submission) {
    static const VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    if (submission->own_buffers_used == submission->own_buffers.count &&
        !allocate_buffer(submission)) {
        return VK_NULL_HANDLE;
    }

    VkCommandBuffer buffer = submission->own_buffers.items[submission->own_buffers_used++];
    VkResult result = submission->queue->device->next.BeginCommandBuffer(buffer, &info);
    return result == VK_SUCCESS ? buffer : VK_NULL_HANDLE;
}

VkCommandBuffer submission_finish_readback(Submission *submission, VkCommandBuffer buffer) {
    static const VkMemoryBarrier to_host = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_HOST_READ_BIT,
    };
    const DeviceDispatch *next = &submission->queue->device->next;
    next->CmdPipelineBarrier(buffer, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0,
                             1, &to_host, 0, NULL, 0, NULL);
    return next->EndCommandBuffer(buffer) == VK_SUCCESS ? buffer : VK_NULL_HANDLE;
}

// A recording that runs again and again holds its shots whether or not they are waited for.
static int64_t size_of_captures(const Submission *submission) {
    int64_t size = rooms_size(submission->readbacks) + shots_size(&submission->shots);
    array_each (execution, &submission->executions) {
        size += execution->recording->one_time ? shots_size(&execution->recording->shots) : 0;
    }
    return size;
}

void submission_set_running(Submission *submission) {
    count_in_flight(1);
    submission->backlog = submission->weight >= PICTURE_WEIGHT ? size_of_captures(submission) : 0;
    backlog_count(submission->backlog);

    Queue *queue = submission->queue;
    pthread_mutex_lock(&queue->lock);
    submission->serial = ++queue->last_serial;
    submissions_append(&queue->running, submission);
    pthread_mutex_unlock(&queue->lock);
}

Room *submission_borrow_readback(Submission *submission, VkDeviceSize size) {
    return room_borrow_into(&submission->readbacks, submission->queue->device, FOR_READBACK, size);
}

const void *submission_copy_out(Submission *submission, VkCommandBuffer commands,
                                const Room *source, VkDeviceSize size) {
    const Room *copy = source && size ? submission_borrow_readback(submission, size) : NULL;
    if (copy) {
        room_copy(submission->queue->device, commands, source, copy, size);
    }
    return copy ? copy->mapped : NULL;
}

void submission_drop_work(Submission *submission) {
    array_each (execution, &submission->executions) {
        execution->recording->in_flight--;
        recording_release(execution->recording);
    }
    submission->executions.count = 0;
    submission->batches.count = 0;
    submission->weight = 0;
    backlog_count(-submission->backlog);
    submission->backlog = 0;
}

void submission_recycle(Submission *submission) {
    Queue *queue = submission->queue;
    submission_drop_work(submission);
    rooms_return(queue->device, submission->readbacks);
    submission->readbacks = NULL;
    shots_free(queue->device, &submission->shots);
    submission->presented_frame = 0;
    submission->may_trail = submission->trails = false;
    arena_free(&submission->arena);

    if (submission->fence && !queue->device->lost && reset(submission)) {
        keep_spare(submission);
    } else {
        submission_free(submission);
    }
}

void submission_free(Submission *submission) {
    const Device *device = submission->queue->device;
    device->next.DestroyFence(device->handle, submission->fence, NULL);
    if (submission->pool) {
        device->next.DestroyCommandPool(device->handle, submission->pool, NULL);
    }

    array_free(&submission->batches);
    array_free(&submission->executions);
    array_free(&submission->own_buffers);
    arena_free(&submission->arena);
    free(submission);
}
