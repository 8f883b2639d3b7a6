#include "binaries.h"

#include <stdio.h>
#include <unistd.h>

#define EXTENSIONS                                            \
    (const char *const[]) {                                   \
        "VK_KHR_maintenance5", "VK_KHR_pipeline_binary", NULL \
    }

#ifdef VK_KHR_pipeline_binary
enum {
    MOST_BINARIES = 8,
    LARGEST_BINARY = 1 << 16
};

typedef struct {
    uint32_t count;
    VkPipelineBinaryKeyKHR keys[MOST_BINARIES];
    size_t sizes[MOST_BINARIES];
    char bytes[MOST_BINARIES][LARGEST_BINARY];
} Stored;

typedef struct {
    uint32_t count;
    VkPipelineBinaryKHR items[MOST_BINARIES];
} Binaries;

static VkPhysicalDeviceMaintenance5FeaturesKHR maintenance = {
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_5_FEATURES_KHR, NULL, VK_TRUE};
static VkPhysicalDevicePipelineBinaryFeaturesKHR features = {
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_BINARY_FEATURES_KHR, &maintenance, VK_TRUE};
const GpuOptions binary_options = {.device_extensions = EXTENSIONS, .features = &features};

static Stored stored;

static VkPipeline create_with(const Gpu *gpu, VkGraphicsPipelineCreateInfo info,
                              const void *chain) {
    VkPipeline pipeline;
    info.pNext = chain;
    CHECK(vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

static Binaries binaries_create(const Gpu *gpu, VkPipelineBinaryCreateInfoKHR info) {
    Binaries binaries;
    VkPipelineBinaryHandlesInfoKHR handles = {VK_STRUCTURE_TYPE_PIPELINE_BINARY_HANDLES_INFO_KHR,
                                              NULL, MOST_BINARIES, binaries.items};
    info.sType = VK_STRUCTURE_TYPE_PIPELINE_BINARY_CREATE_INFO_KHR;
    CHECK(GPU_COMMAND(gpu, vkCreatePipelineBinariesKHR)(gpu->device, &info, NULL, &handles));
    binaries.count = handles.pipelineBinaryCount;
    return binaries;
}

static void binaries_destroy(const Gpu *gpu, const Binaries *binaries) {
    for (uint32_t index = 0; index < binaries->count; index++) {
        GPU_COMMAND(gpu, vkDestroyPipelineBinaryKHR)(gpu->device, binaries->items[index], NULL);
    }
}

static void compile(const Gpu *gpu, const VkGraphicsPipelineCreateInfo *info) {
    VkPipelineCreateFlags2CreateInfoKHR flags = {
        VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO_KHR, info->pNext,
        VK_PIPELINE_CREATE_2_CAPTURE_DATA_BIT_KHR};
    VkPipeline pipeline = create_with(gpu, *info, &flags);
    Binaries binaries = binaries_create(gpu, (VkPipelineBinaryCreateInfoKHR){.pipeline = pipeline});

    stored.count = binaries.count;
    for (uint32_t index = 0; index < binaries.count; index++) {
        VkPipelineBinaryDataInfoKHR which = {VK_STRUCTURE_TYPE_PIPELINE_BINARY_DATA_INFO_KHR, NULL,
                                             binaries.items[index]};
        stored.keys[index].sType = VK_STRUCTURE_TYPE_PIPELINE_BINARY_KEY_KHR;
        stored.sizes[index] = LARGEST_BINARY;
        CHECK(GPU_COMMAND(gpu, vkGetPipelineBinaryDataKHR)(
            gpu->device, &which, &stored.keys[index], &stored.sizes[index], stored.bytes[index]));
    }
    binaries_destroy(gpu, &binaries);
    vkDestroyPipeline(gpu->device, pipeline, NULL);
}

static void move_stored(const char *file_name, bool saves) {
    FILE *file = fopen(file_name, saves ? "we" : "re");
    size_t moved = !file   ? 0
                   : saves ? fwrite(&stored, sizeof stored, 1, file)
                           : fread(&stored, sizeof stored, 1, file);
    CHECK(file && fclose(file) == 0 && moved ? VK_SUCCESS : VK_ERROR_UNKNOWN);
}

static Binaries binaries_of_stored(const Gpu *gpu) {
    VkPipelineBinaryDataKHR data[MOST_BINARIES];
    for (uint32_t index = 0; index < stored.count; index++) {
        data[index] = (VkPipelineBinaryDataKHR){stored.sizes[index], stored.bytes[index]};
    }
    VkPipelineBinaryKeysAndDataKHR all = {stored.count, stored.keys, data};
    return binaries_create(gpu, (VkPipelineBinaryCreateInfoKHR){.pKeysAndDataInfo = &all});
}

VkPipeline pipeline_from_binaries(const Gpu *gpu, const char *file_name,
                                  const VkGraphicsPipelineCreateInfo *info) {
    bool is_new = access(file_name, F_OK) != 0;
    if (is_new) {
        compile(gpu, info);
    }
    move_stored(file_name, is_new);

    Binaries binaries = binaries_of_stored(gpu);
    VkPipelineBinaryInfoKHR chain = {VK_STRUCTURE_TYPE_PIPELINE_BINARY_INFO_KHR, info->pNext,
                                     binaries.count, binaries.items};
    VkPipeline pipeline = create_with(gpu, *info, &chain);
    binaries_destroy(gpu, &binaries);
    return pipeline;
}
#else
const GpuOptions binary_options = {.device_extensions = EXTENSIONS};

VkPipeline pipeline_from_binaries(const Gpu *gpu, const char *file_name,
                                  const VkGraphicsPipelineCreateInfo *info) {
    (void)gpu, (void)file_name, (void)info;
    CHECK(VK_ERROR_EXTENSION_NOT_PRESENT);
    return VK_NULL_HANDLE;
}
#endif
