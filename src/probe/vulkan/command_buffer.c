#include "probe/vulkan/command_buffer.h"

#include "probe/core/facts.h"
#include "probe/core/frames.h"
#include "probe/core/plan.h"
#include "probe/core/stream.h"
#include "probe/vulkan/capture/after_pass.h"
#include "probe/vulkan/capture/bind.h"
#include "probe/vulkan/capture/heat_shots.h"
#include "probe/vulkan/capture/statistics.h"
#include "probe/vulkan/command_pool.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/indirect.h"
#include "probe/vulkan/pass.h"
#include "probe/vulkan/stamp.h"

HandleMap command_buffers;
DrawCounter draw_counters[1 << DRAW_COUNTER_BITS];

static void borrow_counter(CommandBuffer *buffer) {
    DrawCounter *counter = counter_for(buffer->handle);
    VkCommandBuffer nobody = VK_NULL_HANDLE;
    if (atomic_compare_exchange_strong(&counter->holder, &nobody, buffer->handle)) {
        counter->next = buffer->next;
        counter->draws = 0;
        buffer->counter = counter;
    }
}

void command_buffer_return_counter(CommandBuffer *buffer) {
    buffer->counter->holder = VK_NULL_HANDLE;
    buffer->counter = &buffer->own_counter;
}

Entry *command_buffer_log(CommandBuffer *buffer, Entry entry) {
    entry.in_pass = buffer->in_pass;
    return buffer->detail == DETAIL_FRAMES ? NULL : recording_add(buffer->recording, entry);
}

void command_buffer_credit_draws(CommandBuffer *buffer) {
    if (buffer->counter->draws != buffer->draws_before_bind) {
        Id bound = buffer->pipelines[BOUND_GRAPHICS];
        buffer->pass_pipeline =
            merge_pipelines(buffer->pass_pipeline, bound ? bound : SEVERAL_PIPELINES);
        buffer->draws_before_bind = buffer->counter->draws;
        if (buffer->bound_plane.plane) {
            heat_use_plane(buffer, buffer->bound_plane);
        }
    }
}

static bool will_be_used_once(const CommandBuffer *buffer, VkCommandBufferUsageFlags flags) {
    if (flags & VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT) {
        return true;
    }
    if (buffer->recording) {
        return buffer->recording->uses == 1;
    }
    return command_pool_is_disposable(buffer->pool);
}

// Nothing can be added to a buffer later, so it gets a deep form if it may ever run in the range.
static int64_t last_frame_to_run(const CommandBuffer *buffer, bool used_once) {
    return used_once ? frame_number() + buffer->device->recording_lead : ANY_LATER_FRAME;
}

static Detail choose_detail(const CommandBuffer *buffer, bool used_once) {
    return detail_of_frames(frame_number(), last_frame_to_run(buffer, used_once));
}

// Runs of a secondary for simultaneous use would copy their passes' images over each other's.
static bool may_be_repeated(const CommandBuffer *buffer, VkCommandBufferUsageFlags flags) {
    return buffer->is_secondary && (flags & VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT) &&
           !(flags & VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT);
}

// Statistics go with listed draws, profiles need command buffers of ours, and pictures need passes.
static uint32_t choose_captures(const CommandBuffer *buffer, bool used_once,
                                VkCommandBufferUsageFlags flags) {
    uint32_t able = buffer->device->abilities.captures;
    uint32_t kinds = buffer->pool->has_graphics ? able : 0;
    uint32_t statistics = buffer->detail == DETAIL_DRAWS ? kinds & CAPTURE_STATISTICS : 0;
    kinds &= ~(CAPTURE_STATISTICS | CAPTURE_SHADERS |
               (buffer->device->presents ? CAPTURE_FRAMEBUFFER : 0));
    kinds = may_be_repeated(buffer, flags) ? 0 : kinds;
    kinds |= buffer->pool->timing == TIMING_BY_COPY ? able & CAPTURE_SHADERS : 0;

    if (!kinds) {
        return statistics;
    }
    return statistics |
           (kinds & captures_of_frames(frame_number(), last_frame_to_run(buffer, used_once)));
}

// Where two executions could use the same queries with no chance to reset them in between, there
// are no stamps: in a secondary that may be repeated, and in anything that the host must reset
// while it may still be pending.
static bool may_stamp(const CommandBuffer *buffer, bool simultaneous) {
    switch (buffer->pool->timing) {
    case TIMING_BY_COPY:
        return !buffer->is_secondary || !simultaneous;
    case TIMING_BY_HOST:
        return !buffer->is_secondary && !simultaneous;
    default:
        return false;
    }
}

static DrawState *fresh_state(CommandBuffer *buffer) {
    buffer->spare_state = buffer->spare_state ? buffer->spare_state : malloc(sizeof(DrawState));
    return buffer->spare_state ? memset(buffer->spare_state, 0, sizeof(DrawState)) : NULL;
}

static void start_recording(CommandBuffer *buffer, VkCommandBufferUsageFlags flags) {
    bool used_once = will_be_used_once(buffer, flags);
    Recording *recording = recording_renew(buffer->device, buffer->recording);

    size_t state = offsetof(CommandBuffer, may_stamp);
    memset((char *)buffer + state, 0, sizeof *buffer - state);
    buffer->recording = recording;
    command_buffer_return_counter(buffer);
    buffer->counter->draws = 0;
    buffer->views = 1;
    buffer->current_stamp = NO_STAMP;
    buffer->detail = recording ? choose_detail(buffer, used_once) : DETAIL_FRAMES;
    if (!recording) {
        return;
    }

    recording->detail = buffer->detail;
    recording->one_time = used_once;
    recording->runs_once = flags & VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
    recording->simultaneous = flags & VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;
    recording->frame_number = frame_number();
    buffer->captures = choose_captures(buffer, used_once, flags);
    recording->disturbs = buffer->detail == DETAIL_DRAWS || buffer->captures;
    buffer->may_stamp = may_stamp(buffer, recording->simultaneous);
    buffer->state = buffer->detail == DETAIL_DRAWS ? fresh_state(buffer) : NULL;
    if (!recording->disturbs) {
        borrow_counter(buffer);
    }
}

static VKAPI_ATTR VkResult VKAPI_CALL begin(VkCommandBuffer handle,
                                            const VkCommandBufferBeginInfo *info) {
    CommandBuffer *buffer = command_buffer_of(handle);
    VkResult result = buffer->next->BeginCommandBuffer(handle, info);
    start_recording(buffer, info->flags);

    // A primary's pInheritanceInfo is ignored, and may be garbage.
    if (buffer->is_secondary && (info->flags & VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT)) {
        pass_inherit(buffer, info->pInheritanceInfo);
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL end(VkCommandBuffer handle) {
    CommandBuffer *buffer = command_buffer_of(handle);
    Recording *recording = buffer->recording;

    if (buffer->is_secondary || buffer->pool->timing != TIMING_BY_COPY) {
        heat_save_planes(buffer);
    }
    if (recording) {
        command_buffer_credit_draws(buffer);
        recording->draws = buffer->counter->draws;
        recording->pipeline = buffer->in_pass ? buffer->pass_pipeline : 0;
        if (recording->has_work && !buffer->is_secondary) {
            recording->end = stamp_here(buffer);
        }
        if (!buffer->in_pass && recording->planes.count > recording->planes_shot) {
            buffer->device->planes.may_hold_leftovers = true;
        }
    }
    command_buffer_return_counter(buffer);
    return buffer->next->EndCommandBuffer(handle);
}

static void add_secondary(CommandBuffer *buffer, Recording *secondary) {
    Recording *recording = buffer->recording;
    if (secondary->has_work && !recording->has_work) {
        recording->has_work = true;
        recording->starts_by_resuming = secondary->starts_by_resuming;
    }
    if (secondary->has_work && !buffer->in_pass) {
        buffer->stamps_forbidden = recording->ends_suspended = secondary->ends_suspended;
    }

    secondary->uses++;
    recording_add_secondary(recording, secondary);
    indirect_inherit(buffer, secondary);
    statistics_inherit(recording, secondary);
    capture_inherit(buffer, secondary);
    if ((buffer->captures & ~(CAPTURE_STATISTICS | CAPTURE_SHADERS)) && !buffer->in_pass &&
        secondary->draws && secondary->simultaneous) {
        publish_notice(
            NOTICE_MISSING,
            "Passes that begin in a secondary command buffer for simultaneous use give no images.");
    }

    buffer->counter->draws += secondary->draws;
    buffer->draws_before_bind = buffer->counter->draws;
    buffer->pass_pipeline = merge_pipelines(buffer->pass_pipeline, secondary->pipeline);
}

// Whether there is work among the secondaries, and the first of it is not a resumed pass.
static bool start_afresh(uint32_t count, const VkCommandBuffer *secondaries) {
    for (uint32_t index = 0; index < count; index++) {
        const Recording *secondary = command_buffer_of(secondaries[index])->recording;
        if (secondary && secondary->has_work) {
            return !secondary->starts_by_resuming;
        }
    }
    return false;
}

static VKAPI_ATTR void VKAPI_CALL execute_commands(VkCommandBuffer handle, uint32_t count,
                                                   const VkCommandBuffer *secondaries) {
    CommandBuffer *buffer = command_buffer_of(handle);
    if (start_afresh(count, secondaries)) {
        stamp_open(buffer);
    }
    heat_save_planes(buffer);
    buffer->next->CmdExecuteCommands(handle, count, secondaries);
    stamp_expire(buffer);

    // Secondaries leave all state undefined.
    buffer->state = buffer->state ? fresh_state(buffer) : NULL;
    command_buffer_credit_draws(buffer);
    capture_forget_twins(buffer, VK_SHADER_STAGE_ALL);
    for (uint32_t index = 0; buffer->recording && index < count; index++) {
        Recording *secondary = command_buffer_of(secondaries[index])->recording;
        if (secondary) {
            add_secondary(buffer, secondary);
        }
    }
}

const Hook command_buffer_hooks[] = {
    HOOK(BeginCommandBuffer, begin),
    HOOK(EndCommandBuffer, end),
    HOOK(CmdExecuteCommands, execute_commands),
    {0},
};
