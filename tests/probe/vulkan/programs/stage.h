// What every test program starts from: a target to paint bands on, and a buffer to count in.
//
// Opening and closing each submit one command buffer, named "stage". Closing prints a checksum of
// the target and the buffer, which must not depend on whether the program is being recorded.
#pragma once

#include "gpu/pipelines.h"

enum {
    BAND_VERTICES = 6,
    NUMBERS_SIZE = 4096,
};

typedef struct {
    Gpu gpu;
    Image target;   // in COLOR_ATTACHMENT_OPTIMAL layout
    Buffer numbers; // of zeros, for any use
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool set_pool;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    VkPipeline paint;
    VkPipeline count;
    char **arguments; // ends with NULL
} Stage;

Stage stage_open(const GpuOptions *options, uint32_t size);
void stage_close(Stage *stage);

bool stage_has_argument(const Stage *stage, const char *word);

Code stage_vertex_code(void);

// A pipeline like `paint`, for the pass or with the mesh shader that `options` gives.
VkPipeline stage_new_paint(const Stage *stage, GraphicsOptions options);

// A primary in the recording state, which goes with the stage. `name` may be NULL.
VkCommandBuffer stage_begin(const Stage *stage, const char *name, VkCommandBufferUsageFlags usage);

// The same for a secondary. `inheritance` needs no sType.
VkCommandBuffer stage_begin_secondary(const Stage *stage, VkCommandBufferUsageFlags usage,
                                      VkCommandBufferInheritanceInfo inheritance);

// Ends the buffer, submits it and waits.
void stage_finish(const Stage *stage, VkCommandBuffer commands);

// Submits finished buffers as one batch, with no fence.
void submit_all(VkQueue queue, uint32_t count, const VkCommandBuffer *buffers);

void begin_painting(const Stage *stage, VkCommandBuffer commands, VkRenderingFlags flags);
void bind_paint(const Stage *stage, VkCommandBuffer commands, VkPipeline pipeline);
void draw_band(VkCommandBuffer commands, uint32_t band);

// A whole pass with that many draws.
void paint_bands(const Stage *stage, VkCommandBuffer commands, uint32_t count);

void bind_count(const Stage *stage, VkCommandBuffer commands);
void dispatch(const Stage *stage, VkCommandBuffer commands, uint32_t groups);
void full_barrier(VkCommandBuffer commands);

// A submission of one dispatch, waited for.
void run_dispatch(const Stage *stage, uint32_t groups);
