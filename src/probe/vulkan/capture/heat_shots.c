#include "probe/vulkan/capture/heat_shots.h"

#include "base/range.h"
#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "spirv/heatmap.h"

static bool has_plane(const PlaneUse *uses, size_t count, const Plane *plane) {
    for (size_t index = 0; index < count; index++) {
        if (uses[index].plane == plane) {
            return true;
        }
    }
    return false;
}

void heat_use_plane(CommandBuffer *buffer, PlaneUse use) {
    Recording *recording = buffer->recording;
    size_t count = recording->planes.count - recording->planes_shot;
    if (!count || !has_plane(recording->planes.items + recording->planes_shot, count, use.plane)) {
        count_loss(LOSS_NO_MEMORY, !array_try_add(&recording->planes, use));
    }
}

// Those that it has shot itself go before ours that are yet to be.
void heat_inherit(CommandBuffer *buffer, const Recording *secondary) {
    Recording *recording = buffer->recording;
    for (size_t index = 0; index < secondary->planes.count; index++) {
        PlaneUse use = secondary->planes.items[index];
        if (index >= secondary->planes_shot) {
            heat_use_plane(buffer, use);
        } else if (array_try_add(&recording->planes, use)) {
            *array_last(&recording->planes) = recording->planes.items[recording->planes_shot];
            recording->planes.items[recording->planes_shot++] = use;
        }
    }
}

// The part of a plane that the pass can have reached, as it is to lie in the staging buffer.
typedef struct {
    VkExtent2D tiles;
    uint32_t count;
    VkBufferCopy strips[PLANE_STRIPS];
} Reach;

static uint32_t parts_to_cover(uint32_t length, uint32_t part, uint32_t most) {
    return (uint32_t)larger(1, smaller((length + part - 1) / part, most));
}

static Reach reach_of(const CommandBuffer *buffer) {
    uint32_t tile_size = stream_control()->capture.tile_size;
    uint32_t across = plane_strip_tiles();
    uint32_t side = across * PLANE_STRIPS;
    uint32_t rows = parts_to_cover(buffer->pass_end.height, tile_size, side);
    uint32_t count = parts_to_cover(buffer->pass_end.width, across * tile_size, PLANE_STRIPS);

    Reach reach = {.tiles = {count * across, rows}, .count = count};
    VkDeviceSize row_size = across * sizeof(TileSum);
    for (uint32_t strip = 0; strip < count; strip++) {
        reach.strips[strip] =
            (VkBufferCopy){row_size * side * strip, row_size * rows * strip, row_size * rows};
    }
    return reach;
}

// GL's first row is the bottom one. A GL driver inverts the viewport of a window to put that right,
// and leaves framebuffer objects as they are.
static bool is_bottom_up(const CommandBuffer *buffer) {
    return buffer->device->parent && !buffer->is_upright;
}

static void shoot_plane(CommandBuffer *buffer, PlaneUse use, Reach reach) {
    VkExtent2D end = buffer->pass_end;
    Shot shot = {
        .kind = SHOT_HEAT,
        .row = {.width = end.width,
                .height = end.height,
                .tile_size = stream_control()->capture.tile_size},
        .pipeline = use.pipeline,
        .is_bottom_up = is_bottom_up(buffer),
        .staged = reach.tiles,
        .size = reach.count * reach.strips[0].size,
    };
    shot.staging = readback_borrow(buffer->device, shot.size);
    if (!shot.staging) {
        count_loss(LOSS_NO_MEMORY, 1);
        return;
    }

    for (uint32_t strip = 0; strip < reach.count; strip++) {
        reach.strips[strip].dstOffset += shot.staging->offset;
    }
    buffer->next->CmdCopyBuffer(buffer->handle, use.plane->buffer.handle, shot.staging->buffer,
                                reach.count, reach.strips);
    Shots *shots = &buffer->recording->shots;
    shots->items[shots->count++] = shot;
}

void shoot_planes(CommandBuffer *buffer) {
    Recording *recording = buffer->recording;
    if (recording->planes.count == recording->planes_shot) {
        return;
    }
    if (buffer->pass_end.width > PLANE_PIXELS || buffer->pass_end.height > PLANE_PIXELS) {
        publish_notice(NOTICE_MISSING, "Heatmaps cover only the first %d pixels of each side.",
                       PLANE_PIXELS);
    }

    const PlaneUse *first = recording->planes.items + recording->planes_shot;
    const PlaneUse *end = recording->planes.items + recording->planes.count;
    Reach reach = reach_of(buffer);
    full_barrier(buffer->device, buffer->handle);
    for (const PlaneUse *use = first; use < end; use++) {
        shoot_plane(buffer, *use, reach);
    }

    full_barrier(buffer->device, buffer->handle);
    for (const PlaneUse *use = first; use < end; use++) {
        for (uint32_t strip = 0; strip < reach.count; strip++) {
            buffer->next->CmdFillBuffer(buffer->handle, use->plane->buffer.handle,
                                        reach.strips[strip].srcOffset, reach.strips[strip].size, 0);
        }
    }
    full_barrier_to_host(buffer->device, buffer->handle);
    recording->planes_shot = recording->planes.count;
}

bool heat_needs_clearing(const Recording *recording) {
    bool needs = recording->planes.count && recording->device->planes.may_hold_leftovers;
    array_each (use, &recording->planes) {
        needs = needs || !use->plane->was_cleared;
    }
    return needs;
}

void heat_clear_planes(VkCommandBuffer commands, const Recording *recording) {
    const Device *device = recording->device;
    const PlaneUse *uses = recording->planes.items;
    if (!heat_needs_clearing(recording)) {
        return;
    }

    full_barrier(device, commands);
    for (size_t index = 0; index < recording->planes.count; index++) {
        if (!has_plane(uses, index, uses[index].plane)) {
            device->next.CmdFillBuffer(commands, uses[index].plane->buffer.handle, 0, VK_WHOLE_SIZE,
                                       0);
            uses[index].plane->was_cleared = true;
        }
    }
    full_barrier(device, commands);
}
