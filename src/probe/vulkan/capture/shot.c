#include "probe/vulkan/capture/shot.h"

#include "base/range.h"
#include "probe/core/facts.h"
#include "probe/core/intern.h"
#include "probe/core/pictures.h"
#include "probe/vulkan/own_commands.h"

enum {
    MAX_LAYERS = 64
};

// An image on its way to the buffer, in TRANSFER_SRC_OPTIMAL layout.
typedef struct {
    Device *device;
    VkCommandBuffer commands;
    VkFormat format;
    VkImage image;
    VkImageSubresourceLayers layers;
    VkExtent2D size;
    VkImageAspectFlags moving; // the aspects that change layout together
} Stage;

void shots_free(Device *device, Shots *shots) {
    array_each (shot, shots) {
        if (shot->is_borrowed) {
            continue;
        }
        rooms_return(device, shot->staging);
        depth_resolve_destroy(device, &shot->depth_resolve);
        own_image_destroy(device, &shot->resolved);
        own_image_destroy(device, &shot->scaled);
    }
    array_free(shots);
}

int64_t shots_size(const Shots *shots) {
    int64_t size = 0;
    array_each (shot, shots) {
        size += rooms_size(shot->staging);
        size += (int64_t)(shot->resolved.memory.size + shot->scaled.memory.size);
    }
    return size;
}

// What the depth aspect alone looks like in a buffer.
static VkFormat format_in_buffer(VkFormat format) {
    switch (format) {
    case VK_FORMAT_D16_UNORM_S8_UINT:
        return VK_FORMAT_D16_UNORM;
    case VK_FORMAT_D24_UNORM_S8_UINT:
        return VK_FORMAT_X8_D24_UNORM_PACK32;
    case VK_FORMAT_D32_SFLOAT_S8_UINT:
        return VK_FORMAT_D32_SFLOAT;
    default:
        return format;
    }
}

static void transition(const Stage *stage, VkImageLayout from, VkImageLayout to) {
    const VkImageSubresourceLayers *layers = &stage->layers;
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = stage->image,
        .subresourceRange = {stage->moving, layers->mipLevel, 1, layers->baseArrayLayer,
                             layers->layerCount},
    };
    stage->device->next.CmdPipelineBarrier(stage->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                           VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL,
                                           1, &barrier);
}

static Stage next_stage(const Stage *from, const OwnImage *image, VkExtent2D size) {
    Stage to = *from;
    to.image = image->handle;
    to.layers.mipLevel = to.layers.baseArrayLayer = 0;
    to.size = size;
    to.moving = format_aspects(to.format);
    return to;
}

static Stage begin_writing(const Stage *from, const OwnImage *image, VkExtent2D size) {
    Stage to = next_stage(from, image, size);
    transition(&to, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    return to;
}

static Stage resolve(const Stage *from, const OwnImage *image) {
    Stage to = begin_writing(from, image, from->size);
    VkImageResolve region = {.srcSubresource = from->layers,
                             .dstSubresource = to.layers,
                             .extent = {to.size.width, to.size.height, 1}};
    to.device->next.CmdResolveImage(to.commands, from->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                    to.image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    transition(&to, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    return to;
}

static Stage shrink(const Stage *from, const OwnImage *image, VkExtent2D size, VkFilter filter) {
    Stage to = begin_writing(from, image, size);
    VkImageBlit region = {
        .srcSubresource = from->layers,
        .srcOffsets[1] = {(int32_t)from->size.width, (int32_t)from->size.height, 1},
        .dstSubresource = to.layers,
        .dstOffsets[1] = {(int32_t)size.width, (int32_t)size.height, 1},
    };
    to.device->next.CmdBlitImage(to.commands, from->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                 to.image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region,
                                 filter);
    transition(&to, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    return to;
}

Shot shot_refused(const ShotSource *source, const char *reason) {
    VkExtent2D size = source_size(source);
    return (Shot){
        .kind =
            format_aspects(source->format) == VK_IMAGE_ASPECT_COLOR_BIT ? SHOT_COLOUR : SHOT_DEPTH,
        .layers = 1,
        .row =
            {
                .width = scaled_side(size.width),
                .height = scaled_side(size.height),
                .resource = source->image->id,
                .layer = source->range.baseArrayLayer,
                .format = enum_text(vk_format_names, format_in_buffer(source->format)),
                .reason = intern_text(reason),
            },
    };
}

static VkFormatFeatureFlags features_of(const Device *device, VkFormat format) {
    VkFormatProperties properties;
    device->instance->next.GetPhysicalDeviceFormatProperties(device->physical, format, &properties);
    return properties.optimalTilingFeatures;
}

static bool prepare_resolve(Shot *shot, const Stage *stage, VkSampleCountFlagBits samples) {
    if (!own_image_create(stage->device, &shot->resolved, stage->format, stage->size,
                          shot->layers)) {
        return false;
    }

    DepthResolveOptions options = {
        .source = stage->image,
        .target = shot->resolved.handle,
        .format = stage->format,
        .samples = samples,
        .layers = stage->layers,
        .size = stage->size,
    };
    return shot->kind != SHOT_DEPTH ||
           depth_resolve_create(stage->device, &shot->depth_resolve, &options);
}

// A copy starts at a multiple of the texel's size, which need not be a power of two.
static bool borrow_staging(Device *device, Shot *shot) {
    uint32_t texel = shot->texel_size;
    VkDeviceSize size =
        (VkDeviceSize)shot->staged.width * shot->staged.height * shot->layers * texel;
    shot->staging = room_borrow(device, FOR_READBACK, size + (texel & (texel - 1) ? texel : 0));
    if (shot->staging) {
        shot->padding = (uint32_t)((texel - shot->staging->offset % texel) % texel);
        shot->size = shot->padding + size;
    }
    return shot->staging;
}

static bool make_room(Shot *shot, const Stage *stage, const ShotSource *source) {
    const VkFormatFeatureFlags blits =
        VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT;
    Device *device = stage->device;
    VkExtent2D wanted = {(uint32_t)shot->row.width, (uint32_t)shot->row.height};
    bool shrinks = (wanted.width != stage->size.width || wanted.height != stage->size.height) &&
                   source->can_blit && (features_of(device, stage->format) & blits) == blits;

    shot->layers = stage->layers.layerCount;
    shot->staged = shrinks ? wanted : stage->size;
    shot->texel_size = format_size(format_in_buffer(source->format));

    VkSampleCountFlagBits samples = source->image->shape.samples;
    return (samples == 1 || prepare_resolve(shot, stage, samples)) &&
           (!shrinks ||
            own_image_create(device, &shot->scaled, stage->format, wanted, shot->layers)) &&
           borrow_staging(device, shot);
}

static void record_copy(const Shot *shot, Stage stage) {
    if (shot->depth_resolve.pass) {
        depth_resolve_record(stage.device, stage.commands, &shot->depth_resolve, stage.size);
        stage = next_stage(&stage, &shot->resolved, stage.size);
    } else if (shot->resolved.handle) {
        stage = resolve(&stage, &shot->resolved);
    }
    if (shot->scaled.handle) {
        bool smooth =
            shot->kind == SHOT_COLOUR && (features_of(stage.device, stage.format) &
                                          VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT);
        stage = shrink(&stage, &shot->scaled, shot->staged,
                       smooth ? VK_FILTER_LINEAR : VK_FILTER_NEAREST);
    }

    VkBufferImageCopy region = {
        .bufferOffset = shot->staging->offset + shot->padding,
        .imageSubresource = stage.layers,
        .imageExtent = {stage.size.width, stage.size.height, 1},
    };
    stage.device->next.CmdCopyImageToBuffer(stage.commands, stage.image,
                                            VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                            shot->staging->buffer, 1, &region);
}

Shot shoot_image(Device *device, VkCommandBuffer commands, const ShotSource *source) {
    Shot shot = shot_refused(source, source_obstacle(device, source));
    if (shot.row.reason) {
        return shot;
    }

    const VkImageSubresourceRange *range = &source->range;
    int64_t layers =
        smaller(range->layerCount, source->image->shape.layers - range->baseArrayLayer);
    if (layers > MAX_LAYERS) {
        publish_notice(NOTICE_MISSING, "Only the first %d layers of a target are saved.",
                       MAX_LAYERS);
    }

    Stage stage = {
        .device = device,
        .commands = commands,
        .format = source->image->shape.format,
        .image = source->handle,
        .layers = {shot.kind == SHOT_DEPTH ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
                   range->baseMipLevel, range->baseArrayLayer,
                   (uint32_t)smaller(layers, MAX_LAYERS)},
        .size = source_size(source),
        .moving = source_moving_aspects(source),
    };
    if (!make_room(&shot, &stage, source)) {
        shot.row.reason = intern_text("there was no memory for a copy");
        return shot;
    }

    full_barrier(device, commands);
    transition(&stage, source->layout, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    record_copy(&shot, stage);
    transition(&stage, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, source->layout);
    full_barrier(device, commands);
    return shot;
}
