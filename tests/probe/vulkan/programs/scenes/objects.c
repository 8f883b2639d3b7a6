// Objects and entry points in shapes that are legal, but that a careless layer trips over.
#include "scene.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <stdio.h>

// Reading through it is a crash.
#define JUNK ((void *)(uintptr_t)8)

static void create_and_destroy(const Stage *stage, VkGraphicsPipelineCreateInfo info) {
    VkPipeline pipeline;
    info.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO;
    info.layout = stage->layout;
    CHECK(vkCreateGraphicsPipelines(stage->gpu.device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    vkDestroyPipeline(stage->gpu.device, pipeline, NULL);
}

static void create_library(const Stage *stage, VkGraphicsPipelineLibraryFlagsEXT parts,
                           VkGraphicsPipelineCreateInfo info) {
    VkPipelineRenderingCreateInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = 0xBADBAD,
        .pColorAttachmentFormats = JUNK,
    };
    info.flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
    info.pNext = &(VkGraphicsPipelineLibraryCreateInfoEXT){
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT, &rendering, parts};
    info.pTessellationState = JUNK;
    info.pDepthStencilState = JUNK;
    info.pColorBlendState = JUNK;
    info.pMultisampleState = JUNK;
    create_and_destroy(stage, info);
}

// Every member that the specification says is ignored holds junk.
static void ignored_members(Stage *stage) {
    VkPipelineShaderStageCreateInfo vertex = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = VK_SHADER_STAGE_VERTEX_BIT,
        .module = module_create(&stage->gpu, stage_vertex_code()),
        .pName = "main",
    };
    VkPipelineRasterizationStateCreateInfo discards = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .rasterizerDiscardEnable = VK_TRUE,
        .lineWidth = 1,
    };
    VkPipelineVertexInputStateCreateInfo no_input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    VkPipelineInputAssemblyStateCreateInfo points = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO};

    create_library(stage, VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT,
                   (VkGraphicsPipelineCreateInfo){
                       .stageCount = 1,
                       .pStages = &vertex,
                       .pVertexInputState = JUNK,
                       .pInputAssemblyState = JUNK,
                       .pViewportState = JUNK,
                       .pRasterizationState = &discards,
                   });
    create_library(stage, VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT,
                   (VkGraphicsPipelineCreateInfo){
                       .pStages = JUNK,
                       .pVertexInputState = &no_input,
                       .pInputAssemblyState = &points,
                       .pViewportState = JUNK,
                       .pRasterizationState = JUNK,
                   });
    create_and_destroy(stage, (VkGraphicsPipelineCreateInfo){
                                  .stageCount = 1,
                                  .pStages = &vertex,
                                  .pVertexInputState = &no_input,
                                  .pInputAssemblyState = &points,
                                  .pTessellationState = JUNK,
                                  .pViewportState = JUNK,
                                  .pRasterizationState = &discards,
                                  .pMultisampleState = JUNK,
                                  .pDepthStencilState = JUNK,
                                  .pColorBlendState = JUNK,
                              });
    vkDestroyShaderModule(stage->gpu.device, vertex.module, NULL);

    VkCommandBuffer commands = gpu_new_commands(&stage->gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .pInheritanceInfo = JUNK};
    CHECK(vkBeginCommandBuffer(commands, &begin));
    dispatch(stage, commands, 1);
    stage_finish(stage, commands);
}

// Three pipelines and command buffers, each gone before the next. The second has no names.
static void short_lives(Stage *stage) {
    static const char *const names[] = {"first", NULL, "third"};
    for (size_t life = 0; life < COUNT_OF(names); life++) {
        Stage own = *stage;
        own.paint = stage_new_paint(stage, (GraphicsOptions){.name = names[life]});
        printf("pipeline %" PRIx64 "\n", (uint64_t)own.paint);

        VkCommandBuffer commands = stage_begin(stage, names[life], 0);
        paint_bands(&own, commands, 1);
        stage_finish(stage, commands);
        vkFreeCommandBuffers(stage->gpu.device, stage->gpu.pool, 1, &commands);
        vkDestroyPipeline(stage->gpu.device, own.paint, NULL);
    }
}

// Prints which library serves each command among the arguments.
static void providers(Stage *stage) {
    for (char **name = stage->arguments; *name; name++) {
        Dl_info library = {.dli_fname = "nobody"};
        PFN_vkVoidFunction function = vkGetDeviceProcAddr(stage->gpu.device, *name);
        if (function) {
            dladdr((void *)function, &library);
        }
        printf("provider %s %s\n", *name, library.dli_fname);
    }
}

const Scene object_scenes[] = {
    {.name = "ignored-members", .play = ignored_members},
    {.name = "short-lives", .play = short_lives},
    {.name = "providers", .play = providers},
    {0},
};
