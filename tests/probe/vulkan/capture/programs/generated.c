#include "generated.h"

#include "brush.h"

#define EXTENSIONS                                                      \
    (const char *const[]) {                                             \
        "VK_KHR_maintenance5", "VK_EXT_device_generated_commands", NULL \
    }

#ifdef VK_EXT_device_generated_commands
#define STAGES (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT)

static VkPhysicalDeviceMaintenance5FeaturesKHR maintenance = {
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_5_FEATURES_KHR, NULL, VK_TRUE};
static VkPhysicalDeviceDeviceGeneratedCommandsFeaturesEXT features = {
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DEVICE_GENERATED_COMMANDS_FEATURES_EXT, &maintenance, VK_TRUE,
    VK_FALSE};
const GpuOptions generated_options = {.device_extensions = EXTENSIONS, .features = &features};

static VkIndirectCommandsLayoutEXT create_layout(const Gpu *gpu) {
    VkIndirectCommandsLayoutTokenEXT draw = {
        .sType = VK_STRUCTURE_TYPE_INDIRECT_COMMANDS_LAYOUT_TOKEN_EXT,
        .type = VK_INDIRECT_COMMANDS_TOKEN_TYPE_DRAW_EXT,
    };
    VkIndirectCommandsLayoutCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_INDIRECT_COMMANDS_LAYOUT_CREATE_INFO_EXT,
        .shaderStages = STAGES,
        .indirectStride = sizeof(VkDrawIndirectCommand),
        .tokenCount = 1,
        .pTokens = &draw,
    };
    VkIndirectCommandsLayoutEXT layout;
    CHECK(GPU_COMMAND(gpu, vkCreateIndirectCommandsLayoutEXT)(gpu->device, &info, NULL, &layout));
    return layout;
}

static VkGeneratedCommandsPipelineInfoEXT naming(VkPipeline pipeline) {
    return (VkGeneratedCommandsPipelineInfoEXT){
        .sType = VK_STRUCTURE_TYPE_GENERATED_COMMANDS_PIPELINE_INFO_EXT, .pipeline = pipeline};
}

static VkMemoryRequirements scratch_needs(const Gpu *gpu, uint64_t layout, VkPipeline pipeline) {
    VkGeneratedCommandsPipelineInfoEXT named = naming(pipeline);
    VkGeneratedCommandsMemoryRequirementsInfoEXT question = {
        .sType = VK_STRUCTURE_TYPE_GENERATED_COMMANDS_MEMORY_REQUIREMENTS_INFO_EXT,
        .pNext = &named,
        .indirectCommandsLayout = (VkIndirectCommandsLayoutEXT)layout,
        .maxSequenceCount = 1,
    };
    VkMemoryRequirements2 needs = {.sType = VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2};
    GPU_COMMAND(gpu, vkGetGeneratedCommandsMemoryRequirementsEXT)(gpu->device, &question, &needs);
    return needs.memoryRequirements;
}

static Buffer create_scratch(const Gpu *gpu, VkMemoryRequirements needs) {
    VkBufferUsageFlags2CreateInfoKHR usage = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_USAGE_FLAGS_2_CREATE_INFO_KHR,
        .usage = VK_BUFFER_USAGE_2_PREPROCESS_BUFFER_BIT_EXT |
                 VK_BUFFER_USAGE_2_SHADER_DEVICE_ADDRESS_BIT_KHR,
    };
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .pNext = &usage, .size = needs.size};
    VkMemoryAllocateInfo memory = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = &(VkMemoryAllocateFlagsInfo){.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                              .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT},
        .allocationSize = needs.size,
        .memoryTypeIndex = (uint32_t)__builtin_ctz(needs.memoryTypeBits),
    };

    Buffer scratch = {0};
    CHECK(vkCreateBuffer(gpu->device, &info, NULL, &scratch.handle));
    CHECK(vkAllocateMemory(gpu->device, &memory, NULL, &scratch.memory));
    CHECK(vkBindBufferMemory(gpu->device, scratch.handle, scratch.memory, 0));
    return scratch;
}

Generator generator_create(const Gpu *gpu, VkPipeline pipeline) {
    Generator generator = {
        .layout = (uint64_t)create_layout(gpu),
        .arguments = buffer_create(gpu, NULL, sizeof(VkDrawIndirectCommand),
                                   VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                                       VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT),
    };
    *(VkDrawIndirectCommand *)generator.arguments.mapped =
        (VkDrawIndirectCommand){.vertexCount = RECTANGLE, .instanceCount = 1};
    generator.scratch = create_scratch(gpu, scratch_needs(gpu, generator.layout, pipeline));
    return generator;
}

void generator_destroy(const Gpu *gpu, Generator *generator) {
    if (generator->layout) {
        VkIndirectCommandsLayoutEXT layout = (VkIndirectCommandsLayoutEXT)generator->layout;
        GPU_COMMAND(gpu, vkDestroyIndirectCommandsLayoutEXT)(gpu->device, layout, NULL);
        buffer_destroy(gpu, &generator->arguments);
        buffer_destroy(gpu, &generator->scratch);
    }
}

static VkDeviceAddress address_of(const Gpu *gpu, const Buffer *buffer) {
    VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                      .buffer = buffer->handle};
    return vkGetBufferDeviceAddress(gpu->device, &info);
}

void generator_draw(const Gpu *gpu, const Generator *generator, VkCommandBuffer commands,
                    VkPipeline pipeline) {
    VkGeneratedCommandsPipelineInfoEXT named = naming(pipeline);
    VkGeneratedCommandsInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_GENERATED_COMMANDS_INFO_EXT,
        .pNext = &named,
        .shaderStages = STAGES,
        .indirectCommandsLayout = (VkIndirectCommandsLayoutEXT)generator->layout,
        .indirectAddress = address_of(gpu, &generator->arguments),
        .indirectAddressSize = sizeof(VkDrawIndirectCommand),
        .preprocessAddress = address_of(gpu, &generator->scratch),
        .preprocessSize = scratch_needs(gpu, generator->layout, pipeline).size,
        .maxSequenceCount = 1,
    };
    GPU_COMMAND(gpu, vkCmdExecuteGeneratedCommandsEXT)(commands, VK_FALSE, &info);
}
#else
const GpuOptions generated_options = {.device_extensions = EXTENSIONS};

Generator generator_create(const Gpu *gpu, VkPipeline pipeline) {
    (void)gpu, (void)pipeline;
    CHECK(VK_ERROR_EXTENSION_NOT_PRESENT);
    return (Generator){0};
}

void generator_destroy(const Gpu *gpu, Generator *generator) {
    (void)gpu, (void)generator;
}

void generator_draw(const Gpu *gpu, const Generator *generator, VkCommandBuffer commands,
                    VkPipeline pipeline) {
    (void)gpu, (void)generator, (void)commands, (void)pipeline;
}
#endif
