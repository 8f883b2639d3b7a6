// The calls in which the program waits for the GPU. One that only polls is not recorded.
#include "probe/core/call.h"
#include "probe/vulkan/collect.h"
#include "probe/vulkan/hooks.h"

static VkResult end_wait(Device *device, CallRow *call, VkResult result, Finished finished) {
    call_end(call);
    if (result == VK_SUCCESS) {
        finished.began_ns = call->start_ns;
        collect_after_wait(device, &finished);
    }
    return device_check(device, result);
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_for_fences(VkDevice handle, uint32_t count,
                                                      const VkFence *fences, VkBool32 for_all,
                                                      uint64_t timeout) {
    Device *device = device_of(handle);
    if (timeout == 0) {
        return device_check(device, device->next.WaitForFences(handle, count, fences, for_all, 0));
    }

    CallRow call = call_begin(CALL_WAIT, "vkWaitForFences", device->id);
    VkResult result = device->next.WaitForFences(handle, count, fences, for_all, timeout);
    uint32_t signalled = for_all || count == 1 ? count : 0;
    return end_wait(device, &call, result, (Finished){.fences = fences, .fence_count = signalled});
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_for_semaphores(VkDevice handle,
                                                          const VkSemaphoreWaitInfo *info,
                                                          uint64_t timeout) {
    Device *device = device_of(handle);
    if (timeout == 0) {
        return device_check(device, device->next.WaitSemaphores(handle, info, 0));
    }

    CallRow call = call_begin(CALL_WAIT, "vkWaitSemaphores", device->id);
    VkResult result = device->next.WaitSemaphores(handle, info, timeout);
    return end_wait(device, &call, result, (Finished){0});
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_for_queue(VkQueue handle) {
    Queue *queue = queue_of(handle);
    CallRow call = call_begin(CALL_WAIT, "vkQueueWaitIdle", queue->id);
    VkResult result = queue->device->next.QueueWaitIdle(handle);
    return end_wait(queue->device, &call, result, (Finished){.idle_queue = queue});
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_for_device(VkDevice handle) {
    Device *device = device_of(handle);
    CallRow call = call_begin(CALL_WAIT, "vkDeviceWaitIdle", device->id);
    VkResult result = device->next.DeviceWaitIdle(handle);
    return end_wait(device, &call, result, (Finished){.device_is_idle = true});
}

static VKAPI_ATTR VkResult VKAPI_CALL get_query_results(VkDevice handle, VkQueryPool pool,
                                                        uint32_t first, uint32_t count, size_t size,
                                                        void *data, VkDeviceSize stride,
                                                        VkQueryResultFlags flags) {
    Device *device = device_of(handle);
    PFN_vkGetQueryPoolResults next = device->next.GetQueryPoolResults;
    if (!(flags & VK_QUERY_RESULT_WAIT_BIT)) {
        return device_check(device, next(handle, pool, first, count, size, data, stride, flags));
    }

    CallRow call = call_begin(CALL_WAIT, "vkGetQueryPoolResults", device->id);
    VkResult result = next(handle, pool, first, count, size, data, stride, flags);
    return end_wait(device, &call, result, (Finished){0});
}

const Hook wait_hooks[] = {
    HOOK(WaitForFences, wait_for_fences),         HOOK(WaitSemaphores, wait_for_semaphores),
    HOOK(QueueWaitIdle, wait_for_queue),          HOOK(DeviceWaitIdle, wait_for_device),
    HOOK(GetQueryPoolResults, get_query_results), {0},
};
