#include "probe/vulkan/capture/after_pass.h"

#include "base/range.h"
#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "spirv/heatmap.h"

// That is how Zink fills a pixel buffer, Strobo's own among them.
static bool is_copy_by_gl_driver(const CommandBuffer *buffer) {
    return buffer->device->parent && buffer->in_pass && buffer->targets &&
           buffer->targets->count == 0;
}

VkPipeline capture_bind(CommandBuffer *buffer, VkPipeline handle) {
    const Pipeline *pipeline = handles_get_object(&buffer->device->pipelines, KEY(handle));
    buffer->bound_plane = (PlaneUse){0};
    if (!pipeline || !pipeline->twin.handle || is_copy_by_gl_driver(buffer)) {
        return handle;
    }

    buffer->bound_plane =
        (PlaneUse){plane_of_slot(buffer->device, pipeline->twin.slot), pipeline->id};
    if (!buffer->bound_plane.plane) {
        publish_notice(
            NOTICE_MISSING,
            "The heatmap leaves out some pipelines: it has room for %d fragment shaders.",
            MAX_PLANES);
    }
    return buffer->bound_plane.plane ? pipeline->twin.handle : handle;
}

static bool has_plane(const PlaneUse *uses, size_t count, const Plane *plane) {
    for (size_t index = 0; index < count; index++) {
        if (uses[index].plane == plane) {
            return true;
        }
    }
    return false;
}

void capture_use_plane(CommandBuffer *buffer, PlaneUse use) {
    Recording *recording = buffer->recording;
    size_t count = recording->planes.count - recording->planes_shot;
    if (!count || !has_plane(recording->planes.items + recording->planes_shot, count, use.plane)) {
        count_loss(LOSS_NO_MEMORY, !array_try_add(&recording->planes, use));
    }
}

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
        .can_blit = true,
    };
    if (!source.image || source.image->is_presentable || target->use.role == ROLE_INPUT) {
        return;
    }

    // Without a swapchain, any colour target may turn out to be the frame's last.
    uint32_t kinds = buffer->captures;
    bool is_stored = target->use.store != VK_ATTACHMENT_STORE_OP_DONT_CARE;
    bool may_be_last = (kinds & CAPTURE_FRAMEBUFFER) && !device->presents &&
                       target->use.role != ROLE_DEPTH && is_stored;
    if ((kinds & CAPTURE_TARGETS) || may_be_last) {
        keep(buffer, is_stored ? shoot_image(device, buffer->handle, &source)
                               : shot_refused(&source, "the pass does not store it"));
    }
}

// The rows of a plane that the pass can have reached.
static VkExtent2D reached_tiles(const CommandBuffer *buffer) {
    uint32_t tile_size = stream_control()->capture.tile_size;
    uint32_t side = plane_tiles_per_side();
    uint32_t rows = (buffer->pass_end.height + tile_size - 1) / tile_size;
    return (VkExtent2D){side, (uint32_t)larger(1, smaller(rows, side))};
}

static VkDeviceSize size_of_sums(VkExtent2D tiles) {
    return (VkDeviceSize)tiles.width * tiles.height * sizeof(TileSum);
}

// GL's first row is the bottom one. A GL driver inverts the viewport of a window to put that right,
// and leaves framebuffer objects as they are.
static bool is_bottom_up(const CommandBuffer *buffer) {
    return buffer->device->parent && !buffer->viewport_is_inverted;
}

static void shoot_plane(CommandBuffer *buffer, PlaneUse use) {
    uint32_t tile_size = stream_control()->capture.tile_size;
    VkExtent2D end = buffer->pass_end;
    Shot shot = {
        .kind = SHOT_HEAT,
        .row = {.width = end.width, .height = end.height, .tile_size = tile_size},
        .pipeline = use.pipeline,
        .is_bottom_up = is_bottom_up(buffer),
        .staged = reached_tiles(buffer),
    };
    if (end.width > PLANE_PIXELS || end.height > PLANE_PIXELS) {
        publish_notice(NOTICE_MISSING, "Heatmaps cover only the first %d pixels of each side.",
                       PLANE_PIXELS);
    }

    shot.size = size_of_sums(shot.staged);
    shot.staging = readback_borrow(buffer->device, shot.size);
    count_loss(LOSS_NO_MEMORY, !shot.staging);
    if (shot.staging) {
        VkBufferCopy region = {.dstOffset = shot.staging->offset, .size = shot.size};
        buffer->next->CmdCopyBuffer(buffer->handle, use.plane->buffer.handle, shot.staging->buffer,
                                    1, &region);
        keep(buffer, shot);
    }
}

static void clear_planes(const Device *device, VkCommandBuffer commands, const PlaneUse *uses,
                         size_t count, VkDeviceSize size) {
    full_barrier(device, commands);
    for (size_t index = 0; index < count; index++) {
        if (!has_plane(uses, index, uses[index].plane)) {
            device->next.CmdFillBuffer(commands, uses[index].plane->buffer.handle, 0, size, 0);
        }
    }
    full_barrier(device, commands);
}

static void shoot_planes(CommandBuffer *buffer) {
    Recording *recording = buffer->recording;
    size_t count = recording->planes.count - recording->planes_shot;
    if (count == 0) {
        return;
    }

    const PlaneUse *uses = recording->planes.items + recording->planes_shot;
    full_barrier(buffer->device, buffer->handle);
    for (size_t index = 0; index < count; index++) {
        shoot_plane(buffer, uses[index]);
    }
    clear_planes(buffer->device, buffer->handle, uses, count, size_of_sums(reached_tiles(buffer)));
    recording->planes_shot += count;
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

void capture_clear_planes(VkCommandBuffer commands, const Recording *recording) {
    if (recording->planes.count) {
        clear_planes(recording->device, commands, recording->planes.items, recording->planes.count,
                     VK_WHOLE_SIZE);
    }
}
