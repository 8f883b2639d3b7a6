// Makes a device as a program from the future would. Its features come after a structure that no
// registry has, which ends where readable memory does.
#include "gpu/gpu.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static const VkBaseInStructure *unheard_of_before(const void *next) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
        abort();
    }

    VkBaseInStructure *structure = (VkBaseInStructure *)(pages + page) - 1;
    *structure = (VkBaseInStructure){.sType = (VkStructureType)1999999000, .pNext = next};
    mprotect(pages, page, PROT_READ);
    mprotect(pages + page, page, PROT_NONE);
    return structure;
}

int main(void) {
    Gpu gpu = gpu_open(&(GpuOptions){.name = "newer-chain"});
    static const VkPhysicalDeviceVulkan12Features features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = gpu.family,
        .queueCount = 1,
        .pQueuePriorities = &(float){1},
    };
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = unheard_of_before(&features),
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
    };

    VkDevice device;
    CHECK(vkCreateDevice(gpu.physical, &info, NULL, &device));
    vkDestroyDevice(device, NULL);
    gpu_close(&gpu);
}
