#include "objects.h"

#include "brush.h"

#define EXTENSIONS                   \
    (const char *const[]) {          \
        "VK_EXT_shader_object", NULL \
    }

#ifdef VK_EXT_shader_object
static VkPhysicalDeviceShaderObjectFeaturesEXT features = {
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_OBJECT_FEATURES_EXT, NULL, VK_TRUE};
const GpuOptions object_options = {.device_extensions = EXTENSIONS, .features = &features};

ObjectBrush object_brush_create(const Easel *easel, const char *name, Code fragment,
                                bool is_linked) {
    const Gpu *gpu = &easel->gpu;
    Code codes[] = {stroke_code(), fragment};
    VkPushConstantRange constants = {VK_SHADER_STAGE_ALL, 0, 128};
    VkShaderCreateInfoEXT infos[2];
    for (int index = 0; index < 2; index++) {
        infos[index] = (VkShaderCreateInfoEXT){
            .sType = VK_STRUCTURE_TYPE_SHADER_CREATE_INFO_EXT,
            .flags = is_linked ? VK_SHADER_CREATE_LINK_STAGE_BIT_EXT : 0,
            .stage = index ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_VERTEX_BIT,
            .nextStage = index ? 0 : VK_SHADER_STAGE_FRAGMENT_BIT,
            .codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT,
            .codeSize = codes[index].size,
            .pCode = codes[index].words,
            .pName = "main",
            .pushConstantRangeCount = 1,
            .pPushConstantRanges = &constants,
        };
    }

    VkShaderEXT made[2];
    CHECK(GPU_COMMAND(gpu, vkCreateShadersEXT)(gpu->device, 2, infos, NULL, made));
    gpu_name(gpu, VK_OBJECT_TYPE_SHADER_EXT, (uint64_t)made[1], name);
    return (ObjectBrush){{(uint64_t)made[0], (uint64_t)made[1]}};
}

void object_brush_destroy(const Easel *easel, ObjectBrush brush) {
    for (int index = 0; index < 2 && brush.shaders[index]; index++) {
        PFN_vkDestroyShaderEXT destroy = GPU_COMMAND(&easel->gpu, vkDestroyShaderEXT);
        destroy(easel->gpu.device, (VkShaderEXT)brush.shaders[index], NULL);
    }
}

#define SET(state, ...) GPU_COMMAND(&easel->gpu, vkCmdSet##state)(commands, __VA_ARGS__)

static void set_state(const Easel *easel, VkCommandBuffer commands, VkExtent2D size) {
    SET(ViewportWithCount, 1, &(VkViewport){0, 0, (float)size.width, (float)size.height, 0, 1});
    SET(ScissorWithCount, 1, &(VkRect2D){.extent = size});
    SET(VertexInputEXT, 0, NULL, 0, NULL);
    SET(PrimitiveTopology, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST);
    SET(PrimitiveRestartEnable, VK_FALSE);

    SET(RasterizerDiscardEnable, VK_FALSE);
    SET(PolygonModeEXT, VK_POLYGON_MODE_FILL);
    SET(CullMode, VK_CULL_MODE_NONE);
    SET(RasterizationSamplesEXT, VK_SAMPLE_COUNT_1_BIT);
    SET(SampleMaskEXT, VK_SAMPLE_COUNT_1_BIT, &(VkSampleMask){1});
    SET(AlphaToCoverageEnableEXT, VK_FALSE);
    SET(AlphaToOneEnableEXT, VK_FALSE);

    SET(DepthClampEnableEXT, VK_FALSE);
    SET(DepthBiasEnable, VK_FALSE);
    SET(DepthTestEnable, VK_FALSE);
    SET(DepthWriteEnable, VK_FALSE);
    SET(DepthBoundsTestEnable, VK_FALSE);
    SET(StencilTestEnable, VK_FALSE);

    SET(LogicOpEnableEXT, VK_FALSE);
    SET(ColorBlendEnableEXT, 0, 1, &(VkBool32){VK_FALSE});
    SET(ColorWriteMaskEXT, 0, 1, &(VkColorComponentFlags){0xF});
}

void object_brush_bind(const Easel *easel, VkCommandBuffer commands, ObjectBrush brush,
                       VkExtent2D size) {
    VkShaderStageFlagBits stages[] = {
        VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT, VK_SHADER_STAGE_GEOMETRY_BIT,
        VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT};
    VkShaderEXT shaders[COUNT_OF(stages)] = {(VkShaderEXT)brush.shaders[0],
                                             (VkShaderEXT)brush.shaders[1]};
    set_state(easel, commands, size);
    GPU_COMMAND(&easel->gpu, vkCmdBindShadersEXT)
    (commands, COUNT_OF(stages), stages, shaders);
}
#else
const GpuOptions object_options = {.device_extensions = EXTENSIONS};

ObjectBrush object_brush_create(const Easel *easel, const char *name, Code fragment,
                                bool is_linked) {
    (void)easel, (void)name, (void)fragment, (void)is_linked;
    CHECK(VK_ERROR_EXTENSION_NOT_PRESENT);
    return (ObjectBrush){0};
}

void object_brush_destroy(const Easel *easel, ObjectBrush brush) {
    (void)easel, (void)brush;
}

void object_brush_bind(const Easel *easel, VkCommandBuffer commands, ObjectBrush brush,
                       VkExtent2D size) {
    (void)easel, (void)commands, (void)brush, (void)size;
}
#endif
