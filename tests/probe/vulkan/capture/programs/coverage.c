// Shaders whose results depend on when depth is tested. Each has a labelled pass, in which it
// covers the canvas between a wall over the left half in front and a backdrop behind. Those that
// drop fragments drop the upper half. Prints how often the storing shader ran.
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
    Code code;
    bool alpha_to_coverage;
    PassOptions pass;
    VkPipeline brush;
} Subject;

#define SUBJECT(shader, ...) \
    { .name = #shader, .depth_name = #shader " depth", .code = CODE(shader##_frag), __VA_ARGS__ }

static VkPipeline create_brush(Easel *easel, const char *name, Code code, bool alpha_to_coverage) {
    return brush_create(easel, (BrushOptions){
                                   .name = name,
                                   .fragment = code,
                                   .colour_format = VK_FORMAT_R8G8B8A8_UNORM,
                                   .depth_format = VK_FORMAT_D32_SFLOAT,
                                   .alpha_to_coverage = alpha_to_coverage,
                               });
}

static void prepare(Easel *easel, Subject *subject) {
    const VkExtent2D size = {32, 32};
    subject->pass.colour = easel_add(easel, (CanvasOptions){.name = subject->name, .size = size});
    subject->pass.depth = easel_add(
        easel,
        (CanvasOptions){.name = subject->depth_name, .size = size, .format = VK_FORMAT_D32_SFLOAT});
    subject->brush = create_brush(easel, subject->name, subject->code, subject->alpha_to_coverage);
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

int main(int count, char **words) {
    static Easel easel;
    Subject subjects[] = {
        SUBJECT(pattern),
        SUBJECT(discard),
        SUBJECT(demote),
        SUBJECT(depth),
        SUBJECT(store),
        SUBJECT(early),
        SUBJECT(alpha, .alpha_to_coverage = true),
    };
    easel_open(&easel, count, words, &(GpuOptions){0});
    for (size_t index = 0; index < COUNT_OF(subjects); index++) {
        prepare(&easel, &subjects[index]);
    }

    VkPipeline plain = create_brush(&easel, "plain", CODE(pattern_frag), false);
    Buffer counter = buffer_create(&easel.gpu, NULL, sizeof(uint32_t),
                                   VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
    VkBufferDeviceAddressInfo address = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                         .buffer = counter.handle};
    *(uint32_t *)counter.mapped = 0;

    while (easel.frame < FRAME_COUNT) {
        easel_begin(&easel, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
        for (size_t index = 0; index < COUNT_OF(subjects); index++) {
            render(&easel, &subjects[index], plain,
                   vkGetBufferDeviceAddress(easel.gpu.device, &address));
        }
        easel_end(&easel);
        easel_run(&easel);
    }
    printf("stored %u\n", *(uint32_t *)counter.mapped);

    buffer_destroy(&easel.gpu, &counter);
    easel_close(&easel);
}
