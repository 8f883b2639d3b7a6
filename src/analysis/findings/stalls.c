// The worst hitch, where --cpu can say which function it was spent in.
#include "analysis/bound.h"
#include "analysis/cpu/blame.h"
#include "analysis/findings/inquiry.h"
#include "analysis/frames.h"
#include "base/units.h"

#include <inttypes.h>

// A hitch is seen however long the run around it.
#define LEAST_WEIGHT 0.1

static const FrameRow *worst_hitch(const Selection *selection, int64_t typical_ns) {
    const FrameRow *worst = NULL;
    array_each (frame, &selection->frames) {
        if (frame_hitches(*frame, typical_ns) &&
            (!worst || (*frame)->duration_ns > worst->duration_ns)) {
            worst = *frame;
        }
    }
    return worst;
}

void look_at_stalls(Inquiry *inquiry) {
    if (!has_cpu_samples(inquiry->model)) {
        return;
    }
    int64_t typical = typical_frame_time(inquiry->all);
    const FrameRow *frame = worst_hitch(inquiry->all, typical);
    if (!frame || frame->gpu_busy_ns > frame->duration_ns / 2) {
        return;
    }

    Arena *arena = inquiry->arena;
    CpuScope scope = cpu_scope(inquiry->all, 0);
    const char *culprit = culprit_of(&scope, frame_span(frame), arena);
    cpu_scope_free(&scope);
    if (!culprit) {
        return;
    }

    int64_t extra = frame->duration_ns - typical;
    array_add(
        &inquiry->findings,
        (Finding){
            .kind = "cpu_stall",
            .title = arena_format(arena, "Frame %" PRId64 " stalls: %s", frame->number, culprit),
            .evidence = arena_format(arena, "It takes %s, where a typical frame takes %s.",
                                     format_duration(frame->duration_ns).text,
                                     format_duration(typical).text),
            .advice = "Move that work off the frame's thread, or spread it over frames.",
            .cost = arena_format(arena, "%s once", format_duration(extra).text),
            .cost_ns = extra,
            .whole_ns = selection_duration(inquiry->all),
            .weight = LEAST_WEIGHT,
            .view = "cpu",
            .frame = frame->id,
            .span = frame_span(frame),
        });
}
