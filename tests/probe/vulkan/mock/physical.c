// What the device says that it is, and its clock.
#include "base/clock.h"
#include "mock.h"

#include <stdio.h>
#include <string.h>

static VkResult enumerate(uint32_t *count, void *output, const void *items, uint32_t available,
                          size_t item_size) {
    *count = output && *count < available ? *count : available;
    if (output) {
        memcpy(output, items, *count * item_size);
    }
    return *count < available ? VK_INCOMPLETE : VK_SUCCESS;
}

#define ENUMERATE(count, output, items) \
    enumerate(count, output, items, COUNT_OF(items), sizeof *(items))

static VkResult instance_version(uint32_t *version) {
    *version = VK_API_VERSION_1_3;
    return VK_SUCCESS;
}

static VkResult instance_extensions(const char *layer, uint32_t *count,
                                    VkExtensionProperties *output) {
    static const VkExtensionProperties all[] = {{"VK_KHR_surface", 1},
                                                {"VK_EXT_headless_surface", 1}};
    (void)layer;
    return ENUMERATE(count, output, all);
}

static VkResult physical_devices(VkInstance instance, uint32_t *count, VkPhysicalDevice *output) {
    static Object device = {.loader.loaderMagic = ICD_LOADER_MAGIC};
    Object *const all[] = {&device};
    (void)instance;
    return ENUMERATE(count, output, all);
}

static VkResult device_extensions(VkPhysicalDevice physical, const char *layer, uint32_t *count,
                                  VkExtensionProperties *output) {
    VkExtensionProperties all[8] = {{"VK_KHR_swapchain", 1}};
    uint32_t offered = 1;
    if (setting("MOCK_CALIBRATION", 1)) {
        all[offered++] = (VkExtensionProperties){"VK_EXT_calibrated_timestamps", 1};
    }
    if (setting("MOCK_REFRESH_NS", 0)) {
        all[offered++] = (VkExtensionProperties){"VK_GOOGLE_display_timing", 1};
    }
    if (setting("MOCK_PERFORMANCE", 0)) {
        all[offered++] = (VkExtensionProperties){"VK_KHR_performance_query", 1};
    }
    if (setting("MOCK_EXECUTABLES", 0)) {
        all[offered++] = (VkExtensionProperties){"VK_KHR_pipeline_executable_properties", 1};
        all[offered++] = setting("MOCK_EXECUTABLES", 0) == 1
                             ? (VkExtensionProperties){"VK_NV_shader_sm_builtins", 1}
                             : (VkExtensionProperties){"VK_AMD_shader_core_properties", 1};
    }
    (void)physical, (void)layer;
    return enumerate(count, output, all, offered, sizeof *all);
}

static void properties(VkPhysicalDevice physical, VkPhysicalDeviceProperties *output) {
    (void)physical;
    *output = (VkPhysicalDeviceProperties){
        .apiVersion = VK_API_VERSION_1_3,
        .deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
        .deviceName = "Mock GPU",
        .limits.timestampPeriod = (float)setting("MOCK_PERIOD", 1),
    };
}

static void properties2(VkPhysicalDevice physical, VkPhysicalDeviceProperties2 *output) {
    properties(physical, &output->properties);
    describe_compute_units(output);
}

static void memory(VkPhysicalDevice physical, VkPhysicalDeviceMemoryProperties *output) {
    const VkMemoryPropertyFlags all = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT |
                                      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                      VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    (void)physical;
    *output = (VkPhysicalDeviceMemoryProperties){
        1, {{all, 0}}, 1, {{1 << 30, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}}};
}

static void families(VkPhysicalDevice physical, uint32_t *count, VkQueueFamilyProperties *output) {
    uint32_t bits = (uint32_t)setting("MOCK_VALID_BITS", 64);
    const VkQueueFamilyProperties all[FAMILY_COUNT] = {
        {VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT, 1, bits, {1, 1, 1}},
        {VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT, 1, bits, {1, 1, 1}},
        {VK_QUEUE_TRANSFER_BIT, 1, bits, {1, 1, 1}},
    };
    (void)physical;
    ENUMERATE(count, output, all);
}

static VkResult surface_limits(VkPhysicalDevice physical, VkSurfaceKHR surface,
                               VkSurfaceCapabilitiesKHR *output) {
    (void)physical, (void)surface;
    *output = (VkSurfaceCapabilitiesKHR){.minImageCount = 1};
    return VK_SUCCESS;
}

static VkResult time_domains(VkPhysicalDevice physical, uint32_t *count, VkTimeDomainEXT *output) {
    static const VkTimeDomainEXT all[] = {VK_TIME_DOMAIN_DEVICE_EXT,
                                          VK_TIME_DOMAIN_CLOCK_MONOTONIC_EXT};
    (void)physical;
    return ENUMERATE(count, output, all);
}

// The counter is a day ahead of the host's clock.
uint64_t ticks_at(int64_t time_ns) {
    int bits = (int)setting("MOCK_VALID_BITS", 64);
    uint64_t ticks =
        (uint64_t)((time_ns + 86400 * SECOND) / (long double)(float)setting("MOCK_PERIOD", 1));
    return bits == 64 ? ticks : ticks % (UINT64_C(1) << bits);
}

static VkResult calibrate(VkDevice device, uint32_t count,
                          const VkCalibratedTimestampInfoEXT *clocks, uint64_t *values,
                          uint64_t *deviation) {
    static _Atomic int calls;
    int64_t now = clock_now();
    (void)device;

    for (uint32_t index = 0; index < count; index++) {
        bool of_device = clocks[index].timeDomain == VK_TIME_DOMAIN_DEVICE_EXT;
        values[index] = of_device ? ticks_at(now) : (uint64_t)now;
    }
    *deviation = calls++ && setting("MOCK_CALIBRATION", 1) == 2 ? 5 * MILLISECOND : 1;
    puts("mock host calibrate");
    return VK_SUCCESS;
}

const EntryPoint physical_entries[] = {
    ENTRY(EnumerateInstanceVersion, instance_version),
    ENTRY(EnumerateInstanceExtensionProperties, instance_extensions),
    ENTRY(EnumeratePhysicalDevices, physical_devices),
    ENTRY(EnumerateDeviceExtensionProperties, device_extensions),
    ENTRY(GetPhysicalDeviceProperties, properties),
    ENTRY(GetPhysicalDeviceProperties2, properties2),
    ENTRY(GetPhysicalDeviceMemoryProperties, memory),
    ENTRY(GetPhysicalDeviceQueueFamilyProperties, families),
    ENTRY(GetPhysicalDeviceSurfaceCapabilitiesKHR, surface_limits),
    ENTRY(GetPhysicalDeviceCalibrateableTimeDomainsEXT, time_domains),
    ENTRY(GetPhysicalDeviceCalibrateableTimeDomainsKHR, time_domains),
    ENTRY(GetCalibratedTimestampsEXT, calibrate),
    ENTRY(GetCalibratedTimestampsKHR, calibrate),
    {0},
};
