#include "scene/scene.h"

#include <string.h>

#define SAMPLED VK_IMAGE_USAGE_SAMPLED_BIT
#define COLOUR VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
#define DEPTH VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
#define STORAGE VK_IMAGE_USAGE_STORAGE_BIT
#define COPIED VK_IMAGE_USAGE_TRANSFER_SRC_BIT

enum {
    MOST_BLOOM_ROWS = 90
};

static const struct {
    const char *name;
    VkFormat format;
    VkImageUsageFlags usage;
    uint32_t shrink; // against the picture
} images[IMAGE_COUNT] = {
    [IMAGE_SHADOWS] = {"shadow map", SHADOW_FORMAT, DEPTH | SAMPLED, 1},
    [IMAGE_SKY] = {"sky", RADIANCE_FORMAT, COLOUR | SAMPLED, 2},
    [IMAGE_REFLECTION_DEPTH] = {"reflection depth", DEPTH_FORMAT, DEPTH, 2},
    [IMAGE_REFLECTION] = {"reflection", RADIANCE_FORMAT, COLOUR | SAMPLED, 2},
    [IMAGE_DEPTH] = {"scene depth", DEPTH_FORMAT, DEPTH, 1},
    [IMAGE_RADIANCE] = {"scene radiance", RADIANCE_FORMAT, COLOUR | SAMPLED, 1},
    [IMAGE_HIGHLIGHTS] = {"highlights", RADIANCE_FORMAT, STORAGE | SAMPLED, 4},
    [IMAGE_STREAKS] = {"streaks", RADIANCE_FORMAT, STORAGE | SAMPLED, 4},
    [IMAGE_BLOOM] = {"bloom", RADIANCE_FORMAT, STORAGE | SAMPLED, 4},
    [IMAGE_PICTURE] = {"picture", PICTURE_FORMAT, COLOUR | COPIED, 1},
};

// Corners 0 to 5 ring a column's top; 6 to 9 stand in the sea under the four that face the viewer.
static const uint16_t column_triangles[COLUMN_INDICES / 3][3] = {
    {0, 1, 2}, {0, 2, 3}, {0, 3, 4}, {0, 4, 5}, {0, 6, 1},
    {1, 6, 7}, {1, 7, 2}, {2, 7, 8}, {2, 8, 3}, {3, 8, 9},
};

// Bloom keeps to a few rows at any size, so that its samples never leave gaps.
static VkExtent2D size_of(ImageName name, VkExtent2D picture) {
    uint32_t shrink = images[name].shrink;
    if (images[name].usage & STORAGE && picture.height / shrink > MOST_BLOOM_ROWS) {
        return (VkExtent2D){picture.width * MOST_BLOOM_ROWS / picture.height + 1, MOST_BLOOM_ROWS};
    }
    return (VkExtent2D){picture.width / shrink, picture.height / shrink};
}

static void create_images(const Gpu *gpu, Scene *scene, VkExtent2D size) {
    for (ImageName name = 0; name < IMAGE_COUNT; name++) {
        ImageOptions options = {
            .name = images[name].name,
            .size = size_of(name, size),
            .format = images[name].format,
            .usage = images[name].usage,
        };
        scene->images[name] = image_create(gpu, &options);
    }
}

static void create_buffers(const Gpu *gpu, Scene *scene) {
    scene->moment =
        buffer_create(gpu, "camera and orbs", sizeof(Moment), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    scene->columns = buffer_create(gpu, "columns", MAX_COLUMNS * sizeof(Column),
                                   VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    scene->indices = buffer_create(gpu, "column triangles", sizeof column_triangles,
                                   VK_BUFFER_USAGE_INDEX_BUFFER_BIT);

    scene->column_count = world_build(scene->columns.mapped);
    memcpy(scene->indices.mapped, column_triangles, sizeof column_triangles);
}

Scene scene_create(const Gpu *gpu, VkExtent2D size) {
    Scene scene = {0};
    create_images(gpu, &scene, size);
    create_buffers(gpu, &scene);
    scene_create_descriptors(gpu, &scene);
    scene_create_pipelines(gpu, &scene);
    return scene;
}

void scene_destroy(const Gpu *gpu, Scene *scene) {
    for (PipelineName name = 0; name < PIPELINE_COUNT; name++) {
        vkDestroyPipeline(gpu->device, scene->pipelines[name], NULL);
    }
    vkDestroyPipelineLayout(gpu->device, scene->layout, NULL);

    vkDestroyDescriptorPool(gpu->device, scene->descriptors, NULL);
    vkDestroyDescriptorSetLayout(gpu->device, scene->set_layout, NULL);
    vkDestroySampler(gpu->device, scene->comparing, NULL);
    vkDestroySampler(gpu->device, scene->smooth, NULL);

    buffer_destroy(gpu, &scene->indices);
    buffer_destroy(gpu, &scene->columns);
    buffer_destroy(gpu, &scene->moment);
    for (ImageName name = 0; name < IMAGE_COUNT; name++) {
        image_destroy(gpu, &scene->images[name]);
    }
}
