// The program's markers, in command buffers and on queues. The next layer may lack any of these
// commands, since we offer their extensions ourselves.
#include "probe/core/frames.h"
#include "probe/core/intern.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/queue.h"
#include "probe/vulkan/stamp.h"

static Stamp stamp_for_label(CommandBuffer *buffer) {
    bool timed_here =
        buffer->in_pass ? buffer->detail == DETAIL_DRAWS : buffer->recording->has_work;
    Stamp stamp = timed_here ? stamp_here(buffer) : NO_STAMP;
    return stamp != NO_STAMP ? stamp : stamp_next(buffer);
}

static void open_label(CommandBuffer *buffer, const char *text) {
    if (buffer->detail >= DETAIL_PASSES) {
        command_buffer_log(buffer, (Entry){
                                       .type = ENTRY_LABEL_BEGIN,
                                       .stamp = stamp_for_label(buffer),
                                       .name = intern_text(text),
                                   });
    }
}

// A label that lies wholly inside a pass says nothing unless draws are listed.
static bool drop_if_unused(CommandBuffer *buffer) {
    Recording *recording = buffer->recording;
    const Entry *last = recording->entries.count ? array_last(&recording->entries) : NULL;
    bool unused =
        buffer->detail < DETAIL_DRAWS && last && last->type == ENTRY_LABEL_BEGIN && last->in_pass;

    recording->entries.count -= unused;
    recording->weight -= unused;
    return unused;
}

static void close_label(CommandBuffer *buffer) {
    if (buffer->detail >= DETAIL_PASSES && !drop_if_unused(buffer)) {
        command_buffer_log(buffer,
                           (Entry){.type = ENTRY_LABEL_END, .stamp = stamp_for_label(buffer)});
    }
}

static VKAPI_ATTR void VKAPI_CALL begin_label(VkCommandBuffer handle,
                                              const VkDebugUtilsLabelEXT *label) {
    CommandBuffer *buffer = command_buffer_of(handle);
    open_label(buffer, label->pLabelName);
    if (buffer->next->CmdBeginDebugUtilsLabelEXT) {
        buffer->next->CmdBeginDebugUtilsLabelEXT(handle, label);
    }
}

static VKAPI_ATTR void VKAPI_CALL end_label(VkCommandBuffer handle) {
    CommandBuffer *buffer = command_buffer_of(handle);
    close_label(buffer);
    if (buffer->next->CmdEndDebugUtilsLabelEXT) {
        buffer->next->CmdEndDebugUtilsLabelEXT(handle);
    }
}

static VKAPI_ATTR void VKAPI_CALL insert_label(VkCommandBuffer handle,
                                               const VkDebugUtilsLabelEXT *label) {
    CommandBuffer *buffer = command_buffer_of(handle);
    open_label(buffer, label->pLabelName);
    close_label(buffer);
    if (buffer->next->CmdInsertDebugUtilsLabelEXT) {
        buffer->next->CmdInsertDebugUtilsLabelEXT(handle, label);
    }
}

static VKAPI_ATTR void VKAPI_CALL begin_marker(VkCommandBuffer handle,
                                               const VkDebugMarkerMarkerInfoEXT *marker) {
    CommandBuffer *buffer = command_buffer_of(handle);
    open_label(buffer, marker->pMarkerName);
    if (buffer->next->CmdDebugMarkerBeginEXT) {
        buffer->next->CmdDebugMarkerBeginEXT(handle, marker);
    }
}

static VKAPI_ATTR void VKAPI_CALL end_marker(VkCommandBuffer handle) {
    CommandBuffer *buffer = command_buffer_of(handle);
    close_label(buffer);
    if (buffer->next->CmdDebugMarkerEndEXT) {
        buffer->next->CmdDebugMarkerEndEXT(handle);
    }
}

static VKAPI_ATTR void VKAPI_CALL insert_marker(VkCommandBuffer handle,
                                                const VkDebugMarkerMarkerInfoEXT *marker) {
    CommandBuffer *buffer = command_buffer_of(handle);
    open_label(buffer, marker->pMarkerName);
    close_label(buffer);
    if (buffer->next->CmdDebugMarkerInsertEXT) {
        buffer->next->CmdDebugMarkerInsertEXT(handle, marker);
    }
}

// A frame label ends its frame when it closes, so that the frame holds the work inside it.
static VKAPI_ATTR void VKAPI_CALL begin_queue_label(VkQueue handle,
                                                    const VkDebugUtilsLabelEXT *label) {
    Queue *queue = queue_of(handle);
    bool marks_frame = !queue->device->parent && is_frame_label(label->pLabelName);
    if (marks_frame) {
        frame_expect(FRAME_LABEL);
    }

    if (queue->labels.depth < MAX_QUEUE_LABELS) {
        queue->labels.names[queue->labels.depth] = marks_frame ? 0 : intern_text(label->pLabelName);
        queue->marks_frame[queue->labels.depth] = marks_frame;
    }
    queue->labels.depth++;

    if (queue->device->next.QueueBeginDebugUtilsLabelEXT) {
        queue->device->next.QueueBeginDebugUtilsLabelEXT(handle, label);
    }
}

static VKAPI_ATTR void VKAPI_CALL end_queue_label(VkQueue handle) {
    Queue *queue = queue_of(handle);
    if (queue->device->next.QueueEndDebugUtilsLabelEXT) {
        queue->device->next.QueueEndDebugUtilsLabelEXT(handle);
    }

    if (queue->labels.depth > 0 && --queue->labels.depth < MAX_QUEUE_LABELS &&
        queue->marks_frame[queue->labels.depth]) {
        frame_end(FRAME_LABEL, NULL);
    }
}

static VKAPI_ATTR void VKAPI_CALL insert_queue_label(VkQueue handle,
                                                     const VkDebugUtilsLabelEXT *label) {
    const Device *device = queue_of(handle)->device;
    if (device->next.QueueInsertDebugUtilsLabelEXT) {
        device->next.QueueInsertDebugUtilsLabelEXT(handle, label);
    }
    if (!device->parent && is_frame_label(label->pLabelName)) {
        frame_end(FRAME_LABEL, NULL);
    }
}

const Hook label_hooks[] = {
    HOOK(CmdBeginDebugUtilsLabelEXT, begin_label),
    HOOK(CmdEndDebugUtilsLabelEXT, end_label),
    HOOK(CmdInsertDebugUtilsLabelEXT, insert_label),
    HOOK(CmdDebugMarkerBeginEXT, begin_marker),
    HOOK(CmdDebugMarkerEndEXT, end_marker),
    HOOK(CmdDebugMarkerInsertEXT, insert_marker),
    HOOK(QueueBeginDebugUtilsLabelEXT, begin_queue_label),
    HOOK(QueueEndDebugUtilsLabelEXT, end_queue_label),
    HOOK(QueueInsertDebugUtilsLabelEXT, insert_queue_label),
    {0},
};
