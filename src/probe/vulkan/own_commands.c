#include "probe/vulkan/own_commands.h"

enum {
    USUAL_WAITS = 8
};

VkCommandBuffer own_command_buffer(const Device *device, VkCommandPool pool) {
    VkCommandBufferAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .commandBufferCount = 1,
    };
    VkCommandBuffer buffer;

    // The loader never sees this buffer, so the layers beneath would not find its dispatch table.
    bool made = device->next.AllocateCommandBuffers(device->handle, &info, &buffer) == VK_SUCCESS &&
                device->set_loader_data(device->handle, buffer) == VK_SUCCESS;
    return made ? buffer : VK_NULL_HANDLE;
}

bool submit_before_present(const Queue *queue, VkCommandBuffer commands, VkFence fence,
                           const VkSemaphore *signal, VkPresentInfoKHR *info) {
    VkPipelineStageFlags few[USUAL_WAITS];
    uint32_t count = info->waitSemaphoreCount;
    VkPipelineStageFlags *stages = count <= USUAL_WAITS ? few : calloc(count, sizeof *stages);
    for (uint32_t index = 0; stages && index < count; index++) {
        stages[index] = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    }

    VkSubmitInfo work = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = count,
        .pWaitSemaphores = info->pWaitSemaphores,
        .pWaitDstStageMask = stages,
        .commandBufferCount = 1,
        .pCommandBuffers = &commands,
        .signalSemaphoreCount = 1,
        .pSignalSemaphores = signal,
    };
    bool submitted =
        stages && queue->device->next.QueueSubmit(queue->handle, 1, &work, fence) == VK_SUCCESS;
    if (stages != few) {
        free(stages);
    }

    if (submitted) {
        info->waitSemaphoreCount = 1;
        info->pWaitSemaphores = signal;
    }
    return submitted;
}
