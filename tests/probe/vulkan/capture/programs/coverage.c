// Shaders whose results depend on when depth is tested. Each has a labelled pass, in which it
// covers the canvas between a wall over the left half in front and a backdrop behind. Those that
// drop fragments drop the upper half. Prints how often the storing shader ran.
//
// With "early-query" or "late-query", it makes an occlusion query pool before or after its
// pipelines, and prints the samples of the last subject that pass.
#include "brush.h"

#include "alpha.frag.h"
#include "demote.frag.h"
#include "depth.frag.h"
#include "discard.frag.h"
#include "early.frag.h"
#include "pattern.frag.h"
#include "store.frag.h"

#include <stdio.h>

typedef struct {
    const char *name;
    const char *depth_name;
    BrushOptions options;
    PassOptions pass;
    VkPipeline brush;
} Subject;

#define SUBJECT(title, shader, ...)                                 \
    {                                                               \
        .name = #title, .depth_name = #title " depth", .options = { \
            .name = #title,                                         \
            .fragment = CODE(shader##_frag),                        \
            __VA_ARGS__                                             \
        }                                                           \
    }

static VkPipeline create_brush(Easel *easel, BrushOptions options) {
    options.colour_format = VK_FORMAT_R8G8B8A8_UNORM;
    options.depth_format = VK_FORMAT_D32_SFLOAT;
    return brush_create(easel, options);
}

static VkQueryPool create_query_if(const Easel *easel, const char *argument) {
    VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_OCCLUSION,
                                  .queryCount = 1};
    VkQueryPool pool = VK_NULL_HANDLE;
    if (easel_has_argument(easel, argument)) {
        CHECK(vkCreateQueryPool(easel->gpu.device, &info, NULL, &pool));
    }
    return pool;
}

static void prepare(Easel *easel, Subject *subject) {
    const VkExtent2D size = {32, 32};
    subject->pass.colour = easel_add(easel, (CanvasOptions){.name = subject->name, .size = size});
    subject->pass.depth = easel_add(
        easel,
        (CanvasOptions){.name = subject->depth_name, .size = size, .format = VK_FORMAT_D32_SFLOAT});
    subject->brush = create_brush(easel, subject->options);
}

static void render(const Easel *easel, const Subject *subject, VkPipeline plain,
                   VkDeviceAddress counter) {
    VkCommandBuffer commands = easel->commands;
    gpu_begin_label(&easel->gpu, commands, subject->name);
    easel_begin_pass(easel, &subject->pass);

    paint(commands, easel->layout, plain, RECTANGLE,
          (Stroke){.right = 0.5F, .depth = 0.2F, .seed = 1});
    paint(commands, easel->layout, subject->brush, RECTANGLE,
          (Stroke){.right = 1, .depth = 0.5F, .seed = 2, .counter = counter});
    paint(commands, easel->layout, plain, RECTANGLE,
          (Stroke){.right = 1, .depth = 0.8F, .seed = 3});

    vkCmdEndRendering(commands);
    gpu_end_label(&easel->gpu, commands);
}

static void print_samples(const Easel *easel, VkQueryPool query) {
    uint32_t samples = 0;
    if (query) {
        CHECK(vkGetQueryPoolResults(easel->gpu.device, query, 0, 1, sizeof samples, &samples, 0,
                                    VK_QUERY_RESULT_WAIT_BIT));
        printf("samples %u\n", samples);
    }
}

int main(int count, char **words) {
    static Easel easel;
    Subject subjects[] = {
        SUBJECT(pattern, pattern),
        SUBJECT(discard, discard),
        SUBJECT(demote, demote),
        SUBJECT(depth, depth),
        SUBJECT(store, store),
        SUBJECT(early, early),
        SUBJECT(alpha, alpha, .alpha_to_coverage = true),
        SUBJECT(linked, pattern, .making = FROM_LIBRARIES),
        SUBJECT(glass, discard, .only_tests_depth = true),
    };
    easel_open(&easel, count, words, &library_options);
    VkQueryPool query = create_query_if(&easel, "early-query");
    for (size_t index = 0; index < COUNT_OF(subjects); index++) {
        prepare(&easel, &subjects[index]);
    }

    query = query ? query : create_query_if(&easel, "late-query");
    VkPipeline plain =
        create_brush(&easel, (BrushOptions){.name = "plain", .fragment = CODE(pattern_frag)});
    Buffer counter = buffer_create(&easel.gpu, NULL, sizeof(uint32_t),
                                   VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
    VkBufferDeviceAddressInfo address = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                         .buffer = counter.handle};
    *(uint32_t *)counter.mapped = 0;

    while (easel.frame < FRAME_COUNT) {
        easel_begin(&easel, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
        for (size_t index = 0; index < COUNT_OF(subjects); index++) {
            if (query && index == COUNT_OF(subjects) - 1) {
                vkCmdResetQueryPool(easel.commands, query, 0, 1);
                vkCmdBeginQuery(easel.commands, query, 0, VK_QUERY_CONTROL_PRECISE_BIT);
            }
            render(&easel, &subjects[index], plain,
                   vkGetBufferDeviceAddress(easel.gpu.device, &address));
        }
        if (query) {
            vkCmdEndQuery(easel.commands, query, 0);
        }
        easel_end(&easel);
        easel_run(&easel);
        print_samples(&easel, query);
    }
    printf("stored %u\n", *(uint32_t *)counter.mapped);

    vkDestroyQueryPool(easel.gpu.device, query, NULL);
    buffer_destroy(&easel.gpu, &counter);
    easel_close(&easel);
}
