#include "analysis/names.h"
#include "doctor/doctor.h"

#include <dlfcn.h>
#include <stdio.h>
#include <vulkan/vulkan_core.h>

typedef struct {
    PFN_vkGetInstanceProcAddr look_up;
    VkInstance instance;
} Loader;

#define CALL(loader, command, ...) \
    ((PFN_##command)(loader)->look_up((loader)->instance, #command))(__VA_ARGS__)

static bool has_extension(const Loader *loader, VkPhysicalDevice device, const char *name) {
    uint32_t count = 0;
    CALL(loader, vkEnumerateDeviceExtensionProperties, device, NULL, &count, NULL);
    VkExtensionProperties *extensions = allocate(count, sizeof *extensions);
    CALL(loader, vkEnumerateDeviceExtensionProperties, device, NULL, &count, extensions);

    bool found = false;
    for (uint32_t index = 0; index < count; index++) {
        found |= strcmp(extensions[index].extensionName, name) == 0;
    }
    free(extensions);
    return found;
}

static void examine_timestamps(const Loader *loader, VkPhysicalDevice device, const char *subject) {
    VkQueueFamilyProperties families[32];
    uint32_t count = COUNT_OF(families);
    CALL(loader, vkGetPhysicalDeviceQueueFamilyProperties, device, &count, families);

    uint32_t timed = 0;
    for (uint32_t index = 0; index < count; index++) {
        timed += families[index].timestampValidBits > 0;
    }

    char detail[64];
    snprintf(detail, sizeof detail, "on %u of %u queue families", timed, count);
    finding(subject, "GPU timing", timed > 0, detail, "Use a driver with timestamp queries.");
    finding(subject, "one clock for CPU and GPU",
            has_extension(loader, device, "VK_KHR_calibrated_timestamps") ||
                has_extension(loader, device, "VK_EXT_calibrated_timestamps"),
            NULL, "Update the driver; until then, where GPU work lies in time is estimated.");
}

// Those of the first queue family, which is the one for graphics. NULL if there are none.
static const char *list_counters(Arena *arena, const Loader *loader, VkPhysicalDevice device) {
    uint32_t count = 0;
    CALL(loader, vkEnumeratePhysicalDeviceQueueFamilyPerformanceQueryCountersKHR, device, 0, &count,
         NULL, NULL);
    VkPerformanceCounterDescriptionKHR *counters =
        arena_new(arena, VkPerformanceCounterDescriptionKHR, count);
    for (uint32_t index = 0; index < count; index++) {
        counters[index].sType = VK_STRUCTURE_TYPE_PERFORMANCE_COUNTER_DESCRIPTION_KHR;
    }
    CALL(loader, vkEnumeratePhysicalDeviceQueueFamilyPerformanceQueryCountersKHR, device, 0, &count,
         NULL, counters);

    const char *names = NULL;
    for (uint32_t index = 0; index < count; index++) {
        names = join_words(arena, names, counters[index].name);
    }
    return names;
}

static void examine_counters(const Loader *loader, VkPhysicalDevice device, const char *subject) {
    Arena arena = {0};
    bool offered = has_extension(loader, device, VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME);
    const char *names = offered ? list_counters(&arena, loader, device) : NULL;
    finding(subject, "performance queries", names, names,
            "RADV has them on RDNA 2. Intel's driver needs root, or a sysctl of "
            "dev.i915.perf_stream_paranoid=0 or dev.xe.observation_paranoid=0.");
    arena_free(&arena);
}

static void examine_device(const Loader *loader, VkPhysicalDevice device, uint32_t number) {
    VkPhysicalDeviceProperties properties;
    CALL(loader, vkGetPhysicalDeviceProperties, device, &properties);

    char subject[32];
    snprintf(subject, sizeof subject, "Vulkan device %u", number);
    finding(subject, "capture", true, properties.deviceName, NULL);
    examine_timestamps(loader, device, subject);
    examine_counters(loader, device, subject);

    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
        const char *threads = getenv("LP_NUM_THREADS");
        finding(subject, "steady times", threads && strcmp(threads, "1") == 0, "a software driver",
                "Set LP_NUM_THREADS=1.");
    }
}

static void examine(void) {
    void *library = dlopen("libvulkan.so.1", RTLD_NOW);
    Loader loader = {.look_up = library ? dlsym(library, "vkGetInstanceProcAddr") : NULL};
    if (!loader.look_up) {
        finding("Vulkan", "capture", false, "no loader", "Install the Vulkan loader (libvulkan1).");
        return;
    }

    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    VkInstance instance;
    VkPhysicalDevice devices[16];
    uint32_t count = 0;
    if (CALL(&loader, vkCreateInstance, &info, NULL, &instance) == VK_SUCCESS) {
        loader.instance = instance;
        count = COUNT_OF(devices);
        count =
            CALL(&loader, vkEnumeratePhysicalDevices, instance, &count, devices) < 0 ? 0 : count;
    }

    if (count == 0) {
        finding("Vulkan", "capture", false, "no device",
                "Install your GPU's Vulkan driver, or mesa-vulkan-drivers.");
    }
    for (uint32_t index = 0; index < count; index++) {
        examine_device(&loader, devices[index], index);
    }
}

const Examination vulkan_examination = {"Vulkan", examine};
