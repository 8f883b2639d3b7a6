// The Vulkan objects that the passes use, each under the name that a profile shows.
#pragma once

#include "gpu/pipelines.h"
#include "scene/world.h"

// Each image is written by one step of the frame, in this order.
typedef enum {
    IMAGE_SHADOWS,
    IMAGE_SKY,
    IMAGE_REFLECTION_DEPTH,
    IMAGE_REFLECTION,
    IMAGE_DEPTH,
    IMAGE_RADIANCE,
    IMAGE_HIGHLIGHTS,
    IMAGE_STREAKS,
    IMAGE_BLOOM,
    IMAGE_PICTURE,
    IMAGE_COUNT
} ImageName;

typedef enum {
    PIPELINE_SHADOW_CASTERS,
    PIPELINE_CLOUDS,
    PIPELINE_BASALT,
    PIPELINE_ORBS,
    PIPELINE_BACKDROP,
    PIPELINE_SEA,
    PIPELINE_HIGHLIGHTS,
    PIPELINE_BLUR,
    PIPELINE_TONE_MAP,
    PIPELINE_COUNT
} PipelineName;

#define RADIANCE_FORMAT VK_FORMAT_R16G16B16A16_SFLOAT
#define DEPTH_FORMAT VK_FORMAT_D32_SFLOAT
#define SHADOW_FORMAT VK_FORMAT_D16_UNORM
#define PICTURE_FORMAT VK_FORMAT_R8G8B8A8_UNORM

enum {
    COLUMN_INDICES = 30
};

typedef struct {
    Image images[IMAGE_COUNT];
    Buffer moment;
    Buffer columns;
    Buffer indices;
    uint32_t column_count;

    VkSampler smooth;
    VkSampler comparing;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool descriptors;
    VkDescriptorSet sets[IMAGE_COUNT]; // by the image that the step writes

    VkPipelineLayout layout;
    VkPipeline pipelines[PIPELINE_COUNT];
} Scene;

Scene scene_create(const Gpu *gpu, VkExtent2D size);
void scene_destroy(const Gpu *gpu, Scene *scene);

// The parts of scene_create(), which runs them in this order after making the images and buffers.
void scene_create_descriptors(const Gpu *gpu, Scene *scene);
void scene_create_pipelines(const Gpu *gpu, Scene *scene);
