#include "probe/vulkan/queue.h"

#include "probe/core/facts.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/submission.h"

static HandleMap queues;

Queue *queue_of(VkQueue handle) {
    return handles_get_object(&queues, KEY(handle));
}

bool queue_is_alone(const Queue *queue) {
    const VkQueueFlags shading = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (const Queue *other = queue->device->queues; other; other = other->next) {
        if (other != queue && (other->family->properties.queueFlags & shading)) {
            return false;
        }
    }
    return true;
}

static const char *kind_of(VkQueueFlags flags) {
    if (flags & VK_QUEUE_GRAPHICS_BIT) {
        return "graphics";
    }
    if (flags & VK_QUEUE_COMPUTE_BIT) {
        return "compute";
    }
    if (flags & ~(VK_QUEUE_TRANSFER_BIT | VK_QUEUE_SPARSE_BINDING_BIT | VK_QUEUE_PROTECTED_BIT)) {
        return "video";
    }
    return "copy";
}

static void describe(Queue *queue, uint32_t index) {
    const VkQueueFamilyProperties *family = &queue->family->properties;
    const char *kind = kind_of(family->queueFlags);

    queue->plain_name = intern_format("%s %u.%u", kind, queue->family_index, index);
    publish(&(QueueRow){
        .id = queue->id,
        .device = queue->device->id,
        .kind = intern_text(kind),
        .name = queue->plain_name,
    });
    publish(&(PropertyRow){
        .object = queue->id,
        .key = intern_text("flags"),
        .value = flags_text(vk_queue_flag_bits_names, family->queueFlags),
    });
    publish_property(queue->id, "timestamp bits", "%u", family->timestampValidBits);
}

// The command has no way to fail, and every hook on a queue needs its Queue. So in the moment that
// the host is out of memory, the program gets no queue.
static void adopt(Device *device, uint32_t family, uint32_t index, VkQueue *handle) {
    pthread_mutex_lock(&device->queues_lock);
    if (*handle && !queue_of(*handle)) {
        Queue *queue = calloc(1, sizeof *queue);
        if (queue && handles_put_object(&queues, KEY(*handle), queue)) {
            queue->id = new_id();
            queue->handle = *handle;
            queue->device = device;
            queue->family_index = family;
            queue->family = device_family(device, family);
            queue->next = device->queues;
            describe(queue, index);
            device->queues = queue;
        } else {
            free(queue);
            *handle = VK_NULL_HANDLE;
        }
    }
    pthread_mutex_unlock(&device->queues_lock);
}

void queues_free(Device *device) {
    while (device->queues) {
        Queue *queue = device->queues;
        device->queues = queue->next;
        handles_take(&queues, KEY(queue->handle));

        for (Submission *spare; (spare = submissions_take(&queue->spare));) {
            submission_free(spare);
        }
        free(queue);
    }
}

static VKAPI_ATTR void VKAPI_CALL get_queue(VkDevice handle, uint32_t family, uint32_t index,
                                            VkQueue *queue) {
    Device *device = device_of(handle);
    device->next.GetDeviceQueue(handle, family, index, queue);
    adopt(device, family, index, queue);
}

static VKAPI_ATTR void VKAPI_CALL get_queue2(VkDevice handle, const VkDeviceQueueInfo2 *info,
                                             VkQueue *queue) {
    Device *device = device_of(handle);
    device->next.GetDeviceQueue2(handle, info, queue);
    adopt(device, info->queueFamilyIndex, info->queueIndex, queue);
}

const Hook queue_hooks[] = {
    HOOK(GetDeviceQueue, get_queue),
    HOOK(GetDeviceQueue2, get_queue2),
    {0},
};
