// Making and destroying objects. Functions here take every handle as an Object.
#include "mock.h"

#include <pthread.h>

bool host_reset_is_enabled;

static Object objects[4096];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// Pipelines have handles of their own, so that each gets that of the last one destroyed.
enum {
    FIRST_PIPELINE = 2048
};

static Object *create_from(size_t first) {
    pthread_mutex_lock(&lock);
    Object *object = objects + first;
    while (object->alive) {
        if (++object == objects + COUNT_OF(objects)) {
            out_of_memory();
        }
    }
    *object = (Object){.loader.loaderMagic = ICD_LOADER_MAGIC, .alive = true};
    pthread_mutex_unlock(&lock);
    return object;
}

static Object *object_create(void) {
    return create_from(0);
}

static void object_destroy(Object *object) {
    pthread_mutex_lock(&lock);
    for (Object *each = objects; object && each < objects + COUNT_OF(objects); each++) {
        if (each->alive && (each == object || each->parent == object)) {
            free(each->bytes);
            array_free(&each->commands);
            array_free(&each->counters);
            each->alive = false;
        }
    }
    pthread_mutex_unlock(&lock);
}

static VkResult create_instance(UNUSED const void *info, UNUSED const void *allocator,
                                Object **made) {
    *made = object_create();
    return VK_SUCCESS;
}

static VkResult create(UNUSED Object *parent, const void *info, const void *allocator,
                       Object **made) {
    return create_instance(info, allocator, made);
}

static void destroy(UNUSED Object *device, Object *object) {
    object_destroy(object);
}

static VkResult create_device(Object *physical, const VkDeviceCreateInfo *info,
                              const void *allocator, Object **made) {
    for (const VkBaseInStructure *link = info->pNext; link; link = link->pNext) {
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES) {
            host_reset_is_enabled =
                ((const VkPhysicalDeviceVulkan12Features *)link)->hostQueryReset;
        } else if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES) {
            violation("a feature's own structure beside its version's");
        } else if (link->sType ==
                   VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PERFORMANCE_QUERY_FEATURES_KHR) {
            performance_is_enabled = ((const VkPhysicalDevicePerformanceQueryFeaturesKHR *)link)
                                         ->performanceCounterQueryPools;
        } else if (link->sType ==
                   VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR) {
            executables_are_enabled =
                ((const VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR *)link)
                    ->pipelineExecutableInfo;
        }
    }
    return create(physical, info, allocator, made);
}

static void get_queue(UNUSED Object *device, uint32_t family, UNUSED uint32_t index,
                      Object **queue) {
    static Object *queues[FAMILY_COUNT];
    *queue = queues[family] = queues[family] ? queues[family] : object_create();
    queues[family]->family = family;
}

static VkResult create_graphics(UNUSED Object *device, UNUSED Object *cache, uint32_t count,
                                const VkGraphicsPipelineCreateInfo *infos,
                                UNUSED const void *allocator, Object **made) {
    for (uint32_t index = 0; index < count; index++) {
        made[index] = create_from(FIRST_PIPELINE);
        made[index]->flags = infos[index].flags;
        made[index]->stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
    }
    return VK_SUCCESS;
}

static VkResult create_compute(UNUSED Object *device, UNUSED Object *cache, uint32_t count,
                               const VkComputePipelineCreateInfo *infos,
                               UNUSED const void *allocator, Object **made) {
    for (uint32_t index = 0; index < count; index++) {
        made[index] = create_from(FIRST_PIPELINE);
        made[index]->flags = infos[index].flags;
        made[index]->stages = VK_SHADER_STAGE_COMPUTE_BIT;
    }
    return VK_SUCCESS;
}

static VkResult create_queries(Object *device, const VkQueryPoolCreateInfo *info,
                               const void *allocator, Object **made) {
    if (setting("MOCK_NO_QUERIES", 0)) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    create(device, info, allocator, made);
    (*made)->bytes = allocate(info->queryCount, sizeof(Query));
    if (info->queryType == VK_QUERY_TYPE_PERFORMANCE_QUERY_KHR) {
        performance_pool_made(*made, info->pNext);
    }
    return VK_SUCCESS;
}

static VkResult create_buffer(Object *device, const VkBufferCreateInfo *info, const void *allocator,
                              Object **made) {
    create(device, info, allocator, made);
    (*made)->size = info->size;
    return VK_SUCCESS;
}

static void requirements(UNUSED Object *device, const Object *resource,
                         VkMemoryRequirements *needs) {
    *needs = (VkMemoryRequirements){
        .size = resource->size ? resource->size : 256, .alignment = 8, .memoryTypeBits = 1};
}

static VkResult allocate_memory(Object *device, const VkMemoryAllocateInfo *info,
                                const void *allocator, Object **made) {
    create(device, info, allocator, made);
    (*made)->bytes = allocate(info->allocationSize, 1);
    return VK_SUCCESS;
}

static VkResult bind(UNUSED Object *device, Object *buffer, const Object *memory,
                     VkDeviceSize offset) {
    buffer->bound = (char *)memory->bytes + offset;
    return VK_SUCCESS;
}

static VkResult map(UNUSED Object *device, const Object *memory, VkDeviceSize offset,
                    UNUSED VkDeviceSize size, UNUSED VkFlags flags, void **mapped) {
    *mapped = (char *)memory->bytes + offset;
    return VK_SUCCESS;
}

static VkResult allocate_set(UNUSED Object *device, UNUSED const void *info, Object **set) {
    *set = object_create();
    return VK_SUCCESS;
}

static VkResult allocate_commands(UNUSED Object *device, const VkCommandBufferAllocateInfo *info,
                                  Object **made) {
    for (uint32_t index = 0; index < info->commandBufferCount; index++) {
        made[index] = object_create();
        made[index]->parent = OBJECT(info->commandPool);
    }
    return VK_SUCCESS;
}

static void free_commands(UNUSED Object *device, UNUSED Object *pool, uint32_t count,
                          Object *const *buffers) {
    for (uint32_t index = 0; index < count; index++) {
        object_destroy(buffers[index]);
    }
}

// A swapchain has one image, whose handle is the swapchain's own.
static VkResult swapchain_images(UNUSED Object *device, Object *swapchain, uint32_t *count,
                                 Object **images) {
    *count = 1;
    if (images) {
        *images = swapchain;
    }
    return VK_SUCCESS;
}

#define PLAIN(Type) ENTRY(Create##Type, create), ENTRY(Destroy##Type, destroy)

const EntryPoint object_entries[] = {
    ENTRY(CreateInstance, create_instance),
    ENTRY(CreateDevice, create_device),
    ENTRY(GetDeviceQueue, get_queue),
    ENTRY(CreateGraphicsPipelines, create_graphics),
    ENTRY(CreateComputePipelines, create_compute),
    ENTRY(DestroyPipeline, destroy),
    ENTRY(CreateQueryPool, create_queries),
    ENTRY(DestroyQueryPool, destroy),
    ENTRY(CreateBuffer, create_buffer),
    ENTRY(DestroyBuffer, destroy),
    ENTRY(GetBufferMemoryRequirements, requirements),
    ENTRY(GetImageMemoryRequirements, requirements),
    ENTRY(AllocateMemory, allocate_memory),
    ENTRY(FreeMemory, destroy),
    ENTRY(BindBufferMemory, bind),
    ENTRY(MapMemory, map),
    ENTRY(AllocateDescriptorSets, allocate_set),
    ENTRY(AllocateCommandBuffers, allocate_commands),
    ENTRY(FreeCommandBuffers, free_commands),
    ENTRY(GetSwapchainImagesKHR, swapchain_images),
    PLAIN(CommandPool),
    PLAIN(DescriptorPool),
    PLAIN(DescriptorSetLayout),
    PLAIN(Fence),
    PLAIN(Framebuffer),
    PLAIN(Image),
    PLAIN(ImageView),
    PLAIN(PipelineLayout),
    PLAIN(RenderPass),
    PLAIN(ShaderModule),
    PLAIN(SwapchainKHR),
    {0},
};
