#include "probe/gl/work.h"

#include "base/range.h"
#include "probe/core/intern.h"
#include "probe/gl/timeline.h"

enum {
    LARGE_UPLOAD = 64 << 10
};

static void list_action(Moment *moment, const Work *work, EventRow event) {
    event.kind = work->kind;
    event.name = intern_text(work->command);
    event.elements = larger(work->elements, 0);
    event.instances = larger(work->instances, 0);
    event.bytes = larger(work->bytes, 0);

    begin_group_events(moment);
    moment->context->timeline.action = begin_entry(moment, event);
}

void finish_work(Context *context) {
    end_entry(&(Moment){.context = context}, &context->timeline.action);
    end_call(context);
}

// A pass stands for its pipeline's cost only if it used no other and its draws are not listed.
static void credit_pipeline(Timeline *timeline, Id pipeline) {
    EventRow *pass = event_at(timeline, timeline->pass);
    timeline->pass_mixes_pipelines |=
        timeline->draws > timeline->draws_before_pass && pass->pipeline != pipeline;
    pass->pipeline = timeline->pass_mixes_pipelines ? 0 : pipeline;
}

static void list_draw(Moment *moment, const Work *work) {
    Context *context = moment->context;
    Timeline *timeline = &context->timeline;
    EventRow event = {.pipeline = context->programs.for_draws};
    describe_draw(context, work->mode, &event);
    list_action(moment, work, event);

    EntryIndex whole = timeline->action;
    for (int64_t index = 0; whole && work->counts && index < work->parts; index++) {
        EventRow part = *event_at(timeline, whole);
        part.elements = larger(work->counts[index], 0);
        part.instances = 1;
        part.changed = part.redundant = 0;
        add_entry(timeline, whole, part, 0);
    }
}

void begin_draw(Context *context, Work work) {
    Timeline *timeline = &context->timeline;
    Moment moment = {.context = context};
    if (!ensure_pass(&moment, work.command)) {
        return;
    }

    if (timeline->batch->detail == DETAIL_DRAWS) {
        work.kind = EVENT_DRAW;
        list_draw(&moment, &work);
    } else {
        timeline->only_counts = true;
        if (timeline->pass) {
            credit_pipeline(timeline, context->programs.for_draws);
        }
    }
    timeline->draws++;
    context->framebuffers.discarded = 0;
}

void begin_primitives(Context *context, GLenum mode) {
    begin_draw(context, (Work){.command = "glBegin", .mode = mode});
    context->pauses |= PAUSED_IN_PRIMITIVES;
}

void end_primitives(Context *context) {
    context->pauses &= ~PAUSED_IN_PRIMITIVES;
    end_work(context);
}

void begin_clear(Context *context, Work work) {
    Timeline *timeline = &context->timeline;
    Moment moment = {.context = context};
    if (!ensure_pass(&moment, work.command)) {
        return;
    }

    if (timeline->draws == timeline->draws_before_pass) {
        context->framebuffers.shape.cleared |= work.slots;
    }
    if (timeline->batch->detail == DETAIL_DRAWS) {
        work.kind = EVENT_CLEAR;
        list_action(&moment, &work, (EventRow){0});
    }
}

// Uploads and barriers feed the draws around them, so they leave the pass open.
void begin_upload(Context *context, Work work) {
    Timeline *timeline = &context->timeline;
    Moment moment = {.context = context};
    if (work.bytes <= 0 || !ensure_batch(&moment, work.command)) {
        return;
    }

    bool stands_out = !timeline->in_pass || work.bytes >= LARGE_UPLOAD;
    if (timeline->batch->detail == DETAIL_DRAWS || (stands_out && lists_extra(timeline))) {
        work.kind = EVENT_COPY;
        list_action(&moment, &work, (EventRow){0});
    }
}

void begin_barrier(Context *context, Work work) {
    Timeline *timeline = &context->timeline;
    Moment moment = {.context = context};
    if (ensure_batch(&moment, work.command) &&
        timeline->batch->detail >= (timeline->in_pass ? DETAIL_DRAWS : DETAIL_PASSES)) {
        work.kind = EVENT_BARRIER;
        list_action(&moment, &work, (EventRow){.state = state_of_barrier_bits(work.barriers)});
    }
}

void begin_action(Context *context, Work work) {
    Moment moment = {.context = context};
    if (!ensure_batch(&moment, work.command)) {
        return;
    }

    end_pass_at(&moment);
    if (context->timeline.batch->detail >= DETAIL_PASSES) {
        Id pipeline = work.kind == EVENT_DISPATCH ? context->programs.for_dispatches : 0;
        list_action(&moment, &work, (EventRow){.pipeline = pipeline});
    }
}
