#include "stage.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "band.frag.h"
#include "band.vert.h"
#include "count.comp.h"

static void create_set(Stage *stage) {
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    VkDevice device = stage->gpu.device;
    VkDescriptorSetLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings = &(VkDescriptorSetLayoutBinding){0, type, 1, VK_SHADER_STAGE_ALL, NULL},
    };
    VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = 1,
        .pPoolSizes = &(VkDescriptorPoolSize){type, 1},
    };
    CHECK(vkCreateDescriptorSetLayout(device, &layout, NULL, &stage->set_layout));
    CHECK(vkCreateDescriptorPool(device, &pool, NULL, &stage->set_pool));

    VkDescriptorSetAllocateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = stage->set_pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &stage->set_layout,
    };
    CHECK(vkAllocateDescriptorSets(device, &set, &stage->set));

    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = stage->set,
        .descriptorCount = 1,
        .descriptorType = type,
        .pBufferInfo = &(VkDescriptorBufferInfo){stage->numbers.handle, 0, sizeof(uint32_t)},
    };
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
}

static void clear_target(const Stage *stage) {
    VkCommandBuffer commands = stage_begin(stage, "stage", 0);
    image_transition(commands, &stage->target, VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    begin_painting(stage, commands, 0);
    vkCmdEndRendering(commands);
    stage_finish(stage, commands);
}

Stage stage_open(const GpuOptions *options, uint32_t size) {
    const VkBufferUsageFlags any_use =
        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
        VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
        VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    Stage stage = {.gpu = gpu_open(options)};
    stage.target =
        image_create(&stage.gpu, &(ImageOptions){.name = "target", .size = {size, size}});
    stage.numbers = buffer_create(&stage.gpu, "numbers", NUMBERS_SIZE, any_use);
    memset(stage.numbers.mapped, 0, NUMBERS_SIZE);

    create_set(&stage);
    stage.layout = layout_create(&stage.gpu, stage.set_layout);
    stage.paint = stage_new_paint(&stage, (GraphicsOptions){.name = "paint"});
    stage.count = compute_pipeline_create(&stage.gpu, "count", stage.layout, CODE(count_comp));
    clear_target(&stage);
    return stage;
}

static void print_results(const Stage *stage) {
    size_t size = (size_t)stage->target.size.width * stage->target.size.height * 4;
    Buffer pixels = buffer_create(&stage->gpu, "pixels", size, VK_BUFFER_USAGE_TRANSFER_DST_BIT);

    VkCommandBuffer commands = stage_begin(stage, "stage", 0);
    image_transition(commands, &stage->target, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                     VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    image_copy_to(commands, &stage->target, &pixels);
    stage_finish(stage, commands);

    printf("results %016" PRIx64 "\n",
           hash_add(hash_bytes(pixels.mapped, size), stage->numbers.mapped, NUMBERS_SIZE));
    buffer_destroy(&stage->gpu, &pixels);
}

void stage_close(Stage *stage) {
    VkDevice device = stage->gpu.device;
    CHECK(vkDeviceWaitIdle(device));
    print_results(stage);

    vkDestroyPipeline(device, stage->count, NULL);
    vkDestroyPipeline(device, stage->paint, NULL);
    vkDestroyPipelineLayout(device, stage->layout, NULL);
    vkDestroyDescriptorPool(device, stage->set_pool, NULL);
    vkDestroyDescriptorSetLayout(device, stage->set_layout, NULL);
    buffer_destroy(&stage->gpu, &stage->numbers);
    image_destroy(&stage->gpu, &stage->target);
    gpu_close(&stage->gpu);
}

bool stage_has_argument(const Stage *stage, const char *word) {
    char **argument = stage->arguments;
    while (*argument && strcmp(*argument, word) != 0) {
        argument++;
    }
    return *argument;
}

Code stage_vertex_code(void) {
    return CODE(band_vert);
}

VkPipeline stage_new_paint(const Stage *stage, GraphicsOptions options) {
    options.layout = stage->layout;
    options.vertex = stage_vertex_code();
    options.fragment = CODE(band_frag);
    options.colour_format = VK_FORMAT_R8G8B8A8_UNORM;
    return graphics_pipeline_create(&stage->gpu, &options);
}

VkCommandBuffer stage_begin(const Stage *stage, const char *name, VkCommandBufferUsageFlags usage) {
    VkCommandBuffer commands = gpu_new_commands(&stage->gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    gpu_name(&stage->gpu, VK_OBJECT_TYPE_COMMAND_BUFFER, (uintptr_t)commands, name);
    gpu_begin(commands, usage);
    return commands;
}

VkCommandBuffer stage_begin_secondary(const Stage *stage, VkCommandBufferUsageFlags usage,
                                      VkCommandBufferInheritanceInfo inheritance) {
    inheritance.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO;
    VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = usage,
        .pInheritanceInfo = &inheritance,
    };
    VkCommandBuffer commands = gpu_new_commands(&stage->gpu, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
    CHECK(vkBeginCommandBuffer(commands, &info));
    return commands;
}

void stage_finish(const Stage *stage, VkCommandBuffer commands) {
    CHECK(vkEndCommandBuffer(commands));
    gpu_run(&stage->gpu, commands);
}

void submit_all(VkQueue queue, uint32_t count, const VkCommandBuffer *buffers) {
    VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = count,
        .pCommandBuffers = buffers,
    };
    CHECK(vkQueueSubmit(queue, 1, &info, VK_NULL_HANDLE));
}

void begin_painting(const Stage *stage, VkCommandBuffer commands, VkRenderingFlags flags) {
    rendering_begin(commands, &(RenderingOptions){.colour = &stage->target, .flags = flags});
}

void bind_paint(const Stage *stage, VkCommandBuffer commands, VkPipeline pipeline) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    set_viewport(commands, stage->target.size);
    push_constants(commands, stage->layout, &(uint32_t){2}, sizeof(uint32_t));
}

void draw_band(VkCommandBuffer commands, uint32_t band) {
    vkCmdDraw(commands, BAND_VERTICES, 1, 0, band);
}

void paint_bands(const Stage *stage, VkCommandBuffer commands, uint32_t count) {
    begin_painting(stage, commands, 0);
    bind_paint(stage, commands, stage->paint);
    for (uint32_t index = 0; index < count; index++) {
        draw_band(commands, index % 4);
    }
    vkCmdEndRendering(commands);
}

void bind_count(const Stage *stage, VkCommandBuffer commands) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, stage->count);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, stage->layout, 0, 1,
                            &stage->set, 0, NULL);
}

void dispatch(const Stage *stage, VkCommandBuffer commands, uint32_t groups) {
    bind_count(stage, commands);
    push_constants(commands, stage->layout, &groups,
                   sizeof groups); // for every stage, as engines do
    vkCmdDispatch(commands, groups, 1, 1);
}

void full_barrier(VkCommandBuffer commands) {
    VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
}

void run_dispatch(const Stage *stage, uint32_t groups) {
    VkCommandBuffer commands =
        stage_begin(stage, NULL, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    dispatch(stage, commands, groups);
    stage_finish(stage, commands);
    vkFreeCommandBuffers(stage->gpu.device, stage->gpu.pool, 1, &commands);
}
