#include "probe/vulkan/device.h"

#include "base/parse.h"
#include "probe/core/directory.h"
#include "probe/core/facts.h"
#include "probe/core/nesting.h"
#include "probe/core/stream.h"
#include "probe/vulkan/capture/develop.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/collect.h"
#include "probe/vulkan/command_pool.h"
#include "probe/vulkan/describe.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/hud/pipeline.h"
#include "probe/vulkan/memory.h"
#include "probe/vulkan/performance/performance.h"
#include "probe/vulkan/pipeline.h"
#include "probe/vulkan/render_pass.h"
#include "probe/vulkan/sparse.h"

#include <unistd.h>

static HandleMap devices;

static struct {
    pthread_rwlock_t lock;
    Device *newest;
} all = {.lock = PTHREAD_RWLOCK_INITIALIZER};

static void enlist(Device *device) {
    pthread_rwlock_wrlock(&all.lock);
    device->older = all.newest;
    all.newest = device;
    pthread_rwlock_unlock(&all.lock);
}

static void delist(const Device *device) {
    pthread_rwlock_wrlock(&all.lock);
    Device **link = &all.newest;
    while (*link != device) {
        link = &(*link)->older;
    }
    *link = device->older;
    pthread_rwlock_unlock(&all.lock);
}

Id search_devices(Id (*find)(Device *device, uint64_t handle), uint64_t handle) {
    Id id = 0;
    pthread_rwlock_rdlock(&all.lock);
    for (Device *device = all.newest; device && !id; device = device->older) {
        id = find(device, handle);
    }
    pthread_rwlock_unlock(&all.lock);
    return id;
}

Device *device_of(const void *dispatchable) {
    return handles_get_object(&devices, dispatch_key(dispatchable));
}

const Family *device_family(const Device *device, uint32_t index) {
    static const Family untimed = {.timing = TIMING_NONE};
    return index < MAX_FAMILIES ? &device->families[index] : &untimed;
}

VkResult device_check(Device *device, VkResult result) {
    if (result == VK_ERROR_DEVICE_LOST && !atomic_exchange(&device->lost, true)) {
        publish_notice(NOTICE_DEVICE_LOST, "The device was lost: %s.",
                       device->properties.deviceName);
    }
    return result;
}

static VkLayerDeviceCreateInfo *find_link(const VkDeviceCreateInfo *info,
                                          VkLayerFunction function) {
    const VkLayerDeviceCreateInfo *link = info->pNext;
    while (link && !(link->sType == VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO &&
                     link->function == function)) {
        link = link->pNext;
    }
    return (VkLayerDeviceCreateInfo *)link;
}

static void inspect_families(Device *device) {
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = 0;
    const InstanceDispatch *next = &device->instance->next;
    next->GetPhysicalDeviceQueueFamilyProperties(device->physical, &count, NULL);
    count = count < MAX_FAMILIES ? count : MAX_FAMILIES;
    next->GetPhysicalDeviceQueueFamilyProperties(device->physical, &count, families);

    bool timed = stream_open() && device->set_loader_data && !device->is_group;
    for (uint32_t index = 0; index < count; index++) {
        bool can_copy = families[index].queueFlags & (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT);
        device->families[index].properties = families[index];
        if (timed && families[index].timestampValidBits) {
            device->families[index].timing = can_copy ? TIMING_BY_COPY : TIMING_BY_HOST;
        }
    }
}

static void inspect(Device *device, const VkDeviceCreateInfo *info) {
    const InstanceDispatch *next = &device->instance->next;
    next->GetPhysicalDeviceProperties(device->physical, &device->properties);
    next->GetPhysicalDeviceMemoryProperties(device->physical, &device->memory);
    device->is_lavapipe = starts_with(device->properties.deviceName, "llvmpipe");

    const VkDeviceGroupDeviceCreateInfo *group =
        chain_find(info, VK_STRUCTURE_TYPE_DEVICE_GROUP_DEVICE_CREATE_INFO);
    device->is_group = group && group->physicalDeviceCount > 1;

    const VkLayerDeviceCreateInfo *callback = find_link(info, VK_LOADER_DATA_CALLBACK);
    device->set_loader_data = callback ? callback->u.pfnSetDeviceLoaderData : NULL;
    inspect_families(device);
}

static void patch(Arena *arena, Device *device, VkDeviceCreateInfo *info) {
    DeviceNeeds needs = {
        .instance = device->instance,
        .physical = device->physical,
        .api_version = smaller(device->instance->api_version, device->properties.apiVersion),
    };
    for (uint32_t index = 0; index < info->queueCreateInfoCount; index++) {
        uint32_t family = info->pQueueCreateInfos[index].queueFamilyIndex;
        Timing timing = device_family(device, family)->timing;
        needs.needs_host_reset |=
            timing == TIMING_BY_HOST || (timing == TIMING_BY_COPY && !device->is_lavapipe);
    }

    device->abilities = patch_device(arena, &needs, info);

    // An API that this device runs inside copies its images itself.
    if (device->parent) {
        device->abilities.captures &= ~(CAPTURE_FRAMEBUFFER | CAPTURE_TARGETS);
    }

    for (Family *family = device->families; family < device->families + MAX_FAMILIES; family++) {
        if (family->timing == TIMING_BY_HOST && !device->abilities.host_query_reset) {
            family->timing = TIMING_NONE;
        }
    }
}

static PFN_vkVoidFunction look_up(void *context, const char *name) {
    Device *device = context;

    // The loader answers for these even when the driver cannot, and would abort in the call.
    if (device->abilities.own_debug_marker && strstr(name, "DebugMarker")) {
        return NULL;
    }
    return device->next.GetDeviceProcAddr(device->handle, name);
}

static VkResult create_beneath(Device *device, const VkDeviceCreateInfo *info,
                               const VkAllocationCallbacks *allocator, VkDevice *handle) {
    VkLayerDeviceCreateInfo *link = find_link(info, VK_LAYER_LINK_INFO);
    const VkLayerDeviceLink *beneath = link->u.pLayerInfo;
    link->u.pLayerInfo = beneath->pNext;
    device->next.GetDeviceProcAddr = beneath->pfnNextGetDeviceProcAddr;
    PFN_vkCreateDevice create = (PFN_vkCreateDevice)beneath->pfnNextGetInstanceProcAddr(
        device->instance->handle, "vkCreateDevice");

    Arena arena = {0};
    VkDeviceCreateInfo patched = *info;
    patch(&arena, device, &patched);

    VkResult result = create(device->physical, &patched, allocator, handle);
    if (result == VK_SUCCESS) {
        Extensions enabled = {patched.ppEnabledExtensionNames, patched.enabledExtensionCount};
        device->handle = *handle;
        load_dispatch(&device->next, device_spellings, enabled, look_up, device);
    }
    arena_free(&arena);
    return result;
}

static bool poll_device(void *context, bool exiting) {
    calibrate_if_due(context);
    if (!exiting) {
        budgets_poll(context);
    }
    bool busy = collect_on_worker(context, exiting);
    develop_frame(context, exiting);
    return busy;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice physical,
                                                    const VkDeviceCreateInfo *info,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkDevice *handle) {
    Device *device = find_link(info, VK_LAYER_LINK_INFO) ? calloc(1, sizeof *device) : NULL;
    if (!device) {
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    device->physical = physical;
    device->instance = instance_of(physical);
    device->owner = getpid();
    device->parent = enclosing_device();
    inspect(device, info);

    VkResult result = create_beneath(device, info, allocator, handle);
    if (result == VK_SUCCESS && !handles_put_object(&devices, dispatch_key(*handle), device)) {
        device->next.DestroyDevice(*handle, allocator);
        result = VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    if (result != VK_SUCCESS) {
        free(device);
        return result;
    }

    device->id = new_id();
    describe_device(device, info);
    calibration_start(device);
    if (device->abilities.performance_queries) {
        performance_start(device);
    }
    budgets_poll(device);
    enlist(device);
    directory_set_memory_finder(vulkan_memory_object);
    device->job = (Job){.run = poll_device, .context = device};
    worker_add(&device->job);
    return VK_SUCCESS;
}

static void release_children(Device *device) {
    collect_everything(device);
    develop_frame(device, true);
    queues_free(device);
    handles_free(&device->command_pools, command_pool_free);
    handles_free(&device->render_passes, render_pass_free);
    handles_free(&device->shader_modules, NULL);
    handles_free(&device->shader_code, free);
    handles_free(&device->pipelines, pipeline_free);
    handles_free(&device->swapchains, free);
    handles_free(&device->hud_pipelines, hud_pipeline_free);
    handles_free(&device->images, free);
    handles_free(&device->image_views, free);
    handles_free(&device->framebuffers, free);
    handles_free(&device->sparse_resources, sparse_free);
    for (ObjectKind kind = 0; kind < OBJECT_KINDS; kind++) {
        handles_free(&device->ids[kind], NULL);
    }
    performance_stop(device);
    queries_free(device);
    rooms_free(device);
    planes_free(device);
    gauges_free(device);
    translator_free(device);
}

static VKAPI_ATTR void VKAPI_CALL destroy_device(VkDevice handle,
                                                 const VkAllocationCallbacks *allocator) {
    Device *device = handle ? handles_take_object(&devices, dispatch_key(handle)) : NULL;
    if (!device) {
        return;
    }

    // In the child of a fork, as from a static destructor, all of this is still the parent's.
    worker_remove(&device->job);
    delist(device);
    if (device->owner == getpid()) {
        release_children(device);
        publish_retirement(device->id);
    }
    device->next.DestroyDevice(handle, allocator);
    free(device);
}

const Hook device_hooks[] = {
    HOOK(CreateDevice, create_device),
    HOOK(DestroyDevice, destroy_device),
    {0},
};
