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

void memory_barrier(const Device *device, VkCommandBuffer commands, VkPipelineStageFlags earlier,
                    VkPipelineStageFlags later) {
    VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
    };
    device->next.CmdPipelineBarrier(commands, earlier, later, 0, 1, &barrier, 0, NULL, 0, NULL);
}

void full_barrier(const Device *device, VkCommandBuffer commands) {
    memory_barrier(device, commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                   VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
}

void full_barrier_to_host(const Device *device, VkCommandBuffer commands) {
    memory_barrier(device, commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                   VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT);
}
