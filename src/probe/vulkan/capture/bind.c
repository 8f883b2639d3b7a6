#include "probe/vulkan/capture/bind.h"

#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "probe/vulkan/hooks.h"
#include "probe/vulkan/pipeline.h"
#include "probe/vulkan/targets.h"

bool captures_follow_state(const Control *control) {
    return may_list_draws(control) || (control->capture.allowed & REWRITING_CAPTURES);
}

static void use_plane(CommandBuffer *buffer, const Pipeline *pipeline) {
    Device *device = buffer->device;
    if (!(buffer->captures & CAPTURE_HEATMAP)) {
        device->planes.may_hold_leftovers = true;
        return;
    }

    buffer->bound_plane =
        (PlaneUse){plane_of_slot(device, pipeline->twins.plane_slot), pipeline->id};
    if (!buffer->bound_plane.plane) {
        publish_notice(
            NOTICE_MISSING,
            "The heatmap leaves out some pipelines: it has room for %d fragment shaders.",
            MAX_PLANES);
    }
}

void capture_use_gauges(CommandBuffer *buffer, const Pipeline *pipeline) {
    array_each (gauge, &pipeline->twins.gauges) {
        bool is_used = gauge_prepare(buffer->device, *gauge) &&
                       gauge_uses_add(&buffer->recording->gauges, (GaugeUse){*gauge, pipeline->id});
        count_loss(LOSS_NO_MEMORY, !is_used);
    }
}

static const TwinForms *forms_to_bind(const CommandBuffer *buffer, const Twins *twins) {
    return &twins->forms[purpose_of(buffer->captures)];
}

static uint64_t form_for_state(const CommandBuffer *buffer, const Twins *twins) {
    const TwinForms *forms = forms_to_bind(buffer, twins);
    uint32_t hazards = twins->hazards.certain |
                       (twins->hazards.dynamic & ~buffer->choice.hazards_ruled_out) |
                       hazards_of_device(buffer->device);
    return early_tests_are_safe(twins->tests, state_with(hazards)) ? forms->usual : forms->late;
}

static void bind_as(const CommandBuffer *buffer, const StandIn *stand_in, uint64_t handle) {
#ifdef VK_EXT_shader_object
    if (stand_in->is_shader_object) {
        VkShaderStageFlagBits stage = stand_in->stages;
        VkShaderEXT shader = (VkShaderEXT)handle;
        buffer->next->CmdBindShadersEXT(buffer->handle, 1, &stage, &shader);
        return;
    }
#endif
    VkPipelineBindPoint point = stand_in->stages == VK_SHADER_STAGE_COMPUTE_BIT
                                    ? VK_PIPELINE_BIND_POINT_COMPUTE
                                    : VK_PIPELINE_BIND_POINT_GRAPHICS;
    buffer->next->CmdBindPipeline(buffer->handle, point, (VkPipeline)handle);
}

static void rebind(CommandBuffer *buffer, uint64_t twin) {
    StandIn *stand_in = buffer->choice.stand_in;
    if (twin != stand_in->twin) {
        stand_in->twin = twin;
        bind_as(buffer, stand_in, twin);
    }
}

#define each_stand_in(stand_in, buffer)                                                           \
    for (StandIn *stand_in = (buffer)->stand_ins; stand_in < (buffer)->stand_ins + MAX_STAND_INS; \
         stand_in++)                                                                              \
        if (stand_in->stages)

void capture_bind_originals(CommandBuffer *buffer) {
    each_stand_in (stand_in, buffer) {
        bind_as(buffer, stand_in, stand_in->original);
        publish_notice(NOTICE_MISSING,
                       "Heatmaps and profiles leave out the work of device-generated commands.");
    }
}

void capture_bind_twins(CommandBuffer *buffer) {
    each_stand_in (stand_in, buffer) {
        bind_as(buffer, stand_in, stand_in->twin);
    }
}

void capture_forget_twins(CommandBuffer *buffer, VkShaderStageFlags stages) {
    each_stand_in (stand_in, buffer) {
        stand_in->stages = stand_in->stages & stages ? 0 : stand_in->stages;
    }
    if (stages & VK_SHADER_STAGE_FRAGMENT_BIT) {
        buffer->bound_plane = (PlaneUse){0};
        buffer->choice.pipeline = NULL;
    }
}

void capture_before_draw(CommandBuffer *buffer) {
    rebind(buffer, form_for_state(buffer, &buffer->choice.pipeline->twins));
}

// That is how Zink fills a pixel buffer, Strobo's own among them.
static bool is_copy_by_gl_driver(const CommandBuffer *buffer) {
    return buffer->device->parent && buffer->in_pass && buffer->targets &&
           buffer->targets->count == 0;
}

uint64_t capture_choose_twin(CommandBuffer *buffer, uint64_t handle, VkShaderStageFlags stages) {
    const Pipeline *pipeline = handles_get_object(&buffer->device->pipelines, handle);
    capture_forget_twins(buffer, stages);

    uint64_t twin = pipeline ? form_for_state(buffer, &pipeline->twins) : 0;
    if (!twin || is_copy_by_gl_driver(buffer)) {
        return handle;
    }

    StandIn *stand_in = &buffer->stand_ins[__builtin_ctz(stages) % MAX_STAND_INS];
    *stand_in = (StandIn){stages, pipeline->twins.are_shader_objects, handle, twin};
    if (forms_to_bind(buffer, &pipeline->twins)->late) {
        buffer->choice.pipeline = pipeline;
        buffer->choice.stand_in = stand_in;
    }
    if (pipeline->twins.has_plane) {
        use_plane(buffer, pipeline);
    }
    if (buffer->captures & CAPTURE_SHADERS) {
        capture_use_gauges(buffer, pipeline);
    }
    return twin;
}

void capture_note_rays(CommandBuffer *buffer, VkPipeline handle) {
    Pipeline *pipeline = buffer->captures & CAPTURE_SHADERS
                             ? handles_get_object(&buffer->device->pipelines, KEY(handle))
                             : NULL;
    buffer->rays.original = handle;
    buffer->rays.profiled =
        pipeline && pipeline->twins.forms[TWIN_FOR_PROFILE].usual ? pipeline : NULL;
}

// Nothing may be bound during transform feedback, so the twin that suits any state stays.
static VKAPI_ATTR void VKAPI_CALL begin_feedback(VkCommandBuffer handle, uint32_t first,
                                                 uint32_t count, const VkBuffer *counters,
                                                 const VkDeviceSize *offsets) {
    CommandBuffer *buffer = command_buffer_of(handle);
    if (buffer->choice.pipeline) {
        rebind(buffer, forms_to_bind(buffer, &buffer->choice.pipeline->twins)->late);
        buffer->choice.pipeline = NULL;
    }
    buffer->next->CmdBeginTransformFeedbackEXT(handle, first, count, counters, offsets);
}

const Hook bind_hooks[] = {
    HOOK_IF(CmdBeginTransformFeedbackEXT, begin_feedback, captures_follow_state),
    {0},
};
