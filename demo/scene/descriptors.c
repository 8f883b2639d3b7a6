// What each step of the frame reads. All steps share one layout.
#include "base/memory.h"
#include "scene/scene.h"

typedef enum {
    BINDING_MOMENT,
    BINDING_COLUMNS,
    BINDING_SHADOWS,
    BINDING_FIRST_INPUT,
    BINDING_SECOND_INPUT,
    BINDING_OUTPUT,
    BINDING_COUNT
} Binding;

static const VkDescriptorType types[BINDING_COUNT] = {
    [BINDING_MOMENT] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
    [BINDING_COLUMNS] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
    [BINDING_SHADOWS] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [BINDING_FIRST_INPUT] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [BINDING_SECOND_INPUT] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    [BINDING_OUTPUT] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
};

typedef struct {
    ImageName step;
    Binding binding;
    ImageName image;
} ImageUse;

static const ImageUse image_uses[] = {
    {IMAGE_REFLECTION, BINDING_SHADOWS, IMAGE_SHADOWS},
    {IMAGE_REFLECTION, BINDING_FIRST_INPUT, IMAGE_SKY},
    {IMAGE_RADIANCE, BINDING_SHADOWS, IMAGE_SHADOWS},
    {IMAGE_RADIANCE, BINDING_FIRST_INPUT, IMAGE_SKY},
    {IMAGE_RADIANCE, BINDING_SECOND_INPUT, IMAGE_REFLECTION},
    {IMAGE_HIGHLIGHTS, BINDING_FIRST_INPUT, IMAGE_RADIANCE},
    {IMAGE_HIGHLIGHTS, BINDING_OUTPUT, IMAGE_HIGHLIGHTS},
    {IMAGE_STREAKS, BINDING_FIRST_INPUT, IMAGE_HIGHLIGHTS},
    {IMAGE_STREAKS, BINDING_OUTPUT, IMAGE_STREAKS},
    {IMAGE_BLOOM, BINDING_FIRST_INPUT, IMAGE_STREAKS},
    {IMAGE_BLOOM, BINDING_OUTPUT, IMAGE_BLOOM},
    {IMAGE_PICTURE, BINDING_FIRST_INPUT, IMAGE_RADIANCE},
    {IMAGE_PICTURE, BINDING_SECOND_INPUT, IMAGE_BLOOM},
};

static VkSampler create_sampler(const Gpu *gpu, bool compares) {
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR,
        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .compareEnable = compares,
        .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
    };
    VkSampler sampler;
    CHECK(vkCreateSampler(gpu->device, &info, NULL, &sampler));
    return sampler;
}

static void create_layout_and_pool(const Gpu *gpu, Scene *scene) {
    VkDescriptorSetLayoutBinding bindings[BINDING_COUNT];
    VkDescriptorPoolSize sizes[BINDING_COUNT];
    for (Binding binding = 0; binding < BINDING_COUNT; binding++) {
        sizes[binding] = (VkDescriptorPoolSize){types[binding], IMAGE_COUNT};
        bindings[binding] = (VkDescriptorSetLayoutBinding){
            .binding = binding,
            .descriptorType = types[binding],
            .descriptorCount = 1,
            .stageFlags = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT |
                          VK_SHADER_STAGE_COMPUTE_BIT,
        };
    }

    VkDescriptorSetLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = BINDING_COUNT,
        .pBindings = bindings,
    };
    VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = IMAGE_COUNT,
        .poolSizeCount = BINDING_COUNT,
        .pPoolSizes = sizes,
    };
    CHECK(vkCreateDescriptorSetLayout(gpu->device, &layout, NULL, &scene->set_layout));
    CHECK(vkCreateDescriptorPool(gpu->device, &pool, NULL, &scene->descriptors));
}

static VkWriteDescriptorSet write_to(VkDescriptorSet set, Binding binding) {
    return (VkWriteDescriptorSet){
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = types[binding],
    };
}

static void bind_buffer(const Gpu *gpu, VkDescriptorSet set, Binding binding,
                        const Buffer *buffer) {
    VkDescriptorBufferInfo info = {.buffer = buffer->handle, .range = VK_WHOLE_SIZE};
    VkWriteDescriptorSet write = write_to(set, binding);
    write.pBufferInfo = &info;
    vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
}

static void bind_image(const Gpu *gpu, const Scene *scene, ImageUse use) {
    VkDescriptorImageInfo info = {
        .sampler = use.binding == BINDING_SHADOWS ? scene->comparing : scene->smooth,
        .imageView = scene->images[use.image].view,
        .imageLayout = use.binding == BINDING_OUTPUT ? VK_IMAGE_LAYOUT_GENERAL
                                                     : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
    };
    VkWriteDescriptorSet write = write_to(scene->sets[use.step], use.binding);
    write.pImageInfo = &info;
    vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
}

// Vulkan lets a binding that no shader reads stay empty, but lavapipe 22 crashes on one.
static void bind_placeholders(const Gpu *gpu, const Scene *scene, ImageName step) {
    for (Binding binding = BINDING_SHADOWS; binding < BINDING_COUNT; binding++) {
        bind_image(gpu, scene, (ImageUse){step, binding, IMAGE_HIGHLIGHTS});
    }
}

void scene_create_descriptors(const Gpu *gpu, Scene *scene) {
    scene->smooth = create_sampler(gpu, false);
    scene->comparing = create_sampler(gpu, true);
    create_layout_and_pool(gpu, scene);

    VkDescriptorSetAllocateInfo one_set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = scene->descriptors,
        .descriptorSetCount = 1,
        .pSetLayouts = &scene->set_layout,
    };
    for (ImageName step = 0; step < IMAGE_COUNT; step++) {
        CHECK(vkAllocateDescriptorSets(gpu->device, &one_set, &scene->sets[step]));
        bind_buffer(gpu, scene->sets[step], BINDING_MOMENT, &scene->moment);
        bind_buffer(gpu, scene->sets[step], BINDING_COLUMNS, &scene->columns);
        bind_placeholders(gpu, scene, step);
    }

    for (size_t index = 0; index < COUNT_OF(image_uses); index++) {
        bind_image(gpu, scene, image_uses[index]);
    }
}
