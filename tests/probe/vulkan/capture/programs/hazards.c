// As coverage.c, but alpha to coverage and depth writes are dynamic, and change after the subject
// is bound. "libraries" and "objects" choose what the subjects are made of. With "feedback",
// that change comes after transform feedback has begun.
#include "brush.h"
#include "objects.h"

#include "alpha.frag.h"
#include "discard.frag.h"
#include "feedback.vert.h"
#include "pattern.frag.h"

#include <string.h>

static const VkExtent2D size = {32, 32};

typedef struct {
    const char *name;
    const char *depth_name;
    Code fragment;
    bool cuts_coverage;
    bool writes_depth;

    PassOptions pass;
    VkPipeline brush;
    ObjectBrush objects;
} Subject;

static void prepare(Easel *easel, Subject *subject) {
    subject->pass.colour = easel_add(easel, (CanvasOptions){.name = subject->name, .size = size});
    subject->pass.depth = easel_add(
        easel,
        (CanvasOptions){.name = subject->depth_name, .size = size, .format = VK_FORMAT_D32_SFLOAT});

    if (easel_has_argument(easel, "objects")) {
        subject->objects = object_brush_create(easel, subject->name, subject->fragment, false);
        return;
    }
    subject->brush = brush_create(
        easel,
        (BrushOptions){
            .name = subject->name,
            .vertex = easel_has_argument(easel, "feedback") ? CODE(feedback_vert) : stroke_code(),
            .fragment = subject->fragment,
            .colour_format = VK_FORMAT_R8G8B8A8_UNORM,
            .depth_format = VK_FORMAT_D32_SFLOAT,
            .leaves_hazards_dynamic = true,
            .leaves_test_dynamic = easel_has_argument(easel, "modules"),
            .making = easel_has_argument(easel, "libraries") ? FROM_LIBRARIES : FROM_MODULES,
        });
}

static void set_hazards(const Easel *easel, bool cuts_coverage, bool writes_depth) {
    GPU_COMMAND(&easel->gpu, vkCmdSetAlphaToCoverageEnableEXT)(easel->commands, cuts_coverage);
    vkCmdSetDepthWriteEnable(easel->commands, writes_depth);
}

// With the opposite of the state that it is to be drawn in.
static void bind(const Easel *easel, const Subject *subject) {
    set_hazards(easel, !subject->cuts_coverage, !subject->writes_depth);
    if (subject->brush) {
        vkCmdBindPipeline(easel->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, subject->brush);
        if (easel_has_argument(easel, "modules")) {
            vkCmdSetDepthTestEnable(easel->commands, VK_TRUE);
        }
        return;
    }

    object_brush_bind(easel, easel->commands, subject->objects, size);
    vkCmdSetDepthTestEnable(easel->commands, VK_TRUE);
    vkCmdSetDepthCompareOp(easel->commands, VK_COMPARE_OP_LESS);
}

static void draw_bound(const Easel *easel, const Subject *subject, Stroke stroke) {
    set_hazards(easel, subject->cuts_coverage, subject->writes_depth);
    paint(easel->commands, easel->layout, VK_NULL_HANDLE, RECTANGLE, stroke);
}

static void draw(const Easel *easel, const Subject *subject, Stroke stroke) {
    bind(easel, subject);
    draw_bound(easel, subject, stroke);
}

// No buffer is bound, so the vertices go nowhere.
static void draw_with_feedback(const Easel *easel, const Subject *subject, Stroke stroke) {
    bind(easel, subject);
    GPU_COMMAND(&easel->gpu, vkCmdBeginTransformFeedbackEXT)(easel->commands, 0, 0, NULL, NULL);
    draw_bound(easel, subject, stroke);
    GPU_COMMAND(&easel->gpu, vkCmdEndTransformFeedbackEXT)(easel->commands, 0, 0, NULL, NULL);
}

static void render(const Easel *easel, const Subject *subject, const Subject *plain) {
    gpu_begin_label(&easel->gpu, easel->commands, subject->name);
    easel_begin_pass(easel, &subject->pass);
    draw(easel, plain, (Stroke){.right = 0.5F, .depth = 0.2F, .seed = 1});
    Stroke between = {.right = 1, .depth = 0.5F, .seed = 2};
    (easel_has_argument(easel, "feedback") ? draw_with_feedback : draw)(easel, subject, between);
    draw(easel, plain, (Stroke){.right = 1, .depth = 0.8F, .seed = 3});
    vkCmdEndRendering(easel->commands);
    gpu_end_label(&easel->gpu, easel->commands);
}

int main(int count, char **words) {
    static Easel easel;
    Subject subjects[] = {
        {.name = "pattern", "pattern depth", CODE(pattern_frag), .writes_depth = true},
        {.name = "discard", "discard depth", CODE(discard_frag), .writes_depth = true},
        {.name = "alpha", "alpha depth", CODE(alpha_frag), true, .writes_depth = true},
        {.name = "glass", "glass depth", CODE(discard_frag)},
    };
    bool has_objects = strcmp(words[count - 1], "objects") == 0;
    easel_open(&easel, count, words, has_objects ? &object_options : &dynamic_options);
    for (size_t index = 0; index < COUNT_OF(subjects); index++) {
        prepare(&easel, &subjects[index]);
    }

    while (easel.frame < FRAME_COUNT) {
        easel_begin(&easel, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
        for (size_t index = 0; index < COUNT_OF(subjects); index++) {
            render(&easel, &subjects[index], &subjects[0]);
        }
        easel_end(&easel);
        easel_run(&easel);
    }

    for (size_t index = 0; index < COUNT_OF(subjects); index++) {
        object_brush_destroy(&easel, subjects[index].objects);
    }
    easel_close(&easel);
}
