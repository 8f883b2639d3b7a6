#include "probe/vulkan/capture/bind.h"

#include "probe/core/facts.h"
#include "probe/core/stream.h"
#include "probe/vulkan/pipeline.h"
#include "probe/vulkan/targets.h"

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

static void use_gauges(CommandBuffer *buffer, const Pipeline *pipeline) {
    array_each (gauge, &pipeline->twins.gauges) {
        bool is_used = gauge_prepare(buffer->device, *gauge) &&
                       gauge_uses_add(&buffer->recording->gauges, (GaugeUse){*gauge, pipeline->id});
        count_loss(LOSS_NO_MEMORY, !is_used);
    }
}

static uint64_t twin_to_bind(const CommandBuffer *buffer, const Twins *twins) {
    uint64_t twin = buffer->captures & CAPTURE_SHADERS   ? twins->for_profile
                    : buffer->captures & CAPTURE_HEATMAP ? twins->for_heatmap
                                                         : 0;
    if (twin && twins->needs_no_occlusion_query && buffer->device->program_counts_samples) {
        publish_notice(NOTICE_MISSING,
                       "Heatmaps and profiles leave out some pipelines that drop fragments: they "
                       "were made before the program's first occlusion query pool.");
        return 0;
    }
    return twin;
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
    }
    if (!pipeline || is_copy_by_gl_driver(buffer)) {
        return handle;
    }

    const Twins *twins = &pipeline->twins;
    uint64_t twin = twin_to_bind(buffer, twins);
    buffer->recording->disturbs |= twins->is_rewritten_itself;
    if (twin && twins->has_plane) {
        use_plane(buffer, pipeline);
    }
    if ((twin || twins->is_rewritten_itself) && (buffer->captures & CAPTURE_SHADERS)) {
        use_gauges(buffer, pipeline);
    }
    return twin ? twin : handle;
}
