// A layer for one device, which prints what is acquired, what is signalled and what presents wait
// for: "witness acquire SWAPCHAIN IMAGE", "witness signal SEMAPHORE" and so on. It also tells
// which command buffers copy into an image, and when each runs.
#include <stdio.h>
#include <string.h>
#include <vulkan/vk_layer.h>

static VkInstance instance;
static VkDevice device;
static PFN_vkGetInstanceProcAddr next_of_instance;
static PFN_vkGetDeviceProcAddr next_of_device;

#define NEXT(name) ((PFN_vk##name)next_of_device(device, "vk" #name))

// Both kinds of link begin alike.
static void *link_in(const void *info, VkStructureType type) {
    const VkLayerInstanceCreateInfo *link = info;
    while (link->sType != type || link->function != VK_LAYER_LINK_INFO) {
        link = link->pNext;
    }
    return (void *)link;
}

static VkResult create_instance(const VkInstanceCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkInstance *created) {
    VkLayerInstanceCreateInfo *link = link_in(info, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    next_of_instance = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;

    VkResult result = ((PFN_vkCreateInstance)next_of_instance(NULL, "vkCreateInstance"))(
        info, allocator, created);
    instance = *created;
    return result;
}

static VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkDevice *created) {
    VkLayerDeviceCreateInfo *link = link_in(info, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    next_of_device = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;

    PFN_vkCreateDevice create = (PFN_vkCreateDevice)next_of_instance(instance, "vkCreateDevice");
    VkResult result = create(physical, info, allocator, created);
    device = *created;
    return result;
}

static VkResult acquire(VkDevice handle, VkSwapchainKHR swapchain, uint64_t timeout,
                        VkSemaphore semaphore, VkFence fence, uint32_t *image) {
    VkResult result =
        NEXT(AcquireNextImageKHR)(handle, swapchain, timeout, semaphore, fence, image);
    printf("witness acquire %p %u\n", (void *)swapchain, *image);
    return result;
}

static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *batches, VkFence fence) {
    for (const VkSubmitInfo *batch = batches; batch < batches + count; batch++) {
        for (uint32_t index = 0; index < batch->signalSemaphoreCount; index++) {
            printf("witness signal %p\n", (void *)batch->pSignalSemaphores[index]);
        }
        for (uint32_t index = 0; index < batch->commandBufferCount; index++) {
            printf("witness run %p\n", (void *)batch->pCommandBuffers[index]);
        }
    }
    return NEXT(QueueSubmit)(queue, count, batches, fence);
}

static void copy(VkCommandBuffer commands, VkBuffer buffer, VkImage image, VkImageLayout layout,
                 uint32_t count, const VkBufferImageCopy *regions) {
    printf("witness copy %p\n", (void *)commands);
    NEXT(CmdCopyBufferToImage)(commands, buffer, image, layout, count, regions);
}

static VkResult present(VkQueue queue, const VkPresentInfoKHR *info) {
    printf("witness present %p %u %p\n", (void *)*info->pSwapchains, *info->pImageIndices,
           (void *)*info->pWaitSemaphores);
    return NEXT(QueuePresentKHR)(queue, info);
}

static void destroy_semaphore(VkDevice handle, VkSemaphore semaphore,
                              const VkAllocationCallbacks *allocator) {
    printf("witness destroy %p\n", (void *)semaphore);
    NEXT(DestroySemaphore)(handle, semaphore, allocator);
}

#define OFFER(command, function)             \
    if (strcmp(name, "vk" #command) == 0) {  \
        return (PFN_vkVoidFunction)function; \
    }

static PFN_vkVoidFunction of_device(VkDevice handle, const char *name) {
    OFFER(GetDeviceProcAddr, of_device)
    OFFER(AcquireNextImageKHR, acquire)
    OFFER(CmdCopyBufferToImage, copy)
    OFFER(QueueSubmit, submit)
    OFFER(QueuePresentKHR, present)
    OFFER(DestroySemaphore, destroy_semaphore)
    return next_of_device(handle, name);
}

static PFN_vkVoidFunction of_instance(VkInstance handle, const char *name) {
    OFFER(GetInstanceProcAddr, of_instance)
    OFFER(CreateInstance, create_instance)
    OFFER(CreateDevice, create_device)
    return next_of_instance(handle, name);
}

__attribute__((visibility("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *interface) {
    interface->loaderLayerInterfaceVersion = 2;
    interface->pfnGetInstanceProcAddr = of_instance;
    interface->pfnGetDeviceProcAddr = of_device;
    return VK_SUCCESS;
}
