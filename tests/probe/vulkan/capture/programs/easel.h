// What the capture tests' programs share: canvases to render to, and frames after which the program
// saves its own readback of them, as NAME.FRAME.raw in the directory given as its first argument.
#pragma once

#include "base/memory.h"
#include "gpu/pipelines.h"

enum {
    FRAME_COUNT = 7,
    MAX_CANVASES = 32,
    MAX_PIPELINES = 32
};

// Zeros give a plain R8G8B8A8_UNORM image that the program reads back.
typedef struct {
    const char *name;
    VkExtent2D size; // of the mip that is rendered to
    VkFormat format;
    uint32_t texel_size; // in a buffer
    VkSampleCountFlagBits samples;
    uint32_t mip;
    uint32_t first_layer;
    uint32_t layers;
    bool is_transient;
    bool is_private; // it lacks the usage for copies
    bool view_states_usage;
} CanvasOptions;

typedef struct {
    CanvasOptions options;
    Image image;
    VkImageUsageFlags usage;
    Buffer readback; // null if the image cannot be copied
} Canvas;

typedef struct {
    Gpu gpu;
    int word_count;
    char **words;
    VkPipelineLayout layout;
    VkCommandBuffer commands;
    uint32_t frame;
    uint32_t canvas_count;
    Canvas canvases[MAX_CANVASES];
    uint32_t pipeline_count;
    VkPipeline pipelines[MAX_PIPELINES];
} Easel;

void easel_open(Easel *easel, int count, char **words, const GpuOptions *options);
void easel_close(Easel *easel);
bool easel_has_argument(const Easel *easel, const char *word);

// The easel owns it.
const Canvas *easel_add(Easel *easel, CanvasOptions options);

bool is_depth(VkFormat format);
VkImageLayout attachment_layout(const Canvas *canvas);

// Begins the command buffer, with every canvas ready to be rendered to.
void easel_begin(const Easel *easel, VkCommandBufferUsageFlags usage);

// Adds the readbacks, and ends it.
void easel_end(const Easel *easel);

// Saves the readbacks of a frame that has run, and counts it.
void easel_save(Easel *easel);

// Runs the command buffer as one labelled frame, and saves it.
void easel_run(Easel *easel);

// Any of the canvases may be NULL, but not both of the first two.
typedef struct {
    const Canvas *colour;
    const Canvas *depth;
    const Canvas *resolved; // of the depth if there is no colour
    VkRenderingFlags flags;
    bool discards;
} PassOptions;

// Begins dynamic rendering that clears to linear (0.5, 0, 0, 1) and a depth of 1.
void easel_begin_pass(const Easel *easel, const PassOptions *options);
