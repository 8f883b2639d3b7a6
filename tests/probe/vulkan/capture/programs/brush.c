#include "brush.h"
#include "binaries.h"

#include "stroke.vert.h"

#define PART(name) VK_GRAPHICS_PIPELINE_LIBRARY_##name##_BIT_EXT
#define STATE(name, ...) \
    { .sType = VK_STRUCTURE_TYPE_PIPELINE_##name##_STATE_CREATE_INFO, __VA_ARGS__ }

static VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT library_features = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT,
    .graphicsPipelineLibrary = VK_TRUE,
};

const GpuOptions library_options = {
    .device_extensions =
        (const char *const[]){VK_KHR_PIPELINE_LIBRARY_EXTENSION_NAME,
                              VK_EXT_GRAPHICS_PIPELINE_LIBRARY_EXTENSION_NAME, NULL},
    .features = &library_features,
};

static VkPhysicalDeviceTransformFeedbackFeaturesEXT feedback_features = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_FEATURES_EXT,
    .pNext = &library_features,
    .transformFeedback = VK_TRUE,
};

static VkPhysicalDeviceExtendedDynamicState3FeaturesEXT dynamic_features = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTENDED_DYNAMIC_STATE_3_FEATURES_EXT,
    .pNext = &feedback_features,
    .extendedDynamicState3AlphaToCoverageEnable = VK_TRUE,
};

const GpuOptions dynamic_options = {
    .device_extensions = (const char *const[]){VK_KHR_PIPELINE_LIBRARY_EXTENSION_NAME,
                                               VK_EXT_GRAPHICS_PIPELINE_LIBRARY_EXTENSION_NAME,
                                               VK_EXT_EXTENDED_DYNAMIC_STATE_3_EXTENSION_NAME,
                                               VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME, NULL},
    .features = &dynamic_features,
};

// These are newer than the oldest headers that the tests build with.
#define MAINTENANCE_5_TYPE ((VkStructureType)1000470000)
#define WIDE_FLAGS_TYPE ((VkStructureType)1000470005)
#define BINARIES_TYPE ((VkStructureType)1000483002)

typedef struct {
    VkStructureType sType;
    const void *pNext;
    uint64_t value;
    const void *items;
} NewStructure;

static NewStructure maintenance_5 = {MAINTENANCE_5_TYPE, .value = VK_TRUE};

const GpuOptions derivative_options = {
    .device_extensions = (const char *const[]){"VK_KHR_maintenance5", NULL},
    .features = &maintenance_5,
};

static VkPipeline create(Easel *easel, const VkGraphicsPipelineCreateInfo *info) {
    VkPipeline pipeline;
    CHECK(vkCreateGraphicsPipelines(easel->gpu.device, VK_NULL_HANDLE, 1, info, NULL, &pipeline));
    return easel->pipelines[easel->pipeline_count++] = pipeline;
}

static VkPipeline create_part(Easel *easel, VkGraphicsPipelineCreateInfo info,
                              VkGraphicsPipelineLibraryFlagsEXT part) {
    VkGraphicsPipelineLibraryCreateInfoEXT library = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT,
        .pNext = part == PART(FRAGMENT_OUTPUT_INTERFACE) ? (void *)info.pNext : NULL,
        .flags = part,
    };
    info.pNext = &library;
    info.flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
    info.stageCount = part == PART(PRE_RASTERIZATION_SHADERS) || part == PART(FRAGMENT_SHADER);
    info.pStages += part == PART(FRAGMENT_SHADER);
    return create(easel, &info);
}

static VkPipeline create_linked(Easel *easel, const VkGraphicsPipelineCreateInfo *info) {
    VkPipeline parts[] = {
        create_part(easel, *info, PART(VERTEX_INPUT_INTERFACE)),
        create_part(easel, *info, PART(PRE_RASTERIZATION_SHADERS)),
        create_part(easel, *info, PART(FRAGMENT_SHADER)),
        create_part(easel, *info, PART(FRAGMENT_OUTPUT_INTERFACE)),
    };
    VkPipelineLibraryCreateInfoKHR libraries = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR,
        .libraryCount = COUNT_OF(parts),
        .pLibraries = parts,
    };
    return create(easel, &(VkGraphicsPipelineCreateInfo){
                             .sType = info->sType, .pNext = &libraries, .layout = info->layout});
}

static VkPipeline create_derivative(Easel *easel, const VkGraphicsPipelineCreateInfo *info) {
    NewStructure flags = {WIDE_FLAGS_TYPE, info->pNext, .value = VK_PIPELINE_CREATE_DERIVATIVE_BIT};
    VkGraphicsPipelineCreateInfo infos[] = {*info, *info};
    infos[0].flags = VK_PIPELINE_CREATE_ALLOW_DERIVATIVES_BIT;
    infos[1].pNext = &flags;
    infos[1].basePipelineIndex = 0;

    VkPipeline *made = &easel->pipelines[easel->pipeline_count];
    CHECK(vkCreateGraphicsPipelines(easel->gpu.device, VK_NULL_HANDLE, 2, infos, NULL, made));
    easel->pipeline_count += 2;
    return made[1];
}

static VkPipeline create_with_stages(Easel *easel, const BrushOptions *options,
                                     const VkPipelineShaderStageCreateInfo *stages) {
    VkPipelineRenderingCreateInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = options->colour_format ? 1 : 0,
        .pColorAttachmentFormats = &options->colour_format,
        .depthAttachmentFormat = options->depth_format,
    };
    VkPipelineVertexInputStateCreateInfo input = STATE(VERTEX_INPUT);
    VkPipelineInputAssemblyStateCreateInfo assembly =
        STATE(INPUT_ASSEMBLY, .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST);
    VkPipelineViewportStateCreateInfo viewport =
        STATE(VIEWPORT, .viewportCount = 1, .scissorCount = 1);
    VkPipelineRasterizationStateCreateInfo rasterization = STATE(RASTERIZATION, .lineWidth = 1);
    VkPipelineMultisampleStateCreateInfo multisample =
        STATE(MULTISAMPLE, .rasterizationSamples = options->samples,
              .alphaToCoverageEnable = options->alpha_to_coverage);
    VkPipelineDepthStencilStateCreateInfo depth =
        STATE(DEPTH_STENCIL, .depthTestEnable = VK_TRUE,
              .depthWriteEnable = !options->only_tests_depth, .depthCompareOp = VK_COMPARE_OP_LESS);
    VkPipelineColorBlendStateCreateInfo blend =
        STATE(COLOR_BLEND, .attachmentCount = rendering.colorAttachmentCount,
              .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF});
    VkDynamicState movable[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                VK_DYNAMIC_STATE_ALPHA_TO_COVERAGE_ENABLE_EXT,
                                VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE,
                                VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE};
    uint32_t moving = options->leaves_hazards_dynamic ? 4 + options->leaves_test_dynamic : 2;
    VkPipelineDynamicStateCreateInfo dynamic =
        STATE(DYNAMIC, .dynamicStateCount = moving, .pDynamicStates = movable);

    NewStructure binaries = {BINARIES_TYPE, &rendering, 1, &(uint64_t){0}};
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = options->making == FROM_BINARIES ? (void *)&binaries : &rendering,
        .stageCount = options->fragment.words ? 2 : 1,
        .pStages = stages,
        .pVertexInputState = &input,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = options->layout,
    };
    if (options->making == FROM_STORED_BINARIES) {
        return easel->pipelines[easel->pipeline_count++] =
                   pipeline_from_binaries(&easel->gpu, options->name, &info);
    }
    if (options->making == AS_DERIVATIVE) {
        return create_derivative(easel, &info);
    }
    return options->making == FROM_LIBRARIES ? create_linked(easel, &info) : create(easel, &info);
}

Code stroke_code(void) {
    return CODE(stroke_vert);
}

VkPipeline brush_create(Easel *easel, BrushOptions options) {
    const Gpu *gpu = &easel->gpu;
    options.layout = options.layout ? options.layout : easel->layout;
    options.samples = options.samples ? options.samples : VK_SAMPLE_COUNT_1_BIT;

    bool is_inline = options.making == FROM_INLINE_CODE;
    Code codes[] = {options.vertex.words ? options.vertex : stroke_code(), options.fragment};
    VkShaderModuleCreateInfo modules[2];
    VkPipelineShaderStageCreateInfo stages[2];
    for (int index = 0; index < 2; index++) {
        Code code = codes[index];
        modules[index] =
            (VkShaderModuleCreateInfo){.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = code.size,
                                       .pCode = code.words};
        stages[index] = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .pNext = is_inline ? &modules[index] : NULL,
            .stage = index ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_VERTEX_BIT,
            .module = is_inline || !code.words ? VK_NULL_HANDLE : module_create(gpu, code),
            .pName = "main",
        };
    }

    VkPipeline pipeline = create_with_stages(easel, &options, stages);
    gpu_name(gpu, VK_OBJECT_TYPE_PIPELINE, (uint64_t)pipeline, options.name);
    vkDestroyShaderModule(gpu->device, stages[0].module, NULL);
    vkDestroyShaderModule(gpu->device, stages[1].module, NULL);
    return pipeline;
}

void paint(VkCommandBuffer commands, VkPipelineLayout layout, VkPipeline brush, uint32_t shape,
           Stroke stroke) {
    if (brush) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, brush);
    }
    push_constants(commands, layout, &stroke, sizeof stroke);
    vkCmdDraw(commands, shape, 1, 0, 0);
}
