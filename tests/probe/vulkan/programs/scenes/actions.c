// The commands that make the GPU work, apart from ray tracing.
#include "scene.h"

#include "band.mesh.h"

// What the indirect commands read, in the stage's buffer.
typedef struct {
    uint32_t total;
    uint32_t draw_count;
    uint32_t indices[BAND_VERTICES];
    VkDrawIndirectCommand draw;
    VkDrawIndexedIndirectCommand indexed;
    VkDispatchIndirectCommand groups;
} Numbers;

static VkBuffer fill_numbers(const Stage *stage) {
    *(Numbers *)stage->numbers.mapped = (Numbers){
        .draw_count = 1,
        .indices = {0, 1, 2, 3, 4, 5},
        .draw = {BAND_VERTICES, 1, 0, 1},
        .indexed = {BAND_VERTICES, 1, 0, 0, 2},
        .groups = {4, 1, 1},
    };
    return stage->numbers.handle;
}

static void draws(Stage *stage) {
    VkBuffer numbers = fill_numbers(stage);
    VkClearAttachment white = {VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color.float32 = {1, 1, 1, 1}}};
    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    begin_painting(stage, commands, 0);
    bind_paint(stage, commands, stage->paint);
    vkCmdBindIndexBuffer(commands, numbers, offsetof(Numbers, indices), VK_INDEX_TYPE_UINT32);

    vkCmdDrawIndexed(commands, BAND_VERTICES, 1, 0, 0, 0);
    vkCmdDrawIndirect(commands, numbers, offsetof(Numbers, draw), 1, 0);
    vkCmdDrawIndexedIndirect(commands, numbers, offsetof(Numbers, indexed), 1, 0);
    vkCmdDrawIndirectCount(commands, numbers, offsetof(Numbers, draw), numbers,
                           offsetof(Numbers, draw_count), 1, sizeof(VkDrawIndirectCommand));
    vkCmdClearAttachments(commands, 1, &white, 1, &(VkClearRect){{{0, 0}, {4, 4}}, 0, 1});
    vkCmdEndRendering(commands);
    stage_finish(stage, commands);
}

static void multi_draw(Stage *stage) {
    static const VkMultiDrawInfoEXT halves[] = {{0, 3}, {3, 3}};
    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    begin_painting(stage, commands, 0);
    bind_paint(stage, commands, stage->paint);
    GPU_COMMAND(&stage->gpu, vkCmdDrawMultiEXT)(commands, 2, halves, 1, 0, sizeof *halves);
    vkCmdEndRendering(commands);
    stage_finish(stage, commands);
}

static void mesh(Stage *stage) {
    VkPipeline meshes =
        stage_new_paint(stage, (GraphicsOptions){.name = "meshes", .mesh = CODE(band_mesh)});
    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    begin_painting(stage, commands, 0);
    bind_paint(stage, commands, meshes);
    GPU_COMMAND(&stage->gpu, vkCmdDrawMeshTasksEXT)(commands, 1, 1, 1);
    vkCmdEndRendering(commands);

    stage_finish(stage, commands);
    vkDestroyPipeline(stage->gpu.device, meshes, NULL);
}

static void buffer_commands(Stage *stage) {
    VkBuffer numbers = fill_numbers(stage);
    VkCopyBufferInfo2 copy = {
        .sType = VK_STRUCTURE_TYPE_COPY_BUFFER_INFO_2,
        .srcBuffer = numbers,
        .dstBuffer = numbers,
        .regionCount = 1,
        .pRegions = &(VkBufferCopy2){VK_STRUCTURE_TYPE_BUFFER_COPY_2, NULL, 1024, 3072, 256},
    };
    VkCommandBuffer commands = stage_begin(stage, NULL, 0);

    vkCmdFillBuffer(commands, numbers, 1024, 256, 0x01020304);
    vkCmdUpdateBuffer(commands, numbers, 1536, 8, "updated");
    full_barrier(commands);
    vkCmdCopyBuffer(commands, numbers, numbers, 1, &(VkBufferCopy){1536, 2048, 8});
    vkCmdCopyBuffer2(commands, &copy);
    vkCmdPipelineBarrier2(commands,
                          &(VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO});
    bind_count(stage, commands);
    vkCmdDispatchIndirect(commands, numbers, offsetof(Numbers, groups));
    stage_finish(stage, commands);
}

static void image_commands(Stage *stage) {
    const VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;
    const VkImageSubresourceLayers colour = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    ImageOptions options = {.size = {16, 16},
                            .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                     VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT};
    Image first = image_create(&stage->gpu, &options);
    Image second = image_create(&stage->gpu, &options);
    VkImageBlit blit = {colour, {{0}, {16, 16, 1}}, colour, {{0}, {16, 16, 1}}};
    VkCommandBuffer commands = stage_begin(stage, NULL, 0);

    image_transition(commands, &first, VK_IMAGE_LAYOUT_UNDEFINED, general);
    vkCmdClearColorImage(commands, first.handle, general, &(VkClearColorValue){{1, 0, 1, 1}}, 1,
                         &first.range);
    image_transition(commands, &second, VK_IMAGE_LAYOUT_UNDEFINED, general);
    full_barrier(commands);
    vkCmdBlitImage(commands, first.handle, general, second.handle, general, 1, &blit,
                   VK_FILTER_NEAREST);
    image_transition(commands, &second, general, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    image_copy_to(commands, &second, &stage->numbers);

    stage_finish(stage, commands);
    image_destroy(&stage->gpu, &first);
    image_destroy(&stage->gpu, &second);
}

// Wrong on purpose: two writes with no barrier between them.
static void hazard(Stage *stage) {
    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    vkCmdFillBuffer(commands, stage->numbers.handle, 0, 4, 1);
    vkCmdFillBuffer(commands, stage->numbers.handle, 0, 4, 2);
    stage_finish(stage, commands);
}

// The program counts its own samples, into the buffer whose checksum it prints.
static void own_queries(Stage *stage) {
    VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_OCCLUSION,
        .queryCount = 1,
    };
    VkQueryPool pool;
    CHECK(vkCreateQueryPool(stage->gpu.device, &info, NULL, &pool));

    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    vkCmdResetQueryPool(commands, pool, 0, 1);
    vkCmdBeginQuery(commands, pool, 0, VK_QUERY_CONTROL_PRECISE_BIT);
    paint_bands(stage, commands, 2);
    vkCmdEndQuery(commands, pool, 0);
    stage_finish(stage, commands);

    CHECK(vkGetQueryPoolResults(stage->gpu.device, pool, 0, 1, sizeof(uint32_t),
                                stage->numbers.mapped, sizeof(uint32_t), VK_QUERY_RESULT_WAIT_BIT));
    vkDestroyQueryPool(stage->gpu.device, pool, NULL);
}

static VkPhysicalDeviceMultiDrawFeaturesEXT multi_draw_features = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTI_DRAW_FEATURES_EXT,
    .multiDraw = VK_TRUE,
};
static VkPhysicalDeviceMeshShaderFeaturesEXT mesh_features = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT,
    .meshShader = VK_TRUE,
};

const Scene action_scenes[] = {
    {.name = "draws", .play = draws},
    {"multi-draw",
     multi_draw,
     {.device_extensions = NAMES("VK_EXT_multi_draw"), .features = &multi_draw_features}},
    {"mesh", mesh, {.device_extensions = NAMES("VK_EXT_mesh_shader"), .features = &mesh_features}},
    {.name = "buffer-commands", .play = buffer_commands},
    {.name = "image-commands", .play = image_commands},
    {.name = "hazard", .play = hazard},
    {.name = "own-queries", .play = own_queries},
    {0},
};
