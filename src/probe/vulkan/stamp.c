#include "probe/vulkan/stamp.h"

static Stamp write_stamp(CommandBuffer *buffer) {
    Stamp stamp = buffer->recording->stamp_count;
    VkQueryPool pool;
    uint32_t query;
    if (!recording_take_queries(buffer->recording, buffer->views, &pool, &query)) {
        return NO_STAMP;
    }

    buffer->next->CmdWriteTimestamp(buffer->handle, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool,
                                    query);
    return stamp;
}

// Lavapipe frees the fence of a flushed scene once it reads as passed, though its other thread may
// still hold the fence's lock. A query in the scene keeps the fence, and this one flushes nothing.
void stamp_keep_scene(CommandBuffer *buffer) {
    VkQueryPool pool;
    uint32_t query;
    if (buffer->device->is_lavapipe && buffer->may_stamp && !buffer->stamps_forbidden &&
        recording_take_unread_queries(buffer->recording, buffer->views, &pool, &query)) {
        buffer->next->CmdWriteTimestamp(buffer->handle, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, pool,
                                        query);
    }
}

Stamp stamp_here(CommandBuffer *buffer) {
    if (buffer->current_stamp != NO_STAMP || !buffer->may_stamp || buffer->stamps_forbidden) {
        return buffer->current_stamp;
    }

    if (buffer->recording->stamp_count || buffer->in_pass) {
        stamp_keep_scene(buffer);
    }

    // Lavapipe fills in a stamp together with the work that follows it. A second stamp takes that
    // place and leaves the first one right.
    buffer->current_stamp = write_stamp(buffer);
    if (buffer->device->is_lavapipe) {
        write_stamp(buffer);
    }
    return buffer->current_stamp;
}

void stamp_open(CommandBuffer *buffer) {
    Recording *recording = buffer->recording;
    if (recording && !recording->has_work) {
        recording->has_work = true;
        recording->begin = buffer->is_secondary ? NO_STAMP : stamp_here(buffer);
    }
}
