#include "probe/vulkan/capture/after_pass.h"

#include "probe/core/stream.h"
#include "probe/vulkan/capture/heat_shots.h"

void capture_begin_pass(CommandBuffer *buffer, const Targets *targets, VkRect2D area) {
    buffer->spare_targets = buffer->spare_targets ? buffer->spare_targets : malloc(sizeof *targets);
    buffer->targets =
        buffer->spare_targets ? memcpy(buffer->spare_targets, targets, sizeof *targets) : NULL;
    buffer->pass_end =
        (VkExtent2D){area.offset.x + area.extent.width, area.offset.y + area.extent.height};
}

static void keep(CommandBuffer *buffer, Shot shot) {
    Shots *shots = &buffer->recording->shots;
    shots->items[shots->count++] = shot;
}

static void shoot_target(CommandBuffer *buffer, const Target *target) {
    Device *device = buffer->device;
    const ImageView *view = target->view;
    ShotSource source = {
        .handle = view->image_handle,
        .image = image_of(device, view->image_handle),
        .format = view->format,
        .range = view->range,
        .layout = target->use.final_layout,
        .stencil_is_apart = target->use.stencil_is_apart,
        .can_blit = true,
    };
    if (!source.image || source.image->is_presentable || target->use.role == ROLE_INPUT) {
        return;
    }

    // Without a swapchain, any colour target may turn out to be the frame's last.
    uint32_t kinds = buffer->captures;
    bool is_stored = target->use.store != VK_ATTACHMENT_STORE_OP_DONT_CARE;
    bool is_colour = format_aspects(view->format) == VK_IMAGE_ASPECT_COLOR_BIT;
    bool may_be_last = (kinds & CAPTURE_FRAMEBUFFER) && !device->presents && is_colour && is_stored;
    if (!(kinds & CAPTURE_TARGETS) && !may_be_last) {
        return;
    }

    if (!is_stored) {
        keep(buffer, shot_refused(&source, "the pass does not store it"));
    } else if (buffer->is_secondary && target->use.role == ROLE_DEPTH &&
               source.image->shape.samples > 1) {
        keep(buffer, shot_refused(&source, "a secondary command buffer cannot resolve depth"));
    } else {
        keep(buffer, shoot_image(device, buffer->handle, &source));
    }
}

uint32_t capture_end_pass(CommandBuffer *buffer) {
    Recording *recording = buffer->recording;
    size_t before = recording->shots.count;
    if (!buffer->targets ||
        !array_try_reserve(&recording->shots, before + MAX_TARGETS + recording->planes.count)) {
        return 0;
    }

    for (uint32_t index = 0; index < buffer->targets->count; index++) {
        shoot_target(buffer, &buffer->targets->items[index]);
    }
    shoot_planes(buffer);
    return (uint32_t)(recording->shots.count - before);
}

void capture_inherit(CommandBuffer *buffer, const Recording *secondary) {
    Recording *recording = buffer->recording;
    heat_inherit(buffer, secondary);
    array_each (use, &secondary->gauges) {
        count_loss(LOSS_NO_MEMORY, !gauge_uses_add(&recording->gauges, *use));
    }

    array_each (shot, &secondary->shots) {
        Shot borrowed = *shot;
        borrowed.is_borrowed = true;
        recording->lists_are_spoilt |= !array_try_add(&recording->shots, borrowed);
    }
}
