#include "gpu/pipelines.h"

VkPipelineLayout layout_create(const Gpu *gpu, VkDescriptorSetLayout set) {
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = set ? 1 : 0,
        .pSetLayouts = &set,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges =
            &(VkPushConstantRange){.stageFlags = VK_SHADER_STAGE_ALL, .size = 128},
    };
    VkPipelineLayout layout;
    CHECK(vkCreatePipelineLayout(gpu->device, &info, NULL, &layout));
    return layout;
}

void push_constants(VkCommandBuffer commands, VkPipelineLayout layout, const void *data,
                    uint32_t size) {
    vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_ALL, 0, size, data);
}

VkShaderModule module_create(const Gpu *gpu, Code code) {
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = code.size,
        .pCode = code.words,
    };
    VkShaderModule module;
    CHECK(vkCreateShaderModule(gpu->device, &info, NULL, &module));
    return module;
}

VkPipelineShaderStageCreateInfo shader_stage_create(const Gpu *gpu, VkShaderStageFlagBits stage,
                                                    Code code) {
    return (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = stage,
        .module = code.words ? module_create(gpu, code) : VK_NULL_HANDLE,
        .pName = "main",
    };
}

static const VkPipelineVertexInputStateCreateInfo no_vertex_input = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
};
static const VkPipelineInputAssemblyStateCreateInfo triangles = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
};
static const VkPipelineViewportStateCreateInfo one_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1,
};
static const VkPipelineRasterizationStateCreateInfo filled = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
    .lineWidth = 1,
};
static const VkPipelineColorBlendAttachmentState opaque = {.colorWriteMask = 0xF};
static const VkPipelineDynamicStateCreateInfo dynamic_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = 2,
    .pDynamicStates = (const VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR},
};

VkPipeline graphics_pipeline_create(const Gpu *gpu, const GraphicsOptions *options) {
    VkPipelineShaderStageCreateInfo stages[] = {
        shader_stage_create(gpu, VK_SHADER_STAGE_TASK_BIT_EXT, options->task),
        options->mesh.words ? shader_stage_create(gpu, VK_SHADER_STAGE_MESH_BIT_EXT, options->mesh)
                            : shader_stage_create(gpu, VK_SHADER_STAGE_VERTEX_BIT, options->vertex),
        shader_stage_create(gpu, VK_SHADER_STAGE_FRAGMENT_BIT, options->fragment),
    };
    VkPipelineRenderingCreateInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .viewMask = options->view_mask,
        .colorAttachmentCount = options->colour_format ? 1 : 0,
        .pColorAttachmentFormats = &options->colour_format,
        .depthAttachmentFormat = options->depth_format,
    };
    VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = options->samples ? options->samples : VK_SAMPLE_COUNT_1_BIT,
    };
    VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = options->depth_format != VK_FORMAT_UNDEFINED,
        .depthWriteEnable = options->depth_format != VK_FORMAT_UNDEFINED,
        .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
    };
    VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = rendering.colorAttachmentCount,
        .pAttachments = &opaque,
    };
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = options->render_pass ? NULL : &rendering,
        .stageCount = 1 + (options->task.words != NULL) + (options->fragment.words != NULL),
        .pStages = options->task.words ? stages : stages + 1,
        .pVertexInputState = &no_vertex_input,
        .pInputAssemblyState = &triangles,
        .pViewportState = &one_viewport,
        .pRasterizationState = &filled,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic_viewport,
        .layout = options->layout,
        .renderPass = options->render_pass,
        .subpass = options->subpass,
    };

    VkPipeline pipeline;
    CHECK(vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    gpu_name(gpu, VK_OBJECT_TYPE_PIPELINE, (uint64_t)pipeline, options->name);
    for (size_t index = 0; index < sizeof stages / sizeof *stages; index++) {
        vkDestroyShaderModule(gpu->device, stages[index].module, NULL);
    }
    return pipeline;
}

VkPipeline compute_pipeline_create(const Gpu *gpu, const char *name, VkPipelineLayout layout,
                                   Code code) {
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = shader_stage_create(gpu, VK_SHADER_STAGE_COMPUTE_BIT, code),
        .layout = layout,
    };

    VkPipeline pipeline;
    CHECK(vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    gpu_name(gpu, VK_OBJECT_TYPE_PIPELINE, (uint64_t)pipeline, name);
    vkDestroyShaderModule(gpu->device, info.stage.module, NULL);
    return pipeline;
}

void rendering_begin(VkCommandBuffer commands, const RenderingOptions *options) {
    const Image *any = options->colour ? options->colour : options->depth;
    VkRenderingAttachmentInfo colour = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = options->colour ? options->colour->view : VK_NULL_HANDLE,
        .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
    };
    VkRenderingAttachmentInfo depth = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = options->depth ? options->depth->view : VK_NULL_HANDLE,
        .imageLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = options->discards_depth ? VK_ATTACHMENT_STORE_OP_DONT_CARE
                                           : VK_ATTACHMENT_STORE_OP_STORE,
        .clearValue.depthStencil.depth = 1,
    };

    VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .flags = options->flags,
        .renderArea.extent = any ? any->size : (VkExtent2D){1, 1},
        .layerCount = 1,
        .viewMask = options->view_mask,
        .colorAttachmentCount = options->colour ? 1 : 0,
        .pColorAttachments = &colour,
        .pDepthAttachment = options->depth ? &depth : NULL,
    };
    vkCmdBeginRendering(commands, &info);
}

void set_viewport(VkCommandBuffer commands, VkExtent2D size) {
    VkViewport viewport = {.width = (float)size.width, .height = (float)size.height, .maxDepth = 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &(VkRect2D){.extent = size});
}
