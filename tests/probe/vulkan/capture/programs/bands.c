// Four vertical bands whose shaders loop 1:2:4:8 times. Arguments choose how they are drawn:
// "inline", "libraries", "derivatives", "binaries" or "stored" for the pipelines, "objects" for
// shader objects, "sets" for a layout with eight descriptor sets, "secondary" for the draws,
// "inner" for the last pass in a secondary, "once" to record once, "prepasses" to draw two smaller
// canvases first, "split" for a command buffer to each canvas, "hasty" to exit as soon as the last
// frame is done, "odd" to shade the last band with the file odd.spv, and "generated" to draw the
// first band twice more: by generated commands, and then on the bindings that those leave.
#include "binaries.h"
#include "brush.h"
#include "generated.h"
#include "objects.h"

#include "loop.frag.h"
#include "sets.frag.h"

#include <stdio.h>
#include <string.h>

enum {
    BAND_COUNT = 4,
    SET_COUNT = 8,
    FEWEST_TURNS = 200
};

typedef struct {
    Buffer uniform;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    VkPipelineLayout layout;
} Sets;

typedef struct {
    Easel easel;
    Sets sets; // zero unless they are used
    VkPipeline brushes[BAND_COUNT];
    ObjectBrush objects[BAND_COUNT]; // in their place
    Generator generator;             // zero unless it is used
    VkCommandBuffer secondary;
    VkCommandBuffer inner;
} Scene;

static void fill_set(const Gpu *gpu, Sets *sets) {
    VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = 1,
        .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1},
    };
    CHECK(vkCreateDescriptorPool(gpu->device, &pool, NULL, &sets->pool));

    VkDescriptorSetAllocateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = sets->pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &sets->set_layout,
    };
    CHECK(vkAllocateDescriptorSets(gpu->device, &set, &sets->set));

    sets->uniform = buffer_create(gpu, NULL, 16, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    *(float *)sets->uniform.mapped = 0.1F;
    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = sets->set,
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        .pBufferInfo = &(VkDescriptorBufferInfo){sets->uniform.handle, 0, VK_WHOLE_SIZE},
    };
    vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
}

static Sets sets_create(const Gpu *gpu) {
    Sets sets;
    VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings = &(VkDescriptorSetLayoutBinding){0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1,
                                                     VK_SHADER_STAGE_FRAGMENT_BIT, NULL},
    };
    CHECK(vkCreateDescriptorSetLayout(gpu->device, &set, NULL, &sets.set_layout));
    fill_set(gpu, &sets);

    VkDescriptorSetLayout all[SET_COUNT];
    for (int index = 0; index < SET_COUNT; index++) {
        all[index] = sets.set_layout;
    }
    VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = SET_COUNT,
        .pSetLayouts = all,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_ALL, 0, sizeof(Stroke)},
    };
    CHECK(vkCreatePipelineLayout(gpu->device, &layout, NULL, &sets.layout));
    return sets;
}

static void sets_destroy(const Gpu *gpu, Sets *sets) {
    vkDestroyPipelineLayout(gpu->device, sets->layout, NULL);
    vkDestroyDescriptorPool(gpu->device, sets->pool, NULL);
    vkDestroyDescriptorSetLayout(gpu->device, sets->set_layout, NULL);
    buffer_destroy(gpu, &sets->uniform);
}

static Code load_odd_shader(void) {
    static uint32_t words[1 << 16];
    FILE *file = fopen("odd.spv", "re");
    CHECK(file ? VK_SUCCESS : VK_ERROR_UNKNOWN);
    size_t size = fread(words, 1, sizeof words, file);
    fclose(file);
    return (Code){words, size};
}

static Making making_of(const Easel *easel) {
    return easel_has_argument(easel, "inline")        ? FROM_INLINE_CODE
           : easel_has_argument(easel, "libraries")   ? FROM_LIBRARIES
           : easel_has_argument(easel, "derivatives") ? AS_DERIVATIVE
           : easel_has_argument(easel, "binaries")    ? FROM_BINARIES
           : easel_has_argument(easel, "stored")      ? FROM_STORED_BINARIES
                                                      : FROM_MODULES;
}

static void create_brushes(Scene *scene) {
    static const char *const names[BAND_COUNT] = {"band 1", "band 2", "band 4", "band 8"};
    Easel *easel = &scene->easel;

    for (int band = 0; band < BAND_COUNT; band++) {
        BrushOptions options = {
            .name = names[band],
            .fragment = scene->sets.layout ? CODE(sets_frag) : CODE(loop_frag),
            .colour_format = VK_FORMAT_R8G8B8A8_UNORM,
            .making = making_of(easel),
            .layout = scene->sets.layout,
        };
        if (band == BAND_COUNT - 1 && easel_has_argument(easel, "odd")) {
            options.fragment = load_odd_shader();
        }
        if (easel_has_argument(easel, "objects")) {
            scene->objects[band] =
                object_brush_create(easel, names[band], options.fragment, band % 2);
        } else {
            scene->brushes[band] = brush_create(easel, options);
        }
    }
}

static void paint_bands(const Scene *scene, VkCommandBuffer commands) {
    const Sets *sets = &scene->sets;
    VkPipelineLayout layout = sets->layout ? sets->layout : scene->easel.layout;
    for (uint32_t index = 0; sets->layout && index < SET_COUNT; index++) {
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, index, 1,
                                &sets->set, 0, NULL);
    }

    for (int band = 0; band < BAND_COUNT; band++) {
        Stroke stroke = {.left = (float)band / BAND_COUNT,
                         .right = (float)(band + 1) / BAND_COUNT,
                         .turns = FEWEST_TURNS << band};
        if (!scene->brushes[band]) {
            object_brush_bind(&scene->easel, commands, scene->objects[band],
                              scene->easel.canvases->image.size);
        }
        paint(commands, layout, scene->brushes[band], RECTANGLE, stroke);
        if (band == 0 && scene->generator.layout) {
            generator_draw(&scene->easel.gpu, &scene->generator, commands, scene->brushes[0]);
            paint(commands, layout, VK_NULL_HANDLE, RECTANGLE, stroke);
        }
    }
}

static void execute_secondary(const Scene *scene, const Canvas *canvas) {
    VkCommandBufferInheritanceRenderingInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO,
        .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &canvas->options.format,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
    };
    VkCommandBufferInheritanceInfo inheritance = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO, .pNext = &rendering};
    VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT |
                 VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
        .pInheritanceInfo = &inheritance,
    };

    CHECK(vkBeginCommandBuffer(scene->secondary, &info));
    set_viewport(scene->secondary, canvas->image.size);
    paint_bands(scene, scene->secondary);
    CHECK(vkEndCommandBuffer(scene->secondary));
    vkCmdExecuteCommands(scene->easel.commands, 1, &scene->secondary);
}

static void record_pass(const Scene *scene, const Easel *easel, const Canvas *canvas) {
    PassOptions pass = {.colour = canvas};
    pass.flags = scene->secondary ? VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT : 0;
    easel_begin_pass(easel, &pass);
    if (scene->secondary) {
        execute_secondary(scene, canvas);
    } else {
        paint_bands(scene, easel->commands);
    }
    vkCmdEndRendering(easel->commands);
}

static void execute_inner_pass(const Scene *scene, const Canvas *canvas) {
    Easel inner = scene->easel;
    inner.commands = scene->inner;
    VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
        .pInheritanceInfo =
            &(VkCommandBufferInheritanceInfo){
                .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO},
    };

    CHECK(vkBeginCommandBuffer(inner.commands, &info));
    record_pass(scene, &inner, canvas);
    CHECK(vkEndCommandBuffer(inner.commands));
    vkCmdExecuteCommands(scene->easel.commands, 1, &inner.commands);
}

static void record(const Scene *scene, VkCommandBufferUsageFlags usage) {
    const Easel *easel = &scene->easel;
    easel_begin(easel, usage);

    for (uint32_t index = 0; index < easel->canvas_count; index++) {
        if (scene->inner && index == easel->canvas_count - 1) {
            execute_inner_pass(scene, &easel->canvases[index]);
        } else {
            record_pass(scene, easel, &easel->canvases[index]);
        }
    }
    easel_end(easel);
}

static void record_part(const Scene *scene, VkCommandBuffer commands, uint32_t index) {
    Easel part = scene->easel;
    part.commands = commands;
    if (index == 0) {
        easel_begin(&part, 0);
    } else {
        gpu_begin(commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    }

    record_pass(scene, &part, &part.canvases[index]);
    if (index == part.canvas_count - 1) {
        easel_end(&part);
    } else {
        CHECK(vkEndCommandBuffer(commands));
    }
}

static void run_split(Scene *scene) {
    Easel *easel = &scene->easel;
    VkCommandBuffer parts[MAX_CANVASES];
    for (uint32_t index = 0; index < easel->canvas_count; index++) {
        parts[index] = gpu_new_commands(&easel->gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
        record_part(scene, parts[index], index);
    }

    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = easel->canvas_count,
                         .pCommandBuffers = parts};
    gpu_begin_frame(&easel->gpu);
    CHECK(vkQueueSubmit(easel->gpu.queue, 1, &info, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(easel->gpu.queue));
    gpu_end_frame(&easel->gpu);
    easel_save(easel);
}

static void run_whole(Scene *scene) {
    bool records_once = easel_has_argument(&scene->easel, "once");
    if (!records_once || scene->easel.frame == 0) {
        record(scene, records_once ? 0 : VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
    }
    easel_run(&scene->easel);
}

static void prepare(Scene *scene) {
    Easel *easel = &scene->easel;
    if (easel_has_argument(easel, "prepasses")) {
        easel_add(easel, (CanvasOptions){.name = "square", .size = {32, 32}});
        easel_add(easel, (CanvasOptions){.name = "half size", .size = {64, 20}});
    }
    easel_add(easel, (CanvasOptions){.name = "bands", .size = {128, 40}});

    if (easel_has_argument(easel, "sets")) {
        scene->sets = sets_create(&easel->gpu);
    }
    if (easel_has_argument(easel, "secondary")) {
        scene->secondary = gpu_new_commands(&easel->gpu, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
    }
    if (easel_has_argument(easel, "inner")) {
        scene->inner = gpu_new_commands(&easel->gpu, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
    }
    create_brushes(scene);
    if (easel_has_argument(easel, "generated")) {
        scene->generator = generator_create(&easel->gpu, scene->brushes[0]);
    }
}

static const GpuOptions *options_for(const char *way) {
    return strcmp(way, "objects") == 0       ? &object_options
           : strcmp(way, "derivatives") == 0 ? &derivative_options
           : strcmp(way, "generated") == 0   ? &generated_options
           : strcmp(way, "stored") == 0      ? &binary_options
                                             : &library_options;
}

int main(int count, char **words) {
    static Scene scene;
    Easel *easel = &scene.easel;
    easel_open(easel, count, words, options_for(words[count - 1]));
    prepare(&scene);

    while (easel->frame < FRAME_COUNT) {
        (easel_has_argument(easel, "split") ? run_split : run_whole)(&scene);
    }
    if (easel_has_argument(easel, "hasty")) {
        return 0;
    }

    for (int band = 0; band < BAND_COUNT; band++) {
        object_brush_destroy(easel, scene.objects[band]);
    }
    generator_destroy(&easel->gpu, &scene.generator);
    sets_destroy(&easel->gpu, &scene.sets);
    easel_close(easel);
}
