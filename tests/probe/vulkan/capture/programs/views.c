// Clears views that have another size than their images of 16x8 pixels: the second plane of a 4:2:0
// image, and the blocks of a compressed one.
#include "easel.h"

#define LAYOUT VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL

typedef struct {
    const char *name;
    VkFormat format;
    VkImageCreateFlags flags;
    VkFormat view_format;
    VkImageAspectFlags aspect;
    VkExtent2D view_size;
} Subject;

static const Subject subjects[] = {
    {"chroma",
     VK_FORMAT_G8_B8R8_2PLANE_420_UNORM,
     0,
     VK_FORMAT_R8G8_UNORM,
     VK_IMAGE_ASPECT_PLANE_1_BIT,
     {8, 4}},
    {"blocks",
     VK_FORMAT_BC1_RGBA_UNORM_BLOCK,
     VK_IMAGE_CREATE_BLOCK_TEXEL_VIEW_COMPATIBLE_BIT,
     VK_FORMAT_R16G16B16A16_UNORM,
     VK_IMAGE_ASPECT_COLOR_BIT,
     {4, 2}},
};

static Image create(const Gpu *gpu, const Subject *subject) {
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = subject->flags | VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT |
                 VK_IMAGE_CREATE_EXTENDED_USAGE_BIT,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = subject->format,
        .extent = {16, 8, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
    };
    Image image = {.size = subject->view_size, .range = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    image_allocate(gpu, &image, &info, subject->name, 0);

    VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image.handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = subject->view_format,
        .subresourceRange = {subject->aspect, 0, 1, 0, 1},
    };
    CHECK(vkCreateImageView(gpu->device, &view, NULL, &image.view));
    return image;
}

static void clear(VkCommandBuffer commands, const Image *image) {
    VkRenderingAttachmentInfo colour = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = image->view,
        .imageLayout = LAYOUT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
    };
    VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = image->size,
        .layerCount = 1,
        .colorAttachmentCount = 1,
        .pColorAttachments = &colour,
    };
    image_transition(commands, image, VK_IMAGE_LAYOUT_UNDEFINED, LAYOUT);
    vkCmdBeginRendering(commands, &info);
    vkCmdEndRendering(commands);
}

int main(int count, char **words) {
    static Easel easel;
    easel_open(&easel, count, words, &(GpuOptions){0});
    Image images[COUNT_OF(subjects)];
    for (size_t index = 0; index < COUNT_OF(subjects); index++) {
        images[index] = create(&easel.gpu, &subjects[index]);
    }

    while (easel.frame < FRAME_COUNT) {
        easel_begin(&easel, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
        for (size_t index = 0; index < COUNT_OF(subjects); index++) {
            clear(easel.commands, &images[index]);
        }
        easel_end(&easel);
        easel_run(&easel);
    }

    for (size_t index = 0; index < COUNT_OF(subjects); index++) {
        image_destroy(&easel.gpu, &images[index]);
    }
    easel_close(&easel);
}
