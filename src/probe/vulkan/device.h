// A VkDevice, and all that we keep for its children. Each part says how it may be shared.
#pragma once

#include "probe/core/pictures.h"
#include "probe/core/worker.h"
#include "probe/vulkan/calibration.h"
#include "probe/vulkan/capture/planes.h"
#include "probe/vulkan/capture/profile.h"
#include "probe/vulkan/capture/translator.h"
#include "probe/vulkan/features.h"
#include "probe/vulkan/queries.h"
#include "probe/vulkan/room.h"
#include "wire/schema.h"

#include <vulkan/vk_layer.h>

typedef enum {
    TIMING_NONE,
    TIMING_BY_COPY, // our own command buffers can reset the queries and copy them out
    TIMING_BY_HOST, // the queue can do neither, so the host does
} Timing;

typedef struct {
    VkQueueFamilyProperties properties;
    Timing timing;
} Family;

enum {
    MAX_FAMILIES = 32
};

// The objects of which we keep only an id.
typedef enum {
    OBJECT_MEMORY,
    OBJECT_BUFFER,
    OBJECT_ACCELERATION_STRUCTURE,
    OBJECT_COMMAND_POOL,
    OBJECT_DESCRIPTOR_POOL,
    OBJECT_QUERY_POOL,
    OBJECT_KINDS,
} ObjectKind;

typedef struct {
    _Atomic int64_t own_bytes[VK_MAX_MEMORY_HEAPS]; // ours, which usage must not count
    BudgetRow last[VK_MAX_MEMORY_HEAPS];            // this and the rest are the worker's
    int64_t due_ns;
} Budgets;

typedef struct Queue Queue;
typedef struct CountedFamily CountedFamily;

struct Device {
    // Constant once the device is made.
    Id id;
    Id parent; // the device of another API that this one runs inside
    VkDevice handle;
    VkPhysicalDevice physical;
    Instance *instance;
    DeviceDispatch next;
    PFN_vkSetDeviceLoaderData set_loader_data;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    Id heaps[VK_MAX_MEMORY_HEAPS];
    Family families[MAX_FAMILIES];
    CountedFamily *counted_families; // NULL unless performance counters are taken
    Abilities abilities;
    bool is_group;
    bool is_lavapipe;
    pid_t owner; // the process that made it, which a fork's child is not

    Queue *_Atomic queues; // a list that only grows
    pthread_mutex_t queues_lock;
    atomic_bool lost;
    atomic_bool presents; // it has had a swapchain
    atomic_bool program_counts_statistics;
    atomic_bool program_counts_samples; // it has had an occlusion query pool
    _Atomic int64_t recording_lead;     // frames from recording a one-time buffer to submitting it

    HandleMap command_pools;  // CommandPool
    HandleMap render_passes;  // RenderPass
    HandleMap shader_modules; // the hash of the code
    HandleMap shader_code;    // kept for twins
    HandleMap pipelines;      // Pipeline, for shader objects too
    HandleMap swapchains;     // Swapchain
    HandleMap images;         // Image
    HandleMap image_views;    // ImageView
    HandleMap framebuffers;   // Framebuffer
    HandleMap ids[OBJECT_KINDS];
    HandleMap sparse_resources; // by id
    pthread_mutex_t sparse_lock;

    Budgets budgets;
    Calibration calibration;
    QueryStore queries;
    RoomStore rooms;
    PlaneStore planes;
    GaugeStore gauges;
    Translator translator;
    FramePictures pictures;
    FrameProfiles profiles;
    pthread_mutex_t pictures_lock; // for both
    HandleMap hud_pipelines;       // HudPipeline, by format
    pthread_mutex_t hud_lock;
    Job job;
    Device *older; // in the list of all devices
};

static inline bool device_is_software(const Device *device) {
    return device->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

// For a VkDevice, VkQueue or VkCommandBuffer.
Device *device_of(const void *dispatchable);

// The first id that `find` gives for any device, or 0.
Id search_devices(Id (*find)(Device *device, uint64_t handle), uint64_t handle);

// A family that is never timed, for an index beyond those we keep.
const Family *device_family(const Device *device, uint32_t index);

// Returns `result`, having noted a device loss.
VkResult device_check(Device *device, VkResult result);
