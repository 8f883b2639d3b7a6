#include "probe/gl/timeline.h"

#include "base/range.h"
#include "probe/core/facts.h"
#include "probe/core/frames.h"
#include "probe/core/intern.h"
#include "probe/core/stream.h"
#include "probe/gl/collect.h"
#include "probe/gl/stamp.h"
#include "probe/gl/surface_shape.h"

enum {
    MAX_ENTRIES = 1 << 15, // in the batch of a program that never flushes
    MAX_EXTRAS = 256,
};

static bool allows_gl(const Moment *moment) {
    return !moment->without_gl && !moment->context->pauses;
}

static StampNumber stamp_of(Moment *moment) {
    if (!moment->stamped && allows_gl(moment)) {
        moment->stamp = write_stamp(moment->context);
        moment->stamped = true;
    }
    return moment->stamp;
}

EntryIndex add_entry(Timeline *timeline, EntryIndex parent, EventRow event, StampNumber begin) {
    event.id = new_id();
    event.parent = event_at(timeline, parent)->id;
    event.call = event_at(timeline, parent)->call;
    event.queue = event_at(timeline, parent)->queue;

    if (!array_try_add(&timeline->batch->entries, (Entry){.event = event, .begin = begin})) {
        count_loss(LOSS_NO_MEMORY, 1);
        return 0;
    }
    return (EntryIndex)timeline->batch->entries.count - 1;
}

EntryIndex begin_entry(Moment *moment, EventRow event) {
    Timeline *timeline = &moment->context->timeline;
    EntryIndex parent = timeline->pass;
    for (uint32_t index = 0; index < timeline->groups_begun; index++) {
        const Group *group = &timeline->groups[index];
        parent = group->entry > parent ? group->entry : parent;
        event.label = group->name ? group->name : event.label;
    }

    event.estimated = timeline->in_pass;
    return add_entry(timeline, parent, event, stamp_of(moment));
}

void end_entry(Moment *moment, EntryIndex *index) {
    if (*index) {
        StampNumber end = stamp_of(moment);
        moment->context->timeline.batch->entries.items[*index].end = end;
        *index = 0;
    }
}

bool lists_extra(Timeline *timeline) {
    Detail detail = timeline->batch->detail;
    if (detail == DETAIL_PASSES && timeline->extras_left-- == 0) {
        publish_notice(NOTICE_MISSING,
                       "Only the first %d debug groups and uploads between two GL flushes are "
                       "listed. Record with --detail draws for all.",
                       MAX_EXTRAS);
    }
    return detail == DETAIL_DRAWS || (detail == DETAIL_PASSES && timeline->extras_left >= 0);
}

void begin_group_events(Moment *moment) {
    Timeline *timeline = &moment->context->timeline;
    while (timeline->groups_begun < smaller(timeline->group_depth, MAX_GROUPS)) {
        Group *group = &timeline->groups[timeline->groups_begun];
        if (group->name && lists_extra(timeline)) {
            group->entry =
                begin_entry(moment, (EventRow){.kind = EVENT_LABEL, .name = group->name});
        }
        timeline->groups_begun++;
    }
}

// A group that is still open gets another event with its next work.
static void end_group_events(Moment *moment, uint32_t depth) {
    Timeline *timeline = &moment->context->timeline;
    while (timeline->groups_begun > depth) {
        end_entry(moment, &timeline->groups[--timeline->groups_begun].entry);
    }
    timeline->groups_outside_pass = smaller(timeline->groups_outside_pass, depth);
}

static void begin_pass(Moment *moment) {
    Timeline *timeline = &moment->context->timeline;
    if (timeline->batch->detail >= DETAIL_PASSES) {
        learn_surface_shape(moment->context);
        Text name = open_pass_shape(&moment->context->framebuffers, moment->context->device);
        timeline->pass = begin_entry(moment, (EventRow){.kind = EVENT_PASS, .name = name});
    }
    timeline->in_pass = true;
    timeline->draws_before_pass = timeline->draws;
    timeline->pass_mixes_pipelines = false;
    timeline->groups_outside_pass = timeline->groups_begun;
}

void end_pass_at(Moment *moment) {
    Timeline *timeline = &moment->context->timeline;
    if (timeline->pass) {
        EventRow *pass = event_at(timeline, timeline->pass);
        pass->draws = timeline->draws - timeline->draws_before_pass;
        pass->state = close_pass_shape(&moment->context->framebuffers);
        end_group_events(moment, timeline->groups_outside_pass);
        end_entry(moment, &timeline->pass);
        if (allows_gl(moment)) {
            snapshot_pass(moment->context, pass);
        }
    }
    timeline->in_pass = timeline->only_counts = false;
}

void end_pass(Context *context) {
    end_pass_at(&(Moment){.context = context});
}

static bool end_batch_at(Moment *moment) {
    Timeline *timeline = &moment->context->timeline;
    Batch *batch = timeline->batch;
    if (!batch) {
        return false;
    }

    end_entry(moment, &timeline->action);
    end_pass_at(moment);
    end_group_events(moment, 0);

    Entry *submit = &batch->entries.items[0];
    submit->end = stamp_of(moment);
    submit->event.draws = timeline->draws;
    submit->event.frame = frame_add_work(timeline->draws, batch->detail == DETAIL_DRAWS);
    batch_enqueue(&moment->context->batches, batch);
    timeline->batch = NULL;
    return true;
}

bool end_batch(Context *context) {
    return end_batch_at(&(Moment){.context = context});
}

void send_batch(Context *context) {
    if (end_batch(context)) {
        collect_finished(context);
    }
}

void abandon_timeline(Context *context) {
    end_batch_at(&(Moment){.context = context, .without_gl = true});
    while (context->batches.oldest) {
        publish_oldest_batch(&context->batches, false);
    }
    abandon_snapshots(&context->snapshots);
}

// The driver may start on the work at any time after its first command, so that is the batch's
// call. False if memory ran out.
bool ensure_batch(Moment *moment, const char *command) {
    Context *context = moment->context;
    Timeline *timeline = &context->timeline;
    if (timeline->batch && timeline->batch->entries.count >= MAX_ENTRIES) {
        send_batch(context);
    }
    if (timeline->batch) {
        return true;
    }

    Batch *batch = timeline->batch = batch_new(&context->batches);
    if (!batch) {
        return false;
    }
    if (!context->call.id) {
        begin_call(context, CALL_SUBMIT, command);
    }

    batch->detail = detail_of_frame(frame_number());
    batch->begun_ns = context->call.start_ns;
    timeline->draws = 0;
    timeline->extras_left = MAX_EXTRAS;

    EventRow submit = {
        .id = new_id(), .call = context->call.id, .queue = context->queue, .kind = EVENT_SUBMIT};
    array_add(&batch->entries, (Entry){.event = submit, .begin = stamp_of(moment)});
    return true;
}

bool ensure_pass(Moment *moment, const char *command) {
    if (!ensure_batch(moment, command)) {
        return false;
    }
    begin_group_events(moment);
    if (!moment->context->timeline.in_pass) {
        begin_pass(moment);
    }
    return true;
}

void begin_group(Context *context, Group group) {
    Timeline *timeline = &context->timeline;
    if (timeline->group_depth < MAX_GROUPS) {
        timeline->groups[timeline->group_depth] = group;
    }
    timeline->group_depth++;
    timeline->only_counts = false;
}

Group end_group(Context *context) {
    Timeline *timeline = &context->timeline;
    if (timeline->group_depth == 0 || --timeline->group_depth >= MAX_GROUPS) {
        return (Group){0};
    }

    Moment moment = {.context = context};
    Group group = timeline->groups[timeline->group_depth];
    if (group.entry && group.entry < timeline->pass) {
        end_pass_at(&moment);
    }
    end_group_events(&moment, timeline->group_depth);
    return group;
}
