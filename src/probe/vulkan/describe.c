#include "probe/vulkan/describe.h"

#include "base/parse.h"
#include "probe/core/facts.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/vulkan/compute_unit.h"

#include <dlfcn.h>
#include <link.h>

static int describe_if_layer(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size, (void)context;
    if (strstr(last_part_of_path(library->dlpi_name), "VkLayer")) {
        publish_property(OWN_PROCESS, "layer loaded", "%s", last_part_of_path(library->dlpi_name));
    }
    return 0;
}

void describe_instance(const VkInstanceCreateInfo *info, const VkLayerInstanceLink *beneath) {
    const VkApplicationInfo *application = info->pApplicationInfo;
    if (application && application->pApplicationName) {
        publish_property(OWN_PROCESS, "application", "%s", application->pApplicationName);
    }
    if (application && application->pEngineName) {
        publish_property(OWN_PROCESS, "engine", "%s", application->pEngineName);
    }

    // The loader tells a layer neither its neighbours' names nor what lies above it.
    for (uint32_t index = 0; index < info->enabledLayerCount; index++) {
        publish_property(OWN_PROCESS, "layer requested", "%s", info->ppEnabledLayerNames[index]);
    }
    for (; beneath && beneath->pNext; beneath = beneath->pNext) {
        Dl_info library;
        if (dladdr((void *)beneath->pfnNextGetInstanceProcAddr, &library) && library.dli_fname) {
            publish_property(OWN_PROCESS, "layer beneath", "%s",
                             last_part_of_path(library.dli_fname));
        }
    }
    dl_iterate_phdr(describe_if_layer, NULL);
}

static Text driver_of(const Device *device) {
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES,
    };
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
        .pNext = &driver,
    };

    const InstanceDispatch *next = &device->instance->next;
    if (device->properties.apiVersion >= VK_API_VERSION_1_2 && next->GetPhysicalDeviceProperties2) {
        next->GetPhysicalDeviceProperties2(device->physical, &properties);
    }
    return *driver.driverName ? intern_format("%s %s", driver.driverName, driver.driverInfo)
                              : intern_format("version 0x%x", device->properties.driverVersion);
}

static void describe_properties(const Device *device) {
    const VkPhysicalDeviceProperties *properties = &device->properties;
    uint32_t version = properties->apiVersion;

    publish_property(device->id, "type", "%s",
                     enum_name(vk_physical_device_type_names, properties->deviceType));
    publish_property(device->id, "vendor:device", "%04x:%04x", properties->vendorID,
                     properties->deviceID);
    publish_property(device->id, "api version", "%u.%u.%u", VK_API_VERSION_MAJOR(version),
                     VK_API_VERSION_MINOR(version), VK_API_VERSION_PATCH(version));
    publish_property(device->id, "timestamp period", "%g ns", properties->limits.timestampPeriod);
}

static void describe_heaps(Device *device) {
    for (uint32_t index = 0; index < device->memory.memoryHeapCount; index++) {
        const VkMemoryHeap *heap = &device->memory.memoryHeaps[index];
        bool local = heap->flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT;

        Text name = intern_format("heap %u (%s)", index, local ? "device" : "host");
        device->heaps[index] = publish_heap(device->id, name, (int64_t)heap->size);
    }
}

static void describe_limits(const Device *device) {
    const char *name = device->properties.deviceName;

    if (device->is_group) {
        publish_notice(NOTICE_MISSING, "%s is a device group, whose work is not timed.", name);
    } else if (!device->abilities.calibrated_timestamps) {
        publish_notice(NOTICE_MISSING,
                       "%s has no calibrated timestamps: durations are exact, but where they lie "
                       "among the CPU calls is an estimate.",
                       name);
    }
    if (device->is_lavapipe) {
        publish_software_notice();
    }
}

void describe_device(Device *device, const VkDeviceCreateInfo *info) {
    publish_device((DeviceRow){
        .id = device->id,
        .parent = device->parent,
        .api = intern_text("vulkan"),
        .name = intern_text(device->properties.deviceName),
        .driver = driver_of(device),
    });

    describe_properties(device);
    for (uint32_t index = 0; index < info->enabledExtensionCount; index++) {
        publish_property(device->id, "extension", "%s", info->ppEnabledExtensionNames[index]);
    }
    describe_heaps(device);
    if (device->abilities.lists_executables) {
        publish_compute_unit(device);
    }
    describe_limits(device);
}
