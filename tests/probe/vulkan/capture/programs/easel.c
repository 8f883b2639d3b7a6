#include "easel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void easel_open(Easel *easel, int count, char **words, const GpuOptions *options) {
    *easel = (Easel){.gpu = gpu_open(options), .word_count = count, .words = words};
    easel->layout = layout_create(&easel->gpu, VK_NULL_HANDLE);
    easel->commands = gpu_new_commands(&easel->gpu, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
}

void easel_close(Easel *easel) {
    for (uint32_t index = 0; index < easel->canvas_count; index++) {
        image_destroy(&easel->gpu, &easel->canvases[index].image);
        buffer_destroy(&easel->gpu, &easel->canvases[index].readback);
    }
    while (easel->pipeline_count) {
        vkDestroyPipeline(easel->gpu.device, easel->pipelines[--easel->pipeline_count], NULL);
    }
    vkDestroyPipelineLayout(easel->gpu.device, easel->layout, NULL);
    gpu_close(&easel->gpu);
}

bool easel_has_argument(const Easel *easel, const char *word) {
    for (int index = 2; index < easel->word_count; index++) {
        if (strcmp(easel->words[index], word) == 0) {
            return true;
        }
    }
    return false;
}

bool is_depth(VkFormat format) {
    return format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT_S8_UINT;
}

VkImageLayout attachment_layout(const Canvas *canvas) {
    return is_depth(canvas->options.format) ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                            : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
}

static VkImageAspectFlags aspects_of(VkFormat format) {
    VkImageAspectFlags stencil = format >= VK_FORMAT_S8_UINT ? VK_IMAGE_ASPECT_STENCIL_BIT : 0;
    return is_depth(format) ? VK_IMAGE_ASPECT_DEPTH_BIT | stencil : VK_IMAGE_ASPECT_COLOR_BIT;
}

static VkImageUsageFlags usage_of(const CanvasOptions *options) {
    VkImageUsageFlags usage = is_depth(options->format)
                                  ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                  : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    if (options->is_transient) {
        return usage | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
    }
    return options->is_private || options->samples > 1 ? usage
                                                       : usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
}

static Image create_image(const Gpu *gpu, const CanvasOptions *options, VkImageUsageFlags usage) {
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = options->format,
        .extent = {options->size.width << options->mip, options->size.height << options->mip, 1},
        .mipLevels = options->mip + 1,
        .arrayLayers = options->first_layer + options->layers,
        .samples = options->samples,
        .usage = usage,
    };
    Image image = {
        .size = options->size,
        .range = {aspects_of(options->format), options->mip, 1, options->first_layer,
                  options->layers},
    };
    image_allocate(gpu, &image, &info, options->name, 0);

    VkImageViewUsageCreateInfo stated = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO,
                                         .usage = usage};
    VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .pNext = options->view_states_usage ? &stated : NULL,
        .image = image.handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
        .format = options->format,
        .subresourceRange = image.range,
    };
    CHECK(vkCreateImageView(gpu->device, &view, NULL, &image.view));
    return image;
}

static size_t readback_size(const CanvasOptions *options) {
    return (size_t)options->size.width * options->size.height * options->layers *
           options->texel_size;
}

const Canvas *easel_add(Easel *easel, CanvasOptions options) {
    options.format = options.format ? options.format : VK_FORMAT_R8G8B8A8_UNORM;
    options.texel_size = options.texel_size ? options.texel_size : 4;
    options.samples = options.samples ? options.samples : VK_SAMPLE_COUNT_1_BIT;
    options.layers = options.layers ? options.layers : 1;

    Canvas *canvas = &easel->canvases[easel->canvas_count++];
    *canvas = (Canvas){.options = options, .usage = usage_of(&options)};
    canvas->image = create_image(&easel->gpu, &options, canvas->usage);
    if (canvas->usage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT) {
        canvas->readback = buffer_create(&easel->gpu, NULL, readback_size(&options),
                                         VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    }
    return canvas;
}

void easel_begin(const Easel *easel, VkCommandBufferUsageFlags usage) {
    gpu_begin(easel->commands, usage);
    for (uint32_t index = 0; index < easel->canvas_count; index++) {
        const Canvas *canvas = &easel->canvases[index];
        image_transition(easel->commands, &canvas->image, VK_IMAGE_LAYOUT_UNDEFINED,
                         attachment_layout(canvas));
    }
}

static void read_back(VkCommandBuffer commands, const Canvas *canvas) {
    const VkImageSubresourceRange *range = &canvas->image.range;
    VkBufferImageCopy region = {
        .imageSubresource = {range->aspectMask & ~VK_IMAGE_ASPECT_STENCIL_BIT, range->baseMipLevel,
                             range->baseArrayLayer, range->layerCount},
        .imageExtent = {canvas->image.size.width, canvas->image.size.height, 1},
    };
    image_transition(commands, &canvas->image, attachment_layout(canvas),
                     VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    vkCmdCopyImageToBuffer(commands, canvas->image.handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           canvas->readback.handle, 1, &region);
}

void easel_end(const Easel *easel) {
    for (uint32_t index = 0; index < easel->canvas_count; index++) {
        if (easel->canvases[index].readback.handle) {
            read_back(easel->commands, &easel->canvases[index]);
        }
    }

    VkMemoryBarrier to_host = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_HOST_READ_BIT,
    };
    vkCmdPipelineBarrier(easel->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0, NULL);
    CHECK(vkEndCommandBuffer(easel->commands));
}

static void save(const Easel *easel, const Canvas *canvas) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.%u.raw", easel->words[1], canvas->options.name,
             easel->frame);

    FILE *file = fopen(path, "we");
    if (!file || fwrite(canvas->readback.mapped, readback_size(&canvas->options), 1, file) != 1 ||
        fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}

void easel_save(Easel *easel) {
    for (uint32_t index = 0; index < easel->canvas_count; index++) {
        if (easel->canvases[index].readback.handle) {
            save(easel, &easel->canvases[index]);
        }
    }
    easel->frame++;
}

void easel_run(Easel *easel) {
    gpu_begin_frame(&easel->gpu);
    gpu_run(&easel->gpu, easel->commands);
    gpu_end_frame(&easel->gpu);
    easel_save(easel);
}

static VkRenderingAttachmentInfo attach(const Canvas *canvas, const Canvas *resolved,
                                        bool discards) {
    VkRenderingAttachmentInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO};
    if (!canvas) {
        return info;
    }

    bool has_depth = is_depth(canvas->options.format);
    info.imageView = canvas->image.view;
    info.imageLayout = info.resolveImageLayout = attachment_layout(canvas);
    info.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
    info.storeOp = discards ? VK_ATTACHMENT_STORE_OP_DONT_CARE : VK_ATTACHMENT_STORE_OP_STORE;
    info.clearValue = has_depth ? (VkClearValue){.depthStencil.depth = 1}
                                : (VkClearValue){.color.float32 = {0.5F, 0, 0, 1}};
    if (resolved) {
        info.resolveMode =
            has_depth ? VK_RESOLVE_MODE_SAMPLE_ZERO_BIT : VK_RESOLVE_MODE_AVERAGE_BIT;
        info.resolveImageView = resolved->image.view;
    }
    return info;
}

void easel_begin_pass(const Easel *easel, const PassOptions *options) {
    const Canvas *first = options->colour ? options->colour : options->depth;
    VkRenderingAttachmentInfo colour =
        attach(options->colour, options->resolved, options->discards);
    VkRenderingAttachmentInfo depth =
        attach(options->depth, options->colour ? NULL : options->resolved, options->discards);

    VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .flags = options->flags,
        .renderArea.extent = first->image.size,
        .layerCount = first->options.layers,
        .colorAttachmentCount = options->colour ? 1 : 0,
        .pColorAttachments = &colour,
        .pDepthAttachment = options->depth ? &depth : NULL,
    };
    set_viewport(easel->commands, first->image.size);
    vkCmdBeginRendering(easel->commands, &info);
}
