// Labels and names, through both extensions.
#include "scene.h"

static void step(const Stage *stage, VkCommandBuffer commands) {
    dispatch(stage, commands, 1);
    full_barrier(commands);
}

// "outer" begins in one submission and ends in the next.
static void spanning_labels(Stage *stage) {
    const Gpu *gpu = &stage->gpu;
    VkCommandBuffer first = stage_begin(stage, "first", 0);
    gpu_begin_label(gpu, first, "outer");
    gpu_begin_label(gpu, first, "inner");
    dispatch(stage, first, 1);
    gpu_end_label(gpu, first);
    stage_finish(stage, first);

    VkCommandBuffer second = stage_begin(stage, "second", 0);
    step(stage, second);
    gpu_end_label(gpu, second);
    dispatch(stage, second, 1);
    stage_finish(stage, second);
}

static void queue_labels(Stage *stage) {
    const Gpu *gpu = &stage->gpu;
    VkDebugUtilsLabelEXT label = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                  .pLabelName = "loading"};
    GPU_COMMAND(gpu, vkQueueBeginDebugUtilsLabelEXT)(gpu->queue, &label);
    run_dispatch(stage, 1);
    GPU_COMMAND(gpu, vkQueueEndDebugUtilsLabelEXT)(gpu->queue);
    run_dispatch(stage, 1);
}

static void deep_labels(Stage *stage) {
    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    for (int depth = 0; depth < 100; depth++) {
        gpu_begin_label(&stage->gpu, commands, "deep");
    }
    step(stage, commands);
    for (int depth = 0; depth < 100; depth++) {
        gpu_end_label(&stage->gpu, commands);
    }
    dispatch(stage, commands, 1);
    stage_finish(stage, commands);
}

// The argument labels a pass and names its pipeline and its queue.
static void given_text(Stage *stage) {
    const Gpu *gpu = &stage->gpu;
    const char *text = stage->arguments[0];
    gpu_name(gpu, VK_OBJECT_TYPE_PIPELINE, (uint64_t)stage->paint, text);
    gpu_name(gpu, VK_OBJECT_TYPE_QUEUE, (uintptr_t)gpu->queue, text);

    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    gpu_begin_label(gpu, commands, text);
    paint_bands(stage, commands, 1);
    gpu_end_label(gpu, commands);
    stage_finish(stage, commands);
}

static void renamed(Stage *stage) {
    char name[] = "terrain";
    gpu_name(&stage->gpu, VK_OBJECT_TYPE_PIPELINE, (uint64_t)stage->paint, name);
    name[0] = '?';
    gpu_name(&stage->gpu, VK_OBJECT_TYPE_PIPELINE, (uint64_t)stage->count, "");
}

static void markers(Stage *stage) {
    const Gpu *gpu = &stage->gpu;
    VkDebugMarkerObjectNameInfoEXT name = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_MARKER_OBJECT_NAME_INFO_EXT,
        .objectType = VK_DEBUG_REPORT_OBJECT_TYPE_PIPELINE_EXT,
        .object = (uint64_t)stage->count,
        .pObjectName = "marked pipeline",
    };
    VkDebugMarkerMarkerInfoEXT marker = {.sType = VK_STRUCTURE_TYPE_DEBUG_MARKER_MARKER_INFO_EXT,
                                         .pMarkerName = "marked"};
    CHECK(GPU_COMMAND(gpu, vkDebugMarkerSetObjectNameEXT)(gpu->device, &name));

    VkCommandBuffer commands = stage_begin(stage, NULL, 0);
    GPU_COMMAND(gpu, vkCmdDebugMarkerBeginEXT)(commands, &marker);
    dispatch(stage, commands, 1);
    GPU_COMMAND(gpu, vkCmdDebugMarkerEndEXT)(commands);
    marker.pMarkerName = "point";
    GPU_COMMAND(gpu, vkCmdDebugMarkerInsertEXT)(commands, &marker);
    stage_finish(stage, commands);
}

const Scene label_scenes[] = {
    {.name = "spanning-labels", .play = spanning_labels},
    {.name = "queue-labels", .play = queue_labels},
    {.name = "deep-labels", .play = deep_labels},
    {.name = "given-text", .play = given_text},
    {.name = "renamed", .play = renamed},
    {"markers",
     markers,
     {.instance_extensions = NAMES("VK_EXT_debug_report"),
      .device_extensions = NAMES("VK_EXT_debug_marker")}},
    {0},
};
