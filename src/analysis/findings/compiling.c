// Pipelines that were compiled while a frame waited.
#include "analysis/compiles.h"
#include "analysis/findings/inquiry.h"
#include "analysis/frames.h"
#include "analysis/names.h"
#include "base/clock.h"
#include "base/units.h"

#include <inttypes.h>

#define NEGLIGIBLE (50 * MICROSECOND) // what a driver's cache takes to answer

// A hitch is seen, however small a share of the run it is.
#define HITCH_WEIGHT 0.1

// One on another thread is how it should be done, unless the frame hitched for about as long.
static bool holds_up_frame(const Compile *compile, int64_t typical_ns) {
    const CallRow *call = &compile->call;
    if (!compile->mid_frame || call->duration_ns < NEGLIGIBLE) {
        return false;
    }
    return call->thread == compile->frame->thread ||
           (compile->hitch && call->duration_ns >= (compile->frame->duration_ns - typical_ns) / 2 &&
            call->duration_ns <= compile->frame->duration_ns);
}

static Id pipeline_made_by(Model *model, Id call) {
    each_row (PipelineRow, pipeline, model) {
        if (pipeline->call == call) {
            return pipeline->id;
        }
    }
    return 0;
}

static const char *evidence_of(const Inquiry *inquiry, const Compile *longest, Id pipeline,
                               int64_t typical_ns) {
    Arena *arena = inquiry->arena;
    const char *name = pipeline_name_cell(inquiry->model, pipeline).text;
    const char *usual = typical_ns == MISSING ? ""
                                              : arena_format(arena, "; the median is %s",
                                                             format_duration(typical_ns).text);
    return arena_format(arena, "Compiling %s took %s of frame %" PRId64 ", which lasted %s%s.",
                        name ? arena_format(arena, "\"%s\"", name) : "a pipeline",
                        format_duration(longest->call.duration_ns).text, longest->frame->number,
                        format_duration(longest->frame->duration_ns).text, usual);
}

void look_at_compiles(Inquiry *inquiry) {
    if (model_find_text(inquiry->model, "compile") < 0) {
        return;
    }

    int64_t typical = typical_frame_time(inquiry->all);
    Compiles compiles = find_compiles(inquiry->all, typical);
    const Compile *longest = NULL;
    int64_t count = 0;
    int64_t total = 0;
    bool hitched = false;
    array_each (compile, &compiles) {
        if (holds_up_frame(compile, typical)) {
            longest = longest ? longest : compile;
            count++;
            total = add_clamped(total, compile->call.duration_ns);
            hitched |= compile->hitch;
        }
    }

    if (longest) {
        Id pipeline = pipeline_made_by(inquiry->model, longest->call.id);
        Finding finding = {
            .kind = "compile_mid_frame",
            .title = count == 1 ? "A pipeline was compiled mid-frame"
                                : arena_format(inquiry->arena,
                                               "Pipelines were compiled mid-frame %s times",
                                               format_count(count).text),
            .evidence = evidence_of(inquiry, longest, pipeline, typical),
            .advice = "Create pipelines while loading, or on another thread.",
            .cost = arena_format(inquiry->arena, "%s in all%s", format_duration(total).text,
                                 hitched ? ", with a hitch" : ""),
            .cost_ns = total,
            .whole_ns = selection_duration(inquiry->all),
            .weight = hitched ? HITCH_WEIGHT : 0,
            .view = "compiles",
            .frame = longest->frame->id,
            .call = longest->call.id,
            .pipeline = pipeline,
            .span = span_of(longest->call.start_ns, longest->call.duration_ns),
        };
        array_add(&inquiry->findings, finding);
    }
    array_free(&compiles);
}
