#include "probe/vulkan/capture/translator.h"

#include "probe/vulkan/shader.h"

#include "translate.rgen.h"

typedef struct {
    uint32_t original[GROUP_HANDLE_SIZE / sizeof(uint32_t)];
    uint32_t twin[GROUP_HANDLE_SIZE / sizeof(uint32_t)];
} GroupPair;

static bool read_handle(const Device *device, VkPipeline pipeline, uint32_t group, void *handle) {
    return device->next.GetRayTracingShaderGroupHandlesKHR(device->handle, pipeline, group, 1,
                                                           GROUP_HANDLE_SIZE, handle) == VK_SUCCESS;
}

static VkPipeline compile(const Device *device, VkShaderModule module, VkPipelineLayout layout) {
    VkPipelineShaderStageCreateInfo stage = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = VK_SHADER_STAGE_RAYGEN_BIT_KHR,
        .module = module,
        .pName = "main",
    };
    VkRayTracingShaderGroupCreateInfoKHR group = {
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
        .type = VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR,
        .closestHitShader = VK_SHADER_UNUSED_KHR,
        .anyHitShader = VK_SHADER_UNUSED_KHR,
        .intersectionShader = VK_SHADER_UNUSED_KHR,
    };
    VkRayTracingPipelineCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
        .stageCount = 1,
        .pStages = &stage,
        .groupCount = 1,
        .pGroups = &group,
        .layout = layout,
    };

    VkPipeline pipeline = VK_NULL_HANDLE;
    device->next.CreateRayTracingPipelinesKHR(device->handle, VK_NULL_HANDLE, VK_NULL_HANDLE, 1,
                                              &info, NULL, &pipeline);
    return pipeline;
}

static void create_pipeline(const Device *device, Translator *translator) {
    const DeviceDispatch *next = &device->next;
    VkPipelineLayoutCreateInfo empty = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
    VkPipelineLayout layout;
    if (next->CreatePipelineLayout(device->handle, &empty, NULL, &layout) != VK_SUCCESS) {
        return;
    }

    translator->layout = layout;
    VkShaderModule module = own_shader_module(device, translate_rgen, sizeof translate_rgen);
    if (module) {
        translator->pipeline = compile(device, module, layout);
        next->DestroyShaderModule(device->handle, module, NULL);
    }
}

static bool have_pipeline(Device *device) {
    Translator *translator = &device->translator;
    if (translator->layout) {
        return translator->pipeline;
    }

    create_pipeline(device, translator);
    if (translator->pipeline && !read_handle(device, translator->pipeline, 0, translator->handle)) {
        device->next.DestroyPipeline(device->handle, translator->pipeline, NULL);
        translator->pipeline = VK_NULL_HANDLE;
    }
    return translator->pipeline;
}

static int by_original(const void *left, const void *right) {
    const uint32_t *lefts = ((const GroupPair *)left)->original;
    const uint32_t *rights = ((const GroupPair *)right)->original;
    int order = 0;
    for (size_t word = 0; !order && word < GROUP_HANDLE_SIZE / sizeof *lefts; word++) {
        order = ORDER(lefts[word], rights[word]);
    }
    return order;
}

static void pair_groups(Device *device, GroupPairs *pairs, VkPipeline original, VkPipeline twin) {
    GroupPair *all = calloc(pairs->count, sizeof *all);
    size_t size = pairs->count * sizeof *all;
    bool is_read = all;
    for (uint32_t group = 0; is_read && group < pairs->count; group++) {
        is_read = read_handle(device, original, group, all[group].original) &&
                  read_handle(device, twin, group, all[group].twin);
    }

    if (is_read && own_buffer_create(device, &pairs->buffer, size, FOR_SHADER_INPUT)) {
        qsort(all, pairs->count, sizeof *all, by_original);
        memcpy(pairs->buffer.mapped, all, size);
    }
    free(all);
}

void translator_start(Device *device) {
    pthread_mutex_lock(&device->translator.lock);
    have_pipeline(device);
    pthread_mutex_unlock(&device->translator.lock);
}

bool translator_prepare(Device *device, GroupPairs *pairs, VkPipeline original, VkPipeline twin) {
    pthread_mutex_lock(&device->translator.lock);
    if (!pairs->buffer.handle && pairs->count && have_pipeline(device)) {
        pair_groups(device, pairs, original, twin);
    }
    bool is_ready = pairs->buffer.handle;
    pthread_mutex_unlock(&device->translator.lock);
    return is_ready;
}

void translator_free(Device *device) {
    const Translator *translator = &device->translator;
    if (translator->layout) {
        device->next.DestroyPipeline(device->handle, translator->pipeline, NULL);
        device->next.DestroyPipelineLayout(device->handle, translator->layout, NULL);
    }
}
