// Pipelines without vertex input, and the passes that they draw in.
#pragma once

#include "gpu/resources.h"

typedef struct {
    const uint32_t *words;
    size_t size;
} Code;

// For an array that add_shaders() made, as in CODE(blur_frag).
#define CODE(array) ((Code){array, sizeof(array)})

// With 128 bytes of push constants for all stages. `set` may be null.
VkPipelineLayout layout_create(const Gpu *gpu, VkDescriptorSetLayout set);
void push_constants(VkCommandBuffer commands, VkPipelineLayout layout, const void *data,
                    uint32_t size);

VkShaderModule module_create(const Gpu *gpu, Code code);

// With a new module for the caller to destroy, which is null if the code is empty.
VkPipelineShaderStageCreateInfo shader_stage_create(const Gpu *gpu, VkShaderStageFlagBits stage,
                                                    Code code);

// Draws triangles, with a dynamic viewport and scissor. Without a render pass it is for dynamic
// rendering to those formats, each UNDEFINED if absent.
typedef struct {
    const char *name;
    VkPipelineLayout layout;
    Code vertex;
    Code task;     // may be empty
    Code mesh;     // in place of `vertex`
    Code fragment; // may be empty
    VkFormat colour_format;
    VkFormat depth_format;
    uint32_t view_mask;
    VkSampleCountFlagBits samples;
    VkRenderPass render_pass;
    uint32_t subpass;
} GraphicsOptions;

VkPipeline graphics_pipeline_create(const Gpu *gpu, const GraphicsOptions *options);
VkPipeline compute_pipeline_create(const Gpu *gpu, const char *name, VkPipelineLayout layout,
                                   Code code);

// The images are in COLOR_ and DEPTH_STENCIL_ATTACHMENT_OPTIMAL layout. Either may be NULL.
typedef struct {
    const Image *colour;
    const Image *depth;
    VkRenderingFlags flags;
    uint32_t view_mask;
    bool discards_depth;
} RenderingOptions;

// Begins dynamic rendering that clears and stores. The caller sets the viewport.
void rendering_begin(VkCommandBuffer commands, const RenderingOptions *options);
void set_viewport(VkCommandBuffer commands, VkExtent2D size);
