#include "gpu/gpu.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_NAMES = 32,
    MAX_FAMILIES = 16
};

void gpu_check(VkResult result, const char *call) {
    if (result < VK_SUCCESS) {
        bool lacking = result == VK_ERROR_EXTENSION_NOT_PRESENT ||
                       result == VK_ERROR_FEATURE_NOT_PRESENT ||
                       result == VK_ERROR_INCOMPATIBLE_DRIVER;
        fprintf(stderr, "Vulkan error %d in %s\n", result, call);
        exit(lacking ? GPU_UNSUPPORTED : EXIT_FAILURE);
    }
}

static uint32_t append_names(const char **names, uint32_t count, const char *const *more) {
    for (; more && *more && count < MAX_NAMES; more++) {
        names[count++] = *more;
    }
    return count;
}

static void create_instance(Gpu *gpu, const GpuOptions *options) {
    const char *extensions[MAX_NAMES] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME};
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo =
            &(VkApplicationInfo){
                .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                .pApplicationName = options->name,
                .apiVersion = VK_API_VERSION_1_3,
            },
        .enabledExtensionCount = append_names(extensions, 1, options->instance_extensions),
        .ppEnabledExtensionNames = extensions,
    };
    CHECK(vkCreateInstance(&info, NULL, &gpu->instance));

    uint32_t count = 1;
    CHECK(vkEnumeratePhysicalDevices(gpu->instance, &count, &gpu->physical));
    CHECK(count ? VK_SUCCESS : VK_ERROR_INCOMPATIBLE_DRIVER);
    vkGetPhysicalDeviceProperties(gpu->physical, &gpu->properties);
    CHECK(gpu->properties.apiVersion >= VK_API_VERSION_1_3 ? VK_SUCCESS
                                                           : VK_ERROR_INCOMPATIBLE_DRIVER);
}

static uint32_t list_queues(Gpu *gpu, VkDeviceQueueCreateInfo *queues) {
    static const float priority = 1;
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical, &count, families);

    for (uint32_t family = count; family-- > 0;) {
        gpu->family = families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT ? family : gpu->family;
        queues[family] = (VkDeviceQueueCreateInfo){
            .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
            .queueFamilyIndex = family,
            .queueCount = 1,
            .pQueuePriorities = &priority,
        };
    }
    return count;
}

static void create_device(Gpu *gpu, const GpuOptions *options) {
    VkPhysicalDeviceVulkan13Features features13 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features features12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &features13};
    VkPhysicalDeviceVulkan11Features features11 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .pNext = &features12};
    VkPhysicalDeviceFeatures2 features = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &features11};
    vkGetPhysicalDeviceFeatures2(gpu->physical, &features);
    features.features.robustBufferAccess = features13.robustImageAccess = VK_FALSE;
    features13.pNext = (void *)options->features;

    // Left off, as most programs do, so that a layer which needs them must turn them on itself.
    features12.hostQueryReset = VK_FALSE;

    const char *extensions[MAX_NAMES];
    VkDeviceQueueCreateInfo queues[MAX_FAMILIES];
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &features,
        .queueCreateInfoCount = list_queues(gpu, queues),
        .pQueueCreateInfos = queues,
        .enabledExtensionCount = append_names(extensions, 0, options->device_extensions),
        .ppEnabledExtensionNames = extensions,
    };
    CHECK(vkCreateDevice(gpu->physical, &info, NULL, &gpu->device));
}

Gpu gpu_open(const GpuOptions *options) {
    Gpu gpu = {0};
    create_instance(&gpu, options);
    create_device(&gpu, options);
    vkGetDeviceQueue(gpu.device, gpu.family, 0, &gpu.queue);

    VkCommandPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
        .queueFamilyIndex = gpu.family,
    };
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    CHECK(vkCreateCommandPool(gpu.device, &pool, NULL, &gpu.pool));
    CHECK(vkCreateFence(gpu.device, &fence, NULL, &gpu.fence));
    return gpu;
}

void gpu_close(Gpu *gpu) {
    vkDeviceWaitIdle(gpu->device);
    vkDestroyFence(gpu->device, gpu->fence, NULL);
    vkDestroyCommandPool(gpu->device, gpu->pool, NULL);
    vkDestroyDevice(gpu->device, NULL);
    vkDestroyInstance(gpu->instance, NULL);
}

void gpu_name(const Gpu *gpu, VkObjectType type, uint64_t handle, const char *name) {
    VkDebugUtilsObjectNameInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = type,
        .objectHandle = handle,
        .pObjectName = name,
    };
    if (name) {
        CHECK(GPU_COMMAND(gpu, vkSetDebugUtilsObjectNameEXT)(gpu->device, &info));
    }
}

#define LABEL(name)                                                            \
    &(VkDebugUtilsLabelEXT) {                                                  \
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = (name) \
    }

void gpu_begin_label(const Gpu *gpu, VkCommandBuffer commands, const char *name) {
    GPU_COMMAND(gpu, vkCmdBeginDebugUtilsLabelEXT)(commands, LABEL(name));
}

void gpu_end_label(const Gpu *gpu, VkCommandBuffer commands) {
    GPU_COMMAND(gpu, vkCmdEndDebugUtilsLabelEXT)(commands);
}

void gpu_begin_frame(const Gpu *gpu) {
    GPU_COMMAND(gpu, vkQueueBeginDebugUtilsLabelEXT)(gpu->queue, LABEL("frame"));
}

void gpu_end_frame(const Gpu *gpu) {
    GPU_COMMAND(gpu, vkQueueEndDebugUtilsLabelEXT)(gpu->queue);
}

VkCommandBuffer gpu_new_commands(const Gpu *gpu, VkCommandBufferLevel level) {
    VkCommandBufferAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = gpu->pool,
        .level = level,
        .commandBufferCount = 1,
    };
    VkCommandBuffer commands;
    CHECK(vkAllocateCommandBuffers(gpu->device, &info, &commands));
    return commands;
}

void gpu_begin(VkCommandBuffer commands, VkCommandBufferUsageFlags usage) {
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                     .flags = usage};
    CHECK(vkBeginCommandBuffer(commands, &info));
}

void gpu_submit(const Gpu *gpu, const VkCommandBuffer *commands, uint32_t count) {
    VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = count,
        .pCommandBuffers = commands,
    };
    CHECK(vkQueueSubmit(gpu->queue, 1, &info, gpu->fence));
}

void gpu_wait(const Gpu *gpu) {
    CHECK(vkWaitForFences(gpu->device, 1, &gpu->fence, VK_TRUE, UINT64_MAX));
    CHECK(vkResetFences(gpu->device, 1, &gpu->fence));
}

void gpu_run(const Gpu *gpu, VkCommandBuffer commands) {
    gpu_submit(gpu, &commands, 1);
    gpu_wait(gpu);
}
