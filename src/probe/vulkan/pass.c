#include "probe/vulkan/pass.h"

#include "probe/core/facts.h"
#include "probe/vulkan/capture/after_pass.h"
#include "probe/vulkan/capture/heat_shots.h"
#include "probe/vulkan/chain.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/indirect.h"
#include "probe/vulkan/performance/performance.h"
#include "probe/vulkan/stamp.h"
#include "probe/vulkan/targets.h"

static void log_beginning(CommandBuffer *buffer, const Targets *targets, VkRect2D area) {
    if (buffer->captures) {
        capture_begin_pass(buffer, targets, area);
    }

    Entry entry = {
        .type = ENTRY_PASS_BEGIN,
        .stamp = stamp_here(buffer),
        .name = targets_name(targets),
        .state = targets_state(targets),
    };
    command_buffer_log(buffer, entry);
}

static void enter_subpass(CommandBuffer *buffer, uint32_t view_mask, bool takes_commands) {
    buffer->views = view_mask ? (uint32_t)__builtin_popcount(view_mask) : 1;
    buffer->stamps_forbidden = !takes_commands;
    stamp_expire(buffer);
}

// Without the render pass we would not know how many queries a stamp uses up.
static void enter_numbered_subpass(CommandBuffer *buffer, uint32_t index,
                                   VkSubpassContents contents) {
    const RenderPass *pass = buffer->render_pass;
    bool known = pass && index < pass->subpasses.count;

    buffer->subpass = index;
    enter_subpass(buffer, known ? pass->subpasses.items[index].view_mask : 0,
                  known && contents != VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
}

static void enter(CommandBuffer *buffer) {
    buffer->in_pass = true;
    buffer->pass_pipeline = 0;
    buffer->draws_before_pass = buffer->draws_before_bind = buffer->counter->draws;
}

// A suspended pass may be followed by nothing of ours, so its last stamp goes inside it.
static void before_leaving(CommandBuffer *buffer) {
    stamp_expire(buffer);
    if (buffer->pass_suspends && !buffer->is_secondary) {
        stamp_here(buffer);
    }
}

static void capture_pass(CommandBuffer *buffer, bool suspends) {
    Recording *recording = buffer->recording;
    if (suspends && recording->planes.count > recording->planes_shot) {
        publish_notice(NOTICE_MISSING, "The heatmap of a suspended pass covers only the pipelines "
                                       "in the command buffer where it ends.");
    }
    if (suspends) {
        return;
    }

    Entry entry = {.type = ENTRY_SHOTS, .stamp = (Stamp)recording->shots.count};
    entry.amount = capture_end_pass(buffer);
    command_buffer_log(buffer, entry);
    if (entry.amount > recording->shots_in_planes) {
        stamp_expire(buffer);
    }
}

static void leave(CommandBuffer *buffer) {
    bool suspends = buffer->pass_suspends;
    command_buffer_credit_draws(buffer);
    buffer->in_pass = buffer->pass_suspends = false;
    buffer->render_pass = NULL;
    buffer->views = 1;
    buffer->stamps_forbidden = suspends;
    if (buffer->recording) {
        buffer->recording->ends_suspended = suspends;
    }
    if (buffer->is_counting) {
        performance_end(buffer);
    }

    if (buffer->detail >= DETAIL_PASSES) {
        command_buffer_log(buffer, (Entry){
                                       .type = suspends ? ENTRY_PASS_SUSPEND : ENTRY_PASS_END,
                                       .stamp = stamp_here(buffer),
                                       .amount = buffer->counter->draws - buffer->draws_before_pass,
                                       .pipeline = buffer->pass_pipeline,
                                   });
    }
    indirect_copy(buffer);
    if (buffer->captures) {
        capture_pass(buffer, suspends);
    }
}

void pass_inherit(CommandBuffer *buffer, const VkCommandBufferInheritanceInfo *inheritance) {
    enter(buffer);
    if (inheritance->renderPass) {
        buffer->render_pass = render_pass_of(buffer->device, inheritance->renderPass);
        enter_numbered_subpass(buffer, inheritance->subpass, VK_SUBPASS_CONTENTS_INLINE);
        return;
    }

    const VkCommandBufferInheritanceRenderingInfo *rendering =
        chain_find(inheritance, VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO);
    enter_subpass(buffer, rendering ? rendering->viewMask : 0, true);
}

static CommandBuffer *begin_instance(VkCommandBuffer handle, const VkRenderPassBeginInfo *info,
                                     VkSubpassContents contents) {
    CommandBuffer *buffer = command_buffer_of(handle);
    stamp_open(buffer);
    heat_save_planes(buffer);
    if (buffer->detail >= DETAIL_PASSES) {
        Targets targets;
        targets_of_instance(&targets, buffer->device, info);
        log_beginning(buffer, &targets, info->renderArea);
    }

    // A later subpass might execute secondaries, which no performance query may span.
    const RenderPass *pass = render_pass_of(buffer->device, info->renderPass);
    if (pass && pass->subpasses.count == 1 && contents == VK_SUBPASS_CONTENTS_INLINE) {
        performance_begin(buffer);
    }

    enter(buffer);
    buffer->render_pass = pass;
    enter_numbered_subpass(buffer, 0, contents);
    return buffer;
}

static VKAPI_ATTR void VKAPI_CALL begin_render_pass(VkCommandBuffer handle,
                                                    const VkRenderPassBeginInfo *info,
                                                    VkSubpassContents contents) {
    CommandBuffer *buffer = begin_instance(handle, info, contents);
    buffer->next->CmdBeginRenderPass(handle, info, contents);
    stamp_keep_scene(buffer);
}

static VKAPI_ATTR void VKAPI_CALL begin_render_pass2(VkCommandBuffer handle,
                                                     const VkRenderPassBeginInfo *info,
                                                     const VkSubpassBeginInfo *subpass) {
    CommandBuffer *buffer = begin_instance(handle, info, subpass->contents);
    buffer->next->CmdBeginRenderPass2(handle, info, subpass);
    stamp_keep_scene(buffer);
}

static VKAPI_ATTR void VKAPI_CALL next_subpass(VkCommandBuffer handle, VkSubpassContents contents) {
    CommandBuffer *buffer = command_buffer_of(handle);
    buffer->next->CmdNextSubpass(handle, contents);
    enter_numbered_subpass(buffer, buffer->subpass + 1, contents);
}

static VKAPI_ATTR void VKAPI_CALL next_subpass2(VkCommandBuffer handle,
                                                const VkSubpassBeginInfo *begin,
                                                const VkSubpassEndInfo *end) {
    CommandBuffer *buffer = command_buffer_of(handle);
    buffer->next->CmdNextSubpass2(handle, begin, end);
    enter_numbered_subpass(buffer, buffer->subpass + 1, begin->contents);
}

static VKAPI_ATTR void VKAPI_CALL end_render_pass(VkCommandBuffer handle) {
    CommandBuffer *buffer = command_buffer_of(handle);
    before_leaving(buffer);
    buffer->next->CmdEndRenderPass(handle);
    leave(buffer);
}

static VKAPI_ATTR void VKAPI_CALL end_render_pass2(VkCommandBuffer handle,
                                                   const VkSubpassEndInfo *end) {
    CommandBuffer *buffer = command_buffer_of(handle);
    before_leaving(buffer);
    buffer->next->CmdEndRenderPass2(handle, end);
    leave(buffer);
}

static void before_rendering(CommandBuffer *buffer, const VkRenderingInfo *info) {
    stamp_open(buffer);
    heat_save_planes(buffer);
    if (buffer->detail >= DETAIL_PASSES) {
        Targets targets;
        targets_of_rendering(&targets, buffer->device, info);
        log_beginning(buffer, &targets, info->renderArea);
    }
    if (!(info->flags &
          (VK_RENDERING_SUSPENDING_BIT | VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT))) {
        performance_begin(buffer);
    }
}

static void before_resuming(CommandBuffer *buffer, const VkRenderingInfo *info) {
    if (buffer->recording && !buffer->recording->has_work) {
        buffer->recording->starts_by_resuming = true;
    }
    if (buffer->captures) {
        Targets targets;
        targets_of_rendering(&targets, buffer->device, info);
        capture_begin_pass(buffer, &targets, info->renderArea);
    }
}

static VKAPI_ATTR void VKAPI_CALL begin_rendering(VkCommandBuffer handle,
                                                  const VkRenderingInfo *info) {
    CommandBuffer *buffer = command_buffer_of(handle);
    if (!(info->flags & VK_RENDERING_RESUMING_BIT)) {
        before_rendering(buffer, info);
    } else {
        before_resuming(buffer, info);
    }

    buffer->next->CmdBeginRendering(handle, info);
    enter(buffer);
    enter_subpass(buffer, info->viewMask,
                  !(info->flags & VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT));
    buffer->pass_suspends = info->flags & VK_RENDERING_SUSPENDING_BIT;

    // A buffer that starts by resuming a pass gets its first stamp only now.
    stamp_open(buffer);
    stamp_keep_scene(buffer);
}

static VKAPI_ATTR void VKAPI_CALL end_rendering(VkCommandBuffer handle) {
    CommandBuffer *buffer = command_buffer_of(handle);
    before_leaving(buffer);
    buffer->next->CmdEndRendering(handle);
    leave(buffer);
}

#ifdef VK_KHR_maintenance10
static VKAPI_ATTR void VKAPI_CALL end_rendering2(VkCommandBuffer handle,
                                                 const VkRenderingEndInfoKHR *info) {
    CommandBuffer *buffer = command_buffer_of(handle);
    before_leaving(buffer);
    buffer->next->CmdEndRendering2KHR(handle, info);
    leave(buffer);
}
#endif

const Hook pass_hooks[] = {
    HOOK(CmdBeginRenderPass, begin_render_pass),
    HOOK(CmdBeginRenderPass2, begin_render_pass2),
    HOOK(CmdNextSubpass, next_subpass),
    HOOK(CmdNextSubpass2, next_subpass2),
    HOOK(CmdEndRenderPass, end_render_pass),
    HOOK(CmdEndRenderPass2, end_render_pass2),
    HOOK(CmdBeginRendering, begin_rendering),
    HOOK(CmdEndRendering, end_rendering),
#ifdef VK_KHR_maintenance10
    HOOK(CmdEndRendering2KHR, end_rendering2),
#endif
    {0},
};
