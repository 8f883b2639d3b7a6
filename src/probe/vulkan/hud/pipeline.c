#include "probe/vulkan/hud/pipeline.h"

#include "probe/core/hud.h"

#include "glyph.frag.h"
#include "hud.vert.h"
#include "plain.frag.h"

// The dependency covers a program that presents without a semaphore, on the queue that it drew on.
static bool create_pass(HudPipeline *pipeline, VkFormat format) {
    VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments =
            &(VkAttachmentDescription){
                .format = format,
                .samples = VK_SAMPLE_COUNT_1_BIT,
                .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                .initialLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
                .finalLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
            },
        .subpassCount = 1,
        .pSubpasses =
            &(VkSubpassDescription){
                .colorAttachmentCount = 1,
                .pColorAttachments =
                    &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
            },
        .dependencyCount = 1,
        .pDependencies =
            &(VkSubpassDependency){
                .srcSubpass = VK_SUBPASS_EXTERNAL,
                .srcStageMask = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                .dstStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                .dstAccessMask =
                    VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
            },
    };
    const Device *device = pipeline->device;
    return CREATED(device, CreateRenderPass, &info, &pipeline->pass);
}

static bool create_layouts(HudPipeline *pipeline) {
    VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings =
            &(VkDescriptorSetLayoutBinding){.descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                            .descriptorCount = 1,
                                            .stageFlags = HUD_STAGES},
    };
    VkPipelineLayoutCreateInfo whole = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &pipeline->set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){HUD_STAGES, 0, sizeof(HudConstants)},
    };
    const Device *device = pipeline->device;
    return CREATED(device, CreateDescriptorSetLayout, &set, &pipeline->set_layout) &&
           CREATED(device, CreatePipelineLayout, &whole, &pipeline->layout);
}

// Its module is null on failure.
static VkPipelineShaderStageCreateInfo
create_stage(const Device *device, VkShaderStageFlagBits kind, const uint32_t *code, size_t size) {
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code};
    VkPipelineShaderStageCreateInfo stage = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = kind,
        .pName = "main",
    };
    (void)CREATED(device, CreateShaderModule, &info, &stage.module);
    return stage;
}

// All but the shaders, the layout and the pass.
static const VkGraphicsPipelineCreateInfo premultiplied_triangles = {
    .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
    .pVertexInputState =
        &(const VkPipelineVertexInputStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
            .vertexBindingDescriptionCount = 1,
            .pVertexBindingDescriptions =
                &(VkVertexInputBindingDescription){.stride = sizeof(HudVertex)},
            .vertexAttributeDescriptionCount = 1,
            .pVertexAttributeDescriptions =
                &(VkVertexInputAttributeDescription){.format = VK_FORMAT_R16G16B16A16_UINT},
        },
    .pInputAssemblyState =
        &(const VkPipelineInputAssemblyStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
        },
    .pViewportState =
        &(const VkPipelineViewportStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
            .viewportCount = 1,
            .scissorCount = 1,
        },
    .pRasterizationState =
        &(const VkPipelineRasterizationStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .lineWidth = 1,
        },
    .pMultisampleState =
        &(const VkPipelineMultisampleStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
            .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
        },
    .pColorBlendState =
        &(const VkPipelineColorBlendStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
            .attachmentCount = 1,
            .pAttachments =
                &(VkPipelineColorBlendAttachmentState){
                    .blendEnable = VK_TRUE,
                    .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
                    .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                    .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                    .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                    .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                      VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
                },
        },
    .pDynamicState =
        &(const VkPipelineDynamicStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
            .dynamicStateCount = 2,
            .pDynamicStates =
                (const VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR},
        },
};

static bool compile(HudPipeline *pipeline, HudLayer layer, const uint32_t *fragment, size_t size) {
    const Device *device = pipeline->device;
    VkPipelineShaderStageCreateInfo stages[] = {
        create_stage(device, VK_SHADER_STAGE_VERTEX_BIT, hud_vert, sizeof hud_vert),
        create_stage(device, VK_SHADER_STAGE_FRAGMENT_BIT, fragment, size),
    };
    VkGraphicsPipelineCreateInfo info = premultiplied_triangles;
    info.stageCount = COUNT_OF(stages);
    info.pStages = stages;
    info.layout = pipeline->layout;
    info.renderPass = pipeline->pass;
    if (stages[0].module && stages[1].module) {
        device->next.CreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL,
                                             &pipeline->layers[layer]);
    }

    device->next.DestroyShaderModule(device->handle, stages[0].module, NULL);
    device->next.DestroyShaderModule(device->handle, stages[1].module, NULL);
    return pipeline->layers[layer];
}

static HudPipeline *add_pipeline(Device *device, VkFormat format) {
    HudPipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline) {
        return NULL;
    }

    pipeline->device = device;
    if (!create_pass(pipeline, format) || !create_layouts(pipeline) ||
        !compile(pipeline, HUD_PLAIN, plain_frag, sizeof plain_frag) ||
        !compile(pipeline, HUD_GLYPHS, glyph_frag, sizeof glyph_frag) ||
        !handles_put_object(&device->hud_pipelines, format, pipeline)) {
        hud_pipeline_free(pipeline);
        return NULL;
    }
    return pipeline;
}

const HudPipeline *hud_pipeline_for(Device *device, VkFormat format) {
    pthread_mutex_lock(&device->hud_lock);
    const HudPipeline *pipeline = handles_get_object(&device->hud_pipelines, format);
    pipeline = pipeline ? pipeline : add_pipeline(device, format);
    pthread_mutex_unlock(&device->hud_lock);
    return pipeline;
}

void hud_pipeline_free(void *object) {
    HudPipeline *pipeline = object;
    const Device *device = pipeline->device;
    for (HudLayer layer = 0; layer < HUD_LAYER_COUNT; layer++) {
        device->next.DestroyPipeline(device->handle, pipeline->layers[layer], NULL);
    }
    device->next.DestroyPipelineLayout(device->handle, pipeline->layout, NULL);
    device->next.DestroyDescriptorSetLayout(device->handle, pipeline->set_layout, NULL);
    device->next.DestroyRenderPass(device->handle, pipeline->pass, NULL);
    free(pipeline);
}
