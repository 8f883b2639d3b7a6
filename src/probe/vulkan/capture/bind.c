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

static void rebind(CommandBuffer *buffer, uint64_t twin) {
    if (twin == buffer->choice.bound) {
        return;
    }

    buffer->choice.bound = twin;
#ifdef VK_EXT_shader_object
    if (buffer->choice.pipeline->twins.are_shader_objects) {
        VkShaderStageFlagBits stage = VK_SHADER_STAGE_FRAGMENT_BIT;
        VkShaderEXT shader = (VkShaderEXT)twin;
        buffer->next->CmdBindShadersEXT(buffer->handle, 1, &stage, &shader);
        return;
    }
#endif
    buffer->next->CmdBindPipeline(buffer->handle, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                  (VkPipeline)twin);
}

void capture_before_draw(CommandBuffer *buffer) {
    rebind(buffer, form_for_state(buffer, &buffer->choice.pipeline->twins));
}

// That is how Zink fills a pixel buffer, Strobo's own among them.
static bool is_copy_by_gl_driver(const CommandBuffer *buffer) {
    return buffer->device->parent && buffer->in_pass && buffer->targets &&
           buffer->targets->count == 0;
}

uint64_t capture_choose_twin(CommandBuffer *buffer, uint64_t handle, bool shades_fragments) {
    const Pipeline *pipeline = handles_get_object(&buffer->device->pipelines, handle);
    if (shades_fragments) {
        buffer->bound_plane = (PlaneUse){0};
        buffer->choice.pipeline = NULL;
    }

    uint64_t twin = pipeline ? form_for_state(buffer, &pipeline->twins) : 0;
    if (!twin || is_copy_by_gl_driver(buffer)) {
        return handle;
    }
    if (forms_to_bind(buffer, &pipeline->twins)->late) {
        buffer->choice.pipeline = pipeline;
        buffer->choice.bound = twin;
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
