// The plain Vulkan that the demo, the benchmarks and the tests' programs share. It knows nothing of
// Strobo. A failed call ends the program, with status 77 if the driver lacks something needed.
#pragma once

#include <stdbool.h>
#include <vulkan/vulkan_core.h>

#define GPU_UNSUPPORTED 77

#define CHECK(call) gpu_check(call, #call)
void gpu_check(VkResult result, const char *call);

typedef struct {
    const char *name;
    const char *const *instance_extensions; // each list ends with NULL, and may be NULL
    const char *const *device_extensions;
    const void *features; // further structures for VkDeviceCreateInfo
} GpuOptions;

// A Vulkan 1.3 device with every feature of 1.0 to 1.3 that it has, apart from robust access, and
// one queue of each family.
typedef struct {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkDevice device;
    uint32_t family; // the first with graphics
    VkQueue queue;
    VkCommandPool pool; // whose buffers can be reset
    VkFence fence;      // for gpu_submit()
} Gpu;

Gpu gpu_open(const GpuOptions *options);
void gpu_close(Gpu *gpu);

// An extension's command, as in GPU_COMMAND(gpu, vkCmdDrawMultiEXT)(...).
#define GPU_COMMAND(gpu, name) ((PFN_##name)vkGetInstanceProcAddr((gpu)->instance, #name))

void gpu_name(const Gpu *gpu, VkObjectType type, uint64_t handle, const char *name);
void gpu_begin_label(const Gpu *gpu, VkCommandBuffer commands, const char *name);
void gpu_end_label(const Gpu *gpu, VkCommandBuffer commands);

// Brackets a frame with the queue label "frame".
void gpu_begin_frame(const Gpu *gpu);
void gpu_end_frame(const Gpu *gpu);

VkCommandBuffer gpu_new_commands(const Gpu *gpu, VkCommandBufferLevel level);
void gpu_begin(VkCommandBuffer commands, VkCommandBufferUsageFlags usage);

// Submits finished command buffers. gpu_wait() is due before the next submission.
void gpu_submit(const Gpu *gpu, const VkCommandBuffer *commands, uint32_t count);
void gpu_wait(const Gpu *gpu);

// Submits a finished command buffer and waits for it.
void gpu_run(const Gpu *gpu, VkCommandBuffer commands);
