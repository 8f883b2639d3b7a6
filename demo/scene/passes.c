#include "scene/passes.h"

enum {
    GROUP_SIDE = 8 // the compute shaders' local size
};

typedef struct {
    const Gpu *gpu;
    const Scene *scene;
    VkCommandBuffer commands;
} Frame;

// The push constants, as in shaders/world.glsl.
typedef struct {
    float direction[2]; // of a blur
    int32_t turns;
    VkBool32 mirrored;
} Step;

static void begin_label(const Frame *frame, const char *name) {
    gpu_begin_label(frame->gpu, frame->commands, name);
}

static void end_label(const Frame *frame) {
    gpu_end_label(frame->gpu, frame->commands);
}

static bool is_depth(const Image *image) {
    return image->range.aspectMask == VK_IMAGE_ASPECT_DEPTH_BIT;
}

static VkImageLayout attachment_layout(const Image *image) {
    return is_depth(image) ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                           : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
}

static void bind_step(const Frame *frame, VkPipelineBindPoint point, ImageName target, Step step) {
    const Scene *scene = frame->scene;
    vkCmdBindDescriptorSets(frame->commands, point, scene->layout, 0, 1, &scene->sets[target], 0,
                            NULL);
    push_constants(frame->commands, scene->layout, &step, sizeof step);
}

// `depth` goes with a colour target and lasts only for the pass. It may be NULL.
static void begin_pass(const Frame *frame, const char *name, ImageName target, const Image *depth,
                       Step step) {
    const Image *image = &frame->scene->images[target];
    RenderingOptions options = {.colour = image, .depth = depth, .discards_depth = true};

    begin_label(frame, name);
    image_transition(frame->commands, image, VK_IMAGE_LAYOUT_UNDEFINED, attachment_layout(image));
    if (depth) {
        image_transition(frame->commands, depth, VK_IMAGE_LAYOUT_UNDEFINED,
                         attachment_layout(depth));
    }

    rendering_begin(frame->commands,
                    is_depth(image) ? &(RenderingOptions){.depth = image} : &options);
    set_viewport(frame->commands, image->size);
    bind_step(frame, VK_PIPELINE_BIND_POINT_GRAPHICS, target, step);
}

static void end_pass(const Frame *frame, ImageName target) {
    const Image *image = &frame->scene->images[target];

    vkCmdEndRendering(frame->commands);
    if (target != IMAGE_PICTURE) {
        image_transition(frame->commands, image, attachment_layout(image),
                         VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    }
    end_label(frame);
}

static void bind_pipeline(const Frame *frame, PipelineName pipeline) {
    vkCmdBindPipeline(frame->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                      frame->scene->pipelines[pipeline]);
}

static void draw_triangle(const Frame *frame, PipelineName pipeline) {
    bind_pipeline(frame, pipeline);
    vkCmdDraw(frame->commands, 3, 1, 0, 0);
}

static void draw_labelled_triangle(const Frame *frame, const char *name, PipelineName pipeline) {
    begin_label(frame, name);
    draw_triangle(frame, pipeline);
    end_label(frame);
}

// Each column is a draw of its own, as each object of a game would be.
static void draw_objects(const Frame *frame) {
    begin_label(frame, "columns");
    bind_pipeline(frame, PIPELINE_BASALT);
    for (uint32_t column = 0; column < frame->scene->column_count; column++) {
        vkCmdDrawIndexed(frame->commands, COLUMN_INDICES, 1, 0, 0, column);
    }
    end_label(frame);

    begin_label(frame, "orbs");
    bind_pipeline(frame, PIPELINE_ORBS);
    vkCmdDraw(frame->commands, 3, ORB_COUNT, 0, 0);
    end_label(frame);
}

static void record_scene(const Frame *frame, Effort effort) {
    const Image *images = frame->scene->images;
    vkCmdBindIndexBuffer(frame->commands, frame->scene->indices.handle, 0, VK_INDEX_TYPE_UINT16);

    begin_pass(frame, "shadows", IMAGE_SHADOWS, NULL, (Step){0});
    bind_pipeline(frame, PIPELINE_SHADOW_CASTERS);
    vkCmdDrawIndexed(frame->commands, COLUMN_INDICES, frame->scene->column_count, 0, 0, 0);
    end_pass(frame, IMAGE_SHADOWS);

    begin_pass(frame, "sky", IMAGE_SKY, NULL, (Step){.turns = effort.sky});
    draw_triangle(frame, PIPELINE_CLOUDS);
    end_pass(frame, IMAGE_SKY);

    begin_pass(frame, "reflection", IMAGE_REFLECTION, &images[IMAGE_REFLECTION_DEPTH],
               (Step){.turns = 1, .mirrored = true});
    draw_objects(frame);
    draw_labelled_triangle(frame, "backdrop", PIPELINE_BACKDROP);
    end_pass(frame, IMAGE_REFLECTION);

    begin_pass(frame, "lighting", IMAGE_RADIANCE, &images[IMAGE_DEPTH],
               (Step){.turns = effort.lighting});
    draw_objects(frame);
    draw_labelled_triangle(frame, "sea", PIPELINE_SEA);
    draw_labelled_triangle(frame, "backdrop", PIPELINE_BACKDROP);
    end_pass(frame, IMAGE_RADIANCE);
}

static uint32_t groups_for(uint32_t pixels) {
    return (pixels + GROUP_SIDE - 1) / GROUP_SIDE;
}

static void compute(const Frame *frame, const char *name, PipelineName pipeline, ImageName target,
                    Step step) {
    const Image *image = &frame->scene->images[target];
    VkCommandBuffer commands = frame->commands;

    begin_label(frame, name);
    image_transition(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, frame->scene->pipelines[pipeline]);
    bind_step(frame, VK_PIPELINE_BIND_POINT_COMPUTE, target, step);
    vkCmdDispatch(commands, groups_for(image->size.width), groups_for(image->size.height), 1);
    image_transition(commands, image, VK_IMAGE_LAYOUT_GENERAL,
                     VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    end_label(frame);
}

static void record_post(const Frame *frame, Effort effort) {
    begin_label(frame, "bloom");
    compute(frame, "highlights", PIPELINE_HIGHLIGHTS, IMAGE_HIGHLIGHTS, (Step){0});
    compute(frame, "blur across", PIPELINE_BLUR, IMAGE_STREAKS,
            (Step){.direction = {1, 0}, .turns = effort.bloom});
    compute(frame, "blur down", PIPELINE_BLUR, IMAGE_BLOOM,
            (Step){.direction = {0, 1}, .turns = effort.bloom});
    end_label(frame);

    begin_pass(frame, "tone map", IMAGE_PICTURE, NULL, (Step){0});
    draw_triangle(frame, PIPELINE_TONE_MAP);
    end_pass(frame, IMAGE_PICTURE);
}

void record_passes(const Gpu *gpu, VkCommandBuffer commands, const Scene *scene, Effort effort) {
    Frame frame = {.gpu = gpu, .scene = scene, .commands = commands};

    begin_label(&frame, "scene");
    record_scene(&frame, effort);
    end_label(&frame);

    begin_label(&frame, "post");
    record_post(&frame, effort);
    end_label(&frame);
}
