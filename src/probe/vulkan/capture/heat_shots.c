#include "probe/vulkan/capture/heat_shots.h"

#include "base/range.h"
#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "probe/vulkan/own_commands.h"
#include "probe/vulkan/stamp.h"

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

// The part of a plane that the pass can have reached.
static VkExtent2D tiles_reached(const CommandBuffer *buffer) {
    uint32_t size = stream_control()->capture.tile_size;
    VkExtent2D end = buffer->pass_end;
    return (VkExtent2D){
        (uint32_t)larger(1, smaller((end.width + size - 1) / size, plane_tiles())),
        (uint32_t)larger(1, smaller((end.height + size - 1) / size, plane_tiles()))};
}

// GL's first row is the bottom one. A GL driver inverts the viewport of a window to put that right,
// and leaves framebuffer objects as they are.
static bool is_bottom_up(const CommandBuffer *buffer) {
    return buffer->device->parent && !buffer->is_upright;
}

static Shot shot_of_plane(const CommandBuffer *buffer, PlaneUse use) {
    VkExtent2D tiles = tiles_reached(buffer);
    return (Shot){
        .kind = SHOT_HEAT,
        .row = {.width = buffer->pass_end.width,
                .height = buffer->pass_end.height,
                .tile_size = stream_control()->capture.tile_size},
        .pipeline = use.pipeline,
        .sums = use.plane->sums,
        .is_bottom_up = is_bottom_up(buffer),
        .staged = tiles,
        .size = size_of_plane_rows(tiles.height),
    };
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

    for (; recording->planes_shot < recording->planes.count; recording->planes_shot++) {
        PlaneUse use = recording->planes.items[recording->planes_shot];
        recording->shots.items[recording->shots.count++] = shot_of_plane(buffer, use);
        recording->shots_in_planes++;
    }
}

static size_t first_in_planes(const Recording *recording) {
    return recording->shots.count - recording->shots_in_planes;
}

static void await_shaders(const Device *device, VkCommandBuffer commands) {
    memory_barrier(device, commands, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                   VK_PIPELINE_STAGE_TRANSFER_BIT);
}

// Due once they have been copied.
static void empty_planes(VkCommandBuffer commands, const Recording *recording) {
    const Device *device = recording->device;
    memory_barrier(device, commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                   VK_PIPELINE_STAGE_TRANSFER_BIT);
    for (size_t index = first_in_planes(recording); index < recording->shots.count; index++) {
        const Shot *shot = &recording->shots.items[index];
        device->next.CmdFillBuffer(commands, shot->sums->buffer, shot->sums->offset, shot->size, 0);
    }
    memory_barrier(device, commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                   VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT |
                       VK_PIPELINE_STAGE_HOST_BIT);
}

void heat_save_planes(CommandBuffer *buffer) {
    Recording *recording = buffer->recording;
    if (!recording || !recording->shots_in_planes) {
        return;
    }

    await_shaders(buffer->device, buffer->handle);
    for (size_t index = first_in_planes(recording); index < recording->shots.count; index++) {
        Shot *shot = &recording->shots.items[index];
        shot->staging = room_borrow(buffer->device, FOR_READBACK, shot->size);
        if (shot->staging) {
            room_copy(buffer->device, buffer->handle, shot->sums, shot->staging, shot->size);
        }
    }
    empty_planes(buffer->handle, recording);
    recording->shots_in_planes = 0;
    stamp_expire(buffer);
}

void heat_take_planes(Submission *submission, VkCommandBuffer commands, Execution *execution) {
    const Recording *recording = execution->recording;
    await_shaders(recording->device, commands);
    for (size_t index = first_in_planes(recording); index < recording->shots.count; index++) {
        const Shot *shot = &recording->shots.items[index];
        execution->shots[index] = submission_copy_out(submission, commands, shot->sums, shot->size);
    }
    empty_planes(commands, recording);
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
            const Room *sums = uses[index].plane->sums;
            device->next.CmdFillBuffer(commands, sums->buffer, sums->offset,
                                       size_of_plane_rows(plane_tiles()), 0);
            uses[index].plane->was_cleared = true;
        }
    }
    full_barrier(device, commands);
}
